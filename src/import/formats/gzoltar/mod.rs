//! GZoltar's three files: the matrix, the names of its columns, and the names of its rows.

pub(in crate::import) mod matrix;
mod spectra;
mod tests;

pub(super) use matrix::FORMAT as MATRIX;
pub(super) use spectra::FORMAT as SPECTRA;
pub(super) use tests::FORMAT as TESTS;
