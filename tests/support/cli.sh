# shellcheck shell=bash
# Shared by tests/cli/*.sh, whose one argument is the build folder. Each defines functions named
# test_*, and ends with run_tests. A test runs in an empty folder of its own, with listbench on PATH.

set -uo pipefail
BUILD=$(cd "$1" && pwd)
SOURCE=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
export BUILD SOURCE PATH="$BUILD:$PATH"

fail() {
    echo "FAILED: $*" >&2
    tail -n 30 out err >&2 2>/dev/null
    exit 1
}

# expect STATUS COMMAND...: runs it, leaving its output in the files out and err.
expect() {
    local wanted=$1 status=0
    shift
    "$@" >out 2>err || status=$?
    [[ $status == "$wanted" ]] || fail "exit $status, not $wanted: $*"
}

# has FILE TEXT, lacks FILE TEXT: the text is taken literally.
has() { grep -qF -- "$2" "$1" || fail "$1 lacks: $2"; }
lacks() {
    [[ -f $1 ]] || fail "there is no $1"
    ! grep -qF -- "$2" "$1" || fail "$1 has: $2"
}

same() { [[ $1 == "$2" ]] || fail "got '$1', not '$2'"; }

# Runs every test, or those whose names match $ONLY.
run_tests() {
    local name folder status failures=0
    for name in $(compgen -A function test_ | grep -e "${ONLY:-}"); do
        folder=$(mktemp -d)
        (
            set -e
            cd "$folder"
            "$name"
        )
        status=$?
        rm -rf "$folder"
        if ((status == 0)); then echo "ok $name"; else echo "not ok $name" && ((++failures)); fi
    done
    ((failures == 0))
}
