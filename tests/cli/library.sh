#!/usr/bin/env bash
# The strategies as a header-only library, in other people's programs.
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/../support/cli.sh"
# shellcheck source=tests/support/building.sh
source "$SOURCE/tests/support/building.sh"

# With these, looking for a dependency of the suite is an error.
ALONE=(-DCMAKE_DISABLE_FIND_PACKAGE_{PkgConfig,benchmark,ZLIB}"=ON")
STRICT=(-O2 -Wall -Wextra -Wconversion -Wshadow -pedantic -Werror)

examples_work() {
    expect 0 cmake -S "$SOURCE/examples/library" -B user "${ALONE[@]}" "$@"
    expect 0 cmake --build user
    expect 0 user/waiting_line
    same "$(paste -sd, out)" "first came at 0.5,second came at 1.25,third came at 4"
    expect 0 user/event_list
    same "$(paste -sd, out)" "event 2 at 10,event 3 at 12,event 1 at 12"
}

test_find_package_finds_a_library_that_was_moved() {
    copy_source source
    expect 0 cmake -S source -B build -DLISTBENCH_SUITE=OFF "${ALONE[@]}"
    expect 0 cmake --install build --prefix "$PWD/first"
    rm -r source build
    mv first "my prefix"
    examples_work -DCMAKE_PREFIX_PATH="$PWD/my prefix"
    has user/CMakeCache.txt "$PWD/my prefix/share/cmake/listbench"
}

test_fetch_content_brings_only_the_library() {
    copy_source source
    git -C source init -q
    git -C source add -A
    git -C source -c user.name=test -c user.email=test@example.invalid -c commit.gpgsign=false \
        commit -qm test
    examples_work -DLISTBENCH_GIT="file://$PWD/source"
    expect 0 cmake --install user --prefix "$PWD/prefix"
    [[ ! -e prefix ]] || fail "installing the user's project installed listbench"
}

test_a_header_needs_only_list_h() {
    local header name
    cp "$SOURCE/impl/list.h" .
    for header in "$SOURCE"/impl/*.h; do
        name=$(basename "$header")
        [[ $name != list.h ]] || continue
        cp "$header" .
        echo "#include \"$name\"" >alone.c
        expect 0 "$CC" -std=c11 "${STRICT[@]}" -fsyntax-only alone.c
        rm "$name"
    done
}

# Each header twice, in a C file and a C++ file of one program.
test_all_headers_go_side_by_side() {
    local bytes
    printf '#include "%s"\n' "$SOURCE"/impl/*.h "$SOURCE"/impl/*.h >all.h
    echo '#include "all.h"' >one.c
    printf '#include "all.h"\nint main() {}\n' >two.cpp
    for bytes in 16 24 256; do
        expect 0 "$CC" -std=c11 "${STRICT[@]}" -DLIST_RECORD_BYTES=$bytes -c one.c
        expect 0 "$CXX" -std=c++17 "${STRICT[@]}" -DLIST_RECORD_BYTES=$bytes two.cpp one.o
    done
}

run_tests
