add_executable(AtomicUnitTests
  FuzzRegressionTest.cpp
  NameHashTest.cpp
  ValueTypeTest.cpp)
atomic_tblgen_configure(AtomicUnitTests)
target_link_libraries(AtomicUnitTests PRIVATE AtomicIR GTest::gmock GTest::gtest_main)
# Tests gain nothing from the optimizer, and build much sooner without it.
target_compile_options(AtomicUnitTests PRIVATE -O0)
set_target_properties(AtomicUnitTests PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
add_dependencies(atomic-tblgen-test-depends AtomicUnitTests)
configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)
