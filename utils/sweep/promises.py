"""Says whether an AMD instruction needs a promise that a cell does not make.

The newest llc is the reference: earlier ones select an instruction without asking.
"""

from . import judge
from .bare import bare_function
from .cell import MOVE_OPS, PROMISES, Cell, Setting
from .listing import Access
from .toolchain import Batch, Toolchain

# Processors that the newest llc has dropped, and their like.
_SUCCESSORS = {"gfx940": "gfx942", "gfx941": "gfx942"}


def twin(cell: Cell, access: Access) -> Cell | None:
    """The atomicrmw for which llc would select the access, if it could doubt it."""
    if access.op in MOVE_OPS:
        return None
    type = f"{access.kind}{access.bits // access.lanes}"
    return Cell(op=access.op, ordering="monotonic", scope=cell.scope,
                type=f"v{access.lanes}{type}" if access.lanes > 1 else type,
                storage=cell.storage.replace("buffer", "global"),
                promises=cell.promises, used=cell.used)


class Reference:
    def __init__(self, newest: Toolchain, setting: Setting) -> None:
        self.tools = newest
        self.setting = setting._replace(cpu=_SUCCESSORS.get(setting.cpu, setting.cpu))
        self.loops: dict[Cell, bool] = {}

    def lacking(self, twins: set[Cell]) -> set[Cell]:
        """Those for which llc builds a loop, and with every promise would not."""
        promised = {cell: cell._replace(promises=PROMISES) for cell in twins}
        self._compile(twins)
        self._compile({promised[cell] for cell in twins if self.loops[cell]})
        return {cell for cell in twins
                if self.loops[cell] and not self.loops[promised[cell]]}

    def _compile(self, cells: set[Cell]) -> None:
        fresh = dict(enumerate(sorted(cells - self.loops.keys())))
        batch = Batch(self.tools, self.setting, "")
        batch.compile({number: bare_function(cell, "amdgpu")
                       for number, cell in fresh.items()})
        for number, cell in fresh.items():
            self.loops[cell] = judge.read(batch.results[number], cell,
                                          self.setting).loops
