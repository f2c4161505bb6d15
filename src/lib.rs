//! Fault localization from test coverage: which lines to read first, and why.
//!
//! [`Analysis`] is the way in. Give it the files that test tools write, in any order, and ask for views.
//!
//! ```
//! use suspectra::Analysis;
//!
//! let mut analysis = Analysis::new();
//! analysis.add_bytes("run.json", br#"{
//!     "suspectra": 1,
//!     "elements": ["mid.c:3", "mid.c:4", "mid.c:7"],
//!     "tests": [
//!         {"name": "t1", "outcome": "passed", "covered": [0, 1]},
//!         {"name": "t2", "outcome": "failed", "covered": [0, 2]}
//!     ]
//! }"#);
//! assert_eq!(analysis.entries(0, 1)?[0].element, "mid.c:7");
//! # Ok::<(), suspectra::Diagnostic>(())
//! ```
//!
//! # Without a test oracle
//!
//! A metamorphic group is a few tests whose outputs must stand in a relation. The union of its
//! members' slices, its *mice*, stands for a test's coverage, and a violation for a failure.
//!
//! ```
//! let mut analysis = suspectra::Analysis::new();
//! analysis.add_bytes("run.json", br#"{
//!     "suspectra": 1,
//!     "elements": ["abs.c:2", "abs.c:3", "abs.c:4"],
//!     "tests": [
//!         {"name": "abs(5)", "covered": [0, 2]},
//!         {"name": "abs(-5)", "covered": [0, 1]},
//!         {"name": "abs(10)", "covered": [0, 2]}
//!     ],
//!     "groups": [
//!         {"name": "g1", "relation": "negate", "sources": ["abs(5)"], "follow_ups": ["abs(-5)"], "verdict": "violated"},
//!         {"name": "g2", "relation": "double", "sources": ["abs(5)"], "follow_ups": ["abs(10)"], "verdict": "satisfied"}
//!     ]
//! }"#);
//! analysis.choose(|choices| choices.settings.formula = "ochiai".into())?;
//! assert_eq!(analysis.entries(0, 1)?[0].element, "abs.c:3");
//! # Ok::<(), suspectra::Diagnostic>(())
//! ```

mod analysis;
mod cells;
mod choices;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod diagnostic;
pub mod document;
pub mod evaluate;
#[cfg(feature = "cli")]
mod experiment;
pub mod feedback;
pub mod import;
mod stages;

mod model;
mod parallel;
mod paths;
pub mod rank;
#[doc(hidden)]
pub mod runs;
pub mod spectrum;
mod syntax;
#[doc(hidden)]
pub mod views;
#[cfg(target_arch = "wasm32")]
mod wasm;
mod words;

pub use analysis::Analysis;
pub use choices::{Choices, GroupEdit, Note, Settings};
pub use diagnostic::{Diagnostic, Severity};
#[doc(inline)]
pub use views::{Answer, Explanation, Failure, Finding, LikelyFunction, Problem, Reason, Summary};

/// Hash tables with a fast hasher. Their order of iteration must never reach a result.
pub(crate) mod hash {
    pub(crate) use foldhash::{HashMap, HashSet};
    pub(crate) type IndexMap<K, V> = indexmap::IndexMap<K, V, foldhash::fast::RandomState>;
}
