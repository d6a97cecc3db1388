#!/usr/bin/env bash
# What each output adds to a whole run of `scree run pile`, and whether memory follows its length.
# usage: bench/recording.sh [ROUNDS]
set -euo pipefail
cd "$(dirname "$0")/.."
./dev install time
ninja -C build scree >&2
scree=$PWD/build/scree rounds=${1:-15}
folder=$(mktemp -d)
trap 'rm -r "$folder"' EXIT
cd "$folder"

microseconds() {
    local start=${EPOCHREALTIME//[!0-9]/}
    "$scree" run pile "$@" >/dev/null
    echo $((${EPOCHREALTIME//[!0-9]/} - start))
}

# The median over the rounds, each of which is a run with the output and a run without.
added() {
    local threads=$1
    shift
    for ((round = 0; round < rounds; round++)); do
        echo "$(microseconds --threads "$threads" "$@") $(microseconds --threads "$threads")"
    done | awk '{ print 100 * ($1 / $2 - 1) }' | sort -g |
        awk '{ share[NR] = $1 } END { printf "%+.0f%%", share[int((NR + 1) / 2)] }'
}

megabytes() {
    env time -f %M -o peak "$scree" run gas --bodies 10 --steps "$1" --series /dev/null \
        --trace /dev/null --every 10 --chart chart.png >/dev/null
    awk '{ printf "%.1f MB", $1 / 1024 }' peak
}

echo '| Output | One thread | Two |'
echo '|---|--:|--:|'
for output in '--series s.csv' '--trace t.npy --every 10' '--save s --checkpoint 100'; do
    read -ra options <<<"$output"
    echo "| \`$output\` | $(added 1 "${options[@]}") | $(added 2 "${options[@]}") |"
done
echo
echo "With a series, a trace and a chart, 10 bodies take $(megabytes 20000) for 20,000 steps and" \
    "$(megabytes 2000000) for 2,000,000."
