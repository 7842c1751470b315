//! Drawings, source code and prose have columns too. The less that says "move", the more a table has
//! to behave like moves.

use super::{
    layout::Slot,
    reading::Reading,
    table::Table,
    token::{COLON, RIGHT, Record, Token},
    words::{Sense, sense},
};

/// With fewer moves, nothing varies enough to tell fields from words.
pub const SHORT_LIST: usize = 3;

/// A longer record holds more than one move, if it holds any.
const LONGEST_SENTENCE: usize = 16;

pub fn is_plausible(table: &Table, reading: &Reading) -> bool {
    let (slots, model) = (&reading.layout.slots, &reading.layout.model);
    let pegs: Vec<usize> = (0..slots.len())
        .filter(|&at| matches!(slots[at], Slot::From | Slot::To))
        .collect();
    let count = |wanted: &[Slot]| slots.iter().filter(|slot| wanted.contains(slot)).count();
    let others = || {
        model
            .tokens
            .iter()
            .enumerate()
            .filter(|(at, _)| !pegs.contains(at))
            .map(|(_, token)| token)
    };
    let numbers = count(&[Slot::Disk, Slot::Counter, Slot::OtherNumber]);
    let is_of_a_kind = model.tokens[pegs[0]].is_word == model.tokens[pegs[1]].is_word;
    let spare_names = others()
        .filter(|token| token.is_word && table.is_peg_name(&model.spelling(token)))
        .count();
    let holds_more_moves = others()
        .filter(|token| token.is_word && reading.layout.pegs.contains(&Some(token.key)))
        .count()
        > 2;
    if holds_more_moves
        || !(is_of_a_kind
            || reading.has_usual_names
            || reading.legal == reading.moves && reading.moves >= SHORT_LIST)
    {
        return false;
    }
    if reading.moves >= SHORT_LIST {
        let is_tidy =
            count(&[Slot::OtherWord]) == 0 && numbers <= 2 && reading.stays * 2 < reading.moves;
        let has_varying_pegs = pegs.iter().all(|&column| !table.is_constant(column));
        return reading.legal == reading.moves
            || ((reading.is_pointed || is_tidy) && (has_varying_pegs || reading.has_usual_names));
    }
    let prompt_end = model.tokens[..=pegs[0]]
        .iter()
        .rposition(|token| token.lead & COLON != 0)
        .filter(|_| model.marks & RIGHT != 0 || numbers > 0);
    let is_title = model.tokens[prompt_end.unwrap_or(0)..].iter().any(|token| {
        matches!(
            sense(model, token),
            Some(Sense::Title | Sense::Prompt | Sense::Disks)
        )
    });
    let is_terse = table.width() <= 3
        && spare_names == 0
        && (model.tokens[pegs[0]].is_word || others().all(|token| !token.is_word));
    let is_clear = if reading.has_usual_names {
        reading.is_pointed || is_terse || (count(&[Slot::Disk]) == 1 && spare_names == 0)
    } else {
        (reading.is_labelled && count(&[Slot::Disk]) == 1)
            || (table.width() == 2 && model.marks & RIGHT != 0)
    };
    // `Source: A, Target: C` states the task, where JSON would have quotes.
    let is_task = pegs.iter().all(|&at| model.tokens[at].lead & COLON != 0)
        && numbers == 0
        && !model.text().contains(['"', '\'']);
    is_clear && !is_task && !is_title && numbers <= 3 && table.width() <= LONGEST_SENTENCE
}

/// `print(a, c)` passes for a move, but the lines around it name the same pegs and do not.
pub fn is_source_code(records: &[Record], reading: &Reading) -> bool {
    let is_peg = |token: &&Token| token.is_word && reading.layout.pegs.contains(&Some(token.key));
    let names_pegs = |record: &&Record| record.tokens.iter().filter(is_peg).count() > 1;
    reading.moves < SHORT_LIST
        && !reading.is_pointed
        && records.iter().filter(names_pegs).count() > 2 * reading.moves
}
