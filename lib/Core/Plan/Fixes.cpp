//===- Fixes.cpp - The smallest changes that make a request native --------===//
//
// A fix is at most one change of substance (scope, use, storage, release, type
// or processor) plus the least that it then needs of promises, alignment and
// ISA version. Each is found by planning the changed request, so none is a
// guess.
//
//===----------------------------------------------------------------------===//

#include "Core/Plan/Fixes.h"
#include "Core/Catalog/Lookup.h"
#include "Core/Catalog/Overloads.h"
#include "Core/Catalog/Subtarget.h"
#include "Core/Plan/Planner.h"
#include "Core/Words/WordTable.h"
#include "llvm/ADT/Sequence.h"

using namespace llvm;

namespace atomic_tblgen::detail {
namespace {

/// A changed request, and the keys that say how.
struct Trial {
  Request Changed;
  Subtarget ST;
  Fix Keys;

  bool works() const {
    std::optional<Goal> G = expectedToOptional(makeGoal(Changed, ST));
    return G && isNative(*G);
  }
};

class FixFinder {
public:
  FixFinder(const Request &Asked, const Subtarget &ST)
      : Unchanged{Asked, ST, Fix()} {}

  std::vector<Fix> find();

private:
  bool complete(Trial T);
  void addFewestPromises(Trial T);
  void tryScopes();
  void tryWeakest();
  void tryTypes();
  void tryReleases();
  void tryProcessors();

  const Trial Unchanged;
  std::vector<Fix> Found;
  /// The promises that are enough by themselves. No other fix includes them.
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

static void addPromiseKeys(Fix &Keys, PromiseSet Before, PromiseSet After) {
  if (After.contains(Promise::Elementwise) &&
      !Before.contains(Promise::Elementwise))
    Keys["elementwise"] = true;
  Before.erase(Promise::Elementwise);
  After.erase(Promise::Elementwise);
  if (Before == After)
    return;
  json::Array Names;
  for (const Word<Promise> &Known : words<Promise>())
    if (After.contains(Known.Value))
      Names.push_back(Known.Name);
  Keys["promises"] = std::move(Names);
}

void FixFinder::addFewestPromises(Trial T) {
  PromiseSet Given = Unchanged.Changed.Promises;
  unsigned Count = std::size(VerdictPromises);
  bool Any = false;
  for (unsigned Size = 0; Size <= Count && !Any; ++Size)
    for (unsigned Mask = 0; Mask < 1U << Count; ++Mask) {
      PromiseSet Added = toSet(Mask);
      T.Changed.Promises = Given | Added;
      if (unsigned(popcount(Mask)) != Size || !(Added & Given).empty() ||
          any_of(Enough, [&](PromiseSet Set) { return Added.includes(Set); }) ||
          !T.works())
        continue;
      Any = true;
      Found.push_back(T.Keys);
      addPromiseKeys(Found.back(), Given, T.Changed.Promises);
      if (T.Keys.empty())
        Enough.push_back(Added);
    }
}

/// Adds what \p T still needs, and returns whether that made it a fix.
bool FixFinder::complete(Trial T) {
  T.Changed.Promises = toSet(~0U);
  if (!T.works()) {
    std::vector<Subtarget> Versions = getLaterVersions(T.ST);
    std::optional<uint64_t> Align =
        std::exchange(T.Changed.Align, std::nullopt);
    bool Works = Align && T.works();
    for (const Subtarget &Later : Versions)
      if (!Works) {
        T.ST = Later;
        T.Keys["features"] = Later.getFeatures().str();
        Works = T.works();
      }
    if (!Works)
      return false;
    uint64_t Natural = cantFail(makeGoal(T.Changed, T.ST)).Align;
    if (Align && *Align < Natural)
      T.Keys["align"] = Natural;
  }
  size_t Before = Found.size();
  addFewestPromises(std::move(T));
  return Found.size() > Before;
}

void FixFinder::tryScopes() {
  ScopeKind Asked = Unchanged.Changed.Scope.value_or(ScopeKind::System);
  for (const Word<ScopeKind> &Scope : reverse(words<ScopeKind>())) {
    Trial T = Unchanged;
    T.Changed.Scope = Scope.Value;
    T.Keys["scope"] = Scope.Name;
    if (Scope.Value < Asked && complete(std::move(T)))
      return;
  }
}

/// What no fence can order may need several keys changed at once.
void FixFinder::tryWeakest() {
  const Subtarget &ST = Unchanged.ST;
  std::optional<Goal> G = expectedToOptional(makeGoal(Unchanged.Changed, ST));
  if (!G ||
      (G->Intrinsic
           ? getIntrinsics(ST.getCatalog())[*G->Intrinsic].Unordered.empty()
           : !findInlineImage(*G)))
    return;
  Trial T = Unchanged;
  if (G->Scope > ScopeKind::Device) {
    T.Changed.Scope = ScopeKind::Device;
    T.Keys["scope"] = getName(ScopeKind::Device);
  }
  if (G->Used) {
    T.Changed.Used = false;
    T.Keys["used"] = false;
  }
  if (G->Ordering != AtomicOrdering::Monotonic) {
    T.Changed.Ordering = AtomicOrdering::Monotonic;
    T.Keys["ordering"] = getName(AtomicOrdering::Monotonic);
  } else if (T.Keys.size() < 2) {
    return;
  }
  complete(std::move(T));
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

void FixFinder::tryTypes() {
  const Request &Asked = Unchanged.Changed;
  if (Asked.CoordType) {
    Trial T = Unchanged;
    T.Changed.CoordType = ValueType::getInteger(32);
    T.Keys["coord_type"] = T.Changed.CoordType->getMangling();
    if (Asked.CoordType != T.Changed.CoordType && complete(std::move(T)))
      return;
  }
  if (!Asked.Type)
    return;
  unsigned Bits = getBits(getTarget(Unchanged.ST), *Asked.Type);
  for (ValueType Type : getKindred(*Asked.Type, Bits)) {
    // To a generic name, another kind of number means another operation.
    if (!Asked.Call.empty() && Type.holdsFloats() != Asked.Type->holdsFloats())
      continue;
    Trial T = Unchanged;
    T.Changed.Type = Type;
    T.Keys["type"] = Type.getMangling();
    if (Type != Asked.Type && complete(std::move(T)))
      return;
  }
}

/// Only if nothing but the release stands in the way.
void FixFinder::tryReleases() {
  for (const Subtarget &Later : getLaterReleases(Unchanged.ST))
    if (Trial T{Unchanged.Changed, Later, Fix{{"llvm", Later.getLLVM()}}};
        T.works())
      return Found.push_back(std::move(T.Keys));
}

void FixFinder::tryProcessors() {
  const Subtarget &ST = Unchanged.ST;
  unsigned Target = getProcessor(ST).Target;
  if (std::optional<IntrinsicID> ID =
          findIntrinsic(ST.getCatalog(), Unchanged.Changed.Intrinsic))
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

    Trial T{Unchanged.Changed, Other, Fix{{"cpu", Other.getCPU().str()}}};
    if (Other.getFeatures() != ST.getFeatures())
      T.Keys["features"] = Other.getFeatures().str();
    complete(std::move(T));
  }
}

std::vector<Fix> FixFinder::find() {
  const Request &Asked = Unchanged.Changed;
  // A version or an alignment costs nothing, so no other change is called for.
  if (complete(Unchanged) && Enough.empty())
    return std::move(Found);

  tryScopes();
  if (Asked.Used) {
    Trial T = Unchanged;
    T.Changed.Used = false;
    T.Keys["used"] = false;
    complete(std::move(T));
  }
  if (Asked.Storage.value_or(StorageKind::Generic) == StorageKind::Generic) {
    Trial T = Unchanged;
    T.Changed.Storage = StorageKind::Global;
    T.Keys["storage"] = getName(StorageKind::Global);
    complete(std::move(T));
  }
  if (Asked.Plain) {
    Trial T = Unchanged;
    T.Changed.Plain = false;
    T.Keys["plain"] = false;
    complete(std::move(T));
  }
  tryWeakest();
  tryReleases();
  tryTypes();
  tryProcessors();

  // Promises alone come first, however many they are.
  auto Rank = [&](size_t Index) {
    const Fix &Keys = Found[Index];
    size_t Size = Keys.size() - (Keys.get("features") != nullptr);
    return std::tuple(Keys.get("cpu") != nullptr,
                      Index < Enough.size() ? 0 : Size, Index);
  };
  auto Order = to_vector(seq(Found.size()));
  sort(Order, [&](size_t L, size_t R) { return Rank(L) < Rank(R); });
  std::vector<Fix> Sorted;
  for (size_t Index : Order)
    Sorted.push_back(std::move(Found[Index]));
  return Sorted;
}

std::vector<Fix> findFixes(const Request &Asked, const Subtarget &ST) {
  return FixFinder(Asked, ST).find();
}

Expected<Plan> planRequest(const Request &Asked, const Subtarget &ST,
                           const OperandFacts &Operands) {
  Expected<Goal> G = makeGoal(Asked, ST);
  if (G)
    G->learn(Operands);
  Expected<Plan> P = G ? makePlan(*G) : Expected<Plan>(G.takeError());
  if (P)
    return P;
  return handleErrors(P.takeError(), [&](const UnsupportedError &Refusal) {
    return make_error<UnsupportedError>(Refusal.getReason().str(),
                                        findFixes(Asked, ST));
  });
}

} // namespace atomic_tblgen::detail
