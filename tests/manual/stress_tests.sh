#!/usr/bin/env bash
# Runs the commands of docs/stress-tests.md on the scene that it shows.
# usage: stress_tests.sh PROGRAM PROJECT
set -euo pipefail
program=$(realpath "$1") project=$2
folder=$(mktemp -d)
trap 'rm -r "$folder"' EXIT
cd "$folder"

blocks() {
    awk -v kind="$1" '/^```/ { inside = $0 == "```" kind; next } inside' "$project/docs/stress-tests.md"
}

# As written they take minutes. The last of two options wins, so these cut each one short.
# shellcheck disable=SC2317 # the page's commands call it
scree() {
    case $1 in
    stress) "$program" "$@" --steps 4 --budget 0.5 ;;
    broadphase) "$program" "$@" --frames 3 --count 2000 ;;
    *) "$program" "$@" --steps 8 --bodies 2000 ;;
    esac
}

mkdir examples
blocks json >examples/hopper.json
cmp examples/hopper.json "$project/examples/hopper.json"
blocks sh | grep '^scree ' >commands
# shellcheck source=/dev/null
source commands >said

grep -E '(bod(y|ies) holds?|No size holds) 0.5 ms' said
grep -E 'slowest +step [0-9]+ took' said
grep -e '--broadphase' said
for picture in stress.png steps.png; do
    [[ $(ffprobe -v error -show_entries stream=codec_name -of csv=p=0 "$picture") == png ]]
done
[[ $(ffprobe -v error -show_entries stream=nb_frames -of csv=p=0 hopper.mp4) == 2 ]]
[[ $(cut -d, -f1 series.csv | xargs) == 'step 9 10 11 12 13 14 15 16' ]]
