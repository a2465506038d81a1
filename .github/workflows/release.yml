# A tag such as v0.1.0 builds the program for each system and attaches it to a draft release.
name: Release

on:
  push:
    tags: ["v[0-9]+.[0-9]+.[0-9]+*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  RUSTUP_TOOLCHAIN: "1.95"

jobs:
  build:
    strategy:
      matrix:
        include:
          - { os: ubuntu-latest, target: x86_64-unknown-linux-musl }
          - { os: ubuntu-24.04-arm, target: aarch64-unknown-linux-musl }
          - { os: macos-latest, target: aarch64-apple-darwin }
          - { os: macos-15-intel, target: x86_64-apple-darwin }
          - { os: windows-latest, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    env:
      TARGET: ${{ matrix.target }}
      NAME: bocardo-${{ github.ref_name }}-${{ matrix.target }}
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --target "$TARGET"
      - run: cargo install --locked --path . --target "$TARGET" --root installed --no-track
      - name: Check the program against the tag
        run: |
          test "$(installed/bin/bocardo --version)" = "bocardo ${GITHUB_REF_NAME#v}"
          installed/bin/bocardo t
      - name: Gather the files
        run: |
          mkdir -p "$NAME/completions" dist
          cp installed/bin/* README.md LICENSE-APACHE LICENSE-MIT "$NAME"
          cp -R docs schemas "$NAME"
          cargo xtask notices > "$NAME/NOTICES.txt"
          installed/bin/bocardo man > "$NAME/bocardo.1"
          for shell in bash zsh fish powershell; do
            installed/bin/bocardo completions "$shell" > "$NAME/completions/bocardo.$shell"
          done
      - if: runner.os == 'Windows'
        run: 7z a "dist/$NAME.zip" "$NAME"
      - if: runner.os != 'Windows'
        run: tar -czf "dist/$NAME.tar.gz" "$NAME"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: dist

  publish:
    needs: build
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          merge-multiple: true
      - run: sha256sum bocardo-* > SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --draft --generate-notes --verify-tag bocardo-* SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
