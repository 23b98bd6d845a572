#!/usr/bin/env bash
# Prints the cells that Yosys needs for one processing unit, on Cyclone V and on Virtex-4. The argument is n.
set -euo pipefail
cd "$(dirname "$(readlink -f "$0")")"
n=${1:-128}
if [[ ! $n =~ ^[1-9][0-9]{0,2}$ ]] || ((n < 4 || n > 512 || n % 2)); then
    echo "area.sh: n is even, and from 4 to 512" >&2
    exit 2
fi

area() {
    echo "$1"
    yosys -q -p "read_verilog -defer quad_unit.v; hierarchy -top quad_unit -chparam N $n -chparam LUT $2; $3; tee -o /dev/stdout stat" |
        grep -E '^ +(MISTRAL_|LUT|FD|MUXF)'
}

area "Cyclone V" 6 "synth_intel_alm -family cyclonev -noiopad -noclkbuf"
area "Virtex-4" 4 "synth_xilinx -family xc4v -noiopad -noclkbuf -nowidelut"
