"""The suite of hand-written tests. Run it through build/test."""

import glob
import os
import shlex
import shutil
import sys

import lit.formats

config.name = "atomic-tblgen"
config.test_format = lit.formats.ShTest(execute_external=True)
config.suffixes = [".td", ".ll", ".test"]
config.excludes = ["Inputs"]
config.test_source_root = os.path.dirname(__file__)
config.test_exec_root = os.path.join(config.binary_dir, "test")

path = os.pathsep.join(
    [os.path.join(config.binary_dir, "bin"), config.llvm_tools_dir, os.environ["PATH"]]
)
config.environment["PATH"] = path
config.environment["LLVM_DISABLE_SYMBOLIZATION"] = "1"
config.environment["PYTHONPATH"] = os.path.join(config.test_source_root, "Inputs")
config.environment["PYTHONDONTWRITEBYTECODE"] = "1"

if "-fsanitize" in config.cxx_flags:
    config.available_features.add("sanitized")
for tool in ["ptxas", "nvcc", "nvdisasm", "chromium"]:
    if shutil.which(tool, path=path):
        config.available_features.add(tool)

# `llvm-19` is a release that is at hand, under %{llvm-19}. `host-llvm-19` is the
# one that we are built with, and `host-since-19` that or a later one. The llc, opt,
# llvm-mc and llvm-extract of %{llvm-23} are utils/stand-in.
config.available_features.add(f"host-llvm-{config.llvm_major}")
for major in range(19, 24):
    if major <= config.llvm_major:
        config.available_features.add(f"host-since-{major}")
    for parent in ["/usr/lib", os.path.join(config.source_dir, ".deps")]:
        prefix = os.path.join(parent, f"llvm-{major}")
        if os.path.exists(os.path.join(prefix, "bin", "llc")):
            config.available_features.add(f"llvm-{major}")
            config.substitutions.append((f"%{{llvm-{major}}}", shlex.quote(prefix)))
            break

if shutil.which("clang", path=config.llvm_tools_dir):
    config.available_features.add("host-clang")
if shutil.which("lld", path=config.llvm_tools_dir):
    config.available_features.add("lld")

# `%{cuda-clang} -S FILE` prints PTX, with the headers of the CUDA that ./dev fetches.
# Another release of CUDA would have other functions, or be too new for clang.
for cuda in glob.glob(glob.escape(config.source_dir) + "/.deps/cuda/targets/*"):
    config.available_features.add("cuda-headers")
    config.substitutions.append(("%{cuda-clang}", shlex.join([
        "clang++", f"--cuda-path={cuda}", "-Wno-unknown-cuda-version",
        "-isystem", os.path.join(config.test_source_root, "Inputs", "cuda"),
        "--offload-device-only", "--cuda-feature=+ptx84", "-o", "-",
    ])))

# For a folder whose tests state what LLVM 22 does. An older build answers for
# that release there, and that release's llc judges the answers.
config.answer_for_22 = []
if config.llvm_major < 22:
    for command in ["query", "emit", "check", "fix"]:
        words = f"atomic-ir {command}"
        config.answer_for_22.append((rf"{words}\b", f"{words} --llvm=22"))
    for tool in ["llc", "llvm-mc"]:
        config.answer_for_22.append((rf"(?<= ){tool}(?= )", f"%{{llvm-22}}/bin/{tool}"))

# `COMMAND | %golden FILE` compares, or with `./dev goldens`, rewrites.
update = "update-goldens" in lit_config.params
config.substitutions += [
    ("%golden", "cat >" if update else "diff -u -"),
    # Lists the patterns that a file of --gen-isel-patterns expands to.
    ("%expand-patterns",
     "%python %{source}/test/ISel/expand.py --include %{llvm-include}"),
    ("%{host}", str(config.llvm_major)),
    ("%{source}", shlex.quote(config.source_dir)),
    ("%{build}", shlex.quote(config.binary_dir)),
    ("%{llvm-include}", shlex.quote(config.llvm_include_dir)),
    ("%{llvm-cmake}", shlex.quote(config.llvm_cmake_dir)),
    ("%python", shlex.quote(sys.executable)),
]
