//! The headings that a class list may give its names, whole or in two parts.

use super::{name::name_key, row::Row};

// Headings are compared by their letters alone. The first in each list that a header has is taken.
const WHOLE: [&str; 12] = [
    "name",
    "fullname",
    "studentname",
    "studentnames",
    "names",
    "lastnamefirstname",
    "firstnamelastname",
    "lastfirst",
    "student",
    "students",
    "姓名",
    "氏名",
];
const GIVEN: [&str; 7] = [
    "firstname",
    "givenname",
    "forename",
    "first",
    "vorname",
    "prénom",
    "nombre",
];
const FAMILY: [&str; 9] = [
    "lastname",
    "surname",
    "familyname",
    "last",
    "nachname",
    "familienname",
    "nom",
    "apellido",
    "apellidos",
];

/// The columns whose cells, joined in this order, make a name. Empty if the row is no header.
pub fn name_columns(header: &Row) -> Vec<usize> {
    let letters = |cell: &str| name_key(cell).replace(|c: char| !c.is_alphanumeric(), "");
    let keys: Vec<_> = header.cells().map(|cell| letters(&cell)).collect();
    let find = |headings: &[&str]| {
        let place = |heading: &&str| keys.iter().position(|key| key == heading);
        headings.iter().find_map(place)
    };
    let says_name = |column: usize| keys[column].contains("name");
    match (find(&GIVEN), find(&WHOLE), find(&FAMILY)) {
        (Some(_), Some(whole), Some(_)) if says_name(whole) => vec![whole],
        (Some(given), _, Some(family)) => vec![given, family],
        // Beside one part, `Name` is the other: `Vorname;Name`, or `Name,Surname`.
        (Some(given), Some(other), None) if keys[other] == "name" => vec![given, other],
        (None, Some(other), Some(family)) if keys[other] == "name" => vec![other, family],
        (_, Some(whole), _) => vec![whole],
        // `Last` alone may be somebody's name.
        (given, None, family) => Vec::from_iter(given.or(family).filter(|&part| says_name(part))),
    }
}
