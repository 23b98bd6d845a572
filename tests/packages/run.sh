#!/usr/bin/env bash
# Makes and checks the packages, and builds the example against an installed engine.
set -euo pipefail
cd "$(dirname "$(readlink -f "$0")")/../.."
# shellcheck source=installer/packages.sh
source installer/packages.sh

install_missing lintian desktop-file-utils appstream
rm -rf build/packages
installer/quickstart.sh package
lintian --fail-on error build/packages/*.deb
desktop-file-validate installer/desktop/*.desktop

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
# The validator takes screenshots from the web alone. The newest release must be this version.
sed 's|@QUADLAB_SCREENSHOT_URL@|https://example.org|' installer/desktop/*.metainfo.xml >"$scratch/org.quadlab.QuadLab.metainfo.xml"
appstreamcli validate --no-net "$scratch"/*.metainfo.xml
grep --max-count=1 '<release ' "$scratch"/*.metainfo.xml | grep -F "\"$(build/release/bin/quadlab-cli --version | awk '{ print $NF }')\""

keystream=b722852925d43e3f3477cd262925d43e
tar --extract --file build/packages/*.tar.gz --directory "$scratch" --strip-components 1
"$scratch/bin/quadlab-cli" keystream --quad 2,8,8 --key f0 --bytes 16 --hex | grep -x "$keystream"

# The copy is moved after it is installed, so nothing in it can lean on its path.
cmake --install build/release --prefix "$scratch/first" >/dev/null
mv "$scratch/first" "$scratch/the copy"
cmake -S installer/example -B "$scratch/example" -G Ninja --log-level=NOTICE "-DCMAKE_PREFIX_PATH=$scratch/the copy" \
    "-DCMAKE_CXX_FLAGS=-Wall -Wextra -Werror"
cmake --build "$scratch/example"
"$scratch/example/example" | grep -x "$keystream"
# The engine also links into a shared object, as a module for another language needs.
mkdir "$scratch/module"
cp installer/example/example.cpp "$scratch/module"
sed 's/add_executable(example/add_library(example SHARED/' installer/example/CMakeLists.txt >"$scratch/module/CMakeLists.txt"
cmake -S "$scratch/module" -B "$scratch/module/build" -G Ninja --log-level=NOTICE "-DCMAKE_PREFIX_PATH=$scratch/the copy" \
    -DCMAKE_SHARED_LINKER_FLAGS=-Wl,--no-undefined
cmake --build "$scratch/module/build"
clang-tidy-22 --quiet installer/example/example.cpp -- -std=c++20 "-isystem$scratch/the copy/include"
