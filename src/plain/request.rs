//! What a line asks of the app. It is the answer to the open question if it can be one, and
//! otherwise a word, a move, or a key.

use super::words::{self, Meaning};
use crate::{
    app::{
        App, Overlay,
        focus::Focus,
        input::{Input, Key},
        keymap::Browse,
        prompt::Purpose,
    },
    lesson::Goal,
    stage::{
        action::{Action, LessonAction, LookAction, PlayAction, SolveAction, Way},
        view::View,
    },
    text::safe::quoted,
};

const RUN: Action = Action::Lesson(LessonAction::RunCode);
const MOST_LINES_KEPT: usize = 100;

#[derive(Debug, PartialEq, Eq)]
pub enum Request {
    Give(Vec<Input>),
    /// To hear of a view, and the input that opens it if it is not open.
    View(View, Option<Input>),
    Board,
    Code,
    Again,
    Help,
    /// Why the line means nothing.
    Unknown(String),
    /// One more line of code, which needs no reply.
    Nothing,
}

impl Request {
    fn action(action: Action) -> Self {
        Self::Give(vec![Input::Action(action)])
    }

    pub fn is_answer(&self) -> bool {
        matches!(
            self.inputs(),
            [Input::Code(_) | Input::Line(Purpose::Answer, _) | Input::Action(RUN)]
        )
    }

    pub fn inputs(&self) -> &[Input] {
        match self {
            Self::Give(inputs) => inputs,
            Self::View(_, input) => input.as_slice(),
            _ => &[],
        }
    }
}

/// `code` has the lines of a function that have been typed so far.
pub fn read(line: &str, app: &App, code: &mut Vec<String>) -> Request {
    let text = line.trim();
    if let (Focus::Code, Some(draft)) = (app.focus(), app.open_draft()) {
        if matches!(
            words::read(text),
            Some((Meaning::Next | Meaning::Do(RUN), _))
        ) || text.is_empty()
        {
            if !code.is_empty() {
                let function = draft.template.filled_with(&std::mem::take(code));
                return Request::Give(vec![Input::Code(function)]);
            }
        } else if is_code(text, app) {
            // Past that, the draft refuses it for its length.
            if code.len() < MOST_LINES_KEPT {
                code.push(line.trim_end().to_owned());
            }
            return Request::Nothing;
        }
    } else if !code.is_empty() {
        // The teacher has closed the question. The rest of the code must not be taken for words.
        if !text.is_empty() {
            return Request::Nothing;
        }
        code.clear();
        return Request::Unknown("Too late: that question has closed.".into());
    }
    if matches!(app.overlay, Some(Overlay::Lessons { .. })) {
        match text.parse::<usize>() {
            Ok(number) => {
                return Request::Give(vec![Input::Browse(Browse::Number(number.wrapping_sub(1)))]);
            }
            Err(_) if text.is_empty() => return Request::Give(vec![Input::Browse(Browse::Choose)]),
            Err(_) => {}
        }
    }
    let answer = |text: &str| Request::Give(vec![Input::Line(Purpose::Answer, text.to_owned())]);
    // Positions are said as `C.A.B`, and so may be typed so.
    let unspelled = text.replace('.', "");
    if app.can_answer_with(text) {
        answer(text)
    } else if text.starts_with(char::is_alphabetic) && app.can_answer_with(&unspelled) {
        answer(&unspelled)
    } else if text.is_empty() {
        Request::action(next(app))
    } else if let Some((meaning, rest)) = words::read(text) {
        word(meaning, rest, app)
    } else if let Some(request) = move_by_hand(text, app) {
        request
    } else if let Some(action) = key(text, app) {
        match action {
            Action::Help => Request::Help,
            Action::AskStep => word(Meaning::Number(Purpose::Step), String::new(), app),
            Action::AskDisks => word(Meaning::Number(Purpose::Disks), String::new(), app),
            _ => Request::action(action),
        }
    } else if app.is_class_answering()
        || matches!(app.focus(), Focus::Question | Focus::MissedQuestion)
        || app.is_between_questions()
    {
        // The app says how to type one, or that it is too late.
        answer(text)
    } else {
        Request::Unknown(format!(
            "{} means nothing here. help lists the words.",
            quoted(text)
        ))
    }
}

/// No word is a statement by itself, but `disks = 3` is one.
fn is_code(text: &str, app: &App) -> bool {
    let is_word = words::read(text).is_some_and(|(_, rest)| !rest.contains('='));
    !is_word && key(text, app).is_none()
}

fn word(meaning: Meaning, rest: String, app: &App) -> Request {
    match meaning {
        // Every event of a program with no moves is a step, so it has no smaller ones.
        Meaning::Do(small @ Action::Play(PlayAction::StepInto(way))) if !app.is_live(small) => {
            Request::action(Action::Play(PlayAction::Step(way)))
        }
        Meaning::Do(action) => Request::action(action),
        Meaning::Next => Request::action(next(app)),
        Meaning::Back => Request::action(back(app)),
        Meaning::Number(_) if rest.is_empty() => {
            Request::Unknown("Add a number, as in go 7 or disks 5.".into())
        }
        Meaning::Number(purpose) => Request::Give(vec![Input::Line(purpose, rest)]),
        Meaning::Show(view) => {
            let show = Input::Action(Action::Look(LookAction::Show(view)));
            Request::View(view, (app.view_of(&app.scene) != view).then_some(show))
        }
        Meaning::Board => Request::Board,
        Meaning::Code => Request::Code,
        Meaning::Again => Request::Again,
        Meaning::Help => Request::Help,
    }
}

/// The key that a page is waiting for, or else the next page, or the next move.
fn next(app: &App) -> Action {
    let step = Action::Play(PlayAction::Step(Way::On));
    let Some(study) = app.scene.study() else {
        return step;
    };
    match study.page().goal {
        _ if app.open_draft().is_some_and(|it| it.is_running) => step,
        _ if app.open_draft().is_some() => RUN,
        Some(Goal::Press { action, .. }) if study.is_open() => Action::Play(action),
        Some(Goal::Reach(_)) if study.is_open() => step,
        _ => Action::Lesson(LessonAction::Proceed),
    }
}

fn back(app: &App) -> Action {
    let step = Action::Play(PlayAction::Step(Way::Back));
    let has_step = app
        .scene
        .stage
        .progress()
        .is_some_and(|(now, _)| !now.is_zero());
    match app.scene.study() {
        _ if app.scene.stage.attempt().is_some() && app.is_live(Action::Undo) => Action::Undo,
        Some(study) if !(study.is_open() && has_step && app.is_live(step)) => {
            Action::Lesson(LessonAction::TurnPage(Way::Back))
        }
        _ => step,
    }
}

/// `a c` or `disk 1 from A to C` is a whole move. One peg lifts a disk, or puts down the one that is lifted.
fn move_by_hand(text: &str, app: &App) -> Option<Request> {
    let attempt = app.scene.stage.attempt()?;
    let text = text.to_lowercase().replace(" to ", " ");
    let pegs = text.rsplit("from ").next()?.trim_end_matches('.');
    let pegs = app.scene.names().pegs_in(pegs).ok()?;
    let pick = |peg| Input::Action(Action::Solve(SolveAction::Pick(peg)));
    Some(Request::Give(match pegs[..] {
        [peg] => vec![pick(peg)],
        [from, to] if attempt.held == Some(from) => vec![pick(to)],
        [_, _] if attempt.held.is_some() => {
            let why = "Put the lifted disk down first: type one peg.";
            return Some(Request::Unknown(why.into()));
        }
        // After an empty peg, the second would lift a disk.
        [from, _] if attempt.position.top(from).is_none() => vec![pick(from)],
        [from, to] => vec![pick(from), pick(to)],
        _ => return None,
    }))
}

/// The sentences name keys such as `u` and `s`, so a line of one character does what that key does.
fn key(text: &str, app: &App) -> Option<Action> {
    let key = Key::Char(text.parse().ok()?);
    match app.line_begun_by(key) {
        Some(_) => None,
        None => app.action_of(key),
    }
}

pub fn how_to_type(app: &App) -> &'static str {
    match app.focus() {
        Focus::Question => "Type your answer, or one of these words.",
        Focus::Code => "Type your code and then an empty line, or one of these words.",
        _ => "Type one of these words. A letter does what its key does on the screen.",
    }
}
