//! Saving and exporting.
