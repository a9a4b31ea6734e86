//===- Libraries.cpp - Knowing a vendor's code by its names ---------------===//

#include "Analysis/Libraries.h"
#include "Core/Words/Messages.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace atomic_tblgen::detail {

namespace {

struct Mark {
  StringRef Text;
  StringRef Library;
};

} // namespace

constexpr StringLiteral HIP = "HIP's headers";
constexpr StringLiteral OpenMP = "OpenMP's device runtime";
constexpr StringLiteral ROCm = "ROCm's device libraries";
constexpr StringLiteral Rust = "Rust's standard library";
constexpr StringLiteral Zig = "Zig's standard library";

constexpr Mark RustFolders[] = {{"/library/core/src/", Rust},
                                {"/library/alloc/src/", Rust},
                                {"/library/std/src/", Rust},
                                {"/library/stdarch/crates/", Rust},
                                {"/library/compiler-builtins/", Rust}};

/// Only for a file of Zig's, since any project may have such a folder.
constexpr Mark ZigFolders[] = {{"/lib/std/", Zig},
                               {"/lib/compiler_rt/", Zig},
                               {"/zig/std/", Zig},
                               {"/zig/compiler_rt/", Zig}};

constexpr Mark ToolkitFolders[] = {
    {"/lib/clang/", "clang's headers"},
    {"/include/c++/", "the C++ library"},
    {"/include/cccl/", "CUDA's C++ libraries"},
    {"/include/cuda/std/", "CUDA's C++ libraries"},
    {"/include/hip/amd_detail/", HIP},
    {"-linux/include/", "CUDA's headers"}};

constexpr Mark FunctionPrefixes[] = {{"__assert_fail", HIP},
                                     {"__assertfail", HIP},
                                     {"__hip_", HIP},
                                     {"__asan_", ROCm},
                                     {"__ockl_", ROCm},
                                     {"__ocml_", ROCm},
                                     {"__kmpc_", OpenMP},
                                     {"__llvm_omp_", OpenMP},
                                     {"_ZN4ompx", OpenMP},
                                     {"ompx_", OpenMP},
                                     {"omp_destroy_", OpenMP},
                                     {"omp_get_", OpenMP},
                                     {"omp_init_", OpenMP},
                                     {"omp_set_", OpenMP},
                                     {"omp_test_", OpenMP},
                                     {"omp_unset_", OpenMP},
                                     {"__clc_", "libclc"},
                                     {"__nv_", "CUDA's libdevice"},
                                     {"_ZN4core4sync6atomic", Rust}};

static StringRef findFolder(ArrayRef<Mark> Folders, StringRef Path) {
  for (const Mark &Each : Folders)
    // rustc may name a file from its own root, with nothing before that.
    if (Path.contains(Each.Text) ||
        (Each.Library == Rust && Path.starts_with(Each.Text.drop_front())))
      return Each.Library;
  return "";
}

static StringRef findLanguageLibrary(StringRef Path) {
  return Path.ends_with(".zig") ? findFolder(ZigFolders, Path)
                                : findFolder(RustFolders, Path);
}

bool isLanguageLibrary(StringRef Path) {
  return !findLanguageLibrary(Path).empty();
}

bool isToolkitHeader(StringRef Path) {
  return sys::path::filename(Path).starts_with("__") ||
         isLanguageLibrary(Path) || !findFolder(ToolkitFolders, Path).empty();
}

std::string nameLibraryOfFile(StringRef Path) {
  for (StringRef Known :
       {findLanguageLibrary(Path), findFolder(ToolkitFolders, Path)})
    if (!Known.empty())
      return Known.str();
  // As `#include <rocprim/...>` names it, or else by the file's own folder.
  auto [Name, Rest] = Path.rsplit("/include/").second.split('/');
  return quote(Rest.empty() ? sys::path::parent_path(Path) : Name);
}

StringRef nameLibraryOfFunction(StringRef Name) {
  for (const Mark &Each : FunctionPrefixes)
    if (Name.starts_with(Each.Text))
      return Each.Library;
  return "";
}

} // namespace atomic_tblgen::detail
