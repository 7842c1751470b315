//! Runs a student's program.
