//===- Growth.cpp - Modules that show work which grows too fast -----------===//

#include "Bench.h"

using namespace llvm;

namespace atomic_tblgen::bench {

constexpr StringLiteral Kernel =
    "define amdgpu_kernel void @k(ptr addrspace(1) %p, ptr addrspace(1) %q, "
    "i32 %v) {\nentry:\n";

/// Prints \p Text \p Count times, with its number for `#` and the next for `+`.
static void repeat(raw_ostream &OS, unsigned Count, StringRef Text) {
  for (unsigned Index = 0; Index < Count; ++Index)
    for (char C : Text)
      if (C == '#' || C == '+')
        OS << Index + (C == '+');
      else
        OS << C;
}

static void printLoop(raw_ostream &OS, unsigned Count, StringRef Block) {
  OS << Kernel << "br label %b0\n";
  repeat(OS, Count, Block);
  OS << 'b' << Count << ":\nbr label %b0\nexit:\nret void\n}\n";
}

static void printLoadsInLoop(raw_ostream &OS, unsigned Count) {
  printLoop(OS, Count, R"(b#:
%r# = load atomic i32, ptr addrspace(1) %p monotonic, align 4
store i32 %r#, ptr addrspace(1) %q
br label %b+
)");
}

static void printExitsOfLoop(raw_ostream &OS, unsigned Count) {
  printLoop(OS, Count, R"(b#:
%r# = atomicrmw xchg ptr addrspace(1) %p, i32 1 monotonic
%free# = icmp eq i32 %r#, 0
br i1 %free#, label %exit, label %b+
)");
}

static void printSwitch(raw_ostream &OS, unsigned Count) {
  OS << Kernel << "switch i32 %v, label %join [\n";
  repeat(OS, Count, "i32 #, label %b#\n");
  OS << "]\n";
}

/// Each is released at the end of one long block.
static void printLocks(raw_ostream &OS, unsigned Count) {
  printSwitch(OS, Count);
  repeat(OS, Count, R"(b#:
%r# = atomicrmw xchg ptr addrspace(1) %p, i32 1 monotonic
%free# = icmp eq i32 %r#, 0
br i1 %free#, label %join, label %b#
)");
  OS << "join:\n";
  repeat(OS, Count, "store i32 #, ptr addrspace(1) %q\n");
  OS << "store atomic i32 0, ptr addrspace(1) %p monotonic, align 4\n"
     << "ret void\n}\n";
}

/// Every access goes through it.
static void printWidePhi(raw_ostream &OS, unsigned Count) {
  printSwitch(OS, Count);
  repeat(OS, Count, R"(b#:
%p# = getelementptr i32, ptr addrspace(1) %p, i32 #
br label %join
)");
  OS << "join:\n%any = phi ptr addrspace(1) [%p, %entry]\n";
  repeat(OS, Count, ", [%p#, %b#]\n");
  repeat(OS, Count, R"(atomicrmw add ptr addrspace(1) %any, i32 1 acquire
%r# = load i32, ptr addrspace(1) %any
store i32 %r#, ptr addrspace(1) %q
)");
  OS << "ret void\n}\n";
}

static void printAllocas(raw_ostream &OS, unsigned Count) {
  OS << "define void @f(ptr %p, i32 %v) {\n";
  repeat(OS, Count,
         "%a# = alloca i32\natomicrmw nand ptr %p, i32 %v seq_cst\n");
  OS << "ret void\n}\n";
}

static void printAnnotations(raw_ostream &OS, unsigned Count) {
  repeat(OS, Count, R"(define void @k#(ptr %p) {
  atomicrmw add ptr %p, i32 1 monotonic
  ret void
}
!nvvm.annotations = !{!#}
!# = !{ptr @k#, !"kernel", i32 1}
)");
}

/// A function in a header with as many atomics as it has callers.
static void printHeader(raw_ostream &OS, unsigned Count) {
  OS << "define void @helper(ptr addrspace(1) %p) !dbg !1 {\n";
  repeat(OS, Count,
         "atomicrmw nand ptr addrspace(1) %p, i32 1 monotonic, "
         "!dbg !DILocation(line: +, scope: !1)\n");
  OS << "ret void\n}\ndefine void @user(ptr addrspace(1) %p) !dbg !2 {\n";
  repeat(OS, Count,
         "call void @helper(ptr addrspace(1) %p), "
         "!dbg !DILocation(line: +, scope: !2)\n");
  OS << R"(ret void
}
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!3}
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !4)
!1 = distinct !DISubprogram(file: !5, type: !6, unit: !0)
!2 = distinct !DISubprogram(file: !4, type: !6, unit: !0)
!3 = !{i32 2, !"Debug Info Version", i32 3}
!4 = !DIFile(filename: "user.cu", directory: "/project")
!5 = !DIFile(filename: "__helper.h", directory: "/project")
!6 = !DISubroutineType(types: !{})
)";
}

std::vector<Growth> getGrowths() {
  return {{"check/loads-in-loop", {"check", "--cpu=gfx942"}, printLoadsInLoop},
          {"check/exits-of-loop", {"check", "--cpu=gfx942"}, printExitsOfLoop},
          {"check/locks", {"check", "--cpu=gfx942"}, printLocks},
          {"check/header", {"check", "--cpu=gfx1100"}, printHeader},
          {"diff/header",
           {"diff", "--cpu=sm_90", "--from=22", "--to=23"},
           printHeader},
          {"fix/header", {"fix", "--cpu=sm_90", "--remarks"}, printHeader},
          {"fix/allocas", {"fix", "--cpu=sm_90"}, printAllocas},
          {"fix/annotations",
           {"fix", "--cpu=sm_90", "--llvm=19"},
           printAnnotations},
          {"fix/wide-phi", {"fix", "--cpu=gfx942"}, printWidePhi}};
}

} // namespace atomic_tblgen::bench
