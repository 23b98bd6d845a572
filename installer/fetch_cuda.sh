#!/usr/bin/env bash
# Puts NVIDIA's compiler in build/cuda, where the build looks first. The argument is the major version, 12 or 13.
# Nothing outside the build folder changes, apart from installing the tools that download it.
set -euo pipefail
cd "$(dirname "$(readlink -f "$0")")/.."
# shellcheck source=installer/packages.sh
source installer/packages.sh

fetch_13() {
    python3 -m pip --version >/dev/null 2>&1 || install_missing python3-pip ca-certificates
    python3 -m pip install --quiet --disable-pip-version-check --no-cache-dir --no-deps --only-binary :all: --require-hashes \
        --target build/cuda.part --requirement installer/cuda-wheels.txt
    ln -s lib build/cuda.part/nvidia/cu13/lib64
}

fetch_12() {
    local hash address package=build/cuda.part/package.conda
    [[ $(uname -m) == x86_64 ]] || { echo "CUDA 12 is fetched for x86-64 only: install it from NVIDIA." >&2; exit 1; }
    { command -v curl && command -v unzip && command -v zstd; } >/dev/null || install_missing curl ca-certificates unzip zstd
    grep --invert-match '^#' installer/cuda-12-packages.txt | while read -r hash address; do
        curl --fail --silent --show-error --location --output "$package" "$address"
        sha256sum --check --quiet <<<"$hash $package"
        unzip -p "$package" 'pkg-*' | tar --extract --zstd --directory build/cuda.part
    done
    rm "$package"
    # From 2.41 on, as in Debian 13, glibc declares these four functions too, and CUDA's declarations must agree.
    if [[ $(printf '2.41\n%s\n' "$(getconf GNU_LIBC_VERSION | cut -d' ' -f2)" | sort --version-sort | head -1) == 2.41 ]]; then
        sed -Ei 's/^(extern .* (sin|cos)pif?\((double|float) x\));/\1 noexcept(true);/' \
            build/cuda.part/targets/x86_64-linux/include/crt/math_functions.h
    fi
}

version=${1:-13}
case $version in
    12) nvcc=build/cuda/bin/nvcc ;;
    13) nvcc=build/cuda/nvidia/cu13/bin/nvcc ;;
    *) echo "Usage: installer/fetch_cuda.sh [12|13]" >&2; exit 2 ;;
esac
[[ ! -x $nvcc ]] || exit 0

echo "Fetching NVIDIA's CUDA $version compiler, under NVIDIA's licence, into build/cuda."
rm -rf build/cuda.part
mkdir -p build/cuda.part
"fetch_$version"
rm -rf build/cuda
mv build/cuda.part build/cuda
# A configured build would keep the compiler that it has.
rm -rf build/{release,portable}/{CMakeCache.txt,CMakeFiles}
