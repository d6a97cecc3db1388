#!/usr/bin/env bash
# Times whole processes, from reading a scene file to the last step, on each installed engine.
# usage: bench/hyperfine.sh [SCENE [BODIES [THREADS]]]
set -euo pipefail
cd "$(dirname "$0")/.."
scene=${1:-pile} bodies=${2:-10000} threads=${3:-1}

./dev install hyperfine
engines=$(./dev bench --help | sed -n 's/.*This build has: //p')
ninja -C build scree
build/scree export "$scene" --bodies "$bodies" >build/hyperfine-scene.json

hyperfine --shell=none --runs 3 --export-json build/hyperfine.json \
    --parameter-list engine "${engines// /,}" --command-name '{engine}' \
    "build/bench/scree-bench build/hyperfine-scene.json --engines {engine} --threads $threads --runs 1"
