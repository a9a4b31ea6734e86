#!/bin/bash
set -u
scratch=$1
count=0
# NVPTX's address spaces, since a release takes one that it lacks for generic.
ptx_spaces=("${@:2}")

judge() {
  local cpu=$1 space=$2 triple=amdgcn-amd-amdhsa works=no clean=no
  local assemble=(llvm-mc "-triple=$triple" "-mcpu=$cpu" -filetype=null)
  if [[ $cpu == sm_* ]]; then
    triple=nvptx64-nvidia-cuda
    assemble=(ptxas -c "-arch=$cpu" -o /dev/null)
  fi
  printf 'define void @f(ptr addrspace(%s) %%p) {\n%s\nret void\n}\n' \
    "$space" "${3//@/ptr addrspace($space) %p}" >"$scratch.ll"
  llc "-mtriple=$triple" "-mcpu=$cpu" "$scratch.ll" -o "$scratch.s" &&
    "${assemble[@]}" "$scratch.s" && ! grep -q __atomic_ "$scratch.s" && works=yes
  atomic-ir check "--cpu=$cpu" "$scratch.ll" >&2 && clean=yes
  [[ $works == "$clean" ]] || echo "check disagrees: $cpu, address space $space, $3"
  ((++count))
}

for atomic in 'atomicrmw add @, i32 1 syncscope("SCOPE") monotonic' \
  'load atomic i32, @ syncscope("SCOPE") monotonic, align 4' \
  'store atomic i32 1, @ syncscope("SCOPE") monotonic, align 4'; do
  for space in 2 4 6 8 9 10; do
    judge gfx900 $space "${atomic/SCOPE/agent}"
    judge gfx1100 $space "${atomic/SCOPE/agent}"
  done
  for space in "${ptx_spaces[@]}"; do
    judge sm_80 "$space" "${atomic/SCOPE/device}"
    judge sm_90 "$space" "${atomic/SCOPE/device}"
  done
done

for cpu in gfx900 sm_80 sm_90; do
  for scope in singlethread cluster block wavefront; do
    judge $cpu 1 "fence syncscope(\"$scope\") acquire"
  done
done

for cpu in gfx900 sm_80; do
  judge $cpu 1 'atomicrmw add @, i64 1 monotonic, align 4'
  judge $cpu 1 'atomicrmw add @, i256 1 monotonic'
done
echo "$count judged"
