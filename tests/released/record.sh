#!/usr/bin/env bash
# Records a release in the new folder $2: the interface of its CLI at $1, and one file of each kind that it writes.
# $3 is a quadlab.conf that its window wrote after a choice on every page. tests/released/released_test.cpp checks every
# such folder, and tests/ui/released_settings_test.cpp the settings.
set -euo pipefail
cli=$(readlink -f "$1")
here=$(dirname "$(readlink -f "$0")")
scratch=$(mktemp --directory)
trap 'rm -r "$scratch"' EXIT
mkdir -p "$2"
cp "$3" "$2/quadlab.conf"
cd "$2"

(cd "$scratch" && "$here/interface.sh" "$cli") | LC_ALL=C sort --unique >interface.txt

run() { echo "{\"max_seconds\": 0, $1}" | "$cli" bench plan - --db runs.sqlite >/dev/null; }
run '"name": "Naïve, \"50%\"", "note": "=1\nsecond line", "methods": ["mul-clmul", "mul-fused-cuda", "cipher-chacha20"]'
run '"methods": ["quad-berbain-nonzero", "quad-masked"], "quad": "2,8,8", "reduce": 2,
    "sweep": {"axis": "word-bits", "values": [32, 64]}'
run '"methods": ["quad-masked"], "quad": "2^8,20,20", "sweep": {"axis": "size", "values": [100]}'
run '"methods": ["scheme-plain", "abc-decrypt-plain", "rsa-1024"], "schemes": ["abc-2"]'
run '"methods": ["quad-hamlet4"], "table": "hamlet"'
"$cli" attack --quad 2,8,8 --db runs.sqlite >/dev/null
"$cli" attack --quad 2^8,6,6 --reduce 1 --algorithm wiedemann --db runs.sqlite >/dev/null
"$cli" runs attacks --db runs.sqlite --json >attacks.json
"$cli" runs export --db runs.sqlite -o export.json
"$cli" bench quad --quad 2^4,9,7 --reduce 2 --method quad-masked --device cpu --threads 1 --seed 5 --word-bits 32 \
    --sweep streams=1,2 --name Mine --note 'A note' --save-plan plan.json

echo 'Attack at dawn.' >message.txt
echo 'plum kettle orbit window seven' >passphrase.txt
"$cli" keygen -o file.key
"$cli" encrypt message.txt --key-file file.key -o by-key.quad
"$cli" encrypt message.txt --passphrase-file passphrase.txt -o by-passphrase.quad

tree=$scratch/tree
long=notes/$(printf 'long%.0s' {1..40})
mkdir -p "$tree/empty" "$tree/$long"
for name in run.sh 'notes/café' $'notes/cafe\xcc\x81' $'notes/caf\xe9' 'notes/日本語 😀' "$long/deep"; do
    echo "${name##*/}" >"$tree/$name"
done
seq 5000 >"$tree/two chunks"
chmod +x "$tree/run.sh"
ln -s notes/café "$tree/latest"
find "$tree" -exec touch --no-dereference --date=2001-02-03T04:05:06Z {} +
"$cli" encrypt "$tree" --key-file file.key -o folder.quad
"$here/describe.sh" "$tree" >folder.txt

for scheme in abc pmi+ rainbow sflash; do
    "$cli" scheme $scheme keygen -o $scheme.key
    rm $scheme.key.pub
done
for scheme in abc pmi+; do echo dawn | "$cli" scheme $scheme encrypt - --key-file $scheme.key -o $scheme.enc; done
for scheme in rainbow sflash; do "$cli" scheme $scheme sign message.txt --key-file $scheme.key -o $scheme.sig; done
