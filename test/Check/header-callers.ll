; The atomics of a header's function count at each line that calls it.
; RUN: not atomic-ir check --cpu=gfx1100 %s | FileCheck %s
; CHECK:      user.cu:7: warning: {{.*}} nand {{.*}} [cas-loop]
; CHECK-NEXT:   in 'helper' (6 times): %a =
; CHECK:      __helper.h:1: note:
; CHECK-NEXT: user.cu:8: warning: {{.*}} nand {{.*}} [cas-loop]
; CHECK-NEXT:   in 'helper' (3 times): %a =
; CHECK:      __helper.h:1: note:
; CHECK-NEXT: user.cu:7: warning: {{.*}} [widened]
; CHECK-NEXT:   in 'helper' (2 times): %b =
; CHECK:      __helper.h:2: note:
; CHECK-NEXT: user.cu:8: warning: {{.*}} [widened]
; CHECK-NEXT:   in 'helper': %b =

; RUN: atomic-ir fix --cpu=gfx900 --remarks %s -o %t 2>&1 | FileCheck %s --check-prefix=FIX
; FIX: user.cu:8: note:
; FIX-NEXT: in 'helper' (2 times)

; RUN: atomic-ir diff --from=22 --to=23 --cpu=sm_90 --json %s | FileCheck %s --check-prefix=DIFF
; DIFF: "count":2,{{.*}}"location":{"file":"user.cu","line":8}

define void @helper(ptr addrspace(1) %p) !dbg !6 {
  %a = atomicrmw nand ptr addrspace(1) %p, i32 1 monotonic, !dbg !DILocation(line: 1, scope: !6)
  %b = atomicrmw add ptr addrspace(1) %p, i8 1 monotonic, !dbg !DILocation(line: 2, scope: !6)
  %c = atomicrmw nand ptr addrspace(1) %p, i32 2 monotonic, !dbg !DILocation(line: 3, scope: !6)
  %d = atomicrmw nand ptr addrspace(1) %p, i32 3 monotonic, !dbg !DILocation(line: 4, scope: !6)
  %e = atomicrmw volatile add ptr addrspace(1) @total, i32 1 monotonic, !dbg !DILocation(line: 5, scope: !6)
  %f = atomicrmw volatile add ptr addrspace(1) @total, i32 2 monotonic, !dbg !DILocation(line: 6, scope: !6)
  ret void
}

@total = addrspace(1) global i32 0

define void @user(ptr addrspace(1) %p) !dbg !5 {
  call void @helper(ptr addrspace(1) %p), !dbg !DILocation(line: 7, scope: !5)
  call void @helper(ptr addrspace(1) %p), !dbg !DILocation(line: 7, scope: !5)
  call void @helper(ptr addrspace(1) %p), !dbg !DILocation(line: 8, scope: !5)
  ret void
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!1}
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !2, emissionKind: LineTablesOnly)
!1 = !{i32 2, !"Debug Info Version", i32 3}
!2 = !DIFile(filename: "user.cu", directory: "/project")
!3 = !DIFile(filename: "__helper.h", directory: "/project")
!4 = !DISubroutineType(types: !{})
!5 = distinct !DISubprogram(name: "user", file: !2, type: !4, unit: !0, spFlags: DISPFlagDefinition)
!6 = distinct !DISubprogram(name: "helper", file: !3, type: !4, unit: !0, spFlags: DISPFlagDefinition)
