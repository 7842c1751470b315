//! Both files on a real disk, with a teacher who saves over them.

#[cfg(unix)]
use std::io::Write;
use std::{fs::File, path::PathBuf};

use tempfile::TempDir;

use super::*;
use crate::{
    app::{class::Finish, scene::ChallengeId},
    puzzle::{Disks, Rules},
    stage::attempt::Attempt,
};

const HEADER: &str = "time,name,seat,challenge,disks,rules,start,moves,fewest,hints,undos\n";

/// A class with one file.
struct Class {
    files: ClassFiles,
    path: PathBuf,
    folder: TempDir,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Results,
    Gradebook,
}

const TODAY: &str = "2026-03-09 ";

fn settings<'a>(results: Option<&'a Path>, gradebook: Option<&'a Path>) -> Settings<'a> {
    Settings {
        results,
        gradebook,
        wants_bom: false,
        recalled: Vec::new(),
        clock: Clock {
            now: || "2026-03-09T23:30-05:00[-05:00]".parse().unwrap(),
            sleep: |_| {},
        },
    }
}

fn open(results: Option<&Path>, gradebook: Option<&Path>) -> Result<ClassFiles, BadInput> {
    ClassFiles::open(&settings(results, gradebook))
}

impl ClassFiles {
    fn mark(&mut self, name: &str, task: &Task, is_right: bool) {
        self.take(Job::Mark(Identity::named(name), *task, is_right));
    }

    fn present(&mut self, name: &str) {
        self.mark(name, &Task::Presence, true);
    }

    /// A challenge, with its title's first letter for its ID.
    fn add_column(&mut self, title: &str) -> Task {
        let task = Task::Challenge(ChallengeId(title.as_bytes()[0].into()));
        self.take(Job::Announce(task, title.to_owned()));
        task
    }

    fn finish(&mut self, row: ResultRow) {
        self.take(Job::Finish(Box::new(row), oneshot::channel().0));
    }
}

impl Class {
    fn open(contents: impl AsRef<[u8]>, kind: Kind) -> Result<Self, BadInput> {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("class.csv");
        fs::write(&path, contents).unwrap();
        let given = |wanted| (kind == wanted).then_some(path.as_path());
        let files = open(given(Kind::Results), given(Kind::Gradebook))?;
        Ok(Self {
            files,
            path,
            folder,
        })
    }

    fn gradebook(contents: impl AsRef<[u8]>) -> Self {
        Self::open(contents, Kind::Gradebook).unwrap()
    }

    fn results(contents: impl AsRef<[u8]>) -> Self {
        Self::open(contents, Kind::Results).unwrap()
    }

    /// Saves, and gives the file with `D` for today's date.
    fn saved(&mut self) -> String {
        assert_eq!(self.files.save().troubles, [""; 0]);
        fs::read_to_string(&self.path).unwrap().replace(TODAY, "D ")
    }

    /// Saves, and gives the second cell of each line.
    fn saved_names(&mut self) -> Vec<String> {
        let second = |line: &str| line.split([',', ';']).nth(1).unwrap().to_owned();
        self.saved().lines().skip(1).map(second).collect()
    }

    fn teacher_saves(&self, text: &str) {
        fs::write(&self.path, text.replace("D ", TODAY)).unwrap();
    }

    fn side_files(&self) -> Vec<Vec<u8>> {
        let entries = fs::read_dir(&self.folder).unwrap();
        let paths = entries.map(|entry| entry.unwrap().path());
        let others = paths.filter(|path| *path != self.path);
        others.map(|path| fs::read(path).unwrap()).collect()
    }
}

fn finish(name: &str, seat: u64) -> ResultRow {
    let mut attempt = Attempt::usual(Disks::capped(2), Rules::Any);
    attempt.moves = 4;
    attempt.hints = 1;
    let challenge = Some(ChallengeId(1));
    ResultRow {
        name: name.to_owned(),
        seat,
        finish: Finish { challenge, attempt },
    }
}

#[test]
fn a_class_list_gains_columns_and_newcomers() {
    let mut class = Class::gradebook("id;Name;sum\r\n\"01\";Zoë Lee;=D2+E2\r\n02;Bo;");
    let challenge = class.files.add_column("challenge");
    class.files.present("=cy");
    class.files.mark("ZOE\u{308}  LEE", &challenge, false);
    class.files.mark("=cy", &challenge, true);
    class.files.mark("=cy", &challenge, false);
    assert_eq!(
        class.saved(),
        "id;Name;sum;D present;D #1 challenge\r\n\"01\";Zoë Lee;=D2+E2;;0\r\n02;Bo;;;\r\n;'=cy;;1;1\r\n"
    );
    class.files.mark("zoë lee", &challenge, true);
    assert!(class.saved().contains("=D2+E2;;1\r\n"));
    assert!(class.side_files().is_empty());
}

#[test]
fn each_class_of_a_day_has_its_own_columns() {
    let mut class = Class::gradebook("");
    for name in ["ann", "bo", "ann"] {
        class.files = open(None, Some(&class.path)).unwrap();
        class.files.present(name);
        class.saved();
    }
    assert_eq!(
        class.saved(),
        "\u{feff}name,D present,D (2) present,D (3) present\nann,1,,1\nbo,,1,\n"
    );
}

#[test]
fn a_stale_save_loses_neither_our_marks_nor_the_teachers_cells() {
    let mut class = Class::gradebook("name\nAnn\nBo\n");
    let first = class.files.add_column("a");
    class.files.mark("ann", &first, true);
    class.files.mark("bo", &first, false);
    class.saved();
    let second = class.files.add_column("b");
    class.files.mark("007", &second, true);
    class.files.mark("bo", &first, true);
    class.saved();
    class.teacher_saves("name\tD #1 a\tnote\nBo\t0.00\t\"late,\nagain\"\nAnn\t0\t\n7");
    assert_eq!(
        class.saved(),
        "name\tD #1 a\tnote\tD present\tD #2 b\nBo\t1\t\"late,\nagain\"\t\t\nAnn\t1\t\t\t\n7\t\t\t\t1"
    );
}

#[test]
fn a_teachers_dated_column_is_no_class() {
    let mut class = Class::gradebook(format!("name,{TODAY}homework,{TODAY}presentation\n"));
    class.files.present("ann");
    assert_eq!(
        class.saved(),
        "name,D homework,D presentation,D present\nann,,,1\n"
    );
}

#[test]
fn an_earned_1_replaces_a_0_and_nothing_else() {
    let mut class = Class::gradebook("name\nAnn\nBo\nCy\n");
    let column = class.files.add_column("a");
    for is_right in [false, true] {
        for name in ["ann", "bo", "cy"] {
            class.files.mark(name, &column, is_right);
        }
        assert_eq!(class.files.save().notices, [""; 0]);
    }
    class.teacher_saves("name,D present,D #1 a\nAnn,,0.5\nBo,,0\nCy,,-\n");
    let notices = class.files.save().notices;
    assert!(notices.len() == 1 && notices[0].contains("'Bo' earned a 1 where a 0 stood"));
    assert_eq!(
        class.saved(),
        "name,D present,D #1 a\nAnn,,0.5\nBo,,1\nCy,,-\n"
    );
}

#[test]
fn the_score_counts_the_ones_that_stand_at_the_end() {
    let mut class = Class::gradebook("name\nAnn\nBo\nCy\nDi\n");
    let tasks = [class.files.add_column("a"), class.files.add_column("b")];
    for task in &tasks {
        class.files.mark("ann", task, true);
        class.files.mark("bo", task, true);
    }
    class.files.present("cy");
    let cancelled = class.saved().replace("Bo,,1", "Bo,,-");
    class.teacher_saves(&cancelled);
    class.files.close();
    assert_eq!(
        fs::read_to_string(&class.path)
            .unwrap()
            .replace(TODAY, "D "),
        "name,D present,D #1 a,D #2 b,D score\nAnn,,1,1,2\nBo,,-,1,1\nCy,1,,,0\nDi,,,,\n"
    );
}

#[test]
fn a_save_that_drops_earlier_columns_leaves_the_fuller_file_beside_it() {
    let mut class = Class::gradebook("name,id,last week\nAnn,1,1\n");
    class.files.present("ann");
    let fuller = class.saved().replace("D ", TODAY);
    class.teacher_saves("name,id,note\nAnn,1,keen\n");
    let notice = class.files.save().notices.pop().unwrap();
    assert!(
        notice.contains("'last week'") && notice.contains("class.fuller-"),
        "{notice}"
    );
    assert_eq!(class.saved(), "name,id,note,D present\nAnn,1,keen,1\n");
    class.files.present("ann");
    assert_eq!(class.files.save().notices, [""; 0]);
    assert_eq!(class.side_files(), [fuller.into_bytes()]);
}

#[test]
fn namesakes_keep_their_rows_however_those_are_sorted() {
    let mut class = Class::gradebook("name,id\nLi,1\nLi,2\n");
    let list = class.files.save().list.unwrap();
    class.files.present(&list.students[0].name);
    class.teacher_saves("name,id\nLi,2\nLi,1\n");
    assert_eq!(class.saved(), "name,id,D present\nLi,2,\nLi,1,1\n");
}

#[test]
fn a_new_row_is_added_and_told_once() {
    let mut class = Class::gradebook("Class 3B\n\nLee, Ann\nBo\n");
    for notices in [2, 0] {
        class.files.present("total");
        class.files.present("cy");
        assert_eq!(class.files.save().notices.len(), notices);
    }
    assert_eq!(
        class.saved(),
        "Class 3B\n\nname,D present\n\"Lee, Ann\",\nBo,\ntotal,1\ncy,1\n"
    );
    assert_eq!(
        class.files.close().notices,
        ["the gradebook has new rows for: total; cy"]
    );
}

#[test]
fn an_old_encoding_is_kept_until_a_name_does_not_fit() {
    let mut class = Class::gradebook(b"name\nZo\xeb M\xfcller\n");
    class.files.present("Zoë Müller");
    class.files.present("José");
    class.files.save();
    let old = fs::read(&class.path).unwrap();
    assert!(old.ends_with(b"\nZo\xeb M\xfcller,1\nJos\xe9,1\n"));
    class.files.present("李明");
    assert!(class.files.save().notices[1].contains("now in UTF-8"));
    assert_eq!(
        class.saved(),
        "\u{feff}name,D present\nZoë Müller,1\nJosé,1\n李明,1\n"
    );
    assert_eq!(class.side_files(), [old]);
}

/// Not every file system of Windows can replace a file that is open. There a side file stands in.
#[test]
#[cfg(unix)]
fn a_save_that_was_half_written_is_taken_once_it_ends() {
    let mut class = Class::gradebook("name\nAnn\nBo\n");
    class.files.present("ann");
    class.saved();
    let mut slow = File::create(&class.path).unwrap();
    for part in ["", "name,note\nAnn,go", "od\nBo,ill\n"] {
        slow.write_all(part.as_bytes()).unwrap();
        class.saved();
    }
    assert_eq!(class.saved(), "name,note,D present\nAnn,good,1\nBo,ill,\n");
}

#[test]
#[cfg(unix)]
fn a_slow_save_of_the_results_leaves_no_part_of_a_row() {
    let mut class = Class::results("");
    class.files.finish(finish("ann", 1));
    let stale = class.saved();
    class.files.finish(finish("bo", 2));
    class.saved();
    let mut slow = File::create(&class.path).unwrap();
    for part in ["", &stale.replace("ann", "Ann Lee")] {
        slow.write_all(part.as_bytes()).unwrap();
        class.saved();
    }
    assert_eq!(class.saved_names(), ["Ann Lee", "bo"]);
}

#[test]
fn whoever_has_the_results_open_sees_each_new_row() {
    let mut class = Class::results(HEADER.trim_end());
    let follower = File::open(&class.path).unwrap();
    for (name, seat) in [("ann", 1), ("bo", 2)] {
        class.files.finish(finish(name, seat));
        class.saved();
    }
    assert_eq!(class.saved_names(), ["ann", "bo"]);
    assert_eq!(std::io::read_to_string(follower).unwrap(), class.saved());
}

#[test]
fn a_file_that_is_gone_is_made_again() {
    let mut class = Class::gradebook("name,id\nAnn,1\nBo,2\n");
    class.files.present("ann");
    let before = class.saved();
    fs::remove_file(&class.path).unwrap();
    assert_eq!(class.saved(), before);

    let mut class = Class::results(format!("{HEADER}then,old,1,1,2,any,11,3,3,0,0\n"));
    class.files.finish(finish("ann", 1));
    class.saved();
    fs::rename(&class.path, class.folder.path().join("moved")).unwrap();
    assert_eq!(class.saved_names(), ["ann"]);
}

#[test]
fn while_a_file_cannot_be_written_a_side_file_stands_in() {
    let mut class = Class::gradebook("name\nAnn\n");
    class.teacher_saves("pupil,id\nAnn,1\n");
    class.files.present("ann");
    let trouble = class.files.save().troubles.remove(0);
    assert!(trouble.contains("none is headed 'name'") && trouble.contains("class.unsaved-"));
    assert_eq!(fs::read(&class.path).unwrap(), b"pupil,id\nAnn,1\n");
    assert!(class.side_files()[0].ends_with(b" present\nann,1\n"));
    class.teacher_saves("name\nAnn\n");
    assert_eq!(class.saved(), "name,D present\nAnn,1\n");
    assert!(class.side_files().is_empty());
}

#[test]
fn what_is_unsaved_at_the_end_is_given_to_print() {
    let mut class = Class::results("");
    class.files.finish(finish("ann", 1));
    class.folder.close().unwrap();
    assert!(class.files.save().troubles[0].contains("folder does not exist"));
    let unsaved = class.files.close().troubles.remove(0);
    assert!(unsaved.contains(HEADER) && unsaved.ends_with("Z,ann,1,1,2,any,11,4,3,1,0\n"));
}

#[test]
fn the_first_releases_results_are_kept_whole_and_added_to() {
    let stored = include_str!("../../../tests/stored/results-6807093.csv");
    let mut class = Class::results(stored);
    class.files.finish(finish("Lee, Ann", 1));
    let saved = class.saved();
    let (time, rest) = saved.strip_prefix(stored).unwrap().split_once(',').unwrap();
    assert_eq!(time, "2026-03-10T04:30:00Z");
    assert_eq!(rest, "\"Lee, Ann\",1,1,2,any,11,4,3,1,0\n");
}

#[test]
fn results_are_added_in_the_shape_that_was_saved() {
    let saved = "undos;note;name;seat;challenge;disks;rules;start;moves;fewest;time\r\n0;good;bo";
    let mut class = Class::results(saved);
    class.files.finish(finish("ann", 2));
    let text = class.saved();
    assert!(text.contains(";time;hints\r\n0;good;bo;;;;;;;;;\r\n0;;ann;2;1;2;any;11;4;3;2"));
    assert!(text.ends_with("Z;1\r\n"));
}

#[test]
fn a_row_is_known_by_its_time_and_seat() {
    let last_week = "2020-01-01T10:00:00Z,ann,1,1,2,any,11,4,3,1,0\n";
    let mut class = Class::results(format!("{HEADER}{last_week}"));
    for (name, seat) in [("ann", 1), ("bo", 2), ("bo", 2)] {
        class.files.finish(finish(name, seat));
    }
    let whole = class.saved();
    for kept in 2..=5 {
        let stale: String = whole.split_inclusive('\n').take(kept).collect();
        class.teacher_saves(&stale.replace(',', ";"));
        assert_eq!(class.saved_names(), ["ann", "ann", "bo", "bo"]);
    }
    let corrected = whole.replace("bo,2,1,2,any,11,4", "Bo Li,2,1,2,any,11,3");
    class.teacher_saves(&corrected);
    assert_eq!(class.saved(), corrected);
}

#[test]
fn a_file_that_holds_something_else_is_refused() {
    let refusal = |text, kind| Class::open(text, kind).err().unwrap().0;
    assert!(refusal("name,grade\n", Kind::Results).contains("something else"));
    assert!(refusal("student,grade\n", Kind::Results).starts_with("cannot write the results"));
    assert!(refusal("x,y\n1,2\n", Kind::Gradebook).contains("none is headed 'name'"));
    assert_eq!(Class::results("\r\n").saved(), HEADER);
    assert_eq!(Class::gradebook(b"\xff\xfe").saved(), "\u{feff}name\n");

    let class = Class::gradebook("");
    let new = class.folder.path().join("new");
    let alias = class.folder.path().join(".").join("new");
    assert!(open(Some(&new), Some(&alias)).is_err());
    assert!(class.side_files().is_empty());
}

#[test]
fn a_byte_order_mark_is_added_on_request() {
    let mut class = Class::results(HEADER);
    let settings = Settings {
        wants_bom: true,
        ..settings(Some(&class.path), None)
    };
    class.files = ClassFiles::open(&settings).unwrap();
    assert_eq!(class.saved(), format!("\u{feff}{HEADER}"));
}

#[cfg(unix)]
#[test]
fn links_permissions_and_devices_stay_what_they_are() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let mut class = Class::gradebook("name\n");
    let link = class.folder.path().join("link.csv");
    symlink("class.csv", &link).unwrap();
    fs::set_permissions(&class.path, fs::Permissions::from_mode(0o640)).unwrap();
    class.files = open(None, Some(&link)).unwrap();
    class.files.present("ann");
    assert_eq!(class.saved(), "name,D present\nann,1\n");
    assert!(link.is_symlink());
    assert_eq!(
        fs::metadata(&link).unwrap().permissions().mode() & 0o777,
        0o640
    );

    let pipe = class.folder.path().join("pipe");
    let made = std::process::Command::new("mkfifo").arg(&pipe).status();
    assert!(made.unwrap().success());
    assert!(open(None, Some(&pipe)).is_err());
    let mut files = open(Some(&pipe), None).unwrap();
    let reader = File::open(&pipe).unwrap();
    files.finish(finish("ann", 1));
    assert!(files.close().troubles.is_empty());
    let sent = std::io::read_to_string(reader).unwrap();
    assert!(sent.starts_with(HEADER) && sent.lines().count() == 2);
}

#[cfg(unix)]
#[test]
fn a_full_pipe_holds_nothing_up_and_gets_each_row_once_when_it_is_read() {
    use std::io::{BufRead, BufReader};

    let folder = tempfile::tempdir().unwrap();
    let (pipe, marks) = (folder.path().join("pipe"), folder.path().join("marks"));
    let made = std::process::Command::new("mkfifo").arg(&pipe).status();
    assert!(made.unwrap().success());
    let mut files = open(Some(&pipe), Some(&marks)).unwrap();
    let reader = BufReader::new(File::open(&pipe).unwrap());
    let mut seats = 0;
    let trouble = loop {
        for _ in 0..500 {
            seats += 1;
            files.finish(finish("ann", seats));
        }
        if let Some(trouble) = files.save().troubles.pop() {
            break trouble;
        }
    };
    assert!(trouble.contains("nothing is reading it"), "{trouble}");
    files.present("bo");
    files.save();
    assert!(fs::read_to_string(marks).unwrap().ends_with("bo,1\n"));

    let seat_in = |line: String| line.split(',').nth(2).unwrap().parse().unwrap();
    let rows = reader.lines().skip(1).map(Result::unwrap);
    let read = std::thread::spawn(move || rows.map(seat_in).collect::<Vec<u64>>());
    while !files.save().troubles.is_empty() {}
    assert!(files.close().troubles.is_empty());
    assert!(read.join().unwrap().into_iter().eq(1..=seats));
}
