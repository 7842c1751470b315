//! What keys and time do to the scene. There is no I/O and no clock here: time arrives as an event.
//!
//! Each file uses only those below it.
//!
//! | File | Its job |
//! |---|---|
//! | `update/` | turns an event into a change of the app |
//! | `state` | the [`App`]: one user's scene, role and overlay |
//! | `event` | what goes into the app, and what it asks of its host |
//! | `class/` | a user's part in a classroom |
//! | `scene` | all that decides the picture: a stage, a view and a guide |
//! | `lesson/` | lessons, their files, and a student's place in one |
//! | `stage` | what is on the board, and what each action does to it |
//! | `attempt` | a student's own try at the puzzle |
//! | `playback`, `speed` | stepping and playing along a timeline |
//! | `prompt` | a line of typing |
//! | `race`, `timeline` | where the solvers are on their routes |
//! | `keymap`, `action`, `key` | which key means what |
//! | `pose`, `view` | plain values for the drawing |

pub mod action;
pub mod attempt;
pub mod class;
mod event;
pub mod key;
pub mod keymap;
pub mod lesson;
pub mod playback;
pub mod pose;
pub mod prompt;
pub mod race;
pub mod scene;
pub mod speed;
pub mod stage;
mod state;
#[cfg(test)]
pub mod tests;
pub mod timeline;
mod update;
pub mod view;

pub use event::{Effect, Event};
pub use state::{App, Overlay};
