# Compilers, flags and libraries.

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Release, RelWithDebInfo or Debug" FORCE)
endif()
# -O2 is what distributions and most programs build with; CMake's own default is -O3.
set(CMAKE_C_FLAGS_RELEASE "-O2 -DNDEBUG" CACHE STRING "C flags of a release build")
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG" CACHE STRING "C++ flags of a release build")
enable_language(C CXX)

set(CMAKE_C_STANDARD 17)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
add_compile_options(-Wall -Wextra -Wconversion $<$<BOOL:${LISTBENCH_WERROR}>:-Werror>)
add_link_options(LINKER:--as-needed)

set(LISTBENCH_SANITIZER_FLAGS -fsanitize=address,undefined,float-cast-overflow
                              -fno-sanitize-recover=all -fno-omit-frame-pointer)

find_package(PkgConfig REQUIRED)
pkg_check_modules(GLIB REQUIRED IMPORTED_TARGET glib-2.0>=2.72)
pkg_check_modules(GMODULE REQUIRED IMPORTED_TARGET gmodule-no-export-2.0)
pkg_check_modules(JSON REQUIRED IMPORTED_TARGET json-c>=0.15)
find_library(CSV_LIBRARY csv REQUIRED)
find_path(CSV_INCLUDE_DIR csv.h REQUIRED)
find_package(ZLIB REQUIRED)
find_package(benchmark REQUIRED)
find_path(BOOST_INCLUDE_DIR boost/circular_buffer.hpp)
