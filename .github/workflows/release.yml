# Builds a wheel and the command for each system. Each is tried on the README's example.
name: Wheels and binaries

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm, macos-14, windows-2022]
    runs-on: ${{ matrix.runner }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: rustup update stable && rustup default stable

      - run: pip install 'maturin[zig]>=1.17,<2'
      - if: runner.os == 'Linux'
        run: maturin build --release --zig --compatibility manylinux2014 --out dist
      - if: runner.os != 'Linux'
        run: maturin build --release --out dist
      - run: cargo install --locked --path . --root dist

      - name: Try both
        run: |
          pip install dist/*.whl
          python -c 'import sokomill; assert sokomill.generate(1000, seed=1, preset="boxoban").num_rows == 1000'
          dist/bin/sokomill generate -o levels.csv
          dist/bin/sokomill verify levels.csv --optimal -o verdicts.csv
      - uses: actions/upload-artifact@v4
        with:
          name: sokomill-${{ matrix.runner }}
          path: |
            dist/*.whl
            dist/bin/*
