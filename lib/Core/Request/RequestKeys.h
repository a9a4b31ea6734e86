//===- RequestKeys.h - The keys of a request --------------------*- C++ -*-===//

#ifndef ATOMIC_TBLGEN_CORE_REQUEST_REQUESTKEYS_H
#define ATOMIC_TBLGEN_CORE_REQUEST_REQUESTKEYS_H

#include "atomic-tblgen/Request.h"

namespace atomic_tblgen::detail {

/// Parses JSON within the limits of a request.
llvm::Expected<llvm::json::Object> parseObject(StringRef Text);

class KeyValue;

struct RequestKey {
  StringRef Name;
  StringRef ValueName; ///< For --help; flags treat `bool` and `list` apart.
  StringRef Help;
  llvm::Error (*Read)(const KeyValue &, Request &);
};

ArrayRef<RequestKey> getRequestKeys();

} // namespace atomic_tblgen::detail

#endif
