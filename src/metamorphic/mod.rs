//! Ranking without a test oracle (Xie, Wong, Chen and Xu, 2011).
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

mod detail;
mod edits;
mod listing;
mod selection;

pub(crate) use detail::Cache;
pub use detail::{GroupDetail, GroupLine, Member, RanBy};
pub use edits::GroupEdit;
pub(crate) use edits::apply_edits;
pub use listing::{GroupFilter, GroupRow, GroupsOverview, Relation};
pub(crate) use selection::{choose_trials, group_trials, relation_names, sliced_variables};
