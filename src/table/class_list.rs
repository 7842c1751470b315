//! The names in a class list: one name a line, or a table with a column of names.

use unicode_normalization::UnicodeNormalization;

use super::{
    charset::Charset,
    name::name_key,
    name_columns::name_columns,
    row::{self, Row, SEPARATORS},
    sheet::Table,
};
use crate::text::{
    BadInput,
    numeral::counted,
    refuse,
    safe::{self, quoted},
};

/// Last rows that sum up a table.
const SUMMARIES: [&str; 7] = [
    "total",
    "totals",
    "sum",
    "average",
    "class average",
    "mean",
    "median",
];
/// What may stand above or below a single column, and is nobody's name.
const LABELS: [&str; 6] = ["name", "id", "student id", "email", "participants", "total"];
/// The row that Canvas puts above the students.
const POINTS_ROW: &str = "points possible";
const MOST_SKIPS_NAMED: usize = 10;

#[derive(Debug, Default)]
pub struct ClassList {
    /// At least one, in the list's order, each on one line and printable. A name that is listed
    /// twice is given twice: [`name_key`] finds those.
    pub names: Vec<String>,
    /// The headings of the columns that they came from.
    headings: Vec<String>,
    guessed_encoding: Option<&'static str>,
    /// What was passed over and why, apart from comments and empty lines.
    skipped: Vec<String>,
}

impl ClassList {
    pub fn read(bytes: &[u8]) -> Result<Self, BadInput> {
        let (charset, text) = Charset::decode(bytes)?;
        // These are the line breaks of UTF-16, where neither a mark nor the first letters showed it.
        if ["\n\0", "\0\n"]
            .iter()
            .any(|pair| text.trim_matches('\0').contains(pair))
        {
            refuse!("its encoding is not clear. Save it as UTF-8");
        }
        let mut list = Self {
            guessed_encoding: charset.is_guessed().then(|| charset.name()),
            ..Self::default()
        };
        match Table::from_text(&text, charset, |row| name_columns(row).pop())? {
            Some(table) => list.read_table(&table)?,
            None => list.read_lines(&text)?,
        }
        if list.names.is_empty() {
            refuse!("it has no names. Give one name a line, or a CSV file with a 'name' column");
        }
        Ok(list)
    }

    /// How the list was read, in a few lines for the teacher to check.
    pub fn account(&self) -> Vec<String> {
        let place = match &self.headings[..] {
            [] => ", one a line".to_owned(),
            [heading] => format!(" from the column {heading}"),
            parts => format!(" from the columns {}", parts.join(" and ")),
        };
        let mut lines = vec![format!(
            "read {}{place}",
            counted(self.names.len() as u64, "name")
        )];
        let example = self.names.iter().find(|name| !name.is_ascii());
        if let Some((encoding, name)) = self.guessed_encoding.zip(example) {
            lines.push(format!(
                "guessed the encoding {encoding}: if {} is misspelled, save the list as UTF-8",
                quoted(name)
            ));
        }
        let named = self.skipped.iter().take(MOST_SKIPS_NAMED);
        lines.extend(named.map(|what| format!("skipped {what}")));
        if self.skipped.len() > MOST_SKIPS_NAMED {
            lines.push(format!("skipped {} rows in all", self.skipped.len()));
        }
        lines
    }

    fn skip(&mut self, text: &str, reason: &str) {
        self.skipped.push(format!("{}: {reason}", quoted(text)));
    }

    fn read_table(&mut self, table: &Table) -> Result<(), BadInput> {
        let header = table.header();
        let columns = name_columns(header);
        self.headings = columns
            .iter()
            .map(|&column| quoted(&header.cell(column)))
            .collect();
        let says_something = |row: &&Row| {
            let first = row.cell(0);
            row.filled() > 0 && !row::is_remark(&first) && !first.to_lowercase().starts_with("sep=")
        };
        let shown = |row: &Row| Vec::from_iter(row.cells().take(row.used_width())).join(",");
        let name_in = |row: &Row| {
            let parts: Vec<_> = columns
                .iter()
                .map(|&column| tidy(&row.cell(column)))
                .collect();
            parts.join(" ").trim().to_owned()
        };
        for title in table.titles().iter().filter(says_something) {
            self.skip(&shown(title), "it is above the header");
        }

        let rows: Vec<_> = table.rows().iter().filter(says_something).collect();
        if header.width() == 1 {
            let spelled = |row: &&Row| {
                let mut line = String::new();
                row.write(',', &mut line);
                line.trim().trim_matches(SEPARATORS).to_owned()
            };
            let lines: Vec<_> = rows.iter().map(spelled).collect();
            return self.take_whole_lines(lines.iter().map(String::as_str));
        }
        // With no other column there is nothing to sum up, and `Mean` is somebody's name.
        let may_be_summary = |row: &&&Row| {
            let key = name_key(&name_in(row));
            header.filled() > 1
                && (key.is_empty() || SUMMARIES.contains(&key.trim_end_matches(':')))
        };
        let first_summary = rows.len() - rows.iter().rev().take_while(may_be_summary).count();
        for (index, row) in rows.into_iter().enumerate() {
            let name = name_in(row);
            let key = name_key(&name);
            if key.is_empty() {
                self.skip(&shown(row), "it has no name");
            } else if index >= first_summary || key == POINTS_ROW {
                self.skip(&shown(row), "it sums up the table");
            } else if key == name_key(&name_in(header)) {
                self.skip(&shown(row), "it is a header");
            } else if row.used_width() > header.width() {
                refuse!(
                    "the row {} has more cells than the header. Put quotes around a name like \
                     \"Lee, Ann\", or give every column a heading",
                    quoted(&shown(row))
                );
            } else {
                self.names.push(name);
            }
        }
        Ok(())
    }

    fn read_lines(&mut self, text: &str) -> Result<(), BadInput> {
        let text = text.replace("\r\n", "\n");
        let lines: Vec<&str> = text
            .split(['\r', '\n'])
            .filter(|line| !row::is_remark(line) && row::declared_separator(line).is_none())
            .map(|line| line.trim().trim_matches(SEPARATORS))
            .collect();
        let mut blocks: Vec<_> = lines.split(|line| line.is_empty()).collect();
        blocks.retain(|block| !block.is_empty());
        if let [[first], next, ..] = blocks[..]
            && is_title(first, next)
        {
            self.skip(
                first,
                "it looks like a title. If it is a name, remove the empty line below it",
            );
            blocks.remove(0);
        }
        let lines = blocks.concat();
        if lines.iter().filter(|line| has_columns(line)).count() * 2 > lines.len() {
            refuse!(
                "it has columns, but none is headed 'name'. Its first row is {}.\n\
                 Head the column of names 'name', or two columns 'first name' and 'last name'",
                quoted(lines[0])
            );
        }
        self.take_whole_lines(lines.into_iter())
    }

    fn take_whole_lines<'a>(
        &mut self,
        lines: impl Iterator<Item = &'a str>,
    ) -> Result<(), BadInput> {
        for line in lines {
            if has_several_names(line) {
                refuse!(
                    "{} looks like several names. Give one name a line, or put quotes around it if it is one",
                    quoted(line)
                );
            }
            let name = tidy(&Row::split(line, '\n').cell(0));
            if LABELS.contains(&name_key(&name).trim_end_matches(':')) {
                self.skip(line, "it is a heading, not a name");
            } else if !name_key(&name).is_empty() {
                self.names.push(name);
            }
        }
        Ok(())
    }
}

/// Whether a first line that an empty line sets apart is a title. In a list with an empty line
/// after every name it is not, unless it alone has a digit or a colon, like `Class 3B`.
fn is_title(first: &str, next_block: &[&str]) -> bool {
    let is_label = |line: &str| line.contains(|c: char| c.is_ascii_digit() || c == ':');
    match next_block {
        [second] => is_label(first) && !is_label(second),
        _ => true,
    }
}

/// `Ann, Bo, Cy` is three names, but `King, Martin, Jr.` is one.
fn has_several_names(line: &str) -> bool {
    let is_suffix =
        |part: &&str| ["Jr", "Sr", "II", "III", "IV"].contains(&part.trim_matches([' ', '.']));
    !line.starts_with('"')
        && line
            .split(SEPARATORS)
            .filter(|part| !is_suffix(part))
            .count()
            > 2
}

/// `Lee, Ann` is one name, but `Ann,Lee` and `Ann, 1001` are cells.
fn has_columns(line: &str) -> bool {
    let is_surname_first = !line.replace(", ", "").contains(SEPARATORS)
        && !line.contains(|c: char| c.is_ascii_digit() || c == '@');
    let splits = |separator| Row::split(line, separator).filled() > 1;
    !is_surname_first && SEPARATORS.into_iter().any(splits)
}

/// A name as it should be shown, without the `'` that kept a spreadsheet from running it.
fn tidy(cell: &str) -> String {
    // A line break acts too, but it parts two words.
    let is_kept = |&c: &char| c.is_whitespace() || !(safe::acts(c) || c == '\u{feff}');
    let composed: String = cell.chars().filter(is_kept).nfc().collect();
    let name = composed.split_whitespace().collect::<Vec<_>>().join(" ");
    let unguarded = name
        .strip_prefix('\'')
        .filter(|rest| rest.starts_with(['=', '+', '-', '@']));
    unguarded.unwrap_or(&name).to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn class_list(bytes: &[u8]) -> Result<Vec<String>, BadInput> {
        ClassList::read(bytes).map(|list| list.names)
    }

    #[test]
    fn the_usual_exports_give_whole_names() {
        for list in [
            "First name,Last name,Email address\nAnn,Lee,a@example.org\nBo,Mean,b@example.org\n",
            "Student,ID,Section\n  Points Possible,,\nAnn Lee,1,A\nBo Mean,2,A\n",
            "Students\nid,Student Name\n1,Ann Lee\n2,Bo Mean\n,Total\n7,\n,Average:\n",
            "Full name,id\nAnn Lee,1\nFull name,id\nBo Mean,2\n",
            "Vorname;Name;Klasse\nAnn;Lee;3b\nBo;Mean;3b\n",
            "Last name, First name\nLee, Ann\nMean, Bo\n",
            "name,first,last\nAnn Lee,Ann,Lee\nBo Mean,,\n",
            "Algorithms\n\nAnn Lee\nBo Mean\n",
            "Class 3B\r\n\r\nAnn Lee\r\n\r\nBo Mean\r\n",
            "Ann Lee\n\nBo Mean\n",
            "Participants\nAnn Lee\nBo Mean\nTotal\n",
            "\u{202a}Ann Lee\u{202c}\n\u{2068}Bo\u{2028}Mean\u{2069}\n",
        ] {
            assert_eq!(
                class_list(list.as_bytes()).unwrap(),
                ["Ann Lee", "Bo Mean"],
                "{list}"
            );
        }
        for list in ["King, Al, Jr.\nMean\n", "name\nKing, Al, Jr.\nMean\n"] {
            assert_eq!(
                class_list(list.as_bytes()).unwrap(),
                ["King, Al, Jr.", "Mean"]
            );
        }
    }

    #[test]
    fn whatever_is_guessed_or_skipped_is_told() {
        let list = ClassList::read(b"Week 3\nname,id\nJos\xe9,1\n,2\nTotal,3\n").unwrap();
        assert_eq!(
            list.account(),
            [
                "read 1 name from the column 'name'",
                "guessed the encoding windows-1252: if 'José' is misspelled, save the list as UTF-8",
                "skipped 'Week 3': it is above the header",
                "skipped ',2': it has no name",
                "skipped 'Total,3': it sums up the table",
            ]
        );
    }

    #[test]
    fn what_would_be_garbled_is_refused() {
        let refusal = |list: &[u8]| class_list(list).unwrap_err().0;
        assert!(refusal(b"name,id\nLee, Ann,1\n").contains("more cells"));
        assert!(refusal(b"Ann, Bo, Cy\n").contains("several names"));
        assert!(refusal(b"\x41\x01u\0\n\0B\0o\0").contains("UTF-8"));
    }

    #[test]
    fn lists_and_tables_give_the_same_names() {
        for list in [
            "Lee, Ann\nZoë",
            "# Group 2\r\nStudents:\r\n\"Lee, Ann\",\r\n\r\n Zoe\u{308} \r\n",
            "name\nLee, Ann\nZoë\n",
            "sep=;\nGroup 2\n\nid;NAME \n1;Lee,\u{a0}Ann\n;\n2;Zoë\n3;Total\n",
            "```\nname\tid\n\"Lee,\nAnn\"\t1\nZoë\t2\n```\n",
        ] {
            assert_eq!(class_list(list.as_bytes()).unwrap(), ["Lee, Ann", "Zoë"]);
        }
    }

    #[test]
    fn a_legacy_code_page_is_recognised() {
        let names = ["Анна Петрова", "Борис Иванов"];
        let list = names.join("\n");
        let (bytes, _, _) = encoding_rs::WINDOWS_1251.encode(&list);
        assert_eq!(class_list(&bytes).unwrap(), names);
    }

    #[test]
    fn a_table_without_names_is_refused() {
        let refusal = |list: &str| class_list(list.as_bytes()).unwrap_err().0;
        assert!(refusal("id,email\n1,a@example.org\n").contains("none is headed 'name'"));
        assert!(refusal("name,id\n").contains("no names"));
        assert!(refusal("").contains("no names"));
    }
}
