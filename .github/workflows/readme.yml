# The README's commands, as a new user types them. Tests that need Redis or Chromium skip here;
# .ci/run is the full check.
name: README

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  commands:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
        node: [24]
        npm: [12]
        include:
          - { os: ubuntu-latest, node: 20, npm: 10 }
          - { os: ubuntu-latest, node: 22, npm: 11 }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: ${{ matrix.node }}
          check-latest: true
      - run: npm install --global npm@${{ matrix.npm }}
      - run: npm start
      - run: npm start -- help
      - run: npm test
      - run: npm link
      - run: damarena match pattern classic --nodes 300 --sprt 0,5 --seed 1 --exit-verdict
