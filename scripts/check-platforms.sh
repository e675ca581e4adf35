#!/usr/bin/env bash
# Runs the command-line tests on Windows, under Wine, and on Arm Linux, under qemu, and compares the
# counts and paths there with this machine's, which must be x86-64 Linux. Without a filter, it also
# installs a wheel on Windows and runs its tests and its example.
#
#   scripts/check-platforms.sh [windows|arm] [TEST FILTER]...
#
# It needs Debian's wine, wine64, gcc-mingw-w64-x86-64, qemu-user and gcc-aarch64-linux-gnu;
# micromamba; pip and maturin; and either rustup's two targets or the source of the standard library (rust-src).
set -euo pipefail
cd "$(dirname "$0")/.."
if (($# == 0)); then
  scripts/check-platforms.sh windows
  exec scripts/check-platforms.sh arm
fi
system=$1
shift
root=$PWD
targets=${CARGO_TARGET_DIR:-$root/target}
builds=$targets/platforms
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

case $system in
  windows)
    target=x86_64-pc-windows-gnu linker=x86_64-w64-mingw32-gcc emulator=(wine) suffix=.exe
    export WINEPREFIX=$builds/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml='
    mkdir -p "$builds"
    [ -d "$WINEPREFIX" ] || wineboot --init
    # Rust takes its random numbers from a library that Wine 8 lacks.
    random=$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll
    [ -e "$random" ] || "$linker" -shared -o "$random" -x c - -ladvapi32 <<'C'
unsigned char SystemFunction036(void *buffer, unsigned long length);
__declspec(dllexport) int ProcessPrng(void *buffer, unsigned long long length) {
  return SystemFunction036(buffer, length);
}
C
    # The students' programs in the tests are in Python.
    if [ ! -d "$builds/python" ]; then
      micromamba create --quiet --yes --prefix "$builds/python" --platform win-64 --no-pyc \
        --channel conda-forge python=3.11
    fi
    cp "$builds/python/python.exe" "$builds/python/python3.exe"
    export WINEPATH=Z:${builds//\//\\}\\python
    # The tests name the checkout without a drive, from folders on C:.
    mkdir -p "$WINEPREFIX/drive_c${root%/*}"
    ln -sfn "$root" "$WINEPREFIX/drive_c$root"
    ;;
  arm)
    target=aarch64-unknown-linux-gnu linker=aarch64-linux-gnu-gcc suffix=
    emulator=(qemu-aarch64 -L /usr/aarch64-linux-gnu)
    # The kernel cannot start an Arm program by itself, so the tests are given one that it can.
    export TILEBENCH_UNDER_TEST=$work/bin/tilebench
    mkdir "$work/bin"
    printf '#!/usr/bin/env bash\nexec %s -0 tilebench %q "$@"\n' "${emulator[*]}" \
      "$builds/$target/debug/tilebench" >"$TILEBENCH_UNDER_TEST"
    chmod +x "$TILEBENCH_UNDER_TEST"
    # qemu does not let a process adopt orphans, and Slurm's scripts start the Arm program itself.
    set -- --skip children_end_with_the_program --skip slurm_scripts_run_the_suite "$@"
    # It has no Landlock either, so it cannot mark a class, as the docs' commands do too.
    set -- --skip grade_class:: --skip every_command_in_the_docs "$@"
    ;;
  *) echo "usage: $0 [windows|arm] [TEST FILTER]..." >&2 && exit 2 ;;
esac

if [ -z "${TILEBENCH:-}" ]; then
  cargo build --quiet
  TILEBENCH=$targets/debug/tilebench
fi
# Unoptimised code, the standard library's included, is very slow under qemu.
cross=(env CARGO_PROFILE_DEV_OPT_LEVEL=1 "CC_${target//-/_}=$linker")
options=(--target "$target" --target-dir "$builds" --config "target.$target.linker='$linker'"
  --config "target.$target.runner='${emulator[*]}'")
if [ ! -d "$(rustc --print target-libdir --target "$target")" ]; then
  cross+=(RUSTC_BOOTSTRAP=1)
  options+=(-Zbuild-std)
fi
"${cross[@]}" cargo test "${options[@]}" --test cli --no-run

untimed='
import csv, re, sys
for row in csv.DictReader(sys.stdin):
    row.update(memory_bytes="", wall_seconds="", cpu_seconds="")
    row["history"] = re.sub(r":[^:;]*(;|$)", " ", row.get("history", ""))
    print(*row.values(), sep=",")
'

# Prints the rows of every algorithm, heuristic, cost and domain, without their times and memory.
rows() {
  local every=bfs,dfs,iddfs,bibfs,greedy,astar,astar:weight=1.5,astar:batch=8,idastar,rbfs,mm,nbs,bae
  every+=,focal,ees,dps,ara,rectangle,widening,beam:width=20,bead:width=20,bts
  local guided=idastar:misplaced,idastar:linear-conflict,idastar:walking-distance,idastar:pdb,astar:pdb
  local program=("$@")
  search() {
    "${program[@]}" run "$@" --node-limit 3000 --threads 1 -o - 2>log | python3 -c "$untimed" ||
      { cat log >&2 && return 1; }
  }
  "$@" generate --count 2 --seed 5 | tee eight.txt
  "$@" generate --size 4x4 --walk 30 --count 1 | tee fifteen.txt
  "$@" generate --size 6x6 --walk 20 --count 1 | tee large.txt
  "$@" generate --domain pancake --size 9 --count 1 | tee stacks.txt
  search eight.txt fifteen.txt large.txt --solver "$every"
  search eight.txt --solver "$guided"
  search fifteen.txt --solver "$every" --cost sqrt
  search stacks.txt --domain pancake --solver "$every"
  search romania --start Arad --solver "$every"
  search open-map --solver astar --shard 1/10
}
mkdir "$work/here" "$work/there"
(cd "$work/here" && TILEBENCH_CACHE=tables rows "$TILEBENCH") >"$work/here.csv"
(cd "$work/there" && TILEBENCH_CACHE=tables rows "${emulator[@]}" "$builds/$target/debug/tilebench$suffix") >"$work/there.csv"
diff "$work/here.csv" "$work/there.csv"
diff -r "$work/here/tables" "$work/there/tables"
echo "ok: $(grep -c ',solved,\|,node-limit,' "$work/there.csv") searches and their tables are the same on $system"

if [ "$system" = windows ]; then
  # Wine's cmd, like the real one, leaves wildcards to the program.
  cp "$builds/$target/debug/tilebench.exe" "$work/there"
  (cd "$work/there" && wine cmd /c 'tilebench run f*.txt ei?ht.txt --solver greedy -o -') >"$work/matched.csv"
  diff <(cut -d, -f1 "$work/matched.csv") <(printf '%s\n' dataset fifteen eight eight)
  echo "ok: wildcards"
fi
"${cross[@]}" cargo test "${options[@]}" --test cli -- "$@"

if [ "$system" = windows ] && (($# == 0)); then
  "${cross[@]}" maturin build --profile dev "${options[@]}" --out "$work/wheels"
  pip download --quiet --platform win_amd64 --python-version 3.11 --only-binary :all: \
    --dest "$work/wheels" numpy pandas tzdata pytest colorama
  # NumPy calls functions that Wine 8's own C library lacks.
  export WINEDLLOVERRIDES="$WINEDLLOVERRIDES;ucrtbase=n,b"
  # Under Wine, Python cannot start with its output in a file.
  python() { wine python "$@" 2>&1 | cat; }
  python -m ensurepip
  python -m pip install --quiet --force-reinstall --no-index --no-warn-script-location \
    --find-links "$work/wheels" tilebench pytest
  python -m pytest --quiet -p no:cacheprovider
  python examples/learned_heuristic.py "$work/learned.pdf"
  test -s "$work/learned.pdf"
  echo "ok: the wheel on Windows"
fi
