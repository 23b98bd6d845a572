#!/usr/bin/env bash
# Tries the README's two commands in a minimal Debian, as an ordinary user with sudo, from a clone in a path with a
# space. Then tries the .deb of that build in a second system that has no checkout. It needs root.
set -euo pipefail
mkdir -p "${1:?give a folder for the two systems}"
folder=$(readlink -f "$1")
release=${2:-bookworm}
cd "$(dirname "$(readlink -f "$0")")/../.."
# shellcheck source=installer/packages.sh
source installer/packages.sh

# The mounts live in a namespace of their own, and end with the command.
as_user() {
    # shellcheck disable=SC2016
    unshare --mount sh -c 'mount --bind "$1" "$1" && mount -t proc proc "$1/proc" && mount --rbind /dev "$1/dev" &&
        exec chroot "$1" runuser --login user --command "set -eu; $2"' sh "$folder/$1" "$2"
}

install_missing debootstrap git
debootstrap --variant=minbase --include=sudo "$release" "$folder/source" >/dev/null
chroot "$folder/source" useradd --create-home --shell /bin/bash user
echo 'user ALL=(ALL) NOPASSWD: ALL' >"$folder/source/etc/sudoers.d/user"
apt-config dump Acquire::http Acquire::https Acquire::Check-Valid-Until >"$folder/source/etc/apt/apt.conf.d/90host"
cp /etc/hosts "$folder/source/etc/hosts"
cp --archive "$folder/source" "$folder/package"

git clone --quiet . "$folder/source/home/user/QUAD Lab"
chroot "$folder/source" chown --recursive user: /home/user
as_user source 'cd "QUAD Lab"; export QUADLAB_WARNINGS_AS_ERRORS=ON
    installer/quickstart.sh; installer/quickstart.sh test
    installer/quickstart.sh package'

cp "$folder/source/home/user/QUAD Lab"/build/packages/*.deb "$folder/package/tmp/"
as_user package '
    sudo apt-get update --quiet && sudo apt-get install --quiet --yes --no-install-recommends /tmp/*.deb >/dev/null
    quadlab-cli bench quad --quad 2^32,64,64
    quadlab-cli keygen -o key && quadlab-cli encrypt /usr/bin/sudo --key-file key -o copy.quad
    quadlab-cli decrypt copy.quad --key-file key && cmp copy /usr/bin/sudo
    QT_QPA_PLATFORM=offscreen timeout 3 quadlab copy.quad || test $? = 124'

echo "Both systems passed."
