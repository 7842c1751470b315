//! What a user can ask for, grouped by the part of the app that answers.

use crate::puzzle::Peg;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Play(PlayAction),
    Solve(SolveAction),
    Setup(SetupAction),
    Lesson(LessonAction),
    Class(ClassAction),
    NextView,
    AskStep,
    AskDisks,
    Help,
    /// Closes whatever is open.
    Close,
    Suspend,
    Quit,
}

/// Travel along a route.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PlayAction {
    Step {
        backward: bool,
    },
    /// A tenth of the route.
    Leap {
        backward: bool,
    },
    Start,
    End,
    PlayPause,
    Reverse,
    Faster,
    Slower,
}

/// Work on an attempt by hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SolveAction {
    Pick(Peg),
    Undo,
    Hint,
}

/// A change of what is on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SetupAction {
    MoreDisks,
    FewerDisks,
    SwitchFocus,
    NextMode,
    TogglePractice,
    Deal,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LessonAction {
    OpenMenu,
    /// Whatever comes next on the page.
    Proceed,
    TurnPage {
        backward: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ClassAction {
    Follow,
    TakeChallenge,
    SetChallenge,
    OpenRoster,
    CallBack,
}

/// What came of an action, so that nobody has to compare the scene before and after.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// The scene is as it was, though an overlay may have opened or closed.
    Unchanged,
    Changed,
    /// The scene changed, and an attempt reached its goal for the first time.
    Solved,
    Suspend,
    Quit,
}

impl Outcome {
    pub const fn changed_if(has_changed: bool) -> Self {
        if has_changed {
            Self::Changed
        } else {
            Self::Unchanged
        }
    }
}
