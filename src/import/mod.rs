//! From the files that test tools write to one [`Spectrum`](crate::spectrum::Spectrum).
//!
//! Each file is read as a stream into a small part, by the format that its first bytes show. The join
//! then ties the parts together: paths to files, coverage to tests, tests to outcomes.

#[cfg(feature = "cli")]
mod absorb;
mod catalog;
mod checkout;
pub(crate) mod collected;
mod container;
mod element_name;
mod folders;
mod formats;
mod group;
mod inputs;
mod join;
pub(crate) mod limits;
mod outcome;
mod part;

mod read;
mod recipes;
mod recording;
mod repeats;
pub(crate) mod saved;
mod sink;
mod summary;
mod test_name;
mod translation;

pub use crate::choices::{Link, Repairs, SetOutcome};
#[cfg(feature = "cli")]
pub(crate) use checkout::Checkout;
#[cfg(feature = "cli")]
pub(crate) use folders::is_named_as_test;
pub use folders::skips_folder;
pub use formats::coverage_json::{CoverageFunction, CoverageGroup, CoverageJson, CoverageTest};
#[cfg(any(feature = "cli", target_arch = "wasm32"))]
pub(crate) use formats::gzoltar::matrix::MatrixRows;
#[cfg(feature = "cli")]
pub(crate) use formats::source::is_source;
pub(crate) use formats::{Format, Reader, UNNAMED_FAILURE};
pub use formats::{FormatInfo, formats};
pub(crate) use group::NamedGroup;
pub use inputs::Origin;
pub(crate) use inputs::{Holdings, Inputs};
pub(crate) use join::Joined;
pub use outcome::parse_outcome;
#[cfg(feature = "cli")]
pub(crate) use part::without_colours;
pub use recipes::{Hook, RECIPES, Recipe};
pub use summary::{ImportSummary, InputReport, InputStatus};
pub(crate) use {
    part::Saved,
    read::{Head, Json},
    sink::Sink,
};
