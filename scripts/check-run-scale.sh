#!/usr/bin/env bash
# Measures what `run` itself costs, and checks that ten times the rows take no more than linear time
# and memory, both in a fresh run and in a resumed one that has to sort. Needs GNU time.
set -euo pipefail

tilebench=$(realpath "${TILEBENCH:-target/release/tilebench}")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

# Runs `eight-all` with the given flags, prints a line, and sets `cpu` (seconds) and `memory` (KiB).
measure() {
    local title=$1 wall user system rows
    shift
    env time -o time.txt -f '%e %U %S %M' "$tilebench" run eight-all -o rows.csv "$@" >log 2>&1 ||
        { cat log; exit 1; }
    read -r wall user system memory <time.txt
    cpu=$(awk "BEGIN { print $user + $system }")
    rows=$(($(wc -l <rows.csv) - 1))
    printf '%-32s %8d rows %6.2f s wall %6.2f s CPU %5.1f µs a row %4d MiB\n' \
        "$title" "$rows" "$wall" "$cpu" "$(awk "BEGIN { print $cpu * 1e6 / $rows }")" $((memory / 1024))
}

# Compares the last measurement with one of a tenth of the rows. CPU time varies on a busy machine,
# so it may be up to twice the linear figure. The closing table may take 64 bytes for each row.
expect_linear() {
    awk "BEGIN { exit !($cpu < 20 * $1 && $memory < $2 + 9 * 181440 * 64 / 1024) }" ||
        { echo "check-run-scale: time or memory grew too fast" >&2; exit 1; }
}

fresh() {
    measure "table, $1 repeats" --solver table --threads 1 --repeat "$1" --overwrite
}

# Without its first row the file has to be read, added to and sorted.
resumed() {
    sed -i 2d rows.csv
    measure "  resumed and sorted" --solver table --threads 1 --repeat "$1" --resume
}

fresh 1
small_fresh=("$cpu" "$memory")
resumed 1
small_resumed=("$cpu" "$memory")
fresh 10
expect_linear "${small_fresh[@]}"
resumed 10
expect_linear "${small_resumed[@]}"
