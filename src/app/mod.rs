//! What keys and time do to the scene. There is no I/O and no clock here: time arrives as an event.
//!
//! Each file uses only those below it.
//!
//! | File | Its job |
//! |---|---|
//! | `update/` | turns an event into a change of the app |
//! | `state` | the [`App`]: one user's scene, role and overlay |
//! | `event`, `input` | what goes into the app, and what it asks of its host |
//! | `class/` | a user's part in a classroom |
//! | `shelf` | scenes that `u` can bring back |
//! | `scene` | all that decides the picture: a stage, a view and a guide |
//! | `lesson/` | lessons, their files, and a student's place in one |
//! | `prompt` | a line of typing |
//! | `staging` | puts a question on the board, and plays its answer |
//! | `stage` | what is on the board, and what each action does to it |
//! | `attempt`, `advice` | a student's own try at the puzzle, and the best move in it |
//! | `playback`, `speed` | stepping and playing along a timeline |
//! | `review` | a program's moves beside a shortest route |
//! | `race`, `timeline` | where the solvers are on their routes |
//! | `keymap`, `action`, `key` | which key means what |
//! | `pose`, `view`, `part` | plain values for the drawing |

pub mod action;
pub mod advice;
pub mod attempt;
pub mod class;
mod event;
pub mod input;
pub mod key;
pub mod keymap;
pub mod lesson;
pub mod part;
pub mod playback;
pub mod pose;
pub mod prompt;
pub mod race;
pub mod review;
pub mod scene;
mod shelf;
pub mod speed;
pub mod stage;
mod staging;
mod state;
#[cfg(test)]
pub mod tests;
pub mod timeline;
mod update;
pub mod view;

pub use event::{Effect, Event};
pub use state::{App, Overlay};
