# Runs every check, and publishes the site of the main branch to GitHub Pages.
name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 22
          cache: npm
      # Each release of clippy brings new lints, so the checks keep to the oldest supported Rust.
      - name: Choose the version of Rust
        run: |
          version=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)
          rustup toolchain install "$version" --profile minimal --component clippy,rustfmt --target wasm32-unknown-unknown
          rustup default "$version"
      # The scripts take Neovim and code-server from conda-forge.
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - name: Install Graphviz
        run: sudo apt-get update -qq && sudo apt-get install -qq --no-install-recommends graphviz
      # Its key holds the version of rustc, so it comes after the step that chooses one.
      - name: Cache the crates and their builds
        uses: Swatinem/rust-cache@v2
        with:
          cache-on-failure: true
      - name: Cache the tools that the scripts install
        uses: actions/cache@v4
        with:
          path: ~/.cache/toscope
          key: tools-${{ runner.os }}-${{ hashFiles('Cargo.lock', 'scripts/setup.sh') }}
          restore-keys: tools-${{ runner.os }}-
      - run: .ci/run
      - if: failure()
        uses: actions/upload-artifact@v4
        with:
          name: test-results
          path: test-results
          if-no-files-found: ignore
      - uses: actions/upload-artifact@v4
        with:
          name: extension
          path: target/toscope.vsix
      - if: github.event_name == 'push'
        uses: actions/upload-pages-artifact@v4
        with:
          path: dist

  publish:
    if: github.event_name == 'push'
    needs: test
    runs-on: ubuntu-24.04
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - id: pages
        uses: actions/deploy-pages@v4
