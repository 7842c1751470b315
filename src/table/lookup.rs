//! Which students of a class list a name, a login, an e-mail address or an ID means.

use std::collections::HashMap;

use super::{
    class_list::{ClassList, Student},
    headings::tidy_id,
    name::{cell_key, loose_key, name_key, plain_words, typed_key},
};

/// The places in a list's `students` of those who go by each key.
pub(super) type Index = HashMap<String, Vec<usize>>;

impl ClassList {
    /// The places in `students` of everyone whose name, login, e-mail address or ID was typed. If
    /// that is nobody, accents and the part of an address after the `@` are left out.
    pub fn matching(&self, typed: &str) -> &[usize] {
        let exact = self
            .by_key
            .get_or_init(|| self.index(|way| vec![typed_key(way)]));
        let found = exact.get(&typed_key(typed)).or_else(|| {
            let loose = self
                .by_loose_key
                .get_or_init(|| self.index(|way| vec![loose_key(way)]));
            loose.get(&loose_key(typed))
        });
        found.map_or(&[], Vec::as_slice)
    }

    /// The place in `students` of the one whom `typed` can only mean. Where Li Wei and Wei Li are
    /// both listed, each is found by their own order.
    pub fn identify(&self, typed: &str) -> Option<usize> {
        let is_spelled_so =
            |&&place: &&usize| name_key(&self.students[place].name) == name_key(typed);
        match self.matching(typed) {
            [only] => Some(*only),
            several => several.iter().find(is_spelled_so).copied(),
        }
    }

    /// The places of everyone who has each of the typed words, accents aside.
    pub fn resembling(&self, typed: &str) -> Vec<usize> {
        let words = |way: &str| [name_key(way), typed_key(way)].map(|key| plain_words(&key));
        let index = self
            .by_word
            .get_or_init(|| self.index(|way| words(way).concat()));
        let wanted = plain_words(&typed_key(typed));
        let having = |word| index.get(word).map_or(&[][..], Vec::as_slice);
        let rarest = wanted.iter().map(having).min_by_key(|places| places.len());
        let mut places = rarest.unwrap_or_default().to_vec();
        places.retain(|place| {
            wanted
                .iter()
                .all(|word| having(word).binary_search(place).is_ok())
        });
        places
    }

    /// The places of everyone with this value in one column, which goes by its
    /// [`heading_key`](super::heading_key): `id`, `username`.
    pub fn with_id(&self, heading: &str, value: &str) -> &[usize] {
        let found = self.by_id.get(&id_key(heading, &tidy_id(value)));
        found.map_or(&[], Vec::as_slice)
    }

    fn index(&self, keys: impl Fn(&str) -> Vec<String>) -> Index {
        let mut index = Index::new();
        for (place, student) in self.students.iter().enumerate() {
            for key in student.ways().iter().flat_map(|way| keys(way)) {
                let places = index.entry(key).or_default();
                if places.last() != Some(&place) {
                    places.push(place);
                }
            }
        }
        index.remove("");
        index
    }
}

impl Student {
    /// All that they may go by.
    fn ways(&self) -> Vec<String> {
        let mut ways = vec![self.name.clone(), self.bare_name.clone()];
        ways.extend(self.name_with_id());
        for id in &self.ids {
            ways.extend(id.value.split_once('@').map(|(user, _)| user.to_owned()));
            ways.push(id.value.clone());
        }
        ways
    }
}

pub(super) fn id_key(heading: &str, value: &str) -> String {
    format!("{heading} {}", cell_key(value))
}
