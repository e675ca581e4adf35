#!/usr/bin/env bash
# Installs the committed tree in three ways, and checks that each program does its main job outside
# the checkout at full speed. Then builds the two examples as a user's own crate against the
# packages. It takes about ten minutes.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export TILEBENCH_CACHE=$work/cache
git clone --quiet "$root" "$work/clone"
cd "$work"
# Shared, so that other people's crates are compiled once.
export CARGO_TARGET_DIR=$work/target

cargo install --quiet --locked --path clone --root by-path
cargo install --quiet --locked --git "file://$work/clone" --root by-git tilebench

# Packaging checks each crate against its siblings, which a used target folder could have stale.
(cd clone && CARGO_TARGET_DIR=$work/packaging cargo package --quiet --locked --workspace \
  --exclude tilebench-python)
mkdir unpacked
patches=$work/patches.toml
echo '[patch.crates-io]' >"$patches"
for package in packaging/package/*.crate; do
  tar -xzf "$package" -C unpacked
  folder=$(basename "$package" .crate)
  test -s "unpacked/$folder/LICENSE-MIT"
  test -s "unpacked/$folder/LICENSE-APACHE"
  if [ "${folder%-*}" = tilebench ]; then
    program=$work/unpacked/$folder
  else
    echo "${folder%-*} = { path = '$work/unpacked/$folder' }" >>"$patches"
  fi
done
cargo install --quiet --config "$patches" --path "$program" --root by-package

mkdir -p own/src/bin
cp clone/examples/own_*.rs own/src/bin
printf '%s\n' '[package]' 'name = "own"' 'edition = "2024"' '[dependencies]' \
  "tilebench = { path = '$program' }" >own/Cargo.toml
cargo install --quiet --debug --config "$patches" --path own --root by-user
rm -rf clone unpacked

# The least search time of a few runs, in microseconds.
microseconds() {
  "$1" generate --size 4x4 --count 1 --seed 3 |
    "$1" run - --solver idastar:manhattan --repeat 5 --threads 1 -o - 2>/dev/null |
    awk -F, 'NR == 1 { for (i = 1; i <= NF; i++) if ($i == "wall_seconds") at = i; next }
      NR == 2 || $at < least { least = $at } END { printf "%d\n", least * 1e6 }'
}

for way in by-path by-git by-package; do
  tilebench=$work/$way/bin/tilebench
  "$tilebench" run eight-by-depth -o "$way.csv" --report "$way.html" >/dev/null 2>"$way.log"
  "$tilebench" run four-algorithms --dry-run >/dev/null 2>>"$way.log"
  if grep -i 'debug build' "$way.log"; then exit 1; fi
  diff <(cut -d, -f1-13 by-path.csv) <(cut -d, -f1-13 "$way.csv")
  time=$(microseconds "$tilebench")
  # An unoptimised search is ten times slower or more, so this margin is far outside any noise.
  test "$time" -le $((3 * ${first:=$time}))
  echo "ok: $way, $time µs for the sample search"
done

by-path/bin/tilebench generate --count 10 --seed 1 -o ten.txt
by-user/bin/own_heuristic run ten.txt --solver astar:out-of-line,astar -o h.csv 2>/dev/null | grep out-of-line
by-user/bin/own_search run ten.txt --solver awastar,astar -o a.csv 2>/dev/null | grep AWA
echo "ok: a user's own heuristic and algorithm"
