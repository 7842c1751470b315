//! Turns an event into a change of the app.
//!
//! An event enters in `events`. A key then passes through `class`, which notes what it means for
//! the classroom; `keys`, which gives it to whatever is open or finds its action; and `actions`,
//! which carries that out, with `lessons` for the pages.

mod actions;
mod class;
mod events;
mod keys;
mod lessons;
