#!/usr/bin/env bash
# WebAssembly under Node beside the native baseline kernels: the median of five alternating runs.
set -euo pipefail
cd "$(dirname "$0")/.."
.ci/run wasm >&2
ninja -C build bench/scree-bench-heap >&2
emcc -O1 -Iinclude bench/wasm/heap.c build/ci/wasm/libscree.a -sALLOW_MEMORY_GROWTH -sSINGLE_FILE \
    -o build/ci/wasm/heap.js

printf '| Native baseline, ms | WebAssembly, ms | Ratio |\n|--:|--:|--:|\n'
for _ in 1 2 3 4 5; do
    echo "$(build/bench/scree-bench-heap) $(node build/ci/wasm/heap.js)"
done | awk '{ printf "| %.2f | %.2f | %.2f |\n", $1, $2, $2 / $1 }' | sort -t '|' -k 4n | sed -n 3p
