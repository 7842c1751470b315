//! A whole file with a `name` column. Writing it back changes no byte but those of the cells set.

use std::{
    fs::File,
    io::{self, Read},
    path::Path,
};

use super::{
    charset::Charset,
    name::name_key,
    row::{self, Row, SEPARATORS},
};
use crate::text::{BadInput, refuse, safe};

const MAX_FILE_BYTES: u64 = 64 << 20;
/// How far down a header is looked for.
const MAX_TITLE_ROWS: usize = 50;

/// Gives the column of names, if a row is a header that has one.
type FindNames = fn(&Row) -> Option<usize>;

/// A table's rows, and all that is needed to save it as it was found.
///
/// Rows are counted from 0, starting below the header.
#[derive(Clone, Debug)]
pub struct Table {
    charset: Charset,
    separator: char,
    /// Whatever stands above the header: a `sep=` line, a title, empty rows.
    titles: Vec<Row>,
    header: Row,
    body: Vec<Row>,
    name_column: usize,
    /// A cell has been set to something outside ASCII.
    has_new_letters: bool,
}

/// A file's bytes, as [`read_whole`] gives them.
pub fn read_file(path: &Path) -> io::Result<Vec<u8>> {
    read_whole(File::open(path)?)
}

/// Refuses what is too large to be a class's table, `/dev/zero` included.
pub fn read_whole(source: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > MAX_FILE_BYTES {
        return Err(io::Error::other("it is too large: the limit is 64 MiB"));
    }
    Ok(bytes)
}

impl Table {
    /// Reads a file that has a `name` column.
    pub fn read(bytes: &[u8]) -> Result<Self, BadInput> {
        let (charset, text) = Charset::decode(bytes)?;
        match Self::from_text(&text, charset, |row| find_column(row, "name"))? {
            Some(table) => Ok(table),
            None => refuse!("it has no column headed 'name'"),
        }
    }

    /// None if no row is a header with a column of names.
    pub(super) fn from_text(
        text: &str,
        charset: Charset,
        find_names: FindNames,
    ) -> Result<Option<Self>, BadInput> {
        let Some((separator, header_row, name_column)) = find_layout(text, &charset, find_names)
        else {
            return Ok(None);
        };
        let mut titles: Vec<Row> = row::rows(text, separator).collect();
        if let Some(unfinished) = titles.iter().position(Row::is_unfinished) {
            let number = unfinished + 1;
            refuse!("row {number} opens a quote (\") that is never closed");
        }
        let body = titles.split_off(header_row + 1);
        Ok(titles.pop().map(|header| Self {
            charset,
            separator,
            titles,
            header,
            body,
            name_column,
            has_new_letters: false,
        }))
    }

    /// The rows above the header.
    pub(super) fn titles(&self) -> &[Row] {
        &self.titles
    }

    /// The row that names the columns.
    pub fn header(&self) -> &Row {
        &self.header
    }

    /// The rows below the header, empty ones included.
    pub fn rows(&self) -> &[Row] {
        &self.body
    }

    /// The column headed `name`.
    pub fn name_column(&self) -> usize {
        self.name_column
    }

    /// The first column with this heading, whatever its case and spacing.
    pub fn column(&self, heading: &str) -> Option<usize> {
        find_column(&self.header, heading)
    }

    /// Adds a column to the right of everything, notes that have no heading included.
    pub fn add_column(&mut self, heading: &str) -> usize {
        self.has_new_letters |= !heading.is_ascii();
        let widths = self.body.iter().map(Row::used_width);
        let column = widths.fold(self.header.used_width(), usize::max);
        self.header
            .set(column, &safe::cell(heading), self.separator);
        for row in self.body.iter_mut().filter(|row| row.used_width() > 0) {
            row.pad(column + 1);
        }
        column
    }

    /// Adds an empty row below the last that holds something. No such row moves, so formulas that
    /// refer to rows by number stay right.
    pub fn add_row(&mut self) -> usize {
        let last = self.body.iter().rposition(|row| row.used_width() > 0);
        let index = last.map_or(0, |last| last + 1);
        let ending = match self.header.ending {
            "" => self.titles.first().map_or("\n", |title| title.ending),
            ending => ending,
        };
        let above = last.map_or(&mut self.header, |last| &mut self.body[last]);
        if above.ending.is_empty() {
            above.ending = ending;
        }
        let mut row = Row::default();
        row.pad(self.header.width());
        row.ending = ending;
        self.body.insert(index, row);
        index
    }

    /// Sets a cell, to text that no spreadsheet will take for a formula.
    pub fn set(&mut self, row: usize, column: usize, text: &str) {
        self.has_new_letters |= !text.is_ascii();
        if let Some(row) = self.body.get_mut(row) {
            row.set(column, &safe::cell(text), self.separator);
        }
    }

    /// The file's encoding, by its usual name.
    pub fn encoding(&self) -> &'static str {
        self.charset.name()
    }

    /// Gives a UTF-8 file a byte-order mark. Other encodings stay as they are.
    pub fn add_byte_order_mark(&mut self) {
        if self.charset == Charset::utf8(false) {
            self.charset = Charset::utf8(true);
        }
    }

    /// The file, in its own encoding. None if that lacks a character of a cell that was set.
    pub fn to_bytes(&self) -> Option<Vec<u8>> {
        let text = self.text();
        let bytes = self.charset.encode(&text)?;
        // New letters can make an old encoding look like another, in which they spell something else.
        let reads_back = || Charset::decode(&bytes).is_ok_and(|(_, read)| read == text);
        (!self.has_new_letters || reads_back()).then_some(bytes)
    }

    /// Changes to UTF-8, with the byte-order mark by which Excel knows it, and gives the file.
    pub fn convert_to_utf8(&mut self) -> Vec<u8> {
        self.charset = Charset::utf8(true);
        format!("\u{feff}{}", self.text()).into_bytes()
    }

    fn text(&self) -> String {
        let rows = self.titles.iter().chain([&self.header]).chain(&self.body);
        let mut text = String::new();
        for row in rows {
            row.write(self.separator, &mut text);
        }
        text
    }
}

fn find_column(header: &Row, heading: &str) -> Option<usize> {
    let key = name_key(heading);
    header.cells().position(|cell| name_key(&cell) == key)
}

/// The separator, the header's row and the `name` column.
fn find_layout(
    text: &str,
    charset: &Charset,
    find_names: FindNames,
) -> Option<(char, usize, usize)> {
    let separators = match row::declared_separator(text) {
        Some(declared) => vec![declared],
        // Excel expects tabs in UTF-16. That matters if there is only one column so far.
        None if charset.name().starts_with("UTF-16") => vec!['\t', ',', ';'],
        None => SEPARATORS.to_vec(),
    };
    let layouts = separators.into_iter().filter_map(|separator| {
        let (index, header) = find_header(text, separator, find_names)?;
        // Under a lone `name`, the line `Lee, Ann` shows that the comma is not the separator.
        let splits_names = header.width() == 1
            && row::rows(text, separator)
                .skip(index)
                .any(|row| row.width() > 1);
        let rank = (std::cmp::Reverse(header.width()), splits_names);
        Some((rank, (separator, index, find_names(&header)?)))
    });
    let (_, layout) = layouts.min_by_key(|(rank, _)| *rank)?;
    Some(layout)
}

/// The first row with a `name` cell. An export's details, like `Name,Algorithms 1`, have one too:
/// such a pair gives way to a wider header that follows an empty row. A lone title, like
/// `Students`, gives way to any wider header.
fn find_header(text: &str, separator: char, find_names: FindNames) -> Option<(usize, Row)> {
    let mut found: Option<(usize, Row)> = None;
    let mut follows_gap = false;
    for (index, row) in row::rows(text, separator).enumerate().take(MAX_TITLE_ROWS) {
        let filled = row.filled();
        let is_better = found
            .as_ref()
            .is_none_or(|(_, earlier)| match earlier.filled() {
                1 => filled > 1,
                2 => follows_gap && filled > 2,
                _ => false,
            });
        if is_better && find_names(&row).is_some() {
            found = Some((index, row));
        }
        follows_gap = filled == 0;
    }
    found
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The file after Cy gets a row, and the first student a mark in a new column.
    fn marked(bytes: &[u8]) -> Vec<u8> {
        let mut table = Table::read(bytes).unwrap();
        assert_eq!(table.to_bytes().unwrap(), bytes);
        let column = table.add_column("q");
        table.set(0, column, "1");
        let row = table.add_row();
        table.set(row, table.name_column(), "Cy");
        table.to_bytes().unwrap()
    }

    #[test]
    fn a_table_is_written_back_in_kind() {
        for (before, after) in [
            ("name\nAnn", "name,q\nAnn,1\nCy,\n"),
            ("name\rLee, Ann\r", "name;q\rLee, Ann;1\rCy;\r"),
            (
                "\u{feff}sep=|\r\nMarks, 1B\r\n\r\nid| Name\r\n\"007\"|Ann\r\n\r\n",
                "\u{feff}sep=|\r\nMarks, 1B\r\n\r\nid| Name|q\r\n\"007\"|Ann|1\r\n|Cy|\r\n\r\n",
            ),
            (
                "name;a,b,c\nAnn;\"x\n;y\";=B2*1,5\nBo\n;;\n",
                "name;a,b,c;;q\nAnn;\"x\n;y\";=B2*1,5;1\nBo;;;\nCy;;;\n;;\n",
            ),
            (
                "Name,CS1\n\nid,name,x\n1,Ann,\n",
                "Name,CS1\n\nid,name,x,q\n1,Ann,,1\n,Cy,,\n",
            ),
        ] {
            assert_eq!(String::from_utf8(marked(before.as_bytes())).unwrap(), after);
        }
    }

    #[test]
    fn the_encoding_is_kept() {
        assert_eq!(marked(b"name\nZo\xeb\n"), b"name,q\nZo\xeb,1\nCy,\n");
        for mark in ["\u{feff}"] {
            for order in [u16::to_le_bytes, u16::to_be_bytes] {
                let utf16 = |text: &str| -> Vec<u8> {
                    let text = format!("{mark}{text}");
                    text.encode_utf16().flat_map(order).collect()
                };
                assert_eq!(
                    marked(&utf16("name\n李\n")),
                    utf16("name\tq\n李\t1\nCy\t\n")
                );
            }
        }
    }

    #[test]
    fn a_refusal_names_its_cause() {
        let refusal = |bytes: &[u8]| Table::read(bytes).unwrap_err().0;
        assert!(refusal(b"student,grade\n").contains("'name'"));
        assert!(refusal(b"name,x\nAnn,\"1\nBo,2\n").contains("row 2 opens a quote"));
        assert!(refusal(b"PK\x03\x04").contains("Save it as CSV"));
        assert!(refusal(b"\xff\xfen\0a").contains("cut short"));
    }
}
