#!/usr/bin/env bash
# Trains the pattern evaluation from blank tables, in the working directory, which should be empty.
# The last weights are engines/p5/weights.bin. It takes about half an hour on two cores. A changed
# search plays other games, so expect weights of the same strength and not the same bytes.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)

damarena() { node "$root/scripts/start.js" "$@"; }
play() { damarena selfplay "$1" --name "g$2" --seed "$2" --games "$3" --nodes "$4" "${@:5}"; }
fit() { damarena tune texel "$1" --out "$2" --runs "$3" --l2 20 --score-share "$4" "${@:5}"; }
briefly=(--resign score=500,moves=2 --draw after=45 --tablebase 4)

mkdir -p engines
printf '[options]\nevaluation = "pattern"\n' >engines/blank.toml

play blank:noise=10 1 40000 700 --book balanced
fit blank p0 g1 0.3
play p0 2 31000 1000 --random-plies 6
fit p0 p1 g1,g2 0.6
play p1 3 40000 600 --random-plies 6 "${briefly[@]}"
fit p1 p2 g2,g3 0.6
play p2 4 26000 800 "${briefly[@]}"
fit p2 p3 g2,g3,g4 0.6 --epochs 4
play p3 5 80000 800 "${briefly[@]}"
fit p3 p4 g3,g4,g5 0.6 --epochs 5
play p4 6 120000 1000 "${briefly[@]}"
fit p4 p5 g4,g5,g6 0.6 --epochs 12
