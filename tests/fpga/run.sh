#!/usr/bin/env bash
# Lints the FPGA designs, and simulates them against the engine's keystream and the cycles that the plots show.
# It needs a release build.
set -euo pipefail
cd "$(dirname "$(readlink -f "$0")")/../.."
# shellcheck source=installer/packages.sh
source installer/packages.sh

install_missing verilator yosys jq make
cli=build/release/bin/quadlab-cli
sources=(-Ikernels/fpga kernels/fpga/quad_core.v kernels/fpga/quad_unit.v)
fail() {
    echo "$*" >&2
    exit 1
}

for setting in "128 1 6" "128 2 4" "4 1 4" "30 2 6"; do
    read -r n design lut <<<"$setting"
    verilator --lint-only -Wall "-GN=$n" "-GDESIGN=$design" "-GLUT=$lut" "${sources[@]}"
done

mkdir -p build/fpga
for n in 128 22; do
    for design in 1 2; do "$cli" fpga --quad "2,$n,$n" --design "$design" -o "build/fpga/$n-$design" --force 2>/dev/null; done
done
# Registers start at random, so that nothing leans on zeros.
verilator --binary -j 0 --Mdir build/fpga/model --top-module bench --x-initial unique --x-assign unique \
    -MAKEFLAGS "OPT_FAST=-O0 OPT_GLOBAL=-O0" "${sources[@]}" tests/fpga/bench.v >build/fpga/build.log
# The seed is the key as a number, so its bytes are in reverse.
declare -A keys=([128]=bb72234df13aabb5c3ccf8a628a7de37 [22]=bb7223)
(cd build/fpga && model/Vbench +seed=37dea728a6f8ccc3b5ab3af14d2372bb +verilator+rand+reset+2 +verilator+seed+1 >blocks)

# The engine's keystream, a block to a line, with the first bit first.
expected() {
    "$cli" keystream --quad "2,$1,$1" --key "${keys[$1]}" --bytes 4096 | basenc --base2lsbf --wrap "$1"
}

for n in 128 22; do
    expected "$n" >build/fpga/expected
    for design in 1 2; do
        for lut in 6 4; do
            # Prints the cycles of each block, or "wrong".
            cycles=$(awk -v trial="$n $design $lut" '
                NR == FNR { due[NR] = $0; next }
                $1 " " $2 " " $3 != trial { next }
                $4 == "load" { block = 0; next }
                { print ($5 "" == due[++block] "" ? $4 : "wrong"); ++blocks }
                END { if (blocks < 24) print "few" }' build/fpga/expected build/fpga/blocks | sort -u)
            [[ $cycles =~ ^[0-9]+$ ]] || fail "n = $n, design $design, $lut-input tables: $cycles"
            echo "n = $n, design $design, $lut-input tables: the engine's keystream, at $cycles cycles a block"
            ((n == 128)) || continue
            label="FPGA design $design, $( ((lut == 6)) && echo "Cyclone V" || echo "Virtex-4")"
            shown=$(jq --arg name "$label" '.rows[] | select(.label == $name) | .simulated.cycles' resources/published/8-hardware.json)
            [[ $shown == "$cycles" ]] || fail "the plots show $shown cycles for $label"
        done
    done
done

# A whole design synthesizes, and the units do at the paper's size.
(cd build/fpga/22-1 && yosys -q -p "read_verilog -defer ../../../kernels/fpga/quad_core.v ../../../kernels/fpga/quad_unit.v;
    hierarchy -top quad_core -chparam N 22 -chparam DESIGN 1; synth -run coarse:fine; check -assert")
kernels/fpga/area.sh
