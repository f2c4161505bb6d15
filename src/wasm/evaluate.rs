//! Studies.

use tsify::Ts;
use wasm_bindgen::prelude::*;

use super::{JsResult, Session, all_to_js, from_js, to_js};
use crate::Analysis;
use crate::evaluate::{self, CaseFiles, Measures, Report, Runner, StudyKind, StudyOptions, Table, Ties};

/// A study under way. Call `free()` when it is no longer needed.
#[wasm_bindgen]
pub struct Study(Runner);

#[wasm_bindgen]
impl Study {
    /// Starts a study.
    #[wasm_bindgen(constructor)]
    pub fn new(options: Ts<StudyOptions>) -> JsResult<Self> {
        Ok(Self(Runner::new(&from_js(&options)?)?))
    }

    /// Judges what a session has loaded as one case, and leaves the session empty for the next.
    pub fn take(&mut self, path: &str, session: &mut Session) {
        self.0.add(path, std::mem::take(&mut session.analysis));
    }

    /// Judges a Coverage JSON as one case.
    #[wasm_bindgen(js_name = addText)]
    pub fn add_text(&mut self, path: &str, text: &str) {
        let mut analysis = Analysis::new();
        analysis.add_bytes(path, text.as_bytes());
        self.0.add(path, analysis);
    }

    /// The result so far.
    pub fn report(&self) -> JsResult<Ts<Report>> {
        to_js(&self.0.report())
    }
}

#[wasm_bindgen]
impl Session {
    /// How good the current ranking is, if there is one and the faults are known.
    pub fn measures(&self, ties: Option<Ts<Ties>>) -> JsResult<Option<Ts<Measures>>> {
        let ties = ties.as_ref().map(from_js).transpose()?.unwrap_or_default();
        Measures::of_analysis(&self.analysis, ties).as_ref().map(to_js).transpose()
    }
}

/// The kinds of study.
#[wasm_bindgen]
pub fn studies() -> JsResult<Vec<Ts<StudyKind>>> {
    all_to_js(evaluate::STUDIES)
}

/// Sorts files, given by their paths, into cases.
#[wasm_bindgen(js_name = findCases)]
pub fn find_cases(paths: Vec<String>) -> JsResult<Vec<Ts<CaseFiles>>> {
    all_to_js(&evaluate::find_cases(&paths))
}

/// A table of a report as CSV.
#[wasm_bindgen(js_name = tableCsv)]
pub fn table_csv(table: Ts<Table>) -> JsResult<String> {
    Ok(from_js(&table)?.csv())
}
