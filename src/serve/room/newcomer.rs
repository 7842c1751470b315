//! Which row of the class list a user name means. Nobody gets a row by a guess: where there is a
//! doubt they are asked, or else get a new one.

use std::{num::NonZeroU8, sync::Arc};

use unicode_width::UnicodeWidthChar;

use crate::{
    gradebook::Identity,
    serve::limits,
    table::{ClassList, cell_key},
    text::safe::printable,
};

/// A longer menu would show too much of the list.
const MOST_CHOICES: usize = 3;

#[derive(Clone)]
pub struct Newcomer {
    /// The user name, without the `+2` of `ann+2`.
    pub typed: String,
    /// The name of their row.
    pub name: String,
    pub identity: Identity,
    /// Which of those who share that name they are, if that is settled. `ann+2` asks for the
    /// second, since OpenSSH refuses to send `ann (2)`.
    pub nth: Option<u64>,
    /// The rows that may be theirs, each with its name, if they have to be asked.
    pub choices: Vec<(String, Identity)>,
    /// They have said that the window which has their seat is their own.
    pub takes_over: bool,
}

impl Newcomer {
    pub fn new(user: &str, list: Option<Arc<ClassList>>) -> Self {
        let list = list.unwrap_or_default();
        let numbered = user
            .rsplit_once('+')
            .filter(|_| list.matching(user).is_empty());
        let (user, nth) = match numbered.map(|(user, nth)| (user, nth.parse::<NonZeroU8>())) {
            Some((user, Ok(nth))) => (user, Some(nth.get().into())),
            _ => (user, None),
        };
        let typed = shown(user);
        let mut newcomer = Self {
            name: typed.clone(),
            identity: Identity::named(&typed),
            typed,
            nth,
            choices: Vec::new(),
            takes_over: false,
        };
        let row = |&place: &usize| {
            let student = &list.students[place];
            (student.name.clone(), Identity::of(student))
        };
        let mut rows = list.matching(user).to_vec();
        if let [only] = rows[..] {
            (newcomer.name, newcomer.identity) = row(&only);
            return newcomer;
        }
        // Their new row must not pass for one of the list's, or for a row like `Points`.
        if !rows.is_empty() || list.row_of(user).is_some() {
            newcomer.nth = nth.max(Some(2));
        } else {
            rows = list.resembling(user);
        }
        if rows.len() <= MOST_CHOICES {
            newcomer.choices = rows.iter().map(row).collect();
        }
        newcomer
    }

    /// Takes one of the `choices`, counted from 1. Any other number is none of them.
    pub fn choose(&mut self, number: usize) {
        if let Some(choice) = self.choices.get(number.wrapping_sub(1)) {
            (self.name, self.identity) = choice.clone();
            self.nth = Some(1);
        }
    }

    /// Takes their answer to whether it is they who have the seat already.
    pub fn answer_whether_seated(&mut self, is_them: bool) {
        self.takes_over = is_them;
        if !is_them {
            self.nth = Some(2);
        }
    }

    /// Who they are as the `nth` with their name.
    pub fn identity(&self, nth: u64) -> Identity {
        match nth {
            1 => self.identity.clone(),
            _ => Identity::named(&format!("{} ({nth})", self.name)),
        }
    }
}

/// A user name, cut to fit and never blank.
fn shown(user: &str) -> String {
    let mut name = printable(user.trim());
    let mut columns = 0;
    name.retain(|c| {
        columns += c.width().unwrap_or(0).max(1);
        columns <= limits::NAME_COLUMNS
    });
    if cell_key(&name).is_empty() {
        "student".clone_into(&mut name);
    }
    name
}

#[cfg(test)]
mod tests {
    use super::*;

    fn newcomer(user: &str) -> Newcomer {
        let list = "name,id\nPoints,\nGroup+2,1\nGroup,2\nAda Quill,3\nAda Quill,4\nZoë Rook,5\n\
                    Li A,\nLi B,\nLi C,\nLi D,\n";
        Newcomer::new(
            user,
            Some(Arc::new(ClassList::read(list.as_bytes()).unwrap())),
        )
    }

    #[test]
    fn a_name_is_cut_to_fit_and_is_never_blank() {
        assert_eq!(shown("\u{200b}"), "student");
        assert_eq!(shown(&"山".repeat(40)), "山".repeat(32));
    }

    #[test]
    fn a_row_is_given_only_to_one_whom_it_alone_fits() {
        for (user, name, nth, choices) in [
            ("rook zoë", "Zoë Rook", None, 0),
            ("4", "Ada Quill (#4)", None, 0),
            ("5+2", "Zoë Rook", Some(2), 0),
            ("group+2", "Group+2", None, 0),
            ("group+3", "Group", Some(3), 0),
            ("x++", "x++", None, 0),
            ("+4477009001", "+4477009001", None, 0),
            ("zoe rook", "Zoë Rook", None, 0),
            ("zoe", "zoe", None, 1),
            ("ada", "ada", None, 2),
            ("ada quill", "ada quill", Some(2), 2),
            ("li", "li", None, 0),
            ("points", "points", Some(2), 0),
        ] {
            let it = newcomer(user);
            assert_eq!(
                (&*it.name, it.nth, it.choices.len()),
                (name, nth, choices),
                "{user}"
            );
        }
    }
}
