//===- RequestText.cpp - A line of JSON, through to verified IR -----------===//

#include "Fuzz.h"

namespace atomic_tblgen::fuzz {

void tryInput(FuzzedDataProvider &Input) {
  Request Asked;
  if (!refused(Asked.mergeJSON(Input.ConsumeRemainingBytesAsString())))
    checkRequest(Asked);
}

} // namespace atomic_tblgen::fuzz
