; ModuleID = 'requests'
source_filename = "requests"
target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

; Function Attrs: nounwind
define i32 @inline_ptx(ptr addrspace(1) %pointer, i32 %value) #0 {
entry:
  fence syncscope("block") seq_cst
  %negated = sub i32 0, %value
  %old = call i32 asm sideeffect "atom.acquire.cta.global.add.u32 $0, [$1], $2;", "=r,l,r,~{memory}"(ptr addrspace(1) %pointer, i32 %negated) #4
  %hidden = call ptr @llvm.ptr.annotation.p0.p0(ptr poison, ptr null, ptr null, i32 0, ptr null)
  %anywhere = freeze ptr %hidden
  call void asm sideeffect "", "l,~{memory}"(ptr %anywhere) #4
  ret i32 %old
}

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: readwrite)
declare ptr @llvm.ptr.annotation.p0.p0(ptr, ptr, ptr, i32, ptr) #1

; Function Attrs: nounwind
define <2 x float> @vector(ptr %pointer, <2 x float> %value) #0 {
entry:
  fence seq_cst
  %0 = addrspacecast ptr %pointer to ptr addrspace(1)
  %1 = bitcast <2 x float> %value to <2 x i32>
  %2 = extractelement <2 x i32> %1, i64 0
  %3 = extractelement <2 x i32> %1, i64 1
  %old = call { i32, i32 } asm sideeffect "atom.acquire.sys.global.add.v2.f32 {$0, $1}, [$2], {$3, $4};", "=r,=r,l,r,r,~{memory}"(ptr addrspace(1) %0, i32 %2, i32 %3) #4, !atomic.ignore.denormal.mode !0
  %hidden = call ptr @llvm.ptr.annotation.p0.p0(ptr poison, ptr null, ptr null, i32 0, ptr null)
  %anywhere = freeze ptr %hidden
  call void asm sideeffect "", "l,~{memory}"(ptr %anywhere) #4
  %4 = extractvalue { i32, i32 } %old, 0
  %5 = insertelement <2 x i32> poison, i32 %4, i64 0
  %6 = extractvalue { i32, i32 } %old, 1
  %7 = insertelement <2 x i32> %5, i32 %6, i64 1
  %8 = bitcast <2 x i32> %7 to <2 x float>
  ret <2 x float> %8
}

; Function Attrs: nounwind
define <2 x double> @pieces(ptr %pointer, <2 x double> %value) #0 {
entry:
  %is.private = call i1 @llvm.nvvm.isspacep.local(ptr %pointer)
  br i1 %is.private, label %private, label %not.private

private:                                          ; preds = %entry
  %0 = addrspacecast ptr %pointer to ptr addrspace(5)
  %1 = load <2 x double>, ptr addrspace(5) %0, align 16
  %new = fadd <2 x double> %1, %value
  store <2 x double> %new, ptr addrspace(5) %0, align 16
  br label %joined

not.private:                                      ; preds = %entry
  %2 = extractelement <2 x double> %value, i64 0
  %old = atomicrmw fadd ptr %pointer, double %2 syncscope("device") monotonic, align 8, !noalias.addrspace !1
  %3 = insertelement <2 x double> poison, double %old, i64 0
  %4 = extractelement <2 x double> %value, i64 1
  %5 = getelementptr i8, ptr %pointer, i32 8
  %old1 = atomicrmw fadd ptr %5, double %4 syncscope("device") monotonic, align 8, !noalias.addrspace !1
  %6 = insertelement <2 x double> %3, double %old1, i64 1
  br label %joined

joined:                                           ; preds = %not.private, %private
  %7 = phi <2 x double> [ %1, %private ], [ %6, %not.private ]
  ret <2 x double> %7
}

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare i1 @llvm.nvvm.isspacep.local(ptr captures(none)) #2

; Function Attrs: nounwind
define void @widened(ptr %pointer, i8 %value) #0 {
entry:
  %is.private = call i1 @llvm.nvvm.isspacep.local(ptr %pointer)
  br i1 %is.private, label %private, label %not.private

private:                                          ; preds = %entry
  %0 = addrspacecast ptr %pointer to ptr addrspace(5)
  %1 = load i8, ptr addrspace(5) %0, align 1
  %new = and i8 %1, %value
  store i8 %new, ptr addrspace(5) %0, align 1
  br label %joined

not.private:                                      ; preds = %entry
  %2 = ptrtoint ptr %pointer to i64
  %3 = and i64 %2, 3
  %word = call ptr @llvm.ptrmask.p0.i64(ptr %pointer, i64 -4)
  %4 = trunc i64 %3 to i32
  %shift = shl i32 %4, 3
  %5 = zext i8 %value to i32
  %6 = shl i32 %5, %shift
  %7 = shl i32 255, %shift
  %around = xor i32 %7, -1
  %8 = or i32 %6, %around
  %hidden = call ptr @llvm.ptr.annotation.p0.p0(ptr poison, ptr null, ptr null, i32 0, ptr null)
  %anywhere = freeze ptr %hidden
  call void asm sideeffect "", "l,~{memory}"(ptr %anywhere) #4
  %9 = call i32 asm sideeffect "atom.release.sys.and.b32 $0, [$1], $2;", "=r,l,r,~{memory}"(ptr %word, i32 %8) #4
  br label %joined

joined:                                           ; preds = %not.private, %private
  ret void
}

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare ptr @llvm.ptrmask.p0.i64(ptr, i64) #3

; Function Attrs: nounwind
define { i16, i1 } @part_word(ptr %pointer, i16 %expected, i16 %value) #0 {
entry:
  %is.private = call i1 @llvm.nvvm.isspacep.local(ptr %pointer)
  br i1 %is.private, label %private, label %not.private

private:                                          ; preds = %entry
  %0 = addrspacecast ptr %pointer to ptr addrspace(5)
  %1 = load i16, ptr addrspace(5) %0, align 2
  %2 = icmp eq i16 %1, %expected
  %3 = select i1 %2, i16 %value, i16 %1
  store i16 %3, ptr addrspace(5) %0, align 2
  br label %joined

not.private:                                      ; preds = %entry
  call void asm sideeffect "", "~{memory}"() #5
  fence seq_cst
  %4 = ptrtoint ptr %pointer to i64
  %5 = and i64 %4, 3
  %word = call ptr @llvm.ptrmask.p0.i64(ptr %pointer, i64 -4)
  %6 = trunc i64 %5 to i32
  %shift = shl i32 %6, 3
  %7 = shl i32 65535, %shift
  %around = xor i32 %7, -1
  %8 = zext i16 %expected to i32
  %9 = shl i32 %8, %shift
  %10 = zext i16 %value to i32
  %11 = shl i32 %10, %shift
  %old = load atomic i32, ptr %word monotonic, align 4, !noalias.addrspace !1
  %12 = and i32 %old, %around
  br label %retry

retry:                                            ; preds = %retry, %not.private
  %seen = phi i32 [ %12, %not.private ], [ %17, %retry ]
  %13 = or i32 %seen, %11
  %14 = or i32 %seen, %9
  %pair = cmpxchg ptr %word, i32 %14, i32 %13 acquire acquire, align 4, !noalias.addrspace !1, !atomic.fallback !0
  %15 = extractvalue { i32, i1 } %pair, 0
  %16 = extractvalue { i32, i1 } %pair, 1
  %17 = and i32 %15, %around
  %18 = xor i32 %15, %17
  %19 = icmp ne i32 %18, %9
  %20 = or i1 %16, %19
  br i1 %20, label %done, label %retry

done:                                             ; preds = %retry
  %21 = lshr i32 %15, %shift
  %22 = trunc i32 %21 to i16
  br label %joined

joined:                                           ; preds = %done, %private
  %23 = phi i16 [ %1, %private ], [ %22, %done ]
  %24 = phi i1 [ %2, %private ], [ %16, %done ]
  %mrv = insertvalue { i16, i1 } poison, i16 %23, 0
  %mrv1 = insertvalue { i16, i1 } %mrv, i1 %24, 1
  ret { i16, i1 } %mrv1
}

attributes #0 = { nounwind "target-cpu"="sm_90" "target-features"="+ptx84" }
attributes #1 = { nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: readwrite) }
attributes #2 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #3 = { nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
attributes #4 = { nounwind }
attributes #5 = { nounwind memory(inaccessiblemem: readwrite) }

!0 = !{}
!1 = !{i32 5, i32 6}
