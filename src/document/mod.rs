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

mod export;
mod format;
mod homes;
mod link;
mod open;
mod preview;
mod quotes;
mod renaming;
mod secrets;
mod snapshot;

pub use export::{ExportFormat, ExportOptions};
pub use format::VERSION;
pub use link::{pack_link, unpack_link};
pub(crate) use open::FORMAT;
pub use preview::{ExportPreview, SourceSize};
