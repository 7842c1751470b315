//! One row of a table. Cells keep their quotes and spaces, so that writing a row back changes only
//! the cells that were set: to a spreadsheet, `"007"` and `007` can be different values.

use std::{borrow::Cow, iter::repeat_n, ops::Range};

use csv_core::{ReadFieldResult, ReaderBuilder, Terminator};

use super::name::heading_key;

/// The separators that spreadsheets use, commonest first.
pub const SEPARATORS: [char; 3] = [',', ';', '\t'];

#[derive(Clone, Debug)]
pub struct Row {
    /// As the file spells it, without the line break.
    text: String,
    width: usize,
    /// For each separator that is part of a cell, as in `"Lee, Ann"`, that cell's column. Every
    /// other ends a cell. Keeping where each cell lies would take many times a file's size.
    inner_separators: Vec<usize>,
    separator: char,
}

/// Finds the cells of rows. The csv crate's core tells where each lies, and not only its value.
pub(super) struct Splitter {
    parser: csv_core::Reader,
    pub separator: char,
}

impl Splitter {
    /// `separator` is in ASCII.
    pub fn new(separator: char) -> Self {
        // The reader has found the row's end already, and no text has this byte.
        let no_terminator = Terminator::Any(0xff);
        let mut builder = ReaderBuilder::new();
        builder.delimiter(separator as u8).terminator(no_terminator);
        Self {
            parser: builder.build(),
            separator,
        }
    }

    /// Also says whether the last cell opens a quote and does not close it.
    pub fn split(&mut self, text: &str) -> (Row, bool) {
        let bytes = [text.as_bytes(), &[self.separator as u8]].concat();
        let mut values = vec![0; bytes.len()];
        let mut row = Row::empty(self.separator);
        text.clone_into(&mut row.text);
        let (mut place, mut is_open) = (0, false);
        self.parser.reset();
        while place < bytes.len() {
            let start = place;
            // People type `7, "Lee, Ann"`, where the parser would take the quote for a letter.
            place = text.len() - text[place..].trim_start_matches(' ').len();
            let (found, used, _) = self.parser.read_field(&bytes[place..], &mut values);
            place += used;
            is_open = found == ReadFieldResult::InputEmpty;
            let inner = text[start..place - 1].matches(self.separator).count();
            row.inner_separators.extend(repeat_n(row.width, inner));
            row.width += 1;
        }
        (row, is_open)
    }
}

impl Row {
    /// A row with no cells.
    pub(super) const fn empty(separator: char) -> Self {
        Self {
            text: String::new(),
            width: 0,
            inner_separators: Vec::new(),
            separator,
        }
    }

    /// The whole row, as the file spells it.
    pub fn text(&self) -> &str {
        &self.text
    }

    pub const fn separator(&self) -> char {
        self.separator
    }

    /// A cell's text, without its quotes or the spaces around it. A missing cell is empty.
    pub fn cell(&self, column: usize) -> Cow<'_, str> {
        unquoted(self.spans().nth(column).map_or("", |span| &self.text[span]))
    }

    /// The row as one cell, for a table of one column: `Lee, Ann` is one name.
    pub fn whole(&self) -> Cow<'_, str> {
        unquoted(self.text.trim().trim_matches(SEPARATORS))
    }

    /// Every cell's text, from the left.
    pub fn cells(&self) -> impl Iterator<Item = Cow<'_, str>> {
        self.spans().map(|span| unquoted(&self.text[span]))
    }

    /// The column with the earliest of these headings that the row has, by their [`heading_key`].
    pub fn column(&self, headings: &[&str]) -> Option<usize> {
        let keys: Vec<String> = self.cells().map(|cell| heading_key(&cell)).collect();
        let place = |heading: &&str| keys.iter().position(|key| key == heading);
        headings.iter().find_map(place)
    }

    /// The number of cells, empty ones included.
    pub const fn width(&self) -> usize {
        self.width
    }

    /// The number of cells that hold something.
    pub fn filled(&self) -> usize {
        self.cells().filter(|cell| !cell.is_empty()).count()
    }

    /// The number of cells up to the last that holds something.
    pub fn used_width(&self) -> usize {
        let filled = self.cells().zip(1..).filter(|(cell, _)| !cell.is_empty());
        filled.last().map_or(0, |(_, width)| width)
    }

    /// Whether it is a comment, or the fence around text copied from a chat or a README.
    /// `#1002` is none: an ID may start so.
    pub fn is_remark(&self) -> bool {
        let text = self.text.trim_matches(is_padding);
        let marks = ["# ", "## ", "// ", "```"];
        text == "#" || marks.iter().any(|mark| text.starts_with(mark))
    }

    /// Where each cell lies in the text.
    fn spans(&self) -> impl Iterator<Item = Range<usize>> {
        let mut separators = self.text.match_indices(self.separator);
        let mut inner = self.inner_separators.iter().peekable();
        let mut start = 0;
        (0..self.width).map(move |column| {
            while inner.next_if_eq(&&column).is_some() {
                separators.next();
            }
            let end = separators.next().map_or(self.text.len(), |(end, _)| end);
            std::mem::replace(&mut start, end + 1)..end
        })
    }

    /// Adds empty cells until there are `width`.
    pub(super) fn pad(&mut self, width: usize) {
        // The first cell needs no separator.
        let lacking = width.saturating_sub(self.width.max(1));
        self.text.reserve_exact(lacking);
        self.text.extend(repeat_n(self.separator, lacking));
        self.width = self.width.max(width);
    }

    /// Adds an empty cell, and moves those from `column` on to the right. If there are none, does nothing.
    pub(super) fn insert(&mut self, column: usize) {
        let Some(span) = self.spans().nth(column) else {
            return;
        };
        self.text.insert(span.start, self.separator);
        self.width += 1;
        for inner in &mut self.inner_separators {
            *inner += usize::from(*inner >= column);
        }
    }

    /// Quotes for every separator, since the next spreadsheet to open the file may split at any.
    pub(super) fn set(&mut self, column: usize, text: &str) {
        self.pad(column + 1);
        let spelling = if text.contains(SEPARATORS) || text.contains([self.separator, '"', '\n']) {
            format!("\"{}\"", text.replace('"', "\"\""))
        } else {
            text.to_owned()
        };
        let old = self.spans().nth(column).unwrap_or_default();
        self.text.replace_range(old, &spelling);
        let inner = &mut self.inner_separators;
        inner.retain(|&it| it != column);
        inner.extend(spelling.matches(self.separator).map(|_| column));
        inner.sort_unstable();
    }
}

/// What a spreadsheet puts around a row's contents. Files that were joined with `cat` each bring
/// their own byte-order mark.
pub fn is_padding(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | ';' | '"' | '\u{feff}')
}

fn unquoted(spelling: &str) -> Cow<'_, str> {
    let spelling = spelling.trim();
    let inside = spelling
        .strip_prefix('"')
        .and_then(|rest| rest.strip_suffix('"'));
    match inside.map(str::trim) {
        Some(inside) if inside.contains('"') => inside.replace("\"\"", "\"").into(),
        Some(inside) => inside.into(),
        None => spelling.into(),
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn split(text: &str) -> Row {
        Splitter::new(',').split(text).0
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(300))]

        #[test]
        fn cells_are_those_that_the_csv_crate_wrote(
            cells in prop::collection::vec("(a[,;\" \r\n]{0,3}é)?", 2..5)
        ) {
            let mut writer = csv::Writer::from_writer(Vec::new());
            writer.write_record(&cells).unwrap();
            let text = String::from_utf8(writer.into_inner().unwrap()).unwrap();
            let row = split(text.strip_suffix('\n').unwrap());
            prop_assert_eq!(Vec::from_iter(row.cells()), cells);
        }

        #[test]
        fn an_edit_leaves_the_other_cells(text in "[aé, \"\u{feff}]{0,12}", column in 0..4usize) {
            let (mut row, is_open) = Splitter::new(',').split(&text);
            row.pad(column);
            let mut expected: Vec<String> = row.cells().map(String::from).collect();
            row.insert(column);
            row.set(column, "x,\"y");
            expected.insert(column, "x,\"y".to_owned());
            prop_assert_eq!(Vec::from_iter(row.cells()), expected.clone());
            if !is_open && !text.contains('\u{feff}') {
                prop_assert_eq!(Vec::from_iter(split(row.text()).cells().map(String::from)), expected);
            }
        }
    }

    #[test]
    fn a_quote_may_follow_a_space() {
        let row = split("7, \"Lee, Ann\", x");
        assert_eq!(Vec::from_iter(row.cells()), ["7", "Lee, Ann", "x"]);
    }
}
