# Four programs that use listbench's strategies, and nothing else of it.
#
#   cmake -S . -B build                        with an installed listbench
#   cmake -S . -B build -DLISTBENCH_GIT=URL    fetching it from a git repository
cmake_minimum_required(VERSION 3.22)
project(listbench_examples LANGUAGES C CXX)

if(LISTBENCH_GIT)
  include(FetchContent)
  FetchContent_Declare(listbench GIT_REPOSITORY "${LISTBENCH_GIT}" GIT_TAG origin/HEAD)
  FetchContent_MakeAvailable(listbench)
else()
  find_package(listbench 1 REQUIRED)
endif()

add_executable(waiting_line waiting_line.c)
target_link_libraries(waiting_line PRIVATE listbench::strategies)

add_executable(timeouts timeouts.c)
target_link_libraries(timeouts PRIVATE listbench::strategies)

add_executable(one_source one_source.c)
target_link_libraries(one_source PRIVATE listbench::strategies)

add_executable(event_list event_list.cpp)
target_compile_features(event_list PRIVATE cxx_std_17)
target_link_libraries(event_list PRIVATE listbench::strategies)
