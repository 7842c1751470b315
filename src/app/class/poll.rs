//! A question put to the class, and the tally of its answers.

use std::{cmp::Reverse, collections::HashMap};

use crate::question::{Answer, Ask};

/// Rarer wrong answers are counted together.
const WRONG_ANSWERS_LISTED: usize = 5;

/// Counted from 1 in each class.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct QuestionId(pub u64);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Poll {
    pub id: QuestionId,
    /// What the gradebook calls it.
    pub title: String,
    pub ask: Ask,
    pub phase: Phase,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Phase {
    /// Answers are being taken.
    Open,
    /// It is closed, and everyone sees how it went.
    Shown(Tally),
    /// The class has moved on.
    Past,
}

/// A student's one answer to a question.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reply {
    pub question: QuestionId,
    pub answer: Answer,
    pub is_right: bool,
}

/// How many gave each answer. It is broadcast and projected, so it has no names.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub right: usize,
    /// The commonest first.
    pub wrong: Vec<(Answer, usize)>,
    /// How many gave a wrong answer that is not listed.
    pub others: usize,
}

impl Poll {
    pub fn is_open(&self) -> bool {
        self.phase == Phase::Open
    }

    pub const fn tally(&self) -> Option<&Tally> {
        match &self.phase {
            Phase::Shown(tally) => Some(tally),
            _ => None,
        }
    }

    /// Counts those of `replies` that answer this question.
    pub fn count<'a>(&self, replies: impl Iterator<Item = &'a Reply>) -> Tally {
        let mut tally = Tally::default();
        let mut counts = HashMap::<&Answer, usize>::new();
        for reply in replies.filter(|reply| reply.question == self.id) {
            if reply.is_right {
                tally.right += 1;
            } else {
                *counts.entry(&reply.answer).or_default() += 1;
            }
        }
        let mut counts: Vec<_> = counts.into_iter().collect();
        // Ties go by the text, since the roster's order would hint at who gave which.
        counts.sort_by_cached_key(|&(answer, count)| (Reverse(count), self.ask.show(answer)));
        for (answer, count) in counts {
            if tally.wrong.len() < WRONG_ANSWERS_LISTED {
                tally.wrong.push((answer.clone(), count));
            } else {
                tally.others += count;
            }
        }
        tally
    }
}

impl Tally {
    pub fn total(&self) -> usize {
        let listed: usize = self.wrong.iter().map(|(_, count)| count).sum();
        self.right + listed + self.others
    }
}
