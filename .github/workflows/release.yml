# For a tag such as v1.2.3: builds and tries the wheels, and publishes them with the bare binaries.
# Started by hand on a branch, it publishes nothing.
name: Release

on:
  push:
    tags: ["v[0-9]+.[0-9]+.[0-9]+"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-24.04, target: x86_64-unknown-linux-gnu, manylinux: "2_28" }
          - { os: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu, manylinux: "2_28" }
          - { os: macos-15-intel, target: x86_64-apple-darwin }
          - { os: macos-15, target: aarch64-apple-darwin }
          - { os: windows-2025, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - name: Hold the tag to the version
        if: github.ref_type == 'tag'
        run: |
          version=$(sed -n 's/^version = "\([^"]*\)".*/\1/p' Cargo.toml)
          [ "$GITHUB_REF_NAME" = "v$version" ] ||
            { echo "::error::The tag is $GITHUB_REF_NAME, but Cargo.toml says $version."; exit 1; }
      - uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          manylinux: ${{ matrix.manylinux || 'auto' }}
          rust-toolchain: stable
          args: --release --out wheels
      - name: Try the wheel, through the action
        uses: ./
        with:
          wheels: wheels
          paths: static/examples/web-shop.yaml
      - name: Pack the binary
        env:
          NAME: toscope-${{ matrix.target }}
        run: |
          mkdir "$NAME" binaries
          python -m zipfile --extract wheels/*.whl unpacked
          cp unpacked/*.data/scripts/toscope* LICENSE "$NAME"
          chmod +x "$NAME"/toscope*
          if [ "$RUNNER_OS" = Windows ]; then
            python -m zipfile --create "binaries/$NAME.zip" "$NAME"
          else
            tar -czf "binaries/$NAME.tar.gz" "$NAME"
          fi
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: |
            wheels
            binaries
          if-no-files-found: error

  github:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          merge-multiple: true
      - name: Publish the release
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          mkdir assets && cp wheels/* binaries/* assets && cd assets
          sha256sum -- * >../SHA256SUMS
          gh release create "$GITHUB_REF_NAME" ./* ../SHA256SUMS --repo "$GITHUB_REPOSITORY" --verify-tag --generate-notes

  # Off until the project is registered on PyPI, with this workflow as its trusted publisher.
  pypi:
    if: github.ref_type == 'tag' && vars.PUBLISH_TO_PYPI == 'true'
    needs: github
    runs-on: ubuntu-24.04
    environment: pypi
    permissions:
      id-token: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          merge-multiple: true
      - uses: pypa/gh-action-pypi-publish@release/v1
        with:
          packages-dir: wheels
