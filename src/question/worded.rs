//! Anything that can be put to a student: a generated question, one blank of its working, or a
//! teacher's own question, with or without choices.

use std::sync::Arc;

use super::{Answer, Question, digits::digits};
use crate::{
    puzzle::{Position, Solver, Step},
    text::{BadInput, number::ascii_width, pegs::PegNames, refuse, safe::quoted},
};

/// It is cheap to clone, so that it can be part of a scene.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ask(Arc<Inner>);

#[derive(Debug, PartialEq, Eq)]
struct Inner {
    script: Script,
    names: PegNames,
    /// A generated question knows the usual mistakes.
    question: Option<Question>,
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
    /// What to say to any other.
    pub hint: String,
    pub why: String,
    /// Set if the answer is the number of moves that Earl needs to reach a position.
    pub earls_goal: Option<Position>,
}

impl Script {
    pub fn new(wording: String, answer: Answer) -> Self {
        Self {
            wording,
            choices: Vec::new(),
            answer,
            replies: Vec::new(),
            hint: String::new(),
            why: String::new(),
            earls_goal: None,
        }
    }
}

impl Ask {
    pub fn of(question: Question, names: &PegNames) -> Self {
        let hint = match question {
            Question::State(_) => "What is its call, and has it moved in that call yet?",
            Question::Earl(_) => "How often has Earl moved it in that call?",
            _ => "",
        };
        let wording = question.wording(names);
        Self::reworded(question, wording, hint, names)
    }

    pub(super) fn reworded(asked: Question, wording: String, hint: &str, names: &PegNames) -> Self {
        let script = Script {
            hint: hint.to_owned(),
            why: asked.problem().why(names),
            earls_goal: matches!(asked, Question::Earl(_)).then(|| asked.position()),
            ..Script::new(wording, asked.answer())
        };
        Self::new(script, names, Some(asked))
    }

    pub fn written(script: Script, names: &PegNames) -> Self {
        Self::new(script, names, None)
    }

    fn new(script: Script, names: &PegNames, question: Option<Question>) -> Self {
        let names = names.clone();
        Self(Arc::new(Inner {
            script,
            names,
            question,
        }))
    }

    pub fn wording(&self) -> &str {
        &self.0.script.wording
    }

    pub fn answer(&self) -> &Answer {
        &self.0.script.answer
    }

    pub fn why(&self) -> &str {
        &self.0.script.why
    }

    /// A line for each choice: `2) its text`.
    pub fn choices(&self) -> Vec<String> {
        let texts = &self.0.script.choices;
        let lines = self.labels().zip(texts);
        lines
            .map(|(label, text)| format!("{label}) {text}"))
            .collect()
    }

    /// What is typed to pick each choice. Letters would pass for pegs, so they are used only where
    /// numbers would be worse: nobody could tell what `2` means beside "1) 2 moves".
    fn labels(&self) -> impl Iterator<Item = char> {
        let texts = &self.0.script.choices;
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
            None => self.answer().form().in_brief(&self.0.names),
        }
    }

    /// Answers that mean the same are equal. An error is no wrong answer: it says how to type one.
    pub fn read(&self, text: &str) -> Result<Answer, BadInput> {
        if !self.0.script.choices.is_empty() {
            return self.read_choice(text);
        }
        // Asked to write 6 in binary, someone who types `0b110` means those digits, and not 6.
        let digits = text
            .trim()
            .strip_prefix("0b")
            .filter(|_| self.wording().contains("binary"));
        let given = self
            .answer()
            .form()
            .read(digits.unwrap_or(text), &self.0.names)?;
        // A move keeps its disk only if the disk is all that is wrong with it.
        let pegs_alone = given.without_disk();
        Ok(match self.is_right(&pegs_alone) && !self.is_right(&given) {
            true => given,
            false => pegs_alone,
        })
    }

    /// A choice's label, or its whole text.
    fn read_choice(&self, text: &str) -> Result<Answer, BadInput> {
        let typed = bare(text);
        let by_label = self.labels().position(|label| label.to_string() == typed);
        let mut texts = self.0.script.choices.iter();
        let by_text = texts.position(|text| bare(text) == typed);
        // Beside "a) B" and "b) A", a typed `a` could be either.
        if let Some((label, whole)) = by_label.zip(by_text).filter(|(one, other)| one != other) {
            let lines = self.choices();
            let (one, other) = (&lines[label], &lines[whole]);
            refuse!(
                "{} could be {one} or {other}. Type one of those in full.",
                quoted(text)
            );
        }
        let by_line = || self.choices().iter().position(|line| bare(line) == typed);
        // A keyboard has no `→`, so `A→B→C` comes as `A->B->C` or `ABC`.
        let joined = |text: &str| bare(text).replace("->", "").replace(['→', ' '], "");
        let by_letters = || {
            let texts = self.0.script.choices.iter().enumerate();
            let mut alike = texts.filter(|(_, choice)| joined(choice) == joined(text));
            alike
                .next()
                .filter(|_| alike.next().is_none())
                .map(|(index, _)| index)
        };
        match by_label.or(by_text).or_else(by_line).or_else(by_letters) {
            Some(index) => Ok(Step::from(index as u64 + 1).into()),
            None => refuse!(
                "{} is not one of the choices. Type {}.",
                quoted(text),
                self.how_to_type()
            ),
        }
    }

    pub fn is_right(&self, given: &Answer) -> bool {
        match &self.0.question {
            Some(question) => question.is_right(given),
            None => self.answer().accepts(given),
        }
    }

    /// What to tell someone who gave this wrong answer. It may be empty.
    pub fn reply(&self, given: &Answer) -> String {
        let (script, question) = (&self.0.script, self.0.question.as_ref());
        if let Some(turn) = question.and_then(|asked| asked.mistake(given, &self.0.names)) {
            return turn.reply;
        }
        if let Answer::Procedure(judged) = given {
            return judged.verdict();
        }
        if let Some((_, reply)) = script.replies.iter().find(|it| it.0.accepts(given)) {
            return reply.clone();
        }
        match self.first_wrong_disk(given) {
            Some(disk) => format!("The first wrong disk is {disk}. {}", script.hint),
            None => script.hint.clone(),
        }
    }

    /// The largest disk that a position or a sum of Earl's has wrong, and a word about it.
    fn first_wrong_disk(&self, given: &Answer) -> Option<String> {
        let names = &self.0.names;
        match (self.answer(), given, &self.0.script.earls_goal) {
            (Answer::Position(right), Answer::Position(given), _) => {
                let (disk, peg) = given.iter().nth(first_difference(right, given)?)?;
                Some(format!("disk {disk}: it is not on {}", &names[peg]))
            }
            // A sum's first wrong digit in base 3 is the first disk that it leaves on a wrong peg.
            (_, Answer::Number(sum), Some(goal)) => {
                let sum = sum.clone().min(Solver::Earl.total(goal.disks()));
                let reached = Solver::Earl.position_at(goal.disks(), &sum);
                let digit = digits(Solver::Earl, goal)[first_difference(goal, &reached)?];
                let (disk, peg) = (digit.call.disk, &names[digit.peg()]);
                let call = names.arrow(digit.call.from, digit.call.to);
                Some(format!(
                    "disk {disk}: it is on {peg}, and its call is {call}"
                ))
            }
            _ => None,
        }
    }

    /// An answer as a sentence or a tally shows it.
    pub fn show(&self, given: &Answer) -> String {
        let mut choices = (1..).zip(self.choices());
        let chosen = choices.find(|(number, _)| *given == Step::from(*number).into());
        chosen.map_or_else(|| given.show(&self.0.names), |(_, line)| line)
    }
}

fn first_difference(one: &Position, other: &Position) -> Option<usize> {
    std::iter::zip(one.pegs(), other.pegs()).position(|(one, other)| one != other)
}

/// A choice without what people vary in typing one: width, case, brackets and a full stop.
fn bare(text: &str) -> String {
    let text = ascii_width(text).to_lowercase();
    text.trim_matches(['(', ')', '.', ' ']).to_owned()
}
