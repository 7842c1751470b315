//! What keys and time do to the scene. There is no I/O and no clock here: time arrives as an event.
//!
//! # The way of a key
//!
//! [`App::update`] takes every event. A key goes to whoever has the [`Focus`](focus::Focus), and
//! [`keymap`] says what it means there. A binding with Ctrl, such as Ctrl-C, works whoever that is.
//!
//! | Focus | It takes | Any other key |
//! |---|---|---|
//! | `Line`: a prompt, or an answer that is begun | characters, Backspace, Ctrl-U; Enter submits, Esc cancels | keeps a refused answer, which typing would replace |
//! | `Help` | ↑ ↓ PgUp PgDn; Esc and `?` close it | closes it, and goes to the focus below |
//! | `List`: a menu or the roster | ↑ ↓ PgUp PgDn, Enter, a menu's 1 to 9, Esc | closes it, and goes to the scene |
//! | `Code` | characters, ← →, Home, End, Tab, Backspace, Delete, Ctrl-U; Esc ends any typing | goes to the scene, where Ctrl-R runs the code and Esc leaves the lesson |
//! | `Question`: nothing is typed yet | a character, which begins the `Line` | goes to the scene |
//! | `MissedQuestion` | characters and Enter, to say that it is too late; but not `?` and `q` | goes to the scene |
//! | `Scene` | the live [`BINDINGS`](keymap::BINDINGS), as far as [`App::allows`] them | is said to do nothing |
//!
//! `?`, `[`, `]` and Space never begin an answer or a line of code, and nor do a teacher's `A`, `C`,
//! `F`, `J`, `R` and `q`. While the class is answering, a student's focus is `Question`, `Line` or
//! `Code` until they have answered, so `q` is typed. The scene then allows only help, quitting, sending
//! code, and the teacher's `A`, `R`, `J` and page keys.
//!
//! # The way of a mark
//!
//! 1. Enter submits the line to `App::answer`, which notes the [`Work`](class::Work).
//! 2. `update` returns that as [`Effect::HandIn`]. A challenge takes the same way.
//! 3. The server's `Seat::report` has [`Record::accept`](class::Record::accept) judge it. A late
//!    answer comes back as [`Event::AnswerRefused`].
//! 4. The seat queues what was accepted. Within a second, the thread of `serve::files` writes it in
//!    the student's row and the task's column. With no presenter, a lesson's marks are worked out
//!    from the student's progress instead, by `crate::progress`.
//!
//! # Files
//!
//! | File | Its job |
//! |---|---|
//! | `update/` | turns an event into a change of the app |
//! | `focus` | who has the keyboard |
//! | `state` | the [`App`]: one user's scene, role and overlay |
//! | `event`, `input` | what goes into the app, and what it asks of its host |
//! | `class/` | a user's part in a classroom |
//! | `scene` | all that decides the picture: a stage, a view and a guide |
//! | `prompt` | a line of typing |
//! | `keymap` | which key means what |

pub mod class;
mod event;
pub mod focus;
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
