//===- Compat.h - The releases of LLVM that we build with -------*- C++ -*-===//
//
// Every difference among their C++ interfaces is hidden here. td/LLVM/ has the
// differences in what they do.
//
//===----------------------------------------------------------------------===//

#ifndef ATOMIC_TBLGEN_COMPAT_H
#define ATOMIC_TBLGEN_COMPAT_H

#include "llvm/ADT/TypeSwitch.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Intrinsics.h"
#include "llvm/IR/Module.h"
#include "llvm/TargetParser/Triple.h"

#if LLVM_VERSION_MAJOR >= 22
#define ATOMIC_TBLGEN_PASS_PLUGIN_H "llvm/Plugins/PassPlugin.h"
#else
#define ATOMIC_TBLGEN_PASS_PLUGIN_H "llvm/Passes/PassPlugin.h"
#endif

namespace atomic_tblgen::compat {

/// The newest release that this source is known to build against. What follows
/// for later ones was written from LLVM's source. cmake/UseLLVM.cmake reads it.
constexpr unsigned NewestTriedRelease = 22;

/// The release whose reader and verifier we call.
constexpr unsigned ReaderRelease = LLVM_VERSION_MAJOR;

/// The release that we are built with, or that the build was told to take it
/// for.
#ifdef ATOMIC_TBLGEN_TREAT_AS_LLVM
constexpr unsigned HostRelease = ATOMIC_TBLGEN_TREAT_AS_LLVM;
#else
constexpr unsigned HostRelease = LLVM_VERSION_MAJOR;
#endif

/// Whether our reader may misread `memory(...)` in \p Writer's bitcode. LLVM 21
/// put the effect on errno where that on all other memory had been.
constexpr bool misreadsMemoryEffects(unsigned Writer) {
  return ReaderRelease < 21 && Writer >= 21;
}

inline llvm::Triple getTriple(const llvm::Module &M) {
  return llvm::Triple(M.getTargetTriple());
}

inline void setTriple(llvm::Module &M, const llvm::Triple &Value) {
#if LLVM_VERSION_MAJOR >= 21
  M.setTargetTriple(Value);
#else
  M.setTargetTriple(Value.str());
#endif
}

/// Empty where only a back end could tell.
inline std::string computeDataLayout([[maybe_unused]] const llvm::Triple &Of) {
#if LLVM_VERSION_MAJOR >= 22
  return Of.computeDataLayout();
#else
  return "";
#endif
}

inline llvm::Intrinsic::ID lookupIntrinsicID(llvm::StringRef Name) {
#if LLVM_VERSION_MAJOR >= 20
  return llvm::Intrinsic::lookupIntrinsicID(Name);
#else
  return llvm::Function::lookupIntrinsicID(Name);
#endif
}

inline void setScope(llvm::Instruction &Atomic, llvm::SyncScope::ID Scope) {
#if LLVM_VERSION_MAJOR >= 20
  llvm::setAtomicSyncScopeID(&Atomic, Scope);
#else
  llvm::TypeSwitch<llvm::Instruction *>(&Atomic)
      .Case<llvm::LoadInst, llvm::StoreInst, llvm::FenceInst,
            llvm::AtomicCmpXchgInst, llvm::AtomicRMWInst>(
          [&](auto *Each) { Each->setSyncScopeID(Scope); });
#endif
}

/// Whether atomicrmw takes vectors of integers too.
constexpr bool UpdatesAnyVector = LLVM_VERSION_MAJOR >= 23;

template <typename UpdateT>
using ElementwiseOf = decltype(std::declval<UpdateT &>().setElementwise(
    std::declval<UpdateT &>().isElementwise()));

/// Whether an atomicrmw has \p Word before its operation.
template <typename UpdateT>
bool hasModifier([[maybe_unused]] const UpdateT &Update,
                 [[maybe_unused]] llvm::StringRef Word) {
  if constexpr (llvm::is_detected<ElementwiseOf, UpdateT>::value)
    return Word == "elementwise" && Update.isElementwise();
  return false;
}

/// Does nothing where atomicrmw has no such modifier.
template <typename UpdateT>
void addModifier([[maybe_unused]] UpdateT &Update,
                 [[maybe_unused]] llvm::StringRef Word) {
  if constexpr (llvm::is_detected<ElementwiseOf, UpdateT>::value)
    if (Word == "elementwise")
      Update.setElementwise(true);
}

/// Says that only the result may capture an operand. Does nothing where IR has
/// no such attribute.
inline void captureInResult([[maybe_unused]] llvm::CallBase &Call,
                            [[maybe_unused]] unsigned Operand) {
#if LLVM_VERSION_MAJOR >= 21
  Call.addParamAttr(Operand,
                    llvm::Attribute::getWithCaptureInfo(
                        Call.getContext(), llvm::CaptureInfo::retOnly()));
#endif
}

inline bool isBranch(const llvm::Instruction &I) {
#if LLVM_VERSION_MAJOR >= 23
  return I.getOpcode() == llvm::Instruction::CondBr ||
         I.getOpcode() == llvm::Instruction::UncondBr;
#else
  return I.getOpcode() == llvm::Instruction::Br;
#endif
}

/// Null unless \p I is a conditional `br`.
inline const llvm::Value *getBranchCondition(const llvm::Instruction &I) {
  return isBranch(I) && I.getNumSuccessors() == 2 ? I.getOperand(0) : nullptr;
}

/// Since LLVM 23, getTerminator may not be asked of an unfinished block.
inline bool hasTerminator(const llvm::BasicBlock &Block) {
  return !Block.empty() && Block.back().isTerminator();
}

/// Whether a SourceMgr can read its includes through a file system of ours.
constexpr bool CanFilterIncludes = LLVM_VERSION_MAJOR >= 22;

template <typename SourcesT, typename FileSystemT>
void filterIncludes([[maybe_unused]] SourcesT &Sources,
                    [[maybe_unused]] FileSystemT Files) {
  if constexpr (CanFilterIncludes)
    Sources.setVirtualFileSystem(std::move(Files));
}

} // namespace atomic_tblgen::compat

#endif
