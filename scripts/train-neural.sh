#!/usr/bin/env bash
# Trains the neural evaluation from random weights, in the working directory, which should be empty.
# It writes the folder networks, which replaces engines/networks. It takes about four hours on two
# cores, and 5 GB of memory. The result is of the same kind as the shipped networks, but has other
# bytes. docs/methods/engine.md says how their games differ.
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
sed -n '/^\[options\]/,$p' "$root/engines/neural.toml" >engines/blank.toml
damarena tablebase build --pieces 5

play pattern 1 300000 700 --resign score=600,moves=2 --draw score=6,moves=6,after=45 --tablebase 4
fit blank n1 g1 --epochs 3
openings n1 2 10 70
play n1:tablebase=5 2 210000 800 --book g2 --random-plies 3 "${early[@]}"
fit n1 n2 g2 --rate 0.005 --epochs 3
openings n2 3 12 60
play n2:tablebase=5 3 130000 1000 --book g3 --random-plies 3 "${early[@]}"
fit blank n3 g2,g3
openings n3 4 9 45
play n3:tablebase=5 4 290000 1000 --book g4 --random-plies 2 "${late[@]}"
fit blank n4 g2,g3,g4 --epochs 5

# The variants. A coarser grain makes their files smaller. Two are near enough to the
# international game to be adapted from its network.
adapt=(--grain 4 --rate 0.0004 --epochs 2)
play n4 5 50000 700 --variant killer --random-plies 6 --resign score=600,moves=6
fit n4 killer g5 "${adapt[@]}"
play n4 6 70000 600 --variant breakthrough --random-plies 6
fit killer breakthrough g6 "${adapt[@]}"

# The other two first need a network that plays them well enough to learn from.
play classic 7 40000 500 --variant frisian --random-plies 10 --resign score=700,moves=4
fit n4 frisian1 g7 --rate 0.005 --grain 4
play frisian1 8 110000 600 --variant frisian --random-plies 10 --resign score=700,moves=6
fit breakthrough frisian g8 --rate 0.005 --grain 6
play classic 9 40000 300 --variant losing --random-plies 10
fit blank losing1 g9 --grain 4 --score-share 0
play losing1 10 100000 400 --variant losing --random-plies 10
fit frisian all g10 --rate 0.005 --grain 6

# More international games. For the same CPU time, many shallow games teach more than a few deep ones.
openings all 11 10 50
play all:tablebase=5 11 113000 1200 --book g11 --random-plies 2 "${late[@]}"
fit all n5 g11 --rate 0.0003 --epochs 2
play n5:tablebase=5 12 160000 400 --book g11 --random-plies 2 "${late[@]}"
fit all n6 g11,g12 --rate 0.0005 --epochs 2
openings n6 13 12 45
play n6:tablebase=5 13 550000 400 --book g13 --random-plies 3 "${late[@]}"
fit n6 n7 g11,g12,g13 --rate 0.0015 --epochs 3

"$root/node_modules/.bin/tsx" "$root/scripts/split-networks.ts" engines/n7/weights.bin networks
