//! The students in a class list: one name a line, or a table with a column of names.

use std::{
    collections::{HashMap, HashSet},
    sync::OnceLock,
};

use super::{
    headings::{NUMBER_HEADING, NameColumns, id_columns, tidy_id},
    lookup::{Index, id_key},
    name::{cell_key, name_key},
    row::{Row, SEPARATORS, is_padding},
    sheet::Sheet,
};
use crate::text::{BadInput, numeral::counted, refuse, safe::quoted};

/// Nobody's names, wherever they stand. The last is a row of Canvas's.
const LABELS: &str = "name,id,student id,email,participants,total,points possible";
/// The rows that Google Classroom puts above the students.
const OPENINGS: &str = "date,points";
/// Rows that sum up a table. A gradebook adds its new rows below them.
const SUMMARIES: &str = "total,totals,sum,average,class average,mean,median";
const MAX_STUDENTS: usize = 100_000;
const MOST_SKIPS_NAMED: usize = 10;

#[derive(Debug)]
pub struct Student {
    /// As the list has it. Namesakes have their login or ID added, `Ada Quill (aquill2)`, or else
    /// their number, `Ada Quill #2`.
    pub name: String,
    /// With nothing added.
    pub bare_name: String,
    /// Their row in the sheet.
    pub row: usize,
    /// Their logins, then e-mail addresses, then ID numbers.
    pub ids: Vec<Id>,
    /// What tells them from a namesake, if no ID does.
    pub number: Option<usize>,
}

#[derive(Debug)]
pub struct Id {
    /// Its column's [`heading_key`](super::heading_key).
    pub heading: &'static str,
    pub value: String,
    /// Whether it tells a student apart. `-` does not, nor does an address that a family shares.
    pub is_unique: bool,
}

impl Student {
    /// The name that they have while there is a namesake: `Ada Quill (aquill2)`.
    pub fn name_with_id(&self) -> Option<String> {
        let (name, id) = (&self.bare_name, &self.ids.first()?.value);
        Some(match id.parse::<u64>() {
            // `Ada Quill (2)` is what the class calls a second who joins under that name.
            Ok(_) => format!("{name} (#{id})"),
            Err(_) => format!("{name} ({id})"),
        })
    }

    fn has_own_id(&self) -> bool {
        self.ids.iter().any(|id| id.is_unique)
    }
}

#[derive(Debug, Default)]
pub struct ClassList {
    /// In the list's order.
    pub students: Vec<Student>,
    pub name_columns: NameColumns,
    /// The columns of the students' [`Id`]s, each with its heading's key.
    pub id_columns: Vec<(&'static str, usize)>,
    /// Each name's row in the sheet, by [`cell_key`]. It has those that are no student's too.
    rows: HashMap<String, usize>,
    pub(super) by_id: Index,
    /// These three are made when first needed.
    pub(super) by_key: OnceLock<Index>,
    pub(super) by_loose_key: OnceLock<Index>,
    pub(super) by_word: OnceLock<Index>,
    /// Where the names came from, and what was guessed.
    sources: Vec<String>,
    /// The first few rows that were passed over and why, and how many were.
    skipped: Vec<String>,
    skips: usize,
    /// What would give somebody a sheet under a wrong name. A gradebook can do with it.
    flaw: Option<String>,
}

impl ClassList {
    /// A list to hand out sheets to: no name in it is in doubt.
    #[cfg(test)]
    pub fn read(bytes: &[u8]) -> Result<Self, BadInput> {
        let list = Self::of(&Self::sheet(bytes)?)?;
        list.check_names()?;
        Ok(list)
    }

    /// Refuses a list in which a name is in doubt, since a sheet depends on the name.
    pub fn check_names(&self) -> Result<(), BadInput> {
        self.flaw.clone().map(BadInput).map_or(Ok(()), Err)
    }

    /// Reads a file as a table with a column of names. A bare list is given the header `name`.
    pub fn sheet(bytes: &[u8]) -> Result<Sheet, BadInput> {
        let mut sheet = Sheet::read(bytes, |row| NameColumns::under(row).is_some())?;
        if sheet.header().width() > 0 {
            return Ok(sheet);
        }
        let rows = || sheet.rows().iter().filter(|row| !row.is_remark());
        let first = rows().next().map_or("", Row::text);
        if rows().filter(|row| has_columns(row)).count() * 2 > rows().count() {
            refuse!(
                "it has columns, but none is headed 'name'. Its first row is {}.\n\
                 Head the column of names 'name', or two columns 'first name' and 'last name'",
                quoted(first)
            );
        }
        sheet.add_header("name", title_rows(&sheet));
        Ok(sheet)
    }

    /// The students in a [`sheet`](Self::sheet).
    pub fn of(sheet: &Sheet) -> Result<Self, BadInput> {
        let header = sheet.header();
        let mut list = Self {
            name_columns: NameColumns::under(header).unwrap_or_default(),
            id_columns: id_columns(header),
            ..Self::default()
        };
        for (row, name) in list.named_rows(sheet)? {
            list.add(row, name, &sheet.rows()[row]);
        }
        for (key, places) in list.by_id.iter().filter(|(_, places)| places.len() > 1) {
            for &place in places {
                for id in &mut list.students[place].ids {
                    id.is_unique &= id_key(id.heading, &id.value) != *key;
                }
            }
        }
        list.tell_namesakes_apart(sheet);
        list.note_sources(sheet);
        Ok(list)
    }

    /// The row with this name, whether or not it is a student's. Of namesakes, the first.
    pub fn row_of(&self, name: &str) -> Option<usize> {
        self.rows.get(&cell_key(name)).copied()
    }

    /// The row with this name, if it is no student's.
    pub fn other_row(&self, name: &str) -> Option<usize> {
        self.row_of(name)
            .filter(|&row| self.student_in(row).is_none())
    }

    /// Whose row of the sheet this is.
    pub fn student_in(&self, row: usize) -> Option<&Student> {
        let place = self.students.binary_search_by_key(&row, |it| it.row).ok()?;
        Some(&self.students[place])
    }

    /// How the list was read, in a few lines for the teacher to check.
    pub fn account(&self) -> Vec<String> {
        let mut lines = [&self.sources[..], &self.skipped].concat();
        if self.skips > MOST_SKIPS_NAMED {
            lines.push(format!("skipped {} rows in all", self.skips));
        }
        lines
    }

    /// The rows that are students', each with its name.
    fn named_rows(&mut self, sheet: &Sheet) -> Result<Vec<(usize, String)>, BadInput> {
        for title in sheet.titles().iter().filter(|row| !row.is_remark()) {
            self.skip(title, "it looks like a title");
        }
        let (header, columns) = (sheet.header(), self.name_columns.clone());
        let name_in = |row: &Row| columns.name_in(row, header);
        let heading = name_key(&name_in(header));
        // With no other column there is nothing to sum up, and `Mean` is somebody's name.
        let is_label = |name: &str, words| header.filled() > 1 && is_among(name, words);
        let mut named = Vec::new();
        for (index, row) in sheet.rows().iter().enumerate() {
            let name = name_in(row);
            // Whoever joins as `# 7` gets a row that reads as a comment, and it must be found again.
            // But `# 1001,Ann Lee` is no longer Ann's row.
            if !row.is_remark() || row.text().trim_matches(is_padding).starts_with(&name) {
                self.rows.entry(cell_key(&name)).or_insert(index);
            }
            let is_opening = named.is_empty() && is_label(&name, OPENINGS);
            let is_no_student = is_opening || is_label(&name, SUMMARIES) || is_among(&name, LABELS);
            if row.is_remark() {
                // It is passed over without a word.
            } else if name_key(&name).is_empty() {
                self.skip(row, "it has no name");
            } else if is_no_student || name_key(&name) == heading {
                self.skip(row, "it is no student");
            } else {
                self.flaw = self.flaw.take().or_else(|| flaw_in(row, header));
                named.push((index, name));
            }
            if self.rows.len().max(named.len()) > MAX_STUDENTS {
                refuse!("it has too many names: the limit is 100,000");
            }
        }
        Ok(named)
    }

    fn add(&mut self, row: usize, name: String, cells: &Row) {
        let mut ids = Vec::new();
        for &(heading, column) in &self.id_columns {
            let value = tidy_id(&cells.cell(column));
            let is_unique = value.contains(char::is_alphanumeric);
            if is_unique {
                let places = self.by_id.entry(id_key(heading, &value)).or_default();
                places.push(self.students.len());
            }
            if !value.is_empty() {
                ids.push(Id {
                    heading,
                    value,
                    is_unique,
                });
            }
        }
        self.students.push(Student {
            bare_name: name.clone(),
            name,
            row,
            ids,
            number: None,
        });
    }

    /// Adds an ID or a number to each name that several have.
    fn tell_namesakes_apart(&mut self, sheet: &Sheet) {
        let column = sheet.header().column(&[NUMBER_HEADING]);
        let written = |row: usize| cell_key(&sheet.rows()[row].cell(column?)).parse().ok();
        let mut namesakes: HashMap<String, Vec<usize>> = HashMap::new();
        let mut taken = HashSet::new();
        for student in &mut self.students {
            let key = cell_key(&student.name);
            if let (Some(number), false) = (written(student.row), student.has_own_id())
                && taken.insert((key.clone(), number))
            {
                student.number = Some(number);
            }
            namesakes.entry(key).or_default().push(student.row);
        }
        for student in &mut self.students {
            let key = cell_key(&student.name);
            let twins = &namesakes[&key];
            let with_id = student.name_with_id();
            if let Some(number) = student.number {
                student.name += &format!(" #{number}");
            } else if twins.len() == 1 {
                continue;
            } else if let Some(name) = with_id.filter(|it| !self.rows.contains_key(&cell_key(it))) {
                student.name = name;
            } else {
                self.flaw.get_or_insert(format!(
                    "{} is in it twice, and a sheet depends on the name. \
                     If they are two people, add something to one name, such as an initial",
                    quoted(&student.name)
                ));
                let mut number = twins.partition_point(|&twin| twin <= student.row);
                while !taken.insert((key.clone(), number)) {
                    number += 1;
                }
                student.name += &format!(" #{number}");
                student.number = (!student.has_own_id()).then_some(number);
            }
            self.rows.insert(cell_key(&student.name), student.row);
        }
    }

    fn note_sources(&mut self, sheet: &Sheet) {
        let heading = |&column: &usize| quoted(&sheet.header().cell(column));
        let place = match &Vec::from_iter(self.name_columns.0.iter().map(heading))[..] {
            _ if sheet.header().width() == 1 => ", one a line".to_owned(),
            [heading] => format!(" from the column {heading}"),
            parts => format!(" from the columns {}", parts.join(" and ")),
        };
        let count = counted(self.students.len() as u64, "name");
        self.sources.push(format!("read {count}{place}"));
        let example = self.students.iter().find(|it| !it.name.is_ascii());
        if let Some((encoding, student)) = sheet.guessed_encoding().zip(example) {
            self.sources.push(format!(
                "guessed the encoding {encoding}: if {} is misspelled, save the list as UTF-8",
                quoted(&student.name)
            ));
        }
    }

    fn skip(&mut self, row: &Row, reason: &str) {
        self.skips += 1;
        if self.skips <= MOST_SKIPS_NAMED {
            let text = quoted(row.text().trim_end_matches(SEPARATORS));
            self.skipped.push(format!("skipped {text}: {reason}"));
        }
    }
}

/// Whether a name is one of `words`.
fn is_among(name: &str, words: &str) -> bool {
    let key = name_key(name);
    let word = key.trim_end_matches(':');
    words.split(',').any(|it| it == word)
}

/// How many rows of a bare list come before its names. A first line that an empty line sets apart
/// is a title. In a list with an empty line after every name it is not, unless it alone has a digit
/// or a colon, like `Class 3B`.
fn title_rows(sheet: &Sheet) -> usize {
    let rows = sheet.rows();
    let is_in_labels = |c: char| c.is_ascii_digit() || c == ':';
    let is_label = |row: usize| rows[row].text().contains(is_in_labels);
    let mut lines = (0..rows.len()).filter(|&row| !rows[row].is_remark());
    let (Some(first), Some(second)) = (lines.next(), lines.next()) else {
        return 0;
    };
    let is_set_apart = |above: usize, row| (above + 1..=row).any(|it| sheet.follows_gap(it));
    let third = lines.next();
    let begins_block = third.is_some_and(|third| !is_set_apart(second, third));
    let is_title = begins_block || (is_label(first) && !is_label(second));
    match is_set_apart(first, second) && is_title {
        true => second,
        false => 0,
    }
}

/// `Lee, Ann` is one name, but `Ann,Lee` and `Ann, 1001` are cells.
fn has_columns(row: &Row) -> bool {
    let line = row.text().trim().trim_matches(SEPARATORS);
    let is_one_cell =
        line.starts_with('"') && line.matches('"').count() == 2 && line.ends_with('"');
    let is_surname_first = !line.replace(", ", "").contains(SEPARATORS)
        && !line.contains(|c: char| c.is_ascii_digit() || c == '@');
    line.contains(SEPARATORS) && !is_one_cell && !is_surname_first
}

/// Why the name in a row may be only a part of one, or several.
fn flaw_in(row: &Row, header: &Row) -> Option<String> {
    let line = row.text().trim().trim_matches(SEPARATORS);
    // `Ann, Bo, Cy` is three names, but `King, Martin, Jr.` is one.
    let is_suffix =
        |part: &&str| ["Jr", "Sr", "II", "III", "IV"].contains(&part.trim_matches([' ', '.']));
    let parts = line.split(SEPARATORS).filter(|part| !is_suffix(part));
    let flaw = match header.width() {
        1 if !line.starts_with('"') && parts.count() > 2 => {
            "looks like several names. Give one name a line, or put quotes around it if it is one"
        }
        2.. if row.used_width() > header.width() => {
            "has more cells than the header. Put quotes around a name like \"Lee, Ann\", or give every column a heading"
        }
        _ => return None,
    };
    Some(format!("{} {flaw}", quoted(line)))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn class_list(bytes: &[u8]) -> Result<Vec<String>, BadInput> {
        let students = ClassList::read(bytes)?.students;
        Ok(students.into_iter().map(|student| student.name).collect())
    }

    #[test]
    fn a_comment_is_the_row_of_nobody_but_a_guest_named_like_one() {
        let list = ClassList::read(b"id,name\n# 1,Ann Lee\n# 2,Bo\n3,Ann Lee\n,# 7\n").unwrap();
        let rows = ["Ann Lee", "Bo", "# 7"].map(|name| list.row_of(name));
        assert_eq!(rows, [Some(2), None, Some(3)]);
    }

    #[test]
    fn the_usual_exports_give_whole_names() {
        for list in [
            "First name,Last name,Email address\nAnn,Lee,a@example.org\nBo,Mean,b@example.org\n",
            "Student,ID,Section\n  Points Possible,,\nAnn Lee,1,A\nBo Mean,2,A\n",
            "Students\nid,Student Name\n1,Ann Lee\n2,Bo Mean\n,Total\n7,\n,Average:\n",
            "name,mark\nAnn Lee,1\nAverage,1\nBo Mean,\n",
            "Full name,id\nAnn Lee,1\nFull name,id\nBo Mean,2\n",
            "Vorname;Name;Klasse\nAnn;Lee;3b\nBo;Mean;3b\n",
            "Last name, First name\nLee, Ann\nMean, Bo\n",
            "name,first,last\nAnn Lee,Ann,Lee\nBo Mean,,\n",
            "Algorithms\n\nAnn Lee\nBo Mean\n",
            "Class 3B\r\n\r\nAnn Lee\r\n\r\nBo Mean\r\n",
            "Ann Lee\n\nBo Mean\n",
            "Last Name,First Name,Lab\nDate,,5 Jan\nPoints,,10\nLee,Ann,8\nMean,Bo,\n",
            "#,name\n#1,Ann Lee\n#2,Bo Mean\n",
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
                "skipped 'Week 3': it looks like a title",
                "skipped ',2': it has no name",
                "skipped 'Total,3': it is no student",
            ]
        );
    }

    #[test]
    fn what_would_be_garbled_is_refused() {
        let refusal = |list: &[u8]| class_list(list).unwrap_err().0;
        assert!(refusal(b"name,id\nLee, Ann,1\n").contains("more cells"));
        assert!(refusal(b"Ann, Bo, Cy\n").contains("several names"));
        assert!(refusal(b"name,id\nAnn,1\nANN,1\n").contains("twice"));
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
    fn a_student_is_found_by_whatever_their_row_holds() {
        let list = "Student,ID,Username,Email\n\"O'Quill, Ada\",#007,#aquill,ada.q@example.org\n\
                    Li Wei,8,,\nWei Li,9,,\nZoë Rook,10,zrook,\nZoë Rook,11,,\n";
        let list = ClassList::read(list.as_bytes()).unwrap();
        for typed in [
            "ada oquill",
            "O’QUILL, Ada",
            "7",
            "#007",
            "aquill",
            "ada.q",
            "ada.q@example.org",
        ] {
            assert_eq!(list.identify(typed), Some(0), "{typed}");
        }
        for (place, student) in list.students.iter().enumerate() {
            assert_eq!(list.identify(&student.name), Some(place));
        }
        assert_eq!(
            ["ada", "zoë rook", ""].map(|it| list.identify(it)),
            [None; 3]
        );
        assert_eq!(list.matching("wei li").len(), 2);
        let name = |place: usize| &*list.students[place].name;
        let resembling = |typed| Vec::from_iter(list.resembling(typed).into_iter().map(name));
        assert_eq!(resembling("zoe"), ["Zoë Rook (zrook)", "Zoë Rook (#11)"]);
        assert_eq!(resembling("quill"), ["O'Quill, Ada"]);
        assert!(resembling("ada rook").is_empty() && resembling("-").is_empty());
    }

    #[test]
    fn accents_and_a_domain_do_not_matter_where_one_row_fits() {
        let list = "name,login\nZoë Müller,zm\nLê,a\nLệ,b\nSøren Łuk,c@uni.example\n";
        let list = ClassList::read(list.as_bytes()).unwrap();
        for (typed, place) in [
            ("Zoe Muller", Some(0)),
            ("zm@uni.example", Some(0)),
            ("Lệ", Some(2)),
            ("le", None),
            ("luk soren", Some(3)),
            ("c@mail.uni.example", Some(3)),
        ] {
            assert_eq!(list.identify(typed), place, "{typed}");
        }
    }

    #[test]
    fn an_id_is_found_however_a_spreadsheet_has_grouped_its_digits() {
        let list = "name;id\nA;9,001\nB;1.009.000\nC;9\u{a0}003\nD;9004.00\nE;a.bcd\n";
        let list = ClassList::read(list.as_bytes()).unwrap();
        for (place, typed) in ["9001", "1009000", "9003", "9004", "a.bcd"]
            .iter()
            .enumerate()
        {
            assert_eq!(list.identify(typed), Some(place), "{typed}");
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
    }
}
