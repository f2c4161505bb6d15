//! The workbench's views.

use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::{JsResult, Session, from_js, to_js};
use crate::Settings;
use crate::views::{
    Comparison, Contrast, FailureView, LineFilter, LineView, MapNode, MatrixArea, MatrixOptions, MatrixShape,
    MatrixTile, Page, Selection, SelectionNames, SourceView, TestFilter, TestView,
};

fn maybe_to_js<T: Tsify + Serialize>(value: Option<T>) -> JsResult<Option<Ts<T>>> {
    value.as_ref().map(to_js).transpose()
}

/// Tsify drops the argument of a generic return type, so each method that gives a page names its own.
fn page_to_js<T: Serialize>(page: Page<T>) -> JsResult<JsValue> {
    Ok(serde_wasm_bindgen::to_value(&page)?)
}

#[wasm_bindgen]
impl Session {
    /// Entries of the ranking that pass a filter.
    #[wasm_bindgen(js_name = rankingPage, unchecked_return_type = "Page<LineView>")]
    pub fn ranking_page(&self, filter: Ts<LineFilter>, start: u32, count: u32) -> JsResult<JsValue> {
        page_to_js(self.analysis.views().ranking_page(&from_js(&filter)?, start, count))
    }

    /// Where among the entries that pass a filter is the one that holds a line.
    #[wasm_bindgen(js_name = rankingPosition)]
    pub fn ranking_position(&self, filter: Ts<LineFilter>, element: u32) -> JsResult<Option<u32>> {
        Ok(self.analysis.views().ranking_position(&from_js(&filter)?, element))
    }

    /// Rows of the ranking by function. Those in `opened` show all their lines.
    #[wasm_bindgen(js_name = functionPage, unchecked_return_type = "Page<RankingRow>")]
    pub fn function_page(
        &self,
        filter: Ts<LineFilter>,
        opened: &[u32],
        start: u32,
        count: u32,
    ) -> JsResult<JsValue> {
        page_to_js(self.analysis.views().function_page(&from_js(&filter)?, opened, start, count))
    }

    /// Among those, the row of a line, or else the heading of its function.
    #[wasm_bindgen(js_name = functionPosition)]
    pub fn function_position(
        &self,
        filter: Ts<LineFilter>,
        opened: &[u32],
        element: u32,
    ) -> JsResult<Option<u32>> {
        Ok(self.analysis.views().function_position(&from_js(&filter)?, opened, element))
    }

    /// The number of the heading that a line is under.
    #[wasm_bindgen(js_name = functionId)]
    pub fn function_id(&self, element: u32) -> u32 {
        self.analysis.views().function_id(element)
    }

    /// One of the failures, or the last.
    #[wasm_bindgen(js_name = failureView)]
    pub fn failure_view(&self, nth: u32) -> JsResult<Option<Ts<FailureView>>> {
        maybe_to_js(self.analysis.views().failure_view(nth))
    }

    /// A failing test beside its most similar passing one.
    pub fn contrast(&self, test: u32) -> JsResult<Option<Ts<Contrast>>> {
        maybe_to_js(self.analysis.views().contrast(test))
    }

    /// A line.
    #[wasm_bindgen(js_name = lineView)]
    pub fn line_view(&self, element: u32) -> JsResult<Option<Ts<LineView>>> {
        maybe_to_js(self.analysis.views().line_view(element))
    }

    /// The tests that run a line, or the groups if those are ranked.
    #[wasm_bindgen(unchecked_return_type = "Page<TestRow>")]
    pub fn runners(&self, element: u32, start: u32, count: u32) -> JsResult<JsValue> {
        page_to_js(self.analysis.views().runners(element, start, count))
    }

    /// The names of a selection.
    #[wasm_bindgen(js_name = selectionNames)]
    pub fn selection_names(&self, selection: Ts<Selection>) -> JsResult<Ts<SelectionNames>> {
        to_js(&self.analysis.views().selection_names(from_js(&selection)?))
    }

    /// The selection with these names, as far as they still name anything.
    #[wasm_bindgen(js_name = selectionIds)]
    pub fn selection_ids(&self, names: Ts<SelectionNames>) -> JsResult<Ts<Selection>> {
        to_js(&self.analysis.views().selection_ids(&from_js(&names)?))
    }

    /// The index of the file that holds a line.
    #[wasm_bindgen(js_name = fileOf)]
    pub fn file_of(&self, element: u32) -> Option<u32> {
        self.analysis.views().file_of(element)
    }

    /// A file, with the lines that `test` ran flagged.
    #[wasm_bindgen(js_name = sourceView)]
    pub fn source_view(&self, file: u32, test: Option<u32>) -> JsResult<Option<Ts<SourceView>>> {
        maybe_to_js(self.analysis.views().source_view(file, test))
    }

    /// Measured lines of a file.
    #[wasm_bindgen(js_name = sourceLines, unchecked_return_type = "Page<SourceLine>")]
    pub fn source_lines(&self, file: u32, test: Option<u32>, start: u32, count: u32) -> JsResult<JsValue> {
        page_to_js(self.analysis.views().source_lines(file, test, start, count))
    }

    /// The measured line after or before one in its file.
    pub fn neighbour(&self, element: u32, forward: bool, suspicious_only: bool) -> Option<u32> {
        self.analysis.views().neighbour(element, forward, suspicious_only)
    }

    /// The files whose paths hold the words of `search`, the most suspicious first.
    #[wasm_bindgen(js_name = filePage, unchecked_return_type = "Page<FileRow>")]
    pub fn file_page(&self, search: &str, start: u32, count: u32) -> JsResult<JsValue> {
        page_to_js(self.analysis.views().file_page(search, start, count))
    }

    /// The tests that pass a filter, the failing ones first.
    #[wasm_bindgen(js_name = testPage, unchecked_return_type = "Page<TestRow>")]
    pub fn test_page(&self, filter: Ts<TestFilter>, start: u32, count: u32) -> JsResult<JsValue> {
        page_to_js(self.analysis.views().test_page(&from_js(&filter)?, start, count))
    }

    /// Where a test is among those that pass a filter.
    #[wasm_bindgen(js_name = testPosition)]
    pub fn test_position(&self, filter: Ts<TestFilter>, test: u32) -> JsResult<Option<u32>> {
        Ok(self.analysis.views().test_position(&from_js(&filter)?, test))
    }

    /// A test.
    #[wasm_bindgen(js_name = testView)]
    pub fn test_view(&self, test: u32) -> JsResult<Option<Ts<TestView>>> {
        maybe_to_js(self.analysis.views().test_view(test))
    }

    /// The lines that a test ran, the most suspicious first.
    #[wasm_bindgen(js_name = testLines, unchecked_return_type = "Page<LineView>")]
    pub fn test_lines(&self, test: u32, start: u32, count: u32) -> JsResult<JsValue> {
        page_to_js(self.analysis.views().test_lines(test, start, count))
    }

    /// The size of the matrix, and where a selection is in it.
    #[wasm_bindgen(js_name = matrixShape)]
    pub fn matrix_shape(
        &self,
        options: Ts<MatrixOptions>,
        selection: Ts<Selection>,
    ) -> JsResult<Ts<MatrixShape>> {
        to_js(&self.analysis.views().matrix_shape(from_js(&options)?, from_js(&selection)?))
    }

    /// The headings of a rectangle of the matrix.
    #[wasm_bindgen(js_name = matrixTile)]
    pub fn matrix_tile(
        &self,
        options: Ts<MatrixOptions>,
        area: Ts<MatrixArea>,
        with_labels: bool,
    ) -> JsResult<Ts<MatrixTile>> {
        to_js(&self.analysis.views().matrix_tile(from_js(&options)?, from_js(&area)?, with_labels))
    }

    /// The cells of a rectangle of the matrix, row by row.
    #[wasm_bindgen(js_name = matrixCells)]
    pub fn matrix_cells(&self, options: Ts<MatrixOptions>, area: Ts<MatrixArea>) -> JsResult<Vec<u8>> {
        Ok(self.analysis.views().matrix_cells(from_js(&options)?, from_js(&area)?))
    }

    /// The map of a folder or a file, or of everything.
    pub fn map(&self, path: &str) -> JsResult<Option<Ts<MapNode>>> {
        maybe_to_js(self.analysis.views().map(path))
    }

    /// What moved from the ranking under other settings to the present one.
    #[wasm_bindgen(js_name = compareSettings)]
    pub fn compare_settings(&self, settings: Ts<Settings>) -> JsResult<Ts<Comparison>> {
        to_js(&self.analysis.views().compare_settings(&from_js(&settings)?)?)
    }

    /// What moved from another run's ranking to this run's.
    #[wasm_bindgen(js_name = compareRun)]
    pub fn compare_run(&self, other: &Session) -> JsResult<Ts<Comparison>> {
        to_js(&self.analysis.views().compare_run(&other.analysis.views())?)
    }
}
