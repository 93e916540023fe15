//! Lays the shared library out as Android needs it. Elsewhere CMake names it, as it installs it.

use std::env::var;

fn main() {
    if var("CARGO_CFG_TARGET_OS").is_ok_and(|os| os == "android") {
        // Newer devices have 16 KB pages.
        println!("cargo::rustc-cdylib-link-arg=-Wl,-soname,liblikewise.so,-z,max-page-size=16384");
    }
    // The tests tell the C compiler what to build for.
    println!("cargo::rustc-env=LIKEWISE_TARGET={}", var("TARGET").unwrap_or_default());
    println!("cargo::rerun-if-changed=build.rs");
}
