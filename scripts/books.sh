#!/usr/bin/env bash
# Makes the shipped books. New weights or a changed search in a book's judge give other
# openings of the same kind. The book `closed` is left out, because the ladder's ratings depend on
# its openings. It was made with `--size 50000 --engine neural --nodes 10000 --seed 1`.
set -euo pipefail
cd "$(dirname "$0")/.."

book() { npm start --silent -- book generate --kind "$1" --out "openings/$1.pdn.gz" --force "${@:2}"; }

book ballot --plies 3
book balanced --size 6000 --engine pattern --nodes 4000 --seed 1
book unbalanced --size 50000 --engine pattern --nodes 4000 --seed 1
book early --size 50000 --engine neural --nodes 5000 --seed 1
book middlegame --size 5000 --engine pattern --nodes 20000 --seed 1
book ending --size 5000 --engine pattern --nodes 20000 --seed 1

npm start --silent -- book build --engine neural --nodes 120000 --positions 6000 \
  --out engines/neural-book.pdn.gz --force
