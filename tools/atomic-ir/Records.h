//===- Records.h - The catalog that the commands use ------------*- C++ -*-===//

#ifndef ATOMIC_TBLGEN_TOOLS_RECORDS_H
#define ATOMIC_TBLGEN_TOOLS_RECORDS_H

#include "atomic-tblgen/Catalog.h"

namespace atomic_tblgen::tool {

/// Reads the file that --records names, if any. Prints any errors, and returns
/// true if there were some.
bool loadRecords(const char *Argv0);

/// That file's catalog, or else the built-in one.
Catalog getRecords();

} // namespace atomic_tblgen::tool

#endif
