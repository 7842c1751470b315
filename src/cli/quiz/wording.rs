//! What a sheet says in every format, besides its questions.

use crate::{
    puzzle::{Procedure, Rules},
    question::{Kind, Question, Scene},
    text::{pegs::PegNames, position},
};

/// A position with more disks is not drawn, and the wording lists it anyway.
const MOST_DISKS_DRAWN: u32 = 10;

/// Paper and Moodle must state what the screen would show.
pub fn rules(names: &PegNames) -> String {
    let [a, b, c] = &names.0;
    format!(
        "The pegs are {a}, {b} and {c}, from left to right, and disk 1 is the smallest. A move \
         takes the top disk of a peg to another peg, never onto a smaller disk. Moves are counted \
         from 1."
    )
}

/// The code that a question is about, if any.
pub fn code_of(question: &Question) -> Option<String> {
    (question.kind() == Kind::Call).then(|| Procedure::shortest(Rules::Any).to_string())
}

/// The position that a question gives, if any.
pub fn picture_of(question: &Question, names: &PegNames) -> Option<String> {
    match question.scene() {
        Scene::Position(shown) if shown.disks().get() <= MOST_DISKS_DRAWN => {
            Some(position::picture(&shown, names))
        }
        _ => None,
    }
}

pub fn title(is_key: bool) -> String {
    format!("Tower of Hanoi{}", if is_key { ", key" } else { "" })
}
