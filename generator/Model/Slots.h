//===- Slots.h - Checks of the {slots} in templates -------------*- C++ -*-===//

#ifndef ATOMIC_TBLGEN_GENERATOR_MODEL_SLOTS_H
#define ATOMIC_TBLGEN_GENERATOR_MODEL_SLOTS_H

#include "Core/Catalog/Rules.h"
#include "Model/Loader.h"

namespace atomic_tblgen::generator {

/// Reports a {slot} of \p Template that no Spelling or OperationField fills, \p
/// Others aside.
void checkSlots(Loader &L, const Record *Def, StringRef Template,
                unsigned Target, ArrayRef<StringRef> Others = {});

/// Reports a {slot} of \p Template that is not closed, or not among \p Known.
void checkOwnSlots(Loader &L, const Record *Def, StringRef Template,
                   ArrayRef<StringRef> Known);

/// Whether \p Slot, which is a part of \p Template, may not be empty for \p C.
bool isRequired(const Model &M, StringRef Template, StringRef Slot,
                const Case &C);

/// Reports at \p Def a required slot that stays empty for \p C on one of
/// \p Variants. \p Source has the template. Returns false if it reported one.
bool checkFilled(Loader &L, const Record *Def, const Record *Source,
                 StringRef Template, const Case &C, const VariantSet &Variants);

/// The same for every case of a rule.
void checkFilled(Loader &L, const Record *Def, StringRef Template,
                 const Target &Arch, const Condition &When);

} // namespace atomic_tblgen::generator

#endif
