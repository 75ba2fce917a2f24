#!/usr/bin/env bash
# Stands between Cargo and rustc in a wasm build. LLVM then makes the compiler and the views' code as small as it can,
# with every generic function made for their types, while the runtime stays quick.
#
# Rust cannot say that of a module. LLVM takes a list of functions, and a first pass that optimises nothing names them.
set -euo pipefail
[[ $* = *"--crate-name coroscope "* ]] || exec "$@"

# In a mangled name, a module follows its crate or a reference back to it.
module='(9coroscope|B[0-9A-Za-z]*_)[0-9]+'
cold="$module(syntax|types|bytecode|trace|engine|report|web)|serde_wasm_bindgen|serde_json"
hot="$module(packed|recorder|threads|vm|coroutines|hosts)|postcard3ser"

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
# The second pass reports what is wrong with the source.
"$@" --emit=llvm-ir="$scratch/all.ll" -Clto=off -Cno-prepopulate-passes -Clinker-plugin-lto -Zno-link 2>/dev/null || exec "$@"
export LC_ALL=C
grep '^define' "$scratch/all.ll" | grep -o '@_R[0-9A-Za-z_]*' | grep -E "$cold" | grep -Ev "$hot" |
  sed 's/@\(.*\)/\1,minsize/' >"$scratch/cold.csv"
"$@" -Cllvm-args=-forceattrs-csv-path="$scratch/cold.csv"
