//! The maths and the words of each kind of question. This file has what every kind provides.
//!
//! | File | Its job |
//! |---|---|
//! | `count`, `call`, `nth_move`, `state`, `equivalent`, `left` | one kind each |
//! | `subtraction` | finds a step's digits by subtraction, as a student would on paper |
//! | `phrases` | wording that several kinds use |
//!
//! A seed always prints the same handout and key, so no `wording` or `working` may change.

pub mod call;
pub mod count;
pub mod equivalent;
pub mod left;
pub mod nth_move;
mod phrases;
pub mod state;
mod subtraction;

use super::{Answer, Scene, mistake::WrongTurn};
use crate::{puzzle::Disk, text::pegs::PegNames};

pub trait Problem {
    /// A few words for a menu.
    fn title(&self) -> String;

    /// The whole question in one paragraph. It can be answered without a picture.
    fn wording(&self, names: &PegNames) -> String;

    fn scene(&self) -> Scene;

    fn answer(&self) -> Answer;

    /// The solution as a key prints it. The last line ends with a colon, and leads to the answer.
    fn working(&self, names: &PegNames) -> Vec<String>;

    /// The solution a disk at a time, for a lesson to ask.
    fn columns(&self, method: Method, names: &PegNames) -> Vec<Column>;

    /// The working in a line or two, for a screen.
    fn why(&self, names: &PegNames) -> String;

    /// Where each usual mistake leads, likeliest first. One may happen to lead to the right answer.
    fn wrong_turns(&self, names: &PegNames) -> Vec<WrongTurn>;
}

/// How a student learns whether a disk has moved in its call.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Method {
    /// It is read from Dave's bits in the Digits table.
    Digits,
    Subtraction,
}

/// The work for one disk.
pub struct Column {
    pub disk: Disk,
    /// The column as a blank. It can be answered from the columns before it.
    pub prompt: String,
    pub expected: Answer,
    /// What a wrong try is told. If it is empty, the page's own hint serves.
    pub hint: String,
    /// The column filled in, with the reason.
    pub sentence: String,
}
