//===- Sentence.cpp - Text whose topics stay data -------------------------===//

#include "Core/Words/Sentence.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace atomic_tblgen::detail {

Sentence &Sentence::operator+=(const Sentence &More) {
  copy_if(More.Parts, std::back_inserter(Parts),
          [](const Part &Each) { return !Each.Text.empty(); });
  return *this;
}

Sentence Sentence::generalize(EnumSet<Topic> Topics) const {
  Sentence General = *this;
  for (Part &Each : General.Parts)
    if (Topics.contains(Each.About))
      Each.Text = Each.General;
  return General;
}

std::string Sentence::str() const {
  return str([](const Part &Each) { return StringRef(Each.Text); });
}

std::string Sentence::str(function_ref<StringRef(const Part &)> Spell) const {
  std::string Text;
  for (const Part &Each : Parts)
    Text += Spell(Each);
  return Text;
}

Sentence fillSentence(StringRef Format, ArrayRef<Sentence> Values) {
  Sentence Filled;
  Filled.Parts.reserve(2 * Values.size() + 2);
  while (!Format.empty()) {
    auto [Literal, Rest] = Format.split('{');
    if (!Literal.empty())
      Filled.Parts.push_back({Topic::None, Literal.str(), ""});
    if (!Rest.empty())
      Filled += Values[Rest.front() - '0'];
    Format = Rest.split('}').second;
  }
  return Filled;
}

} // namespace atomic_tblgen::detail
