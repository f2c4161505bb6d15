//! How much of a ranking must be read to reach the known faults.

use serde::{Deserialize, Serialize};

use crate::rank::{self, Evidence, Ranking};
use crate::spectrum::ElementId;
use crate::{Analysis, Diagnostic, Settings};

/// The order in which tied lines are taken to be read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub enum Ties {
    /// In random order, on average
    #[default]
    Expected,
    /// Faulty lines first
    Best,
    /// Faulty lines last
    Worst,
    /// In source order, as both papers do
    Source,
}

impl Ties {
    /// The rule, to end a sentence that starts "Tied lines are read".
    pub(crate) fn phrase(self) -> &'static str {
        match self {
            Self::Expected => "in random order",
            Self::Best => "with the faulty ones first",
            Self::Worst => "with the faulty ones last",
            Self::Source => "in source order",
        }
    }
}

/// How good one ranking is. Lower is better. At other levels, read functions or files for lines.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Measures {
    /// The position of the first faulty line, from 1.
    pub lines_read: f64,
    /// That position as a share of all lines.
    pub exam: f64,
    /// Clean lines read before each fault, averaged over the faults.
    pub wasted: f64,
}

impl Measures {
    /// Judges a ranking against faults, each given as its lines. A hidden fault costs the whole ranking.
    pub fn of(ranking: &Ranking, faults: &[Vec<ElementId>], ties: Ties) -> Self {
        let positions = |lines: &[ElementId]| {
            let mut positions: Vec<usize> = lines.iter().filter_map(|&id| ranking.position(id)).collect();
            positions.sort_unstable();
            positions.dedup();
            positions
        };
        let faulty = positions(&faults.concat());
        let clean_before = |position: usize| (position - faulty.partition_point(|&it| it < position)) as f64;
        // `share` of the clean lines in a tie are expected ahead of the line that is looked for.
        let clean_ahead = |first: Option<&usize>, share: f64| {
            let Some(&position) = first else { return clean_before(ranking.len()) };
            let tie = ranking.tie(ranking.order()[position]);
            let (best, worst) = (clean_before(tie.start), clean_before(tie.end));
            match ties {
                Ties::Expected => best + share * (worst - best),
                Ties::Best => best,
                Ties::Worst => worst,
                Ties::Source => clean_before(position),
            }
        };
        let first_tie = faulty.first().map_or(0..0, |&first| ranking.tie(ranking.order()[first]));
        let tied_faulty = faulty.partition_point(|position| first_tie.contains(position));
        let lines_read = 1.0 + clean_ahead(faulty.first(), 1.0 / (tied_faulty + 1) as f64);
        let wasted: f64 = faults.iter().map(|fault| clean_ahead(positions(fault).first(), 0.5)).sum();
        Self {
            lines_read,
            exam: (lines_read / ranking.len() as f64).min(1.0),
            wasted: wasted / faults.len().max(1) as f64,
        }
    }
}

/// Ranks every line, hidden ones too, by a `formula` setting, and judges that by the spectrum's faults.
pub fn measure(evidence: Evidence, formula: &str, ties: Ties) -> Result<Measures, Diagnostic> {
    let settings = Settings { formula: formula.into(), show_hidden: true, ..Settings::default() };
    let ranking = Ranking::new(evidence, rank::score(evidence, &settings)?, &settings);
    Ok(Measures::of(&ranking, &evidence.spectrum.faults, ties))
}

impl Measures {
    /// How good an analysis's ranking is, if there is one and the faults are known.
    pub fn of_analysis(analysis: &Analysis, ties: Ties) -> Option<Self> {
        let faults = Some(&analysis.spectrum().faults).filter(|faults| !faults.is_empty())?;
        Some(Self::of(analysis.ranking().ok()?, faults, ties))
    }
}
