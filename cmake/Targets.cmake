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
    $<$<COMPILE_LANGUAGE:CXX>:-fno-exceptions -fno-semantic-interposition>
    $<$<AND:$<COMPILE_LANGUAGE:CXX>,$<NOT:$<BOOL:${LLVM_ENABLE_RTTI}>>>:-fno-rtti>
    # GCC objects to LLVM's idiom `return std::move(Err)`, and LLVM silences it too.
    $<$<COMPILE_LANG_AND_ID:CXX,GNU>:-Wno-redundant-move>)
endfunction()

# The libraries use LLVM as its own tools do. The generator cannot: libLLVM has
# no TableGen, and a program must not hold two copies of Support.
if(LLVM_LINK_LLVM_DYLIB)
  set(ATOMIC_TBLGEN_LLVM_SUPPORT LLVM)
  set(ATOMIC_TBLGEN_LLVM_IR LLVM)
else()
  set(ATOMIC_TBLGEN_LLVM_SUPPORT LLVMSupport)
  llvm_map_components_to_libnames(ATOMIC_TBLGEN_LLVM_IR
    AsmParser BitReader BitWriter Core IRReader TargetParser TransformUtils)
endif()
