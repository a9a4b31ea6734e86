//===- Fuzz.cpp - What the fuzzers share ----------------------------------===//

#include "Fuzz.h"
#include "atomic-tblgen/Builder.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Verifier.h"

using namespace llvm;

namespace atomic_tblgen::fuzz {

void require(bool Holds, const Twine &Claim) {
  if (Holds)
    return;
  errs() << "not true: " << Claim << '\n';
  std::abort();
}

bool refused(Error Err) {
  if (!Err)
    return false;
  std::string Message = toString(std::move(Err));
  require(!Message.empty() && Message.size() < 1000 && json::isUTF8(Message) &&
              Message.find_first_of("\r\n") == std::string::npos,
          "this is one short line: " + Message);
  return true;
}

static void checkFixes(const Request &Asked, const Answer &Given) {
  for (const Fix &Keys : Given.Fixes) {
    Request Fixed = Asked;
    Answer Better;
    require(!refused(Fixed.merge(Keys)) &&
                !refused(query(Fixed).moveInto(Better)) &&
                Better.Verdict == VerdictKind::Native,
            "this fix makes it native: " + describeFix(Keys));
  }
}

void checkRequest(const Request &Asked) {
  Answer Given;
  bool Malformed = refused(query(Asked).moveInto(Given));
  if (!Malformed) {
    require(Given.Reason.empty() == (Given.Verdict == VerdictKind::Native),
            "all but native answers have a reason");
    nulls() << toJSON(Given);
    checkFixes(Asked, Given);
  }

  LLVMContext Context;
  Module M("fuzz", Context);
  Error Failure = createAtomicFunction(M, Asked).takeError();
  bool Unsupported = Failure.isA<UnsupportedError>();
  std::string Message = toStringWithoutConsuming(Failure);
  require(Unsupported ==
              (!Malformed && Given.Verdict == VerdictKind::Unsupported),
          "the builder refuses what the query does: " + Message);
  if (refused(std::move(Failure))) {
    require(Unsupported || Malformed || !Asked.Name.empty(),
            "only its name can keep an accepted request from being built: " +
                Message);
    require(M.empty() && M.getTargetTriple().empty(),
            "a failure leaves the module as it was");
    return;
  }
  require(!Malformed, "a malformed request is not built");
  require(!verifyModule(M, &errs()), "what is built verifies");
}

} // namespace atomic_tblgen::fuzz

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  FuzzedDataProvider Input(Data, Size);
  atomic_tblgen::fuzz::tryInput(Input);
  return 0;
}
