//! Finds a list's layout from a sample of it: its moves are the largest table in it.

use std::collections::BTreeMap;

use super::{
    Given, Unreadable,
    cut::Cut,
    layout::{DECORATION, Layout},
    plausible::{is_plausible, is_source_code},
    preamble,
    reading::{Reading, TELLING_MOVES},
    table::Table,
    token::{MAX_TOKENS, RIGHT, Record, Token},
    words::{Sense, sense},
};

/// The records that are looked at. The list has to start among them.
pub const SAMPLE: usize = 2000;

pub struct Survey {
    pub cut: Cut,
    pub reading: Reading,
    /// How many records come before the first move.
    pub preamble: usize,
    /// The lines from one move to the next, as a rule.
    pub usual_gap: u64,
}

pub fn survey(text: &[u8], given: &Given) -> Result<Option<Survey>, Unreadable> {
    let mut best: Option<Survey> = None;
    for cut in Cut::ALL {
        let mut records = Vec::new();
        cut.each(text, 0, |record| {
            records.push(record.clone());
            Ok(records.len() < SAMPLE)
        })?;
        let Some(reading) = best_reading(&records, given) else { continue };
        // A finer cut also finds moves in titles, so it has to find many more to be believed.
        let needed = match (&best, cut) {
            (Some(_), Cut::Characters) => continue,
            (Some(best), _) => weight(&best.reading) * 3 / 2 + 1,
            (None, Cut::Lines | Cut::Brackets) => 1,
            (None, _) => 3,
        };
        if weight(&reading).min(2 * reading.moves) >= needed {
            let (preamble, usual_gap) =
                (preamble::length(&records, &reading.layout, given), usual_gap(&records, &reading.layout));
            best = Some(Survey { cut, reading, preamble, usual_gap });
        }
    }
    Ok(best)
}

/// Drawings of the pegs may outnumber the moves between them.
const fn weight(reading: &Reading) -> usize {
    let is_certain = reading.is_pointed && reading.moves >= 3 && reading.legal == reading.moves;
    if is_certain { reading.moves + reading.moves / 4 } else { reading.moves }
}

fn best_reading(records: &[Record], given: &Given) -> Option<Reading> {
    let mut shapes = BTreeMap::<_, Vec<&Record>>::new();
    for record in records.iter().filter(|record| (2..=MAX_TOKENS).contains(&record.tokens.len())) {
        shapes
            .entry((record.tokens.len(), record.marks & (DECORATION | RIGHT), record.is_comment()))
            .or_default()
            .push(record);
    }
    let mut shapes: Vec<_> = shapes.into_values().collect();
    shapes.sort_by_key(|rows| std::cmp::Reverse(rows.len()));

    let mut best: Option<Reading> = None;
    for rows in shapes {
        if best.as_ref().is_some_and(|best| weight(best) > rows.len() * 5 / 4) {
            break;
        }
        // Among moves such as `source target`, a row like that is just another move.
        let header = rows.first().copied().filter(|first| {
            let recurs = |token: &Token| {
                rows[1..].iter().flat_map(|row| &row.tokens).any(|other| other.key == token.key)
            };
            rows.len() > 1 && is_header(first) && !first.tokens.iter().any(recurs)
        });
        let rows = rows[usize::from(header.is_some())..].to_vec();
        let mut readings = Table { rows, header, given }.readings(is_plausible);
        // A move or two in a long text are a quotation or a coincidence.
        readings.retain(|reading| reading.moves >= TELLING_MOVES || records.len() <= 8 * reading.moves);
        readings.retain(|reading| !is_source_code(records, reading));
        let most = readings.iter().map(|reading| reading.moves).max().unwrap_or(0);
        let chosen = readings
            .into_iter()
            .filter(|reading| reading.moves * 4 >= most * 3 || reading.is_labelled)
            .max_by_key(|reading| {
                let is_flawless = reading.legal == reading.moves && reading.moves == most;
                (
                    reading.is_labelled,
                    reading.has_usual_names || reading.moves > 2,
                    is_flawless,
                    reading.is_pointed,
                    reading.moves - reading.stays,
                    reading.legal,
                )
            });
        let rank = |reading: &Reading| {
            (
                weight(reading),
                reading.legal,
                reading.is_pointed,
                std::cmp::Reverse(reading.layout.slots.len()),
            )
        };
        best = best.into_iter().chain(chosen).max_by_key(rank);
    }
    best
}

/// `disk,from,to`: it names both ends of a move, and has no value in it.
fn is_header(record: &Record) -> bool {
    let senses: Vec<_> = record.tokens.iter().map(|token| sense(record, token)).collect();
    let is_name = |token: &Token| token.number.is_none() && record.spelling(token).len() > 1;
    let has_once = |wanted| senses.iter().filter(|&&sense| sense == Some(wanted)).count() == 1;
    has_once(Sense::From)
        && has_once(Sense::To)
        && record.tokens.iter().all(is_name)
        && record.marks & RIGHT == 0
}

fn usual_gap(records: &[Record], layout: &Layout) -> u64 {
    let lines: Vec<u64> =
        records.iter().filter(|record| layout.exact(record).is_some()).map(|record| record.line).collect();
    let mut gaps: Vec<u64> = lines.windows(2).map(|pair| pair[1] - pair[0]).collect();
    gaps.sort_unstable();
    gaps.get(gaps.len().saturating_sub(1) / 2).copied().unwrap_or(1).max(1)
}
