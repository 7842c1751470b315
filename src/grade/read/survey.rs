//! Finds a list's layout from a sample of it.

use super::{
    Given, Unreadable,
    choice::{best_reading, weight},
    cut::Cut,
    layout::Layout,
    preamble,
    reading::Reading,
    token::Record,
    trace,
};
use crate::text::safe::quoted;

/// The records that are looked at. The list has to start among them.
pub const SAMPLE: usize = 2000;

pub struct Survey {
    pub cut: Cut,
    pub reading: Reading,
    /// How many records come before the first move.
    pub preamble: usize,
    /// The lines from one move to the next, as a rule.
    pub usual_gap: u64,
    /// An example of the lines that were taken for a trace.
    pub trace: Option<String>,
}

pub fn survey(text: &[u8], given: &Given) -> Result<Option<Survey>, Unreadable> {
    let mut best: Option<Survey> = None;
    for cut in Cut::ALL {
        let mut records = Vec::new();
        cut.each(text, 0, |record| {
            records.push(record.clone());
            Ok(records.len() < SAMPLE)
        })?;
        let Some(mut reading) = best_reading(&records, given) else {
            continue;
        };
        // A finer cut also finds moves in titles, so it has to find many more to be believed.
        let needed = match (&best, cut) {
            (Some(_), Cut::Characters) => continue,
            (Some(best), _) => weight(&best.reading) * 3 / 2 + 1,
            (None, Cut::Lines | Cut::Brackets) => 1,
            (None, _) => 3,
        };
        if weight(&reading).min(2 * reading.moves) >= needed {
            let traces = trace::find(&records, &reading);
            reading.layout.traces = traces
                .iter()
                .filter_map(|record| record.outline())
                .collect();
            let trace = traces.first().map(|record| quoted(&record.text()));
            let (preamble, usual_gap) = (
                preamble::length(&records, &reading.layout, given),
                usual_gap(&records, &reading.layout),
            );
            best = Some(Survey {
                cut,
                reading,
                preamble,
                usual_gap,
                trace,
            });
        }
    }
    Ok(best)
}

fn usual_gap(records: &[Record], layout: &Layout) -> u64 {
    let lines: Vec<u64> = records
        .iter()
        .filter(|record| layout.exact(record).is_some())
        .map(|record| record.line)
        .collect();
    let mut gaps: Vec<u64> = lines.windows(2).map(|pair| pair[1] - pair[0]).collect();
    gaps.sort_unstable();
    gaps.get(gaps.len().saturating_sub(1) / 2)
        .copied()
        .unwrap_or(1)
        .max(1)
}
