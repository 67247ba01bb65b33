#!/usr/bin/env bash
# The cache of compiled modules. A header that prints a message shows whether it was compiled.
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/../support/cli.sh"
# shellcheck source=tests/support/running.sh
source "$SOURCE/tests/support/running.sh"

# Makes mine.h, whose description is the macro WORDS from parts/words.h, and an empty cache.
set_up() {
    export LISTBENCH_CACHE=$PWD/cache
    listbench new mine >/dev/null
    mkdir parts
    echo '#define WORDS "first"' >parts/words.h
    printf '#pragma message "compiled now"\n#include "words.h"\n' >>mine.h
    printf '#undef mine_ABOUT\n#define mine_ABOUT WORDS\n' >>mine.h
}

# compiles|is_kept DESCRIPTION [OPTION...]: what listing mine.h does, and shows.
listed() {
    expect 0 listbench list --json --add mine.h -I parts "${@:2}"
    same "$(jq -r '.strategies[] | select(.name == "mine") | .about' out)" "$1"
}
compiles() { listed "$@" && has err "compiled now"; }
is_kept() { listed "$@" && lacks err "compiled now"; }

test_a_second_call_compiles_nothing() {
    set_up
    compiles first
    is_kept first
}

test_the_default_run_has_nothing_to_compile() {
    LISTBENCH_CACHE=$PWD/cache listbench run --out r >out 2>err &
    await test -e r/run.json
    kill $!
    wait $! || true
    [[ ! -e cache ]] || fail "it compiled: see cmake/modules.cmake"
}

test_a_changed_header_or_flag_compiles_again() { # slow
    set_up
    compiles first
    cp -p parts/words.h before
    echo '#define WORDS "other"' >parts/words.h
    touch -r before parts/words.h # the same length and time
    compiles other
    is_kept other
    compiles other --cflags -O1
    echo -Os >flags
    compiles other --cflags @flags
    echo -O3 >flags
    compiles other --cflags @flags
    is_kept other
}

test_a_header_is_followed_however_it_is_found() { # slow
    set_up
    mv parts one && mkdir parts two
    echo '#define WORDS "second"' >two/words.h
    ln -s one link
    compiles first --cflags "-isystem link"
    ln -sfn two link
    compiles second --cflags "-isystem link"
    CPATH=two:one listed second --cflags -MMD
    echo '#define WORDS "third"' >two/words.h
    CPATH=two:one compiles third --cflags -MMD
    rm two/words.h
    CPATH=two:one listed first --cflags -MMD
    printf '#if __has_include("later.h")\n#define WORDS "with"\n#else\n#define WORDS "without"\n#endif\n' >parts/words.h
    compiles without
    touch parts/later.h
    compiles with
}

test_a_header_whose_assembly_reads_a_file_is_never_kept() { # slow
    set_up
    echo bytes >table
    printf '__asm__(".pushsection .rodata\\n.incbin\\t\\"%s/table\\"\\n.popsection");\n' "$PWD" >>mine.h
    compiles first
    compiles first
}

test_the_time_of_day_is_no_change() {
    set_up
    echo '#define WORDS __TIME__' >parts/words.h
    compiles '??:??:??'
}

test_a_new_file_that_hides_an_included_one_compiles_again() {
    set_up
    compiles first
    echo '#define WORDS "nearer"' >words.h
    compiles nearer
}

test_a_changed_source_or_library_reaches_the_module() { # slow
    set_up
    printf 'int one(void);\nint two(void);\n#include <stdio.h>
__attribute__((constructor)) static void say(void) { fprintf(stderr, "sum %%d\\n", one() + two()); }\n' >>mine.h
    local options=(--cflags one.c -L . -l two) values
    for values in "1 2" "10 2" "10 20"; do
        echo "int one(void) { return ${values% *}; }" >one.c
        echo "int two(void) { return ${values#* }; }" >two.c
        cc -c -fPIC two.c && ar rc libtwo.a two.o
        listed first "${options[@]}"
        has err "sum $((${values/ /+}))"
    done
}

test_paths_with_spaces_are_followed() { # slow
    mkdir 'a #1 $ folder' && cd 'a #1 $ folder'
    set_up
    compiles first
    is_kept first
    echo '#define WORDS "second"' >parts/words.h
    compiles second
}

test_a_damaged_entry_is_not_used() { # slow
    set_up
    compiles first
    truncate -s -100 cache/*.module
    compiles first
    truncate -s 0 cache/*.module
    compiles first
    is_kept first
}

test_a_cache_that_cannot_be_written_is_no_failure() {
    set_up
    touch cache
    compiles first
    compiles first
}

test_the_cache_is_in_the_users_cache_folder() {
    set_up
    LISTBENCH_CACHE='' XDG_CACHE_HOME=$PWD/mine compiles first
    compgen -G "mine/listbench/*.module" >/dev/null || fail "nothing was kept there"
}

test_calls_may_share_the_cache() { # slow
    local calls=() call
    set_up
    for call in 1 2 3 4; do
        listbench list --add mine.h -I parts >"out$call" 2>&1 &
        calls+=($!)
    done
    for call in "${calls[@]}"; do wait "$call" || fail "a call failed"; done
    is_kept first
    same "$(find cache -type f | wc -l)" 1
}

test_the_same_inputs_give_the_same_bytes() { # slow
    set_up
    compiles first
    mv cache earlier
    compiles first
    # An entry ends with its module, which is longer than this.
    cmp <(tail -c 12000 cache/*.module) <(tail -c 12000 earlier/*.module)
}

test_the_oldest_entries_go_and_other_files_stay() {
    set_up
    local old recent
    old=cache/$(printf %064d 1).module recent=cache/$(printf %064d 2).module
    mkdir cache
    truncate -s 200M "$old" "$recent" cache/mine.module
    touch -d '2 days ago' "$old" cache/mine.module
    touch -d '1 day ago' "$recent"
    compiles first
    [[ ! -e $old && -e $recent && -e cache/mine.module ]] || fail "left: $(ls cache)"
    is_kept first
}

# Mounting needs rights that a test does not have, so a library stands in for such a mount.
test_a_noexec_folder_is_named_as_the_cause() {
    set_up
    mkdir passing
    cat >noexec.c <<'END'
#define _GNU_SOURCE
#include <string.h>
#include <sys/statvfs.h>
int statvfs(const char *path, struct statvfs *facts) {
    *facts = (struct statvfs){.f_flag = strstr(path, "/passing/") ? ST_NOEXEC : 0};
    return 0;
}
END
    cc -shared -fPIC noexec.c -o noexec.so
    expect 2 env LD_PRELOAD="$PWD/noexec.so" TMPDIR="$PWD/passing" listbench list --add mine.h -I parts
    has err "$PWD/passing is mounted noexec"
    has err "set TMPDIR"
    expect 0 env LD_PRELOAD="$PWD/noexec.so" TMPDIR="$PWD/passing" listbench list
}

run_tests
