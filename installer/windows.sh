#!/usr/bin/env bash
# Cross-builds QUAD Lab for Windows, in a Debian 13 of its own, so that this computer's packages stay as they are.
set -euo pipefail
self=$(readlink -f "$0")
cd "$(dirname "$self")/.."
# shellcheck source=installer/packages.sh
source installer/packages.sh

root=${QUADLAB_WINDOWS_CACHE:-/var/cache/quadlab/debian13}
mirror=${QUADLAB_DEBIAN_MIRROR:-http://deb.debian.org/debian}

usage() {
    cat <<TEXT
Usage: installer/windows.sh [tests | run COMMAND...]

  (nothing)  writes a portable zip and an installer for Windows to build/packages
  tests      also writes the engine's tests to build/windows, for tests/windows/run.sh
  run        runs a command in the Debian 13, where this folder is /source

It needs root, and asks sudo. The Debian 13 and the libraries are kept in $root,
or in QUADLAB_WINDOWS_CACHE. Delete that folder to start again from Debian's current sources.
TEXT
}

make_debian() {
    [[ ! -f $root/etc/apt/sources.list.d/sources.list ]] || return 0
    echo "Installing a Debian 13 in $root. The first build takes up to an hour on two cores."
    install_missing debootstrap debian-archive-keyring
    mkdir -p "$root"
    debootstrap --variant=minbase --force-check-gpg trixie "$root" "$mirror" >/dev/null
    # apt reaches the mirror from there as it does from here, through a proxy for example.
    apt-config dump Acquire::http Acquire::https Acquire::Check-Valid-Until >"$root/etc/apt/apt.conf.d/90host"
    echo "deb-src $mirror trixie main" >"$root/etc/apt/sources.list.d/sources.list"
}

# The mounts are in a namespace of their own, and end with the command.
inside() {
    mkdir -p "$root/source"
    cp --dereference --remove-destination /etc/resolv.conf "$root/etc/resolv.conf"
    # shellcheck disable=SC2016
    unshare --mount bash -euc 'mount --bind . "$0/source"; mount --rbind /dev "$0/dev"; mount --types proc proc "$0/proc"
        exec chroot "$0" env --ignore-environment --chdir=/source PATH=/usr/sbin:/usr/bin HOME=/root LANG=C.UTF-8 "$@"' \
        "$root" "$@"
}

case ${1:-} in
    "" | tests | run) ;;
    -h | --help | help) usage && exit ;;
    *) usage >&2 && exit 2 ;;
esac
if ! command -v apt-get >/dev/null || [[ $(uname -m) != x86_64 ]]; then
    echo "The build for Windows needs Debian on an x86-64 computer." >&2
    exit 1
fi
if ((EUID != 0)); then
    command -v sudo >/dev/null || { echo "The build for Windows needs root, and there is no sudo." >&2 && exit 1; }
    exec sudo --preserve-env=QUADLAB_WINDOWS_CACHE,QUADLAB_DEBIAN_MIRROR "$self" "$@"
fi

make_debian
if [[ ${1:-} == run ]]; then
    inside "${@:2}"
else
    inside installer/windows/package.sh "$@"
fi
