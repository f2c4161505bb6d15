//! Gives the command line the built page, where there is one, to put into reports.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

const PAGE: &str = "dist/suspectra.html";

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    // The page holds the wasm build, which therefore must not depend on it.
    if env::var_os("CARGO_FEATURE_CLI").is_none() {
        return Ok(());
    }
    let copy = PathBuf::from(env::var_os("OUT_DIR").unwrap_or_default()).join("page.html");
    if Path::new(PAGE).is_file() {
        println!("cargo::rerun-if-changed={PAGE}");
        return fs::copy(PAGE, copy).map(drop);
    }
    // Cargo rebuilds every time if a watched path is missing, so the page's sources stand in for it:
    // building the page writes www/generated.
    if Path::new("www").is_dir() {
        println!("cargo::rerun-if-changed=www");
    }
    fs::write(copy, "")
}
