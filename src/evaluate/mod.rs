//! Measures and studies over known faults.
//!
//! A [`Runner`] takes cases one at a time and gives a [`Report`]. [`measure`] judges a single ranking.

mod case;
mod compare;
mod fit;
mod lei;
mod measures;
mod plot;
mod report;
mod statistics;
mod study;
mod xie;

pub use crate::cells::Cell;
pub(crate) use case::Case;
pub use case::{CaseFiles, find_cases};
pub use measures::{Measures, Ties, measure};
pub use plot::Plot;
pub use report::{LeftOut, Report, Table};
pub(crate) use statistics::{Average, Comparison};
pub(crate) use study::Study;
pub use study::{Runner, STUDIES, StudyKind, StudyOptions};
