//! The files that a class leaves behind.
