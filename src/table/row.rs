//! One row of a table. Cells keep their quotes and spaces, so that writing a row back changes only
//! the cells that were set: to a spreadsheet, `"007"` and `007` can be different values.

use std::borrow::Cow;

/// The separators that spreadsheets use, commonest first.
pub const SEPARATORS: [char; 3] = [',', ';', '\t'];

/// A row's cells, and the line break after them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Row {
    spellings: Vec<String>,
    /// Empty for the last row of a file that ends without a line break.
    pub(super) ending: &'static str,
}

impl Row {
    /// Splits one record. The csv crate cannot do this part, as it gives values and not spellings.
    pub fn split(record: &str, separator: char) -> Self {
        let mut spellings: Vec<String> = Vec::new();
        let mut is_in_quotes = false;
        for piece in record.split(separator) {
            match spellings.last_mut() {
                Some(cell) if is_in_quotes => {
                    cell.push(separator);
                    cell.push_str(piece);
                    is_in_quotes = !closes_quote(piece);
                }
                _ => {
                    spellings.push(piece.to_owned());
                    is_in_quotes = leaves_quote_open(piece);
                }
            }
        }
        Self {
            spellings,
            ending: "",
        }
    }

    /// A cell's text, without its quotes or the spaces around it. A missing cell is empty.
    pub fn cell(&self, column: usize) -> Cow<'_, str> {
        self.spellings
            .get(column)
            .map_or(Cow::Borrowed(""), |spelling| unquoted(spelling))
    }

    /// Every cell's text, from the left.
    pub fn cells(&self) -> impl Iterator<Item = Cow<'_, str>> {
        self.spellings.iter().map(|spelling| unquoted(spelling))
    }

    /// The number of cells, empty ones included.
    pub fn width(&self) -> usize {
        self.spellings.len()
    }

    /// The number of cells that hold something.
    pub fn filled(&self) -> usize {
        self.cells().filter(|cell| !cell.is_empty()).count()
    }

    /// The number of cells up to the last that holds something.
    pub fn used_width(&self) -> usize {
        let last = (0..self.width()).rfind(|&column| !self.cell(column).is_empty());
        last.map_or(0, |last| last + 1)
    }

    /// Whether the last cell opens a quote and never closes it.
    pub(super) fn is_unfinished(&self) -> bool {
        self.spellings
            .last()
            .is_some_and(|cell| leaves_quote_open(cell))
    }

    /// Adds empty cells until there are `width`.
    pub(super) fn pad(&mut self, width: usize) {
        self.spellings
            .resize(self.width().max(width), String::new());
    }

    /// Quotes for every separator, since the next spreadsheet to open the file may split at any.
    pub(super) fn set(&mut self, column: usize, text: &str, separator: char) {
        self.pad(column + 1);
        let needs_quotes = text.contains(SEPARATORS) || text.contains([separator, '"', '\r', '\n']);
        self.spellings[column] = if needs_quotes {
            format!("\"{}\"", text.replace('"', "\"\""))
        } else {
            text.to_owned()
        };
    }

    /// Adds the row to `text`, as the file has it.
    pub(super) fn write(&self, separator: char, text: &mut String) {
        for (column, spelling) in self.spellings.iter().enumerate() {
            if column > 0 {
                text.push(separator);
            }
            text.push_str(spelling);
        }
        text.push_str(self.ending);
    }
}

/// Every row of `text`. Empty lines are rows too, so that joining the rows gives `text` again.
pub fn rows(text: &str, separator: char) -> impl Iterator<Item = Row> {
    let mut reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(u8::try_from(separator).unwrap_or(b','))
        .from_reader(text.as_bytes());
    let mut record = csv::ByteRecord::new();
    let mut start = 0;
    std::iter::from_fn(move || {
        let rest = text.get(start..).filter(|rest| !rest.is_empty())?;
        // The reader passes over empty lines, and stops somewhere in a record's line break.
        let content = if rest.starts_with(['\r', '\n']) {
            ""
        } else {
            let end = match reader.read_byte_record(&mut record) {
                Ok(true) => usize::try_from(reader.position().byte()).ok(),
                _ => None,
            };
            end.and_then(|end| text.get(start..end))
                .unwrap_or(rest)
                .trim_end_matches(['\r', '\n'])
        };
        let mut row = Row::split(content, separator);
        row.ending = ["\r\n", "\n", "\r"]
            .into_iter()
            .find(|ending| rest[content.len()..].starts_with(ending))
            .unwrap_or("");
        start += content.len() + row.ending.len();
        Some(row)
    })
}

/// The separator that a line like `sep=;` gives to Excel.
pub fn declared_separator(line: &str) -> Option<char> {
    let (word, rest) = line.trim_start_matches('"').split_at_checked(4)?;
    let separator = rest.chars().next()?;
    let is_declared = word.eq_ignore_ascii_case("sep=")
        && (separator.is_ascii_punctuation() || separator == '\t')
        && separator != '"';
    is_declared.then_some(separator)
}

/// Whether a line is a comment, or the fence around text copied from a chat or a README.
pub fn is_remark(line: &str) -> bool {
    let line = line.trim();
    line == "#"
        || ["# ", "## ", "// ", "```"]
            .iter()
            .any(|mark| line.starts_with(mark))
}

fn leaves_quote_open(spelling: &str) -> bool {
    let inside = spelling.trim_start_matches(' ').strip_prefix('"');
    inside.is_some_and(|inside| !closes_quote(inside))
}

/// Inside quotes, `""` stands for a quote and a lone `"` ends them.
fn closes_quote(inside: &str) -> bool {
    inside.split("\"\"").any(|part| part.contains('"'))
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

    proptest! {
        #![proptest_config(crate::testing::seeded(500))]

        #[test]
        fn any_text_is_joined_again_unchanged(text in "[aé,;\" \r\n\u{feff}]{0,24}") {
            let mut joined = String::new();
            rows(&text, ',').for_each(|row| row.write(',', &mut joined));
            prop_assert_eq!(joined, text);
        }

        #[test]
        fn cells_are_those_that_the_csv_crate_wrote(
            table in prop::collection::vec(prop::collection::vec("(a[,;\" \r\n]{0,3}é)?", 2..4), 1..4)
        ) {
            let mut writer = csv::WriterBuilder::new().flexible(true).from_writer(Vec::new());
            for row in &table {
                writer.write_record(row).unwrap();
            }
            let text = String::from_utf8(writer.into_inner().unwrap()).unwrap();
            let read: Vec<Vec<String>> = rows(&text, ',')
                .map(|row| row.cells().map(String::from).collect())
                .collect();
            prop_assert_eq!(read, table);
        }
    }

    #[test]
    fn a_quote_may_follow_a_space() {
        let row = Row::split("7, \"Lee, Ann\", x", ',');
        assert_eq!(row.cells().collect::<Vec<_>>(), ["7", "Lee, Ann", "x"]);
    }
}
