//! Runs a submission, and ends all that it started.
