//===- Emit.cpp - atomic-ir emit ------------------------------------------===//

#include "Commands.h"
#include "Core/Plan/Query.h"
#include "Core/Words/WordTable.h"
#include "IR/Builder.h"
#include "IR/NewerIR.h"
#include "Input/Dialect.h"
#include "Records.h"
#include "Requests.h"
#include "Tool/Files.h"
#include "Tool/Program.h"
#include "llvm/IR/LLVMContext.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace atomic_tblgen;
using namespace atomic_tblgen::tool;

static int runEmit();

static Command Emit("emit", "Print a module with a function for each request",
                    runEmit);
static const RequestOptions Requests(Emit);
static cl::opt<std::string> OutputFile("o", cl::value_desc("file"),
                                       cl::init("-"),
                                       cl::desc("Where to write the module"),
                                       cl::sub(Emit),
                                       cl::cat(getOptionCategory()));

namespace {

class ModuleEmitter {
public:
  ModuleEmitter() : M("requests", Context) {}

  Error add(const Request &Asked, StringRef Place);
  std::string print() {
    return atomic_tblgen::detail::printNewerIR(M, [&] {
      return atomic_tblgen::detail::printModule(
          M, getRecords(),
          First ? std::optional(First->getLLVM()) : std::nullopt);
    });
  }

private:
  LLVMContext Context;
  Module M;
  std::optional<Subtarget> First;
};

} // namespace

Error ModuleEmitter::add(const Request &Asked, StringRef Place) {
  Expected<Subtarget> ST =
      atomic_tblgen::detail::getSubtarget(Asked, getRecords());
  if (!ST)
    return ST.takeError();
  if (!First)
    First = *ST;
  if (ST->getCPU() != First->getCPU())
    return atomic_tblgen::detail::makeError(
        "all requests must share one cpu, and this is {0} after {1}",
        ST->getCPU(), First->getCPU());
  if (ST->getLLVM() != First->getLLVM())
    return atomic_tblgen::detail::makeError(
        "all requests must share one release, and this is LLVM {0} after {1}",
        ST->getLLVM(), First->getLLVM());

  if (Error Err = atomic_tblgen::detail::addFunction(M, Asked, getRecords(),
                                                     /*AsText=*/true)
                      .takeError())
    return Err;
  for (const Warning &Each :
       cantFail(atomic_tblgen::detail::planRequest(Asked, *ST)).listWarnings())
    warn(Place + Each.Message + " [" + getName(Each.ID) + "]");
  return Error::success();
}

static int runEmit() {
  ModuleEmitter Emitter;
  int Status = Requests.forEach([&](const Request &Asked, StringRef Place) {
    return Emitter.add(Asked, Place);
  });
  return Status ? Status : report(writeFile(OutputFile, Emitter.print()));
}
