//===- Words.h - The words of requests and answers --------------*- C++ -*-===//
//
// Public.
//
//===----------------------------------------------------------------------===//

#ifndef ATOMIC_TBLGEN_WORDS_H
#define ATOMIC_TBLGEN_WORDS_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/AtomicOrdering.h"
#include <cstdint>
#include <initializer_list>
#include <type_traits>

namespace atomic_tblgen {

/// Records may add operations, which have no enumerator here.
/// Catalog::lookupOperation gives their values.
enum class Operation : uint8_t {
  Xchg,
  Add,
  Sub,
  And,
  Nand,
  Or,
  Xor,
  Max,
  Min,
  UMax,
  UMin,
  FAdd,
  FSub,
  FMax,
  FMin,
  FMaximum,
  FMinimum,
  UIncWrap,
  UDecWrap,
  USubCond,
  USubSat,
  CmpXchg,
  Load,
  Store,
  Other, ///< An intrinsic that IR has no name for. Requests cannot ask for it.
  Fence,
};

enum class StorageKind : uint8_t {
  Generic,
  Global,
  Shared,
  Private,
  Buffer,
  Image,
  ClusterShared, ///< The shared memory of any block in the cluster.
  Multimem,      ///< An address that stands for a location on each device.
};

/// Narrowest first.
enum class ScopeKind : uint8_t {
  Thread,
  Subgroup,
  Block,
  Cluster,
  Device,
  System,
};

/// What a caller vouches for, or does without, in return for faster code.
enum class Promise : uint8_t {
  NoFineGrainedMemory,
  NoRemoteMemory,
  IgnoreDenormalMode,
  Elementwise,    ///< Each element of a vector need only be atomic by itself.
  NotPrivate,     ///< A generic pointer does not lead to a stack.
  SameTypeInWord, ///< The rest of the value's word holds values of its type.
  SingleDevice,   ///< Neither the host nor another device synchronizes by it.
};

/// What a source language passes as the address.
enum class AddressKind : uint8_t {
  Scalar,
  Element,
  Array,
  ArrayPointer, ///< A descriptor that begins with the array's address.
};

enum class VerdictKind : uint8_t { Native, Emulated, Unsupported };

enum class SeverityKind : uint8_t { Error, Warning, Note };

enum class FindingKind : uint8_t {
  UnknownIntrinsic,
  RemovedIntrinsic,
  WrongSuffix,
  Unsupported,
  OrderingLost,
  ScopeLost,
  UnknownScope,
  CASLoop,
  Widened,
  FlushesDenormals,
  AssumesCoarseGrained,
  Misaligned,
  PrivateAddress,
  LibraryCall,
  UpdateLost,
  Platform,
  AssemblerLoop,
  LaneDeadlock,
  Reassociated,
  LanesMerged,
  AsmEffects,
  UnfencedLock,
  SignLost,
  HandLoop,
  LoopHangs,
  UnfencedBarrier,
  SystemCode,
  Unread,
};

/// The word as requests, answers and records spell it. An operation's is that
/// in the built-in catalog.
llvm::StringRef getName(Operation Op);
llvm::StringRef getName(StorageKind Storage);
llvm::StringRef getName(ScopeKind Scope);
llvm::StringRef getName(Promise Promised);
llvm::StringRef getName(AddressKind Address);
llvm::StringRef getName(VerdictKind Verdict);
llvm::StringRef getName(SeverityKind Severity);
llvm::StringRef getName(FindingKind Finding);
llvm::StringRef getName(llvm::AtomicOrdering Ordering);

template <typename EnumT> class EnumSet {
  using Storage =
      std::conditional_t<std::is_same_v<EnumT, Operation>, uint64_t, uint32_t>;

public:
  constexpr EnumSet() = default;
  constexpr EnumSet(std::initializer_list<EnumT> Members) {
    for (EnumT Member : Members)
      insert(Member);
  }
  static constexpr EnumSet all() { return fromBits(~Storage(0)); }

  constexpr bool empty() const { return Bits == 0; }
  constexpr bool contains(EnumT Member) const { return Bits & bit(Member); }
  constexpr bool includes(EnumSet Other) const { return !(Other.Bits & ~Bits); }
  constexpr void insert(EnumT Member) { Bits |= bit(Member); }
  constexpr void erase(EnumT Member) { Bits &= ~bit(Member); }

  constexpr EnumSet without(EnumSet R) const {
    return fromBits(Bits & ~R.Bits);
  }
  constexpr EnumSet operator&(EnumSet R) const {
    return fromBits(Bits & R.Bits);
  }
  constexpr EnumSet operator|(EnumSet R) const {
    return fromBits(Bits | R.Bits);
  }
  constexpr bool operator==(EnumSet R) const { return Bits == R.Bits; }
  constexpr bool operator!=(EnumSet R) const { return Bits != R.Bits; }
  /// An order for use as a key; includes() is the subset test.
  constexpr bool operator<(EnumSet R) const { return Bits < R.Bits; }

private:
  static constexpr Storage bit(EnumT Member) {
    return Storage(1) << static_cast<unsigned>(Member);
  }
  static constexpr EnumSet fromBits(Storage Bits) {
    EnumSet Set;
    Set.Bits = Bits;
    return Set;
  }

  Storage Bits = 0;
};

using PromiseSet = EnumSet<Promise>;

} // namespace atomic_tblgen

#endif
