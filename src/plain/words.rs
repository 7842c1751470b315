//! The words that can be typed, and what each asks for.

use crate::{
    app::{App, prompt::Purpose},
    stage::{
        action::{
            Action, ClassAction, LessonAction, LookAction, PlayAction, SetupAction, SolveAction,
            TerminalAction, Way,
        },
        view::View,
    },
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Meaning {
    Do(Action),
    /// Whatever comes next, which depends on the page.
    Next,
    Back,
    /// The rest of the line says which step, or how many disks.
    Number(Purpose),
    Show(View),
    Board,
    Code,
    Again,
    Help,
}

pub struct Word {
    pub word: &'static str,
    pub meaning: Meaning,
    /// What it does, to follow the word in the help. Empty for a second spelling.
    help: &'static str,
}

/// In the order of the help.
#[rustfmt::skip]
const WORDS: &[Word] = {
    use {Action::*, Meaning::{Do, Number, Show}, PlayAction::*, SetupAction::*};
    const fn word(word: &'static str, meaning: Meaning, help: &'static str) -> Word {
        Word { word, meaning, help }
    }
    &[
        word("next", Meaning::Next, "goes on, and so does an empty line"),
        word("back", Meaning::Back, "goes back"),
        word("run", Do(Lesson(LessonAction::RunCode)), "runs the code as it is"),
        word("follow", Do(Class(ClassAction::Follow)), "follows the teacher again"),
        word("challenge", Do(Class(ClassAction::TakeChallenge)), "goes back to the challenge, or tries it again"),
        word("hint", Do(Solve(SolveAction::Hint)), "gives the best move, and why"),
        word("undo", Do(Undo), "takes back a move"),
        word("go", Number(Purpose::Step), "goes to a step, as in go 7"),
        word("step", Do(Play(StepInto(Way::On))), "goes on to the next call, move or return"),
        word("step back", Do(Play(StepInto(Way::Back))), "takes that back"),
        word("over", Do(Play(StepOver)), "runs the next call whole"),
        word("over back", Do(Play(StepBackOver)), "takes that back"),
        word("fault", Do(Play(Fault)), "goes to where the program goes wrong"),
        word("mistake", Do(Play(NextDeparture)), "goes to the list's next mistake"),
        word("start", Do(Play(Start)), "goes to the start"),
        word("end", Do(Play(End)), "goes to the end"),
        word("play", Do(Play(End)), "does the same"),
        word("board", Meaning::Board, "says where every disk is, or what a program has printed"),
        word("code", Meaning::Code, "says the code"),
        word("again", Meaning::Again, "says it all again"),
        word("skip", Do(Lesson(LessonAction::TurnPage(Way::On))), "goes to the next page"),
        word("previous", Do(Lesson(LessonAction::TurnPage(Way::Back))), "goes to the page before"),
        word("try", Do(Setup(TogglePractice)), "lets you solve it yourself, or stops that"),
        word("shuffle", Do(Setup(Deal)), "deals a random start"),
        word("lessons", Do(Lesson(LessonAction::OpenMenu)), "lists the lessons"),
        word("disks", Number(Purpose::Disks), "changes the tower, as in disks 5"),
        word("calls", Show(View::Recursion), "tells of the calls from now on"),
        word("digits", Show(View::Digits), "tells of the digits of the step"),
        word("map", Show(View::Map), "tells of the moves that are open"),
        word("towers", Show(View::Towers), "tells of the moves alone"),
        word("switch", Do(Setup(SwitchFocus)), "changes whose steps and rules count"),
        word("mode", Do(Setup(NextMode)), "changes how the solvers keep pace"),
        word("solo", Do(Setup(ToggleSolo)), "puts the other solver away, or brings him back"),
        word("leave", Do(Close), "leaves a lesson, a menu or your attempt"),
        word("help", Meaning::Help, "says this"),
        word("quit", Do(Terminal(TerminalAction::Quit)), "ends the program"),
        word("exit", Do(Terminal(TerminalAction::Quit)), ""),
    ]
};

/// A line's word, and what follows it.
pub fn read(line: &str) -> Option<(Meaning, String)> {
    let line = line.to_lowercase();
    let parts: Vec<_> = line.split_whitespace().collect();
    let (first, rest) = parts.split_first()?;
    let whole = parts.join(" ");
    WORDS.iter().find_map(|entry| match entry.meaning {
        Meaning::Number(_) if entry.word == *first => Some((entry.meaning, rest.join(" "))),
        _ if entry.word == whole => Some((entry.meaning, String::new())),
        _ => None,
    })
}

/// The words that work now.
pub fn help(app: &App) -> Vec<String> {
    let works = |entry: &&Word| match entry.meaning {
        _ if entry.help.is_empty() => false,
        Meaning::Do(action) => app.is_live(action),
        Meaning::Number(purpose) => purpose.action().is_some_and(|it| app.is_live(it)),
        Meaning::Show(view) => app.is_live(Action::Look(LookAction::Show(view))),
        _ => true,
    };
    let live = WORDS.iter().filter(works);
    live.map(|entry| format!("{}: {}.", entry.word, entry.help))
        .collect()
}
