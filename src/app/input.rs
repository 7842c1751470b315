//! What a user does: a key, a paste, or something with the mouse.

use crate::{
    puzzle::{Disk, Peg, Position, Solver, Step},
    stage::{
        action::{Action, Way},
        cursor::Cursor,
    },
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Input {
    Key(Key),
    Paste(String),
    /// A function or its body, which replaces the page's code and is run.
    #[cfg_attr(
        not(test),
        allow(dead_code, reason = "for a front end that has no editor")
    )]
    Code(String),
    /// The app knows nothing of rows and columns, so the view says what lies under the pointer.
    Mouse(Gesture, Option<Target>),
}

/// A key, apart from the bytes that any one terminal sends for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Key {
    Char(char),
    Ctrl(char),
    Left,
    Right,
    Up,
    Down,
    Home,
    End,
    PageUp,
    PageDown,
    Tab,
    Enter,
    Backspace,
    Delete,
    F5,
    Esc,
    /// One that nothing is bound to, such as F6 or Alt with a letter.
    Unknown,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gesture {
    Press,
    Drag,
    Release,
    Wheel(Way),
}

/// Something on the screen that can be clicked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Target {
    /// A tab, or a key in the footer.
    Action(Action),
    /// A row of the open menu, counted from 0.
    Row(usize),
    /// One of a question's choices, counted from 0.
    Choice(usize),
    Peg(Peg),
    /// A place on a solver's bar, or with no solver, on the focused route.
    Step(Option<Solver>, Step),
    /// A call or a carry in the tree.
    Moment(Cursor),
    /// A node of the map.
    Position(Position),
    /// A column of the Digits view.
    Column(Disk),
}
