//! Saving and exporting.

use tsify::Ts;
use wasm_bindgen::prelude::*;

use super::{JsResult, Session, from_js, to_js};
use crate::document::{self, ExportFormat, ExportOptions, ExportPreview};

#[wasm_bindgen]
impl Session {
    /// The analysis, or its ranking, as the text of a file.
    #[wasm_bindgen(js_name = exportAs)]
    pub fn export_as(&self, format: Ts<ExportFormat>, options: Ts<ExportOptions>) -> JsResult<String> {
        Ok(self.analysis.export(from_js(&format)?, &from_js(&options)?)?)
    }

    /// What would go into a saved analysis.
    #[wasm_bindgen(js_name = previewExport)]
    pub fn preview_export(&self, options: Ts<ExportOptions>) -> JsResult<Ts<ExportPreview>> {
        to_js(&self.analysis.preview_export(&from_js(&options)?)?)
    }

    /// The first half of a saved analysis with nothing taken out: the choices and the view.
    #[wasm_bindgen(js_name = storedState)]
    pub fn stored_state(&self, view: &str) -> String {
        document::stored_state(self.analysis.stages(), view)
    }

    /// The second half, which changes only with the inputs and their repairs.
    #[wasm_bindgen(js_name = storedRun)]
    pub fn stored_run(&self) -> JsResult<String> {
        Ok(document::stored_run(self.analysis.stages())?)
    }

    /// The lines that each test ran, summed. Saving takes time in proportion to it.
    #[wasm_bindgen(js_name = coveredCells)]
    pub fn covered_cells(&self) -> f64 {
        document::covered_cells(self.analysis.stages()) as f64
    }
}

/// Packs text for the part of a link after the `#`. It throws if the link would be too long.
#[wasm_bindgen(js_name = packLink)]
pub fn pack_link(text: &str) -> JsResult<String> {
    Ok(document::pack_link(text)?)
}

/// The text that `packLink` packed.
#[wasm_bindgen(js_name = unpackLink)]
pub fn unpack_link(packed: &str) -> JsResult<String> {
    Ok(document::unpack_link(packed)?)
}
