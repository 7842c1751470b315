//! Progress across edits of a lesson, and from version 1.

use std::fs;

use tempfile::{TempDir, tempdir};

use super::*;
use crate::{
    app::tests::app,
    gradebook::Gradebook,
    lesson::{BUILT_IN, read_own},
    table::ClassList,
};

/// A data folder.
struct Home(TempDir);

impl Home {
    fn with(file: &str) -> Self {
        let home = Self(tempdir().unwrap());
        fs::write(home.0.path().join("progress.json"), file).unwrap();
        home
    }

    fn open(&self) -> Arc<ProgressFile> {
        let path = self.0.path().join("progress.json");
        ProgressFile::open(path, |trouble| panic!("{trouble}"))
    }

    /// Runs the program on a lesson. Gives the page that it opened at, counted from 1, and its marks
    /// after the keys.
    fn study(&self, lesson: &str, keys: &str) -> (usize, [Option<u32>; 2]) {
        let (file, mut app) = (self.open(), app(3));
        app.start_lesson(Arc::new(read_own(lesson).unwrap()));
        file.restore(OWNER, &mut app);
        let page = app.scene.study().unwrap().index() + 1;
        app.type_keys(keys);
        file.note(OWNER, &app.library);
        file.save();
        let course = app.library.courses.last().unwrap();
        let finished = course.is_finished().then_some(1);
        (page, [finished, course.progress.right()])
    }
}

/// A lesson with these tasks, each with its answer.
fn sums(pages: &[(&str, u32)]) -> String {
    let mut text = "version = 2\ntitle = 'Sums'\n".to_owned();
    for (task, answer) in pages {
        text += &format!("[[page]]\ntext = 'Count.'\ntask = '{task}'\ngoal.number = {answer}\n");
    }
    text
}

#[test]
fn rewording_adding_and_moving_pages_loses_nothing_and_earns_no_second_try() {
    let home = Home::with("");
    let first = sums(&[("a", 7), ("b", 15), ("c", 31)]);
    assert_eq!(home.study(&first, "7\n\n14\n]"), (1, [None, Some(1)]));
    let edited = sums(&[("C?", 31), ("new", 3), ("B?", 15), ("A?", 7)]);
    assert_eq!(home.study(&edited, "]]15\n\n7\n"), (1, [None, Some(1)]));
    assert_eq!(home.study(&first, "]]31\n"), (1, [Some(1), Some(2)]));
    // It stays finished, although `new` is still to do.
    assert_eq!(home.study(&edited, "").1, [Some(1), Some(2)]);
}

#[test]
fn pages_that_ask_the_same_are_told_apart_by_their_words() {
    let home = Home::with("");
    home.study(&sums(&[("a", 7), ("b", 7)]), "7\n\n8\n");
    let edited = sums(&[("new", 7), ("b", 7), ("a", 7)]);
    assert_eq!(home.study(&edited, "7\n"), (2, [None, Some(1)]));
    assert_eq!(home.study(&edited, "[7\n"), (2, [Some(1), Some(2)]));
}

#[test]
fn a_page_that_is_taken_out_and_put_back_has_its_first_try() {
    let home = Home::with("");
    let whole = sums(&[("a", 7), ("b", 15), ("c", 31)]);
    home.study(&whole, "7\n\n14\n");
    assert_eq!(home.study(&sums(&[("a", 7), ("c", 31)]), "").0, 2);
    assert_eq!(home.study(&whole, "[15\n"), (3, [None, Some(1)]));
}

#[test]
fn a_page_with_a_new_answer_is_a_new_page() {
    let home = Home::with("");
    home.study(&sums(&[("a", 8), ("b", 15)]), "7\n");
    let mended = sums(&[("a", 7), ("b", 15)]);
    assert_eq!(home.study(&mended, "7\n").1, [None, Some(1)]);
}

#[test]
fn a_lesson_of_version_1_can_be_edited_once_it_has_been_opened() {
    let home = Home::with(include_str!(
        "../../tests/stored/class_7608b24/progress.json"
    ));
    let lesson = include_str!("../../tests/stored/class_7608b24/sums.toml");
    home.study(lesson, "");
    let (file, mut app) = (home.open(), app(3));
    app.start_lesson(Arc::new(read_own(&lesson.replace("Count", "Add")).unwrap()));
    file.restore(&Identity::named("Ann Lee"), &mut app);
    let course = app.library.courses.last().unwrap();
    assert!(course.is_finished());
    assert_eq!(
        (course.progress.tried(), course.progress.right()),
        (2, None)
    );
}

#[test]
fn the_built_in_lessons_that_were_finished_under_version_1_have_their_marks() {
    let home = Home::with(include_str!(
        "../../tests/stored/progress_7608b24/finished.json"
    ));
    let (_, marks) = home.open().marks().remove(0);
    let earned = Vec::from_iter(marks.iter().filter(|mark| mark.score.is_some()));
    assert_eq!((marks.len(), earned.len()), (14, 7));
    assert!(earned.iter().all(|it| it.heading.ends_with(" finished")));
    assert!(earned.iter().any(|it| it.heading == "nth-move finished"));
}

#[test]
fn a_page_that_has_moved_to_another_built_in_lesson_takes_its_progress_along() {
    let outline = |name| {
        BUILT_IN
            .iter()
            .find(|it| it.name == name)
            .unwrap()
            .outline()
    };
    // As if `rules` had once begun with the last page of `map`.
    let (mut old, mut map) = (outline("rules"), outline("map"));
    old.pages.insert(0, map.pages.pop().unwrap());
    let progress = serde_json::json!({
        "bookmark": 0, "done": [0], "marked": [0], "first_tries": {"0": true}, "written": {}
    });
    let file = serde_json::json!({
        "version": 2,
        "editions": {"old": old},
        "students": [{"identity": OWNER, "lessons": [["old", progress]]}],
    });
    let mut app = app(3);
    Home::with(&file.to_string())
        .open()
        .restore(OWNER, &mut app);
    for course in app.library.courses.iter() {
        let (lesson, progress) = (&course.lesson, &course.progress);
        let expected = match lesson.name == "map" {
            true => Some(1),
            false => Some(0),
        };
        assert_eq!((progress.bookmark, progress.right()), (None, expected));
    }
}

#[test]
fn a_class_of_version_2_gives_the_gradebook_that_was_stored_with_it() {
    let home = Home::with(include_str!(
        "../../tests/stored/class_fb888ca/progress.json"
    ));
    let stored = include_str!("../../tests/stored/class_fb888ca/class.csv");
    let without_marks = stored
        .lines()
        .map(|line| line.rsplitn(3, ',').last().unwrap());
    let list = Vec::from_iter(without_marks).join("\n") + "\n";
    let mut sheet = ClassList::sheet(list.as_bytes()).unwrap();
    let mut book = Gradebook::default();
    for (student, marks) in home.open().marks() {
        book.recall(&student, &marks);
    }
    book.write_into(&mut sheet).unwrap();
    assert_eq!(sheet.to_bytes().unwrap(), stored.as_bytes());
}
