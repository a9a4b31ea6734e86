//===- Matrix.cpp - The planner's answer to every common request ----------===//

#include "Emit/Matrix.h"
#include "Core/Catalog/Lookup.h"
#include "Core/Catalog/Overloads.h"
#include "Core/Catalog/Subtarget.h"
#include "Core/Plan/Planner.h"
#include "Core/Words/Operations.h"
#include "Core/Words/WordTable.h"
#include "Emit/IRText.h"
#include "IR/AccessBuilder.h"
#include <deque>
#include <map>
#include <set>

using namespace llvm;

namespace atomic_tblgen::generator {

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

static bool weakens(FindingKind ID) {
  return is_contained({FindingKind::OrderingLost, FindingKind::ScopeLost,
                       FindingKind::UpdateLost, FindingKind::FlushesDenormals,
                       FindingKind::AssumesCoarseGrained},
                      ID);
}

namespace {

/// A subtarget whose processor is called ProcessorMark. Searching an answer for
/// the real name would also find it where a record or a list has it.
class Column {
public:
  explicit Column(const Subtarget &Real)
      : Tables(getTables(Real.getCatalog())), Processors(Tables.Processors),
        ST(disguise(Real)), Name(describe(ST)) {}
  Column(const Column &) = delete;
  Column &operator=(const Column &) = delete;

  const Subtarget &getSubtarget() const { return ST; }

  /// Puts SubtargetMark where \p Text means this very subtarget.
  std::string mark(std::string Text) const;

private:
  Subtarget disguise(const Subtarget &Real);

  OverloadTables Tables;
  std::vector<Processor> Processors;
  Subtarget ST;
  std::string Name;
};

/// Gives equal values one index.
template <typename T> class Pool {
public:
  explicit Pool(std::vector<T> &Values) : Values(Values) {}

  unsigned add(const T &Value) {
    // Neighbours in a row are often alike.
    if (Values.empty() || Value < Values[Last] || Values[Last] < Value) {
      auto [Entry, IsNew] = Index.try_emplace(Value, Values.size());
      if (IsNew)
        Values.push_back(Value);
      Last = Entry->second;
    }
    return Last;
  }

private:
  std::vector<T> &Values;
  std::map<T, unsigned> Index;
  unsigned Last = 0;
};

class MatrixBuilder {
public:
  MatrixBuilder(const Model &M, const MatrixOptions &Options);

  Matrix build(const Model &Chosen) &&;

private:
  unsigned addText(StringRef Text);
  unsigned addIR(const Plan &P);
  unsigned addRefusal(Error Err, Harm Done, const Column &Where);
  unsigned addAnswer(const Plan &P, const Column &Where);
  unsigned addCell(const Request &Asked, const Column &Where);

  const Model &M;
  const MatrixOptions &Options;
  std::deque<Column> Columns;
  Matrix Result;
  StringMap<unsigned> TextIndex;
  StringMap<unsigned> IRIndex; ///< By getIRKey.
  Pool<MatrixAnswer> Answers{Result.Answers};
  Pool<Cell> Cells{Result.Cells};
  Pool<std::vector<unsigned>> Listings{Result.Listings};
};

} // namespace

Subtarget Column::disguise(const Subtarget &Real) {
  Processor &Nameless = Processors.emplace_back(getProcessor(Real));
  Nameless.Name = ProcessorMark;
  Nameless.Aliases = {};
  Tables.Processors = Processors;
  return makeSubtarget({getIntrinsicTables(Real.getCatalog()), Tables},
                       Processors.size() - 1, getVariant(Real),
                       Real.getFeatures().str());
}

std::string Column::mark(std::string Text) const {
  for (size_t At = Text.find(Name); At != std::string::npos;
       At = Text.find(Name, At + 1))
    if (!StringRef(Text).substr(At + Name.size()).starts_with(" with +"))
      Text.replace(At, Name.size(), SubtargetMark.str());
  return Text;
}

MatrixBuilder::MatrixBuilder(const Model &M, const MatrixOptions &Options)
    : M(M), Options(Options) {
  addText("");
  Listings.add({});
  for (const Subtarget &ST : Options.Columns)
    Columns.emplace_back(ST);
}

unsigned MatrixBuilder::addText(StringRef Text) {
  auto [Entry, IsNew] = TextIndex.try_emplace(Text, Result.Texts.size());
  if (IsNew)
    Result.Texts.push_back(Text.str());
  return Entry->second;
}

unsigned MatrixBuilder::addIR(const Plan &P) {
  if (!isOneAccess(P) || !canBuild(P))
    return 0;
  auto [Entry, IsNew] = IRIndex.try_emplace(getIRKey(P));
  if (IsNew) {
    std::string Body = printIR(P).Body;
    std::vector<unsigned> Lines;
    for (StringRef Line : split(StringRef(Body).trim(), '\n'))
      Lines.push_back(addText(Line.trim()));
    Entry->second = Listings.add(Lines);
  }
  return Entry->second;
}

unsigned MatrixBuilder::addRefusal(Error Err, Harm Done, const Column &Where) {
  MatrixAnswer Refused;
  Refused.Done = Done;
  Refused.Reason = addText(Where.mark(toString(std::move(Err))));
  return Answers.add(Refused);
}

unsigned MatrixBuilder::addAnswer(const Plan &P, const Column &Where) {
  std::string Warnings;
  SmallVector<StringRef, 2> Losses;
  for (const Warning &Each : P.Warnings) {
    Warnings += Each.Message + " [" + getName(Each.ID).str() + "]\n";
    if (weakens(Each.ID))
      Losses.push_back(getName(Each.ID));
  }
  return Answers.add(
      {P.Verdict, Losses.empty() ? Harm::None : Harm::Weakens,
       addText(P.getInstruction()), addText(Where.mark(P.Reason)),
       addText(StringRef(Where.mark(std::move(Warnings))).rtrim()),
       addText(join(Losses, ", "))});
}

unsigned MatrixBuilder::addCell(const Request &Asked, const Column &Where) {
  Expected<Goal> G = makeGoal(Asked, Where.getSubtarget());
  if (!G)
    return Cells.add({{0, addRefusal(G.takeError(), Harm::None, Where), 0}});

  Harm IfRefused =
      Asked.Plain && hasBareInstruction(*G) ? Harm::Fails : Harm::None;
  bool WithIR = Options.WithIR && !Asked.Plain;
  unsigned FirstIR = 0; // Most cells need no other, and so no second plan.
  auto Ask = [&](Concessions Given) {
    Expected<Plan> P = makePlan(concede(*G, Given));
    if (!P)
      return addRefusal(P.takeError(), IfRefused, Where);
    if (WithIR && !Given)
      FirstIR = addIR(*P);
    return addAnswer(*P, Where);
  };
  Cell Found;
  for (auto [Needs, Answer] : listThresholds(*G, Options.Offered, Ask)) {
    unsigned IR = Needs ? 0 : FirstIR;
    if (WithIR && Needs &&
        Result.Answers[Answer].Verdict != VerdictKind::Unsupported)
      IR = addIR(cantFail(makePlan(concede(*G, Needs))));
    Found.push_back({Needs, Answer, IR});
  }
  return Cells.add(Found);
}

Matrix MatrixBuilder::build(const Model &Chosen) && {
  if (SmallVector<StringRef, 8> Dims = listDims(M.getCatalog()); !Dims.empty())
    Result.Dim = Dims.front();
  std::vector<StorageKind> Storages = listStorages(M);
  for (const Word<Operation> &Op : words<Operation>())
    if (Op.Value != Operation::Fence)
      for (ValueType Type : listTypes(M, Op.Value))
        for (StorageKind Storage : Storages)
          if (hasRows(Chosen, Op.Value, Storage))
            for (ScopeKind Scope : Options.Scopes)
              Result.Rows.push_back({Op.Value, Type, Storage, Scope});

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
    Asked.Plain = true;
    if (Options.WithPlain)
      for (const Column &Where : Columns)
        Row.PlainCells.push_back(addCell(Asked, Where));
  }
  return std::move(Result);
}

Matrix buildMatrix(const Model &M, const Model &Whole,
                   const MatrixOptions &Options) {
  return MatrixBuilder(Whole, Options).build(M);
}

} // namespace atomic_tblgen::generator
