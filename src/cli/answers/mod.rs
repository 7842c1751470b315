//! The seven commands that print plain answers.
//!
//! | File | Its job |
//! |---|---|
//! | `ask` | `move`, `state`, `earl` and `dave` |
//! | `route` | `moves`, `solve` and `locate` |
//! | `stream` | writes a route of any length |

pub mod ask;
pub mod route;
mod stream;
