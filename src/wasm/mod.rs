//! The thin binding that the page and the npm package call. Errors are thrown as `Diagnostic` objects.

mod classroom;
mod document;
mod evaluate;
mod feed;
mod feedback;
mod groups;
mod load;
mod rank;
mod runs;
mod views;

use serde::Serialize;
use serde::de::DeserializeOwned;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::Summary;
use crate::{Analysis, Choices, Diagnostic};

type JsResult<T> = Result<T, JsValue>;

impl From<Diagnostic> for JsValue {
    fn from(diagnostic: Diagnostic) -> Self {
        serde_wasm_bindgen::to_value(&diagnostic).unwrap_or_else(Into::into)
    }
}

fn to_js<T: Tsify + Serialize>(value: &T) -> JsResult<Ts<T>> {
    Ok(value.into_ts().map_err(JsError::from)?)
}

fn all_to_js<T: Tsify + Serialize>(values: &[T]) -> JsResult<Vec<Ts<T>>> {
    values.iter().map(to_js).collect()
}

fn from_js<T: Tsify<JsType: Clone> + DeserializeOwned>(value: &Ts<T>) -> JsResult<T> {
    Ok(value.to_rust().map_err(JsError::from)?)
}

/// One analysis. Call `free()` when it is no longer needed.
#[wasm_bindgen]
pub struct Session {
    analysis: Analysis,
    feedback: feedback::State,
}

#[wasm_bindgen]
impl Session {
    /// An analysis of nothing.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        console_error_panic_hook::set_once();
        Self { analysis: Analysis::new(), feedback: Default::default() }
    }

    /// What a person has decided so far.
    pub fn choices(&self) -> JsResult<Ts<Choices>> {
        to_js(self.analysis.choices())
    }

    /// Replaces the choices. If it throws, the old ones stay.
    #[wasm_bindgen(js_name = setChoices)]
    pub fn set_choices(&mut self, choices: Ts<Choices>) -> JsResult<()> {
        Ok(self.analysis.set_choices(from_js(&choices)?)?)
    }

    /// What the analysis holds, and its answer in words.
    pub fn summary(&self) -> JsResult<Ts<Summary>> {
        to_js(&self.analysis.summary())
    }

    /// The view of a saved analysis that was just opened. It is given out once.
    #[wasm_bindgen(js_name = takeSavedView)]
    pub fn take_saved_view(&mut self) -> Option<String> {
        self.analysis.take_saved_view()
    }
}
