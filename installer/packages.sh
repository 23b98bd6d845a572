# shellcheck shell=bash
# Installing Debian and Ubuntu packages. Sourced by quickstart.sh and by .ci/run.

# Fails with a message if that os-release file names a release without QCustomPlot for Qt 6, or one that derives from it.
require_recent_release() (
    # shellcheck source=/dev/null
    source "$1"
    case ${UBUNTU_CODENAME:-${DEBIAN_CODENAME:-${VERSION_CODENAME:-}}} in
        stretch | buster | bullseye | xenial | bionic | focal | jammy)
            echo "${PRETTY_NAME:-This system} is too old to build QUAD Lab, which needs Debian 12, Ubuntu 24.04 or later." >&2
            echo "Nothing was installed." >&2
            return 1
            ;;
    esac
)

# Installs those of the given packages that are missing, through sudo where needed.
install_missing() {
    local package missing=() as_root=()
    for package in "$@"; do
        dpkg-query --show --showformat='${db:Status-Status}\n' "$package" 2>/dev/null | grep -x installed >/dev/null ||
            missing+=("$package")
    done
    ((${#missing[@]} > 0)) || return 0

    if ((EUID != 0)); then
        if ! command -v sudo >/dev/null; then
            echo "Packages are missing, and there is no sudo. Run this as root, then try again:" >&2
            echo "  apt-get install --no-install-recommends ${missing[*]}" >&2
            return 1
        fi
        as_root=(sudo)
    fi
    echo "Installing: ${missing[*]}"
    # One unreachable source must not stop what the others can supply.
    "${as_root[@]}" apt-get update --quiet || true
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install --quiet --yes --no-install-recommends "${missing[@]}"
}
