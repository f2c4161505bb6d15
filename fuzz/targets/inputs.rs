//! Every importer, the join, the rankers and the exports. An input is several files, each after a
//! line `==> name`, so that the fuzzer also varies what is joined with what.
#![no_main]

mod exercise;

use suspectra::Analysis;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let mut analysis = Analysis::new();
    let starts: Vec<usize> =
        (0..data.len()).filter(|&at| data[at..].starts_with(b"==> ")).chain([data.len()]).collect();
    for file in starts.windows(2).map(|pair| &data[pair[0] + 4..pair[1]]) {
        let mut name_and_content = file.splitn(2, |&byte| byte == b'\n');
        let name = String::from_utf8_lossy(name_and_content.next().unwrap_or_default());
        analysis.add_bytes(&name, name_and_content.next().unwrap_or_default());
    }
    exercise::exercise(analysis);
});
