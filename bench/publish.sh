#!/usr/bin/env bash
# Measures the manual's figures afresh, on the pages named or on all. `./dev figures` builds first.
#
# What stands between <!-- run: COMMAND --> and <!-- end --> is replaced by the command's output.
# The pages on performance and validation are also written by programs of their own.
set -euo pipefail
cd "$(dirname "$0")/.."
PATH=$PWD/build:$PWD/build/bench:$PATH

paste_output() {
    local output
    echo "$1" >&2
    output=$(bash -ec "$1" </dev/null)
    # shellcheck disable=SC2016 # these quotes are Markdown's
    if grep -q '^|' <<<"$output"; then
        printf '\n%s\n\n' "$output"
    else
        printf '\n```text\n%s\n```\n\n' "$output"
    fi
}

renew() {
    local line is_old=false
    while IFS= read -r line; do
        [[ $line != '<!-- end -->' ]] || is_old=false
        $is_old || printf '%s\n' "$line"
        if [[ $line =~ ^'<!-- run: '(.*)' -->'$ ]]; then
            paste_output "${BASH_REMATCH[1]}"
            is_old=true
        fi
    done <"$1" >build/page.md
    cp build/page.md "$1"
}

(($#)) || set -- docs/*.md
for page; do
    case $page in
    docs/performance.md) scree-bench-figures ;;
    docs/validation.md) scree-bench-validation ;;
    esac
    renew "$page"
done
