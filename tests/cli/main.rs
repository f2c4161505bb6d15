//! Tests of the command line, as a process.

mod evaluate;
mod feedback;
mod input;
mod metamorphic;
mod rank;
mod report;
mod run;
mod support;
