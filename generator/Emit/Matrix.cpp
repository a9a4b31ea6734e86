//===- Matrix.cpp - The planner's answer to every common request ----------===//

#include "Emit/Matrix.h"
#include "Core/Catalog/Lookup.h"
#include "Core/Catalog/Overloads.h"
#include "Core/Catalog/Subtarget.h"
#include "Core/Plan/Fixes.h"
#include "Core/Plan/Planner.h"
#include "Core/Words/Operations.h"
#include "Core/Words/WordTable.h"
#include "Emit/IRText.h"
#include "IR/AccessBuilder.h"
#include "llvm/ADT/StringMap.h"
#include <map>
#include <set>

using namespace llvm;

namespace atomic_tblgen::generator {

std::vector<ConcessionInfo> listConcessions() {
  std::vector<ConcessionInfo> All;
  for (Promise Each : VerdictPromises)
    All.push_back({getName(Each), Each == Promise::Elementwise
                                      ? "--elementwise"
                                      : "--promises=" + getName(Each).str()});
  All.push_back({"unused_result", "--used=false"});
  return All;
}

static Goal concede(Goal G, Concessions Given) {
  for (auto [Bit, Each] : enumerate(VerdictPromises))
    if (Given >> Bit & 1)
      G.Promises.insert(Each);
  G.Used &= !(Given >> std::size(VerdictPromises));
  return G;
}

static std::vector<ValueType> listTypes(const Model &M, Operation Op) {
  std::set<ValueType> Types;
  if (!isFloatOp(Op))
    for (unsigned Bits : {8, 16, 32, 64, 128})
      Types.insert(ValueType::getInteger(Bits));
  if (!isIntegerOp(Op))
    Types.insert({ValueType::Half, ValueType::BFloat, ValueType::Float,
                  ValueType::Double});
  for (const Target &Arch : M.Targets)
    for (const Lowering &Rule : Arch.Natives)
      if (Rule.When.Ops.contains(Op))
        Types.insert(Rule.When.Types.begin(), Rule.When.Types.end());
  // Where only the width matters, the integers above speak for other types.
  for (IntrinsicID ID : M.OverloadRoot.Portable)
    if (M.Intrinsics[ID].Op == Op && !treatsAsBits(Op))
      for (const OverloadRow &Row : M.Overloads[ID])
        Types.insert(M.Intrinsics[ID].Data.get(Row.Types));

  std::vector<ValueType> Sorted(Types.begin(), Types.end());
  auto Rank = [](ValueType Type) {
    return std::tuple(Type.getLanes(), Type.getKind(), Type);
  };
  sort(Sorted, [&](ValueType L, ValueType R) { return Rank(L) < Rank(R); });
  return Sorted;
}

static std::vector<StorageKind> listStorages(const Model &M) {
  std::set<StorageKind> Storages;
  for (const Target &Arch : M.Targets)
    for (const AddressSpace &Space : Arch.AddressSpaces)
      if (Space.Storage)
        Storages.insert(*Space.Storage);
  if (!listDims(M.getCatalog()).empty())
    Storages.insert(StorageKind::Image);
  for (IntrinsicID ID : M.OverloadRoot.Portable)
    Storages.insert(M.Overloads[ID].front().Storage);
  Storages.erase(StorageKind::Private);
  return {Storages.begin(), Storages.end()};
}

static bool hasRows(const Model &Chosen, Operation Op, StorageKind Storage) {
  return Chosen.HasEveryFamily ||
         any_of(Chosen.OverloadRoot.Portable, [&](IntrinsicID ID) {
           return Chosen.Intrinsics[ID].Op == Op &&
                  Chosen.Overloads[ID].front().Storage == Storage;
         });
}

namespace {

class MatrixBuilder {
public:
  MatrixBuilder(const Model &M, bool WithIR);

  Matrix build(const Model &Chosen, ArrayRef<ScopeKind> Scopes) &&;

private:
  struct Column {
    Subtarget ST;
    std::string Name; ///< As the planner's reasons give it.
  };

  unsigned addText(StringRef Text);
  unsigned addIR(const Plan &P);
  unsigned addReason(std::string Reason, const Column &Where);
  Outcome refusal(Error Err, const Column &Where);
  Outcome plan(const Goal &G, const Column &Where, Concessions Given);
  void explore(const Goal &G, const Column &Where, const Outcome &Least,
               const Outcome &Most, Cell &Found);
  unsigned addCell(const Request &Asked, const Column &Where);

  const Model &M;
  const bool WithIR;
  const Concessions Everything = maskTrailingOnes<Concessions>(
      static_cast<unsigned>(listConcessions().size()));
  std::vector<Column> Columns;
  StringMap<unsigned> TextIndex;
  StringMap<unsigned> IRIndex; ///< By getIRKey.
  std::map<Cell, unsigned> CellIndex;
  Matrix Result;
};

} // namespace

MatrixBuilder::MatrixBuilder(const Model &M, bool WithIR)
    : M(M), WithIR(WithIR) {
  addText("");
  for (unsigned Variant = 0; Variant < M.Variants.size(); ++Variant) {
    Subtarget ST = getRepresentative(M.getCatalog(), Variant);
    Columns.push_back({ST, describe(ST)});
  }
}

unsigned MatrixBuilder::addText(StringRef Text) {
  auto [Entry, IsNew] = TextIndex.try_emplace(Text, Result.Texts.size());
  if (IsNew)
    Result.Texts.push_back(Text.str());
  return Entry->second;
}

unsigned MatrixBuilder::addIR(const Plan &P) {
  auto [Entry, IsNew] = IRIndex.try_emplace(getIRKey(P));
  if (IsNew)
    Entry->second = addText(printIR(P).Body);
  return Entry->second;
}

unsigned MatrixBuilder::addReason(std::string Reason, const Column &Where) {
  // The processor opens a reason, or the one in parentheses that it rests on.
  for (size_t Start : {Reason.find('(') + 1, size_t(0)})
    if (StringRef Rest = StringRef(Reason).substr(Start);
        Rest.consume_front(Where.Name) && Rest.starts_with(" has "))
      Reason.replace(Start, Where.Name.size(), ProcessorMark.str());
  return addText(Reason);
}

Outcome MatrixBuilder::refusal(Error Err, const Column &Where) {
  Outcome Refused;
  Refused.Reason = addReason(toString(std::move(Err)), Where);
  return Refused;
}

Outcome MatrixBuilder::plan(const Goal &G, const Column &Where,
                            Concessions Given) {
  Expected<Plan> P = makePlan(concede(G, Given));
  Outcome Planned = P ? Outcome{} : refusal(P.takeError(), Where);
  Planned.Needs = Given;
  if (!P)
    return Planned;
  Planned.Verdict = P->Verdict;
  Planned.Instruction = addText(P->getInstruction());
  Planned.Reason = addReason(std::move(P->Reason), Where);
  std::string Warnings;
  for (const Warning &Each : P->Warnings)
    Warnings += formatv("{0} [{1}]\n", Each.Message, getName(Each.ID));
  Planned.Warnings = addText(StringRef(Warnings).rtrim());
  return Planned;
}

static bool isNative(const Outcome &Planned) {
  return Planned.Verdict == VerdictKind::Native;
}

static bool readsTheSame(const Outcome &L, const Outcome &R) {
  return L.Verdict == R.Verdict && L.Reason == R.Reason;
}

/// Adds the outcomes of the concessions from \p Least to \p Most, by bisection.
/// They reach \p Found in ascending order of their bits, subsets first.
void MatrixBuilder::explore(const Goal &G, const Column &Where,
                            const Outcome &Least, const Outcome &Most,
                            Cell &Found) {
  const Outcome *Applies = find_if(Found, [&](const Outcome &Earlier) {
    return !(Earlier.Needs & ~Least.Needs);
  });
  if (Applies != Found.end() && isNative(*Applies))
    return;
  if (!isNative(Least) && !readsTheSame(Least, Most)) {
    Concessions Bit = bit_floor(Most.Needs & ~Least.Needs);
    bool IsLast = (Least.Needs | Bit) == Most.Needs;
    explore(G, Where, Least, IsLast ? Least : plan(G, Where, Most.Needs & ~Bit),
            Found);
    explore(G, Where, IsLast ? Most : plan(G, Where, Least.Needs | Bit), Most,
            Found);
    return;
  }
  // Native outcomes stay in front, since a concession may always go unused.
  if (Applies == Found.end() || !readsTheSame(*Applies, Least))
    Found.insert(find_if_not(Found, isNative), Least);
}

unsigned MatrixBuilder::addCell(const Request &Asked, const Column &Where) {
  Cell Found;
  if (Expected<Goal> G = makeGoal(Asked, Where.ST)) {
    Outcome Least = plan(*G, Where, 0);
    explore(*G, Where, Least,
            isNative(Least) ? Least : plan(*G, Where, Everything), Found);
    for (Outcome &Each : Found)
      if (WithIR && Each.Verdict != VerdictKind::Unsupported)
        if (Plan P = cantFail(makePlan(concede(*G, Each.Needs)));
            isOneAccess(P) && canBuild(P))
          Each.IR = addIR(P);
  } else {
    Found.push_back(refusal(G.takeError(), Where));
  }
  auto [Entry, IsNew] = CellIndex.try_emplace(Found, Result.Cells.size());
  if (IsNew)
    Result.Cells.push_back(std::move(Found));
  return Entry->second;
}

Matrix MatrixBuilder::build(const Model &Chosen,
                            ArrayRef<ScopeKind> Scopes) && {
  if (SmallVector<StringRef, 8> Dims = listDims(M.getCatalog()); !Dims.empty())
    Result.Dim = Dims.front();
  std::vector<StorageKind> Storages = listStorages(M);
  for (const Word<Operation> &Op : words<Operation>())
    if (Op.Value != Operation::Fence)
      for (ValueType Type : listTypes(M, Op.Value))
        for (StorageKind Storage : Storages)
          if (hasRows(Chosen, Op.Value, Storage))
            for (ScopeKind Scope : Scopes)
              Result.Rows.push_back({Op.Value, Type, Storage, Scope, {}});

  for (MatrixRow &Row : Result.Rows) {
    Request Asked;
    Asked.Op = Row.Op;
    Asked.Type = Row.Type;
    Asked.Storage = Row.Storage;
    Asked.Scope = Row.Scope;
    if (Row.Storage == StorageKind::Image)
      Asked.Dim = Result.Dim;
    for (const Column &Where : Columns)
      Row.Cells.push_back(addCell(Asked, Where));
  }
  return std::move(Result);
}

Matrix buildMatrix(const Model &M, const Model &Whole,
                   ArrayRef<ScopeKind> Scopes, bool WithIR) {
  return MatrixBuilder(Whole, WithIR).build(M, Scopes);
}

} // namespace atomic_tblgen::generator
