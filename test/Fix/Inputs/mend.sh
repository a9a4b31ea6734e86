#!/bin/sh
# usage: mend.sh DIRECTORY NAME CPU. Prints the assembly of the mended module.
set -eu
case $3 in
gfx*) triple=amdgcn-amd-amdpal ;;
*) triple=nvptx64-nvidia-cuda ;;
esac
mended=$(atomic-ir fix --cpu="$3" "$1/$2.ll")
printf '%s\n' "$mended" | atomic-ir check --cpu="$3" - >&2
printf '%s\n' "$mended" | atomic-ir fix --cpu="$3" --remarks -o /dev/null - 2>&1 | not grep -v Judged
printf '%s\n' "$mended" | llc -mtriple="$triple" -mcpu="$3"
