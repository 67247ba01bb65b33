# The C++ peers allocate through operator new, which only a C++ program can make fail.
listbench_add_test(peers peers/refusals.cpp)
if(BOOST_INCLUDE_DIR)
  target_compile_definitions(test-peers PRIVATE WITH_BOOST)
  target_include_directories(test-peers SYSTEM PRIVATE "${BOOST_INCLUDE_DIR}")
endif()
