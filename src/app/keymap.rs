//! The one table behind key dispatch, the footer and the help screen.

use super::{
    action::{Action, ClassAction, LessonAction, PlayAction, SetupAction, SolveAction},
    key::Key,
};
use crate::puzzle::Peg;

/// When a binding is live.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    Always,
    Watching,
    Practising,
    Studying,
    /// Outside a class.
    Alone,
    Presenting,
    /// A student who is not following.
    Straying,
    /// A student who has been set a challenge.
    Challenged,
}

pub struct Binding {
    pub scope: Scope,
    pub keys: &'static [(Key, Action)],
    /// The keys as the help screen names them.
    pub label: &'static str,
    pub help: &'static str,
    /// The keys and a word, for the footer.
    pub footer: Option<(&'static str, &'static str)>,
}

const fn bind(
    scope: Scope,
    label: &'static str,
    help: &'static str,
    keys: &'static [(Key, Action)],
) -> Binding {
    Binding {
        scope,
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

    const fn footer(mut self, keys: &'static str, word: &'static str) -> Self {
        self.footer = Some((keys, word));
        self
    }
}

/// In order of importance: a narrow footer drops entries from the end, but keeps the last two.
#[rustfmt::skip]
pub const BINDINGS: &[Binding] = {
    use {Action::*, ClassAction::*, Key::Char, LessonAction::*, PlayAction::*, Scope::*, SetupAction::*, SolveAction::*};
    &[
        bind(Straying, "f", "follow the teacher again", &[(Char('f'), Class(Follow))]).footer("f", "follow"),
        bind(Studying, "Enter", "answer the question; go on to the next page", &[(Key::Enter, Lesson(Proceed))]),
        bind(Studying, "[ ]", "a page back; skip to the next page",
            &[(Char('['), Lesson(TurnPage { backward: true })), (Char(']'), Lesson(TurnPage { backward: false }))])
            .footer("[ ]", "page"),
        bind(Practising, "1 2 3", "pick a peg, then the peg to move its top disk to",
            &[(Char('1'), Solve(Pick(Peg::Source))), (Char('2'), Solve(Pick(Peg::Spare))), (Char('3'), Solve(Pick(Peg::Target)))])
            .footer("1 2 3", "move"),
        bind(Practising, "u", "undo a move", &[(Char('u'), Solve(Undo))]).footer("u", "undo"),
        bind(Practising, "i", "a hint: the best move from here, and why", &[(Char('i'), Solve(Hint))]).footer("i", "hint"),
        bind(Practising, "x", "deal a random start", &[(Char('x'), Setup(Deal))]).footer("x", "deal"),
        bind(Practising, "p", "back to the solvers", &[(Char('p'), Setup(TogglePractice))]).footer("p", "leave"),
        bind(Watching, "←→ h l", "one move back, forward",
            &[(Key::Left, Play(Step { backward: true })), (Key::Right, Play(Step { backward: false })), (Char('h'), Play(Step { backward: true })), (Char('l'), Play(Step { backward: false }))])
            .footer("←→", "step"),
        bind(Watching, "Space r", "play or pause; reverse the direction",
            &[(Char(' '), Play(PlayPause)), (Char('r'), Play(Reverse))]).footer("space", "play"),
        bind(Presenting, "c", "set this position as everyone's challenge", &[(Char('c'), Class(SetChallenge))])
            .footer("c", "challenge"),
        bind(Presenting, "R", "the roster, and how to join", &[(Char('R'), Class(OpenRoster))]).footer("R", "roster"),
        bind(Presenting, "F", "call everyone back to your screen", &[(Char('F'), Class(CallBack))]).footer("F", "call back"),
        bind(Challenged, "c", "go back to the challenge, or try it again", &[(Char('c'), Class(TakeChallenge))])
            .footer("c", "challenge"),
        bind(Watching, "g", "go to a step: 265, 2^8, 50%, +10, end", &[(Char('g'), AskStep)]).footer("g", "go to"),
        bind(Always, "↑↓ n", "one disk more, one fewer; type a number of disks",
            &[(Key::Up, Setup(MoreDisks)), (Key::Down, Setup(FewerDisks)), (Char('n'), AskDisks)])
            .footer("↑↓", "disks"),
        bind(Always, "v", "next view: towers, recursion, digits, map", &[(Char('v'), NextView)]).footer("v", "view"),
        bind(Watching, "p", "practice: solve it yourself", &[(Char('p'), Setup(TogglePractice))]).footer("p", "practice"),
        bind(Always, "L", "lessons", &[(Char('L'), Lesson(OpenMenu))]).footer("L", "lessons"),
        bind(Watching, "+ -", "faster, slower",
            &[(Char('+'), Play(Faster)), (Char('='), Play(Faster)), (Char('-'), Play(Slower))]).footer("+-", "speed"),
        bind(Watching, "m", "mode: race (same moves), match (same position), free", &[(Char('m'), Setup(NextMode))])
            .footer("m", "mode"),
        bind(Always, "Tab", "focus Dave or Earl: whose route and rules count", &[(Key::Tab, Setup(SwitchFocus))])
            .footer("tab", "focus"),
        bind(Watching, "Home End", "the start, the end", &[(Key::Home, Play(Start)), (Key::End, Play(End))]),
        bind(Watching, "PgUp PgDn", "a tenth of the route back, forward",
            &[(Key::PageUp, Play(Leap { backward: true })), (Key::PageDown, Play(Leap { backward: false }))]),
        bind(Alone, "Ctrl-Z", "suspend", &[(Key::Ctrl('z'), Suspend)]),
        bind(Always, "? Esc", "this help; close whatever is open", &[(Char('?'), Help), (Key::Esc, Close)])
            .footer("?", "help"),
        bind(Always, "q Ctrl-C", "quit; quit from anywhere", &[(Char('q'), Quit), (Key::Ctrl('c'), Quit)])
            .footer("q", "quit"),
    ]
};
