//! A mark stays with its student and its column, whatever is done to the file.

use super::*;
use crate::table::ClassList;

/// A gradebook in which the student who goes by `typed` in `list` has finished.
fn finished(list: &str, typed: &str) -> Gradebook {
    let mut book = Gradebook::default();
    saved(&mut book, list);
    finish(&mut book, typed);
    saved(&mut book, list);
    book
}

fn finish(book: &mut Gradebook, typed: &str) {
    let student = match book.list.identify(typed) {
        Some(place) => Identity::of(&book.list.students[place]),
        None => Identity::named(typed),
    };
    let (heading, score) = ("done".to_owned(), Some(1));
    book.record(&student, &[Mark { heading, score }]);
}

/// What a save makes of a file. A `|` is a line break.
fn saved(book: &mut Gradebook, file: &str) -> String {
    let mut sheet = ClassList::sheet(file.replace('|', "\n").as_bytes()).unwrap();
    book.write_into(&mut sheet).unwrap();
    let text = String::from_utf8(sheet.to_bytes().unwrap()).unwrap();
    text.trim_end().replace('\n', "|")
}

#[test]
fn a_mark_follows_its_student() {
    for (list, typed, edited, expected) in [
        // A late namesake.
        (
            "name,id|Wei Li,2001",
            "wei li",
            "name,id|Wei Li,1999|Wei Li,2001",
            "name,id,done|Wei Li,1999,|Wei Li,2001,1",
        ),
        // A namesake leaves, and then the student.
        (
            "name,id|Li,1|Li,2",
            "2",
            "name,id|Li,2",
            "name,id,done|Li,2,1",
        ),
        (
            "name,id|Li,1|Li,2",
            "2",
            "name,id|Li,1",
            "name,id,done|Li,1,|Li,2,1",
        ),
        // A corrected spelling, with an ID and without.
        (
            "name,id|Jon,7",
            "jon",
            "name,id|John,007",
            "name,id,done|John,007,1",
        ),
        (
            "name|Zoe Muller",
            "zoe muller",
            "name|Zoë Müller",
            "name,done|Zoë Müller,1",
        ),
        // A new address beside the same ID.
        (
            "name,id,email|Ann,1,a@x.org",
            "a",
            "name,id,email|Ann Roe,1,roe@x.org",
            "name,id,email,done|Ann Roe,1,roe@x.org,1",
        ),
        // A list of one's own gives way to an export, whose `ID` is another number.
        (
            "name,id|Ada Quill,9001",
            "9001",
            "Student,ID,SIS User ID|\"Quill, Ada\",101,9001",
            "Student,ID,SIS User ID,done|\"Quill, Ada\",101,9001,1",
        ),
        // Another's number in another column is not theirs.
        (
            "name,id,sis user id|Ann,101,9001",
            "ann",
            "name,id,sis user id|Bo,102,101",
            "name,id,sis user id,done|Bo,102,101,|Ann,101,9001,1",
        ),
        // What stands for no ID is none.
        (
            "name,id|Ann,-",
            "ann",
            "name,id|Bo,-|Ann,5",
            "name,id,done|Bo,-,|Ann,5,1",
        ),
        // A guest is enrolled.
        (
            "name,login|Bo,bo",
            "aquill",
            "name,login|Ada Quill,aquill|Bo,bo",
            "name,login,done|Ada Quill,aquill,1|Bo,bo,",
        ),
        // One who stood beside them does not inherit.
        (
            "name|Li Wei|Wei Li",
            "li wei",
            "name|Wei Li",
            "name,done|Wei Li,|Li Wei,1",
        ),
    ] {
        let mut book = finished(list, typed);
        assert_eq!(saved(&mut book, edited), expected);
        assert_eq!(saved(&mut book, expected), expected);
    }
}

#[test]
fn a_student_is_known_by_an_id_as_soon_as_their_row_has_one() {
    let mut book = finished("name|Jon", "jon");
    saved(&mut book, "name,id|Jon,7");
    assert_eq!(
        book.corrections[&Identity::named("jon").key()].ids["id"],
        "7"
    );
    assert_eq!(saved(&mut book, "name,id|John,7"), "name,id,done|John,7,1");
}

#[test]
fn namesakes_with_no_id_get_numbers_that_outlast_a_sort() {
    let mut book = finished("name|Li", "li");
    assert_eq!(
        saved(&mut book, "name,done|Li,|Li,1"),
        "name,done,namesake|Li,,2|Li,1,1"
    );
    for file in [
        "name,done,namesake|Li,1,1|Li,,2",
        "name,done,namesake|Li,1,1",
    ] {
        assert_eq!(saved(&mut book, file), file);
    }
    let mut book = finished("name,group|Li,a|Li,b", "li #2");
    assert_eq!(
        saved(&mut book, "name,group,namesake|Li,c,|Li,b,2|Li,a,1"),
        "name,group,namesake,done|Li,c,3,|Li,b,2,1|Li,a,1,"
    );
}

#[test]
fn namesakes_stay_apart_in_a_file_without_their_ids() {
    let mut book = finished("name,id|Li,1|Li,2", "1");
    finish(&mut book, "2");
    assert_eq!(saved(&mut book, "name"), "name,id,done|Li,1,1|Li,2,1");
}

#[test]
fn a_heading_that_a_site_has_added_to_is_the_same_column() {
    for (heading, cell) in [
        ("Done (777)", ""),
        ("done (777)", "0.00"),
        ("done (Real)", "-"),
        ("Assignment: done (Real)", "-"),
        ("Devoir\u{a0}: done (Brut)", "-"),
        ("done [Total Pts: 1 Score] ¦50001", ""),
    ] {
        let mut book = finished("name|Ann", "ann");
        let file = format!("name,{heading}|Ann,");
        assert_eq!(saved(&mut book, &format!("{file}{cell}")), file + "1");
    }
    let mut book = finished("name|Ann", "ann");
    let d2l = "name,done Points Grade <Numeric MaxPoints:1>,End-of-Line Indicator|Ann,";
    assert_eq!(saved(&mut book, &format!("{d2l},#")), format!("{d2l}1,#"));
    assert_eq!(
        saved(&mut book, "name,done (late),done twice (5)|Ann,,"),
        "name,done (late),done twice (5),done|Ann,,,1"
    );
}

#[test]
fn a_heading_for_d2l_has_no_character_that_it_forbids() {
    let sheet = ClassList::sheet(b"name,End-of-Line Indicator\n").unwrap();
    let heading = heading::new_heading(&sheet, "#1 a/b \"c\" *<d>+=|, 5%");
    assert_eq!(heading, "#1 a b c d 5 Points Grade");
}

#[test]
fn a_spreadsheet_that_never_saw_the_numbers_may_save_again() {
    let mut book = finished("name|Li", "li");
    for _ in 0..2 {
        let file = saved(&mut book, "name,done|Li,|Li,1");
        assert_eq!(file, "name,done,namesake|Li,,2|Li,1,1");
    }
    assert_eq!(saved(&mut book, "name,done|Li,1"), "name,done|Li,1");
}
