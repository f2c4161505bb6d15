//! `suspectra run` against the real test runners, which tests/collectors/setup.sh installs.
#![cfg(unix)]

mod awkward;
#[cfg(target_os = "linux")]
mod confinement;
mod conformance;
mod ctest;
mod daily;
#[cfg(target_os = "linux")]
mod experiments;
mod general;
mod honesty;
mod javascript;
mod junit;
mod live;
mod phpunit;
pub(crate) mod project;
mod python;
mod recipes;
mod rspec;
mod runners;
mod shards;
mod truth;
mod workflows;
