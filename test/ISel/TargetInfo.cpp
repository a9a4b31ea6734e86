//===- TargetInfo.cpp - Print what libLLVM knows of a back end ------------===//
//
// LLVM installs no back end's generated headers, so the tests ask the library.
//
//===----------------------------------------------------------------------===//

#include "llvm/CodeGen/TargetInstrInfo.h"
#include "llvm/CodeGen/TargetRegisterInfo.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/IR/Module.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/Support/ToolOutputFile.h"
#include "llvm/Support/WithColor.h"
#include "llvm/Target/TargetMachine.h"
#include <set>

using namespace llvm;

static cl::opt<std::string> TripleName("triple", cl::Required);
static cl::opt<std::string> CPU("cpu");
static cl::opt<std::string> Output("o", cl::init("-"));
static cl::opt<std::string>
    Namespace("enums", cl::desc("Print C++ enums in this namespace"));
static cl::list<std::string>
    Features("features", cl::desc("Say in the JSON whether these all hold"));
static cl::list<std::string> Opcodes(cl::Positional,
                                     cl::desc("<opcodes to describe as JSON>"));

/// The names that a generated matcher uses, with the back end's own numbers.
static void printEnums(raw_ostream &OS, const TargetSubtargetInfo &STI) {
  const TargetInstrInfo &TII = *STI.getInstrInfo();
  const TargetRegisterInfo &TRI = *STI.getRegisterInfo();
  OS << "namespace llvm::" << Namespace << " {\nenum : unsigned {\n";
  for (unsigned Opcode : seq(TII.getNumOpcodes()))
    OS << formatv("  {0} = {1},\n", TII.getName(Opcode), Opcode);
  for (const TargetRegisterClass *Class : TRI.regclasses())
    OS << formatv("  {0}RegClassID = {1},\n", TRI.getRegClassName(Class),
                  Class->getID());
  for (unsigned Index : seq(1U, TRI.getNumSubRegIndices()))
    OS << formatv("  {0} = {1},\n", TRI.getSubRegIndexName(Index), Index);
  OS << "};\n}\n";
}

static json::Object describe(const MCInstrDesc &Desc,
                             const TargetSubtargetInfo &STI) {
  const TargetRegisterInfo &TRI = *STI.getRegisterInfo();
  json::Array Classes;
  json::Array Ties;
  for (auto [Index, Operand] : enumerate(Desc.operands())) {

#if LLVM_VERSION_MAJOR >= 22
    int Class = STI.getInstrInfo()->getOpRegClassID(Operand);
#else
    int Class = Operand.RegClass;
#endif
    Classes.push_back(Class < 0 ? ""
                                : TRI.getRegClassName(TRI.getRegClass(Class)));
    if (int Def = Desc.getOperandConstraint(Index, MCOI::TIED_TO); Def >= 0)
      Ties.push_back(json::Array{Def, Index});
  }
  return json::Object{{"defs", Desc.getNumDefs()},
                      {"classes", std::move(Classes)},
                      {"ties", std::move(Ties)}};
}

static void printJSON(raw_ostream &OS, const TargetSubtargetInfo &STI) {
  const TargetInstrInfo &TII = *STI.getInstrInfo();
  std::set<StringRef> Wanted(Opcodes.begin(), Opcodes.end());
  json::Object Found;
  for (unsigned Opcode : seq(TII.getNumOpcodes()))
    if (Wanted.count(TII.getName(Opcode)))
      Found[TII.getName(Opcode)] = describe(TII.get(Opcode), STI);
  for (const std::string &Each : Features)
    Found[Each] = STI.checkFeatures(Each);
  OS << json::Value(std::move(Found)) << '\n';
}

int main(int Argc, char **Argv) {
  InitializeAllTargets();
  InitializeAllTargetMCs();
  cl::ParseCommandLineOptions(Argc, Argv);

#if LLVM_VERSION_MAJOR >= 21
  Triple TT(TripleName);
#else
  StringRef TT = TripleName;
#endif
  std::string Problem;
  const Target *Backend = TargetRegistry::lookupTarget(TT, Problem);
  if (!Backend) {
    WithColor::error() << Problem << '\n';
    return 1;
  }
  std::unique_ptr<TargetMachine> TM(
      Backend->createTargetMachine(TT, CPU, "", {}, std::nullopt));

  // Only a function has a subtarget.
  LLVMContext Context;
  Module M("", Context);
  Function *F =
      Function::Create(FunctionType::get(Type::getVoidTy(Context), false),
                       Function::ExternalLinkage, "", M);
  const TargetSubtargetInfo &STI = *TM->getSubtargetImpl(*F);

  ExitOnError()(writeToOutput(Output, [&](raw_ostream &OS) {
    (Namespace.empty() ? printJSON : printEnums)(OS, STI);
    return Error::success();
  }));
}
