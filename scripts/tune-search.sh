#!/usr/bin/env bash
# Tunes the search options of neural from their present values, in the working directory. It takes
# about 80 minutes of CPU time. Test the result on a clock before copying it to engines/neural.toml,
# because a node limit does not charge for the time that a technique takes.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)

param() {
  start=$(sed -n "s/^$1 = //p" "$root/engines/neural.toml")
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

node "$root/scripts/start.js" tune spsa neural --params search-params.toml --pairs 9000 \
  --nodes 20000 --book closed --seed 5 --resign score=250,moves=2 --draw score=5,moves=5,after=25
