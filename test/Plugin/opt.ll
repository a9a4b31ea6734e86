; DEFINE: %{opt} = opt -load-pass-plugin=%{plugin} -S
; DEFINE: %{gpu} = -mtriple=nvptx64-nvidia-cuda -mcpu=sm_90

; RUN: %{opt} %{gpu} -passes=atomic-fix %s | FileCheck %s --check-prefixes=CHECK,TESTED
; RUN: %{opt} %{gpu} -O0 %s | FileCheck %s --check-prefixes=CHECK,TESTED
; RUN: %{opt} %{gpu} -passes='lto<O2>' %s | FileCheck %s
; RUN: %{opt} %{gpu} -O2 -atomic-promises=not_private %s \
; RUN:   | FileCheck %s --implicit-check-not=isspacep
; TESTED: call i1 @llvm.nvvm.isspacep.local
; CHECK: "atom.acquire.sys.add.u32

; RUN: %{opt} %{gpu} -passes=atomic-fix,atomic-fix,atomic-check -pass-remarks=atomic-fix \
; RUN:   %s -o /dev/null 2>&1 | FileCheck %s --check-prefix=REMARK --implicit-check-not=llc
; REMARK: remark: {{.*}}llc drops the ordering {{.*}}; replaced with {{.*}}atom.acquire.sys.add.u32

; RUN: not %{opt} %{gpu} -passes=atomic-check %s 2>&1 | FileCheck %s --check-prefix=FOUND
; FOUND: error: {{.*}}in function take {{.*}} [ordering-lost]

; RUN: not %{opt} -mtriple=nvptx64-nvidia-cuda -passes=atomic-fix %s 2>&1 | grep -e -mcpu
; RUN: %{opt} -passes=atomic-fix,atomic-check -print-pipeline-passes %s | grep ^atomic-fix,atomic-check

; A module for another target, or for none, is not ours.
; RUN: %{opt} -mtriple=x86_64-linux-gnu -passes=atomic-fix,atomic-check %s | grep 'atomicrmw add'
; RUN: %{opt} -O2 %s | grep 'atomicrmw add'

define i32 @take(ptr %p) {
  %ticket = atomicrmw add ptr %p, i32 1 acquire
  ret i32 %ticket
}
