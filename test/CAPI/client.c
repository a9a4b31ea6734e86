/*===- client.c - The C interface, from C ---------------------------------===*/

#include "atomic-tblgen-c/Atomics.h"
#include "llvm-c/Analysis.h"
#include "llvm-c/Core.h"
#include <stdio.h>

static void show(const char *What, LLVMErrorRef Err) {
  if (!Err)
    return;
  int Unsupported =
      LLVMGetErrorTypeId(Err) == AtomicGetUnsupportedErrorTypeId();
  char *Message = LLVMGetErrorMessage(Err);
  printf("%s %s: %s\n", What, Unsupported ? "refused" : "failed", Message);
  LLVMDisposeErrorMessage(Message);
}

static void query(AtomicRequestRef Request) {
  AtomicReportRef Answer = NULL;
  show("query", AtomicQuery(Request, &Answer));
  if (AtomicReportGetCount(Answer))
    printf("%s %s, %s\n", AtomicReportGet(Answer, 0, "verdict"),
           AtomicReportGet(Answer, 0, "instruction"),
           AtomicReportGet(Answer, 0, "fixes") ? "fixes" : "no fixes");
  AtomicDisposeReport(Answer);
}

static void check(LLVMModuleRef Module, const char *Options) {
  AtomicReportRef Findings = NULL;
  show("check", AtomicCheckModule(Module, Options, &Findings));
  printf("%u findings\n", AtomicReportGetCount(Findings));
  for (unsigned Index = 0; Index < AtomicReportGetCount(Findings); ++Index)
    puts(AtomicReportGet(Findings, Index, NULL));
  AtomicDisposeReport(Findings);
}

static void fix(LLVMModuleRef Module, const char *Options) {
  AtomicReportRef Findings = NULL;
  show("fix", AtomicFixModule(Module, Options, &Findings));
  for (unsigned Index = 0; Index < AtomicReportGetCount(Findings); ++Index)
    printf("%s %s\n", AtomicReportGet(Findings, Index, "severity"),
           AtomicReportGet(Findings, Index, "id"));
  AtomicDisposeReport(Findings);
}

int main(void) {
  AtomicRequestRef Request = AtomicCreateRequest();
  // CHECK: query failed: no processor is given
  query(Request);
  // CHECK-NEXT: set failed: unknown key 'cpus'; did you mean 'cpu'?
  show("set", AtomicRequestSet(Request, "cpus", "sm_80"));
  // CHECK-NEXT: set failed: AtomicRequestSet was given a null argument
  show("set", AtomicRequestSet(Request, "cpu", NULL));
  show("set", AtomicRequestSet(Request, "cpu", "sm_80"));
  show("set", AtomicRequestSet(Request, "llvm", "22"));
  show("merge",
       AtomicRequestMerge(Request, "{\"op\": \"cmpxchg\", \"type\": \"f32\"}"));
  // CHECK-NEXT: native atom.acquire.sys.cas.b32, no fixes
  query(Request);

  LLVMContextRef Context = LLVMContextCreate();
  LLVMModuleRef Module = LLVMModuleCreateWithNameInContext("client", Context);
  LLVMTypeRef Float = LLVMFloatTypeInContext(Context);
  LLVMTypeRef Parameters[] = {LLVMPointerTypeInContext(Context, 0), Float};
  LLVMValueRef Function = LLVMAddFunction(
      Module, "f",
      LLVMFunctionType(LLVMInt1TypeInContext(Context), Parameters, 2, 0));
  LLVMValueRef Address = LLVMGetParam(Function, 0);
  LLVMValueRef Value = LLVMGetParam(Function, 1);
  LLVMBuilderRef Builder = LLVMCreateBuilderInContext(Context);
  LLVMPositionBuilderAtEnd(
      Builder, LLVMAppendBasicBlockInContext(Context, Function, ""));

  LLVMValueRef Success = NULL;
  // CHECK-NEXT: build failed: operand 'expected' is missing
  show("build", AtomicBuild(Builder, Request, Address, NULL, 0, Value, NULL,
                            NULL, NULL));
  show("build", AtomicBuild(Builder, Request, Address, NULL, 0, Value,
                            LLVMConstNull(Float), NULL, &Success));
  show("set", AtomicRequestSet(Request, "align", "2"));
  // CHECK-NEXT: build refused: an atomic f32 needs an alignment of 4 bytes
  show("build", AtomicBuild(Builder, Request, Address, NULL, 0, Value, Value,
                            NULL, NULL));
  LLVMBuildAtomicRMW(Builder, LLVMAtomicRMWBinOpFMin, Address, Value,
                     LLVMAtomicOrderingMonotonic, 0);

  AtomicRequestRef Plain = AtomicCreateRequest();
  AtomicReportRef Built = NULL;
  show("merge",
       AtomicRequestMerge(
           Plain, "{\"cpu\": \"sm_80\", \"op\": \"xchg\", \"plain\": true}"));
  show("build", AtomicBuildWithReport(Builder, Plain, Address, NULL, 0, Value,
                                      NULL, NULL, NULL, &Built));
  // CHECK-NEXT: native [{"id":"ordering-lost"
  printf("%s %s\n", AtomicReportGet(Built, 0, "verdict"),
         AtomicReportGet(Built, 0, "warnings"));
  AtomicDisposeReport(Built);
  AtomicDisposeRequest(Plain);
  LLVMBuildRet(Builder, Success);

  // CHECK-NEXT: fix failed: unknown promise 'none'
  fix(Module, "{\"cpu\": \"sm_80\", \"promises\": [\"none\"]}");
  // CHECK-NEXT: fix failed: unknown finding 'none'
  fix(Module, "{\"cpu\": \"sm_80\", \"ignore\": [\"none\"]}");
  // CHECK-NEXT: note cas-loop
  // CHECK-NEXT: note ordering-lost
  fix(Module,
      "{\"cpu\": \"sm_80\", \"llvm\": 22, \"promises\": [\"not_private\"]}");

  // CHECK-NEXT: 1 findings
  // CHECK-NEXT: "id":"cas-loop",{{.*}}"severity":"error"
  check(Module, "{\"cpu\": \"sm_80\", \"llvm\": 22, \"require_native\": true}");
  // CHECK-NEXT: 0 findings
  check(Module,
        "{\"cpu\": \"sm_80\", \"llvm\": 22, \"ignore\": [\"cas-loop\"]}");
  // CHECK-NEXT: check failed: function 'f' has no "target-cpu"
  check(Module, NULL);

  // CHECK: cmpxchg ptr %0, i32 0, i32 %{{.*}} seq_cst seq_cst
  char *Text = LLVMPrintModuleToString(Module);
  puts(Text);
  LLVMDisposeMessage(Text);
  int Broken = LLVMVerifyModule(Module, LLVMPrintMessageAction, NULL);

  LLVMDisposeBuilder(Builder);
  LLVMDisposeModule(Module);
  LLVMContextDispose(Context);
  AtomicDisposeRequest(Request);
  return Broken;
}
