"""Writes one random atomic: an instruction, a library call or an intrinsic."""

from sweep.abilities import has_operation
from sweep.cell import FLOAT_OPS, INTEGER_OPS, ONE_AS_SCOPES, ORDERINGS

from .body import Body, Value, bits_of
from .choices import Choices
from .cuda import call_wrapper, inline_ptx
from .idioms import ARITHMETIC_SHAPES, TESTING_SHAPES, Idiom

_INTEGERS = ["i32", "i32", "i32", "i64", "i64", "i8", "i8", "i16", "i16"]
_FLOATS = ["float", "float", "double", "half", "bfloat", "<2 x half>", "<2 x bfloat>",
           "<2 x float>"]
_POINTERS = ["ptr", "ptr addrspace(1)", "ptr addrspace(3)"]
_WIDE_FLOATS = ["fp128", "<4 x float>", "<8 x half>", "<2 x double>"]
_LOAD_ORDERINGS = ["monotonic", "acquire", "seq_cst"]
_STORE_ORDERINGS = ["monotonic", "release", "seq_cst"]
_NVPTX_SCOPES = ["", "", "device", "device", "block"]
_AMDGPU_SCOPES = ["", "", "agent", "agent", "workgroup", "wavefront", "singlethread"]
_RARE_SCOPES = [*ONE_AS_SCOPES, "agent", "workgroup", "device", "block",
                *["cluster", "singlethread"] * 3]
_TAGS = ["!amdgpu.no.fine.grained.memory", "!amdgpu.no.remote.memory",
         "!amdgpu.ignore.denormal.mode", "!atomic.ignore.denormal.mode", "!unknown",
         "!atomic.elementwise", "!atomic.same.type.in.word", "!atomic.single.device"]


def _scope(body: Body, choose: Choices) -> str:
    scopes = _NVPTX_SCOPES if body.unit.is_nvptx else _AMDGPU_SCOPES
    if body.unit.is_exotic and choose.chance("rare-scope", 0.4):
        scopes = _RARE_SCOPES
    elif not body.unit.is_nvptx and choose.chance("one-as", 0.15):
        scopes = ["one-as", "agent-one-as", "workgroup-one-as"]
    scope = choose.pick("scope", scopes)
    return scope and f'syncscope("{scope}") '


def _metadata(body: Body, choose: Choices, op: str, type: str) -> str:
    if not choose.chance("metadata", 0.5):
        return ""
    node = body.unit.node
    tags = [f"{tag} !{{}}" for tag in _TAGS if choose.chance(tag, 0.4)]
    if choose.chance("mmra", 0.15):
        tags += ['!mmra !{!"amdgpu-synchronize-as", !"global"}']
    if op != "fence":
        if choose.chance("not-private", 0.3):
            tags += ["!noalias.addrspace !{i32 5, i32 6}"]
        if choose.chance("tbaa", 0.3):
            kind = node('!{!"int", !{!"root"}, i64 0}')
            tags += [f"!tbaa !{{{kind}, {kind}, i64 0}}"]
        if choose.chance("alias", 0.2):
            tags += ['!alias.scope !{!{!"scope", !{!"domain"}}}']
        if not body.unit.is_nvptx and choose.chance("sections", 0.1):
            tags += ['!pcsections !{!"section"}']
    if op in ("load", "store") and choose.chance("nontemporal", 0.2):
        tags += ["!nontemporal !{i32 1}"]
    if op == "load":
        tags += [f"{tag} !{{}}" for tag in ("!invariant.load", "!noundef")
                 if choose.chance(tag, 0.2)]
        if type.startswith("i") and choose.chance("range", 0.4):
            tags += [f"!range !{{{type} 0, {type} 100}}"]
    return "".join(f", {tag}" for tag in tags)


def _type(body: Body, choose: Choices, op: str) -> str:
    is_wide = body.unit.is_exotic and choose.chance("wide", 0.08)
    if op in FLOAT_OPS:
        return choose.pick("type", _WIDE_FLOATS if is_wide else _FLOATS)
    if is_wide:
        return "i128"
    types = _INTEGERS + _POINTERS * (op not in INTEGER_OPS)
    if op in ("xchg", "load", "store"):
        has_vectors = op != "xchg" and body.unit.llvm.release >= 22
        types += [type for type in _FLOATS + ["<2 x i16>", "<4 x i8>"]
                  if has_vectors or not type.startswith("<")]
    return choose.pick("type", types)


def _instruction(body: Body, choose: Choices) -> Value:
    ops = [*INTEGER_OPS, *FLOAT_OPS, "fadd", "fadd",
           *["xchg", "cmpxchg", "load", "store"] * 3]
    if body.is_strict:  # Not fmin and fmax, on whose own loops llc fails there.
        ops += ["fadd", "fsub", "fminimum", "fmaximum"] * 5
    op = choose.pick("op", [op for op in ops if has_operation(body.unit.llvm, op)])
    type = _type(body, choose, op)
    size = bits_of(type) // 8
    pointer = body.pointer(choose, may_be_constant=op == "load", size=size)
    volatile = choose.maybe("volatile", 0.15, "volatile ")
    scope = _scope(body, choose)
    alignment = 16 if choose.chance("overaligned", 0.1) else size
    if body.unit.is_exotic and choose.chance("misaligned", 0.02):
        alignment = 1
    tail = f", align {alignment}{_metadata(body, choose, op, type)}"
    if op == "load":
        ordering = choose.pick("ordering", _LOAD_ORDERINGS + ["unordered"])
        return body.add(
            f"load atomic {volatile}{type}, {pointer} {scope}{ordering}{tail}", type)
    value = body.operand(choose, "value", type)
    if op == "store":
        ordering = choose.pick("ordering", _STORE_ORDERINGS + ["unordered"])
        return body.add(
            f"store atomic {volatile}{value}, {pointer} {scope}{ordering}{tail}")
    ordering = choose.pick("ordering", ("monotonic", *ORDERINGS))
    if op == "cmpxchg":
        expected = body.operand(choose, "expected", type)
        return body.add(
            f"cmpxchg {choose.maybe('weak', 0.3, 'weak ')}{volatile}{pointer}, "
            f"{expected}, {value} {scope}{ordering} "
            f"{choose.pick('failure', _LOAD_ORDERINGS)}{tail}", f"{{ {type}, i1 }}")
    return body.add(
        f"atomicrmw {volatile}{op} {pointer}, {value} {scope}{ordering}{tail}", type)


def _retry_loop(body: Body, choose: Choices) -> Value:
    # A strictfp function has no float arithmetic of the ordinary kind.
    floats = ["float", "float", "double", "half"] * (not body.is_strict)
    type = choose.pick("type", ["i32", "i64", "i16", *floats])
    is_float = not type.startswith("i")
    op = choose.pick("op", ["fadd", "fsub", "fmax", "fmin", "fmul"] if is_float else
                     ["add", "sub", "or", "xchg", "max", "umin", "mul"])
    shape = choose.pick("shape", [*ARITHMETIC_SHAPES, *TESTING_SHAPES])
    test = choose.pick("test", ["ugt", "ule", "ogt", "olt"] if is_float else
                       ["sgt", "ult", "uge"])
    pointer = body.pointer(choose, size=bits_of(type) // 8)
    value, prefix = body.operand(choose, "value", type), body.fresh_name("loop") + "."
    body.add_lines(Idiom(shape, test).write(
        op, type, str(pointer), value.name, prefix, _scope(body, choose),
        f"{choose.pick('ordering', ('monotonic', *ORDERINGS))} "
        f"{choose.pick('failure', _LOAD_ORDERINGS)}",
        choose.maybe("weak", 0.3, "weak ")
        + choose.maybe("volatile", 0.1, "volatile ")))
    return body.add(f"freeze {type} %{prefix}old", type)


def _fence(body: Body, choose: Choices) -> Value:
    ordering = choose.pick("ordering", ORDERINGS[1:])
    return body.add(f"fence {_scope(body, choose)}{ordering}"
                    + _metadata(body, choose, "fence", ""))


def _library_call(body: Body, choose: Choices) -> Value:
    size = choose.pick("size", [4, 1, 2, 8])
    type = f"i{size * 8}"
    name, result, parameters = choose.pick("function", [
        *[(f"__atomic_{op}_{size}", type, "pvo") for op in (
            "fetch_add", "fetch_sub", "fetch_nand", "or_fetch", "exchange")],
        (f"__atomic_load_{size}", type, "po"),
        (f"__atomic_store_{size}", "void", "pvo"),
        (f"__atomic_compare_exchange_{size}", "i1", "ptvoo"),
        ("__atomic_load", "void", "spto"),
        ("__atomic_store", "void", "spto"),
        ("__atomic_exchange", "void", "sptto"),
        ("__atomic_compare_exchange", "i1", "spttoo"),
        (f"__sync_fetch_and_add_{size}", type, "pv"),
        (f"__sync_lock_test_and_set_{size}", type, "pv"),
        (f"__sync_val_compare_and_swap_{size}", type, "pvv")])

    def argument(index: int, kind: str) -> Value:
        """A size, the pointer, a temporary's address, a value or an order."""
        own = choose.within(f"argument{index}")
        if kind == "s":
            return Value(body.unit.size_type, str(size))
        if kind in "pt":
            return body.pointer(own, is_generic=True, size=size)
        if kind == "v":
            return body.operand(own, "value", type)
        if own.chance("unknown", 0.2):
            return body.convert(body.state, "i32")
        return Value("i32", own.pick("order", ["0", "5"]))

    how = choose.pick("how", ["call", "tail call", *["invoke"] * body.unit.is_exotic])
    return body.call(result, name, *map(argument, range(6), parameters), how=how)


def _element_copy(body: Body, choose: Choices) -> Value:
    size = choose.pick("size", [4, 1, 2, 8])
    target, source = (
        Value("ptr", f"align {size} " + body.pointer(choose.within(name), True).name)
        for name in ("target", "source"))
    length = Value("i64", choose.pick("length", ["16", "0", body.state.name]))
    name = choose.pick("function", ["memcpy", "memmove", "memset"])
    types = "p0.p0.i64"
    if name == "memset":
        source, types = Value("i8", "1"), "p0.i64"
    return body.call("void", f"llvm.{name}.element.unordered.atomic.{types}",
                     target, source, length, Value("i32", str(size)))


def _nvptx_intrinsic(body: Body, choose: Choices) -> Value:
    op = choose.pick("op", ["add", "exch", "max", "min", "and", "or", "xor", "cas",
                            "inc", "dec", "fadd", "load.inc", "load.dec", "membar"])
    if op == "membar":
        level = choose.pick("level", ["gl", "cta", "sys"])
        return body.call("void", f"llvm.nvvm.membar.{level}")
    is_wide = choose.chance("wide", 0.3) and not op.endswith(("inc", "dec"))
    bits, scope = 64 if is_wide else 32, choose.pick("scope", ["cta", "sys"])
    type, name = f"i{bits}", f"{op}.gen.i.{scope}.i{bits}"
    if op == "fadd":
        type, name = "double" if is_wide else "float", f"add.gen.f.{scope}.f{bits}"
    elif op.startswith("load"):
        name = f"{op}.32"
    values = [body.operand(choose, f"value{index}", type)
              for index in range(1 + (op == "cas"))]
    return body.call(type, f"llvm.nvvm.atomic.{name}.p0",
                     body.pointer(choose, is_generic=True), *values)


def _amdgpu_intrinsic(body: Body, choose: Choices) -> Value:
    op = choose.pick("op", ["add", "swap", "smin", "umax", "xor", "inc", "dec",
                            "cmpswap", "fadd", "fmax"])
    if (body.unit.llvm.release >= 22 and body.unit.setting.cpu.startswith("gfx12")
            and choose.chance("clamped", 0.4)):
        op = "sub.clamp.u32"
    type, suffix = ("float", "f32") if op.startswith("f") else choose.pick(
        "type", [("i32", "i32"), *[("i64", "i64")] * (not op.endswith("32"))])
    values = [body.operand(choose, f"value{index}", type)
              for index in range(1 + (op == "cmpswap"))]
    offset, zero = body.operand(choose, "offset", "i32"), Value("i32", "0")
    family = choose.pick("family", ["raw", "struct", *["image"] * body.unit.is_exotic])
    if family == "image" and op not in ("fadd", "sub.clamp.u32"):
        image = body.add("load <8 x i32>, ptr addrspace(1) %g", "<8 x i32>")
        return body.call(type, f"llvm.amdgcn.image.atomic.{op}.1d.{suffix}.i32"
                         + ".v8i32" * (body.unit.llvm.release >= 20),
                         *values, offset, image, zero, zero)
    indices = [offset] * (family == "struct")
    return body.call(type, f"llvm.amdgcn.{'struct' if indices else 'raw'}.ptr.buffer."
                           f"atomic.{op}.{suffix}",
                     *values, body.resource(), *indices, offset, zero, zero)


def add_atomic(body: Body, choose: Choices) -> None:
    unit = body.unit
    intrinsic = _nvptx_intrinsic if unit.is_nvptx else _amdgpu_intrinsic
    write = choose.pick("form", [
        *[_instruction] * 13, *[_fence, _library_call, intrinsic, _retry_loop] * 2,
        *[inline_ptx, call_wrapper, call_wrapper, call_wrapper] * unit.is_nvptx,
        *[_element_copy] * unit.is_exotic])
    body.use(choose, write(body, choose))
