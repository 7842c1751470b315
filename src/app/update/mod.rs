//! Turns an event into a change of the app.
//!
//! An event enters in `events`. The user's input then passes through `class`, which notes what it
//! means for the classroom, with `teacher`, `student` and `asking`;
//! `keys` or `mouse`, which give it to whatever is open or find its action;
//! and `actions`, which carries that out, with `lessons` for the pages.

mod actions;
mod asking;
mod class;
mod events;
mod keys;
mod lessons;
mod mouse;
mod student;
mod teacher;
