//! A sentence around a number that may have hundreds of digits.

use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use crate::{puzzle::Step, text::numeral::Numeral, view::theme::STRONG};

/// Enough for `1071…9375 (302 digits)`.
const SHORTENED_WIDTH: usize = 25;

/// An opening, a number and one of several endings, longest first. An ending gives way before the
/// number loses its commas, and the commas go before any digit.
pub fn sentence(
    mut opening: Line<'static>,
    number: &Step,
    endings: &[String],
    width: u16,
) -> Line<'static> {
    let numeral = Numeral::new(number);
    let free = usize::from(width).saturating_sub(opening.width());
    let room = |ending: &str| free.saturating_sub(ending.width());
    let ending = [numeral.grouped_width(), numeral.digits(), SHORTENED_WIDTH]
        .into_iter()
        .find_map(|needed| endings.iter().find(|ending| room(ending) >= needed))
        .or(endings.last())
        .cloned()
        .unwrap_or_default();
    opening.push_span(Span::styled(numeral.within(room(&ending)), STRONG));
    opening.push_span(ending);
    opening
}
