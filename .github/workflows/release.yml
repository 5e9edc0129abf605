# Each platform builds its player, and then packs an archive with the players of all three.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  player:
    strategy: &platforms
      matrix:
        include:
          # A program runs with the glibc that it was linked against, or a later one. This system has 2.28, of 2018.
          - { system: linux, runner: ubuntu-latest, container: "almalinux:8" }
          - { system: windows, runner: windows-latest }
          - { system: macos, runner: macos-latest }
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.container }}
    steps:
      - uses: actions/checkout@v4
      - &linker
        if: matrix.system == 'linux'
        run: dnf install --assumeyes gcc
      - &rust
        uses: dtolnay/rust-toolchain@master
        with: { toolchain: "1.95", targets: wasm32-unknown-unknown }
      - run: cargo player
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.system }}
          path: target/players/${{ matrix.system }}

  archive:
    needs: player
    strategy: *platforms
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.container }}
    steps:
      - uses: actions/checkout@v4
      - *linker
      - *rust
      # Each lands in a folder of its own name.
      - uses: actions/download-artifact@v4
        with:
          pattern: "{linux,windows,macos}"
          path: target/players
      - run: cargo archive
      - uses: actions/upload-artifact@v4
        with:
          name: roguewright-${{ matrix.system }}
          path: target/roguewright-*.zip
