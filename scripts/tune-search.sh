#!/usr/bin/env bash
# Tunes the search options of neural from their present values, in the working directory. It takes
# about 100 minutes of CPU time, and writes engines/timed.toml. Test that on a clock before copying
# its values to engines/neural.toml, because a node limit does not charge for a technique's time.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)

param() {
  start=$(node "$root/scripts/start.js" engine list neural | awk -v name="$1" '$1 == name { print $2 }')
  printf '[params.%s]\nstart = %s\nmin = %s\nmax = %s\n' "$1" "$start" "$2" "$3"
}
{
  param aspiration 2 30
  param futileFirstMargin 4 40
  param futileMargin 2 24
  param futileMoveMargin 3 24
  param historyBonus 100 1000
  param lateMoves 2 14
  param marginEnding 0 160
  param pruneDepth 3 11
  param pruneLowMargin 4 30
  param pruneMargin 2 20
  param razorGrowth 20 130
  param razorMargin 40 190
  param reduceBehind 20 240
  param reduceGrowth 15 65
  param reduceLess 0 140
  param reduceRoot 10 110
  param reduceSharp 0 120
  param reduceWorse 10 170
  param staticMargin 8 40
} >search-params.toml
{
  param effortTime 10 190
  param movesAhead 8 34
  param overrun 150 650
  param unsettledTime 0 160
} >time-params.toml

spsa() { node "$root/scripts/start.js" tune spsa "$@" --book closed; }
spsa neural --params search-params.toml --out searched --pairs 9000 --nodes 20000 --seed 5 \
  --resign score=250,moves=2 --draw score=5,moves=5,after=25
# Early adjudication would reward an engine that spends its clock too soon. The reserve is lowered
# to suit the short clock, so do not copy it.
spsa searched:reserveMs=8 --params time-params.toml --out timed --pairs 2000 --seed 6 \
  --tc 0.1+0.001 --time-margin 1 --resign score=400,moves=3 --draw score=5,moves=8,after=50
