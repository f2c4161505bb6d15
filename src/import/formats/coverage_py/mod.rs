//! coverage.py, whose contexts name the tests that ran each line.

mod contexts;
mod database;
mod first_test_only;
mod json;

pub(super) use database::FORMAT as DATABASE;
pub(super) use json::FORMAT as JSON;
