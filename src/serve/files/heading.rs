//! The headings of the gradebook's columns: `2026-03-09 present`, or `2026-03-09 (2) present` for
//! the day's second class. The words keep a spreadsheet from taking a heading for a date.

use jiff::civil::Date;

use crate::{
    table::{Row, name_key},
    text::safe,
};

const MONTHS: [&str; 12] = [
    "jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec",
];

/// The heading of a column of the `class`th class on a day.
pub fn heading(date: Date, class: u64, title: &str) -> String {
    let title = safe::printable(title);
    match class {
        1 => format!("{date} {title}"),
        _ => format!("{date} ({class}) {title}"),
    }
}

/// One more than the last class that has columns of this date.
pub fn next_class(header: &Row, date: Date) -> u64 {
    let class_of = |words: String| {
        let numbered = words.strip_prefix('(').and_then(|it| it.split_once(')'));
        numbered.and_then(|(number, _)| number.parse::<u32>().ok())
    };
    let classes = header
        .cells()
        .filter_map(|cell| words_after(&cell, date))
        .map(|words| class_of(words).unwrap_or(1));
    u64::from(classes.max().unwrap_or(0)) + 1
}

/// The column with this heading, even if its date has been rewritten in another style.
pub fn find(header: &Row, date: Date, heading: &str) -> Option<usize> {
    let words = words_after(heading, date)?;
    header
        .cells()
        .position(|cell| words_after(&cell, date).as_ref() == Some(&words))
}

/// The rest of a heading, if it starts with `date`.
fn words_after(heading: &str, date: Date) -> Option<String> {
    let (first, words) = heading.split_once(char::is_whitespace)?;
    is_date(first, date).then(|| name_key(words))
}

/// Takes `2026-03-09`, `3/9/26`, `09.03.2026` and `9-Mar-26` alike.
fn is_date(text: &str, date: Date) -> bool {
    let number = |part: &str| {
        let month = (1..)
            .zip(MONTHS)
            .find(|(_, name)| part.eq_ignore_ascii_case(name));
        month.map(|(month, _)| month).or(part.parse().ok())
    };
    let parts: Option<Vec<i16>> = text.split(['-', '/', '.']).map(number).collect();
    let (year, month, day) = (date.year(), date.month().into(), date.day().into());
    match parts.as_deref() {
        Some(&[first, second, third]) if first > 31 => [first, second, third] == [year, month, day],
        Some(&[first, second, third]) => {
            [year, year % 100].contains(&third)
                && [[day, month], [month, day]].contains(&[first, second])
        }
        _ => false,
    }
}
