//===- Tables.cpp - The model as constant C++ -----------------------------===//

#include "Action.h"
#include "Core/Words/WordTable.h"
#include "Emit/TableLayout.h"
#include "llvm/ADT/StringMap.h"

using namespace llvm;

namespace atomic_tblgen::generator {
namespace {

/// Appends initializers to a string. What they refer to is defined on the
/// stream first, once for each distinct value. Every name is qualified, since
/// the includer may be using any namespace.
class TablePrinter {
public:
  TablePrinter(const Model &M, raw_ostream &OS, StringRef Namespace)
      : M(M), OS(OS), Namespace(Namespace) {
    OS << "namespace " << Namespace << " {\n\n"
       << "namespace at = ::atomic_tblgen;\n"
       << "namespace td = ::atomic_tblgen::detail;\n\n";
  }

  template <typename RootT> void finish(const RootT &Root, StringRef Name) {
    std::string Text;
    print(Text, Root);
    OS << "\nconstexpr " << Layout<RootT>::Name << " Root = " << Text
       << ";\n\n} // namespace " << Namespace
       << "\n\nstatic constexpr const auto &" << Name << " = " << Namespace
       << "::Root;\n";
  }

private:
  static void print(std::string &Text, bool Value) {
    Text += Value ? "true" : "false";
  }
  static void print(std::string &Text, int Value) { Text += itostr(Value); }
  static void print(std::string &Text, unsigned Value) {
    Text += utostr(Value);
  }
  static void print(std::string &Text, uint64_t Value) {
    Text += "0x" + utohexstr(Value);
  }
  static void print(std::string &Text, StringRef Value);
  void print(std::string &Text, ValueType Type);
  void print(std::string &Text, const VariantSet &Set);

  template <typename T>
  void print(std::string &Text, const std::optional<T> &Value) {
    if (Value)
      print(Text, *Value);
    else
      Text += "std::nullopt";
  }

  template <typename T> void print(std::string &Text, EnumSet<T> Set) {
    if constexpr (std::is_same_v<T, Operation>)
      if (Set == AnyAccess) {
        Text += "td::AnyAccess";
        return;
      }
    if (Set == EnumSet<T>::all()) {
      Text += "Any<" + Layout<T>::Name.str() + ">";
      return;
    }
    ListSeparator Comma;
    Text += '{';
    auto Add = [&](T Member) {
      if (Set.contains(Member)) {
        Text += StringRef(Comma);
        print(Text, Member);
      }
    };
    if constexpr (std::is_same_v<T, Operation>) {
      for (const OperationInfo &Known : M.OverloadRoot.Operations)
        Add(Known.Op);
      Add(Operation::Other);
    } else {
      for (const Word<T> &Known : words<T>())
        Add(Known.Value);
    }
    Text += '}';
  }

  template <typename T> void print(std::string &Text, ArrayRef<T> Rows) {
    if (Rows.empty()) {
      Text += "{}";
      return;
    }
    constexpr bool IsRow = sizeof(T) > sizeof(StringRef) ||
                           std::is_same_v<T, ArrayRef<OverloadRow>>;
    constexpr unsigned PerLine = IsRow ? 1 : 16;
    std::string Items;
    for (auto [Index, Row] : enumerate(Rows)) {
      if (Index)
        Items += ',';
      if (Index % PerLine == 0 && (IsRow || Rows.size() > PerLine))
        Items += "\n    ";
      else if (Index)
        Items += ' ';
      print(Items, Row);
    }
    Text += define(Layout<T>::Name, Layout<T>::Stem, "[]", Items);
  }

  template <typename T>
  void print(std::string &Text, const RuleList<T> &Rules) {
    Text += '{';
    print(Text, ArrayRef<T>(Rules));
    Text += ", ";
    print(Text, Rules.Index);
    Text += '}';
  }

  template <typename T> void print(std::string &Text, const T &Value) {
    if constexpr (std::is_enum_v<T>) {
      const Word<T> *Known = findWord(Value);
      Text += Layout<T>::Name;
      Text += Known ? "::" + Known->Enumerator.str()
                    : "(" + utostr(unsigned(Value)) + ")";
    } else {
      ListSeparator Comma;
      Text += '{';
      Layout<T>::visit(Value, [&](const auto &...Field) {
        ((Text += StringRef(Comma), print(Text, Field)), ...);
      });
      Text += '}';
    }
  }

  StringRef define(StringRef Type, StringRef Stem, StringRef Brackets,
                   StringRef Items);

  const Model &M;
  raw_ostream &OS;
  StringRef Namespace;
  StringMap<StringMap<std::string>> Constants; ///< By stem, then by value.
  StringMap<StringRef> Sets;                   ///< By their bytes.
  std::map<ValueType, std::string> Types;
};

} // namespace

StringRef TablePrinter::define(StringRef Type, StringRef Stem,
                               StringRef Brackets, StringRef Items) {
  StringMap<std::string> &OfStem = Constants[Stem];
  auto [Entry, IsNew] = OfStem.try_emplace(Items);
  if (IsNew) {
    Entry->second = Stem.str() + utostr(OfStem.size() - 1);
    OS << "constexpr " << Type << ' ' << Entry->second << Brackets << " = {"
       << Items << "};\n";
  }
  return Entry->second;
}

void TablePrinter::print(std::string &Text, StringRef Value) {
  Text += '"';
  for (unsigned char C : Value) {
    // A question mark could begin a trigraph.
    if (C == '"' || C == '\\' || C == '?')
      Text += '\\';
    if (isPrint(C))
      Text += C;
    else
      Text += {'\\', hexdigit(C >> 6), hexdigit(C >> 3 & 7), hexdigit(C & 7)};
  }
  Text += '"';
}

void TablePrinter::print(std::string &Text, ValueType Type) {
  auto [Entry, IsNew] = Types.try_emplace(Type);
  if (IsNew) {
    static constexpr StringRef Kinds[] = {"Void",   "Integer", "Half",
                                          "BFloat", "Float",   "Double",
                                          "FP128",  "Pointer", "Metadata"};
    StringRef Kind = Kinds[Type.getKind()];
    Entry->second = "T_" + Type.getMangling();
    OS << "constexpr at::ValueType " << Entry->second << " = at::ValueType";
    if (Type.holdsIntegers() || Type.holdsPointers())
      OS << "::get" << Kind << '('
         << (Type.holdsIntegers() ? Type.getElementBits()
                                  : Type.getAddressSpace())
         << ')';
    else
      OS << "(at::ValueType::" << Kind << ')';
    if (Type.isVector())
      OS << ".getVector(" << Type.getLanes() << ')';
    OS << ";\n";
  }
  Text += Entry->second;
}

void TablePrinter::print(std::string &Text, const VariantSet &Set) {
  auto [Entry, IsNew] = Sets.try_emplace(
      StringRef(reinterpret_cast<const char *>(&Set), sizeof(Set)));
  if (IsNew) {
    auto Name = [&](unsigned Index) {
      return "V_" + M.VariantInfos[Index].Identifier.str();
    };
    Entry->second = define("td::VariantSet", "Where", "",
                           join(map_range(getMembers(M, Set), Name), ", "));
  }
  Text += Entry->second;
}

static void emitIntrinsicTables(const Model &M, Output &Out) {
  raw_ostream &OS = Out.OS;
  OS << "// " << getBanner("gen-intrinsic-tables") << R"(
// Include it after atomic-tblgen/Catalog.h, in a namespace of your choice. It
// defines AtomicIntrinsics, or if GET_ATOMIC_INTRINSIC_IDS is defined, the IDs.

#ifdef GET_ATOMIC_INTRINSIC_IDS
#undef GET_ATOMIC_INTRINSIC_IDS

enum : ::atomic_tblgen::IntrinsicID {
)";
  for (const IntrinsicInfo &Info : M.IntrinsicInfos)
    OS << "  " << Info.Identifier << ",\n";
  OS << "};\n\n#else\n\n";
  TablePrinter(M, OS, "atomic_intrinsic_tables")
      .finish(M.IntrinsicRoot, "AtomicIntrinsics");
  OS << "\n#endif\n";
}

static void emitOverloads(const Model &M, Output &Out) {
  raw_ostream &OS = Out.OS;
  OS << "// " << getBanner("gen-overloads") << R"(
// Include it after atomic-tblgen/Catalog.h, in a namespace of your choice. It
// defines AtomicOverloads.

)";
  TablePrinter Printer(M, OS, "atomic_overload_tables");
  OS << "template <typename EnumT> constexpr auto Any = "
        "at::EnumSet<EnumT>::all();"
     << "\n\n// Each stands for the processors that no rule tells from it.\n"
     << "enum : unsigned {\n";
  for (const VariantInfo &Info : M.VariantInfos)
    OS << "  V_" << Info.Identifier << ",\n";
  OS << "};\n\n";
  Printer.finish(M.OverloadRoot, "AtomicOverloads");
}

static const Action GenIntrinsicTables(
    "gen-intrinsic-tables", "C++: IDs, names, signatures and name lookup",
    emitIntrinsicTables, Writes::File, Covers::FamiliesOfEveryRelease);
static const Action GenOverloads("gen-overloads",
                                 "C++: legal overloads and rules, by processor",
                                 emitOverloads, Writes::File,
                                 Covers::EveryRelease);

} // namespace atomic_tblgen::generator
