//===- DocsPageData.cpp - The support matrix as data for the page ---------===//

#include "Core/Catalog/Subtarget.h"
#include "Core/Request/RequestKeys.h"
#include "Core/Words/WordTable.h"
#include "Emit/Docs.h"
#include "Emit/JSON.h"
#include "Emit/Matrix.h"
#include "Emit/Packing.h"
#include <set>

using namespace llvm;

namespace atomic_tblgen::generator {

static void writePool(json::OStream &J, StringRef Key, const ListPool &Pool) {
  PackedLists Packed;
  for (ListPool::List Each : Pool.getLists())
    Packed.add(Each);
  Packed.write(J, Key);
}

static SmallVector<StringRef, 2> listModes(const Target &Arch,
                                           const Setting &Chosen) {
  SmallVector<StringRef, 2> Modes;
  for (auto [Bit, Mode] : enumerate(Arch.Modes))
    if (Chosen.Modes >> Bit & 1)
      Modes.push_back(Mode);
  return Modes;
}

static Subtarget toSubtarget(const Model &M, unsigned CPU,
                             const Setting &Chosen) {
  const Target &Arch = M.Targets[M.Processors[CPU].Target];
  SmallVector<std::string, 2> Features;
  if (Chosen.Version > M.Processors[CPU].Settings.front().Version)
    Features.push_back(formatv("+{0}{1}", Arch.VersionPrefix, Chosen.Version));
  for (StringRef Mode : listModes(Arch, Chosen))
    Features.push_back("+" + Mode.str());
  return makeSubtarget(M.getCatalog(), CPU, Chosen.Variant,
                       join(Features, ","));
}

/// Equal for subtargets whose answers differ only in the processor's name. The
/// variant is not enough, since a reason may point to a later one.
static std::vector<unsigned> getColumnKey(const Subtarget &ST) {
  std::vector<unsigned> Key = {getVariant(ST)};
  for (const auto &Later : {getLaterVersions(ST), getLaterReleases(ST)})
    append_range(Key, map_range(Later, getVariant));
  return Key;
}

/// Returns the columns that it refers to.
static std::vector<Subtarget> writeProcessors(json::OStream &J,
                                              const Model &M) {
  std::vector<Subtarget> Columns;
  ListPool Keys;
  auto WriteSetting = [&](unsigned CPU, const Setting &Each) {
    Subtarget ST = toSubtarget(M, CPU, Each);
    unsigned Column = Keys.add(getColumnKey(ST));
    if (Column == Columns.size())
      Columns.push_back(std::move(ST));
    J.attribute("llvm", Each.Release);
    J.attribute("version", Each.Version);
    writeList(J, "modes", listModes(M.Targets[M.Processors[CPU].Target], Each));
    J.attribute("variant", Each.Variant);
    J.attribute("column", Column);
  };
  J.attributeArray("processors", [&] {
    for (unsigned Index = 0; Index < M.Processors.size(); ++Index)
      J.object([&] {
        const Processor &CPU = M.Processors[Index];
        J.attribute("name", CPU.Name);
        J.attribute("target", CPU.Target);
        writeList(J, "aliases", CPU.Aliases);
        J.attribute("lastVersion", CPU.LastVersion);
        J.attributeArray("settings", [&] {
          for (const Setting &Each : CPU.Settings)
            J.object([&] { WriteSetting(Index, Each); });
        });
      });
  });
  return Columns;
}

static void writePageTarget(json::OStream &J, const Model &M,
                            const Target &Arch) {
  J.attribute("name", Arch.Name);
  J.attribute("triple", Arch.Triple);
  J.attribute("versionPrefix", Arch.VersionPrefix);
  writeList(J, "modes", Arch.Modes);
  J.attributeObject("versions", [&] {
    for (auto [Version, Has] : zip_equal(Arch.Versions, Arch.LLVM.Versions))
      writeList(J, utostr(Version),
                make_filter_range(M.Releases, [Range = Has](unsigned Release) {
                  return Range.contains(Release);
                }));
  });
}

static void writeOverload(json::OStream &J, const Model &M, IntrinsicID ID,
                          const OverloadRow &Row, ListPool &VariantLists) {
  const Intrinsic &Info = M.Intrinsics[ID];
  J.attribute("name", Row.MangledName);
  J.attribute("type", Info.Data.get(Row.Types).getMangling());
  J.attribute("storage", getName(Row.Storage));
  J.attributeArray("support", [&] {
    for (const Support &Where : Row.Supports) {
      StringRef Only;
      for (const Word<ResultUse> &Use : words<ResultUse>())
        if (Info.HasResult &&
            (Where.Results &
             EnumSet<ResultUse>{ResultUse::Used, ResultUse::Unused}) ==
                EnumSet<ResultUse>{Use.Value})
          Only = Use.Name;
      J.value({Where.NameLength, Where.Instruction, Only,
               VariantLists.add(getMembers(M, Where.Variants))});
    }
  });
}

static void writeIntrinsics(json::OStream &J, const Model &M) {
  ListPool VariantLists;
  J.attributeArray("intrinsics", [&] {
    for (IntrinsicID ID = 0; ID < M.Intrinsics.size(); ++ID)
      J.object([&] {
        J.attribute("name", M.Intrinsics[ID].Name);
        J.attribute("title", M.Intrinsics[ID].Title);
        J.attribute("op", M.getCatalog().getName(M.Intrinsics[ID].Op));
        J.attributeArray("overloads", [&] {
          for (const OverloadRow &Row : M.Overloads[ID])
            J.object([&] { writeOverload(J, M, ID, Row, VariantLists); });
        });
      });
  });
  writePool(J, "variantLists", VariantLists);
}

/// Most readers know C++'s word better than IR's, and requests take both.
static StringRef spell(AtomicOrdering Ordering) {
  return Ordering == AtomicOrdering::Monotonic ? "relaxed" : getName(Ordering);
}

/// What may be a spelling of \p Type, without spaces.
static std::vector<std::string> listSpellings(ValueType Type) {
  ValueType Element = Type.getElement();
  std::vector<std::string> Spellings;
  for (const std::string &Each :
       {Element.getMangling(), replaceAll(Element.getIRSyntax(), " ", ""),
        formatv("ptraddrspace({0})", Element.getAddressSpace()).str()})
    if (Type.isVector())
      for (const char *Form : {"v{0}{1}", "<{0}x{1}>"})
        Spellings.push_back(formatv(Form, Type.getLanes(), Each));
    else
      Spellings.push_back(Each);
  return Spellings;
}

/// Writes what a request makes of each of \p Words that it takes for \p Key.
static void writeMeanings(json::OStream &J, const Model &M, StringRef Key,
                          const std::set<std::string> &Words,
                          function_ref<std::string(const Request &)> Meaning) {
  J.attributeObject(Key, [&] {
    for (StringRef Text : Words)
      if (Request R; !errorToBool(R.set(Key, Text, M.getCatalog())))
        J.attribute(Text.lower(), Meaning(R));
  });
}

template <typename EnumT> static std::set<std::string> listWords() {
  std::set<std::string> Names;
  for (const Word<EnumT> &Each : words<EnumT>())
    Names.insert(Each.Name.str());
  return Names;
}

static void writeSpellings(json::OStream &J, const Model &M,
                           const Matrix &Table) {
  std::set<ValueType> Shown;
  for (const MatrixRow &Row : Table.Rows)
    Shown.insert(Row.Type);
  for (auto [Info, Rows] : zip_equal(M.Intrinsics, M.Overloads))
    for (const OverloadRow &Row : Rows)
      Shown.insert(Info.Data.get(Row.Types));
  std::set<std::string> Types;
  for (ValueType Type : Shown)
    for (std::string &Each : listSpellings(Type))
      Types.insert(std::move(Each));

  std::set<std::string> Scopes = listWords<ScopeKind>();
  for (const Target &Arch : M.Targets)
    for (const SyncScope &Own : Arch.SyncScopes)
      for (StringRef Name : concat<const StringRef>(
               Own.Names, Own.Aliases, ArrayRef(Own.OneAddressSpace)))
        if (!Name.empty())
          Scopes.insert(Name.str());

  writeMeanings(J, M, "type", Types,
                [](const Request &R) { return R.Type->getMangling(); });
  writeMeanings(J, M, "storage", listWords<StorageKind>(),
                [](const Request &R) { return getName(*R.Storage).str(); });
  std::set<std::string> Orderings = listWords<AtomicOrdering>();
  Orderings.insert({"relaxed", "unordered"});
  writeMeanings(J, M, "ordering", Orderings,
                [](const Request &R) { return spell(*R.Ordering).str(); });
  // No row has a scope that orders one address space.
  writeMeanings(J, M, "scope", Scopes, [](const Request &R) {
    return R.OneAddressSpace ? "" : getName(*R.Scope).str();
  });
}

/// Many rows group their columns alike. So a row lists each of its cells once,
/// after a shared pattern that says which of them each column has.
static void packCells(ArrayRef<unsigned> Cells, ListPool &Patterns,
                      PackedLists &Packed) {
  SmallVector<unsigned, 32> Distinct;
  std::vector<unsigned> Pattern;
  for (unsigned Each : Cells) {
    Pattern.push_back(find(Distinct, Each) - Distinct.begin());
    if (Pattern.back() == Distinct.size())
      Distinct.push_back(Each);
  }
  Distinct.insert(Distinct.begin(), Patterns.add(Pattern));
  Packed.add(Distinct);
}

static void writeMatrix(json::OStream &J, Catalog Records,
                        const Matrix &Table) {
  J.attribute("dim", Table.Dim);
  writePhrased(J, Table.Texts);
  writePool(J, "listings", Table.Listings);

  writeList(
      J, "verdicts",
      map_range(words<VerdictKind>(), std::mem_fn(&Word<VerdictKind>::Name)));
  PackedLists Answers;
  for (const MatrixAnswer &Each : Table.Answers)
    Answers.add(flatten(Each));
  Answers.write(J, "answers");

  PackedLists Cells;
  for (const Cell &Tiers : Table.Cells)
    Cells.add(flatten(Tiers));
  Cells.write(J, "cells");

  ListPool Patterns;
  PackedLists Ours;
  PackedLists Plain;
  J.attributeArray("rows", [&] {
    for (const MatrixRow &Row : Table.Rows) {
      J.value({Records.getName(Row.Op), Row.Type.getMangling(),
               getName(Row.Storage), getName(Row.Scope), spell(Row.Ordering)});
      packCells(Row.Cells, Patterns, Ours);
      packCells(Row.PlainCells, Patterns, Plain);
    }
  });
  Ours.write(J, "ours");
  Plain.write(J, "plain");
  writePool(J, "patterns", Patterns);
}

void writePageData(raw_ostream &OS, const Model &M, const Model &Whole) {
  json::OStream J(OS);
  J.object([&] {
    writeList(J, "releases", M.Releases);
    J.attribute("defaultRelease", M.IntrinsicRoot.DefaultRelease);
    writeList(J, "requestKeys",
              map_range(getRequestKeys(), std::mem_fn(&RequestKey::Name)));
    J.attributeArray("concessions", [&] {
      for (const ConcessionInfo &Each : listConcessions())
        J.value(json::Object{{"name", Each.Name},
                             {"key", Each.Key},
                             {"value", Each.Value},
                             {"meaning", Each.Meaning}});
    });
    J.attributeArray("targets", [&] {
      for (const Target &Arch : M.Targets)
        J.object([&] { writePageTarget(J, M, Arch); });
    });
    writeIntrinsics(J, M);

    MatrixOptions Options;
    Options.Columns = writeProcessors(J, Whole);
    Options.Scopes = {ScopeKind::System, ScopeKind::Device, ScopeKind::Block};
    Options.Orderings.push_back(AtomicOrdering::Monotonic);
    Options.Offered = getEveryConcession();
    Options.WithIR = Options.WithPlain = true;
    Matrix Table = buildMatrix(M, Whole, Options);
    writeMatrix(J, Whole.getCatalog(), Table);
    J.attributeObject("spellings", [&] { writeSpellings(J, Whole, Table); });
  });
}

} // namespace atomic_tblgen::generator
