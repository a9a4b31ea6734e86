//===- Packing.cpp - The page's large tables, in few bytes ----------------===//

#include "Emit/Packing.h"
#include "llvm/ADT/StringMap.h"

using namespace llvm;

namespace atomic_tblgen::generator {

void PackedLists::add(ArrayRef<unsigned> List) {
  constexpr StringLiteral Digits =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  constexpr unsigned Base = 32; // A digit from here on says that more follow.
  Last.resize(std::max(Last.size(), List.size()));
  for (auto [Number, Before] : zip(List, Last)) {
    // The sign is the lowest bit.
    uint64_t Left = Number >= Before ? uint64_t(Number - Before) * 2
                                     : uint64_t(Before - Number) * 2 + 1;
    for (; Left >= Base; Left /= Base)
      Text += Digits[Base + Left % Base];
    Text += Digits[Left];
    Before = Number;
  }
  Text += ';';
}

void PackedLists::write(json::OStream &J, StringRef Key) const {
  J.attributeBegin(Key);
  J.rawValue([&](raw_ostream &OS) { OS << '"' << Text << '"'; });
  J.attributeEnd();
}

void writePhrased(json::OStream &J, ArrayRef<std::string> Texts) {
  StringMap<unsigned> Known;
  PackedLists Packed;
  J.attributeArray("phrases", [&] {
    for (StringRef Rest : Texts) {
      SmallVector<unsigned, 16> Parts;
      while (!Rest.empty()) {
        StringRef Phrase = Rest.take_front(Rest.find_first_of(",;:\n", 1));
        Rest = Rest.drop_front(Phrase.size());
        auto [Entry, IsNew] = Known.try_emplace(Phrase, Known.size());
        if (IsNew)
          J.value(Phrase);
        Parts.push_back(Entry->second);
      }
      Packed.add(Parts);
    }
  });
  Packed.write(J, "texts");
}

} // namespace atomic_tblgen::generator
