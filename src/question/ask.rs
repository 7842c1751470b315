//! Anything that can be put to a student: a generated question, one blank of its working, or a
//! teacher's own question, with or without choices.

use std::sync::Arc;

use super::{Answer, Question, digits::digits};
use crate::{
    puzzle::{Position, Solver, Step},
    text::{BadInput, number::ascii_width, pegs::PegNames, refuse, safe::quoted},
};

const WRONG_DISK: &str = "The pegs are right, but another disk moves. Disk 1 is the smallest.";

/// A script, and the pegs' names with which answers to it are typed and shown.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ask {
    script: Arc<Script>,
    names: PegNames,
}

/// A question in words, and all that is said about its answers.
#[derive(Debug, PartialEq, Eq)]
pub struct Script {
    pub wording: String,
    /// If there are any, an answer is the number of one, counted from 1.
    pub choices: Vec<String>,
    pub answer: Answer,
    /// What to say to particular wrong answers.
    pub replies: Vec<(Answer, String)>,
    /// What to say to any other. If it is empty, a page's own hint serves.
    pub hint: String,
    pub why: String,
    /// Set if the answer is the number of moves that Earl needs to reach a position.
    pub earls_goal: Option<Position>,
}

impl Script {
    pub fn new(wording: String, answer: Answer, why: String) -> Self {
        Self {
            wording,
            choices: Vec::new(),
            answer,
            replies: Vec::new(),
            hint: String::new(),
            why,
            earls_goal: None,
        }
    }

    pub fn with_hint(mut self, hint: &str) -> Self {
        hint.clone_into(&mut self.hint);
        self
    }

    /// An earlier reply to the same answer takes precedence.
    pub(super) fn reply_to(&mut self, wrong: impl Into<Answer>, reply: impl Into<String>) {
        self.replies.push((wrong.into(), reply.into()));
    }
}

impl Ask {
    pub fn of(question: &Question, names: &PegNames) -> Self {
        Self::written(question.script(names), names)
    }

    pub fn written(script: Script, names: &PegNames) -> Self {
        let (script, names) = (Arc::new(script), names.clone());
        Self { script, names }
    }

    pub fn wording(&self) -> &str {
        &self.script.wording
    }

    pub fn answer(&self) -> &Answer {
        &self.script.answer
    }

    pub fn why(&self) -> &str {
        &self.script.why
    }

    /// A line for each choice: `2) its text`.
    pub fn choices(&self) -> Vec<String> {
        let texts = &self.script.choices;
        let lines = self.labels().zip(texts);
        lines
            .map(|(label, text)| format!("{label}) {text}"))
            .collect()
    }

    /// What is typed to pick each choice. Letters would pass for pegs, so they are used only where
    /// numbers would be worse: nobody could tell what `2` means beside "1) 2 moves".
    fn labels(&self) -> impl Iterator<Item = char> {
        let texts = &self.script.choices;
        let is_numeric = |text: &String| bare(text).starts_with(|c: char| c.is_ascii_digit());
        let labels = match texts.iter().any(is_numeric) {
            true => 'a'..='z',
            false => '1'..='9',
        };
        labels.take(texts.len())
    }

    /// A few words for an empty answer line.
    pub fn how_to_type(&self) -> String {
        let labels: Vec<_> = self.labels().map(String::from).collect();
        match labels.split_last() {
            Some((last, others)) => format!("{} or {last}", others.join(", ")),
            None => self.answer().form().in_brief(&self.names),
        }
    }

    /// Answers that mean the same are equal. An error is no wrong answer: it says how to type one.
    pub fn read(&self, text: &str) -> Result<Answer, BadInput> {
        if !self.script.choices.is_empty() {
            return self.read_choice(text);
        }
        // Asked to write 6 in binary, someone who types `0b110` means those digits, and not 6.
        let text = match text.trim().strip_prefix("0b") {
            Some(digits) if self.wording().contains("binary") => digits,
            _ => text,
        };
        let given = self.answer().form().read(text, &self.names)?;
        // A move keeps its disk only if the disk is all that is wrong with it.
        let pegs_alone = given.without_disk();
        Ok(match self.is_right(&pegs_alone) && !self.is_right(&given) {
            true => given,
            false => pegs_alone,
        })
    }

    /// A choice's label, its text, or both as they are shown.
    fn read_choice(&self, text: &str) -> Result<Answer, BadInput> {
        let mut fitting = Vec::new();
        let choices = self.labels().zip(&self.script.choices).zip(self.choices());
        for (place, ((label, choice), line)) in (1..).zip(choices) {
            if [&label.to_string(), choice, &line]
                .map(|it| bare(it))
                .contains(&bare(text))
            {
                fitting.push((place, line));
            }
        }
        let text = quoted(text);
        match &fitting[..] {
            [(place, _)] => Ok(Step::from(*place).into()),
            [] => refuse!(
                "{text} is not one of the choices. Type {}.",
                self.how_to_type()
            ),
            // Beside "a) B" and "b) A", a typed `a` could be either.
            [(_, one), (_, other), ..] => {
                refuse!("{text} could be {one} or {other}. Type one of those in full.")
            }
        }
    }

    pub fn is_right(&self, given: &Answer) -> bool {
        self.answer().accepts(given)
    }

    /// What to tell someone who gave this wrong answer. It may be empty.
    pub fn reply(&self, given: &Answer) -> String {
        if let Answer::Procedure(judged) = given {
            return judged.verdict().to_owned();
        }
        let mut replies = self.script.replies.iter();
        let reply = match replies.find(|(wrong, _)| wrong.accepts(given)) {
            _ if self.is_right(&given.without_disk()) => WRONG_DISK,
            Some((_, reply)) => reply,
            None => &self.script.hint,
        };
        match self.first_wrong_disk(given) {
            Some(disk) => format!("The first wrong disk is {disk}. {reply}"),
            None => reply.to_owned(),
        }
    }

    /// The largest disk that a position or a sum of Earl's has wrong, and a word about it.
    fn first_wrong_disk(&self, given: &Answer) -> Option<String> {
        let names = &self.names;
        match (self.answer(), given, &self.script.earls_goal) {
            (Answer::Position(right), Answer::Position(given), _) => {
                let (disk, peg) = given.iter().nth(first_difference(right, given)?)?;
                Some(format!("disk {disk}: it is not on {}", &names[peg]))
            }
            // A sum's first wrong digit in base 3 is the first disk that it leaves on a wrong peg.
            // One that is past the end of his route counts too much for the largest disk.
            (_, Answer::Number(sum), Some(goal)) => {
                let place = match Solver::Earl.position(goal.disks(), sum) {
                    Ok(reached) => first_difference(goal, &reached)?,
                    Err(_) if self.script.replies.iter().any(|it| it.0 == *given) => return None,
                    Err(_) => 0,
                };
                let digit = *digits(Solver::Earl, goal).get(place)?;
                let (disk, peg) = (digit.call.disk, &names[digit.peg()]);
                let call = names.arrow(digit.call.from, digit.call.to);
                Some(format!(
                    "disk {disk}: it is on {peg}, and its call is {call}"
                ))
            }
            _ => None,
        }
    }

    /// An answer as a sentence or a tally shows it. A move has its disk only if that is wrong.
    pub fn show(&self, given: &Answer) -> String {
        let mut choices = (1..).zip(self.choices());
        match choices.find(|(number, _)| *given == Step::from(*number).into()) {
            Some((_, line)) => line,
            None if self.is_right(given) => given.without_disk().show(&self.names),
            None => given.show(&self.names),
        }
    }
}

fn first_difference(one: &Position, other: &Position) -> Option<usize> {
    std::iter::zip(one.pegs(), other.pegs()).position(|(one, other)| one != other)
}

/// A choice without what people vary in typing one: width, case, spaces, brackets, a full stop, and
/// arrows, which a keyboard lacks: `A→B→C` comes as `A->B->C` or `ABC`.
fn bare(text: &str) -> String {
    let text = ascii_width(text).to_lowercase().replace("->", "");
    let text = text.replace(['→', ' '], "");
    text.trim_matches(['(', ')', '.']).to_owned()
}
