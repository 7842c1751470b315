//! Infers from a sample how a list words its moves.

pub mod combine;
pub mod fit;
pub mod names;
pub mod prompt;
pub mod reading;
pub mod roles;
pub mod survey;
pub mod template;
pub mod wording;
