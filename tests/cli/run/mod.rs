//! `suspectra run` against the real test runners, which tests/collectors/setup.sh installs.
#![cfg(unix)]

mod awkward;
mod conformance;
mod ctest;
mod daily;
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
