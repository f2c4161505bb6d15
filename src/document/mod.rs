//! The saved analysis, and exports of its ranking.
//!
//! ```
//! use suspectra::Analysis;
//! use suspectra::document::{ExportFormat, ExportOptions};
//!
//! let mut analysis = Analysis::new();
//! analysis.add_bytes("run.json", br#"{
//!     "suspectra": 1,
//!     "elements": ["/home/ada/mid.c:3", "/home/ada/mid.c:7"],
//!     "tests": [
//!         {"name": "t1", "outcome": "passed", "covered": [0]},
//!         {"name": "t2", "outcome": "failed", "covered": [0, 1]}
//!     ]
//! }"#);
//! let saved = analysis.export(ExportFormat::Json, &ExportOptions::default())?;
//!
//! let mut opened = Analysis::new();
//! opened.add_bytes("saved.json", saved.as_bytes());
//! assert_eq!(opened.entries(0, 1)?[0].element, "mid.c:7");
//! # Ok::<(), suspectra::Diagnostic>(())
//! ```

mod choices;
mod export;
mod homes;
mod preview;
mod quotes;
mod renaming;
mod secrets;
mod snapshot;

#[cfg(target_arch = "wasm32")]
pub(crate) use export::covered_cells;
#[cfg(feature = "cli")]
pub(crate) use export::digest::leads;
pub(crate) use export::export;
pub use export::{ExportFormat, ExportOptions};
pub(crate) use preview::preview_export;
pub use preview::{ExportPreview, SourceSize};
#[cfg(target_arch = "wasm32")]
pub(crate) use snapshot::{stored_run, stored_state};

pub use crate::import::saved::VERSION;
pub use crate::import::saved::link::{pack_link, unpack_link};
