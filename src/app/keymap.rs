//! What every key means. No other file names a key.
//!
//! [`edit`] has the keys of text and [`browse`] those of lists. [`BINDINGS`] has the scene's, and also
//! drives the footer and the help screen.

use super::input::Key;
use crate::{
    puzzle::Peg,
    stage::{
        action::{
            Action, ClassAction, LessonAction, LookAction, PlayAction, SetupAction, SolveAction,
            TerminalAction, Way,
        },
        view::View,
    },
};

/// What a key does to a line or to code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edit {
    Type(char),
    Erase(Way),
    Clear,
    Indent,
    Caret(Way),
    CaretToEnd(Way),
    Submit,
    Cancel,
}

pub const fn edit(key: Key) -> Option<Edit> {
    Some(match key {
        Key::Char(typed) => Edit::Type(typed),
        Key::Backspace => Edit::Erase(Way::Back),
        Key::Delete => Edit::Erase(Way::On),
        Key::Tab => Edit::Indent,
        Key::Home => Edit::CaretToEnd(Way::Back),
        Key::End => Edit::CaretToEnd(Way::On),
        Key::Ctrl('u') => Edit::Clear,
        Key::Left => Edit::Caret(Way::Back),
        Key::Right => Edit::Caret(Way::On),
        Key::Enter => Edit::Submit,
        Key::Esc => Edit::Cancel,
        _ => return None,
    })
}

/// What a key does to a list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Browse {
    /// So many rows down.
    Scroll(isize),
    /// The row under the cursor.
    Choose,
    /// This row, counted from 0.
    Number(usize),
    Close,
}

pub const fn browse(key: Key) -> Option<Browse> {
    Some(match key {
        Key::Up => Browse::Scroll(-1),
        Key::Down => Browse::Scroll(1),
        Key::PageUp => Browse::Scroll(-10),
        Key::PageDown => Browse::Scroll(10),
        Key::Enter => Browse::Choose,
        Key::Char(digit @ '1'..='9') => Browse::Number(digit as usize - '1' as usize),
        Key::Char('0') => Browse::Number(9),
        Key::Esc => Browse::Close,
        _ => return None,
    })
}

impl Browse {
    /// Where it leaves a cursor that was on `row` of so many `rows`.
    pub fn row_after(self, row: usize, rows: usize) -> usize {
        let Self::Scroll(down) = self else { return row };
        row.saturating_add_signed(down).min(rows.saturating_sub(1))
    }

    pub fn chosen<T>(self, row: usize, rows: &[T]) -> Option<&T> {
        match self {
            Self::Choose => rows.get(row),
            Self::Number(number) => rows.get(number),
            Self::Scroll(_) | Self::Close => None,
        }
    }
}

/// Whether its binding holds whoever has the focus.
pub const fn works_anywhere(key: Key) -> bool {
    matches!(key, Key::Ctrl(_))
}

/// Whether a key can be the first of an answer. The others keep their jobs: help, the pages, and play.
pub const fn begins_answer(key: Key) -> bool {
    matches!(key, Key::Char(typed) if !matches!(typed, '?' | '[' | ']' | ' '))
}

/// Whether a key may be the rest of an answer whose question has closed. Help and quit still work.
pub const fn continues_answer(key: Key) -> bool {
    matches!(key, Key::Enter | Key::Char(_)) && !matches!(key, Key::Char('?' | 'q'))
}

/// Whether a key runs the class, so that a teacher who types it is not answering the page.
pub const fn runs_class(key: Key) -> bool {
    matches!(key, Key::Char('A' | 'C' | 'F' | 'J' | 'R' | 'q'))
}

/// A condition for a binding to be live.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    /// The solvers, a replay or a recorded program are on the board.
    Playable,
    Racing,
    Reviewing,
    /// A recorded program is on the board.
    Tracing,
    NotTracing,
    /// It goes wrong.
    Faulty,
    /// What is playable has moves for its steps.
    Moving,
    /// A recorded program moves no disk, so every event is a step.
    NoMoves,
    /// The goal is the tower on the right, as it is in every attempt.
    UsualGoal,
    Practising,
    /// An attempt has not reached its goal.
    Solving,
    NotSolving,
    NotReviewing,
    /// `u` has something to take back.
    Undoable,
    /// The other solver has not been put away.
    Paired,
    Solo,
    Studying,
    NotStudying,
    /// The page's code is being typed.
    Writing,
    /// The page gave more than the `def`.
    Filling,
    NotFilling,
    /// It is wrong, and on the board.
    Trying,
    /// The class has written procedures, and their commonest mistake is yet to be played.
    MistakeToPlay,
    /// The page has no code to type, mend or play.
    NoDraft,
    /// Outside a class.
    Alone,
    Presenting,
    /// The class is answering a question.
    Asking,
    /// The teacher's own question has been answered on the board.
    Revealed,
    /// A student who is not following.
    Straying,
    /// A student who has been set a challenge.
    Challenged,
}

pub struct Binding {
    /// All of these have to hold.
    pub scopes: &'static [Scope],
    pub keys: &'static [(Key, Action)],
    /// The keys as the help screen names them.
    pub label: &'static str,
    pub help: &'static str,
    pub footer: Option<Offer>,
}

/// A binding's entry in the footer.
#[derive(Clone, Copy)]
pub struct Offer {
    pub keys: &'static str,
    pub words: &'static str,
    /// Set if it is worth the room in one view only.
    pub view: Option<View>,
}

const fn bind(
    scopes: &'static [Scope],
    label: &'static str,
    help: &'static str,
    keys: &'static [(Key, Action)],
) -> Binding {
    Binding {
        scopes,
        keys,
        label,
        help,
        footer: None,
    }
}

impl Binding {
    pub fn action_of(&self, key: Key) -> Option<Action> {
        let found = self.keys.iter().find(|&&(bound, _)| bound == key);
        found.map(|&(_, action)| action)
    }

    /// What a click on one symbol of the footer's entry does. Its words stand for the last key.
    pub fn action_under(&self, symbol: Option<char>) -> Action {
        let key = match symbol {
            Some('←' | '<') => Some(Key::Left),
            symbol => symbol.map(Key::Char),
        };
        let last = self.keys[self.keys.len() - 1].1;
        key.and_then(|key| self.action_of(key)).unwrap_or(last)
    }

    pub fn does(&self, action: Action) -> bool {
        self.keys.iter().any(|&(_, bound)| bound == action)
    }

    const fn footer(mut self, keys: &'static str, words: &'static str) -> Self {
        self.footer = Some(Offer {
            keys,
            words,
            view: None,
        });
        self
    }

    const fn footer_in(mut self, view: View, keys: &'static str, words: &'static str) -> Self {
        self.footer = Some(Offer {
            keys,
            words,
            view: Some(view),
        });
        self
    }
}

/// In order of importance: the footer has the first few that are live, and the last two. Where
/// two live bindings share a key, as `c` does in a class, the first has it.
#[rustfmt::skip]
pub const BINDINGS: &[Binding] = {
    use {Action::*, ClassAction::*, Key::Char, LessonAction::*, LookAction::*, PlayAction::*, Scope::*};
    use {SetupAction::*, SolveAction::*, TerminalAction::*};
    const A: Action = Solve(Pick(Peg::Source));
    const B: Action = Solve(Pick(Peg::Spare));
    const C: Action = Solve(Pick(Peg::Target));
    const BACK: Action = Play(Step(Way::Back));
    const FORWARD: Action = Play(Step(Way::On));
    const FASTER: Action = Play(ChangeSpeed(Way::On));
    const LINE_UP: (Key, Action) = (Key::Up, Lesson(ChangeLine(Way::Back)));
    const LINE_DOWN: (Key, Action) = (Key::Down, Lesson(ChangeLine(Way::On)));
    const RUN: &[(Key, Action)] = &[(Key::F5, Lesson(RunCode)), (Key::Ctrl('r'), Lesson(RunCode))];
    const START_AGAIN: &[(Key, Action)] = &[(Key::Ctrl('o'), Lesson(StartAgain))];
    const PAGE_BACK: Action = Lesson(TurnPage(Way::Back));
    const PAGE_ON: Action = Lesson(TurnPage(Way::On));
    &[
        bind(&[Straying], "f", "follow the teacher again", &[(Char('f'), Class(Follow))]).footer("f", "follow"),
        bind(&[Presenting, Asking], "A", "close the question, and show the tally and the answer",
            &[(Char('A'), Class(CloseQuestion))]).footer("A", "close the question"),
        bind(&[Presenting, Revealed], "Enter", "back to the scene before the question", &[(Key::Enter, Close)])
            .footer("Enter", "go on"),
        bind(&[Solving], "a b c", "pick a peg, then the peg to put its top disk on; 1 2 3 do the same",
            &[(Char('a'), A), (Char('b'), B), (Char('c'), C), (Char('1'), A), (Char('2'), B), (Char('3'), C)])
            .footer("a b c", "move"),
        bind(&[Solving], "←→ Enter", "point at a peg; pick it",
            &[(Key::Left, Solve(Point(Way::Back))), (Key::Right, Solve(Point(Way::On))), (Key::Enter, Solve(PickPointed))]),
        bind(&[Undoable], "u", "take back a move, or bring back the attempt that you left", &[(Char('u'), Undo)])
            .footer("u", "undo"),
        bind(&[Solving], "i", "a hint: the best move from here, and why", &[(Char('i'), Solve(Hint))]).footer("i", "hint"),
        bind(&[Writing, Filling], "↑↓", "choose a line; typing replaces it, and ← goes into it", &[LINE_UP, LINE_DOWN]).footer("↑↓", "line"),
        bind(&[Writing, Filling], "Enter", "on to the next blank, or run it; after a colon, a new line", &[(Key::Enter, Lesson(Proceed))])
            .footer("Enter", "next blank, or run"),
        bind(&[Writing, NotFilling], "Enter ↑↓", "a new line; the line above, below", &[LINE_UP, LINE_DOWN, (Key::Enter, Lesson(Proceed))]),
        bind(&[Writing], "Ctrl-R F5", "run the code", RUN).footer("Ctrl-R", "run"),
        bind(&[Writing], "Ctrl-O", "bring back the page's own code; again, yours", START_AGAIN).footer("Ctrl-O", "start over"),
        bind(&[Trying], "Ctrl-R F5", "run the code again", RUN),
        bind(&[Trying], "Ctrl-O", "bring back the page's own code", START_AGAIN),
        bind(&[Trying], "Enter ↑↓", "mend the line marked ×; the one above, below",
            &[LINE_UP, LINE_DOWN, (Key::Enter, Lesson(Proceed))]).footer("Enter", "mend"),
        bind(&[MistakeToPlay], "Enter", "play the commonest mistake", &[(Key::Enter, Lesson(Proceed))]).footer("Enter", "play the mistake"),
        bind(&[Studying, NotSolving, NoDraft], "Enter", "go on", &[(Key::Enter, Lesson(Proceed))]).footer("Enter", "go on"),
        bind(&[Reviewing], "d", "the next move that departs from a shortest route, or the fault",
            &[(Char('d'), Play(NextDeparture))]).footer("d", "next mistake"),
        bind(&[Faulty], "d", "to where the program goes wrong", &[(Char('d'), Play(Fault))]).footer("d", "the fault"),
        bind(&[Moving], "←→ h l", "one move back, forward",
            &[(Key::Left, BACK), (Char('h'), BACK), (Char('l'), FORWARD), (Key::Right, FORWARD)]).footer("←→", "move"),
        bind(&[NoMoves], "←→ s S", "back or on to the next call, printed line or return",
            &[(Key::Left, BACK), (Char('h'), BACK), (Char('S'), BACK), (Char('s'), FORWARD), (Char('l'), FORWARD), (Key::Right, FORWARD)])
            .footer("←→", "step"),
        bind(&[Moving], "s S", "on to the next call, carry or return; back one",
            &[(Char('S'), Play(StepInto(Way::Back))), (Char('s'), Play(StepInto(Way::On)))])
            .footer_in(View::Recursion, "s S", "small step"),
        bind(&[Playable, NotTracing], "o", "run the next line of the running call whole", &[(Char('o'), Play(StepOver))])
            .footer_in(View::Recursion, "o", "whole line"),
        bind(&[Tracing], "o O", "run the next call whole; take the last one back whole",
            &[(Char('O'), Play(StepBackOver)), (Char('o'), Play(StepOver))]).footer("o O", "whole call"),
        bind(&[Tracing, NotStudying], "↑↓", "scroll the code", &[(Key::Up, Look(Scroll(Way::Back))), (Key::Down, Look(Scroll(Way::On)))]),
        bind(&[], ", .", "Digits: explain the column to the left, to the right",
            &[(Char(','), Look(Column(Way::Back))), (Char('.'), Look(Column(Way::On)))])
            .footer_in(View::Digits, ", .", "column"),
        bind(&[], "z Z", "Map: zoom in, out", &[(Char('z'), Look(Zoom(Way::On))), (Char('Z'), Look(Zoom(Way::Back)))])
            .footer_in(View::Map, "z Z", "zoom in, out"),
        bind(&[Studying], "[ ]", "a page back; skip to the next page", &[(Char('['), PAGE_BACK), (Char(']'), PAGE_ON)])
            .footer("[ ]", "page"),
        bind(&[Studying], "PgUp PgDn", "a page back; skip to the next page", &[(Key::PageUp, PAGE_BACK), (Key::PageDown, PAGE_ON)]),
        bind(&[Presenting], "A", "ask everyone the page's question, or one about this position",
            &[(Char('A'), Class(Ask))]).footer("A", "ask"),
        bind(&[Presenting], "C", "set this position as everyone's challenge (also c, where c is no peg)",
            &[(Char('c'), Class(SetChallenge)), (Char('C'), Class(SetChallenge))]).footer("C", "challenge"),
        bind(&[Presenting], "R", "the roster: who is right, wrong, stuck or gone", &[(Char('R'), Class(OpenRoster))]).footer("R", "roster"),
        bind(&[Presenting], "J", "how to join, with no names", &[(Char('J'), Class(ShowInvitation))]),
        bind(&[Challenged], "C", "go back to the challenge, or try it again (also c, where c is no peg)",
            &[(Char('c'), Class(TakeChallenge)), (Char('C'), Class(TakeChallenge))]).footer("C", "challenge"),
        bind(&[], "v", "the next view, as the tabs at the top name them", &[(Char('v'), Look(NextView))]).footer("v", "view"),
        bind(&[Practising], "x", "deal a random start", &[(Char('x'), Setup(Deal))]).footer("x", "shuffle"),
        bind(&[Practising], "p", "stop practising", &[(Char('p'), Setup(TogglePractice))]).footer("p", "leave"),
        bind(&[Racing, NotStudying], "L Enter", "the lessons: begin here", &[(Key::Enter, Lesson(OpenMenu)), (Char('L'), Lesson(OpenMenu))])
            .footer("L", "lessons"),
        bind(&[Practising, NotStudying], "L", "lessons", &[(Char('L'), Lesson(OpenMenu))]),
        bind(&[Studying], "L", "lessons", &[(Char('L'), Lesson(OpenMenu))]),
        bind(&[Playable], "Space r", "play or pause; reverse the direction",
            &[(Char('r'), Play(Reverse)), (Char(' '), Play(PlayPause))]).footer("space", "play"),
        bind(&[Playable, UsualGoal], "p", "practice: solve it yourself", &[(Char('p'), Setup(TogglePractice))]).footer("p", "try it"),
        bind(&[Presenting], "F", "call everyone back to your screen", &[(Char('F'), Class(CallBack))]),
        bind(&[Playable], "g", "go to a step: 265, 2^8, 50%, +10, end", &[(Char('g'), AskStep)]).footer("g", "go to"),
        bind(&[NotReviewing], "↑↓ n", "one disk more, one fewer; type a number of disks",
            &[(Char('n'), AskDisks), (Key::Down, Setup(FewerDisks)), (Key::Up, Setup(MoreDisks))]),
        bind(&[Playable], "+ -", "faster, slower",
            &[(Char('-'), Play(ChangeSpeed(Way::Back))), (Char('='), FASTER), (Char('+'), FASTER)]),
        bind(&[Paired], "Tab", "focus the other side: whose route and rules count", &[(Key::Tab, Setup(SwitchFocus))]),
        bind(&[Racing, Paired], "m", "mode: race (same moves), match (same position), free", &[(Char('m'), Setup(NextMode))]),
        bind(&[Paired], "e", "put the other solver away", &[(Char('e'), Setup(ToggleSolo))]),
        bind(&[Solo], "e", "bring the other solver back", &[(Char('e'), Setup(ToggleSolo))]),
        bind(&[Playable], "Home End", "the start, the end", &[(Key::Home, Play(Start)), (Key::End, Play(End))]),
        bind(&[Playable, NotStudying], "PgUp PgDn", "a tenth of the route back, forward",
            &[(Key::PageUp, Play(Leap(Way::Back))), (Key::PageDown, Play(Leap(Way::On)))]),
        bind(&[], "t Ctrl-L", "draw with ASCII only, if shapes look wrong; redraw",
            &[(Char('t'), Terminal(ToggleAscii)), (Key::Ctrl('l'), Terminal(Redraw))]),
        bind(&[Alone], "Ctrl-Z", "suspend", &[(Key::Ctrl('z'), Terminal(Suspend))]),
        bind(&[], "? Esc", "this help; close whatever is open", &[(Key::Esc, Close), (Char('?'), Help)]).footer("?", "help"),
        bind(&[], "q Ctrl-C", "quit; quit from anywhere", &[(Key::Ctrl('c'), Terminal(Quit)), (Char('q'), AskToQuit)])
            .footer("q", "quit"),
    ]
};
