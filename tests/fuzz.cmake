# The readers' fuzz target on its stored inputs, under the sanitizers.
file(GLOB reader_files CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/bench/input/*.c")
file(GLOB reader_inputs CONFIGURE_DEPENDS fuzz/readers/*)
add_executable(test-fuzz-readers fuzz/readers.c fuzz/prefixes.c ${reader_files})
target_include_directories(test-fuzz-readers PRIVATE "${PROJECT_SOURCE_DIR}/tests")
target_compile_options(test-fuzz-readers PRIVATE -Og ${LISTBENCH_SANITIZER_FLAGS})
target_link_options(test-fuzz-readers PRIVATE ${LISTBENCH_SANITIZER_FLAGS})
target_link_libraries(test-fuzz-readers PRIVATE listbench_core)
add_test(NAME fuzz-readers COMMAND test-fuzz-readers ${reader_inputs})
