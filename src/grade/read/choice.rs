//! Which of the tables in a text holds its moves: the largest, unless that only accompanies another.

use std::{cmp::Reverse, collections::BTreeMap};

use super::{
    Given,
    layout::DECORATION,
    plausible::{SHORT_LIST, is_plausible, is_source_code},
    reading::{Reading, TELLING_MOVES},
    table::Table,
    token::{MAX_TOKENS, RIGHT, Record, Token},
    words::{Sense, mentions, sense},
};

/// How many rows of drawings or traces one move may have with it.
const ROWS_A_MOVE: usize = 8;
/// From this width on, a row's first word is wording and not a peg.
const SENTENCE: usize = 5;

/// Drawings of the pegs may outnumber the moves between them.
pub const fn weight(reading: &Reading) -> usize {
    let is_certain =
        reading.is_pointed && reading.moves >= SHORT_LIST && reading.legal == reading.moves;
    if is_certain {
        reading.moves + reading.moves / 4
    } else {
        reading.moves
    }
}

pub fn best_reading(records: &[Record], given: &Given) -> Option<Reading> {
    let mut found: Vec<Reading> = Vec::new();
    for rows in tables(records) {
        if found
            .iter()
            .all(|reading| reading.moves <= ROWS_A_MOVE * rows.len())
        {
            found.extend(likeliest(&rows, records, given));
        }
    }
    found.sort_by_key(|reading| {
        (
            weight(reading),
            reading.legal,
            reading.is_pointed,
            Reverse(reading.layout.slots.len()),
        )
    });
    let largest = found.pop()?;
    let quality = |reading: &Reading| {
        (
            reading.is_pointed,
            mentions(&reading.layout.model, Sense::Disk),
            reading.legal,
        )
    };
    found.retain(|reading| runs_through(reading, &largest) && quality(reading) > quality(&largest));
    Some(found.into_iter().max_by_key(quality).unwrap_or(largest))
}

/// Whether a reading's moves are spread among another's rows, as moves are among their drawings.
fn runs_through(reading: &Reading, other: &Reading) -> bool {
    let ((first, last), (from, to)) = (
        reading.lines.clone().into_inner(),
        other.lines.clone().into_inner(),
    );
    reading.is_pointed
        && reading.moves >= SHORT_LIST
        && 2 * last.min(to).saturating_sub(first.max(from)) > to - from
}

/// The records of each shape, and among sentences of one shape those that start alike. Largest first.
fn tables(records: &[Record]) -> Vec<Vec<&Record>> {
    let mut shapes = BTreeMap::<_, Vec<&Record>>::new();
    for record in records
        .iter()
        .filter(|record| (2..=MAX_TOKENS).contains(&record.tokens.len()))
    {
        let shape = (
            record.tokens.len(),
            record.marks & (DECORATION | RIGHT),
            record.is_comment(),
        );
        shapes.entry(shape).or_default().push(record);
    }
    let mut tables = Vec::new();
    for rows in shapes.into_values() {
        let mut kinds = BTreeMap::<_, Vec<&Record>>::new();
        for &row in rows
            .iter()
            .filter(|row| row.tokens.len() >= SENTENCE && row.tokens[0].number.is_none())
        {
            kinds.entry(row.outline()).or_default().push(row);
        }
        tables.extend(
            kinds
                .into_values()
                .filter(|kind| (SHORT_LIST..=rows.len() / 2).contains(&kind.len())),
        );
        tables.push(rows);
    }
    tables.sort_by_key(|rows| Reverse(rows.len()));
    tables
}

fn likeliest(rows: &[&Record], records: &[Record], given: &Given) -> Option<Reading> {
    // Among moves such as `source target`, a row like that is just another move.
    let header = rows.first().copied().filter(|first| {
        let recurs = |token: &Token| {
            rows[1..]
                .iter()
                .flat_map(|row| &row.tokens)
                .any(|other| other.key == token.key)
        };
        rows.len() > 1 && is_header(first) && !first.tokens.iter().any(recurs)
    });
    let rows = rows[usize::from(header.is_some())..].to_vec();
    let mut readings = Table {
        rows,
        header,
        given,
    }
    .readings(is_plausible);
    // A move or two in a long text are a quotation or a coincidence.
    readings.retain(|reading| {
        reading.moves >= TELLING_MOVES || records.len() <= ROWS_A_MOVE * reading.moves
    });
    readings.retain(|reading| !is_source_code(records, reading));
    let most = readings
        .iter()
        .map(|reading| reading.moves)
        .max()
        .unwrap_or(0);
    readings
        .into_iter()
        .filter(|reading| reading.moves * 4 >= most * 3 || reading.is_labelled)
        .max_by_key(|reading| {
            // In two rows of numbers, some wrong pair of columns is legal by chance.
            let legal = if reading.moves >= SHORT_LIST || reading.is_pointed {
                reading.legal
            } else {
                0
            };
            let is_flawless = legal == reading.moves && reading.moves == most;
            (
                reading.is_labelled,
                reading.has_usual_names || reading.moves >= SHORT_LIST,
                is_flawless,
                reading.is_pointed,
                reading.moves - reading.stays,
                legal,
            )
        })
}

/// `disk,from,to`: it names both ends of a move, and has no value in it.
fn is_header(record: &Record) -> bool {
    let senses: Vec<_> = record
        .tokens
        .iter()
        .map(|token| sense(record, token))
        .collect();
    let is_name = |token: &Token| token.number.is_none() && record.spelling(token).len() > 1;
    let has_once = |wanted| {
        senses
            .iter()
            .filter(|&&sense| sense == Some(wanted))
            .count()
            == 1
    };
    has_once(Sense::From)
        && has_once(Sense::To)
        && record.tokens.iter().all(is_name)
        && record.marks & RIGHT == 0
}
