//! Lessons as a student drives them.
//!
//! | File | What it shows |
//! |---|---|
//! | `pages` | every built-in and stored page can be answered, rightly and wrongly, and is whole |
//! | `flow` | what a page locks, hides, remembers and marks |
//! | `writing` | a procedure is typed, run and mended |
//! | `functions` | what a beginner's mistakes in the built-in lessons are told, and what passes |
//! | `files` | a mistake in a teacher's file is named, with its line |

mod files;
mod flow;
mod functions;
mod pages;
mod writing;

use std::sync::Arc;

use super::{BUILT_IN, Goal, Study, Tone, read_own as read};
use crate::{
    app::{App, Effect, tests::app},
    puzzle::{Peg, Position, Step, Tower},
    question::{Answer, Ask},
    stage::{action::PlayAction, advice::route_home},
};

/// A built-in lesson, at the first page whose text has these words.
fn open(name: &str, words: &str) -> App {
    let lesson = BUILT_IN.iter().find(|it| it.name == name).expect(name);
    let mut app = app(3);
    app.start_lesson(lesson.clone());
    let page = lesson.pages.iter().position(|it| it.text.contains(words));
    app.type_keys(&"]".repeat(page.expect(words)));
    app
}

fn open_file(text: &str) -> App {
    let mut app = app(3);
    app.start_lesson(Arc::new(read(text).unwrap()));
    app
}

impl App {
    #[track_caller]
    fn study(&self) -> &Study {
        self.scene.study().expect("a lesson is open")
    }

    /// What progress has of the open page's first try.
    fn first_try(&mut self) -> Option<bool> {
        let study = self.study().clone();
        let progress = &self.library.course(&study.lesson).progress;
        progress.first_tries.get(&study.index()).copied()
    }

    fn tone(&self) -> Option<Tone> {
        self.study().feedback().map(|feedback| feedback.tone)
    }

    /// Types an answer as the screen shows it, or a choice's label.
    fn give(&mut self, answer: &Answer) -> Vec<Effect> {
        let ask = self.study().ask().unwrap();
        let shown = ask.show(answer);
        let typed = if ask.choices().is_empty() {
            &shown
        } else {
            &shown[..1]
        };
        // The arrow would be taken for the key.
        let effects = self.type_keys(&format!("{}\n", typed.replace('→', " to ")));
        assert_eq!(self.notice, None);
        effects
    }

    fn answer_rightly(&mut self) -> Vec<Effect> {
        self.give(self.study().ask().unwrap().answer())
    }

    fn answer_wrongly(&mut self) -> Vec<Effect> {
        self.give(&wrong_answers(&self.study().ask().unwrap())[0])
    }

    /// Does what a page without a question asks for.
    fn do_task(&mut self) {
        let study = self.study().clone();
        match study.page().goal.as_ref().unwrap() {
            Goal::Reach(step) => _ = self.type_keys(&format!("g{step}\n")),
            Goal::Press { action, .. } => {
                let key = if *action == PlayAction::StepOver {
                    "o"
                } else {
                    "s"
                };
                for _ in 0..20 {
                    if self.study().is_open() {
                        self.type_keys(key);
                    }
                }
            }
            _ => {
                let attempt = self.scene.stage.attempt().unwrap();
                let route = route_home(&attempt.position, attempt.rules);
                self.type_keys(
                    &route
                        .map(|made| format!("{}{}", made.from, made.to))
                        .collect::<String>(),
                );
            }
        }
    }
}

/// Wrong answers of the right form, among them all the usual ones.
fn wrong_answers(ask: &Ask) -> Vec<Answer> {
    let pairs = Peg::ALL
        .into_iter()
        .flat_map(|from| Peg::ALL.map(|to| (from, to)));
    let pairs = pairs.filter(|(from, to)| from != to);
    let mut answers: Vec<Answer> = match ask.answer() {
        _ if !ask.choices().is_empty() => (1..=ask.choices().len() as u64)
            .map(|it| Step::from(it).into())
            .collect(),
        Answer::Number(right) => {
            let near = [right.plus(&Step::ONE), right.minus(&Step::ONE)];
            near.into_iter()
                .chain((0..20).map(Step::from))
                .map(Answer::from)
                .collect()
        }
        Answer::Move { .. } => pairs.map(Answer::from).collect(),
        Answer::Procedure(_) => Vec::new(),
        Answer::Peg(_) => Peg::ALL.map(Answer::Peg).into(),
        Answer::Call(right) => pairs
            .map(|(from, to)| Tower { from, to, ..*right }.into())
            .collect(),
        Answer::Position(right) => {
            let backwards = Position::from_pegs(right.pegs().iter().rev().copied());
            let tower = |peg| Position::tower(right.disks(), peg);
            vec![
                backwards.into(),
                tower(Peg::Source).into(),
                tower(Peg::Spare).into(),
            ]
        }
    };
    answers.retain(|answer| !ask.is_right(answer));
    answers
}
