atomic_tblgen_precompile(AtomicTestHeaders ${ATOMIC_TBLGEN_IR_HEADERS} gmock/gmock.h)
if(TARGET AtomicTestHeaders)
  target_link_libraries(AtomicTestHeaders PRIVATE GTest::gmock)
  target_compile_options(AtomicTestHeaders PRIVATE -O0)
endif()

function(add_unit_tests name)
  add_executable(${name} ${ARGN})
  atomic_tblgen_configure(${name})
  atomic_tblgen_use_precompiled(AtomicTestHeaders ${name})
  target_link_libraries(${name} PRIVATE AtomicIR GTest::gmock GTest::gtest_main)
  # Tests gain nothing from the optimizer, and build much sooner without it.
  target_compile_options(${name} PRIVATE -O0)
  set_target_properties(${name} PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
  add_dependencies(atomic-tblgen-test-depends ${name})
endfunction()

add_unit_tests(AtomicUnitTests
  ArithmeticTest.cpp
  AsmSyntaxTest.cpp
  BuilderTest.cpp
  CatalogTest.cpp
  FuzzRegressionTest.cpp
  KernelTest.cpp
  NameHashTest.cpp
  PropertyTest.cpp
  QueryTest.cpp
  RequestTest.cpp
  ValueTypeTest.cpp)

add_unit_tests(AtomicEmulationTests
  Emulation.cpp
  EmulationTest.cpp
  ShortcutTest.cpp)
add_catalog(AtomicEmulationTests WordMachine.td --target=word-machine)

configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)
