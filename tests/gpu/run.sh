#!/usr/bin/env bash
# Everything that needs an NVIDIA GPU, within ten minutes: it checks, surveys, sanitizes and profiles.
# It needs only a CLI that was built elsewhere, and uses compute-sanitizer and ncu where they are installed.
set -uo pipefail

if (($# < 2)); then
    echo "Usage: tests/gpu/run.sh CLI FOLDER [survey] [files] [sanitize] [profile]" >&2
    exit 2
fi
cli=$1
results=$2
shift 2
(($# > 0)) || set -- survey files sanitize profile
mkdir -p "$results"
scratch=$(mktemp -d -p /dev/shm)
trap 'rm -rf "$scratch"' EXIT

# The survey begins with the self-test of every method.
survey() {
    "$cli" survey --output "$results/survey.json" --force --db "$scratch/runs.db" >/dev/null
}

# The whole command on 1 GiB in memory, where each device reads what another wrote.
files() {
    local TIMEFORMAT=%R device
    "$cli" keygen --output "$scratch/key" >/dev/null || return
    head --bytes 1G /dev/urandom >"$scratch/plain"
    for device in cpu cuda auto cuda auto cuda auto; do
        printf 'Seconds to encrypt 1 GiB with --device %s: ' "$device"
        rm -f "$scratch/plain.quad"
        { time "$cli" encrypt "$scratch/plain" --key-file "$scratch/key" --device "$device" >/dev/null; } 2>&1 || return
        [[ $device == auto ]] || "$cli" verify "$scratch/plain.quad" --key-file "$scratch/key" --against "$scratch/plain" \
            --device "$([[ $device == cpu ]] && echo cuda || echo cpu)" >/dev/null || return
    done
}

sanitize_method() {
    local log
    log=$(timeout 60 compute-sanitizer --target-processes all --tool "$1" --error-exitcode 1 \
        "$cli" selftest --method "$2" 2>&1) && return
    printf '%s failed for %s, or ran out of time:\n%s\n' "$1" "$2" "$(head --lines 20 <<<"$log")"
    return 1
}

# The methods that are left out share their kernels' code with one of these, and differ in the arithmetic alone.
sanitize() {
    command -v compute-sanitizer >/dev/null || { echo "compute-sanitizer is not installed."; return; }
    local tool method pid pids status=0
    for tool in memcheck racecheck initcheck synccheck; do
        pids=()
        for method in quad-{fused,tensor,bitmatrix,resident,dual,polynomial-bitsliced,polynomial-table8}-cuda \
            mul-{fused,normal-bitsliced,normal-zech16}-cuda {scheme-tensor,abc-decrypt}-cuda; do
            sanitize_method "$tool" "$method" &
            pids+=($!)
        done
        for pid in "${pids[@]}"; do wait "$pid" || status=1; done
        echo "$tool has finished after $SECONDS s."
    done
    return "$status"
}

# Each profile is of a launch after the check and the warm-up.
profile_kernel() {
    timeout 20 ncu --clock-control none --set full --kernel-name "$1" --launch-skip "$2" --launch-count 1 --kill yes \
        --target-processes all "$cli" bench "${@:3}" --db "$scratch/runs.db"
}

profile() {
    command -v ncu >/dev/null || { echo "ncu is not installed."; return; }
    {
        profile_kernel run_steps 12 quad --method quad-fused-cuda --quad 2^32,64,64
        profile_kernel run_steps 12 quad --method quad-fused-cuda --quad 2^4,64,64
        profile_kernel multiply_groups 12 mul --method mul-polynomial-bitsliced-cuda
    } >"$results/profile.txt" 2>&1
    grep --quiet Duration "$results/profile.txt"
}

failed=()
for part in "$@"; do
    case $part in
        survey) survey ;;
        files) files ;;
        sanitize) sanitize ;;
        profile) profile ;;
        *) false ;;
    esac || failed+=("$part")
    echo "The part '$part' has ended after $SECONDS s."
done
((${#failed[@]} == 0)) || { echo "These parts failed: ${failed[*]}" >&2; exit 1; }
