//===- Matrix.cpp - The planner's answer to every common request ----------===//

#include "Emit/Matrix.h"
#include "Core/Catalog/Lookup.h"
#include "Core/Catalog/Overloads.h"
#include "Core/Catalog/Subtarget.h"
#include "Core/Plan/Planner.h"
#include "Core/Words/Operations.h"
#include "Core/Words/WordTable.h"
#include "Emit/IRText.h"
#include "Emit/MatrixStore.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Support/ThreadPool.h"
#include <set>

using namespace llvm;

namespace atomic_tblgen::generator {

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
           return performs(Chosen.Intrinsics[ID], Op) &&
                  Chosen.Overloads[ID].front().Storage == Storage;
         });
}

static std::vector<MatrixRow> listRows(const Model &Chosen, const Model &Whole,
                                       const MatrixOptions &Options,
                                       Operation Op) {
  if (Op == Operation::Fence)
    return {};
  std::vector<MatrixRow> Rows;
  std::vector<StorageKind> Storages = listStorages(Whole);
  for (ValueType Type : listCommonTypes(Whole.getCatalog(), Op))
    for (StorageKind Storage : Storages)
      if (hasRows(Chosen, Op, Storage))
        for (ScopeKind Scope : Options.Scopes)
          for (AtomicOrdering Ordering : Options.Orderings)
            Rows.push_back({Op, Type, Storage, Scope, Ordering});
  return Rows;
}

/// That of the requests on images.
static StringRef getDim(const Model &M) {
  SmallVector<StringRef, 8> Dims = listDims(M.getCatalog());
  return Dims.empty() ? "" : Dims.front();
}

namespace {

class MatrixBuilder {
public:
  MatrixBuilder(const Model &M, const MatrixOptions &Options)
      : M(M), Options(Options) {}

  /// Fills in the cells of \p Rows.
  Matrix build(std::vector<MatrixRow> Rows) &&;

private:
  /// The planner's, to a row's request with some concessions.
  struct Reply {
    VariantSet Alike; ///< The variants that it holds for.
    unsigned Answer = 0;
    std::optional<unsigned> IR = std::nullopt; ///< None until it is needed.
  };

  std::string mark(const Sentence &Text);
  void keepToRelease(VariantSet &Alike, const Subtarget &ST);
  unsigned addIR(const Plan &P);
  unsigned addRefusal(Error Err, Harm Done);
  unsigned addAnswer(const Plan &P);
  Reply &ask(const Goal &G, Concessions Given, const VariantSet &Candidates);
  unsigned addCell(const Request &Asked, const Subtarget &ST,
                   VariantSet &Alike);
  std::vector<unsigned> addCells(const Request &Asked);

  const Model &M;
  const MatrixOptions &Options;
  MatrixStore Store;
  StringMap<unsigned> IRIndex; ///< By getIRKey.

  /// For the row that is being planned, by their concessions.
  std::vector<std::vector<Reply>> Replies{getEveryConcession() + 1};
  Concessions Likely = 0;    ///< Those that mattered to the last cell.
  bool NamedRelease = false; ///< A text did, since the last keepToRelease.
};

} // namespace

/// Marks the column's processor, so that many columns can share a text.
std::string MatrixBuilder::mark(const Sentence &Text) {
  return Text.str([&](const Sentence::Part &Each) -> StringRef {
    NamedRelease |= Each.About == Topic::Release;
    if (Each.About == Topic::Subtarget)
      return SubtargetMark;
    if (Each.About == Topic::Processor)
      return ProcessorMark;
    return Each.Text;
  });
}

/// A text that names a release holds for that release alone.
void MatrixBuilder::keepToRelease(VariantSet &Alike, const Subtarget &ST) {
  if (std::exchange(NamedRelease, false))
    VariantProbe(getVariant(ST), &Alike).keepToRelease(M.Variants);
}

unsigned MatrixBuilder::addIR(const Plan &P) {
  if (!isOneAccess(P))
    return 0;
  auto [Entry, IsNew] = IRIndex.try_emplace(getIRKey(P));
  if (IsNew) {
    std::string Body = printIR(P).Body;
    std::vector<unsigned> Lines;
    for (StringRef Line : split(StringRef(Body).trim(), '\n'))
      Lines.push_back(Store.addText(Line.trim()));
    Entry->second = Store.addListing(Lines);
  }
  return Entry->second;
}

unsigned MatrixBuilder::addRefusal(Error Err, Harm Done) {
  MatrixAnswer Refused;
  Refused.Done = Done;
  Refused.Reason = Store.addText(mark(takeReason(std::move(Err))));
  return Store.addAnswer(Refused);
}

unsigned MatrixBuilder::addAnswer(const Plan &P) {
  std::string Warnings;
  SmallVector<StringRef, 4> Kinds;
  SmallVector<StringRef, 2> Losses;
  for (const Problem &Each : P.Problems) {
    Warnings += mark(Each.What) + " [" + getName(Each.ID).str() + "]\n";
    Kinds.push_back(getName(Each.ID));
    if (is(Trait::Weakens, Each.ID))
      Losses.push_back(getName(Each.ID));
  }
  return Store.addAnswer(
      {P.Verdict, Losses.empty() ? Harm::None : Harm::Weakens,
       Store.addText(P.getInstruction()), Store.addText(mark(P.Reason)),
       Store.addText(StringRef(Warnings).rtrim()),
       Store.addText(join(Kinds, ", ")), Store.addText(join(Losses, ", "))});
}

MatrixBuilder::Reply &MatrixBuilder::ask(const Goal &G, Concessions Given,
                                         const VariantSet &Candidates) {
  std::vector<Reply> &Known = Replies[Given];
  for (Reply &Each : reverse(Known))
    if (Each.Alike[getVariant(G.ST)])
      return Each;

  Reply &New = Known.emplace_back(Reply{Candidates});
  Goal Conceded = concede(G, Given);
  Conceded.Variant = G.Variant.recordIn(New.Alike);
  if (Expected<Plan> P = makePlan(Conceded)) {
    New.Answer = addAnswer(*P);
    // Most cells need no other, and so no second plan.
    if (Options.WithIR && !G.Plain && !Given)
      New.IR = addIR(*P);
  } else {
    New.Answer = addRefusal(
        P.takeError(),
        G.Plain && hasBareInstruction(Conceded) ? Harm::Fails : Harm::None);
    New.IR = 0;
  }
  keepToRelease(New.Alike, G.ST);
  return New;
}

unsigned MatrixBuilder::addCell(const Request &Asked, const Subtarget &ST,
                                VariantSet &Alike) {
  Expected<Goal> G = makeGoal(Asked, ST, &Alike);
  if (!G) {
    unsigned Answer = addRefusal(G.takeError(), Harm::None);
    keepToRelease(Alike, ST);
    return Store.addCell({{0, Answer, 0}});
  }

  VariantSet SameGoal = Alike;
  SmallDenseMap<Concessions, size_t, 16> Positions; // In Replies.
  auto Ask = [&](Concessions Given) {
    const Reply &Found = ask(*G, Given, SameGoal);
    Alike &= Found.Alike;
    Positions[Given] = &Found - Replies[Given].data();
    return Found.Answer;
  };
  Cell Found;
  for (auto [Needs, Answer] :
       listThresholds(*G, Options.Offered, std::exchange(Likely, 0), Ask)) {
    Likely |= Needs;
    unsigned IR = 0;
    if (Options.WithIR && !Asked.Plain) {
      if (!Positions.contains(Needs))
        Ask(Needs);
      std::optional<unsigned> &Known = Replies[Needs][Positions[Needs]].IR;
      if (!Known)
        Known = addIR(cantFail(makePlan(concede(*G, Needs))));
      IR = *Known;
    }
    Found.push_back({Needs, Answer, IR});
  }
  return Store.addCell(Found);
}

/// Plans once for each group of columns that no rule tells apart.
std::vector<unsigned> MatrixBuilder::addCells(const Request &Asked) {
  constexpr unsigned Unplanned = ~0U;
  ArrayRef<Subtarget> Columns = Options.Columns;
  std::vector<unsigned> Row(Columns.size(), Unplanned);
  for (std::vector<Reply> &Each : Replies)
    Each.clear();
  for (auto [Index, ST] : enumerate(Columns)) {
    if (Row[Index] != Unplanned)
      continue;
    VariantSet Alike = M.TargetInfos[getProcessor(ST).Target].Variants;
    Row[Index] = addCell(Asked, ST, Alike);
    for (size_t Later = Index + 1; Later < Columns.size(); ++Later)
      if (Alike[getVariant(Columns[Later])])
        Row[Later] = Row[Index];
  }
  return Row;
}

Matrix MatrixBuilder::build(std::vector<MatrixRow> Rows) && {
  for (MatrixRow &Row : Rows) {
    Request Asked;
    Asked.Op = Row.Op;
    Asked.Type = Row.Type;
    Asked.Storage = Row.Storage;
    Asked.Scope = Row.Scope;
    Asked.Ordering = Row.Ordering;
    if (Row.Storage == StorageKind::Image)
      Asked.Dim = getDim(M);
    Row.Cells = addCells(Asked);
    Asked.Plain = true;
    if (Options.WithPlain)
      Row.PlainCells = addCells(Asked);
    Store.addRow(std::move(Row));
  }
  return std::move(Store).take();
}

Matrix buildMatrix(const Model &M, const Model &Whole,
                   const MatrixOptions &Options) {
  // Operations share no plan, so each has a thread and a matrix of its own.
  ArrayRef<OperationInfo> Ops = Whole.OverloadRoot.Operations;
  std::vector<Matrix> Parts(Ops.size());
  DefaultThreadPool Threads(optimal_concurrency(Ops.size()));
  auto Planned = map_to_vector<0>(seq(Ops.size()), [&](size_t Index) {
    return Threads.async([&, Index] {
      Parts[Index] = MatrixBuilder(Whole, Options)
                         .build(listRows(M, Whole, Options, Ops[Index].Op));
    });
  });

  MatrixStore Store;
  for (auto [Part, Done] : zip_equal(Parts, Planned)) {
    Done.wait();
    Store.append(std::move(Part));
  }
  Matrix Joined = std::move(Store).take();
  Joined.Dim = getDim(Whole);
  return Joined;
}

} // namespace atomic_tblgen::generator
