//! Whose row of the class list each student's work goes in, and what the teacher is told about that.

use std::{
    collections::{HashMap, HashSet},
    iter::zip,
};

use super::{archive::is_zip, find::Work};
use crate::{
    gradebook::{Export, Match, Site},
    text::safe::{printable, quoted},
};

#[derive(Default)]
pub struct Attendance {
    /// For each work, its student's place in the list.
    pub places: Vec<Option<usize>>,
    pub notices: Vec<String>,
}

impl Attendance {
    /// Drops from `works` what is neither a program nor anybody's, such as a README.
    pub fn take(works: &mut Vec<Work>, export: Option<&Export>) -> Self {
        let senders = Vec::from_iter(works.iter().map(|work| &work.label().sender));
        let matches = match export {
            Some(export) => export.students_of(&senders),
            None => vec![Match::Nobody; works.len()],
        };
        let has_real_work = !works.iter().all(Work::is_loose_file);
        let mut attendance = Self::default();
        let mut was_late = HashMap::new();
        let mut may_have_sent = HashSet::new();
        for (work, found) in zip(std::mem::take(works), matches) {
            let is_stray = has_real_work && work.is_loose_file() && found == Match::Nobody;
            let notices = &mut attendance.notices;
            for (index, file) in work.files.iter().enumerate() {
                let name = printable(&file.shown);
                if file.is_program() && index >= work.to_mark().len() {
                    notices.push(format!(
                        "{name} is not run: its student sent too many programs"
                    ));
                } else if !file.is_program() && (export.is_some() || is_stray) {
                    notices.push(if is_zip(&file.path) {
                        format!("{name} is not opened: unpack it into a folder of the same name")
                    } else {
                        format!("{name} is no program")
                    });
                }
            }
            if is_stray {
                continue;
            }
            let name = printable(&work.files[0].shown);
            let mut place = None;
            match (found, export) {
                (_, None) => {}
                (Match::One(found), Some(export)) => {
                    *was_late.entry(found).or_default() |=
                        work.label().is_late || export.was_late(found);
                    place = Some(found);
                    if !work.files[0].is_program() {
                        let name = quoted(&export.list.students[found].name);
                        notices.push(format!("{name} sent no program, and is not marked"));
                    }
                }
                (Match::Nobody, _) => notices.push(format!("{name} fits no row of the class list")),
                (Match::Namesakes(places), _) => {
                    may_have_sent.extend(places);
                    let advice = match work.label().sender.site {
                        Some(Site::Moodle) => {
                            ". Give the assignment's grading worksheet as --students"
                        }
                        _ => "",
                    };
                    notices.push(format!(
                        "{name} fits no one row: two students have that name{advice}"
                    ));
                }
            }
            attendance.places.push(place);
            works.push(work);
        }
        let students = export.iter().flat_map(|export| &export.list.students);
        for (place, student) in students.enumerate() {
            let note = match was_late.get(&place) {
                None if may_have_sent.contains(&place) => "has a namesake, and is not marked",
                None => "sent nothing",
                Some(true) => "was late",
                Some(false) => continue,
            };
            attendance
                .notices
                .push(format!("{} {note}", quoted(&student.name)));
        }
        attendance
    }
}
