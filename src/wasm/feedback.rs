//! Suggestions, entered outcomes, marks, the timeline and the feedback loop.

use tsify::Ts;
use wasm_bindgen::prelude::*;

use super::{JsResult, Session, all_to_js, from_js, to_js};
use crate::Diagnostic;
use crate::feedback::{
    Advice, FeedbackLoop, LoopSettings, MarkKind, MarkTarget, NextOptions, Step, Timeline,
};
use crate::views::Markable;

/// What a session keeps between calls.
#[derive(Default)]
pub(super) struct State {
    machine: Option<FeedbackLoop>,
}

/// The paper's settings of the loop, with a budget.
#[wasm_bindgen(js_name = defaultLoopSettings)]
pub fn default_loop_settings() -> JsResult<Ts<LoopSettings>> {
    to_js(&LoopSettings::default())
}

#[wasm_bindgen]
impl Session {
    /// Starts the feedback loop from the current ranking.
    #[wasm_bindgen(js_name = startLoop)]
    pub fn start_loop(&mut self, settings: Ts<LoopSettings>) -> JsResult<Ts<Step>> {
        self.feedback.machine = Some(FeedbackLoop::new(from_js(&settings)?)?);
        self.advance_loop()
    }

    /// The loop's next step. Call it after adding the tests that it asked for, or none if none was found.
    #[wasm_bindgen(js_name = advanceLoop)]
    pub fn advance_loop(&mut self) -> JsResult<Ts<Step>> {
        let unstarted = || Diagnostic::error("no-loop", "The loop has not started.", "Call startLoop first.");
        to_js(&self.analysis.advance(self.feedback.machine.as_mut().ok_or_else(unstarted)?)?)
    }

    /// Holds back every outcome but those named, or but the first failure if none is named.
    #[wasm_bindgen(js_name = startReplay)]
    pub fn start_replay(&mut self, known: Vec<String>) -> JsResult<()> {
        Ok(self.analysis.start_replay(&known)?)
    }

    /// Lets every outcome count again.
    #[wasm_bindgen(js_name = endReplay)]
    pub fn end_replay(&mut self) -> JsResult<()> {
        Ok(self.analysis.choose(|choices| choices.feedback.end_replay())?)
    }

    /// Runs the loop to its end on the outcomes that a replay holds back.
    #[wasm_bindgen(js_name = runLoop)]
    pub fn run_loop(&mut self, settings: Ts<LoopSettings>) -> JsResult<Ts<Step>> {
        to_js(&self.analysis.run_loop(from_js(&settings)?)?)
    }

    /// Enters the outcome of a test or the verdict of a group, as a round of its own.
    #[wasm_bindgen(js_name = enterOutcome)]
    pub fn enter_outcome(&mut self, name: &str, failed: bool) -> JsResult<()> {
        Ok(self.analysis.enter_outcome(name, failed)?)
    }

    /// Adds a held-back outcome as a round of its own.
    pub fn reveal(&mut self, name: &str) -> JsResult<()> {
        Ok(self.analysis.reveal(name)?)
    }

    /// Which tests to run or groups to check next, and why.
    pub fn suggest(&self, options: Ts<NextOptions>) -> JsResult<Ts<Advice>> {
        to_js(&self.analysis.suggest(from_js(&options)?)?)
    }

    /// One round, or the latest, with those around it.
    pub fn timeline(&self, round: Option<u32>, settings: Option<Ts<LoopSettings>>) -> JsResult<Ts<Timeline>> {
        let settings = settings.as_ref().map(from_js).transpose()?;
        to_js(&self.analysis.timeline(round, settings.unwrap_or_default())?)
    }

    /// Marks a piece of code, or with no kind takes its mark away.
    pub fn mark(&mut self, place: Ts<MarkTarget>, kind: Option<Ts<MarkKind>>) -> JsResult<()> {
        let (place, kind) = (from_js(&place)?, kind.as_ref().map(from_js).transpose()?);
        Ok(self.analysis.choose(|choices| choices.feedback.mark(place, kind))?)
    }

    /// Every marked piece of code.
    pub fn marks(&self) -> JsResult<Vec<Ts<Markable>>> {
        all_to_js(&self.analysis.views().marks())
    }

    /// A line, its function and its file, each with its mark.
    #[wasm_bindgen(js_name = marksAround)]
    pub fn marks_around(&self, element: u32) -> JsResult<Vec<Ts<Markable>>> {
        all_to_js(&self.analysis.views().marks_around(element))
    }

    /// The kind of mark that decides where a line stands.
    #[wasm_bindgen(js_name = markInEffect)]
    pub fn mark_in_effect(&self, element: u32) -> JsResult<Option<Ts<MarkKind>>> {
        self.analysis.views().mark_in_effect(element).as_ref().map(to_js).transpose()
    }
}
