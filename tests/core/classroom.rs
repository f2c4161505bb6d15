//! Tests of classroom.
