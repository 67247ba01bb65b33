#!/usr/bin/env bash
# The manual keeps up with the program.
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

options_of() { listbench "$1" --help | grep -oP '^  (-\w, )?\K--(?!help)[a-z-]+'; }

test_every_command_and_option_is_in_the_manual() {
    local command option commands
    MANWIDTH=200 LC_ALL=C man --warnings -l "$SOURCE/docs/listbench.1" >page 2>err
    same "$(<err)" ""
    cat "$SOURCE"/docs/*.md >manual
    commands=$(listbench --help | grep -oP '^  \K[a-z]+')
    has <(echo "$commands") run
    for command in $commands; do
        has "$SOURCE/docs/commands.md" "| \`$command"
        grep -q "^ *$command\b" page || fail "the man page lacks $command"
        for option in $(options_of "$command"); do
            [[ $option == --include-dir || $option == --library* ]] || has manual "$option"
            [[ $command != run ]] || has page "$option"
        done
    done
}

test_every_link_leads_to_a_file() {
    local page target count=0
    for page in "$SOURCE"/README.md "$SOURCE"/docs/*.md; do
        while read -r target; do
            [[ -e $(dirname "$page")/$target ]] || fail "$page links to $target"
            count=$((count + 1))
        done < <(grep -oP '\]\(\K(?!https?:)[^)#]+' "$page")
    done
    ((count > 20)) || fail "only $count links were found"
}

run_tests
