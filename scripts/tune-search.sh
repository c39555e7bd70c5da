#!/usr/bin/env bash
# Tunes the search options of neural from their present values, in the working directory. It takes
# about an hour of CPU time. Test the result on a clock before copying it to engines/neural.toml,
# because a node limit does not charge for the time that a technique takes.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)

param() {
  start=$(sed -n "s/^$1 = //p" "$root/engines/neural.toml")
  printf '[params.%s]\nstart = %s\nmin = %s\nmax = %s\n' "$1" "$start" "$2" "$3"
}
{
  param aspiration 2 30
  param futileDepth 1 5
  param futileMargin 2 36
  param lateMoves 1 12
  param marginEnding 0 200
  param marginLead 0 200
  param pruneDepth 2 10
  param pruneLead 1 30
  param pruneMargin 1 20
  param pruneShare 15 70
  param reduceAfter 1 5
  param reduceBehind 0 250
  param reduceGrowth 5 70
  param reduceTwiceAfter 2 10
  param staticDepth 1 6
  param staticMargin 2 36
  param unhashedDepth 2 9
} >search-params.toml

node "$root/scripts/start.js" tune spsa neural --params search-params.toml --pairs 14000 \
  --nodes 10000 --book closed --seed 5 --resign score=250,moves=2 --draw score=5,moves=5,after=25
