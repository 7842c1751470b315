//! What every kind of question provides.

use crate::{
    question::{answer::Answer, mistake::WrongTurn, scene::Scene, working::Entry},
    text::pegs::PegNames,
};

pub trait Problem {
    /// A few words for a menu.
    fn title(&self) -> String;

    fn wording(&self, names: &PegNames) -> String;

    fn scene(&self) -> Scene;

    fn answer(&self) -> Answer;

    /// The last entry leads to the answer, and ends with a colon.
    fn working(&self, names: &PegNames) -> Vec<Entry>;

    /// The working in a line or two, for a screen.
    fn why(&self, names: &PegNames) -> String;

    /// Where each usual mistake leads, likeliest first. One may happen to lead to the right answer.
    fn wrong_turns(&self, names: &PegNames) -> Vec<WrongTurn>;
}
