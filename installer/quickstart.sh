#!/usr/bin/env bash
# From a fresh clone to a running QUAD Lab.
set -euo pipefail
cd "$(dirname "$(readlink -f "$0")")/.."
# shellcheck source=installer/packages.sh
source installer/packages.sh
# shellcheck source=installer/cuda.sh
source installer/cuda.sh

usage() {
    cat <<'TEXT'
Usage: installer/quickstart.sh [--cuda|--fetch-cuda] [test|build|server|package]

Installs the packages that are missing, builds QUAD Lab in build/release, and then:
  (nothing)  opens the window; without a display, runs a quick benchmark in the terminal
  test       runs the tests
  build      stops
  server     builds only the portable CLI with CUDA, which QUAD Lab copies to servers
  package    writes a .deb, and a tarball of the portable CLI, to build/packages

CUDA code is built for this computer's NVIDIA cards, and left out if it has none.
  --cuda        builds it for every card, as test and package do
  --fetch-cuda  also fetches NVIDIA's compiler into build/cuda, as happens for a card that has no suitable nvcc
TEXT
}

packages=(
    g++ cmake ninja-build
    qt6-base-dev qt6-svg-dev qt6-qpa-plugins qt6-wayland libqcustomplot-dev libgl-dev fonts-dejavu-core
    libsodium-dev libsqlite3-dev libgmp-dev libutf8proc-dev libarchive-dev libxxhash-dev libzxcvbn-dev
    libfmt-dev libcli11-dev nlohmann-json3-dev opencl-c-headers
    libgf-complete-dev libntl-dev libssl-dev
    libgtest-dev libgmock-dev libboost-context-dev jq dbus-daemon
)

install_packages() {
    if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
        echo "This is not Debian or Ubuntu, so nothing is installed. The build needs your system's counterparts of:"
        printf '  %s\n' "${packages[@]}"
        return
    fi
    require_recent_release /etc/os-release
    install_missing "${packages[@]}"
    # From Debian 13 on, Qt's plug-in for SVG images is a package of its own.
    if apt-cache show qt6-svg-plugins >/dev/null 2>&1; then install_missing qt6-svg-plugins; fi
}

# One compiler for each core, as far as the memory allows 1.5 GB each.
build_jobs() {
    awk -v cores="$(nproc)" '/^MemTotal/ { fit = int($2 / 1500000); print (fit < 1 ? 1 : fit < cores ? fit : cores) }' /proc/meminfo
}

# The figures are a core's minutes for each part of a first build, on a Xeon of 2 GHz.
announce() {
    local target=$1 architectures=$2 jobs work=10 cards
    jobs=$(build_jobs)
    IFS=';' read -ra cards <<<"$architectures"
    [[ $target != all ]] || work=$((work + 6))
    [[ -z $(find_nvcc) ]] || work=$((work + 2 * ${#cards[@]}))
    if [[ -x build/release/bin/quadlab ]]; then
        echo "Building what has changed."
    else
        echo "Building QUAD Lab with $jobs of the cores. The first build takes up to about $(((work + jobs - 1) / jobs)) min."
    fi
}

build() {
    local architectures cuda=OFF
    install_packages
    architectures=$(cuda_architectures "$every_card")
    if [[ -n $architectures ]]; then
        cuda=ON
        prepare_cuda "$fetch_cuda"
        architectures=$(cuda_architectures "$every_card") # A fetched compiler may know more of them.
    else
        echo "CUDA is left out, since no NVIDIA card here can use it. --cuda builds it anyway."
    fi
    announce "$1" "$architectures"
    cmake --preset release --log-level=NOTICE -DQUADLAB_CUDA=$cuda ${architectures:+"-DCMAKE_CUDA_ARCHITECTURES:STRING=$architectures"}
    cmake --build --preset release --parallel "$(build_jobs)" --target "$@"
}

build_portable() {
    cmake --preset portable --log-level=NOTICE "$@"
    cmake --build --preset portable --parallel "$(build_jobs)"
}

fetch_cuda=false
every_card=false
words=()
for word in "$@"; do
    case $word in --cuda | --fetch-cuda | test | package) every_card=true ;; esac
    case $word in
        --cuda) ;;
        --fetch-cuda) fetch_cuda=true ;;
        *) words+=("$word") ;;
    esac
done

case "${words[*]}" in
    "")
        build quadlab quadlab-manual
        if [[ -n ${DISPLAY:-}${WAYLAND_DISPLAY:-} ]]; then exec build/release/bin/quadlab; fi
        echo "There is no display, so here is a quick benchmark. See build/release/bin/quadlab-cli --help for more."
        build/release/bin/quadlab-cli bench mul --method all
        build/release/bin/quadlab-cli bench quad --quad 2^32,64,64 --method all
        ;;
    build)
        build quadlab quadlab-manual
        echo "Built build/release/bin/quadlab and build/release/bin/quadlab-cli."
        ;;
    test)
        build all
        ctest --preset release --parallel "$(build_jobs)"
        ;;
    server)
        install_packages
        # A server's card is unknown, and this computer may have none.
        [[ -n $(find_nvcc) ]] || fetch_cuda=true
        prepare_cuda "$fetch_cuda"
        build_portable -DQUADLAB_CUDA=ON "-DCMAKE_CUDA_ARCHITECTURES:STRING=$(cuda_architectures true)"
        echo "Built build/portable/bin/quadlab-cli, which QUAD Lab now copies to servers."
        ;;
    package)
        build quadlab quadlab-manual
        if command -v apt-get >/dev/null; then install_missing dpkg-dev; fi
        build_portable
        installer/package.sh
        ;;
    -h | --help | help) usage ;;
    *)
        usage >&2
        exit 2
        ;;
esac
