//===- Sanitizers.cpp - Running in a build that uses ASan -----------------===//

#include "llvm/Support/Compiler.h"

#if LLVM_ADDRESS_SANITIZER_BUILD
// Our inlined copy of LLVM's bump allocator poisons memory that TableGen's
// uninstrumented copy then hands out, and ASan would fail the build.
extern "C" const char *__asan_default_options() {
  return "allow_user_poisoning=0";
}
#endif
