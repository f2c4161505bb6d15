//! Tests of metamorphic.
