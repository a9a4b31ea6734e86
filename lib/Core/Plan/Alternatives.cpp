//===- Alternatives.cpp - The smallest changes that make it native --------===//
//
// An alternative has at most one change of substance (scope, use, storage,
// release, type or processor) plus the least that it then needs of promises,
// alignment and ISA version. Each is found by planning the changed request, so
// none is a guess.
//
//===----------------------------------------------------------------------===//

#include "Core/Plan/Alternatives.h"
#include "Core/Catalog/Lookup.h"
#include "Core/Catalog/Overloads.h"
#include "Core/Catalog/Subtarget.h"
#include "Core/Plan/Planner.h"
#include "Core/Words/WordTable.h"
#include "llvm/ADT/Sequence.h"

using namespace llvm;

namespace atomic_tblgen::detail {
namespace {

class Finder {
public:
  Finder(const Request &Asked, const Subtarget &ST) : Unchanged{Asked, ST} {}

  std::vector<Alternative> find();

private:
  bool complete(Alternative T);
  void addFewestPromises(Alternative T);
  void tryScopes();
  void tryWeakest();
  void tryTypes();
  void tryReleases();
  void tryProcessors();

  const Alternative Unchanged;
  std::vector<Alternative> Found;
  /// The promises that are enough by themselves. No other alternative includes
  /// them.
  SmallVector<PromiseSet, 2> Enough;
};

} // namespace

static PromiseSet toSet(unsigned Mask) {
  PromiseSet Set;
  for (auto [Bit, Each] : enumerate(VerdictPromises))
    if (Mask >> Bit & 1)
      Set.insert(Each);
  return Set;
}

static bool works(const Alternative &T) {
  std::optional<Goal> G = expectedToOptional(makeGoal(T.Asked, T.ST));
  return G && isNative(*G);
}

template <typename FieldT, typename ValueT>
static Alternative change(Alternative T, Aspect Which, FieldT Request::*Field,
                          ValueT Value) {
  T.Asked.*Field = Value;
  T.Changed.push_back(Which);
  return T;
}

void Finder::addFewestPromises(Alternative T) {
  PromiseSet Given = Unchanged.Asked.Promises;
  unsigned Count = std::size(VerdictPromises);
  bool Any = false;
  for (unsigned Size = 0; Size <= Count && !Any; ++Size)
    for (unsigned Mask = 0; Mask < 1U << Count; ++Mask) {
      PromiseSet Added = toSet(Mask);
      T.Asked.Promises = Given | Added;
      if (unsigned(popcount(Mask)) != Size || !(Added & Given).empty() ||
          any_of(Enough, [&](PromiseSet Set) { return Added.includes(Set); }) ||
          !works(T))
        continue;
      Any = true;
      Alternative &New = Found.emplace_back(T);
      if (Added.contains(Promise::Elementwise))
        New.Changed.push_back(Aspect::Elementwise);
      if (!PromiseSet{Promise::Elementwise}.includes(Added))
        New.Changed.push_back(Aspect::Promises);
      if (T.Changed.empty())
        Enough.push_back(Added);
    }
}

/// Adds what \p T still needs, and returns whether that made it native.
bool Finder::complete(Alternative T) {
  T.Asked.Promises =
      toSet(~0U) | (T.Asked.Promises & PromiseSet{Promise::SingleDevice});
  if (!works(T)) {
    std::vector<Subtarget> Versions = getLaterVersions(T.ST);
    std::optional<uint64_t> Align = std::exchange(T.Asked.Align, std::nullopt);
    bool Works = Align && works(T);
    for (const Subtarget &Later : Versions)
      if (!Works) {
        T.ST = Later;
        if (!T.changes(Aspect::Features))
          T.Changed.push_back(Aspect::Features);
        Works = works(T);
      }
    if (!Works)
      return false;
    uint64_t Natural = cantFail(makeGoal(T.Asked, T.ST)).Align;
    if (Align && *Align < Natural)
      T = change(T, Aspect::Align, &Request::Align, Natural);
  }
  size_t Before = Found.size();
  addFewestPromises(std::move(T));
  return Found.size() > Before;
}

void Finder::tryScopes() {
  ScopeKind Asked =
      getNeededScope(Unchanged.Asked.Scope.value_or(ScopeKind::System),
                     Unchanged.Asked.Promises);
  for (const Word<ScopeKind> &Scope : reverse(words<ScopeKind>()))
    if (Scope.Value < Asked && complete(change(Unchanged, Aspect::Scope,
                                               &Request::Scope, Scope.Value)))
      return;
}

/// Whether no fence or loop can make up for what \p G's instruction lacks.
static bool standsAlone(const Goal &G) {
  if (G.Intrinsic)
    return !getIntrinsics(G.ST.getCatalog())[*G.Intrinsic].Unordered.empty();
  return G.Named || findInlineImage(G) || needsAssembly(G);
}

/// Such an instruction may need several keys changed at once.
void Finder::tryWeakest() {
  std::optional<Goal> G =
      expectedToOptional(makeGoal(Unchanged.Asked, Unchanged.ST));
  if (!G || !standsAlone(*G))
    return;
  Alternative Start = Unchanged;
  if (G->Used && !G->Named)
    Start = change(Start, Aspect::Used, &Request::Used, false);
  for (AtomicOrdering Ordering :
       {G->Ordering, AtomicOrdering::Release, AtomicOrdering::Acquire,
        AtomicOrdering::Monotonic})
    for (ScopeKind Scope : {G->Scope, ScopeKind::Device, ScopeKind::Cluster}) {
      if (!isAtLeastOrStrongerThan(G->Ordering, Ordering) || Scope > G->Scope)
        continue;
      Alternative T = Start;
      if (Scope != G->Scope)
        T = change(T, Aspect::Scope, &Request::Scope, Scope);
      if (Ordering != G->Ordering)
        T = change(T, Aspect::Ordering, &Request::Ordering, Ordering);
      bool IsNew = T.Changed.size() > 1 || T.changes(Aspect::Ordering);
      size_t Before = Found.size();
      if (!complete(std::move(T)))
        continue;
      // The scope or the use alone has been offered already.
      if (!IsNew)
        Found.erase(Found.begin() + Before, Found.end());
      return;
    }
}

/// The types that could stand in for \p Type, the most alike first.
static SmallVector<ValueType, 8> getKindred(ValueType Type, unsigned Bits) {
  SmallVector<ValueType, 8> Kindred = {ValueType::getInteger(Bits)};
  auto AddScalars = [&](bool Floats) {
    if (Floats)
      Kindred.append({ValueType::Float, ValueType::Double});
    else
      Kindred.append({ValueType::getInteger(32), ValueType::getInteger(64)});
    if (Bits >= 64)
      std::reverse(Kindred.end() - 2, Kindred.end());
  };
  if (Type.holdsFloats())
    Kindred.push_back(Type.getElement().getVector(2));
  AddScalars(Type.holdsFloats());
  AddScalars(!Type.holdsFloats());
  Kindred.append({ValueType(ValueType::Half).getVector(2),
                  ValueType(ValueType::BFloat).getVector(2)});
  return Kindred;
}

void Finder::tryTypes() {
  const Request &Asked = Unchanged.Asked;
  ValueType Usual = ValueType::getInteger(32);
  if (Asked.CoordType && Asked.CoordType != Usual &&
      complete(
          change(Unchanged, Aspect::CoordType, &Request::CoordType, Usual)))
    return;
  if (!Asked.Type)
    return;
  unsigned Bits = getBits(getTarget(Unchanged.ST), *Asked.Type);
  for (ValueType Type : getKindred(*Asked.Type, Bits)) {
    // To a generic name, another kind of number means another operation.
    if (!Asked.Call.empty() && Type.holdsFloats() != Asked.Type->holdsFloats())
      continue;
    if (Type != Asked.Type &&
        complete(change(Unchanged, Aspect::Type, &Request::Type, Type)))
      return;
  }
}

/// Only if nothing but the release stands in the way.
void Finder::tryReleases() {
  for (const Subtarget &Later : getLaterReleases(Unchanged.ST))
    if (Alternative T{Unchanged.Asked, Later, {Aspect::Release}}; works(T))
      return Found.push_back(std::move(T));
}

void Finder::tryProcessors() {
  const Subtarget &ST = Unchanged.ST;
  unsigned Target = getProcessor(ST).Target;
  if (std::optional<IntrinsicID> ID =
          findIntrinsic(ST.getCatalog(), Unchanged.Asked.Intrinsic))
    Target = getIntrinsics(ST.getCatalog())[*ID].Target;

  // Later processors come first: nobody wants an older one.
  std::vector<Subtarget> Others =
      getRepresentatives(ST.getCatalog(), Target, ST.getLLVM());
  unsigned Own = getTables(ST.getCatalog()).Variants[getVariant(ST)].Processor;
  std::rotate(Others.begin(),
              find_if(Others,
                      [&](const Subtarget &Other) {
                        return getProcessorIndex(Other) > Own;
                      }),
              Others.end());

  StringRef Previous;
  for (const Subtarget &Other : Others) {
    // complete() goes on to a processor's later versions.
    if (Other.getCPU() == std::exchange(Previous, Other.getCPU()) ||
        Other.getCPU() == ST.getCPU())
      continue;

    Alternative T{Unchanged.Asked, Other, {Aspect::CPU}};
    if (Other.getFeatures() != ST.getFeatures())
      T.Changed.push_back(Aspect::Features);
    complete(std::move(T));
  }
}

std::vector<Alternative> Finder::find() {
  const Request &Asked = Unchanged.Asked;
  // A version or an alignment costs nothing, so no other change is called for.
  if (complete(Unchanged) && Enough.empty())
    return std::move(Found);

  tryScopes();
  if (Asked.Used)
    complete(change(Unchanged, Aspect::Used, &Request::Used, false));
  if (Asked.Storage.value_or(StorageKind::Generic) == StorageKind::Generic)
    complete(change(Unchanged, Aspect::Storage, &Request::Storage,
                    StorageKind::Global));
  if (Asked.Plain)
    complete(change(Unchanged, Aspect::Plain, &Request::Plain, false));
  tryWeakest();
  tryReleases();
  tryTypes();
  tryProcessors();

  // Promises alone come first, however many they are.
  auto Rank = [&](size_t Index) {
    const Alternative &Each = Found[Index];
    size_t Size = Each.Changed.size() - Each.changes(Aspect::Features);
    return std::tuple(Each.changes(Aspect::CPU),
                      Index < Enough.size() ? 0 : Size, Index);
  };
  auto Order = to_vector(seq(Found.size()));
  sort(Order, [&](size_t L, size_t R) { return Rank(L) < Rank(R); });
  std::vector<Alternative> Sorted;
  for (size_t Index : Order)
    Sorted.push_back(std::move(Found[Index]));
  return Sorted;
}

std::vector<Alternative> findAlternatives(const Request &Asked,
                                          const Subtarget &ST) {
  return Finder(Asked, ST).find();
}

} // namespace atomic_tblgen::detail
