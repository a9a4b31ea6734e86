//===- LoadOperations.cpp - The operations, with those that records add ---===//

#include "Core/Words/Operations.h"
#include "Model/Loader.h"

using namespace llvm;

namespace atomic_tblgen::generator {

static std::optional<Operation> findEnumerator(StringRef Name) {
  for (const Word<Operation> &Known : words<Operation>())
    if (Known.Name.equals_insensitive(Name))
      return Known.Value;
  return std::nullopt;
}

static Domain readDomain(const Record *Def) {
  return Def->isSubClassOf("FloatOperation")     ? Domain::Floats
         : Def->isSubClassOf("IntegerOperation") ? Domain::Integers
                                                 : Domain::Any;
}

template <>
std::optional<Operation> Fields::toWord<Operation>(const Record *Word) const {
  auto FindOwn = [&](const Record *Each) {
    return findEnumerator(Fields(Each, Diags).string("Name", Text::Name));
  };
  if (!Word)
    return std::nullopt;
  if (std::optional<Operation> Known = FindOwn(Word))
    return Known;
  Domain Takes = readDomain(Word);
  unsigned Earlier = count_if(
      Word->getRecords().getAllDerivedDefinitionsIfDefined("Operation"),
      [&](const Record *Each) {
        return Each->getID() < Word->getID() && readDomain(Each) == Takes &&
               !FindOwn(Each);
      });
  if (Earlier < MaxAddedPerDomain)
    return makeAddedOp(Takes, Earlier);
  Diags.error(Word,
              formatv("records may add {0} operations of one class at most",
                      MaxAddedPerDomain));
  return std::nullopt;
}

void loadOperations(Loader &L) {
  NameClaims Names("operation", L.Diags);
  std::vector<OperationInfo> All;
  EnumSet<Operation> Seen;
  for (const Record *Def : L.Defs.get("Operation")) {
    Fields F = L.read(Def);
    std::optional<Operation> Op = F.toWord<Operation>(Def);
    if (Op)
      L.M.OperationOfDef[Def] = *Op;
    // A second def may stand for an enumerated operation.
    if (!Op || Seen.contains(*Op))
      continue;
    Seen.insert(*Op);
    All.push_back({*Op, F.string("Name", Text::Name),
                   F.string("Arithmetic", Text::NameOrEmpty)});
    const OperationInfo &Info = All.back();
    Names.claim(Info.Name, Def);
    if (Info.Name.equals_insensitive("other"))
      L.Diags.error(Def, "answers use the word 'other' for no operation");
    if (!Info.Arithmetic.empty() && (!Info.Arithmetic.starts_with("llvm.") ||
                                     getDomain(*Op) == Domain::Any))
      L.Diags.error(Def, "'Arithmetic' must name one of LLVM's intrinsics, for "
                         "an IntegerOperation or a FloatOperation");
  }
  auto Rank = [](const OperationInfo &Each) {
    return std::pair(!isRMWOp(Each.Op), Each.Op);
  };
  sort(All, [&](const OperationInfo &A, const OperationInfo &B) {
    return Rank(A) < Rank(B);
  });
  L.M.OverloadRoot.Operations = L.M.save(All);
}

/// The enumerated operations that an added one of the domain is like.
static EnumSet<Operation> getKin(Domain Takes) {
  EnumSet<Operation> Kin;
  for (unsigned Each = 0; isRMWOp(Operation(Each)); ++Each)
    if (Takes == Domain::Any || getDomain(Operation(Each)) == Takes)
      Kin.insert(Operation(Each));
  return Kin;
}

EnumSet<Operation> readOperations(Loader &L, const Record *Def,
                                  StringRef Field) {
  EnumSet<Operation> Listed;
  // One that is unknown has had its error.
  for (const Record *Each : L.read(Def).defs(Field))
    if (auto Known = L.M.OperationOfDef.find(Each);
        Known != L.M.OperationOfDef.end())
      Listed.insert(Known->second);
  if (!Listed.empty())
    for (const OperationInfo &Each : L.M.OverloadRoot.Operations)
      if (isAddedOp(Each.Op) && Listed.includes(getKin(getDomain(Each.Op))))
        Listed.insert(Each.Op);
  return Listed;
}

} // namespace atomic_tblgen::generator
