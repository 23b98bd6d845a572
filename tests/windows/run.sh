#!/usr/bin/env bash
# Cross-builds the packages for Windows, and tries them under Wine. The screenshots go to build/windows.
# Arguments name the parts to run on the packages that are there: engine, cli, console, crossing, window and rates.
set -euo pipefail
cd "$(dirname "$(readlink -f "$0")")/../.."
# shellcheck source=installer/packages.sh
source installer/packages.sh

install_missing wine wine64 xvfb xauth xdotool openbox imagemagick unzip fonts-dejavu-core gcc-mingw-w64-x86-64-posix
if (($# == 0)); then
    installer/windows.sh tests
    installer/quickstart.sh test
    set -- engine cli console crossing window rates
fi

scratch=$(mktemp -d)
export WINEPREFIX=$scratch/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe=' LC_ALL=C.UTF-8
export LINUX=$PWD/build/release/bin/quadlab-cli WINDOWS=$scratch/quadlab-cli
trap 'wineserver --kill; wineserver --wait; rm -rf "$scratch"' EXIT
mkdir "$WINEPREFIX"
wineserver --persistent
{ env -u DISPLAY wineboot --init && wine winecfg -v win10; } >/dev/null 2>&1
unzip -q build/packages/*windows*.zip -d "$scratch"

# The tests keep their runs apart through XDG_DATA_HOME, which a program for Windows does not read.
cat >"$WINDOWS" <<SCRIPT
#!/bin/sh
mkdir -p "\${XDG_DATA_HOME:=$scratch}/quadlab"
ln -sfn "\$XDG_DATA_HOME/quadlab" "$(echo "$WINEPREFIX"/drive_c/users/*/AppData/Local)/quadlab"
exec wine "$(echo "$scratch"/quadlab-*/quadlab-cli.exe)" "\$@"
SCRIPT
chmod +x "$WINDOWS"

part_engine() {
    "$WINDOWS" selftest
    if "$LINUX" selftest --device opencl >/dev/null 2>&1; then "$WINDOWS" selftest --device opencl; fi
    wine build/windows/quadlab-tests.exe --gtest_brief=1
}

part_cli() {
    QUADLAB_TEST_CLI=$WINDOWS ctest --preset release --tests-regex '^(Cli|Releases)' \
        --exclude-regex "$(sed '/^#/d; /^$/d' tests/windows/linux_only.txt | paste -sd'|')"
}

part_console() { tests/windows/console.sh; }
part_crossing() { tests/windows/crossing.sh; }
part_window() { xvfb-run --auto-servernum --server-args='-screen 0 1280x800x24' tests/windows/window.sh; }

# The two programs take turns, and each one's best of three counts.
part_rates() {
    local quad streams program
    echo "Keystream on one thread, Windows over Linux:"
    for quad in 2,160,160 2^4,64,64 2^4,100,100 2^8,48,48 2^16,48,48 2^32,64,64; do
        for streams in 1 256; do
            for program in "$LINUX" "$WINDOWS" "$LINUX" "$WINDOWS" "$LINUX" "$WINDOWS"; do
                (cd "$scratch" && "$program" bench quad --quad "$quad" --streams "$streams" --device cpu --threads 1 --db rates --json)
            done | jq --raw-output --slurp 'map(.results[0]) | (.[0] | "  \(.quad), \(.streams) at once, \(.method): ") +
                (map(.bits_per_second) | ([.[1, 3, 5]] | max) / ([.[0, 2, 4]] | max) * 100 | round / 100 | tostring)'
        done
    done
}

for part in "$@"; do
    printf '\n== %s\n' "$part"
    "part_$part"
done
echo "Passed."
