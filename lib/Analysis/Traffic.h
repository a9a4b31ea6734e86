//===- Traffic.h - The accesses and waits that llc makes of IR --*- C++ -*-===//
//
// A wave counts its outstanding accesses to vector memory: global memory,
// buffers and the stack. LDS and the scalar cache have counters of their own.
//
//===----------------------------------------------------------------------===//

#ifndef ATOMIC_TBLGEN_ANALYSIS_TRAFFIC_H
#define ATOMIC_TBLGEN_ANALYSIS_TRAFFIC_H

#include "Analysis/Clobbers.h"
#include "Analysis/FlowOrder.h"
#include "Analysis/Reader.h"

namespace atomic_tblgen::detail {

enum class Certainty : uint8_t { No, Maybe, Yes };

inline Certainty yesIf(bool Holds) {
  return Holds ? Certainty::Yes : Certainty::No;
}

inline Certainty negate(Certainty Given) {
  return Given == Certainty::Maybe ? Given : yesIf(Given == Certainty::No);
}

/// What one instruction does to vector memory, in the order of the fields.
struct Traffic {
  Certainty AwaitsAll = Certainty::No;
  bool AwaitsStores = false;
  /// The load that llc puts before a retry loop of its own.
  Certainty ReadsFirst = Certainty::No;
  Certainty Reads = Certainty::No;  ///< A load, or an update with a result.
  Certainty Writes = Certainty::No; ///< A store, or an update without one.
  bool AwaitsOwn = false;           ///< It then waits for its own counter.

  bool IsOrdered = false; ///< The scheduler moves no other access across it.
  bool IsFlat = false;    ///< While it is in flight, every wait is for all.
  bool IsCall = false;
  bool IsOpaque = false; ///< It may make any accesses and waits.
  bool Retries = false;
  /// A constant may decide the new value, so only the swap needs the first
  /// load.
  bool MayHoldFirst = false;
  /// One lane does it for the wave, in a branch that the code has a way around.
  Certainty IsSummed = Certainty::No;
};

/// The traffic of each kind of atomic, which functions share.
using AtomicTraffic = FactsMap<Traffic>;

/// For the function that the reader is in.
class TrafficFinder {
public:
  TrafficFinder(const llvm::Function &F, Reader &From, AtomicTraffic &Kinds);

  Traffic get(const llvm::Instruction &I);

  /// Whether llc reads through the scalar cache what a thread may write.
  Certainty isScalarAndShared(const llvm::Instruction &I);

  Wave &getWave() { return From.getWaves().get(F, ST); }
  const FlowOrder &getOrder();

  const llvm::Function &F;
  const Subtarget &ST;
  OriginCache &Origins;
  const bool IsKernel;
  const bool HasStoreCounter;

private:
  Traffic findOfAtomic(const llvm::Instruction &I);
  Traffic findOfAccess(const llvm::Instruction &I);
  Traffic findOfCall(const llvm::CallBase &Call) const;
  std::optional<StorageKind> findStorage(const llvm::Value *Pointer,
                                         bool IsVolatile) const;
  Certainty isScalar(const llvm::LoadInst &Load,
                     std::optional<StorageKind> Storage);
  Certainty isSame(const llvm::Value *V, const llvm::Instruction &At);
  bool hasWriteInOtherArm(const llvm::BasicBlock *Block);
  Certainty isUnclobbered(const llvm::LoadInst &Load);

  Reader &From;
  AtomicTraffic &Kinds;
  llvm::DenseMap<const llvm::Instruction *, Traffic> Known;
  std::optional<ClobberSearch> Clobbers;
  bool HasBlurredAddress = false; ///< Known once Clobbers is.
  std::optional<FlowOrder> Order;
  /// The blocks of each tangle that write.
  std::vector<llvm::SmallVector<const llvm::BasicBlock *, 2>> Writers;
};

} // namespace atomic_tblgen::detail

#endif
