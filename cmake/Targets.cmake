# How this project's own targets are compiled. Nothing here reaches a user's.

function(atomic_tblgen_configure target)
  target_compile_features(${target} PUBLIC cxx_std_17)
  set_target_properties(${target} PROPERTIES
    CXX_STANDARD 17 CXX_EXTENSIONS OFF POSITION_INDEPENDENT_CODE ON)
  target_include_directories(${target} PRIVATE
    "${atomic-tblgen_SOURCE_DIR}/include" "${atomic-tblgen_SOURCE_DIR}/lib")
  target_include_directories(${target} SYSTEM PRIVATE ${LLVM_INCLUDE_DIRS})
  if(ATOMIC_TBLGEN_TREAT_AS_LLVM)
    target_compile_definitions(${target} PRIVATE
      ATOMIC_TBLGEN_TREAT_AS_LLVM=${ATOMIC_TBLGEN_TREAT_AS_LLVM})
  endif()
  target_compile_options(${target} PRIVATE
    -Wall -Wextra $<$<BOOL:${ATOMIC_TBLGEN_WERROR}>:-Werror>
    # The plugin must also load into an LLVM that has no RTTI, as rustc's.
    $<$<COMPILE_LANGUAGE:CXX>:-fno-exceptions -fno-rtti -fno-semantic-interposition>
    # GCC objects to LLVM's idiom `return std::move(Err)`, and LLVM silences it too.
    $<$<COMPILE_LANG_AND_ID:CXX,GNU>:-Wno-redundant-move>)
endfunction()

# The libraries use LLVM as its own tools do.
if(LLVM_LINK_LLVM_DYLIB)
  # libLLVM has no TableGen, and that target would bring a second copy of Support.
  set(ATOMIC_TBLGEN_LLVM_TABLEGEN $<TARGET_FILE:LLVMTableGen> LLVM)
  set(ATOMIC_TBLGEN_LLVM_SUPPORT LLVM)
  set(ATOMIC_TBLGEN_LLVM_IR LLVM)
else()
  set(ATOMIC_TBLGEN_LLVM_TABLEGEN LLVMTableGen)
  set(ATOMIC_TBLGEN_LLVM_SUPPORT LLVMSupport)
  llvm_map_components_to_libnames(ATOMIC_TBLGEN_LLVM_IR
    Analysis AsmParser BitReader BitWriter Core Demangle IRReader Object TargetParser TransformUtils)
  llvm_map_components_to_libnames(ATOMIC_TBLGEN_LLVM_ASSEMBLERS
    AllTargetsAsmParsers AllTargetsDescs AllTargetsInfos)
endif()

# atomic_tblgen_precompile(<name> <header>...)
#
# Parsing LLVM's headers is most of the work of building and of linting, so a
# developer's build does that once for each <name>.
function(atomic_tblgen_precompile name)
  if(ATOMIC_TBLGEN_PRECOMPILE_HEADERS)
    file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/Empty.cpp" CONTENT "")
    add_library(${name} OBJECT EXCLUDE_FROM_ALL "${PROJECT_BINARY_DIR}/Empty.cpp")
    atomic_tblgen_configure(${name})
    list(TRANSFORM ARGN REPLACE ".+" "<\\0>")
    target_precompile_headers(${name} PRIVATE ${ARGN})
  endif()
endfunction()

function(atomic_tblgen_use_precompiled name)
  if(ATOMIC_TBLGEN_PRECOMPILE_HEADERS)
    foreach(target IN LISTS ARGN)
      target_precompile_headers(${target} REUSE_FROM ${name})
      # CMake gives a program -fPIE, and the two must agree.
      target_compile_options(${target} PRIVATE -fPIC)
    endforeach()
  endif()
endfunction()

set(ATOMIC_TBLGEN_SUPPORT_HEADERS
  llvm/ADT/StringExtras.h llvm/ADT/StringSet.h llvm/Support/CommandLine.h
  llvm/Support/FormatVariadic.h llvm/Support/JSON.h llvm/Support/SourceMgr.h map set)
set(ATOMIC_TBLGEN_IR_HEADERS ${ATOMIC_TBLGEN_SUPPORT_HEADERS}
  llvm/IR/IRBuilder.h llvm/IR/IntrinsicInst.h llvm/IR/Module.h)
atomic_tblgen_precompile(AtomicSupportHeaders ${ATOMIC_TBLGEN_SUPPORT_HEADERS})
atomic_tblgen_precompile(AtomicIRHeaders ${ATOMIC_TBLGEN_IR_HEADERS})
