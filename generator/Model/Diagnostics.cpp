//===- Diagnostics.cpp - Errors in records, reported together -------------===//

#include "Model/Diagnostics.h"
#include "llvm/TableGen/Error.h"
#include "llvm/TableGen/Record.h"

using namespace llvm;
using namespace atomic_tblgen::generator;

void Diagnostics::error(const Record *At, const Twine &Message) {
  error(At, Message, nullptr, "");
}

void Diagnostics::error(const Record *At, const Twine &Message,
                        const Record *Other, const Twine &Note) {
  Errors.push_back({At, Message.str(), Other, Note.str()});
}

static ArrayRef<SMLoc> locate(const Record *At, const SMLoc &Start) {
  return At && !At->getLoc().empty() ? At->getLoc() : ArrayRef(Start);
}

bool Diagnostics::flush() {
  SMLoc Start = SMLoc::getFromPointer(
      SrcMgr.getMemoryBuffer(SrcMgr.getMainFileID())->getBufferStart());
  auto Key = [&](const Entry &Each) {
    SMLoc Loc = locate(Each.At, Start).front();
    return std::tuple(SrcMgr.FindBufferContainingLoc(Loc), Loc.getPointer(),
                      StringRef(Each.Message),
                      Each.Other ? Each.Other->getID() : 0);
  };
  sort(Errors, [&](const Entry &L, const Entry &R) { return Key(L) < Key(R); });

  const Entry *Previous = nullptr;
  for (const Entry &Each : Errors) {
    // A shared record is read once for each of its users.
    if (Previous && Key(*Previous) == Key(Each))
      continue;
    Previous = &Each;
    PrintError(locate(Each.At, Start), Each.Message);
    if (Each.Other)
      PrintNote(locate(Each.Other, Start), Each.Note);
  }
  return !std::exchange(Errors, {}).empty();
}
