; ModuleID = 'requests'
source_filename = "requests"
target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

; Function Attrs: nounwind
define i32 @inline_ptx(ptr addrspace(1) %pointer, i32 %value) #0 {
entry:
  fence syncscope("block") seq_cst
  %0 = sub i32 0, %value
  %1 = call i32 asm sideeffect "atom.acquire.cta.global.add.u32 $0, [$1], $2;", "=r,l,r,~{memory}"(ptr addrspace(1) %pointer, i32 %0) #2
  ret i32 %1
}

; Function Attrs: nounwind
define <2 x float> @vector(ptr %pointer, <2 x float> %value) #0 {
entry:
  fence seq_cst
  %0 = addrspacecast ptr %pointer to ptr addrspace(1)
  %1 = bitcast <2 x float> %value to <2 x i32>
  %2 = extractelement <2 x i32> %1, i64 0
  %3 = extractelement <2 x i32> %1, i64 1
  %4 = call { i32, i32 } asm sideeffect "atom.acquire.sys.global.add.v2.f32 {$0, $1}, [$2], {$3, $4};", "=r,=r,l,r,r,~{memory}"(ptr addrspace(1) %0, i32 %2, i32 %3) #2, !atomic.ignore.denormal.mode !0
  %5 = extractvalue { i32, i32 } %4, 0
  %6 = insertelement <2 x i32> poison, i32 %5, i64 0
  %7 = extractvalue { i32, i32 } %4, 1
  %8 = insertelement <2 x i32> %6, i32 %7, i64 1
  %9 = bitcast <2 x i32> %8 to <2 x float>
  ret <2 x float> %9
}

; Function Attrs: nounwind
define <2 x double> @pieces(ptr %pointer, <2 x double> %value) #0 {
entry:
  %0 = extractelement <2 x double> %value, i64 0
  %1 = atomicrmw fadd ptr %pointer, double %0 syncscope("device") monotonic, align 8
  %2 = insertelement <2 x double> poison, double %1, i64 0
  %3 = extractelement <2 x double> %value, i64 1
  %4 = getelementptr i8, ptr %pointer, i32 8
  %5 = atomicrmw fadd ptr %4, double %3 syncscope("device") monotonic, align 8
  %6 = insertelement <2 x double> %2, double %5, i64 1
  ret <2 x double> %6
}

; Function Attrs: nounwind
define void @widened(ptr %pointer, i8 %value) #0 {
entry:
  %0 = ptrtoint ptr %pointer to i64
  %1 = and i64 %0, 3
  %word = call ptr @llvm.ptrmask.p0.i64(ptr %pointer, i64 -4)
  %2 = trunc i64 %1 to i32
  %shift = shl i32 %2, 3
  %3 = zext i8 %value to i32
  %4 = shl i32 %3, %shift
  %5 = shl i32 255, %shift
  %around = xor i32 %5, -1
  %6 = or i32 %4, %around
  %7 = call i32 asm sideeffect "atom.release.sys.and.b32 $0, [$1], $2;", "=r,l,r,~{memory}"(ptr %word, i32 %6) #2
  ret void
}

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare ptr @llvm.ptrmask.p0.i64(ptr, i64) #1

; Function Attrs: nounwind
define { i16, i1 } @part_word(ptr %pointer, i16 %expected, i16 %value) #0 {
entry:
  fence seq_cst
  %0 = ptrtoint ptr %pointer to i64
  %1 = and i64 %0, 3
  %word = call ptr @llvm.ptrmask.p0.i64(ptr %pointer, i64 -4)
  %2 = trunc i64 %1 to i32
  %shift = shl i32 %2, 3
  %3 = shl i32 65535, %shift
  %around = xor i32 %3, -1
  %4 = zext i16 %expected to i32
  %5 = shl i32 %4, %shift
  %6 = zext i16 %value to i32
  %7 = shl i32 %6, %shift
  %8 = load atomic i32, ptr %word monotonic, align 4
  %9 = and i32 %8, %around
  br label %retry

retry:                                            ; preds = %retry, %entry
  %seen = phi i32 [ %9, %entry ], [ %15, %retry ]
  %10 = or i32 %seen, %7
  %11 = or i32 %seen, %5
  %12 = cmpxchg ptr %word, i32 %11, i32 %10 acquire acquire, align 4
  %13 = extractvalue { i32, i1 } %12, 0
  %14 = extractvalue { i32, i1 } %12, 1
  %15 = and i32 %13, %around
  %16 = xor i32 %13, %15
  %17 = icmp ne i32 %16, %5
  %18 = or i1 %14, %17
  br i1 %18, label %done, label %retry

done:                                             ; preds = %retry
  %19 = lshr i32 %13, %shift
  %20 = trunc i32 %19 to i16
  %mrv = insertvalue { i16, i1 } poison, i16 %20, 0
  %mrv1 = insertvalue { i16, i1 } %mrv, i1 %14, 1
  ret { i16, i1 } %mrv1
}

attributes #0 = { nounwind "target-cpu"="sm_90" "target-features"="+ptx84" }
attributes #1 = { nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
attributes #2 = { nounwind }

!0 = !{}
