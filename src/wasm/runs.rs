//! Files that reach an open analysis.

use tsify::Ts;
use wasm_bindgen::prelude::*;

use super::{JsResult, Session, to_js};
use crate::runs::{Arrival, RunChange};
use crate::spectrum::Counterparts;

#[wasm_bindgen]
impl Session {
    /// What this session's files are to an open analysis.
    #[wasm_bindgen(js_name = arrivalAt)]
    pub fn arrival_at(&self, open: &Session) -> JsResult<Ts<Arrival>> {
        to_js(&self.analysis.arrival_at(&open.analysis)?)
    }

    /// Takes over the settings and the work of an earlier run. It throws if only the earlier one could be read.
    pub fn follow(&mut self, earlier: &Session) -> JsResult<Ts<RunChange>> {
        to_js(&self.analysis.follow(&earlier.analysis)?)
    }

    /// The line of this run that a line of an earlier one became.
    pub fn counterpart(&self, earlier: &Session, element: u32) -> Option<u32> {
        let counterparts =
            Counterparts::new(&earlier.analysis.spectrum().program, &self.analysis.spectrum().program);
        *counterparts.lines.get(element as usize)?
    }

    /// Adds the work in another analysis of the same run, and says what came.
    #[wasm_bindgen(js_name = mergeWork)]
    pub fn merge_work(&mut self, other: &Session) -> JsResult<String> {
        Ok(self.analysis.merge_work(&other.analysis)?)
    }

    /// The tests and groups that have an outcome only because a person gave one.
    #[wasm_bindgen(js_name = openEntries)]
    pub fn open_entries(&self) -> Vec<String> {
        self.analysis.open_entries()
    }

    /// Lets results that came since overrule those entries, and says where the two differ.
    #[wasm_bindgen(js_name = giveWayToResults)]
    pub fn give_way_to_results(&mut self, names: Vec<String>) -> JsResult<Option<String>> {
        Ok(self.analysis.give_way_to_results(&names)?)
    }
}
