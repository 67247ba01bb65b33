cmake_minimum_required(VERSION 3.22)
project(listbench VERSION 1.2.0 LANGUAGES NONE
        DESCRIPTION "Compares ways of storing a list: queues and event lists")

# The strategies, as a header-only library. This needs nothing else.
include(cmake/library.cmake)

option(LISTBENCH_SUITE "Build the benchmark suite, and not only the library" ${PROJECT_IS_TOP_LEVEL})
if(NOT LISTBENCH_SUITE)
  return()
endif()

option(LISTBENCH_TESTS "Build the tests" OFF)
option(LISTBENCH_WERROR "Treat warnings as errors" OFF)
option(LISTBENCH_SANITIZE "Build the harness and its unit tests with the sanitizers" OFF)

include(cmake/toolchain.cmake)
include(cmake/modules.cmake)
include(cmake/programs.cmake)
include(cmake/sanitize.cmake)
include(cmake/package.cmake)

if(LISTBENCH_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
