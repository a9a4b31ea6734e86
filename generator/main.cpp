//===- main.cpp - atomic-tblgen -------------------------------------------===//

#include "Driver.h"
#include "llvm/Support/InitLLVM.h"

int main(int argc, char **argv) {
  llvm::InitLLVM Init(argc, argv);
  return atomic_tblgen::generator::run(argc, argv);
}
