//===- IRText.cpp - The library's IR for a plan, as text ------------------===//

#include "Emit/IRText.h"
#include "IR/FunctionBuilder.h"
#include "IR/NewerIR.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace atomic_tblgen::generator {

using namespace detail;

bool isOneAccess(const Plan &P) {
  const AtomicStep *Atomic = P.getAtomic();
  return Atomic && Atomic->isOneAccess() && Atomic->Piece == P.For.Type;
}

/// From the records, since LLVM may not know the target.
static const DataLayout &getLayout(const Target &Arch) {
  static thread_local StringMap<DataLayout> ByTarget;
  auto [Entry, IsNew] = ByTarget.try_emplace(Arch.Name, "");
  if (!IsNew)
    return Entry->second;
  std::string Text = "e";
  for (const AddressSpace &Space : Arch.AddressSpaces)
    Text += formatv("-p{0}:{1}:8:8:{2}", Space.Number, Space.Bits,
                    Space.OffsetBits ? Space.OffsetBits : Space.Bits);
  consumeError(DataLayout::parse(Text).moveInto(Entry->second));
  return Entry->second;
}

/// Replaces each `!N` with the node that it stands for, and drops each `#N`.
static std::string inlineNumbered(StringRef Line, ArrayRef<StringRef> Nodes) {
  std::string Text;
  bool InString = false;
  while (!Line.empty()) {
    StringRef Plain = Line.take_until(
        [](char C) { return C == '!' || C == '"' || C == '#'; });
    if (Plain.size() > 1) {
      // The last character may be the space before a number.
      Text += Plain.drop_back();
      Line = Line.drop_front(Plain.size() - 1);
    }
    StringRef Rest = Line;
    unsigned Number = 0;
    bool IsNode = Rest.consume_front("!");
    if (InString || !(IsNode || Rest.consume_front(" #")) ||
        Rest.consumeInteger(10, Number)) {
      InString ^= Line.front() == '"';
      Text += Line.front();
      Rest = Line.drop_front();
    } else if (IsNode) {
      Text += Nodes[Number];
    }
    Line = Rest;
  }
  return Text;
}

namespace {

struct KeyWriter {
  std::string Key;

  void add(StringRef Text) { (Key += Text) += '\0'; }
  void add(const std::string &Text) { add(StringRef(Text)); }
  template <typename T> void add(const T &Value) {
    static_assert(std::has_unique_object_representations_v<T>);
    Key.append(reinterpret_cast<const char *>(&Value), sizeof(T));
  }
  template <typename... Ts> void addAll(const Ts &...Values) {
    (add(Values), ...);
  }

  void add(const Barrier &Each) {
    addAll(Each.Kind, Each.Wait, Each.Fence.Ordering, Each.SyncScope, Each.Tag,
           Each.Assembly, Each.IsAnchored);
  }
  void add(const AtomicStep &Atomic) {
    const Access &A = Atomic.Main;
    addAll(Atomic.Method, Atomic.Negates, A.Form, A.Written.Op, A.Written.Type,
           A.Written.Storage, A.Written.Used, A.Written.Circumstances,
           A.Success, A.Failure, A.CachePolicy, A.HidesOperand, A.HidesPointer,
           A.Excluded, A.Callee ? A.Callee->MangledName : "",
           A.Form == AccessForm::InlineAsm ? A.getInstruction() : "",
           A.Tags.size(), A.Modifiers.size(), A.Guards.Before.size(),
           A.Guards.After.size(), A.Guards.OnAddress, A.Guards.OnResult);
    for (StringRef Word : concat<const StringRef>(A.Tags, A.Modifiers))
      add(Word);
    for (const Barrier &Each :
         concat<const Barrier>(A.Guards.Before, A.Guards.After))
      add(Each);
  }
  void addSteps(ArrayRef<Step> Steps) {
    add(Steps.size());
    for (const Step &Each : Steps)
      std::visit([&](const auto &Which) { addAll(Each.index(), Which); }, Each);
  }
};

} // namespace

std::string getIRKey(const Plan &P) {
  const Goal &G = P.For;
  KeyWriter Out;
  Out.addAll(G.Arch, G.Op, G.Type, G.Storage, G.Dim, G.SyncScope, G.Used,
             G.Align, G.Circumstances);
  Out.addSteps(P.Steps);
  for (const Detour &Each : P.Detours) {
    Out.addAll(Each.Test, Each.HidesPointer);
    Out.addSteps(Each.Steps);
  }
  return std::move(Out.Key);
}

FunctionText printIR(const Plan &P) {
  static thread_local LLVMContext Context;
  Module M("", Context);
  M.setDataLayout(getLayout(*P.For.Arch));
  Plan ForText = P;
  ForText.For.AsText = true;
  buildFunction(M, ForText, "request");
  // Each release spells them in its own way, and adds them when it reads.
  for (Function &F : M)
    if (F.isDeclaration())
      F.setAttributes({});
  std::string Printed = printNewerIR(M, [&] {
    std::string Text;
    raw_string_ostream OS(Text);
    OS.SetBuffered();
    OS << M;
    OS.flush();
    return Text;
  });

  SmallVector<StringRef, 32> Lines;
  StringRef(Printed).split(Lines, '\n');
  SmallVector<StringRef, 4> Nodes;
  for (StringRef Line : Lines)
    if (Line.starts_with("!"))
      Nodes.push_back(Line.split(" = ").second);

  FunctionText Text;
  if (const AtomicStep *Atomic = P.getAtomic();
      Atomic && !Atomic->Main.Attribute.empty())
    Text.Attributes = formatv(R"( "{0}"="true")", Atomic->Main.Attribute);
  for (StringRef Line : Lines) {
    if (Line.consume_front("define ")) {
      auto [Result, Rest] = Line.split(" @request(");
      Text.Result = Result;
      Text.Parameters = Rest.rsplit(')').first;
    } else if (Line.starts_with("declare ")) {
      Text.Declarations.push_back(inlineNumbered(Line, Nodes));
    } else if (Line.consume_front("  ")) {
      Text.Body += inlineNumbered(Line, Nodes) + "\n";
    } else if (Line.contains("; preds")) {
      Text.Body += Line.split(' ').first.str() + "\n";
    }
  }
  return Text;
}

} // namespace atomic_tblgen::generator
