//===- Request.cpp - Reading a request's keys -----------------------------===//

#include "atomic-tblgen/Request.h"
#include "Core/Catalog/Lookup.h"
#include "Core/Catalog/Subtarget.h"
#include "Core/Request/RequestKeys.h"
#include "Core/Words/WordTable.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace atomic_tblgen;
using namespace atomic_tblgen::detail;

namespace atomic_tblgen::detail {

/// Takes 16, 0x10 and 16.0 alike. To many writers of JSON, every number is a
/// floating-point one.
static std::optional<uint64_t> toWholeNumber(StringRef Text) {
  uint64_t Number = 0;
  auto [Whole, Fraction] = Text.trim().split('.');
  if (Fraction.ltrim('0').empty() &&
      to_integer(Whole, Number, Whole.starts_with_insensitive("0x") ? 0 : 10))
    return Number;
  return std::nullopt;
}

/// One key's value, to be stored in a request.
class KeyValue {
public:
  KeyValue(StringRef Key, const json::Value &Value, Catalog Records)
      : Key(Key), Value(Value), Records(Records) {}

  Error read(std::string &Field) const {
    std::optional<StringRef> Text = Value.getAsString();
    if (!Text)
      return mustBe("a string");
    Field = Text->str();
    return Error::success();
  }

  Error read(bool &Field) const {
    StringRef Text = Value.getAsString().value_or("").trim();
    if (Value == true || Text.equals_insensitive("true"))
      Field = true;
    else if (Value == false || Text.equals_insensitive("false"))
      Field = false;
    else
      return mustBe("true or false");
    return Error::success();
  }

  Error read(uint64_t &Field) const {
    uint64_t Number = toWholeNumber(toText(Value)).value_or(0);
    constexpr uint64_t MaxAlignment = uint64_t(1) << 32;
    if (!isPowerOf2_64(Number) || Number > MaxAlignment)
      return mustBe("a power of two, at most 2^32");
    Field = Number;
    return Error::success();
  }

  Error read(unsigned &Field) const {
    uint64_t Number = toWholeNumber(toText(Value)).value_or(0);
    if (Number == 0 || !isUInt<16>(Number))
      return mustBe("a major version, like 22");
    Field = Number;
    return Error::success();
  }

  Error read(std::vector<std::string> &Field) const {
    std::vector<std::string> Words;
    const json::Array *List = Value.getAsArray();
    for (const json::Value &Item :
         List ? ArrayRef(List->data(), List->size()) : ArrayRef(Value)) {
      std::optional<StringRef> Text = Item.getAsString();
      if (!Text)
        return mustBe("a list of strings");
      SmallVector<StringRef> Parts;
      SplitString(*Text, Parts, ", \t");
      append_range(Words, map_range(Parts, std::mem_fn(&StringRef::str)));
    }
    Field = std::move(Words);
    return Error::success();
  }

  template <typename T> Error read(std::optional<T> &Field) const {
    T Read{};
    if (Error Err = read(Read))
      return Err;
    Field = Read;
    return Error::success();
  }

  /// For a type or a word.
  template <typename T> Error read(T &Field) const {
    std::string Text;
    if (Error Err = read(Text))
      return Err;
    return parse(StringRef(Text).trim(), Field);
  }

  Error readPromises(PromiseSet &Field) const {
    std::vector<std::string> Words;
    if (Error Err = read(Words))
      return Err;
    PromiseSet Promises = Field & PromiseSet{Promise::Elementwise};
    for (StringRef Text : Words) {
      Expected<Promise> Promised = parseWord<Promise>("promise", Text);
      if (!Promised)
        return Promised.takeError();
      Promises.insert(*Promised);
    }
    Field = Promises;
    return Error::success();
  }

  /// An object, or words such as `index=1` and `wave_done`.
  Error readImmediates(Request &R) const {
    std::vector<std::string> Words;
    if (const json::Object *Members = Value.getAsObject()) {
      for (const auto &[Name, Given] : *Members)
        Words.push_back(Name.str() + "=" + toText(Given));
      sort(Words);
    } else if (errorToBool(read(Words))) {
      return mustBe("an object, or a list of name=number");
    }
    std::map<std::string, uint64_t> Numbers;
    for (StringRef Text : Words) {
      auto [Name, Given] = Text.split('=');
      std::optional<uint64_t> Number = toWholeNumber(Given);
      if (Name == Text || Given.equals_insensitive("true"))
        Number = 1;
      else if (Given.equals_insensitive("false"))
        Number = 0;
      if (!Number)
        return makeError("the immediate {0} must be a whole number from 0 up, "
                         "true or false, not {1}",
                         quote(Name), quote(Given));
      Numbers[Name.lower()] = *Number;
    }
    R.Immediates = std::move(Numbers);
    return Error::success();
  }

  Error readElementwise(PromiseSet &Field) const {
    bool On = false;
    if (Error Err = read(On))
      return Err;
    On ? Field.insert(Promise::Elementwise) : Field.erase(Promise::Elementwise);
    return Error::success();
  }

  Error readScope(Request &R) const {
    if (Error Err = read(R.Scope))
      return Err;
    StringRef Text = Value.getAsString()->trim();
    R.OneAddressSpace =
        any_of(getTables(Records).Targets, [&](const Target &Arch) {
          return any_of(Arch.SyncScopes, [&](const SyncScope &Own) {
            return Own.OneAddressSpace.equals_insensitive(Text);
          });
        });
    return Error::success();
  }

  /// `[8 x float]` is an array of the type that the atomic works on.
  Error readType(Request &R) const {
    StringRef Text = Value.getAsString().value_or("").trim();
    uint64_t Length = 0;
    auto [Count, Element] = Text.split('x');
    if (!Count.consume_front("[") || !Element.consume_back("]") ||
        !to_integer(Count.trim(), Length, 10) || Length == 0)
      return read(R.Type);
    if (Error Err = KeyValue(Key, Element, Records).read(R.Type))
      return Err;
    if (R.Address == AddressKind::Scalar)
      R.Address = AddressKind::Array;
    return Error::success();
  }

private:
  static std::string toText(const json::Value &Given) {
    std::optional<StringRef> Text = Given.getAsString();
    return Text ? Text->str() : formatv("{0}", Given).str();
  }

  Error mustBe(StringRef What) const {
    // In quotes, a number would look like a string.
    std::string Text = toText(Value);
    return makeError("'{0}' must be {1}, not {2}", Key, What,
                     Value.getAsNumber() ? Text : quote(Text));
  }

  template <typename EnumT> Error parse(StringRef Text, EnumT &Field) const {
    return parseWord<EnumT>(Key, Text).moveInto(Field);
  }

  Error parse(StringRef Text, Operation &Field) const {
    if (std::optional<Operation> Known = Records.lookupOperation(Text)) {
      Field = *Known;
      return Error::success();
    }
    return unknownWord(Key, Text,
                       map_to_vector(getTables(Records).Operations,
                                     std::mem_fn(&OperationInfo::Name)));
  }

  static Error parse(StringRef Text, ValueType &Field) {
    return ValueType::parse(Text).moveInto(Field);
  }

  Error parse(StringRef Text, AtomicOrdering &Field) const {
    // No code is weaker than monotonic, which is right for these too.
    if (Text.equals_insensitive("unordered") ||
        Text.equals_insensitive("relaxed"))
      Text = "monotonic";
    return parseWord<AtomicOrdering>(Key, Text).moveInto(Field);
  }

  Error parse(StringRef Text, ScopeKind &Field) const {
    SmallVector<std::pair<StringRef, ScopeKind>, 32> Known;
    for (const Word<ScopeKind> &Portable : words<ScopeKind>())
      Known.emplace_back(Portable.Name, Portable.Value);
    for (const Target &Arch : getTables(Records).Targets)
      for (const SyncScope &Own : Arch.SyncScopes)
        for (StringRef Name : concat<const StringRef>(
                 Own.Names, Own.Aliases, ArrayRef(Own.OneAddressSpace)))
          if (!Name.empty())
            Known.emplace_back(Name, Own.Scope);
    for (auto [Name, Scope] : Known)
      if (Name.equals_insensitive(Text)) {
        Field = Scope;
        return Error::success();
      }
    return unknownWord(Key, Text, to_vector(make_first_range(Known)));
  }

  StringRef Key;
  const json::Value &Value;
  Catalog Records;
};

template <auto Field> static Error readField(const KeyValue &V, Request &R) {
  return V.read(R.*Field);
}

ArrayRef<RequestKey> getRequestKeys() {
  static constexpr RequestKey Keys[] = {
      {"name", "name", "The emitted function's name",
       readField<&Request::Name>},
      {"cpu", "name", "The processor, as llc's -mcpu, or a target ID",
       readField<&Request::CPU>},
      {"features", "list", "As llc's -mattr", readField<&Request::Features>},
      {"llvm", "major", "The release of LLVM that will compile the code",
       readField<&Request::LLVM>},
      {"intrinsic", "name", "Call this very intrinsic",
       readField<&Request::Intrinsic>},
      {"instruction", "name", "Do the op with this very instruction",
       readField<&Request::Instruction>},
      {"immediates", "list",
       "The intrinsic's flags and indices, as name=number",
       [](const KeyValue &V, Request &R) { return V.readImmediates(R); }},
      {"op", "name", "An atomicrmw operation, cmpxchg, load, store or fence",
       readField<&Request::Op>},
      {"type", "type", "In LLVM's syntax or its mangling",
       [](const KeyValue &V, Request &R) { return V.readType(R); }},
      {"coord_type", "type", "The type of an image's coordinates",
       readField<&Request::CoordType>},
      {"storage", "name",
       "generic, global, shared, cluster_shared, multimem, private, buffer "
       "or image",
       readField<&Request::Storage>},
      {"dim", "name", "An image's dimensions", readField<&Request::Dim>},
      {"ordering", "name", "As in LLVM IR; seq_cst by default",
       readField<&Request::Ordering>},
      {"failure_ordering", "name", "That of a cmpxchg that fails",
       readField<&Request::FailureOrdering>},
      {"scope", "name", "system, device, cluster, block, subgroup or thread",
       [](const KeyValue &V, Request &R) { return V.readScope(R); }},
      {"volatile", "bool", "Keep the access, as C's volatile does",
       readField<&Request::Volatile>},
      {"weak", "bool", "A cmpxchg may fail though the values are equal",
       readField<&Request::Weak>},
      {"used", "bool", "Whether the old value is read (default true)",
       readField<&Request::Used>},
      {"align", "bytes", "The address's alignment; by default the type's size",
       readField<&Request::Align>},
      {"promises", "list",
       "no_fine_grained_memory, no_remote_memory, ignore_denormal_mode, "
       "not_private, same_type_in_word, single_device",
       [](const KeyValue &V, Request &R) {
         return V.readPromises(R.Promises);
       }},
      {"elementwise", "bool", "Each element of a vector is atomic by itself",
       [](const KeyValue &V, Request &R) {
         return V.readElementwise(R.Promises);
       }},
      {"plain", "bool",
       "Emit the bare instruction, and warn of what LLVM loses",
       readField<&Request::Plain>},
      {"frontend", "name", "A front end's profile",
       readField<&Request::Frontend>},
      {"call", "name", "The front end's name for the atomic",
       readField<&Request::Call>},
      {"options", "list", "The front end's option words, left to right",
       readField<&Request::Options>},
      {"address", "kind", "scalar, element, array or array_pointer",
       readField<&Request::Address>},
  };
  return Keys;
}

} // namespace atomic_tblgen::detail

static Error unknownKey(StringRef Key) {
  SmallVector<StringRef, 32> Names;
  for (const RequestKey &Known : getRequestKeys())
    Names.push_back(Known.Name);
  return unknownWord("key", Key, Names);
}

static const RequestKey *findKey(StringRef Key) {
  for (const RequestKey &Known : getRequestKeys())
    if (Known.Name == Key)
      return &Known;
  return nullptr;
}

Error Request::set(StringRef Key, const json::Value &Value, Catalog Records) {
  const RequestKey *Known = findKey(Key);
  if (!Known)
    return unknownKey(Key);
  // Serializers write null for a field that was left alone.
  if (Value.kind() == json::Value::Null)
    return Error::success();
  return Known->Read(KeyValue(Key, Value, Records), *this);
}

Error Request::merge(const json::Object &Keys, Catalog Records) {
  // An object has no order, and neither the result nor the error may vary.
  SmallVector<StringRef, 32> Names;
  for (const auto &Entry : Keys)
    Names.push_back(Entry.first);
  sort(Names);

  Request Merged = *this;
  for (StringRef Name : Names)
    if (Error Err = Merged.set(Name, *Keys.get(Name), Records))
      return Err;
  *this = std::move(Merged);
  return Error::success();
}

Expected<json::Object> atomic_tblgen::detail::parseObject(StringRef Text) {
  constexpr size_t MaxBytes = 65536;
  if (Text.size() > MaxBytes)
    return makeError("the request is longer than {0} bytes", MaxBytes);
  // The JSON parser recurses on each bracket.
  constexpr size_t MaxBrackets = 256;
  if (Text.count('[') + Text.count('{') > MaxBrackets)
    return makeError("the request has more than {0} brackets", MaxBrackets);

  Expected<json::Value> Parsed = json::parse(Text);
  if (!Parsed)
    return makeError("not a JSON object on one line: {0}",
                     toString(Parsed.takeError()));
  if (!Parsed->getAsObject())
    return makeError("a request must be a JSON object");
  return std::move(*Parsed->getAsObject());
}

Error Request::mergeJSON(StringRef Text, Catalog Records) {
  Expected<json::Object> Keys = parseObject(Text);
  return Keys ? merge(*Keys, Records) : Keys.takeError();
}
