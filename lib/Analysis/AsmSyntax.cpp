//===- AsmSyntax.cpp - What a mnemonic means, by the records --------------===//
//
// Each form's slots are filled in every way that the mnemonic's qualifiers
// allow. Each filling narrows the cases that the form can stand for.
//
//===----------------------------------------------------------------------===//

#include "Analysis/AsmSyntax.h"
#include "Core/Words/WordTable.h"

using namespace llvm;

namespace atomic_tblgen::detail {

std::optional<size_t> AsmMeaning::findOperand(StringRef Slot) const {
  for (auto [Index, Each] : enumerate(Operands))
    if (Each.contains(Slot))
      return Index;
  return std::nullopt;
}

namespace {

using Qualifiers = SmallVector<StringRef, 8>;

/// A form, for one of its operations and types.
struct Form {
  ArrayRef<StringRef> Operands;
  StringRef Named;
  Operation Op;
  ValueType Type;
};

/// A form's mnemonic, as far as it is filled, and the cases that spell it so.
struct Draft {
  std::string Text;
  Condition When;
  StringRef Dim;
  int Synonyms = 0; ///< How many it takes to give the written mnemonic.
};

class MnemonicReader {
public:
  MnemonicReader(const Target &Arch, StringRef Mnemonic);

  void tryForm(const Condition &When, StringRef Template,
               ArrayRef<StringRef> Operands, StringRef Named = "");

  std::optional<AsmMeaning> Best;

private:
  bool mayHave(StringRef Text) const;
  void fill(const Form &Tried, Draft Sofar, StringRef Template);
  bool isWrittenAs(const Form &Tried, Draft &Whole) const;
  void add(const Form &Tried, const Draft &Whole);

  const Target &Arch;
  Qualifiers Written;
  SmallVector<const Fact *, 4> Synonyms; ///< Those that Written has.
  std::string Vocabulary; ///< The mnemonic, and what its synonyms mean.
  std::tuple<int, size_t, bool> BestRank;
};

} // namespace

static Qualifiers splitQualifiers(StringRef Text) {
  Qualifiers Parts;
  if (!Text.empty())
    Text.split(Parts, '.');
  return Parts;
}

static bool hasAll(ArrayRef<StringRef> Whole, ArrayRef<StringRef> Part) {
  return all_of(Part,
                [&](StringRef Each) { return is_contained(Whole, Each); });
}

static bool removeOne(Qualifiers &From, StringRef Which) {
  auto *At = find(From, Which);
  if (At == From.end())
    return false;
  From.erase(At);
  return true;
}

/// Keeps of \p When what \p Rule holds for, if that is anything.
static bool narrow(Condition &When, const Condition &Rule, const Form &Tried) {
  Condition Both = When;
  Both.Variants &= Rule.Variants;
  Both.Storages = When.Storages & Rule.Storages;
  Both.Orderings = When.Orderings & Rule.Orderings;
  Both.Scopes = When.Scopes & Rule.Scopes;
  if (!Rule.Ops.contains(Tried.Op) ||
      !(Rule.Types.empty() || is_contained(Rule.Types, Tried.Type)) ||
      !Rule.Paths.contains(PathKind::Selected) || Both.Variants.none() ||
      Both.Storages.empty() || Both.Orderings.empty() || Both.Scopes.empty())
    return false;
  When = Both;
  return true;
}

MnemonicReader::MnemonicReader(const Target &Arch, StringRef Mnemonic)
    : Arch(Arch), Written(splitQualifiers(Mnemonic)), Vocabulary(Mnemonic) {
  for (const Fact &Rule : getFacts("AsmSynonym", Arch))
    if (hasAll(Written, splitQualifiers(Rule.get("Written")))) {
      Synonyms.push_back(&Rule);
      Vocabulary += "." + Rule.get("Means").str();
    }
}

/// A quick test, for a part of a form's mnemonic.
bool MnemonicReader::mayHave(StringRef Text) const {
  return all_of(split(Text, '.'), [&](StringRef Each) {
    return StringRef(Vocabulary).contains(Each);
  });
}

void MnemonicReader::tryForm(const Condition &When, StringRef Template,
                             ArrayRef<StringRef> Operands, StringRef Named) {
  if (!Template.starts_with(Written.front()) ||
      !mayHave(Template.split('{').first))
    return;
  if (When.Ops.contains(Operation::Fence))
    fill({Operands, Named, Operation::Fence, ValueType()}, {"", When, ""},
         Template);
  for (const OperationInfo &Each : Arch.Operations)
    if (Each.Op != Operation::Fence && When.Ops.contains(Each.Op))
      for (ValueType Type : When.Types)
        fill({Operands, Named, Each.Op, Type}, {"", When, ""}, Template);
}

void MnemonicReader::fill(const Form &Tried, Draft Sofar, StringRef Template) {
  auto [Literal, Slotted] = Template.split('{');
  if (!mayHave(Literal))
    return;
  Sofar.Text += Literal;
  if (Slotted.empty()) {
    if (isWrittenAs(Tried, Sofar))
      add(Tried, Sofar);
    return;
  }
  StringRef Slot = Slotted.split('}').first;
  StringRef Rest = Slotted.split('}').second;
  auto FillWith = [&](Draft Next, StringRef Text) {
    Next.Text += Text;
    fill(Tried, std::move(Next), Rest);
  };
  if (Slot == "bits")
    return FillWith(Sofar, utostr(getBits(Arch, Tried.Type)));
  if (Slot == "dim") {
    for (const InlineImage &Image : Arch.InlineImages)
      FillWith({Sofar.Text, Sofar.When, Image.Dim}, Image.Dim);
    return;
  }
  for (const Spelling &Rule : Arch.Spellings)
    if (Rule.Slot == Slot && mayHave(Rule.Text))
      if (Draft Next = Sofar; narrow(Next.When, Rule.When, Tried))
        FillWith(std::move(Next), Rule.Text);
  FillWith(Sofar, "");
}

/// Whether synonyms make up for every difference between the two mnemonics.
bool MnemonicReader::isWrittenAs(const Form &Tried, Draft &Whole) const {
  Qualifiers Extra = Written;
  Qualifiers Missing = splitQualifiers(Whole.Text);
  erase_if(Missing, [&](StringRef Each) { return removeOne(Extra, Each); });
  for (const Fact *Rule : Synonyms) {
    Qualifiers Theirs = splitQualifiers(Rule->get("Written"));
    Qualifiers Ours = splitQualifiers(Rule->get("Means"));
    if (!hasAll(Extra, Theirs) || !hasAll(Missing, Ours) ||
        !narrow(Whole.When, Rule->When, Tried))
      continue;
    for (StringRef Each : Theirs)
      removeOne(Extra, Each);
    for (StringRef Each : Ours)
      removeOne(Missing, Each);
    ++Whole.Synonyms;
  }
  return Extra.empty() && Missing.empty();
}

/// \p Default if \p Set has it, and else the first of the set.
template <typename EnumT> static EnumT pick(EnumSet<EnumT> Set, EnumT Default) {
  if (!Set.contains(Default))
    for (const Word<EnumT> &Each : words<EnumT>())
      if (Set.contains(Each.Value))
        return Each.Value;
  return Default;
}

void MnemonicReader::add(const Form &Tried, const Draft &Whole) {
  const Condition &When = Whole.When;
  AsmMeaning New;
  New.Op = Tried.Op;
  New.Type = Tried.Type;
  New.Dim = Whole.Dim;
  New.Named = Tried.Named;
  if (New.Op == Operation::Fence)
    New.Orders = When.Storages;
  else
    New.Storage = pick(When.Storages, StorageKind::Generic);
  New.Ordering = pick(When.Orderings, AtomicOrdering::Monotonic);
  New.Scope = pick(When.Scopes, Arch.UnqualifiedScope);
  if (!New.Named.empty() && When.Paths.contains(PathKind::Called))
    New.Path = PathKind::Called;
  New.Variants = When.Variants;
  for (const SyncScope &Each : Arch.SyncScopes)
    if (Each.Scope == New.Scope)
      New.Variants &= Each.Usable;
  for (StringRef Each : Tried.Operands)
    if (!(New.Op == Operation::Store && Each.contains("$result")) &&
        !(New.Op == Operation::Load && Each.contains("$value")) &&
        !(New.Op != Operation::CmpXchg && Each.contains("$expected")))
      New.Operands.push_back(Each);

  // Some variants write a qualifier in place of one that they lack, as that of
  // a block for a cluster. Its own meaning is the one that most variants give.
  std::tuple Rank(-Whole.Synonyms, New.Variants.count(),
                  New.Storage == StorageKind::Generic);
  if (!Best || Rank > BestRank) {
    Best = std::move(New);
    BestRank = Rank;
  }
}

std::optional<AsmMeaning> readMnemonic(const Target &Arch, StringRef Mnemonic) {
  // Far above any real one. The search grows faster than a mnemonic's length.
  constexpr size_t MaxLength = 256;
  if (Mnemonic.empty() || Mnemonic.size() > MaxLength)
    return std::nullopt;
  MnemonicReader Reader(Arch, Mnemonic);
  for (const Lowering &Rule : Arch.Natives)
    Reader.tryForm(Rule.When, Rule.Asm, Rule.AsmOperands);
  for (const NamedInstruction &Named : Arch.NamedInstructions)
    for (const Lowering &Rule : Named.Lowerings)
      Reader.tryForm(Rule.When, Rule.Asm, Rule.AsmOperands, Named.Name);
  for (const Fact &Rule : getFacts("AsmForm", Arch)) {
    SmallVector<StringRef, 4> Operands;
    Rule.get("Operands").split(Operands, ", ", -1, /*KeepEmpty=*/false);
    Reader.tryForm(Rule.When, Rule.get("Mnemonic"), Operands);
  }
  return Reader.Best;
}

} // namespace atomic_tblgen::detail
