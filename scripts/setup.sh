# shellcheck shell=bash
# Finds or installs the tools that the other scripts need. Sourced, not run.
#
# Tools go into $TOSCOPE_TOOLS (default: ~/.cache/toscope), so that a fresh clone finds them.
# Nothing here calls sudo. It must run in the bash 3.2 that macOS ships.

set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

TOOLS=${TOSCOPE_TOOLS:-${XDG_CACHE_HOME:-$HOME/.cache}/toscope}
WASM=wasm32-unknown-unknown
TRUNK_VERSION=0.21.14
BINARYEN_VERSION=121
CONDA_RUST_VERSION=1.96.0

mkdir -p "$TOOLS"
TOOLS=$(cd "$TOOLS" && pwd)
PATH=$TOOLS/trunk/bin:$TOOLS/binaryen/bin:$TOOLS/binaryen/node_modules/.bin:$PATH:$HOME/.cargo/bin

say() { printf '\n==> %s\n' "$*" >&2; }
fail() { printf '\nerror: %s\n' "$*" >&2; exit 1; }
have() { command -v "$1" >/dev/null 2>&1; }

# within SECONDS COMMAND...: a download may hang, and macOS has no `timeout`.
within() { node scripts/within.mjs "$@"; }

# at_least FOUND WANTED: compares dotted version numbers.
at_least() {
  [ -n "$1" ] && [ "$(printf '%s\n' "$1" "$2" | sort -t. -k1,1n -k2,2n -k3,3n | head -n1)" = "$2" ]
}

# The first number that `COMMAND --version` prints; nothing if it cannot be run.
version_of() { "$1" --version 2>/dev/null | grep -oE '[0-9]+(\.[0-9]+)*' | head -n1 || true; }

# from_conda FOLDER PACKAGE...: prebuilt tools, for those who have micromamba.
from_conda() {
  have micromamba || return 1
  local folder=$TOOLS/$1
  shift
  rm -rf "$folder"
  within 300 micromamba create --quiet --yes --prefix "$folder" --override-channels -c conda-forge "$@" ||
    { rm -rf "$folder"; return 1; }
}

# from_cargo FOLDER ARGUMENT...: unoptimised, which builds several times sooner.
from_cargo() {
  local folder=$TOOLS/$1
  shift
  CARGO_PROFILE_DEV_DEBUG=0 within 1500 cargo install --quiet --debug --force --root "$folder" "$@"
}

# from_apt PACKAGE...: only for root.
from_apt() {
  { [ "$(id -u)" = 0 ] && have apt-get; } || return 1
  say "Installing $* with apt-get"
  [ -n "${has_apt_lists:-}" ] || within 300 apt-get update -qq || true
  has_apt_lists=1
  DEBIAN_FRONTEND=noninteractive within 900 apt-get install -qq --yes --no-install-recommends "$@" >/dev/null
}

# from_pip FOLDER ARGUMENT...: into a virtual environment, unless it has had these arguments.
from_pip() {
  local folder=$TOOLS/$1
  shift
  grep -qxF -- "$*" "$folder/.installed" 2>/dev/null && return
  say "Installing $* into $folder"
  [ -x "$folder/bin/pip" ] || python3 -m venv --clear "$folder" || return 1
  within 600 "$folder/bin/pip" install --quiet --disable-pip-version-check --no-compile "$@" || return 1
  echo "$*" >>"$folder/.installed"
}

need_node() {
  { have npm && at_least "$(version_of node)" 20.19; } ||
    fail "Node.js 20.19 or newer is needed, with npm. Install it from https://nodejs.org."
}

has_wasm_target() { [ -d "$(rustc --print target-libdir --target $WASM 2>/dev/null)" ]; }

need_rust() {
  local wanted
  wanted=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)
  have cargo || fail "Rust $wanted or newer is needed. Install it from https://rustup.rs."
  at_least "$(version_of rustc)" "$wanted" || fail "Rust $wanted or newer is needed. Run \`rustup update\`."
  has_wasm_target && return

  if [ ! -x "$TOOLS/rust/bin/rustc" ]; then
    say "Adding Rust's WebAssembly target"
    have rustup && within 120 rustup target add $WASM && return
    say "rustup could not add it; trying a toolchain from conda-forge"
    from_conda rust "rust=$CONDA_RUST_VERSION" "rust-std-$WASM=$CONDA_RUST_VERSION" ||
      fail "Rust's WebAssembly target is missing. Run \`rustup target add $WASM\`, or install your system's package of it."
  fi
  PATH=$TOOLS/rust/bin:$PATH
}

need_crates() {
  say "Fetching crates"
  within 900 cargo fetch --locked --quiet || fail "cargo could not fetch the crates. Check the network, and try again."
}

need_trunk() {
  at_least "$(version_of trunk)" $TRUNK_VERSION && return
  say "Installing Trunk $TRUNK_VERSION into $TOOLS"
  from_conda trunk "trunk=$TRUNK_VERSION" && return
  say "Building Trunk from source; this takes several minutes, once"
  from_cargo trunk trunk --version $TRUNK_VERSION --locked ||
    fail "Trunk could not be installed. See https://trunkrs.dev, or run \`brew install trunk\`."
}

need_wasm_opt() {
  at_least "$(version_of wasm-opt)" $BINARYEN_VERSION && return
  say "Installing wasm-opt $BINARYEN_VERSION into $TOOLS"
  from_conda binaryen "binaryen=$BINARYEN_VERSION" ||
    within 300 npm install --silent --no-audit --no-fund --prefix "$TOOLS/binaryen" "binaryen@$BINARYEN_VERSION" ||
    fail "wasm-opt could not be installed. Install Binaryen $BINARYEN_VERSION or newer: https://github.com/WebAssembly/binaryen."
}

# The program must have exactly the version of the library in Cargo.lock.
need_wasm_bindgen() {
  local wanted
  wanted=$(sed -n '/^name = "wasm-bindgen"$/{n;s/^version = "\(.*\)"/\1/p;}' Cargo.lock)
  PATH=$TOOLS/wasm-bindgen-$wanted/bin:$PATH
  [ "$(version_of wasm-bindgen)" = "$wanted" ] && return
  say "Building wasm-bindgen $wanted into $TOOLS; this takes a few minutes, once"
  from_cargo "wasm-bindgen-$wanted" wasm-bindgen-cli --version "$wanted" --bin wasm-bindgen --no-default-features ||
    fail "wasm-bindgen could not be installed. Run \`cargo install wasm-bindgen-cli --version $wanted\`."
}

# need_npm_packages [FOLDER]
need_npm_packages() {
  local folder=${1:-.}
  cmp -s "$folder/package-lock.json" "$folder/node_modules/.installed" && return
  say "Installing the npm packages of $folder"
  within 600 npm ci --prefix "$folder" --ignore-scripts --no-audit --no-fund ||
    fail "npm could not install the packages. Check the network, and try again."
  cp "$folder/package-lock.json" "$folder/node_modules/.installed"
}

need_rust_linters() {
  cargo fmt --version >/dev/null 2>&1 && cargo clippy --version >/dev/null 2>&1 && return
  say "Adding rustfmt and clippy"
  { have rustup && within 120 rustup component add rustfmt clippy; } ||
    fail "rustfmt and clippy are needed. Run \`rustup component add rustfmt clippy\`."
}

find_chromium() {
  local candidate
  for candidate in chromium chromium-browser google-chrome google-chrome-stable \
    "/Applications/Chromium.app/Contents/MacOS/Chromium" \
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome" \
    "$(node -p 'require("@playwright/test").chromium.executablePath()')"; do
    # Ubuntu has a `chromium-browser` that only says how to install the real one.
    if have "$candidate" && "$candidate" --version >/dev/null 2>&1; then
      command -v "$candidate"
      return
    fi
  done
  return 1
}

# Sets TOSCOPE_CHROMIUM, unless the user has.
need_chromium() {
  export PLAYWRIGHT_BROWSERS_PATH=${PLAYWRIGHT_BROWSERS_PATH:-$TOOLS/browsers}
  TOSCOPE_HEADLESS_SHELL=
  if [ -n "${TOSCOPE_CHROMIUM:-}" ]; then
    have "$TOSCOPE_CHROMIUM" || fail "TOSCOPE_CHROMIUM is \`$TOSCOPE_CHROMIUM\`, which is not a program."
  else
    if ! find_chromium >/dev/null && from_apt chromium; then
      from_apt chromium-headless-shell || true
    fi
    if ! find_chromium >/dev/null; then
      say "Downloading Chromium into $PLAYWRIGHT_BROWSERS_PATH"
      within 300 npx playwright install --no-shell chromium || true
    fi
    TOSCOPE_CHROMIUM=$(find_chromium) ||
      fail "The browser tests need Chromium or Chrome. Install one (\`sudo apt-get install chromium\`, \`brew install --cask google-chrome\`), or set TOSCOPE_CHROMIUM to its path."
    # Chromium without its windows opens a page in half the time.
    TOSCOPE_HEADLESS_SHELL=$(command -v chromium-headless-shell || true)
  fi
  TOSCOPE_CHROMIUM=$(command -v "$TOSCOPE_CHROMIUM")
  export TOSCOPE_CHROMIUM TOSCOPE_HEADLESS_SHELL
}

find_firefox() {
  local candidate
  for candidate in firefox-esr firefox /Applications/Firefox.app/Contents/MacOS/firefox "$TOOLS/firefox/bin/firefox"; do
    have "$candidate" && "$candidate" --version >/dev/null 2>&1 && command -v "$candidate" && return
  done
  return 1
}

# Sets TOSCOPE_FIREFOX, unless the user has.
need_firefox() {
  [ -z "${TOSCOPE_FIREFOX:-}" ] || return 0
  find_firefox >/dev/null || from_apt firefox-esr || from_conda firefox firefox || true
  TOSCOPE_FIREFOX=$(find_firefox) ||
    fail "Two tests need Firefox. Install it (\`sudo apt-get install firefox-esr\`, \`brew install --cask firefox\`), or set TOSCOPE_FIREFOX to its path."
  export TOSCOPE_FIREFOX
}

# One test has Graphviz read an export, and says so when it is skipped for want of it.
want_graphviz() {
  PATH=$PATH:$TOOLS/graphviz/bin
  have dot || from_apt graphviz || from_conda graphviz graphviz ||
    say "Graphviz could not be installed, so its test is skipped. Run \`brew install graphviz\` or \`sudo apt-get install graphviz\`."
}

# The element is tested in sites that these build.
need_doc_tools() {
  from_pip doc-tools mkdocs-material==9.8.3 Sphinx==9.0.4 ||
    fail "MkDocs and Sphinx could not be installed. They need Python 3.11 or newer, with venv and pip."
  export TOSCOPE_DOC_TOOLS=$TOOLS/doc-tools/bin
}

# For scripts/test-install, which then needs no network: pip builds with the wheel of maturin.
need_install_tools() {
  local maturin=maturin==1.17.3 folder=$TOOLS/install-tools
  { from_pip install-tools pre-commit==4.7.0 uv==0.14.0 &&
    { compgen -G "$folder/wheels/${maturin/==/-}-*" >/dev/null ||
      within 300 "$folder/bin/pip" download --quiet --disable-pip-version-check --dest "$folder/wheels" $maturin; }; } ||
    fail "pre-commit, uv and maturin could not be installed. They need Python 3.11 or newer, with venv and pip."
}

# The language server is tested with Neovim, and the extension in code-server, which sets
# TOSCOPE_CODE_SERVER. Only conda-forge has both.
want_editors() {
  PATH=$TOOLS/neovim/bin:$PATH
  at_least "$(version_of nvim)" 0.11 || from_conda neovim nvim=0.12.2 ||
    say "Neovim 0.11 could not be installed, so its test is skipped."
  local own=$TOOLS/code-server/bin/code-server
  have code-server || [ -x "$own" ] || from_conda code-server code-server=4.114.0 ||
    say "code-server could not be installed, so the extension's tests are skipped."
  TOSCOPE_CODE_SERVER=$(command -v code-server || command -v "$own" || true)
  export TOSCOPE_CODE_SERVER
}

want_actionlint() {
  PATH=$PATH:$TOOLS/actionlint/bin
  have actionlint || from_conda actionlint actionlint || true
}

# A corpus test has Cloudify's parser judge the blueprints that it has edited.
want_cloudify() {
  [ -z "${TOSCOPE_CLOUDIFY:-}" ] || return 0
  if from_pip cloudify cloudify-common==7.0.5 networkx PyYAML 'setuptools<80'; then
    export TOSCOPE_CLOUDIFY=$TOOLS/cloudify
  else
    say "Cloudify's parser could not be installed, so it does not judge edited blueprints."
  fi
}

# The benchmark's peers. opera-tosca-parser pins a PyYAML that no longer builds, and
# Cloudify's parser needs the `pkg_resources` of an older setuptools.
want_peers() {
  [ -z "${TOSCOPE_PEERS:-}" ] || return 0
  export TOSCOPE_PEERS=$TOOLS/peers
  { from_pip peers tosca-parser cloudify-common==7.0.5 networkx PyYAML shtab "setuptools<80" &&
    from_pip peers --no-deps opera-tosca-parser &&
    "$TOSCOPE_PEERS/bin/python" -m compileall -q "$TOSCOPE_PEERS" >/dev/null; } ||
    say "The peers could not be installed, so toscope is not compared with them."
}

need_build_tools() {
  need_node
  need_rust
  need_crates
  need_npm_packages
  need_trunk
  need_wasm_opt
  need_wasm_bindgen
}

# build_wasm ARGUMENT...: links several binaries side by side, for the steps that take one each.
build_wasm() { cargo build --locked --profile wasm --target $WASM --package toscope-app "$@"; }

build_site() {
  say "Building the site into dist/; the first time takes several minutes"
  build_wasm --bin page --bin worker --bin viewer --bin codec --bin patterns --bin schemas
  trunk build --release
}
