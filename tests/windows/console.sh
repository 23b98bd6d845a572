#!/usr/bin/env bash
# The CLI in Wine's console and under cmd. run.sh names the two programs in LINUX and WINDOWS.
set -euo pipefail
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

# Runs the CLI in a console, and types the keys once the screen shows the cue. It prints the screen and the exit code.
in_console() {
    local arguments=$1 cue=$2 keys=$3 code=0
    : >screen
    # shellcheck disable=SC2094 # One side watches what the other writes.
    { timeout 60 sh -c "until grep -q '$cue' screen; do sleep 0.1; done" && printf '%b' "$keys" && sleep 3; } |
        timeout 90 script -qfec "exec '$WINDOWS' $arguments" screen >/dev/null || code=$?
    sed 's/\x1b\[1C/ /g; s/\x1b\[[0-9;?]*[A-Za-z]//g' screen
    echo "exit $code"
}

"$LINUX" keygen -o key
echo 'Grüße' >notes
"$LINUX" encrypt notes --passphrase-file <(echo 'пароль für alle')

echo "A passphrase outside ASCII is read and not shown, and text comes out whole."
in_console 'decrypt notes.quad -o -' Passphrase 'пароль für alle\r' >seen
grep --quiet 'Grüße' seen
if grep 'alle' seen; then exit 1; fi

echo "Ctrl-C at the prompt, and in the middle of a file, leaves nothing."
in_console 'decrypt notes.quad -o copy' Passphrase '\003' >seen
grep --quiet 'exit 130' seen
truncate --size=20G large
in_console 'encrypt large --key-file key --threads 1' left '\003' >seen
grep --quiet 'of 20.0 GiB' seen
grep --quiet 'exit 130' seen

echo "After a double click, the console stays open, and points to the window."
in_console '' 'Enter' '\r' >seen
grep --quiet 'quadlab.exe' seen

echo "/? gives the help, and the manual is plain text."
"$WINDOWS" encrypt '/?' >seen
grep --quiet -- --passphrase-file seen
"$WINDOWS" manual >seen
grep --quiet '^quadlab-cli scheme rainbow sign$' seen

echo "A killed program leaves nothing."
"$WINDOWS" encrypt large --key-file key --threads 1 &
timeout 60 sh -c 'until ls .quadlab-*.part >/dev/null 2>&1; do sleep 0.1; done'
sleep 1
kill -KILL $!
timeout 10 sh -c 'while ls .quadlab-*.part >/dev/null 2>&1; do sleep 0.1; done'
[[ $(echo .[!.]* *) == '.[!.]* key large notes notes.quad screen seen' ]]

echo "Ctrl-C in the middle of a folder leaves nothing, and the next job sweeps what a kill has left."
mkdir -p many out
(cd many && seq 20000 | xargs touch)
"$LINUX" encrypt many --key-file key
in_console 'decrypt many.quad --key-file key --output-dir out' left '\003' >seen
grep --quiet 'exit 130' seen
grep --quiet 'removing the unfinished result' seen
[[ -z $(ls -A out) ]]
"$WINDOWS" decrypt many.quad --key-file key --output-dir out &
timeout 60 sh -c 'until ls out/.quadlab-*.part/tree/1 >/dev/null 2>&1; do sleep 0.1; done'
kill -KILL $!
sleep 2
"$WINDOWS" encrypt notes --key-file key --output-dir out
[[ $(ls -A out) == notes.quad ]]

echo "Output that cmd appends to the input is refused."
cp "$(dirname "$WINDOWS")"/quadlab-*/quadlab-cli.exe .
wine cmd /c 'quadlab-cli encrypt notes --key-file key -o - >>notes 2>said' || true
grep --quiet 'the input itself' said
[[ $(<notes) == 'Grüße' ]]
mkdir tree
cp notes tree
wine cmd /c 'quadlab-cli encrypt tree --key-file key -o - >>tree\notes 2>said' || true
grep --quiet 'a part of the input' said
cmp notes tree/notes
wine cmd /c 'quadlab-cli encrypt tree --key-file key --exclude=*.log -o - >tree\all.quad'
"$LINUX" verify tree/all.quad --key-file key --against tree

echo "Wildcards are expanded, and a caret that cmd drops is explained."
touch one.txt zwölf.txt
wine cmd /c 'quadlab-cli encrypt *.txt --key-file key --output-dir .'
[[ -f one.txt.quad && -f zwölf.txt.quad ]]
printf '%s\r\n' '@quadlab-cli security --quad 2^32,8,8 2>said' '@quadlab-cli security --quad "2^32,8,8" >seen' >caret.bat
wine cmd /c caret.bat
grep --quiet 'double quotes' said
grep --quiet --fixed-strings 'QUAD(2^32,8,8)' seen

echo "A user's library is measured, and a crash costs only its method."
"$LINUX" methods --template mul >mine.c
echo 'void quadlab_mul(void) { *(volatile int *)8 = 1; }' >crash.c
for name in mine crash; do x86_64-w64-mingw32-gcc -O2 -shared -o $name.dll $name.c; done
"$WINDOWS" bench mul --method mul-clmul --method-file mine.dll --method-file crash.dll --seconds 0.05 --db runs --json >seen || true
jq --exit-status '[.results[].status] == ["measured", "measured", "failed"] and (.results[2].reason | contains("crashed"))' seen
