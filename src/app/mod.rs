//! What keys and time do to the scene. There is no I/O and no clock here: time arrives as an event.
//!
//! | File | Its job |
//! |---|---|
//! | `update/` | turns an event into a change of the app |
//! | `state` | the [`App`]: one user's scene, role and overlay |
//! | `event`, `input` | what goes into the app, and what it asks of its host |
//! | `class/` | a user's part in a classroom |
//! | `scene` | all that decides the picture: a stage, a view and a guide |
//! | `prompt` | a line of typing |
//! | `keymap` | which key means what |

pub mod class;
mod event;
pub mod input;
pub mod keymap;
pub mod prompt;
pub mod scene;
mod state;
#[cfg(test)]
pub mod tests;
mod update;

pub use event::{Effect, Event};
pub use state::{App, Overlay};
