# All of atomic-ir but its catalog, so that tests can link it with another.
add_library(AtomicIRToolObjects OBJECT
  atomic-ir/Check.cpp
  atomic-ir/Emit.cpp
  atomic-ir/Query.cpp
  atomic-ir/Requests.cpp
  atomic-ir/main.cpp)
atomic_tblgen_configure(AtomicIRToolObjects)

add_executable(atomic-ir)
add_executable(atomic-tblgen::atomic-ir ALIAS atomic-ir)
target_link_libraries(atomic-ir PRIVATE
  AtomicIRToolObjects AtomicToolObjects AtomicIR)
