//! Who a student is, whatever becomes of their row.

use std::collections::{BTreeMap, HashMap};

use serde::{Deserialize, Serialize};

use crate::table::{ClassList, Student, cell_key, loose_key};

/// A student as a class list last had them, or as they joined without one.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Identity {
    pub name: String,
    /// The IDs, logins and e-mail addresses that were theirs alone, by heading.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub ids: BTreeMap<String, String>,
}

/// What an identity's spellings share: `ANN` and `ann` are one student.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct StudentKey(String);

/// What has become of each identity whose row has changed.
pub type Corrections = HashMap<StudentKey, Identity>;

impl Identity {
    /// Someone of whom only a name is known.
    pub fn named(name: &str) -> Self {
        Self {
            name: name.to_owned(),
            ids: BTreeMap::new(),
        }
    }

    pub fn of(student: &Student) -> Self {
        let own = student.ids.iter().filter(|id| id.is_unique);
        let ids = BTreeMap::from_iter(own.map(|id| (id.heading.to_owned(), id.value.clone())));
        let name = match ids.is_empty() {
            // This has a namesake's number.
            true => student.name.clone(),
            false => student.bare_name.clone(),
        };
        Self { name, ids }
    }

    /// Keys sort by name.
    pub fn key(&self) -> StudentKey {
        let mut key = cell_key(&self.name);
        for (heading, value) in &self.ids {
            key.extend(["\n", heading, " ", &cell_key(value)]);
        }
        StudentKey(key)
    }

    /// Their row in a list that may have changed since.
    pub fn find_in<'a>(&self, list: &'a ClassList) -> Option<&'a Student> {
        self.find_by_id(list).or_else(|| self.find_by_name(list))
    }

    /// The row that has the most of their IDs, each under its heading.
    pub(super) fn find_by_id<'a>(&self, list: &'a ClassList) -> Option<&'a Student> {
        let with_each = self.ids.iter().map(|(key, value)| list.with_id(key, value));
        let places: Vec<usize> = with_each.flatten().copied().collect();
        let best = places.iter().rev().max_by_key(|&&place| {
            let shared = places.iter().filter(|&&it| it == place).count();
            (shared, list.students[place].bare_name == self.name)
        });
        Some(&list.students[*best?])
    }

    /// Their name before a namesake came, and made them number 1.
    pub(super) fn name_when_alone(&self) -> &str {
        self.name.strip_suffix(" #1").unwrap_or(&self.name)
    }

    /// The one row with their name that is not, by its IDs, somebody else's.
    fn find_by_name<'a>(&self, list: &'a ClassList) -> Option<&'a Student> {
        let with_name =
            |name| Vec::from_iter(list.matching(name).iter().map(|&it| &list.students[it]));
        let mut rows = with_name(&self.name);
        if rows.is_empty() {
            // A stale save may have neither the namesake nor the numbers.
            rows = with_name(self.name_when_alone());
            rows.retain(|row| row.number.is_none());
        }
        rows.retain(|row| self.shares_id_with(row) || !self.differs_in_id_from(row));
        let name = cell_key(&self.name);
        prefer(&mut rows, |row| self.shares_id_with(row));
        prefer(&mut rows, |row| cell_key(&row.name) == name);
        prefer(&mut rows, |row| cell_key(&row.bare_name) == name);
        match rows[..] {
            [only] => Some(only),
            // Whoever had the name before a namesake came has the lowest number.
            _ if self.ids.is_empty() => {
                rows.retain(|row| row.number.is_some());
                rows.into_iter().min_by_key(|row| row.number)
            }
            _ => None,
        }
    }

    /// Under any heading: a list's `id` may be an export's `SIS User ID`.
    fn shares_id_with(&self, row: &Student) -> bool {
        let theirs = Vec::from_iter(row.ids.iter().map(|id| loose_key(&id.value)));
        self.ids.values().any(|id| theirs.contains(&loose_key(id)))
    }

    fn differs_in_id_from(&self, row: &Student) -> bool {
        let mut own = row.ids.iter().filter(|id| id.is_unique);
        own.any(|id| self.ids.contains_key(id.heading))
    }
}

/// Keeps the rows that are better, if any is.
fn prefer(rows: &mut Vec<&Student>, is_better: impl Fn(&Student) -> bool) {
    if rows.iter().any(|row| is_better(row)) {
        rows.retain(|row| is_better(row));
    }
}
