//! A whole small spectrum with its ranking, for tables that show all of it at once.

use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::evaluate::{Measures, Ties};
use crate::rank::Evidence;
use crate::spectrum::{Oracle, Outcome, Tally, Trial};
use crate::wasm::{JsResult, Session, all_to_js, from_js, to_js};
use crate::{Analysis, Settings};

/// How to rank a spectrum for a lesson.
#[derive(Deserialize, Tsify)]
pub struct Lens {
    formula: String,
    /// Rank by metamorphic groups, and not by tests.
    groups: bool,
    /// Rank by dynamic slices on this variable.
    #[tsify(optional)]
    variable: Option<String>,
}

/// Every line and every test or group.
#[derive(Serialize, Tsify)]
pub struct Inspection {
    /// Without a failure there are counts, but no scores.
    ranked: bool,
    groups: bool,
    /// The formula's definition.
    expression: Option<String>,
    lines: Vec<InspectedLine>,
    trials: Vec<InspectedTrial>,
    /// How good the ranking is, if the faults are known.
    effort: Option<Measures>,
}

/// A line, in source order.
#[derive(Serialize, Tsify)]
pub struct InspectedLine {
    element: u32,
    line: u32,
    ef: u32,
    ep: u32,
    nf: u32,
    np: u32,
    score: f64,
    /// 0 when the line is not ranked.
    rank: u32,
    heat: f32,
    /// The formula with the counts filled in.
    working: Option<String>,
}

/// A test or a group, with the numbers of the lines in its slice.
#[derive(Serialize, Tsify)]
pub struct InspectedTrial {
    name: String,
    outcome: Outcome,
    lines: Vec<u32>,
}

fn lines(analysis: &Analysis) -> Vec<InspectedLine> {
    let views = (0..).map_while(|id| analysis.views().line_view(id));
    views
        .map(|view| {
            let Tally { ef, ep, nf, np } = view.tally;
            let (score, rank) = view.entry.map_or((0.0, 0), |entry| (entry.score, entry.rank));
            let (element, line, heat) = (view.place.element, view.place.line, view.heat);
            InspectedLine { element, line, ef, ep, nf, np, score, rank, heat, working: None }
        })
        .collect()
}

fn inspection(analysis: &Analysis) -> Inspection {
    let Evidence { spectrum, trials, .. } = analysis.evidence();
    let mut lines = lines(analysis);
    let mut expression = None;
    for line in &mut lines {
        let Ok(explanation) = analysis.explain(line.element) else { break };
        line.working = explanation.filled;
        expression = explanation.definition;
    }
    let trial = |&Trial { id, outcome }: &Trial| InspectedTrial {
        name: trials.name(spectrum, id).into(),
        outcome,
        lines: trials.row(spectrum, id).iter().map(|element| lines[element as usize].line).collect(),
    };
    Inspection {
        ranked: analysis.ranking().is_ok(),
        groups: trials.oracle == Oracle::Groups,
        expression,
        trials: trials.list.iter().map(trial).collect(),
        lines,
        effort: Measures::of_analysis(analysis, Ties::Expected),
    }
}

/// Ranks one Coverage JSON and returns all of it. Meant for programs of a page or two.
#[wasm_bindgen]
pub fn inspect(coverage_json: &str, lens: Ts<Lens>) -> JsResult<Ts<Inspection>> {
    let Lens { formula, groups, variable } = from_js(&lens)?;
    let oracle = Some(if groups { Oracle::Groups } else { Oracle::Tests });
    let mut analysis = Analysis::new();
    analysis.add_bytes("classroom.json", coverage_json.as_bytes());
    analysis.choose(|choices| {
        choices.settings = Settings { formula, oracle, slice: variable, ..Settings::default() };
    })?;
    to_js(&inspection(&analysis))
}

#[wasm_bindgen]
impl Session {
    /// The whole spectrum under the current choices. Meant for programs of a page or two.
    pub fn inspect(&self) -> JsResult<Ts<Inspection>> {
        to_js(&inspection(&self.analysis))
    }

    /// The lines of [`inspect`](Self::inspect) without their arithmetic, which is quicker.
    #[wasm_bindgen(js_name = inspectedLines)]
    pub fn inspected_lines(&self) -> JsResult<Vec<Ts<InspectedLine>>> {
        all_to_js(&lines(&self.analysis))
    }
}
