//! Archives, and their limits.

use std::io::{Cursor, Write};

use flate2::write::GzEncoder;
use wasm_bindgen_test::wasm_bindgen_test;

use super::{counts, refusal};
use crate::support::{analysis_of, codes, sample, sample_files};

fn gzip(content: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), flate2::Compression::best());
    encoder.write_all(content).unwrap();
    encoder.finish().unwrap()
}

fn tar(files: &[(String, &[u8])]) -> Vec<u8> {
    let mut archive = tar::Builder::new(Vec::new());
    for (path, content) in files {
        let mut header = tar::Header::new_gnu();
        header.set_size(content.len() as u64);
        archive.append_data(&mut header, path, *content).unwrap();
    }
    archive.into_inner().unwrap()
}

fn zip(files: &[(String, &[u8])]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (path, content) in files {
        archive.start_file(path, zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(content).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

#[wasm_bindgen_test(unsupported = test)]
fn archives_give_what_the_folder_gives() {
    for name in ["python-pytest-cov", "c-gcov-json"] {
        let mut files = sample_files(name);
        files.push(("node_modules/x/results.csv".into(), b"test,outcome\ndecoy,failed\n"));
        let nested = gzip(&tar(&[("inner.zip".into(), &zip(&files))]));
        for archive in [tar(&files), gzip(&tar(&files)), zip(&files), nested] {
            let analysis = analysis_of(&[("download", archive)]);
            assert_eq!((counts(&analysis), codes(&analysis)), (counts(&sample(name)), vec![]));
        }
    }
}

#[wasm_bindgen_test(unsupported = test)]
fn half_an_archive_gives_nothing() {
    let files = sample_files("c-lcov1");
    for archive in [gzip(&tar(&files)), zip(&files)] {
        let analysis = analysis_of(&[("half", &archive[..archive.len() * 9 / 10])]);
        assert_eq!((refusal(&analysis).file.as_deref(), analysis.summary().lines), (Some("half"), 0));
    }
}

#[wasm_bindgen_test(unsupported = test)]
fn endless_nesting_and_expansion_are_refused() {
    let nested = (0..10).fold(b"mode: set\n".to_vec(), |inner, _| gzip(&inner));
    assert_eq!(refusal(&analysis_of(&[("nested", nested)])).code, "too-large");

    // A few kilobytes that unpack to four gigabytes.
    let bomb = [gzip(&tar(&[("a".into(), b"")])), gzip(&vec![0; 4 << 20]).repeat(1000)].concat();
    assert_eq!(refusal(&analysis_of(&[("bomb", gzip(&bomb))])).code, "too-large");
}
