#!/usr/bin/env bash
# Builds dist/likewise.wasm. It needs Rust's wasm32-unknown-unknown target.
set -euo pipefail
cd "$(dirname "$0")"

target=wasm32-unknown-unknown
cargo rustc --locked --package likewise-ffi --lib --crate-type staticlib --profile wasm \
  --config ../../ffi/small.toml --no-default-features --features sheet --target $target

# A cdylib would export the whole ABI. Linking here keeps only the calls that the package names.
mapfile -t exports < <(grep -oh '"lw_[a-z_]*"' src/*.ts | tr -d '"' | sort -u)
mkdir -p dist
"$(rustc --print target-libdir)/../bin/rust-lld" -flavor wasm --no-entry --strip-all \
  --compress-relocations --stack-first -z stack-size=1048576 "${exports[@]/#/--export=}" \
  "${CARGO_TARGET_DIR:-../../target}/$target/wasm/liblikewise.a" -o dist/likewise.wasm
