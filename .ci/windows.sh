#!/usr/bin/env bash
# Compiles the code that is for Windows alone with MinGW-w64, and runs clang-tidy on it. It links nothing, so it needs
# only the headers of this computer's libraries. installer/windows.sh is the whole build.
set -euo pipefail
cd "$(dirname "$(readlink -f "$0")")/.."
# shellcheck source=installer/packages.sh
source installer/packages.sh

install_missing g++-mingw-w64-x86-64-posix
compiler=x86_64-w64-mingw32-g++-posix
mkdir -p build/windows-check/include
ln -sf /usr/include/{fmt,gmock,gtest} build/windows-check/include
printf '#include "%s"\n' {,tests/}engine/platform/windows/*.cpp >build/windows-check/all.cpp
flags=(-std=c++20 -I. -isystem build/windows-check/include -DFMT_HEADER_ONLY -DWIN32_LEAN_AND_MEAN)

$compiler "${flags[@]}" -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wno-missing-field-initializers \
    -Werror -fsyntax-only build/windows-check/all.cpp
library=$(dirname "$($compiler -print-libgcc-file-name)")/include/c++
clang-tidy-22 --quiet build/windows-check/all.cpp -- --target=x86_64-w64-mingw32 "${flags[@]}" \
    -isystem "$library" -isystem "$library/x86_64-w64-mingw32"
