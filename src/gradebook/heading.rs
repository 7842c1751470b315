//! A column's heading, as we make it and as a course site gives it back.

use crate::{
    table::{Sheet, name_key},
    text::safe,
};

/// D2L imports a new column only if its heading ends so.
const D2L_ENDING: &str = " Points Grade";
const D2L_FORBIDDEN: [char; 10] = ['/', '"', '*', '<', '>', '+', '=', '|', ',', '%'];
/// What Moodle puts after a column of points, in English and Spanish, French and German.
const MOODLE_ENDINGS: [&str; 3] = [" (real)", " (brut)", " (punkte)"];

/// The heading of a new column called `title`, in a form that the sheet's site takes.
pub fn new_heading(sheet: &Sheet, title: &str) -> String {
    if sheet.end_column().is_none() {
        return title.to_owned();
    }
    let title = title.strip_suffix(D2L_ENDING).unwrap_or(title);
    let allowed = title.replace(D2L_FORBIDDEN, " ");
    Vec::from_iter(allowed.split_whitespace()).join(" ") + D2L_ENDING
}

/// The column called `title`, or else the one that a site has made of it, like `Sums finished (777)`.
pub fn find_column(sheet: &Sheet, title: &str) -> Option<usize> {
    let key = |heading: &str| name_key(&safe::printable(heading));
    let wanted = [key(title), key(&new_heading(sheet, title))];
    let found = Vec::from_iter(sheet.header().cells().map(|it| name_key(&it)));
    let is_made_of_it = |heading: &String| {
        let mut titles = titles_in(heading).into_iter();
        titles.any(|title| wanted.iter().any(|it| it == title))
    };
    let exact = found.iter().position(|heading| wanted.contains(heading));
    exact.or_else(|| found.iter().position(is_made_of_it))
}

/// Whether it is a column of Moodle's, where `-` is no mark.
pub(super) fn is_moodles(heading: &str) -> bool {
    let key = name_key(heading);
    MOODLE_ENDINGS.iter().any(|ending| key.ends_with(ending))
}

/// A heading, given as its [`name_key`], without what a site has put after it.
pub fn title_of(heading: &str) -> &str {
    let title = titles_in(heading).first().copied().unwrap_or(heading);
    title
        .strip_suffix(&D2L_ENDING.to_lowercase())
        .unwrap_or(title)
}

/// `Lab` of `Lab (777)`. Canvas numbers every assignment so, but a teacher may write `Quiz (2)`.
pub fn without_number(heading: &str) -> Option<&str> {
    let (title, number) = heading.strip_suffix(')')?.rsplit_once(" (")?;
    number.parse::<u64>().is_ok().then_some(title)
}

/// What a heading, given as its [`name_key`], may have been before a site added to it.
fn titles_in(heading: &str) -> Vec<&str> {
    let before = |addition: &str| heading.rsplit_once(addition).map(|(title, _)| title);
    let blackboard = before(" [total pts");
    let d2l = before(" <");
    let moodle = MOODLE_ENDINGS
        .iter()
        .find_map(|it| heading.strip_suffix(it));
    // An activity has its kind in front: `Assignment: Hanoi (Real)`.
    let activity = moodle.and_then(|it| it.split_once(": ")).map(|(_, it)| it);
    let titles = [without_number(heading), blackboard, d2l, moodle, activity];
    titles.into_iter().flatten().collect()
}
