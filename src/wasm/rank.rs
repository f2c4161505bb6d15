//! The ranking.

use tsify::Ts;
use wasm_bindgen::prelude::*;

use super::{JsResult, Session, all_to_js};
use crate::rank::Entry;

#[wasm_bindgen]
impl Session {
    /// Up to `count` rows of the ranking, from position `start`.
    pub fn ranking(&self, start: usize, count: usize) -> JsResult<Vec<Ts<Entry>>> {
        all_to_js(&self.analysis.entries(start, count)?)
    }
}
