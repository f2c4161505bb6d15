//! Tests of the core. The same ones run natively and, under wasm-bindgen-test, in wasm.

mod document;
mod evaluate;
mod experiments;
mod feedback;
mod import;
mod layers;
mod metamorphic;
mod rank;
mod runs;
mod showing;
mod support;
mod views;
