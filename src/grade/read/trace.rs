//! Lines that a program prints about its calls, which can look just like moves.

use std::collections::BTreeMap;

use super::{layout::Layout, reading::Reading, token::Record};

/// One record of each kind that recurs among moves that are flawless without it.
pub fn find<'a>(records: &'a [Record], reading: &Reading) -> Vec<&'a Record> {
    let layout = &reading.layout;
    if reading.legal < reading.moves || moves_one_disk(records, layout) {
        return Vec::new();
    }
    let is_candidate = |record: &&Record| {
        record.outline() != layout.model.outline()
            && record
                .tokens
                .first()
                .is_some_and(|first| !layout.is_field(first))
            && layout.exact(record).is_none()
            && layout.is_suspect(record, false)
    };
    let mut kinds = BTreeMap::new();
    for record in records.iter().filter(is_candidate) {
        kinds.entry(record.outline()).or_insert((record, 0)).1 += 1;
    }
    kinds
        .into_values()
        .filter(|&(_, count)| count > 1 && 3 * count >= reading.moves)
        .map(|(record, _)| record)
        .collect()
}

/// A base case's own wording is flawless too, and what stands between its moves is the other moves.
fn moves_one_disk(records: &[Record], layout: &Layout) -> bool {
    let moves: Vec<_> = records
        .iter()
        .filter_map(|record| layout.exact(record))
        .collect();
    moves.windows(2).all(|pair| pair[0].to == pair[1].from)
}
