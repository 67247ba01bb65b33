# shellcheck shell=bash
# For tests that build something: they use the compilers of the build under test.

# cached NAME: the value of a variable in that build's CMake cache.
cached() { sed -n "s/^$1:[A-Z]*=//p" "$BUILD/CMakeCache.txt"; }

CC=$(cached CMAKE_C_COMPILER)
CXX=$(cached CMAKE_CXX_COMPILER)
export CC CXX

# copy_source FOLDER: what a build needs of the project.
copy_source() {
    mkdir -p "$1"
    cp -r "$SOURCE"/{CMakeLists.txt,bench,benchmarks,cmake,docs,examples,impl,scripts} "$1"
}
