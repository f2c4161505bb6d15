//! The statements, functions, nesting and names of source code, in any common language.
//!
//! A parser for each language would need a C compiler or megabytes of wasm, and would give up on code that
//! it cannot parse. Tokens and indentation are enough for what is asked here, and never fail.

mod classify;
mod outline;
mod tokens;
mod words;

pub(crate) use classify::Kind;
pub(crate) use outline::{Outline, Statement};
pub(crate) use tokens::{Language, Token, TokenKind, same_code, tokens};
pub(crate) use words::words;
