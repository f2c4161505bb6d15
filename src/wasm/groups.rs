//! Metamorphic groups.
