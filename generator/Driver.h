//===- Driver.h - Parse, load, emit, write ----------------------*- C++ -*-===//

#ifndef ATOMIC_TBLGEN_GENERATOR_DRIVER_H
#define ATOMIC_TBLGEN_GENERATOR_DRIVER_H

namespace atomic_tblgen::generator {

/// Returns the exit status.
int run(int Argc, char **Argv);

} // namespace atomic_tblgen::generator

#endif
