#!/usr/bin/env bash
# Compiles every kernel with each nvcc that is named, such as those of conda-forge's cuda-nvcc-impl 12.0 and 12.2.
# It takes some minutes for each.
set -euo pipefail
cd "$(dirname "$(readlink -f "$0")")/../.."

for nvcc in "$@"; do
    "$nvcc" --version | grep release
    printf '%s\0' kernels/cuda/*.cu | xargs -0 --max-args=1 --max-procs="$(nproc)" "$nvcc" -std=c++20 -O1 -I. \
        -I"$(dirname "$nvcc")/../targets/x86_64-linux/include" --expt-relaxed-constexpr -arch=sm_86 -Xptxas=--warn-on-spills -c -o /dev/null
done
