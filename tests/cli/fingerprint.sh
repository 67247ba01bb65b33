#!/usr/bin/env bash
# Changed code is never taken for the same, by --resume, --extend or compare.
# slow
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/../support/cli.sh"
# shellcheck source=tests/support/running.sh
source "$SOURCE/tests/support/running.sh"

QUEUE=(--add mine.h --impl ring --workload fifo --sizes 16 --max-rounds 3 --time-only)

library() { echo "int outside(void) { return $1; }" | cc -shared -fPIC -xc - -o "lib$2.so"; }

# controls OLD NEW IMPL RECORD_BYTES: how many controls compare holds that result against.
controls() {
    listbench compare "$1" "$2" --json --threshold 10000 2>err |
        jq --arg impl "$3" ".cases[] | select(.impl == \$impl and .record_bytes == $4) | .controls"
}

test_a_rebuilt_library_is_a_change_however_deep_it_lies() {
    listbench new mine >out
    printf 'int middle(void);\nint use(void) { return middle(); }\n' >>mine.h
    library 1 deep
    echo 'int outside(void); int middle(void) { return outside(); }' |
        cc -shared -fPIC -xc - -o libmiddle.so -L. -ldeep -Wl,-rpath,"$PWD"
    local options=("${QUEUE[@]}" -L . -l middle --cflags -fvisibility=default)
    expect 0 "${BRIEF[@]}" "${options[@]}"
    library 1 deep # the same bytes
    expect 0 listbench run --out r --extend --sizes 32 --time-budget 0
    same "$(controls r r ring 16 | sort -u)" 2 # the yardstick and mine
    mv r old
    library 2 deep
    expect 2 listbench run --out old --extend --sizes 64
    has err "the build of mine has changed"
    expect 0 "${BRIEF[@]}" "${options[@]}"
    same "$(controls old r ring 16)" 1
}

test_a_change_that_only_larger_records_see_is_a_change_there() {
    listbench new mine >out
    echo '#include "part.h"' >>mine.h
    printf '#if LIST_RECORD_BYTES > 16\nint version = 1;\n#endif\n' >part.h
    expect 0 "${BRIEF[@]}" "${QUEUE[@]}" --record-bytes 16,64
    mv r old
    sed -i 's/= 1/= 2/' part.h
    expect 2 listbench run --out old --extend --sizes 64
    has err "the build of mine has changed"
    expect 0 "${BRIEF[@]}" "${QUEUE[@]}" --record-bytes 16,64
    same "$(controls old r ring 16) $(controls old r ring 64)" "2 1"
}

test_a_workloads_own_header_is_part_of_it() {
    listbench new --workload mine >out
    echo '#include "part.h"' >>mine.c
    echo 'int version = 1;' >part.h
    expect 0 "${BRIEF[@]}" --add-workload mine.c --impl dary_heap --sizes 16 --max-rounds 1 --time-only
    echo 'int version = 2;' >part.h
    expect 2 listbench run --out r --extend --max-rounds 2
    has err "the file of mine has changed, or one that it includes"
}

# The compiler saves the header anew once it has linked the first module.
test_a_header_that_is_saved_while_it_is_compiled_is_refused() {
    listbench new mine >out
    printf '#!/bin/sh\ncase "$*" in *-shared*mine-16*) echo "int saved;" >>mine.h ;; esac\nexec cc "$@"\n' >saving
    chmod +x saving
    expect 2 "${BRIEF[@]}" "${QUEUE[@]}" --record-bytes 16,64 --build x=./saving
    has err "mine.h, or a file that it includes, changed while it was being compiled"
    [[ ! -e r ]] || fail "a run was begun"
}

test_a_library_that_is_rebuilt_during_an_extension_stops_it() {
    listbench new mine >out
    printf 'int outside(void);\nint use(void) { return outside(); }\n' >>mine.h
    library 1 outside
    expect 0 "${BRIEF[@]}" "${QUEUE[@]}" -L . -l outside --cflags -fvisibility=default
    cp -r r before
    listbench run --out r --extend --sizes 32 --precision 0.1 --max-rounds 100000 \
        --time-budget 600 2>err &
    local process=$! status=0
    await grep -q '"sample".*"size":32' r/samples.jsonl
    library 2 new && mv libnew.so liboutside.so
    wait $process || status=$?
    same $status 1
    has err "liboutside.so changed during the run"
    expect 2 listbench run --out r --resume
    has err "the build of mine has changed"
    has err "listbench run --abandon --out 'r'"
    expect 0 listbench run --out r --abandon
    diff -r before r
    expect 2 listbench run --out r --abandon
}

test_debugging_information_and_the_working_folder_are_no_change() {
    listbench new mine >out
    expect 0 "${BRIEF[@]}" "${QUEUE[@]}" --cflags "-g -MMD"
    LISTBENCH_CACHE=$PWD/cache expect 0 env -C / listbench run --out "$PWD/r" --extend --max-rounds 4
    same "$(echo ./*.d)" './*.d'
}

run_tests
