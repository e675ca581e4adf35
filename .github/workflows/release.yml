# Builds a wheel and an archive for each system, tries both there, and attaches them to a draft release.
name: release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          # Zig links against glibc 2.17, whatever the runner has.
          - { os: ubuntu-24.04, target: x86_64-unknown-linux-gnu, zig: true }
          - { os: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu, zig: true }
          - { os: windows-2025, target: x86_64-pc-windows-msvc, zig: false }
          - { os: macos-15, target: aarch64-apple-darwin, zig: false }
          - { os: macos-15-intel, target: x86_64-apple-darwin, zig: false }
    runs-on: ${{ matrix.os }}
    env:
      TARGET: ${{ matrix.target }}
      # So that Windows needs no Visual C++ runtime installed.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: |
          rustup toolchain install stable --profile minimal --target "$TARGET"
          rustup default stable
          pip install 'maturin>=1.9.4,<2'
      - if: matrix.zig
        run: |
          pip install ziglang cargo-zigbuild
          maturin build --release --target "$TARGET" --zig --compatibility manylinux2014 --out dist
          cargo zigbuild --release --locked --target "$TARGET.2.17"
      - if: ${{ !matrix.zig }}
        run: |
          maturin build --release --target "$TARGET" --out dist
          cargo build --release --locked --target "$TARGET"
      - name: Pack the archive
        run: |
          name=tilebench-$TARGET program=tilebench format=gztar
          if [ "$RUNNER_OS" = Windows ]; then program=tilebench.exe format=zip; fi
          mkdir "$name"
          cp -R "target/$TARGET/release/$program" README.md LICENSE-* docs examples "$name"
          "$name/$program" run eight-by-depth -o results/archive.csv
          python -c 'import shutil, sys; shutil.make_archive(*sys.argv[1:])' "dist/$name" "$format" . "$name"
      - name: Try the wheel
        run: |
          pip install dist/*.whl
          tilebench run eight-by-depth -o results/wheel.csv
          python examples/learned_heuristic.py
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.target }}
          path: dist

  draft:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --verify-tag dist/*
        env:
          GH_TOKEN: ${{ github.token }}
