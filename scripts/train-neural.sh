#!/usr/bin/env bash
# Trains the neural evaluation from random weights, in the working directory, which should be empty.
# The last weights are engines/n4/weights.bin. It takes about two hours on two cores, and 5 GB of
# memory. A changed search or trainer gives weights of the same strength, and not the same bytes.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)

damarena() { node "$root/scripts/start.js" "$@"; }
play() { damarena selfplay "$1" --name "g$2" --seed "$2" --games "$3" --nodes "$4" "${@:5}"; }
fit() { damarena tune texel "$1" --out "$2" --runs "$3" "${@:4}"; }
# Nearly level openings, other than those of the shipped books, which stay unseen for testing.
openings() {
  damarena book generate --kind balanced --engine "$1" --out "openings/g$2.pdn" --seed "$2" \
    --plies "$3" --max-score "$4" --nodes 1000 --size 80000
}
early=(--resign score=700,moves=2 --draw score=4,moves=4,after=30)
late=(--resign score=500,moves=8 --draw score=3,moves=8,after=30)

mkdir -p engines
printf '[options]\nevaluation = "neural"\n' >engines/blank.toml
damarena tablebase build --pieces 5

play pattern 1 300000 700 --resign score=600,moves=2 --draw score=6,moves=6,after=45 --tablebase 4
fit blank n1 g1 --epochs 3
openings n1 2 10 70
play n1:tablebase=5 2 210000 800 --book g2 --random-plies 3 "${early[@]}"
fit n1 n2 g2 --epochs 3
openings n2 3 12 60
play n2:tablebase=5 3 130000 1000 --book g3 --random-plies 3 "${early[@]}"
fit blank n3 g2,g3
openings n3 4 9 45
play n3:tablebase=5 4 290000 1000 --book g4 --random-plies 2 "${late[@]}"
fit blank n4 g2,g3,g4 --epochs 5
