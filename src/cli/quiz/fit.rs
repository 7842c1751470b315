//! Which sheet a student's answers are to, and whether a class's are to these sheets at all.
//!
//! A sheet depends on the name as the list spelled it at the handout. A later list may have it in
//! another order, or with a login that a namesake brought or took away. And a mistyped seed gives
//! everyone other questions.

use std::iter::zip;

use super::{class::Class, table::Paper};
use crate::{
    question::{Kind, Question},
    table::Student,
    text::{BadInput, pegs::PegNames},
};

/// The share of a sheet that even a weak student gets right.
const SKILL: f64 = 1.0 / 3.0;
/// The [evidence](Marked::evidence) of three right answers in five, or of two long ones.
const CONVINCING: f64 = 2.5;
/// With fewer, bad luck and a wrong seed look alike.
const FEWEST_ANSWERS_OF_A_CLASS: usize = 10;
const FEWEST_ANSWERS_OF_A_STUDENT: usize = 4;
/// The most [`orders`] that a name of two words has.
const ORDERS: usize = 4;

#[derive(PartialEq, Eq)]
pub enum Outcome {
    Right,
    Wrong,
    /// It earns nothing, but the teacher may be able to read it.
    Unreadable(BadInput),
    Blank,
}

/// A paper held against one sheet.
pub struct Marked {
    /// The name that seeds the sheet.
    pub sheet: String,
    pub outcomes: Vec<Outcome>,
    /// How much likelier the answers are from a student with this sheet than by chance, as a
    /// natural logarithm, so that it adds up over a class.
    evidence: f64,
    /// How many answers that rests on.
    answers: usize,
}

impl Marked {
    pub fn new(paper: &Paper, sheet: String, class: &Class, names: &PegNames) -> Self {
        let (mut outcomes, mut evidence, mut answers) = (Vec::new(), 0.0, 0);
        for (question, typed) in zip(class.questions(&sheet), &paper.answers) {
            let outcome = match question.form().read(typed, names) {
                Ok(given) if question.full_answer().accepts(&given) => Outcome::Right,
                Ok(_) => Outcome::Wrong,
                Err(_) if typed.is_empty() => Outcome::Blank,
                Err(why) => Outcome::Unreadable(why),
            };
            // Every seed has the same `count` question.
            if outcome != Outcome::Blank && question.kind() != Kind::Count {
                answers += 1;
                evidence += match outcome {
                    Outcome::Right => (SKILL / chance(&question)).ln(),
                    _ => ((1.0 - SKILL) / (1.0 - chance(&question))).ln(),
                };
            }
            outcomes.push(outcome);
        }
        Self {
            sheet,
            outcomes,
            evidence,
            answers,
        }
    }

    /// Whether the answers alone show that they are to this sheet.
    pub fn is_convincing(&self) -> bool {
        self.evidence > CONVINCING
    }

    /// Whether the answers look like those to another sheet. A weak student's do too.
    pub fn is_no_better_than_chance(&self) -> bool {
        self.answers >= FEWEST_ANSWERS_OF_A_STUDENT && self.evidence < 0.0
    }

    pub fn score(&self) -> usize {
        self.outcomes
            .iter()
            .filter(|&it| *it == Outcome::Right)
            .count()
    }
}

/// About how often the answer to another sheet's question is right for this one.
fn chance(question: &Question) -> f64 {
    match question.kind() {
        Kind::Call | Kind::Move => 1.0 / 6.0,
        _ => 0.5f64.powi(question.size().get().clamp(4, 6) as i32 - 1),
    }
}

fn evidence(class: &[Marked]) -> f64 {
    class.iter().map(|marked| marked.evidence).sum()
}

pub fn is_no_better_than_chance(class: &[Marked]) -> bool {
    let answers: usize = class.iter().map(|marked| marked.answers).sum();
    class.len() > 1 && answers >= FEWEST_ANSWERS_OF_A_CLASS && evidence(class) < CONVINCING
}

/// The names that a student's sheet may have had, with their login and without, in each of [`orders`].
fn sheet_names(student: &Student) -> impl Iterator<Item = [String; 2]> {
    let with_id = student.name_with_id().unwrap_or_default();
    let login = with_id
        .strip_prefix(&student.bare_name)
        .unwrap_or_default()
        .to_owned();
    orders(&student.bare_name)
        .into_iter()
        .map(move |name| [format!("{name}{login}"), name])
}

fn has_namesake(student: &Student) -> bool {
    student.name != student.bare_name
}

/// Marks each paper by the sheet of its listed name, unless the answers show that it was another.
pub fn mark_by_name(papers: &[(&Paper, &Student)], class: &Class, names: &PegNames) -> Vec<Marked> {
    let in_order = |order| {
        let mark = |&(paper, student): &(&Paper, &Student)| {
            let sheet = match sheet_names(student).nth(order) {
                Some([with_login, _]) if has_namesake(student) => with_login,
                Some([_, bare]) => bare,
                None => student.name.clone(),
            };
            Marked::new(paper, sheet, class, names)
        };
        Vec::from_iter(papers.iter().map(mark))
    };
    // Another export changes every name alike, and then the class speaks for its weaker students.
    let mut all = in_order(0);
    if 2 * all.iter().filter(|it| it.evidence > 0.0).count() <= all.len() {
        for other in (1..ORDERS).map(in_order) {
            if evidence(&other) > evidence(&all).max(0.0) + CONVINCING {
                all = other;
            }
        }
    }
    for ((paper, student), marked) in zip(papers, &mut all) {
        if marked.is_convincing() {
            continue;
        }
        for sheets in sheet_names(student) {
            // The more sheets are tried, the likelier it is that one fits by chance.
            let needed = match (sheets.contains(&marked.sheet), has_namesake(student)) {
                // The namesake may have joined after the handout.
                (true, true) => 0.0,
                (true, false) => CONVINCING,
                (false, _) => 2.0 * CONVINCING,
            };
            for sheet in sheets {
                let other = Marked::new(paper, sheet, class, names);
                if other.evidence > needed && other.score() > marked.score() {
                    *marked = other;
                }
            }
        }
    }
    all
}

/// `Ada Quill`, `Quill, Ada` and `Quill Ada`, the given one first. Any space may be where a surname
/// starts, and the last is the likeliest.
fn orders(name: &str) -> Vec<String> {
    /// Bounds the work for a cell that is no name.
    const MOST_SPACES: usize = 5;
    let mut all = vec![name.to_owned()];
    if let Some((family, given)) = name.split_once(", ") {
        all.extend([format!("{given} {family}"), format!("{family} {given}")]);
        return all;
    }
    for (at, _) in name.rmatch_indices(' ').take(MOST_SPACES) {
        let (first, second) = (&name[..at], &name[at + 1..]);
        all.extend([
            format!("{second}, {first}"),
            format!("{second} {first}"),
            format!("{first}, {second}"),
        ]);
    }
    all
}
