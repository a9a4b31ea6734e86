//===- FuzzRegressionTest.cpp - What the fuzzers have found ---------------===//

#include "Matchers.h"
#include "atomic-tblgen/Builder.h"
#include "llvm/IR/Module.h"

using namespace atomic_tblgen;

static void expectRefusedByQueryAndBuilder(llvm::StringRef Pairs,
                                           const std::string &Message) {
  SCOPED_TRACE(Pairs.str());
  llvm::LLVMContext Context;
  llvm::Module M("test", Context);
  EXPECT_EQ(errorOf(query(requestOf(Pairs))), Message);
  EXPECT_EQ(errorOf(createAtomicFunction(M, requestOf(Pairs))), Message);
}

TEST(FuzzRegressionTest, AnArrayPointerNeedsPlainMemory) {
  std::string Start =
      "cpu=gfx1100 frontend=cuda-fortran type=i32 address=array_pointer ";
  expectRefusedByQueryAndBuilder(
      Start + "op=add storage=buffer",
      "an array pointer cannot address buffer storage");
  expectRefusedByQueryAndBuilder(
      Start + "op=add storage=image dim=2d",
      "an array pointer cannot address image storage");
  expectRefusedByQueryAndBuilder(
      Start + "intrinsic=llvm.amdgcn.raw.buffer.atomic.add",
      "an intrinsic does not take an array pointer");
}
