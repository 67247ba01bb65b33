# Tests are found, not listed:
#   unit/NAME.c    a cmocka program, linked with the suite's library
#   cli/NAME.sh    a script that uses the built program as a user would
#   NAME.cmake     tests that need to be built in their own way

pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)

# A cmocka program. It lies beside listbench, so it finds modules/ and share/ as listbench does.
function(listbench_add_test name)
  add_executable(test-${name} ${ARGN})
  target_include_directories(test-${name} PRIVATE "${PROJECT_SOURCE_DIR}/tests")
  target_compile_definitions(test-${name} PRIVATE "SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\"")
  target_link_libraries(test-${name} PRIVATE listbench_core PkgConfig::CMOCKA)
  add_test(NAME ${name} COMMAND test-${name})
  set_tests_properties(${name} PROPERTIES TIMEOUT 600)
endfunction()

file(GLOB unit_tests CONFIGURE_DEPENDS unit/*.c)
foreach(file IN LISTS unit_tests)
  cmake_path(GET file STEM name)
  listbench_add_test(${name} "${file}")
endforeach()

file(GLOB cli_tests CONFIGURE_DEPENDS cli/*.sh)
foreach(file IN LISTS cli_tests)
  cmake_path(GET file STEM name)
  add_test(NAME cli-${name} COMMAND bash "${file}" "${PROJECT_BINARY_DIR}")
  set_tests_properties(cli-${name} PROPERTIES TIMEOUT 900)
endforeach()

file(GLOB fragments CONFIGURE_DEPENDS *.cmake)
foreach(file IN LISTS fragments)
  include("${file}")
endforeach()
