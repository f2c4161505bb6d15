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

pub mod analysis;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod diagnostic;
pub mod document;
pub mod evaluate;
pub mod feedback;
pub mod import;
pub mod metamorphic;
mod model;
mod parallel;
mod paths;
pub mod rank;
pub mod spectrum;
mod syntax;
pub mod views;
#[cfg(target_arch = "wasm32")]
mod wasm;
mod words;

pub use analysis::{Analysis, Choices, Settings};
pub use diagnostic::{Diagnostic, Severity};

/// Hash tables with a fast hasher. Their order of iteration must never reach a result.
pub(crate) mod hash {
    pub(crate) use foldhash::{HashMap, HashSet};
    pub(crate) type IndexMap<K, V> = indexmap::IndexMap<K, V, foldhash::fast::RandomState>;
}
