//! What `suspectra run` parses: runners' output, the journal, commands, shards and suspectra.toml.
//! Run it with `--features cli`.
#![no_main]

extern crate suspectra;

unsafe extern "Rust" {
    /// In src/cli/run/fuzzing.rs.
    safe fn suspectra_fuzz_run(data: &[u8]);
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| suspectra_fuzz_run(data));
