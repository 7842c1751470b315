//! What a user can ask for, grouped by the part of the app that answers.

use super::view::View;
use crate::puzzle::{Peg, Step};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Play(PlayAction),
    Solve(SolveAction),
    Setup(SetupAction),
    Look(LookAction),
    Lesson(LessonAction),
    Class(ClassAction),
    /// Takes back a move, or else whatever last restarted or left an attempt.
    Undo,
    AskStep,
    AskDisks,
    /// Quits, unless that would end a class without warning.
    AskToQuit,
    Help,
    /// Closes whatever is open.
    Close,
    Terminal(TerminalAction),
}

/// One of the two ways along a route, a lesson or a row. Back is to the left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Way {
    Back,
    On,
}

impl Way {
    pub const fn reversed(self) -> Self {
        match self {
            Self::Back => Self::On,
            Self::On => Self::Back,
        }
    }

    /// The neighbour of `index` in a row of `count`. It stops at the ends.
    pub fn next_to(self, index: usize, count: usize) -> usize {
        match self {
            Self::Back => index.saturating_sub(1),
            Self::On => (index + 1).min(count - 1),
        }
    }

    /// The step that is so many moves from `step`. It stops at the start.
    pub fn after(self, moves: &Step, step: &Step) -> Step {
        match self {
            Self::Back => step.minus(moves),
            Self::On => step.plus(moves),
        }
    }
}

/// Travel along a route.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PlayAction {
    Step(Way),
    /// To the next call, carry or return.
    StepInto(Way),
    /// The next line of the running call, whole.
    StepOver,
    /// In a recorded program, takes that back.
    StepBackOver,
    /// To where a recorded program goes wrong.
    Fault,
    /// A tenth of the route.
    Leap(Way),
    /// In a replay, the next move that is off every shortest route.
    NextDeparture,
    Start,
    End,
    PlayPause,
    Reverse,
    /// On is faster.
    ChangeSpeed(Way),
}

/// Work on an attempt by hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SolveAction {
    Pick(Peg),
    /// Moves the pointer that Enter picks with.
    Point(Way),
    PickPointed,
    Hint,
}

/// A change of what is on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SetupAction {
    MoreDisks,
    FewerDisks,
    SwitchFocus,
    NextMode,
    ToggleSolo,
    TogglePractice,
    Deal,
}

/// Another look at the same board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LookAction {
    NextView,
    Show(View),
    /// Explains the neighbouring column of the Digits view.
    Column(Way),
    /// On is closer in.
    Zoom(Way),
    /// Through a long file. On is down.
    Scroll(Way),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LessonAction {
    OpenMenu,
    /// Whatever comes next on the page.
    Proceed,
    TurnPage(Way),
    /// To another line of the procedure that is being written.
    ChangeLine(Way),
    RunCode,
    /// Brings back the page's own code.
    StartAgain,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ClassAction {
    Follow,
    TakeChallenge,
    SetChallenge,
    OpenRoster,
    ShowInvitation,
    CallBack,
    Ask,
    CloseQuestion,
}

/// What only the host of the user's terminal can do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TerminalAction {
    Redraw,
    ToggleAscii,
    Suspend,
    Quit,
}

/// What came of an action, so that nobody has to compare the scene before and after.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// The scene is as it was, though an overlay may have opened or closed.
    Unchanged,
    Changed,
    /// The scene changed, and an attempt reached its goal for the first time.
    Solved,
    /// The page's program is to be saved.
    Save,
    Terminal(TerminalAction),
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
