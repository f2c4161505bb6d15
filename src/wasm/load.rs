//! Getting files into a session.

use std::io::{self, Read, Seek, SeekFrom};

use js_sys::{Function, Uint8Array};
use tsify::Ts;
use wasm_bindgen::prelude::*;
use web_sys::{Blob, FileReaderSync};

use super::{JsResult, Session, all_to_js, to_js};
use crate::import::{self, FormatInfo, ImportSummary, Origin, Recipe};
use crate::views::TestReport;

/// Each read of a file costs a round trip to the browser's own process, so slices are large.
const SLICE: u64 = 8 << 20;

/// Reads a blob slice by slice. It works only in a worker.
struct BlobReader<'a> {
    blob: &'a Blob,
    position: u64,
    slice: Uint8Array,
    slice_range: std::ops::Range<u64>,
    on_slice: &'a dyn Fn(u64),
}

impl BlobReader<'_> {
    fn load_slice(&mut self) -> Result<(), JsValue> {
        // Most files are told by their start and many are then skipped, so the first slice is smaller.
        let length = if self.position == 0 { SLICE / 16 } else { SLICE };
        let end = (self.position + length).min(self.blob.size() as u64);
        let part = self.blob.slice_with_f64_and_f64(self.position as f64, end as f64)?;
        self.slice = Uint8Array::new(&FileReaderSync::new()?.read_as_array_buffer(&part)?.into());
        self.slice_range = self.position..self.position + u64::from(self.slice.length());
        (self.on_slice)(self.position);
        Ok(())
    }
}

impl Read for BlobReader<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if !self.slice_range.contains(&self.position) {
            if self.position >= self.blob.size() as u64 {
                return Ok(0);
            }
            self.load_slice().map_err(|_| io::Error::other("it changed or moved after it was chosen"))?;
        }
        let start = (self.position - self.slice_range.start) as u32;
        let length = buffer.len().min((self.slice_range.end - self.position) as usize);
        self.slice.subarray(start, start + length as u32).copy_to(&mut buffer[..length]);
        self.position += length as u64;
        Ok(length)
    }
}

impl Seek for BlobReader<'_> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let position = match to {
            SeekFrom::Start(offset) => Some(offset),
            SeekFrom::End(offset) => (self.blob.size() as u64).checked_add_signed(offset),
            SeekFrom::Current(offset) => self.position.checked_add_signed(offset),
        };
        self.position = position.ok_or(io::ErrorKind::InvalidInput)?;
        Ok(self.position)
    }
}

pub(super) fn origin_of(path: &str) -> Origin {
    if path.contains('/') { Origin::Found } else { Origin::Named }
}

#[wasm_bindgen]
impl Session {
    /// Reads files as streams, in a worker. A path with a `/` in it was found in a folder.
    pub fn load(
        &mut self,
        files: Vec<Blob>,
        paths: Vec<String>,
        #[wasm_bindgen(unchecked_param_type = "(done: number, total: number, path: string) => void")]
        on_progress: &Function,
    ) {
        let total: f64 = files.iter().map(Blob::size).sum();
        let mut done = 0.0;
        for (blob, path) in files.iter().zip(&paths) {
            let on_slice = |position: u64| {
                let done = done + position as f64;
                // Progress is only a courtesy, so a callback that throws does not stop the import.
                _ = on_progress.call3(&JsValue::NULL, &done.into(), &total.into(), &path.into());
            };
            let slice = Uint8Array::new_with_length(0);
            let reader = BlobReader { blob, position: 0, slice, slice_range: 0..0, on_slice: &on_slice };
            self.analysis.add(path, origin_of(path), reader);
            done += blob.size();
        }
        self.analysis.finish_folder();
    }

    /// Reads one of the files for `load`, which must follow, from its bytes.
    #[wasm_bindgen(js_name = loadAhead)]
    pub fn load_ahead(&mut self, path: &str, content: &[u8]) {
        self.analysis.add(path, origin_of(path), io::Cursor::new(content));
    }

    /// Reads a file that is in memory.
    #[wasm_bindgen(js_name = loadBytes)]
    pub fn load_bytes(&mut self, path: &str, content: &[u8]) {
        self.analysis.add_bytes(path, content);
    }

    /// Reads a text as a file.
    #[wasm_bindgen(js_name = loadText)]
    pub fn load_text(&mut self, path: &str, text: &str) {
        self.analysis.add_bytes(path, text.as_bytes());
    }

    /// What was read, what was skipped, and which tests lack something.
    #[wasm_bindgen(js_name = importSummary)]
    pub fn import_summary(&self) -> JsResult<Ts<ImportSummary>> {
        to_js(self.analysis.import_summary())
    }

    /// Up to `most` imported tests whose names hold `text`, those that need attention first.
    #[wasm_bindgen(js_name = testReports)]
    pub fn test_reports(&self, text: &str, most: usize) -> JsResult<Vec<Ts<TestReport>>> {
        all_to_js(&self.analysis.views().test_reports(text, most))
    }
}

/// How to record coverage per test, for each ecosystem.
#[wasm_bindgen]
pub fn recipes() -> JsResult<Vec<Ts<Recipe>>> {
    all_to_js(import::RECIPES)
}

/// The formats that can be read.
#[wasm_bindgen]
pub fn formats() -> JsResult<Vec<Ts<FormatInfo>>> {
    all_to_js(&import::formats())
}

/// Whether a folder inside a dropped one holds nothing of use, so that it need not be listed.
#[wasm_bindgen(js_name = skipsFolder)]
pub fn skips_folder(path: &str) -> bool {
    import::skips_folder(path)
}
