//! Additions to variables that the user may have set.

use std::ffi::OsString;
use std::path::PathBuf;
use std::{env, io};

/// A search path, with one more folder at its end.
pub fn with_folder(variable: &str, folder: PathBuf) -> io::Result<OsString> {
    let inherited = env::var_os(variable).filter(|folders| !folders.is_empty());
    env::join_paths(inherited.iter().flat_map(env::split_paths).chain([folder])).map_err(io::Error::other)
}

/// A list of options, with one more at its start.
pub fn with_option(variable: &str, option: &str) -> OsString {
    let mut options = OsString::from(format!("{option} "));
    options.push(env::var_os(variable).unwrap_or_default());
    options
}
