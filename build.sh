#!/usr/bin/env bash
# Builds, serves, tests and measures Coroscope, and installs what that needs. docs/development.md has the details.
set -euo pipefail

usage() {
  cat >&2 <<'TEXT'
usage: ./build.sh [--quick]                    dist/ and target/release/coroscope
       ./build.sh site [--quick]               only dist/
       ./build.sh serve [--port N] [--quick]   the playground, on loopback
       ./build.sh test [--quick]               every test
       ./build.sh lint                         rustfmt, clippy, Biome and tsc
       ./build.sh bench [SECTION...] [FILE.kt...]
                                               speed, memory and size beside the peers', as Markdown
       ./build.sh record [--runs N] FILE.kt... what real Kotlin does with each file
       ./build.sh differential [--from SEED] [--count N] [--record]
                                               generated programs, here and on real Kotlin
       ./build.sh fuzz TARGET [SECONDS]        parser, checker or schedule, for 20 minutes
       ./build.sh picture                      docs/playground.webp, for the README
       ./build.sh wasm [--quick]               only www/engine/generated, for `npm run dev`
--quick optimises little, so it builds sooner and runs slower.
TEXT
  exit "$1"
}

root=$(cd "$(dirname "$0")" && pwd)
cache=${COROSCOPE_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/coroscope}
wasm_target=wasm32-unknown-unknown
# For a machine whose own Rust will not do.
rust_version=1.96.0
profile=release

say() { printf '\033[1m==> %s\033[0m\n' "$*" >&2; }
fail() { printf 'build.sh: %s\n' "$*" >&2; exit 1; }
has() { command -v "$1" >/dev/null; }
# Whether version $1 is $2 or later.
at_least() { [ "$(printf '%s\n' "$2" "$1" | sort -V | head -n 1)" = "$2" ]; }

# Installing

conda_client() { command -v micromamba || command -v mamba || command -v conda; }

# Installs conda-forge's packages $2... in the cache's folder $1.
conda_install() {
  local prefix=$cache/$1 client
  shift
  [ ! -e "$prefix/.installed" ] || return 0
  client=$(conda_client) || fail "this needs $*. Install that, or install micromamba and run this again."
  say "Installing $*"
  # What an interrupted installation left would be refused.
  rm -rf "$prefix"
  "$client" create --quiet --yes --prefix "$prefix" --override-channels --channel conda-forge "$@" >&2
  touch "$prefix/.installed"
}

from_conda() {
  conda_install "$@"
  PATH=$cache/$1/bin:$PATH
}

rust_is_recent() {
  has rustc && at_least "$(rustc --version | cut -d ' ' -f 2)" "$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)"
}

rust_is_complete() {
  rust_is_recent && [ -d "$(rustc --print target-libdir --target $wasm_target)" ] &&
    [ -d "$(rustc --print sysroot)/lib/rustlib/src" ] && cargo clippy --version && cargo fmt --version
} >/dev/null 2>&1

rustup_completes_rust() {
  has rustup || return
  if ! rust_is_recent; then
    rustup toolchain install $rust_version --profile minimal --no-self-update || return
    export RUSTUP_TOOLCHAIN=$rust_version
  fi
  rustup target add $wasm_target && rustup component add rust-src clippy rustfmt && rust_is_complete
} >/dev/null 2>&1

need_rust() {
  if rust_is_complete; then return; fi
  say "Looking for Rust with its $wasm_target target, rust-src, clippy and rustfmt"
  if rustup_completes_rust; then return; fi
  conda_client >/dev/null || fail "that needs a rustup that can download and install them, or micromamba."
  from_conda rust-$rust_version {rust,rust-src,rust-std-$wasm_target}=$rust_version
}

# The tool's version must be the crate's.
need_wasm_bindgen() {
  local version prefix
  version=$(sed -n 's/^wasm-bindgen = "=\(.*\)"/\1/p' Cargo.toml)
  prefix=$cache/wasm-bindgen-$version
  if [ ! -x "$prefix/bin/wasm-bindgen" ]; then
    say "Installing wasm-bindgen $version, which takes a few minutes once"
    cargo install --locked --root "$prefix" --version "$version" --bin wasm-bindgen wasm-bindgen-cli
  fi
  PATH=$prefix/bin:$PATH
}

npm_packages_of() (
  cd "$1"
  if ! cmp -s package-lock.json node_modules/.installed-lock; then
    say "Installing npm packages"
    # The last two undo what `NODE_ENV=production` and `npm pack --dry-run` would pass down.
    npm ci --no-audit --no-fund --ignore-scripts --include=dev --no-dry-run >&2
    cp package-lock.json node_modules/.installed-lock
  fi
)

need_node() {
  has node && has npm && at_least "$(node --print process.versions.node)" 20.19 || from_conda node-22 nodejs=22
  npm_packages_of .
  PATH=$root/node_modules/.bin:$PATH
}

need_chromium() {
  typescript --eval 'import("./tests/harness/chromium.ts").then((found) => process.exit(found.chromiumPath ? 0 : 1))' &&
    return
  say "Installing Chromium"
  if [ "$(id -u)" = 0 ] && has apt-get; then
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -qq --yes chromium >/dev/null
  else
    playwright-core install --no-shell chromium || fail "install Chromium, or set CHROMIUM to its path"
  fi
}

# Where it can be neither found nor installed, its tests say that they are skipped.
need_firefox() {
  if [ -n "${GECKODRIVER:-}" ] || ! conda_client >/dev/null || [ "$(uname)" != Linux ]; then return; fi
  # conda-forge's Firefox does not ask for the libraries that it links to.
  conda_install firefox firefox geckodriver gtk3 alsa-lib dbus
  export GECKODRIVER=$cache/firefox/bin/geckodriver FIREFOX=$cache/firefox/bin/FirefoxApp/firefox
  export FIREFOX_LIBRARIES=$cache/firefox/lib
}

# What builds the sites in examples/.
need_sites() {
  local version=9.8.3 prefix
  prefix=$cache/mkdocs-material-$version
  npm_packages_of examples
  if [ ! -e "$prefix/.installed" ]; then
    if ! python3 -c 'import ensurepip, sys; sys.exit(sys.version_info < (3, 10))' 2>/dev/null; then
      # The test of MkDocs then says that it is skipped.
      conda_client >/dev/null || return 0
      from_conda python-3.12 python=3.12
    fi
    say "Installing MkDocs Material $version"
    python3 -m venv --clear "$prefix"
    "$prefix/bin/pip" install --quiet mkdocs==1.6.1 mkdocs-material==$version >&2
    touch "$prefix/.installed"
  fi
  export MKDOCS=$prefix/bin/mkdocs
}

# Copies what tests/$2/pom.xml names, which is $3, into the cache, and exports that folder as $1.
from_maven() {
  local pom=tests/$2/pom.xml jars
  jars=$cache/$2-$(cksum <"$pom" | cut -d ' ' -f 1)
  if [ ! -e "$jars/.installed" ]; then
    say "Installing $3"
    mvn --quiet --batch-mode --file "$pom" dependency:copy-dependencies -Dmdep.stripVersion -DoutputDirectory="$jars" >&2
    touch "$jars/.installed"
  fi
  export "$1=$jars"
}

need_oracle() {
  has javac && at_least "$(javac -version 2>&1 | cut -d ' ' -f 2)" 17 && has mvn || from_conda jdk-17 openjdk=17 maven
  from_maven ORACLE_JARS oracle "Kotlin and kotlinx.coroutines"
}

need_peers() {
  need_oracle
  from_maven PEER_JARS bench "Lincheck and the libraries of Kotlin/JS"
}

# Building

# Runs the cargo command $2... for the wasm build $1: plain, or live, which has threads.
wasm_cargo() (
  local build=$1 command=$2 arg
  shift 2
  export CARGO_TARGET_DIR=target/$build CARGO_BUILD_BUILD_DIR=${CARGO_BUILD_BUILD_DIR:-target}/$build
  export RUSTC_BOOTSTRAP=1 RUSTFLAGS=-Clink-arg=-zstack-size=4194304
  # `Value` counts on addresses below 2 GB.
  [ "$build" = live ] || RUSTFLAGS+=" -Clink-arg=--max-memory=2147418112"
  # The standard library is shipped neither with atomics nor made for size, and only a nightly flag rebuilds it.
  export CARGO_UNSTABLE_BUILD_STD=panic_abort,std
  RUSTFLAGS+=" -Zlocation-detail=none -Csymbol-mangling-version=v0"
  # SIMD copies a struct in half the instructions; made of loops, it would only add to them.
  RUSTFLAGS+=" -Ctarget-feature=+simd128 -Cno-vectorize-loops -Cno-vectorize-slp"
  # For the download's sake: little inlining but what the hot paths insist on, and no other copying of code.
  for arg in inlinehint-threshold=60 jump-threading-threshold=2 rotation-max-header-size=0 unroll-peel-max-count=0 \
    unroll-optsize-threshold=0 enable-pre=false enable-load-pre=false disable-lsr disable-machine-licm; do
    RUSTFLAGS+=" -Cllvm-args=-$arg"
  done
  if [ "$build" = live ]; then
    RUSTFLAGS+=" -Ctarget-feature=+atomics,+bulk-memory"
    for arg in --shared-memory --import-memory --max-memory=1073741824 \
      --export={__wasm_init_tls,__tls_size,__tls_align,__tls_base,__heap_base}; do
      RUSTFLAGS+=" -Clink-arg=$arg"
    done
  else
    RUSTFLAGS+=" -Zunstable-options -Cpanic=immediate-abort"
  fi
  cargo "$command" --locked --target $wasm_target "$@"
)

shrink() {
  # Small functions are the ones that a browser optimises soonest. The lowest memory is the far end of the stack.
  wasm-opt -O2 --ssa-nomerge --precompute-propagate --merge-locals -O2 --one-caller-inline-max-function-size 40 \
    --low-memory-unused --reorder-functions-by-name --strip-debug --strip-producers "$1" -o "$1"
  typescript www/building/arrange-wasm.ts "$1"
  wasm-opt --reorder-functions-by-name --generate-stack-ir --optimize-stack-ir "$1" -o "$1"
}

# Makes www/engine/generated/$1.
wasm_package() {
  local wasm_profile=${profile/release/wasm} out=www/engine/generated/$1 compiled prepared stamp resettable= wrapper=
  compiled=target/$1/$wasm_target/$wasm_profile/coroscope.wasm
  [ $profile = quick ] || wrapper=$root/src/build/small-where-cold.sh
  # The folder where the crate's build script has written.
  prepared=$(RUSTC_WORKSPACE_WRAPPER=$wrapper wasm_cargo "$1" rustc --lib --crate-type cdylib --profile "$wasm_profile" \
    --message-format json-render-diagnostics | sed -n 's/.*"embeds_library".*"out_dir":"\([^"]*\)".*/\1/p')
  stamp=$(cat "$compiled" "$prepared/kdoc.txt" build.sh www/building/arrange-wasm.ts | cksum)
  [ "$stamp" != "$(cat "$out/.stamp" 2>/dev/null)" ] || return 0
  rm -rf "$out"
  # The page replaces its own instance after a trap, and a saved file cannot import the bindings again.
  [ "$1" = live ] || resettable=--experimental-reset-state-function
  wasm-bindgen --target web --omit-default-module-path $resettable --out-dir "$out" "$compiled"
  [ "$1" = live ] || cp "$prepared/kdoc.txt" "$out"
  [ $profile = quick ] || shrink "$out/coroscope_bg.wasm"
  echo "$stamp" >"$out/.stamp"
}

build_wasm() {
  need_rust
  need_wasm_bindgen
  need_node
  say "Building the wasm modules"
  # Side by side, since each keeps only one core busy. Unlike `&`, a pipeline lets Ctrl+C reach both.
  wasm_package plain >&2 | wasm_package live
}

build_site() {
  build_wasm
  say "Bundling dist/"
  vite build www --logLevel warn
  typescript www/declarations.ts
  typescript www/licenses.ts
}

build_all() {
  build_site
  say "Building the command"
  cargo build --locked --profile $profile
  export COROSCOPE=$root/target/$profile/coroscope
}

typescript() { node --import @oxc-node/core/register "$@"; }

# Commands

serve() {
  local port=8000
  if [ $# -gt 0 ]; then
    [[ $# = 2 && $1 = --port && $2 =~ ^[0-9]+$ ]] || usage 2
    port=$2
  fi
  build_site
  exec vite preview www --port "$port" --strictPort
}

# npm runs this to pack the package or install it from git, but also after installing this checkout's own tools.
prepare() {
  [[ ${npm_command:-} =~ ^(install|ci)$ && ${npm_config_local_prefix:-} -ef $root ]] || build_site >&2
}

test_all() {
  need_node
  need_chromium
  need_firefox
  need_sites
  build_all
  say "Testing the crate"
  cargo test --locked --tests
  say "Testing the command, the module and the page"
  npm test --silent -- tests/*/*.test.ts
}

differential() {
  need_rust
  need_node
  need_oracle
  cargo build --locked --profile $profile
  COROSCOPE=$root/target/$profile/coroscope typescript tests/differential/compare.ts "$@"
}

fuzz() {
  local target=$1 seconds=${2:-1200} version=0.13.1 prefix sanitizer=none seeds=tests/cases
  [[ -f tests/fuzz/targets/$target.rs && $seconds =~ ^[0-9]+$ ]] || usage 2
  need_rust
  prefix=$cache/cargo-fuzz-$version
  [ -x "$prefix/bin/cargo-fuzz" ] || cargo install --locked --root "$prefix" --version $version cargo-fuzz
  # Only this one runs a program, and so reaches unsafe code.
  [ "$target" != schedule ] || sanitizer=address seeds=tests/fuzz/schedules
  mkdir -p "target/fuzz/$target/corpus"
  # Coverage and sanitizers are nightly flags.
  RUSTC_BOOTSTRAP=1 "$prefix/bin/cargo-fuzz" fuzz run --fuzz-dir tests/fuzz/.package --target-dir "target/fuzz/build-$sanitizer" \
    --sanitizer $sanitizer --codegen-units 16 --no-trace-compares "$target" "target/fuzz/$target/corpus" $seeds -- \
    -max_total_time="$seconds" -max_len=4096 -timeout=30 -artifact_prefix="target/fuzz/$target/" -print_final_stats=1
}

lint() {
  need_rust
  need_node
  # tsc reads the types that wasm-bindgen generates.
  [ -d www/engine/generated/live ] || build_wasm
  say "Linting"
  cargo fmt --check
  cargo clippy --locked --all-targets -- -D warnings
  # The live build holds all of the plain one's code.
  wasm_cargo live clippy --lib -- -D warnings
  npm run --silent lint
}

arguments=()
for argument; do
  case $argument in
    --quick) profile=quick ;;
    -h | --help) usage 0 ;;
    *.kt) [[ $argument = /* ]] && arguments+=("$argument") || arguments+=("$PWD/$argument") ;;
    *) arguments+=("$argument") ;;
  esac
done
set -- ${arguments[@]+"${arguments[@]}"}
cd "$root"

case "$*" in
  "") build_all ;;
  site) build_site ;;
  prepare) prepare ;;
  wasm) build_wasm ;;
  test) test_all ;;
  lint) lint ;;
  serve | "serve "*) serve "${@:2}" ;;
  record | "record "*) need_node; need_oracle; typescript tests/oracle/record.ts "${@:2}" ;;
  bench | "bench "*) need_node; need_chromium; need_peers; build_all >&2; typescript tests/bench/bench.ts "${@:2}" ;;
  differential | "differential "*) differential "${@:2}" ;;
  "fuzz "*) fuzz "${@:2}" ;;
  picture) need_node; need_chromium; build_site; typescript tests/harness/picture.ts ;;
  *) usage 2 ;;
esac
