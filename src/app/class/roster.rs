//! What the teacher learns about the students.

use super::{
    effort::Score,
    poll::{QuestionId, Reply},
    student::PageTry,
};
use crate::app::scene::{ChallengeId, Scene};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Roster {
    /// In order of name.
    pub entries: Vec<Entry>,
    /// The student whose board the teacher has open, and that board.
    pub board: Option<(String, Scene)>,
    /// What has gone wrong in the server, which the teacher has to know.
    pub troubles: Vec<String>,
    /// What was last done to the class's files unasked. These may name students.
    pub notices: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    pub name: String,
    pub activity: Activity,
    /// In the latest challenge that they have had.
    pub score: Option<(ChallengeId, Score)>,
    pub is_stuck: bool,
    /// To the latest question that they answered.
    pub reply: Option<Reply>,
    pub page_try: Option<PageTry>,
    /// How many of the class's questions they have answered rightly.
    pub right_answers: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Activity {
    Following,
    Exploring,
    Studying,
    Solving,
    /// They have left, or their connection does not answer.
    Gone,
}

impl Roster {
    /// How many students are connected.
    pub fn here(&self) -> usize {
        self.entries.iter().filter(|entry| entry.is_here()).count()
    }

    pub fn row_of(&self, name: &str) -> Option<usize> {
        self.entries.iter().position(|entry| entry.name == name)
    }

    pub fn replies(&self) -> impl Iterator<Item = &Reply> {
        self.entries.iter().filter_map(|entry| entry.reply.as_ref())
    }

    /// How many have done something, and how many have done it or are here to do it.
    pub fn share(&self, has_done: impl Fn(&Entry) -> bool) -> (usize, usize) {
        let able = (self.entries.iter()).filter(|entry| entry.is_here() || has_done(entry));
        let done = able.clone().filter(|entry| has_done(entry));
        (done.count(), able.count())
    }
}

impl Entry {
    pub fn is_here(&self) -> bool {
        self.activity != Activity::Gone
    }

    pub fn score_in(&self, challenge: ChallengeId) -> Option<&Score> {
        let (id, score) = self.score.as_ref()?;
        (*id == challenge).then_some(score)
    }

    pub fn has_solved(&self, challenge: ChallengeId) -> bool {
        (self.score_in(challenge)).is_some_and(|score| score.left.is_zero())
    }

    pub fn reply_to(&self, question: QuestionId) -> Option<&Reply> {
        (self.reply.as_ref()).filter(|reply| reply.question == question)
    }
}
