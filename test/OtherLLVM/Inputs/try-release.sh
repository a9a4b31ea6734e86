#!/bin/bash
# usage: try-release.sh MAJOR PREFIX SCRATCH
# Gives what we print for a release of LLVM, unedited, to that release's own tools.
set -euo pipefail
release=$1 bin=$2/bin include=$2/include scratch=$3
tests=$(cd "$(dirname "$0")/../.." && pwd)
rm -rf "$scratch"
mkdir -p "$scratch"
cd "$scratch"

generate() { atomic-tblgen --llvm="$release" Atomics.td "$@"; }
tblgen() { "$bin/llvm-tblgen" -I "$include" -I . "$@"; }

tblgen --dump-json "$include/llvm/IR/Intrinsics.td" -o llvm.json
generate --gen-intrinsic-defs -o Ours.td
tblgen -DTEST_INTRINSICS_SUPPRESS_DEFS "$tests/Generator/upstream.td" --dump-json -o ours.json
python3 "$tests/Generator/compare_upstream.py" llvm.json ours.json

for target in amdgpu nvptx; do
  generate --gen-isel-patterns --target=$target -o Patterns.td
  tblgen Patterns.td -gen-dag-isel -o /dev/null
done

# One request for each mechanism, less those that name an intrinsic of today's.
build() {
  grep -v '"intrinsic"' "$3" |
    atomic-ir emit --llvm="$release" --cpu="$1" --features="$2" --batch - -o "$1.ll"
  "$bin/llc" -mcpu="$1" -mattr="$2" "$1.ll" -o "$1.s"
  # opt prints the layout of its own back end, where the module has none.
  grep -v '^target datalayout' "$1.ll" | "$bin/opt" -S | grep '^target datalayout' |
    diff - <(grep '^target datalayout' "$1.ll")
}
build gfx1100 "" "$tests/Golden/Inputs/amdgpu.jsonl"
"$bin/llvm-mc" -triple=amdgcn-amd-amdhsa -mcpu=gfx1100 -filetype=null gfx1100.s
build sm_90 +ptx84 "$tests/Golden/Inputs/nvptx.jsonl"

generate --gen-tests --output-dir tests
lit --succinct --verbose --workers=1 --param llvm_tools="$bin" \
  --num-shards=16 --run-shard=1 tests
