//! The headings that a class list may give its names, whole or in two parts, and its IDs.

use unicode_normalization::UnicodeNormalization;

use super::{name::heading_key, row::Row};
use crate::text::safe;

// Headings are compared by their letters alone. The first in each list that a header has is taken.
const WHOLE: &str = "name fullname studentname studentnames names lastnamefirstname \
    firstnamelastname lastfirst student students 姓名 氏名 nomcomplet nombrecompleto";
const GIVEN: &str = "firstname givenname forename first vorname prénom nombre";
const FAMILY: &str = "lastname surname familyname last nachname familienname nom apellido apellidos \
    nomdefamille";

/// Logins, then e-mail addresses, then numbers. The first that a row has tells it from a namesake's,
/// and so seeds that student's homework: new headings may only be added at the end.
const IDS: &str = "sisloginid username login loginid netid benutzername anmeldename \
    email emailaddress emailadresse mail \
    studentid studentnumber idnumber idnummer matrikelnummer orgdefinedid sisuserid userid id identifier \
    nomdutilisateur nombredeusuario adressedecourriel direccióndecorreo \
    numérodidentification númerodeid identifiant identificador";
/// Our own column, for namesakes whom nothing else tells apart.
pub const NUMBER_HEADING: &str = "namesake";

/// The columns whose cells, joined in this order, make a name.
#[derive(Clone, Debug, Default)]
pub struct NameColumns(pub Vec<usize>);

impl NameColumns {
    /// None if the row has no heading for names.
    pub fn under(header: &Row) -> Option<Self> {
        let key = |column: usize| heading_key(&header.cell(column));
        let column = |headings: &str| header.column(&Vec::from_iter(headings.split(' ')));
        let columns = match [GIVEN, WHOLE, FAMILY].map(column) {
            [Some(_), Some(whole), Some(_)] if key(whole).contains("name") => vec![whole],
            [Some(given), _, Some(family)] => vec![given, family],
            // Beside one part, `Name` is the other: `Vorname;Name`, or `Name,Surname`.
            [Some(given), Some(other), None] if key(other) == "name" => vec![given, other],
            [None, Some(other), Some(family)] if key(other) == "name" => vec![other, family],
            [_, Some(whole), _] => vec![whole],
            // `Last` alone may be somebody's name.
            [given, None, family] => vec![given.or(family).filter(|&it| key(it).contains("name"))?],
        };
        Some(Self(columns))
    }

    /// The name in a row below `header`, on one line and printable.
    pub fn name_in(&self, row: &Row, header: &Row) -> String {
        if header.width() == 1 {
            return tidy(&row.whole());
        }
        let parts: Vec<_> = self.0.iter().map(|&it| tidy(&row.cell(it))).collect();
        parts.join(" ").trim().to_owned()
    }
}

/// The columns of what else a student may go by, in the order of [`IDS`].
pub fn id_columns(header: &Row) -> Vec<(&'static str, usize)> {
    let keys = Vec::from_iter(header.cells().map(|cell| heading_key(&cell)));
    let column = |id| Some((id, keys.iter().position(|key| key == id)?));
    IDS.split(' ').filter_map(column).collect()
}

/// An ID without D2L's `#`, and `9,001` as `9001`: a spreadsheet may have taken it for an amount.
pub fn tidy_id(cell: &str) -> String {
    let id = tidy(cell.trim_start_matches('#'));
    let groups: Vec<&str> = id.split([',', '.', ' ']).collect();
    let digits = groups.concat();
    let is_grouped = groups[1..].iter().all(|it| it.len() == 3) && digits.parse::<u64>().is_ok();
    if is_grouped { digits } else { id }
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
