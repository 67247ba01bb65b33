add_library(listbench_strategies INTERFACE)
add_library(listbench::strategies ALIAS listbench_strategies)
target_include_directories(listbench_strategies INTERFACE
                           "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/impl>")
