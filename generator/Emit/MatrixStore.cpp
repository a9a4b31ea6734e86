//===- MatrixStore.cpp - A matrix that holds each part once ---------------===//

#include "Emit/MatrixStore.h"
#include "llvm/ADT/SmallVectorExtras.h"

using namespace llvm;

namespace atomic_tblgen::generator {

SmallVector<unsigned, 8> flatten(const MatrixAnswer &Answer) {
  return {unsigned(Answer.Verdict),
          unsigned(Answer.Done),
          Answer.Instruction,
          Answer.Reason,
          Answer.Warnings,
          Answer.Kinds,
          Answer.Losses};
}

SmallVector<unsigned, 24> flatten(const Cell &Tiers) {
  SmallVector<unsigned, 24> Numbers;
  for (const Tier &Each : Tiers)
    Numbers.append({Each.Needs, Each.Answer, Each.IR});
  return Numbers;
}

MatrixStore::MatrixStore() {
  Stored.Texts.emplace_back();
  Stored.Listings.add({});
}

unsigned MatrixStore::addText(StringRef Text) {
  if (Text.empty())
    return 0;
  auto [Entry, IsNew] = TextIndex.try_emplace(Text, Stored.Texts.size());
  if (IsNew)
    Stored.Texts.push_back(Text.str());
  return Entry->second;
}

unsigned MatrixStore::addAnswer(const MatrixAnswer &Answer) {
  unsigned Index = AnswerIndex.add(flatten(Answer));
  if (Index == Stored.Answers.size())
    Stored.Answers.push_back(Answer);
  return Index;
}

unsigned MatrixStore::addCell(const Cell &Tiers) {
  unsigned Index = CellIndex.add(flatten(Tiers));
  if (Index == Stored.Cells.size())
    Stored.Cells.push_back(Tiers);
  return Index;
}

void MatrixStore::append(Matrix Other) {
  // Each of these leads from an index in Other to one here.
  auto Texts = map_to_vector<0>(Other.Texts,
                                [&](StringRef Text) { return addText(Text); });
  auto Listings = map_to_vector<0>(
      Other.Listings.getLists(), [&](ArrayRef<unsigned> Lines) {
        return addListing(map_to_vector<16>(
            Lines, [&](unsigned Line) { return Texts[Line]; }));
      });
  auto Answers = map_to_vector<0>(Other.Answers, [&](MatrixAnswer Each) {
    for (unsigned *Text : {&Each.Instruction, &Each.Reason, &Each.Warnings,
                           &Each.Kinds, &Each.Losses})
      *Text = Texts[*Text];
    return addAnswer(Each);
  });
  auto Cells = map_to_vector<0>(Other.Cells, [&](Cell &Tiers) {
    for (Tier &Each : Tiers)
      Each = {Each.Needs, Answers[Each.Answer], Listings[Each.IR]};
    return addCell(Tiers);
  });
  for (MatrixRow &Row : Other.Rows) {
    for (unsigned &Each : concat<unsigned>(Row.Cells, Row.PlainCells))
      Each = Cells[Each];
    addRow(std::move(Row));
  }
}

} // namespace atomic_tblgen::generator
