#!/usr/bin/env bash
# Puts NVIDIA's compiler in build/cuda, where the build looks first. Nothing outside the build folder changes, apart
# from installing pip.
set -euo pipefail
cd "$(dirname "$(readlink -f "$0")")/.."
# shellcheck source=installer/packages.sh
source installer/packages.sh

[[ ! -x build/cuda/nvidia/cu13/bin/nvcc ]] || exit 0
python3 -m pip --version >/dev/null 2>&1 || install_missing python3-pip ca-certificates

echo "Fetching NVIDIA's CUDA 13.0 compiler, under NVIDIA's licence, into build/cuda. It needs driver 580 or later."
rm -rf build/cuda build/cuda.part
python3 -m pip install --quiet --disable-pip-version-check --no-cache-dir --no-deps --only-binary :all: --require-hashes \
    --target build/cuda.part --requirement installer/cuda-wheels.txt
ln -s lib build/cuda.part/nvidia/cu13/lib64
mv build/cuda.part build/cuda
# A configured build would keep the compiler that it has.
rm -rf build/{release,portable}/{CMakeCache.txt,CMakeFiles}
