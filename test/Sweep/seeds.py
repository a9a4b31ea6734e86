"""Copies td/ with wrong records in it. seeded-*.test catch each one."""

import shutil
import sys
from pathlib import Path

# A file, text that stands in it once, and what to put there.
_SEEDS = (
    # A feature on the wrong processor, one missing, and a missing processor.
    ("AMDGPU/Processors.td", '"gfx705", GFX7', '"gfx705", GFX7, [LDSAddF32]'),
    ("AMDGPU/Processors.td", '"gfx950", GFX94, [BufferAddPackedBF16]',
     '"gfx950", GFX94'),
    ("AMDGPU/Processors.td", '"1034", "1035"', '"1035"'),
    # A wrong type, and a wrong mnemonic.
    ("AMDGPU/Image.td", "InImage<[i32, i64], gfx12",
     "InImage<[i32, i64, v2i16], gfx12"),
    ("AMDGPU/Instructions.td", '"max", "i", "smax"', '"max", "u", "umax"'),
    # Dropped fences.
    ("NVPTX/Ordering.td", "Sequence<seq_cst, acquire, before = seq_cst>",
     "Sequence<seq_cst, acquire>"),
    ("Schema/Rules.td", "<acquire, monotonic, after = acquire>",
     "<acquire, monotonic>"),
    ("Schema/Rules.td", "<release, monotonic, before = release>",
     "<release, monotonic>"),
    # A scope that is too narrow.
    ("AMDGPU/Memory.td", "CachePolicy<24>", "CachePolicy<16>"),
    # A promise that the instruction needs.
    ("AMDGPU/Memory.td", "(IntegerOps, [add])", "(IntegerOps, [add, uinc_wrap])"),
    # A needless refusal, and one that lacks its citation.
    ("NVPTX/Intrinsics.td", '[i32, i64], "xor', '[i32], "xor'),
    ("AMDGPU/Special.td", "let SettledBy =", "defvar Unused ="),
    # A fault of LLVM's that goes unreported.
    ("LLVM/NVPTX/Faults.td", 'ScopeLost, Before23, "llc drops',
     'Slower, Before23, "llc drops'),
    # Waits that llc leaves out, and so do we.
    ("LLVM/AMDGPU/Waits.td", "[cluster, device], Requires = [L2WriteBack",
     "[cluster], Requires = [L2WriteBack"),
    ("LLVM/AMDGPU/Waits.td", "Before = [AwaitLoads, AwaitStores]",
     "Before = [AwaitStores]"),
    ("LLVM/AMDGPU/Waits.td", "After = [AwaitLoads]", "After = [AwaitStores]"),
    # An instruction missing from an answer's sequence.
    ("AMDGPU/Ordering.td", '["buffer_invl2"]', '["s_waitcnt"]'),
    # A fault that llc does not have, for the pass to mend.
    ("LLVM/AMDGPU/Faults.td", "Scopes = [system], Requires = [ScopeBits]",
     "Scopes = [system], Requires = [FlatInsts]"),
    # What only a whole kernel shows: no test for a stack address, two folds of
    # a constant, and a load that may leave its loop.
    ("NVPTX/Memory.td", "ExceptOps = [load, store] in def : LocalTest",
     "Ops = [cmpxchg] in def : LocalTest"),
    ("LLVM/Passes.td", "umax, fadd, fsub, fmin, fmax]", "umax, fadd, fsub, fmin]"),
    ("LLVM/AMDGPU/Faults.td", "or, xor, min, max, umin, umax],\n",
     "xor, min, max, umin, umax],\n"),
    ("LLVM/AMDGPU/Faults.td", "Given = [in_loop]", "Given = [in_loop, weak_exchange]"),
    # A reduction that is taken to acquire, and one with too wide a scope.
    ("NVPTX/Multimem.td", "Orderings = AcquiringOrderings in",
     "Orderings = [acq_rel] in"),
    ("NVPTX/Async.td", '<"", global, device>', '<"", global, system>'),
    # A loop that ptxas makes, left out.
    ("NVPTX/Speed.td", "Ops = IntegerOps, Widths = [64]", "Ops = [add], Widths = [64]"),
    # The wrong releases: for an operation, two faults, an attribute, a processor.
    ("LLVM/IR.td", "MissingFromIR<Before21>", "MissingFromIR<Before20>"),
    ("LLVM/NVPTX/Faults.td", 'Before21, "llc drops the ordering of a comp',
     'Before20, "llc drops the ordering of a comp'),
    ("LLVM/AMDGPU/Waits.td", 'Before21, "global_wb"', 'Before22, "global_wb"'),
    ("LLVM/AMDGPU/Lowering.td", "[fmin, fmax] in defm : OnlyIfTagged",
     "[fmax] in defm : OnlyIfTagged"),
    ("LLVM/AMDGPU/Contents.td", '"gfx1251"] in def : OnlyIn<Since22>',
     '"gfx1251"] in def : OnlyIn<Since21>'),
)


def main(source: Path, copy: Path) -> None:
    shutil.copytree(source, copy, copy_function=shutil.copy, dirs_exist_ok=True)
    for name, right, wrong in _SEEDS:
        text = (copy / name).read_text()
        if text.count(right) != 1:
            sys.exit(f"{__file__}: td/{name} no longer has, once: {right}")
        (copy / name).write_text(text.replace(right, wrong))


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
