# shellcheck shell=bash
# For tests that use strategies through replay and model. Source it after cli.sh.

# offering GROUP...: the built-in strategies that offer them all, into the array `names`.
offering() {
    mapfile -t names < <(listbench list --json |
        jq -r '.strategies[] | select($ARGS.positional - .groups == []) | .name' --args "$@")
    ((${#names[@]} > 0)) || fail "no strategy offers $*"
}

# flawed FLAW COMMAND...: runs it with flawed.h added.
flawed() { "${@:2}" --add "$SOURCE/tests/support/flawed.h" --cflags "-DFLAW=$1"; }
