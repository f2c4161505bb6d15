//! `suspectra run` against the real test runners, which tests/collectors/setup.sh installs.
#![cfg(unix)]

mod awkward;
mod conformance;
mod daily;
mod general;
mod honesty;
mod live;
pub(crate) mod project;
mod python;
mod recipes;
mod runners;
mod shards;
mod truth;
mod workflows;
