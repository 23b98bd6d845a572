#!/usr/bin/env bash
# A release that is too old is refused, by the lines of its os-release file.
set -euo pipefail
# shellcheck source=installer/packages.sh
source "$(dirname "$(readlink -f "$0")")/../../installer/packages.sh"

verdict() { require_recent_release <(printf '%s\n' "$@") 2>&1 && echo accepted; }

[[ $(verdict 'PRETTY_NAME="Ubuntu 22.04.4 LTS"' {VERSION,UBUNTU}_CODENAME=jammy) == "Ubuntu 22.04.4 LTS is too old"*24.04* ]]
[[ $(verdict VERSION_CODENAME=virginia UBUNTU_CODENAME=jammy) == *"too old"* ]]
[[ $(verdict VERSION_CODENAME=bullseye) == *"too old"* ]]
[[ $(verdict {VERSION,UBUNTU}_CODENAME=noble) == accepted ]]
[[ $(verdict VERSION_CODENAME=bookworm) == accepted ]]
[[ $(verdict ID=debian) == accepted ]]
