//! What the name of a file in a course site's download says of the student who sent it.

use std::{collections::HashMap, sync::LazyLock};

use regex_lite::Regex;

use super::export::Export;
use crate::table::heading_key;

/// A site's download of submissions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Site {
    Moodle,
    Blackboard,
    D2l,
    Canvas,
}

/// How each site starts a file's path. Canvas's is the loosest, so it comes last.
const NAMES: [(Site, &str); 4] = [
    // `Ada Quill_11_assignsubmission_file/hanoi.py`, also with `_/` or `_` before the file.
    (
        Site::Moodle,
        r"^(?<name>[^/]*)_(?<id>\d+)_assignsubmission_[a-z]+(?:_?/|_)",
    ),
    // `Lab 1_aquill_attempt_2026-01-05-10-00-00_hanoi.py`, and a receipt that ends `00.txt`.
    (
        Site::Blackboard,
        r"^(?<id>[^/]+)_attempt_\d{4}(?:-\d\d){5}(?:_|(?<receipt>\.txt$))",
    ),
    // `123456-78901 - Ada Quill - Jan 5, 2026 1000 AM - hanoi.py`, also with `/` before the file.
    (
        Site::D2l,
        r"^(?<id>\d+)-\d+ - (?<name>[^/]+?) - [^/]*?\d[^/]*?(?: - |/)",
    ),
    // `quillada_LATE_101_5001_hanoi.py`, or `quillada_101_text.html` for a typed entry.
    (
        Site::Canvas,
        r"^(?<name>[^/]*?)_(?<late>(?i:late)_)?(?<id>\d+)_(?:\d+_|(?:text|link)\.html$)",
    ),
];

static PATTERNS: LazyLock<[(Site, Regex); 4]> = LazyLock::new(|| {
    NAMES.map(|(site, pattern)| (site, Regex::new(pattern).expect("the table is well formed")))
});

/// Whose a file is. All of one student's files have the same.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Sender {
    /// None for a file or folder that is just named after its student, like `aquill.py`.
    pub site: Option<Site>,
    name: String,
    /// The site's own. Blackboard's is the assignment's title, `_`, and the user name.
    id: String,
}

/// The start of a file's path, which names its student.
#[derive(Clone, Debug)]
pub struct Label {
    pub sender: Sender,
    /// A site takes back a file whose name starts so.
    pub prefix: String,
    pub is_late: bool,
    /// The site wrote the file, and not the student.
    pub is_receipt: bool,
}

impl Label {
    /// `path` starts at the top of the download, with `/` after each folder.
    pub fn of(path: &str) -> Self {
        for (site, pattern) in &*PATTERNS {
            let Some(found) = pattern.captures(path) else {
                continue;
            };
            let part = |name| found.name(name).map_or("", |it| it.as_str()).to_owned();
            return Self {
                sender: Sender {
                    site: Some(*site),
                    name: part("name"),
                    id: part("id"),
                },
                prefix: found[0].to_owned(),
                is_late: found.name("late").is_some(),
                is_receipt: found.name("receipt").is_some(),
            };
        }
        let folder_or_stem = path.split_once('/').or(path.rsplit_once('.'));
        let name = folder_or_stem.map_or(path, |(name, _)| name);
        Self {
            sender: Sender {
                site: None,
                name: name.to_owned(),
                id: String::new(),
            },
            prefix: format!("{name}_"),
            is_late: false,
            is_receipt: false,
        }
    }

    /// The student's own name for the file at `path`. Canvas makes `helper-1.py` of one sent again.
    pub fn own_name(&self, path: &str) -> String {
        let name = match path.strip_prefix(&self.prefix) {
            Some(name) if self.sender.site.is_some() && !name.is_empty() => name,
            _ => path,
        };
        let (stem, extension) = name.rsplit_once('.').unwrap_or_default();
        match (self.sender.site, stem.rsplit_once('-')) {
            (Some(Site::Canvas), Some((stem, copy))) if copy.parse::<u8>().is_ok() => {
                format!("{stem}.{extension}")
            }
            _ => name.to_owned(),
        }
    }
}

/// Who in the class list a sender is.
#[derive(Clone, PartialEq, Eq)]
pub enum Match {
    /// The student at this place.
    One(usize),
    Nobody,
    /// The places of those whom it could be.
    Namesakes(Vec<usize>),
}

impl Match {
    fn among(places: &[usize]) -> Self {
        match places {
            [] => Self::Nobody,
            [place] => Self::One(*place),
            _ => Self::Namesakes(places.to_vec()),
        }
    }
}

impl Export {
    pub fn students_of(&self, senders: &[&Sender]) -> Vec<Match> {
        let participant = self.participant_label();
        let found = senders
            .iter()
            .map(|it| self.student_of(it, participant.as_ref()));
        let mut found: Vec<_> = found.collect();
        // Two people whom the site tells apart are not one row, even if the list has lost a namesake.
        let mut first_to_fit = HashMap::new();
        for (index, sender) in senders.iter().enumerate() {
            if let (&Match::One(place), Some(_)) = (&found[index], sender.site) {
                let first = *first_to_fit.entry(place).or_insert(index);
                if senders[first].id != sender.id {
                    found[first] = Match::Namesakes(vec![place]);
                    found[index] = Match::Namesakes(vec![place]);
                }
            }
        }
        found
    }

    /// A worksheet's ID column, and the word before each number in it: `Participant `.
    fn participant_label(&self) -> Option<(String, String)> {
        let column = self.worksheet()?.identifier;
        let first = self.sheet.rows()[self.list.students.first()?.row].cell(column);
        let word = first.trim_end_matches(|c: char| c.is_ascii_digit());
        Some((
            heading_key(&self.sheet.header().cell(column)),
            word.to_owned(),
        ))
    }

    fn student_of(&self, sender: &Sender, participant: Option<&(String, String)>) -> Match {
        let (list, Sender { site, name, id }) = (&self.list, sender);
        match (site, participant) {
            // A teacher's own `alee_3_1_hanoi.py` looks like Canvas's, and its 3 is nobody's ID.
            (Some(Site::Canvas), _) if self.is_canvas() => Match::among(list.with_id("id", id)),
            (Some(Site::Moodle), Some((heading, word))) => {
                Match::among(list.with_id(heading, &format!("{word}{id}")))
            }
            // Both the title and the user name may have a `_` of their own.
            (Some(Site::Blackboard), _) => {
                let endings = id.match_indices('_').map(|(at, _)| &id[at + 1..]);
                let mut found = endings.map(|user| list.with_id("username", user));
                Match::among(found.find(|places| !places.is_empty()).unwrap_or_default())
            }
            (Some(Site::Moodle | Site::D2l | Site::Canvas) | None, _) => {
                let spaced = name.replace(['_', '-', '.'], " ");
                let name = if list.matching(name).is_empty() {
                    &spaced
                } else {
                    name
                };
                list.identify(name)
                    .map_or(Match::among(list.matching(name)), Match::One)
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_sites_names_give_the_student_and_the_students_own_name_for_the_file() {
        use Site::*;
        for (prefix, site, name, id) in [
            ("quillada_101_5001_", Canvas, "quillada", "101"),
            ("quillada_LATE_101_5001_", Canvas, "quillada", "101"),
            (
                "van_quill--ada_late_101_5001_",
                Canvas,
                "van_quill--ada",
                "101",
            ),
            (
                "Ada Quill_11_assignsubmission_file/",
                Moodle,
                "Ada Quill",
                "11",
            ),
            (
                "Ada Quill_11_assignsubmission_file_/",
                Moodle,
                "Ada Quill",
                "11",
            ),
            (
                "Ada Quill_11_assignsubmission_file_",
                Moodle,
                "Ada Quill",
                "11",
            ),
            (
                "Lab_1_2_a_quill_attempt_2026-01-05-10-00-00_",
                Blackboard,
                "",
                "Lab_1_2_a_quill",
            ),
            (
                "123456-78901 - Ada Quill-Lee - Jan 5, 2026 1000 AM - ",
                D2l,
                "Ada Quill-Lee",
                "123456",
            ),
            (
                "123456-78901 - Ada Quill - 5 January, 2026 10:00/",
                D2l,
                "Ada Quill",
                "123456",
            ),
        ] {
            for file in ["hanoi.py", "hw_1_2_final - Copy.py"] {
                let label = Label::of(&format!("{prefix}{file}"));
                let Sender {
                    site: found,
                    name: found_name,
                    id: found_id,
                } = &label.sender;
                assert_eq!((*found, &**found_name, &**found_id), (Some(site), name, id));
                assert_eq!(label.prefix, prefix);
                assert_eq!(label.is_late, prefix.to_lowercase().contains("_late_"));
            }
        }
    }

    #[test]
    fn any_other_file_is_its_folders_or_else_its_own() {
        for path in [
            "a.quill.py",
            "a.quill/hanoi.py",
            "a.quill/src/hw_1_2_final.py",
        ] {
            let sender = Label::of(path).sender;
            assert_eq!((sender.site, sender.name.as_str()), (None, "a.quill"));
        }
    }
}
