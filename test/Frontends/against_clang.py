"""The clang profile gives each atomic the operation and tags that clang does."""

import itertools
import re
from collections.abc import Sequence

from emitter import Request, emit, require, run, split_functions

Words = tuple[str, ...]

OPTIONS = ["remote_memory", "fine_grained_memory", "ignore_denormal_mode"]
COMBINATIONS: list[Words] = [
    tuple(filter(None, words))
    for words in itertools.product(*(["", name, "no_" + name] for name in OPTIONS))
]
CONTRADICTIONS: list[Words] = [
    pair for name in OPTIONS for pair in itertools.permutations([name, "no_" + name])
]

ATOMICS = [
    ("fadd", "f32", "__atomic_fetch_add(f, 1.0f, 0)"),
    ("fsub", "f32", "__atomic_fetch_sub(f, 1.0f, 0)"),
    ("fadd", "f64", "__atomic_fetch_add(d, 1.0, 0)"),
    ("sub", "i32", "__atomic_fetch_sub(i, 1, 0)"),
    ("xchg", "i32", "__atomic_exchange_n(i, 1, 0)"),
    ("cmpxchg", "i32", "__atomic_compare_exchange_n(i, i + 1, 1, 0, 0, 0)"),
]
BODY = "".join(call + ";" for _, _, call in ATOMICS)

DEVICE = ["-xhip", "--offload-device-only", "--offload-arch=gfx942", "-nogpulib"]
TARGETS = {
    "gfx942": DEVICE + ["-nogpuinc", "-DPLACE=__attribute__((device))"],
    "x86-64": ["-xc++", "--target=x86_64-linux-gnu", "-DPLACE="],
}


def block(words: Words, inside: str) -> str:
    attribute = f"[[clang::atomic({', '.join(words)})]]" if words else ""
    return f"{attribute} {{ {inside} }}"


def to_flag(word: str) -> str:
    negation = "no-" if word.startswith("no_") else ""
    return f"-f{negation}atomic-" + word.removeprefix("no_").replace("_", "-")


def summarize(function: str) -> list[tuple[str, list[str]]]:
    found = re.findall(r"= (atomicrmw \w+|cmpxchg)(.*)", function)
    return [(op, sorted(re.findall(r"!(a[\w.]+)", rest))) for op, rest in found]


def compare(cpu: str, given: Words, nests: Sequence[tuple[Words, Words]]) -> int:
    flags = tuple(map(to_flag, given))
    source = ""
    requests: list[Request] = []
    for number, (outer, inner) in enumerate(nests):
        nest = block(outer, block(inner, BODY) + BODY) + BODY
        source += f"PLACE void g{number}(float *f, double *d, int *i) {{ {nest} }}\n"
        requests += [
            {"cpu": cpu, "frontend": "clang", "options": options, "op": op, "type": ty}
            for options in (flags + outer + inner, flags + outer, flags)
            for op, ty, _ in ATOMICS
        ]

    command = ["clang", *TARGETS[cpu], *flags, "-S", "-emit-llvm", "-o", "-", "-"]
    functions = split_functions(run(*command, text=source))
    theirs = [atomic for function in functions for atomic in summarize(function)]
    ours = [atomic for function in emit(requests) for atomic in summarize(function)]
    for request, their, our in zip(requests, theirs, ours, strict=True):
        require(their == our, request, their, our)
    return len(requests)


def main() -> None:
    every = COMBINATIONS + CONTRADICTIONS
    flat: list[tuple[Words, Words]] = [(words, ()) for words in every]
    count = compare("gfx942", (), list(itertools.product(COMBINATIONS, every)))
    count += sum(compare("gfx942", flags, flat) for flags in every)
    count += compare("x86-64", tuple(OPTIONS), flat)
    print(count, "atomics agree")


main()
