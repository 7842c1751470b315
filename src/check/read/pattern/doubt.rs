//! Lines that may or may not be moves, and the refusal that offers a `--pattern` for each answer.

use super::{Pattern, flag};
use crate::{
    check::read::{Unreadable, split::Record},
    text::safe::quoted,
};

/// A program has no more ways than this to print a move, and each costs time on every line.
pub const MOST_WORDINGS: usize = 24;

#[derive(Clone, Debug)]
pub struct Doubt {
    pub line: u64,
    cause: String,
    pub remedy: Remedy,
}

/// What `--pattern` can do about a line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Remedy {
    /// The program has to be changed.
    None,
    PassOver,
    /// It can also be played, with this pattern.
    Play(Pattern),
    /// There are enough such lines that they could also be the whole list.
    PlayOnly(Pattern),
}

impl Doubt {
    /// `cause` goes on from the record's text: "could be a title or the first move".
    pub fn new(record: &Record, cause: &str, remedy: Remedy) -> Self {
        Self {
            line: record.line,
            cause: format!("{} {cause}", quoted(&record.text)),
            remedy,
        }
    }

    pub const fn pattern(&self) -> Option<&Pattern> {
        match &self.remedy {
            Remedy::Play(pattern) | Remedy::PlayOnly(pattern) => Some(pattern),
            Remedy::None | Remedy::PassOver => None,
        }
    }
}

/// The patterns of the sure moves, and then those of all the lines in doubt.
pub fn widened(sure: &[Pattern], doubts: &[Doubt]) -> Vec<Pattern> {
    let mut all = sure.to_vec();
    for pattern in doubts.iter().filter_map(Doubt::pattern) {
        if !all.contains(pattern) {
            all.push(pattern.clone());
        }
    }
    all
}

/// Refuses a text that has any doubts. The ways out settle them all, so that no second refusal
/// follows. If one has no remedy, there is no way out to offer.
pub fn refuse_any(doubts: &[Doubt], sure: &[Pattern]) -> Result<(), Unreadable> {
    let hopeless = doubts.iter().find(|doubt| doubt.remedy == Remedy::None);
    let Some(doubt) = hopeless.or(doubts.first()) else {
        return Ok(());
    };
    let (mut cause, all) = (doubt.cause.clone(), widened(sure, doubts));
    if hopeless.is_none() {
        cause += &format!(". To pass over such lines, give {}", flag(sure));
    }
    if hopeless.is_none() && all.len() > sure.len() {
        let them = doubt.pattern().map_or("the whole ones", |_| "them");
        cause += &format!(" and to play {them} too, give {}", flag(&all));
    }
    if let Remedy::PlayOnly(own) = &doubt.remedy {
        let own = flag(std::slice::from_ref(own));
        cause += &format!(" and to play only them, give {own}");
    }
    Err(Unreadable::at(doubt.line, cause))
}
