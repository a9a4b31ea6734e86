add_test_program(release-0.1-c-client 0.1/client.c atomic-tblgen::C)
# That release took LLVM 22 alone, and its C++ sample is written for it.
if(LLVM_VERSION_MAJOR GREATER_EQUAL 22)
  add_test_program(release-0.1-histogram 0.1/Histogram.cpp atomic-tblgen::IR)
endif()
foreach(records Standalone MoreAMDGPU MoreNVPTX)
  add_atomic_ir_for_catalog(release-0.1-${records} 0.1/Records/${records}.td)
endforeach()
