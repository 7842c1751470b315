//! What to make of a record that is no move of a list's layout, but may have been meant as one.

use super::{
    layout::{Layout, Slot},
    token::{LEFT, RIGHT, Record, Token},
    words::{Sense, is_caption, mentions, sense},
};
use crate::{puzzle::Peg, text::safe::quoted};

/// A token after an arrow, or a word for "to".
fn is_link(record: &Record, token: &Token) -> bool {
    token.lead & (LEFT | RIGHT) != 0 || sense(record, token) == Some(Sense::To)
}

impl Layout {
    /// The first of two pegs that are joined as in a move: `A -> C`, `A to rod C`.
    pub fn joined_pegs(&self, record: &Record) -> Option<Peg> {
        record.tokens.iter().enumerate().find_map(|(at, token)| {
            let (from, rest) = (self.peg(token)?, &record.tokens[at + 1..]);
            let link = rest
                .iter()
                .take(2)
                .position(|token| is_link(record, token))?;
            rest[link..]
                .iter()
                .take(3)
                .any(|token| self.peg(token).is_some())
                .then_some(from)
        })
    }

    /// A row of a table that starts with `NaN` or `1E+01`, and goes on like the others.
    fn has_odd_first_cell(&self, record: &Record) -> bool {
        let rest = self.slots.len() - 1;
        let fits = |(slot, token): (&Slot, &Token)| match slot {
            Slot::From | Slot::To => self.peg(token).is_some(),
            _ => token.number.is_some(),
        };
        matches!(self.slots[0], Slot::Disk | Slot::Counter)
            && (rest + 1..=2 * rest - 1).contains(&record.tokens.len())
            && self
                .slots
                .iter()
                .rev()
                .zip(record.tokens.iter().rev())
                .take(rest)
                .all(fits)
            && !self.is_decorated(record)
            && !is_caption(record)
    }

    /// The three pegs' names, as under a drawing.
    pub fn is_legend(&self, record: &Record) -> bool {
        let is_named = |peg| {
            record
                .tokens
                .iter()
                .any(|token| self.peg(token) == Some(peg))
        };
        record.tokens.len() == 3 && record.marks & RIGHT == 0 && Peg::ALL.into_iter().all(is_named)
    }

    fn names_a_peg(&self, record: &Record) -> bool {
        record.tokens.iter().any(|token| self.peg(token).is_some())
    }

    fn has_arrow_too(&self, record: &Record) -> bool {
        record.marks & self.model.marks & RIGHT != 0
    }

    /// Whether a record that cannot be read must have been meant as a move, wherever it stands.
    pub fn is_damaged(&self, record: &Record) -> bool {
        let tokens = &record.tokens;
        let mut pairs = self.slots.iter().zip(tokens).zip(&self.model.tokens);
        let starts_alike = pairs.all(|((slot, token), model)| match slot {
            Slot::Fixed(key) => token.key == *key,
            Slot::From | Slot::To if self.is_sentence() => true,
            _ => token.is_word == model.is_word,
        });
        let has_peg = self.names_a_peg(record);
        if self.is_about_a_tower(record) || self.is_aside(record) {
            false
        } else if self.is_sentence() {
            let has_all_words = self.shared_words(record) == self.words().count();
            let is_cut = starts_alike
                && self.shared_words(record) > 0
                && (tokens.len() > 1 || self.model.tokens[0].is_word);
            is_cut || (has_all_words && has_peg && !mentions(record, Sense::Title))
        } else {
            // A lone number is a total or the number of disks.
            let is_lone_number =
                tokens.len() == 1 && !tokens[0].is_word && record.marks & RIGHT == 0;
            // A cut line may have lost its arrow, but a whole one without it is something else, such as a sum.
            let lacks_arrow =
                self.model.marks & !record.marks & RIGHT != 0 && tokens.len() > self.slots.len();
            let has_fields_wrong = starts_alike
                && !lacks_arrow
                && !is_lone_number
                && !self.is_decorated(record)
                && tokens.len() <= 2 * self.slots.len()
                && tokens
                    .iter()
                    .skip(self.slots.len())
                    .all(|token| self.is_field(token));
            let has_odd_peg = self.has_arrow_too(record)
                && tokens.len() == self.slots.len()
                && !is_caption(record);
            has_peg && (has_fields_wrong || has_odd_peg || self.has_odd_first_cell(record))
        }
    }

    /// Whether a record that cannot be read looks like a move, given that it stands between moves.
    /// With `is_dense`, the moves follow each other with no drawings between.
    pub fn is_suspect(&self, record: &Record, is_dense: bool) -> bool {
        let tokens = &record.tokens;
        if self.is_about_a_tower(record) || self.is_aside(record) {
            return false;
        }
        let after_peg = tokens
            .iter()
            .skip_while(|token| self.peg(token).is_none())
            .skip(1);
        let mut onward = after_peg.skip_while(|token| !is_link(record, token));
        let joins_pegs = onward.any(|token| self.peg(token).is_some());
        let has_peg = self.names_a_peg(record);
        let is_like_moves = if self.is_sentence() {
            let is_pair = tokens.len() == 2
                && tokens
                    .iter()
                    .all(|token| self.peg(token).is_some() && (token.is_word || is_dense));
            let shared = self.shared_words(record);
            let has_all_words =
                shared == self.words().count() && tokens.iter().any(|token| self.is_field(token));
            is_pair || has_all_words || (self.shares_words(record) && shared > 1 && has_peg)
        } else {
            let has_word_peg = self
                .model
                .tokens
                .iter()
                .any(|token| token.is_word && self.peg(token).is_some());
            let is_bare = !tokens.is_empty()
                && tokens.iter().all(|token| self.is_field(token))
                && (!has_word_peg || tokens.iter().any(|token| token.is_word));
            let is_as_long = tokens.len() == self.slots.len();
            let fills_a_row = is_dense && is_as_long && !is_caption(record);
            let has_like_fields =
                (is_bare || (is_as_long && has_peg)) && !self.is_decorated(record);
            if self.model.marks & RIGHT == 0 {
                fills_a_row || has_like_fields
            } else {
                self.has_arrow_too(record)
            }
        };
        joins_pegs || is_like_moves || self.is_damaged(record)
    }

    /// Why a record is no move.
    pub fn complaint(&self, record: &Record) -> String {
        let is_peg_slot = |(slot, _): &(&Slot, &Token)| matches!(slot, Slot::From | Slot::To);
        let stranger = self
            .slots
            .iter()
            .zip(&record.tokens)
            .filter(is_peg_slot)
            .find(|(_, token)| self.peg(token).is_none());
        match stranger {
            Some((_, token)) if record.tokens.len() == self.slots.len() => {
                format!(
                    "{} names a fourth peg, {}",
                    quoted(&record.text()),
                    quoted(&record.spelling(token))
                )
            }
            _ => format!(
                "{} looks like a move, but not like the others, such as {}",
                quoted(&record.text()),
                quoted(&self.model.text())
            ),
        }
    }
}
