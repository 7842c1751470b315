//! How a recorded call and its values are written.

use crate::{
    puzzle::Disk,
    stage::frames::Phrase,
    text::safe::shortened,
    trace::{Call, Event, Moment, Recording},
};

pub(super) const NO_VALUE: &str = "None";
/// The characters that are shown of one argument, value or printed line.
const LONGEST_VALUE: usize = 120;

pub(super) fn shown(text: &str) -> String {
    shortened(text, LONGEST_VALUE)
}

/// `fib(3)`, or with its value `fib(3) → 2`.
pub fn call_words(recording: &Recording, call: Call<'_>, with_value: bool) -> Phrase {
    let values: Vec<_> = arguments(recording, call).map(|(_, it)| it).collect();
    let mut text = format!("{}({})", call.function().name, values.join(", "));
    if with_value && let Some(value) = shown_value(call) {
        text += &format!(" → {}", shown(value));
    }
    let colour = colour(call);
    Phrase { text, colour }
}

/// Each parameter with its value, as the call is written: without `self`. A peg has no quotes.
pub(super) fn arguments<'a>(
    recording: &'a Recording,
    call: Call<'a>,
) -> impl Iterator<Item = (&'a String, String)> {
    let written = |value: &str| {
        let bare = value.trim_matches('\'');
        let is_peg = (recording.moves.iter()).any(|it| it.names.0.iter().any(|name| name == bare));
        shown(if is_peg { bare } else { value })
    };
    let pairs = call.function().parameters.iter().zip(call.arguments());
    pairs
        .filter(|(name, _)| *name != "self")
        .map(move |(name, value)| (name, written(value)))
}

/// `None` is noise, unless the call's own last call gave a value: then a `return` may be missing.
pub fn shown_value(call: Call<'_>) -> Option<&str> {
    let value = call.value()?;
    let has_dropped_value = || {
        let last_step = call.trace().event(Moment(call.last().0 - 1));
        matches!(last_step, Event::Return(inner, value) if inner.is_like(call) && value != NO_VALUE)
    };
    (value != NO_VALUE || has_dropped_value()).then_some(value)
}

/// Calls for the same number share a colour, which is that disk's. Any other call has its depth's.
pub(super) fn colour(call: Call<'_>) -> Option<Disk> {
    let number = call.arguments().find_map(|it| it.parse::<i16>().ok());
    match number {
        Some(number @ 1..) => Some(Disk::above(number as usize - 1)),
        Some(_) => None,
        None => Some(Disk::above(call.depth())),
    }
}
