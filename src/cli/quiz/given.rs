//! What a student needs beside a question, on paper or in Moodle, where no screen shows it.

use crate::{
    question::{Kind, Question},
    text::pegs::PegNames,
};

const DAVES_CODE: &str = "\
def move(n, src, dst, spare):
    if n == 0: return
    move(n-1, src, spare, dst)
    carry(n, src, dst)
    move(n-1, spare, dst, src)";

pub fn rules(names: &PegNames) -> String {
    let [a, b, c] = &names.0;
    format!(
        "The pegs are {a}, {b} and {c}, from left to right, and disk 1 is the smallest. A move \
         takes the top disk of a peg to another peg, never onto a smaller disk. Moves are counted \
         from 1."
    )
}

/// The code that a question is about, if any.
pub fn code(question: &Question) -> Option<&'static str> {
    (question.kind() == Kind::Call).then_some(DAVES_CODE)
}
