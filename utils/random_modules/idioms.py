"""Retry loops as people write them, in the shapes that clang gives. The prover uses
them too."""

from typing import NamedTuple

_FIRST = "%$first = load atomic BITS, POINTER SCOPEmonotonic, align SIZE"
_ENTER = "br label %$entry\n$entry:\n"
_LOOP = """br label %$loop
$loop:
%$guess = phi BITS [ START, %$entry ], [ %$found, %$try ]
%$held = bitcast BITS %$guess to TYPE
"""
_SWAP = """%$bits = bitcast TYPE %$new to BITS
%$pair = cmpxchg FLAGSPOINTER, BITS %$guess, BITS %$bits SCOPEORDERS, align SIZE
%$found = extractvalue { BITS, i1 } %$pair, 0
%$ok = extractvalue { BITS, i1 } %$pair, 1
%$seen = bitcast BITS %$found to TYPE
"""
_TRY = "br label %$try\n$try:\nUPDATE\n" + _SWAP
_RETRY = "br i1 %$ok, label %$done, label %$loop\n$done:\n"
_START = f"{_ENTER}{_FIRST}\n" + _LOOP.replace("START", "%$first")
_GUARD = f"""{_ENTER}{_FIRST}
%$start = bitcast BITS %$first to TYPE
%$enters = TEST TYPE VALUE, %$start
""" + _LOOP.replace("START", "%$first").replace(
    "br label %$loop", "br i1 %$enters, label %$loop, label %$done")
_OLD = "%$old = bitcast TYPE %$held to TYPE"

# These always write. Each leaves its result in %$old.
ARITHMETIC_SHAPES = {
    "compared": _START + _TRY + """%$same = icmp eq BITS %$guess, %$found
br i1 %$same, label %$done, label %$loop
$done:
%$old = bitcast BITS %$found to TYPE""",
    "flag": _START + _TRY + _RETRY + _OLD,
    "new value": _START + _TRY + _RETRY + "%$old = bitcast TYPE %$new to TYPE",
    "from zero": _ENTER + _LOOP.replace("START", "0") + _TRY + _RETRY + _OLD,
    "reloaded": f"""br label %$loop
$loop:
{_FIRST.replace("$first", "$guess")}
%$held = bitcast BITS %$guess to TYPE
""" + _TRY + _RETRY + _OLD,
    "peeled": _ENTER + f"""{_FIRST.replace("$first", "$1guess")}
%$1held = bitcast BITS %$1guess to TYPE
UPDATE1
""" + _SWAP.replace("$", "$1") + _LOOP.replace("START", "%$1found").replace(
        "br label %$loop", "br i1 %$1ok, label %$done, label %$loop") + _TRY + _RETRY
    + "%$old = phi TYPE [ %$1held, %$entry ], [ %$held, %$try ]"}

# These write their operand only where it passes a test against memory.
TESTING_SHAPES = {
    "early exit": _START + """%$wins = TEST TYPE VALUE, %$held
br i1 %$wins, label %$try, label %$done
$try:
%$new = bitcast TYPE VALUE to TYPE
""" + _SWAP + _RETRY + _OLD,
    "whether it wrote": _START + """%$wins = TEST TYPE VALUE, %$held
br i1 %$wins, label %$try, label %$done
$try:
%$new = bitcast TYPE VALUE to TYPE
""" + _SWAP + _RETRY + """%$wrote = phi BITS [ 0, %$loop ], [ 1, %$try ]
%$old = bitcast BITS %$wrote to TYPE""",
    "rotated": _GUARD + _TRY.replace("UPDATE", "%$new = bitcast TYPE VALUE to TYPE")
    + """%$wins = TEST TYPE VALUE, %$seen
%$again = select i1 %$ok, i1 false, i1 %$wins
br i1 %$again, label %$loop, label %$done
$done:
%$old = phi TYPE [ %$start, %$entry ], [ %$seen, %$try ]""",
    "until it loses": _GUARD
    + _TRY.replace("UPDATE", "%$new = bitcast TYPE VALUE to TYPE")
    + """%$wins = TEST TYPE VALUE, %$seen
br i1 %$wins, label %$loop, label %$done
$done:
%$old = phi TYPE [ %$start, %$entry ], [ %$seen, %$try ]""",
    "two exits": _GUARD.replace("%$try ]", "%$failed ]")
    + _TRY.replace("UPDATE", "%$new = bitcast TYPE VALUE to TYPE")
    + """br i1 %$ok, label %$won, label %$failed
$won:
%$replaced = bitcast BITS %$guess to TYPE
br label %$done
$failed:
%$wins = TEST TYPE VALUE, %$seen
br i1 %$wins, label %$loop, label %$done
$done:
%$old = phi TYPE [ %$start, %$entry ], [ %$replaced, %$won ], [ %$seen, %$failed ]""",
    "spreads a NaN": _START + _TRY.replace("UPDATE", """%$wins = TEST TYPE VALUE, %$held
%$odd = IS_NAN TYPE VALUE, zeroinitializer
%$writes = or i1 %$odd, %$wins
%$new = select i1 %$writes, TYPE VALUE, TYPE %$held""") + _RETRY + _OLD,
    "select": _START + _TRY.replace("UPDATE", """%$wins = TEST TYPE VALUE, %$held
%$new = select i1 %$wins, TYPE VALUE, TYPE %$held""") + _RETRY + _OLD}

_INTRINSICS = {"max": "smax", "min": "smin", "umax": "umax", "umin": "umin",
               "fmax": "maxnum", "fmin": "minnum"}
_FLOATS = {"half": "f16", "float": "f32", "double": "f64"}


class Idiom(NamedTuple):
    shape: str
    test: str = ""  # A predicate, for one of TESTING_SHAPES.

    def __str__(self) -> str:
        return self.shape + (self.test and f" on {self.test}")

    def write(self, op: str, type: str, pointer: str, value: str, prefix: str,
              scope: str, orders: str, flags: str = "") -> list[str]:
        """Each name begins with `prefix`, and the result is the one that ends in
        `old`. `pointer` comes with its type."""
        suffix = _FLOATS.get(type, type)
        update = f"%$new = {op} TYPE %$held, VALUE"
        if op in _INTRINSICS:
            update = (f"%$new = call TYPE @llvm.{_INTRINSICS[op]}.{suffix}"
                      "(TYPE VALUE, TYPE %$held)")
        elif op == "xchg":
            update = "%$new = bitcast TYPE VALUE to TYPE"
        text = (ARITHMETIC_SHAPES | TESTING_SHAPES)[self.shape]
        # No integer is below zero, without a sign.
        is_nan = "fcmp uno" if type in _FLOATS else "icmp ult"
        for word, meaning in (
                ("IS_NAN", is_nan),
                ("UPDATE1", update.replace("$", "$1")), ("UPDATE", update),
                ("TEST", f"{suffix[0]}cmp {self.test}"), ("TYPE", type),
                ("BITS", f"i{suffix[1:]}"), ("SIZE", str(int(suffix[1:]) // 8)),
                ("SCOPE", scope), ("ORDERS", orders), ("FLAGS", flags), ("$", prefix),
                ("POINTER", pointer), ("VALUE", value)):
            text = text.replace(word, meaning)
        return text.splitlines()
