//! A whole file. Writing it back changes no byte but those of the cells that were set.

use std::{
    fs::File,
    io::{self, Read},
    path::Path,
};

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use super::{
    reader::Reader,
    row::{Row, SEPARATORS},
};
use crate::text::{
    BadInput,
    decode::{Language, decode},
    refuse, safe,
};

const MAX_FILE_BYTES: u64 = 64 << 20;
const MAX_ROW_MIB: usize = 1;
/// Of those that hold something. With the two limits above, this bounds the memory.
const MAX_ROWS: usize = 1_000_000;
/// How far down a header is looked for.
const MAX_TITLE_ROWS: usize = 50;
/// D2L takes a file back only if this is its last column, with a `#` in every row.
const END_HEADING: &str = "endoflineindicator";

/// A table's rows, and all that is needed to save it as it was found.
///
/// Rows are counted from 0, starting below the header. Empty ones do not count.
pub struct Sheet {
    encoding: &'static Encoding,
    has_mark: bool,
    /// The titles, the header and the rest.
    rows: Vec<Row>,
    /// What lies before each row, and after the last: line breaks, empty rows, a `sep=` line.
    gaps: Vec<String>,
    line_break: &'static str,
    header: Row,
    /// Where the rows below the header start. It is 0 if there is no header.
    body: usize,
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

impl Sheet {
    /// The header is the first row of which `is_header` holds. If there is none, the sheet's has no
    /// cells, and every row is below it.
    pub fn read(bytes: &[u8], is_header: impl Fn(&Row) -> bool) -> Result<Self, BadInput> {
        if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xd0\xcf\x11\xe0") {
            refuse!("it is a spreadsheet's own format. Save it as CSV");
        }
        let (text, encoding, has_errors) = decode(bytes, Language::Any);
        // UTF-16 without its mark has a zero beside every line break.
        let filled = text.trim_end_matches('\0');
        if has_errors || filled.contains("\0\n") || filled.contains("\n\0") {
            refuse!("it is not text in a known encoding, or is cut short. Save it as CSV in UTF-8");
        }
        let mut separators = SEPARATORS;
        if encoding == UTF_16LE || encoding == UTF_16BE {
            // Excel expects tabs in UTF-16. That matters if there is only one column so far.
            separators.rotate_right(1);
        }
        let line_break = ["\r\n", "\n", "\r"]
            .into_iter()
            .find(|it| text.contains(it));
        let mut sheet = Self {
            encoding,
            has_mark: Encoding::for_bom(bytes).is_some(),
            rows: Vec::new(),
            gaps: Vec::new(),
            line_break: line_break.unwrap_or("\n"),
            header: Row::empty(separators[0]),
            body: 0,
        };
        let mut reader = Reader::new(text.as_bytes(), MAX_ROW_MIB, &separators);
        reader.has_notes = true;
        let cannot_read = |error: io::Error| BadInput(error.to_string());
        let mut end = 0;
        while let Some(line) = reader.next_row(&mut || ()).map_err(cannot_read)? {
            let mut row = match line.content {
                Ok(_) if sheet.rows.len() == MAX_ROWS => refuse!("it has over 1,000,000 rows"),
                Ok(row) => row,
                Err(cause) => refuse!("line {}: {cause}", line.number),
            };
            // A title may hold a heading too. `Students` gives way to any wider header, and an
            // export's detail like `Name,Algorithms 1` to one that follows an empty row.
            let filled = sheet.header.filled();
            let may_give_way = filled < 2 || (filled == 2 && reader.follows_gap);
            if may_give_way
                && sheet.rows.len() < MAX_TITLE_ROWS
                && let Some(header) =
                    reader.try_header(&row, |it| it.filled() > filled && is_header(it))
            {
                row = header.clone();
                sheet.header = header;
                sheet.body = sheet.rows.len() + 1;
            }
            sheet.gaps.push(text[end..reader.row_start].to_owned());
            end = reader.row_start + row.text().len();
            sheet.rows.push(row);
        }
        sheet.gaps.push(text[end..].to_owned());
        Ok(sheet)
    }

    /// The row that names the columns.
    pub const fn header(&self) -> &Row {
        &self.header
    }

    /// The rows above the header.
    pub(super) fn titles(&self) -> &[Row] {
        &self.rows[..self.body.saturating_sub(1)]
    }

    /// The rows below the header.
    pub fn rows(&self) -> &[Row] {
        &self.rows[self.body..]
    }

    /// Whether an empty row comes just before this one.
    pub(super) fn follows_gap(&self, row: usize) -> bool {
        self.gaps[self.body + row].matches(self.line_break).count() > 1
    }

    /// Gives a sheet with no header one of a single cell, below its first `titles` rows.
    pub(super) fn add_header(&mut self, heading: &str, titles: usize) {
        let separator = self.rows.first().unwrap_or(&self.header).separator();
        self.header = Row::empty(separator);
        self.header.set(0, heading);
        self.rows.insert(titles, self.header.clone());
        self.gaps.insert(titles + 1, self.line_break.to_owned());
        self.body = titles + 1;
    }

    /// The column that D2L needs to be the last, if this is a file of D2L's.
    pub fn end_column(&self) -> Option<usize> {
        self.header.column(&[END_HEADING])
    }

    /// Adds a column to the right of everything, notes that have no heading included, but for the
    /// [`end_column`](Self::end_column).
    pub fn add_column(&mut self, heading: &str) -> usize {
        let end_column = self.end_column();
        let rows = &mut self.rows[self.body - 1..];
        if self.header.width() == 1 {
            // `Lee, Ann` needed no quotes while it was alone in its row.
            let needs_quotes = |row: &&mut Row| row.width() > 1 || row.whole() != row.cell(0);
            for row in rows.iter_mut().filter(needs_quotes) {
                let name = row.whole().into_owned();
                *row = Row::empty(row.separator());
                row.set(0, &name);
            }
        }
        let used_width = rows.iter().map(Row::used_width).max().unwrap_or(0);
        let column = end_column.unwrap_or(used_width);
        for row in rows.iter_mut() {
            if end_column.is_some() {
                row.insert(column);
            }
            row.pad(column + 1);
        }
        rows[0].set(column, &safe::cell(heading));
        self.header = rows[0].clone();
        column
    }

    /// Adds an empty row below the last that holds something. No such row moves, so formulas that
    /// refer to rows by number stay right.
    pub fn add_row(&mut self) -> usize {
        let mut row = Row::empty(self.header.separator());
        row.pad(self.header.width());
        if let Some(column) = self.end_column() {
            row.set(column, "#");
        }
        self.gaps
            .insert(self.rows.len(), self.line_break.to_owned());
        self.rows.push(row);
        if self.gaps[self.rows.len()].is_empty() {
            self.gaps[self.rows.len()] += self.line_break;
        }
        self.rows().len() - 1
    }

    /// Sets a cell, to text that no spreadsheet will take for a formula.
    pub fn set(&mut self, row: usize, column: usize, text: &str) {
        self.rows[self.body + row].set(column, &safe::cell(text));
    }

    /// The name of the file's encoding, if it is an old one, which nothing in a file names.
    pub fn guessed_encoding(&self) -> Option<&'static str> {
        (!self.has_mark && self.encoding != UTF_8).then(|| self.encoding.name())
    }

    /// Gives a UTF-8 file a byte-order mark. Other encodings stay as they are.
    pub fn add_byte_order_mark(&mut self) {
        self.has_mark |= self.encoding == UTF_8;
    }

    /// The file, in its own encoding. None if it would not read back the same: an old encoding may
    /// lack a letter of a new name, or look like another with it.
    pub fn to_bytes(&self) -> Option<Vec<u8>> {
        let text = self.text();
        // encoding_rs reads UTF-16, but does not write it.
        if self.encoding == UTF_16LE {
            Some(text.encode_utf16().flat_map(u16::to_le_bytes).collect())
        } else if self.encoding == UTF_16BE {
            Some(text.encode_utf16().flat_map(u16::to_be_bytes).collect())
        } else if self.encoding == UTF_8 {
            Some(text.into_bytes())
        } else {
            let (bytes, _, _) = self.encoding.encode(&text);
            (decode(&bytes, Language::Any).0 == text).then(|| bytes.to_vec())
        }
    }

    /// Changes to UTF-8, with the byte-order mark by which Excel knows it, and gives the file.
    pub fn convert_to_utf8(&mut self) -> Vec<u8> {
        self.encoding = UTF_8;
        self.has_mark = true;
        self.text().into_bytes()
    }

    fn text(&self) -> String {
        let mut text = String::from(if self.has_mark { "\u{feff}" } else { "" });
        for (gap, row) in self.gaps.iter().zip(&self.rows) {
            text.extend([gap, row.text()]);
        }
        text + &self.gaps[self.rows.len()]
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn read(bytes: &[u8]) -> Result<Sheet, BadInput> {
        Sheet::read(bytes, |row| row.column(&["name"]).is_some())
    }

    /// The file after Cy gets a row, and the first student a mark in a new column.
    fn marked(bytes: &[u8]) -> Vec<u8> {
        let mut sheet = read(bytes).unwrap();
        assert_eq!(sheet.to_bytes().unwrap(), bytes);
        let column = sheet.add_column("q");
        sheet.set(0, column, "1");
        let row = sheet.add_row();
        sheet.set(row, sheet.header().column(&["name"]).unwrap(), "Cy");
        sheet.to_bytes().unwrap()
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(300))]

        #[test]
        fn any_text_is_written_back_unchanged(text in "([aé,;\" \r\n\u{feff}]|name|sep=){0,24}") {
            if let Ok(sheet) = read(text.as_bytes()) {
                prop_assert_eq!(sheet.to_bytes().unwrap(), text.as_bytes());
            }
        }
    }

    #[test]
    fn a_table_is_written_back_in_kind() {
        for (before, after) in [
            ("name\nAnn", "name,q\nAnn,1\nCy,\n"),
            ("name\rLee, Ann\r", "name,q\r\"Lee, Ann\",1\rCy,\r"),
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
            (
                "\"Lab\r\n1\";name\r\n7;Ann\r\n",
                "\"Lab\r\n1\";name;q\r\n7;Ann;1\r\n;Cy;\r\n",
            ),
            (
                "name,End-of-Line Indicator\nAnn,#\n",
                "name,q,End-of-Line Indicator\nAnn,1,#\nCy,,#\n",
            ),
        ] {
            assert_eq!(String::from_utf8(marked(before.as_bytes())).unwrap(), after);
        }
    }

    #[test]
    fn the_encoding_is_kept() {
        assert_eq!(marked(b"name\nZo\xeb\n"), b"name,q\nZo\xeb,1\nCy,\n");
        for order in [u16::to_le_bytes, u16::to_be_bytes] {
            let utf16 = |text: &str| Vec::from_iter(text.encode_utf16().flat_map(order));
            assert_eq!(
                marked(&utf16("\u{feff}name\n李\n")),
                utf16("\u{feff}name\tq\n李\t1\nCy\t\n")
            );
        }
    }

    #[test]
    fn a_refusal_names_its_cause() {
        let refusal = |bytes: &[u8]| read(bytes).err().unwrap().0;
        assert!(refusal(b"name,x\nAnn,\"1\nBo,2\n").contains("line 2: a quote"));
        assert!(refusal(b"PK\x03\x04").contains("Save it as CSV"));
        assert!(refusal(b"\xff\xfen\0a").contains("cut short"));
        assert!(refusal(b"A\0l\0\n\0B\0o\0").contains("UTF-8"));
    }
}
