#!/usr/bin/env bash
# Turns a card's survey into the recorded runs that ship with the program, in place of that card's earlier ones.
set -euo pipefail

if (($# != 2)); then
    echo "Usage: tests/gpu/record.sh SURVEY.json CARD, where CARD is a short name such as h100" >&2
    exit 2
fi
survey=$1
card=$2
folder=$(dirname "$0")/../../resources/recorded
jq --exit-status '.complete and all(.selftest[]; .status != "failed")' "$survey" >/dev/null ||
    { echo "The survey is not complete, or a self-test failed in it." >&2; exit 1; }

rm -f "$folder/$card"-[0-9][0-9].json
for ((number = 1; number <= $(jq '.runs | length' "$survey"); ++number)); do
    id=recorded-$card
    ((number == 1)) || id+=-$number
    jq --compact-output --arg id "$id" ".runs[$number - 1]"' | .id = $id | del(.. | nulls)' "$survey" \
        >"$folder/$(printf '%s-%02d.json' "$card" "$number")"
done
