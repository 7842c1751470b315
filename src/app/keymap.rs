//! The one table behind key dispatch, the footer and the help screen.

use Action as A;
use Key::Char;

use crate::puzzle::Peg;

/// A key press, whatever terminal it came from.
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
    Esc,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Step { backward: bool },
    Leap { backward: bool },
    Start,
    End,
    GoTo,
    PlayPause,
    Reverse,
    Faster,
    Slower,
    MoreDisks,
    FewerDisks,
    AskDisks,
    Focus,
    Mode,
    View,
    Practice,
    Pick(Peg),
    Undo,
    Hint,
    Deal,
    Lessons,
    Proceed,
    Page { backward: bool },
    Follow,
    TakeChallenge,
    SetChallenge,
    Roster,
    Recall,
    Help,
    Close,
    Suspend,
    Quit,
}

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
    const fn footer(mut self, keys: &'static str, word: &'static str) -> Self {
        self.footer = Some((keys, word));
        self
    }
}

const BACK: Action = A::Step { backward: true };
const FORWARD: Action = A::Step { backward: false };

/// In order of importance: a narrow footer drops entries from the end, but keeps the last two.
#[rustfmt::skip]
pub const BINDINGS: &[Binding] = {
    use Scope::*;
    &[
        bind(Straying, "f", "follow the teacher again", &[(Char('f'), A::Follow)]).footer("f", "follow"),
        bind(Studying, "Enter", "answer the question; go on to the next page", &[(Key::Enter, A::Proceed)]),
        bind(Studying, "[ ]", "a page back; skip to the next page",
            &[(Char('['), A::Page { backward: true }), (Char(']'), A::Page { backward: false })])
            .footer("[ ]", "page"),
        bind(Practising, "1 2 3", "pick a peg, then the peg to move its top disk to",
            &[(Char('1'), A::Pick(Peg::Source)), (Char('2'), A::Pick(Peg::Spare)), (Char('3'), A::Pick(Peg::Target))])
            .footer("1 2 3", "move"),
        bind(Practising, "u", "undo a move", &[(Char('u'), A::Undo)]).footer("u", "undo"),
        bind(Practising, "i", "a hint: the best move from here, and why", &[(Char('i'), A::Hint)]).footer("i", "hint"),
        bind(Practising, "x", "deal a random start", &[(Char('x'), A::Deal)]).footer("x", "deal"),
        bind(Practising, "p", "back to the solvers", &[(Char('p'), A::Practice)]).footer("p", "leave"),
        bind(Watching, "←→ h l", "one move back, forward",
            &[(Key::Left, BACK), (Key::Right, FORWARD), (Char('h'), BACK), (Char('l'), FORWARD)])
            .footer("←→", "step"),
        bind(Watching, "Space r", "play or pause; reverse the direction",
            &[(Char(' '), A::PlayPause), (Char('r'), A::Reverse)]).footer("space", "play"),
        bind(Presenting, "c", "set this position as everyone's challenge", &[(Char('c'), A::SetChallenge)])
            .footer("c", "challenge"),
        bind(Presenting, "R", "the roster, and how to join", &[(Char('R'), A::Roster)]).footer("R", "roster"),
        bind(Presenting, "F", "call everyone back to your screen", &[(Char('F'), A::Recall)]).footer("F", "call back"),
        bind(Challenged, "c", "go back to the challenge, or try it again", &[(Char('c'), A::TakeChallenge)])
            .footer("c", "challenge"),
        bind(Watching, "g", "go to a step: 265, 2^8, 50%, +10, end", &[(Char('g'), A::GoTo)]).footer("g", "go to"),
        bind(Always, "↑↓ n", "one disk more, one fewer; type a number of disks",
            &[(Key::Up, A::MoreDisks), (Key::Down, A::FewerDisks), (Char('n'), A::AskDisks)])
            .footer("↑↓", "disks"),
        bind(Always, "v", "next view: towers, recursion, digits, map", &[(Char('v'), A::View)]).footer("v", "view"),
        bind(Watching, "p", "practice: solve it yourself", &[(Char('p'), A::Practice)]).footer("p", "practice"),
        bind(Always, "L", "lessons", &[(Char('L'), A::Lessons)]).footer("L", "lessons"),
        bind(Watching, "+ -", "faster, slower",
            &[(Char('+'), A::Faster), (Char('='), A::Faster), (Char('-'), A::Slower)]).footer("+-", "speed"),
        bind(Watching, "m", "mode: race (same moves), match (same position), free", &[(Char('m'), A::Mode)])
            .footer("m", "mode"),
        bind(Always, "Tab", "focus Dave or Earl: whose route and rules count", &[(Key::Tab, A::Focus)])
            .footer("tab", "focus"),
        bind(Watching, "Home End", "the start, the end", &[(Key::Home, A::Start), (Key::End, A::End)]),
        bind(Watching, "PgUp PgDn", "a tenth of the route back, forward",
            &[(Key::PageUp, A::Leap { backward: true }), (Key::PageDown, A::Leap { backward: false })]),
        bind(Alone, "Ctrl-Z", "suspend", &[(Key::Ctrl('z'), A::Suspend)]),
        bind(Always, "? Esc", "this help; close whatever is open", &[(Char('?'), A::Help), (Key::Esc, A::Close)])
            .footer("?", "help"),
        bind(Always, "q Ctrl-C", "quit; quit from anywhere", &[(Char('q'), A::Quit), (Key::Ctrl('c'), A::Quit)])
            .footer("q", "quit"),
    ]
};
