//! Source files. Any text could be one, so they alone are told by their extension.

use std::io::Read;

use super::{Format, Reader};
use crate::Diagnostic;
use crate::import::{Head, Sink, limits};
use crate::paths;

pub(super) const FORMAT: Format = Format {
    name: "Source",
    holds: "source code",
    detect: |head| is_source(head.path),
    reader: Reader::Text(read),
};

const EXTENSIONS: &[&str] = &[
    "py", "pyx", "js", "jsx", "mjs", "cjs", "ts", "tsx", "mts", "cts", "vue", "svelte", "astro", "coffee",
    "rs", "go", "c", "h", "cc", "cpp", "cxx", "c++", "hh", "hpp", "hxx", "inl", "ipp", "tcc", "inc", "cu",
    "m", "mm", "java", "kt", "kts", "scala", "groovy", "clj", "cs", "fs", "vb", "php", "rb", "swift", "dart",
    "lua", "pl", "pm", "r", "jl", "ex", "exs", "erl", "hs", "ml", "zig", "nim", "d", "f", "f90", "f95",
    "adb", "ads", "pas", "sol", "sh", "bash", "y", "l", "v", "sv",
];

pub(crate) fn is_source(path: &str) -> bool {
    EXTENSIONS.contains(&paths::extension(path).as_str())
}

fn read(_: &Head, input: &mut dyn Read, sink: &mut Sink) -> Result<(), Diagnostic> {
    sink.part.source = Some(text_of(input)?.into());
    Ok(())
}

pub(super) fn text_of(input: &mut dyn Read) -> Result<String, Diagnostic> {
    let mut bytes = Vec::new();
    input.take(limits::SOURCE.most as u64 + 1).read_to_end(&mut bytes)?;
    // A file this large is generated, and no reason for an error in a dropped project.
    limits::SOURCE.check(bytes.len()).map_err(super::foreign)?;
    Ok(String::from_utf8_lossy(&bytes).into())
}
