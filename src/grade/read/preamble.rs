//! Where a list starts. Its first move may share a prompt's line or be worded otherwise, but so may a title.

use super::{
    Given,
    layout::Layout,
    reading::legal_run,
    token::{COLON, Record},
    words::{Sense, is_caption, mentions},
};

/// How many records before the first plain move may be moves too.
const REACH: usize = 8;

/// How many records come before the first move. One in doubt is a move if the list goes better with it.
pub fn length(records: &[Record], layout: &Layout, given: &Given) -> usize {
    let first = records
        .iter()
        .position(|record| layout.exact(record).is_some())
        .unwrap_or(0);
    let read = |record: &Record| layout.exact(record).or_else(|| layout.reworded(record));
    let earlier = records[..first]
        .iter()
        .rev()
        .map_while(|record| read(record).or_else(|| layout.ending(record)));
    let mut moves: Vec<_> = records[first..].iter().filter_map(read).collect();
    let mut best = (legal_run(&moves, given), first);
    for (start, fields) in (0..first).rev().zip(earlier.take(REACH)) {
        moves.insert(0, fields);
        let legal = legal_run(&moves, given);
        if legal > best.0 || (start + 1 == first && is_surely_a_move(&records[start], layout)) {
            best = (legal, start);
        }
    }
    best.1
}

/// It follows a prompt, or it moves one named disk and has no heading.
fn is_surely_a_move(record: &Record, layout: &Layout) -> bool {
    let has_heading = is_caption(record) || record.marks & !layout.model.marks & COLON != 0;
    (layout.ending(record).is_some() && mentions(record, Sense::Prompt))
        || (layout
            .reworded(record)
            .is_some_and(|fields| fields.disk.is_some())
            && !has_heading)
}
