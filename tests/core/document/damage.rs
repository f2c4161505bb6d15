use std::io::Write;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use proptest::prelude::*;
use serde_json::{Value, json};
use suspectra::document::{ExportFormat, ExportOptions, VERSION, pack_link, unpack_link};
use wasm_bindgen_test::wasm_bindgen_test;

use super::{all_entries, open};
use crate::support::*;

fn saved() -> Value {
    serde_json::from_slice(fixture("saved/v1.json")).unwrap()
}

fn refusal(text: &str) -> &'static str {
    let opened = open(text);
    assert!(opened.spectrum().tests.is_empty());
    opened.ranking().unwrap_err().code
}

fn chunk(bytes: &[u8]) -> String {
    let mut encoder = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    STANDARD.encode(encoder.finish().unwrap())
}

#[wasm_bindgen_test(unsupported = test)]
fn a_newer_version_has_an_error_of_its_own_whatever_follows() {
    let newer = format!(r#"{{"format": "suspectra-analysis", "version": {}, "tests": 7}}"#, VERSION + 1);
    assert_eq!(refusal(&newer), "too-new");
    assert_eq!(refusal(&format!("#analysis/{}", pack_link(&newer).unwrap())), "too-new");
    let report = str::from_utf8(fixture("saved/v1.html")).unwrap();
    assert_eq!(refusal(&report.replace(r#""version":1"#, r#""version":99"#)), "too-new");
}

#[wasm_bindgen_test(unsupported = test)]
fn numbers_out_of_range_are_refused() {
    for (pointer, wrong) in [
        ("/version", json!(0)),
        ("/tests/0/row", json!(99)),
        ("/tests/0/row", json!(0)),
        ("/tests/0/slices/m", json!(99)),
        ("/sets/changed", json!(99)),
        ("/groups/0/sources/0", json!(6)),
        ("/faults/0/0", json!(6)),
        ("/files/0/blocks/0/names", json!(["one", "two"])),
        ("/files/0/blocks", json!([])),
        ("/rows", json!([])),
        ("/rows/0", json!("not base64!")),
        ("/rows/0", json!(chunk(&[1, 255, 255, 255, 255, 15, 255, 255, 255, 255, 15]))),
    ] {
        let mut damaged = saved();
        *damaged.pointer_mut(pointer).unwrap() = wrong;
        assert_eq!(refusal(&damaged.to_string()), "damaged-analysis", "{pointer}");
    }
}

#[wasm_bindgen_test(unsupported = test)]
fn a_small_file_that_stands_for_endless_coverage_is_refused_before_it_is_built() {
    let mut bomb = saved();
    bomb["files"][0]["blocks"] = json!([{"lines": (1..=16_384).collect::<Vec<_>>()}]);
    // One run of all 16,384 lines, a million times.
    bomb["rows"] = json!([chunk(&[1, 0, 255, 127].repeat(1_000_000))]);
    // serde_json sorts the members, and a format is told by a file's start.
    let text = bomb.to_string().replacen('{', r#"{"format":"suspectra-analysis","#, 1);
    assert_eq!(refusal(&text), "too-large");
}

#[wasm_bindgen_test(unsupported = test)]
fn a_file_that_is_cut_anywhere_is_refused_and_loses_nothing() {
    for name in ["saved/v1.json", "saved/v1.link"] {
        let whole = fixture(name).trim_ascii_end();
        for end in (60..whole.len()).step_by(23) {
            let mut analysis = analysis_of_json(&coverage_json(&["11 fail", "10 pass"]));
            let before = all_entries(&analysis);
            analysis.add_bytes("cut", &whole[..end]);
            assert_eq!(all_entries(&analysis), before);
            assert_eq!(analysis.diagnostics()[0].file.as_deref(), Some("cut"), "{name} at {end}");
        }
    }
}

fn pointers(value: &Value, at: String, all: &mut Vec<String>) {
    match value {
        Value::Array(items) => {
            (0..).zip(items).for_each(|(nth, it)| pointers(it, format!("{at}/{nth}"), all))
        }
        Value::Object(members) => {
            members.iter().for_each(|(key, it)| pointers(it, format!("{at}/{key}"), all))
        }
        _ => {}
    }
    all.push(at);
}

#[wasm_bindgen_test(unsupported = test)]
fn a_file_with_any_values_changed_is_refused_or_can_be_used() {
    let mut places = Vec::new();
    pointers(&saved(), String::new(), &mut places);
    let values =
        json!([0, 1, 3, u32::MAX, -1, "", "t1", "mid.c", "auto", "groups", null, [], [0], [0, 0], {}, true]);
    let values = proptest::sample::select(values.as_array().unwrap().clone());
    let changes = proptest::collection::vec((proptest::sample::select(places), values), 1..3);
    for_all(600, (changes, any::<bool>()), |(changes, auto)| {
        let mut damaged = saved();
        if auto {
            damaged["choices"]["formula"] = "auto".into();
        }
        for (pointer, value) in changes {
            damaged.pointer_mut(&pointer).into_iter().for_each(|place| *place = value.clone());
        }
        let opened = open(&damaged.to_string());
        assert!(opened.summary().answer.is_some() || !opened.diagnostics().is_empty());
        let again = open(&opened.export(ExportFormat::Html, &ExportOptions::default()).unwrap());
        assert_eq!(again.ranking().is_ok(), opened.ranking().is_ok());
    });
}

#[wasm_bindgen_test(unsupported = test)]
fn a_link_holds_only_so_much() {
    assert_eq!(unpack_link(&pack_link("größe ✓").unwrap()).unwrap(), "größe ✓");
    let noise: String = (0..30_000_u64).map(|n| (n.pow(3) % 99_991).to_string()).collect();
    assert_eq!(pack_link(&noise).unwrap_err().code, "too-large-for-link");
    let bomb = chunk(&vec![b' '; 3 << 20]).replace('+', "-").replace('/', "_").replace('=', "");
    assert_eq!(unpack_link(&bomb).unwrap_err().code, "damaged-link");
}
