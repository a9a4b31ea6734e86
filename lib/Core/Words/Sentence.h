//===- Sentence.h - Text whose topics stay data -----------------*- C++ -*-===//
//
// One sentence may have to stand for many processors or many atomics. It keeps
// the parts that name them, so that no code has to search its words.
//
//===----------------------------------------------------------------------===//

#ifndef ATOMIC_TBLGEN_CORE_WORDS_SENTENCE_H
#define ATOMIC_TBLGEN_CORE_WORDS_SENTENCE_H

#include "atomic-tblgen/Words.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include <string>
#include <vector>

namespace atomic_tblgen::detail {

/// What a part of a sentence names.
enum class Topic : uint8_t {
  None,
  Release,
  Subtarget, ///< The one that the sentence is about, with its features.
  Processor, ///< Its name alone.
  Atomic,    ///< The operation, type, storage or instruction at hand.
};

class Sentence {
public:
  struct Part {
    Topic About;
    std::string Text;
    llvm::StringRef General; ///< Replaces Text in a generalized sentence.

    bool operator==(const Part &R) const {
      return About == R.About && Text == R.Text;
    }
  };

  Sentence() = default;
  Sentence(Topic About, std::string Text, llvm::StringRef General = "") {
    Parts.push_back({About, std::move(Text), General});
  }
  Sentence(std::string Text) : Sentence(Topic::None, std::move(Text)) {}
  Sentence(llvm::StringRef Text) : Sentence(Text.str()) {}
  Sentence(const char *Text) : Sentence(std::string(Text)) {}
  explicit Sentence(uint64_t Number) : Sentence(std::to_string(Number)) {}

  Sentence &operator+=(const Sentence &More);
  bool operator==(const Sentence &R) const { return Parts == R.Parts; }
  /// Whether it was composed of \p First, and then perhaps of more.
  bool startsWith(const Sentence &First) const {
    return llvm::ArrayRef(Parts)
        .take_front(First.Parts.size())
        .equals(First.Parts);
  }
  bool opensWith(Topic About) const {
    return !Parts.empty() && Parts.front().About == About;
  }

  /// The same, with the general words for \p Topics.
  Sentence generalize(EnumSet<Topic> Topics) const;

  std::string str() const;
  std::string
  str(llvm::function_ref<llvm::StringRef(const Part &)> Spell) const;

private:
  friend Sentence fillSentence(llvm::StringRef Format,
                               llvm::ArrayRef<Sentence> Values);

  std::vector<Part> Parts;
};

Sentence fillSentence(llvm::StringRef Format, llvm::ArrayRef<Sentence> Values);

/// Like formatv, for the slots {0} to {9}.
template <typename... Ts>
Sentence compose(llvm::StringRef Format, const Ts &...Values) {
  return fillSentence(Format, {Sentence(Values)...});
}

/// "LLVM 22".
inline Sentence mentionRelease(unsigned Release) {
  return {Topic::Release, "LLVM " + std::to_string(Release)};
}

} // namespace atomic_tblgen::detail

#endif
