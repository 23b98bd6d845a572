#!/usr/bin/env bash
# Saves every view of the walks in a folder, and renews the manual's screenshots from them. It needs a release build.
set -euo pipefail

mkdir -p "${1:?give a folder for the screenshots}"
gallery=$(readlink -f "$1")
cd "$(dirname "$(readlink -f "$0")")/../.."

QUADLAB_SCREENSHOTS=$gallery build/release/tests/quadlab-ui-tests --gtest_filter='Screens/Walk.*' --gtest_brief=1
for view in benchmark comparison files reproduce schemes security; do
    cp "$gallery/light-$view.png" "docs/images/$view.png"
done
cp "$gallery/light-lesson-4-4.png" docs/images/classroom.png
