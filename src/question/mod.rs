//! Makes, checks and explains questions.
