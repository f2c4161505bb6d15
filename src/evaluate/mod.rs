//! Measures and studies over known faults.
