//! Who understood: questions, coming back, and the gradebook, through an SSH client in this process.

// The teacher's screen is on a pseudo-terminal.
#![cfg(all(unix, feature = "ssh"))]

use std::{
    fs,
    path::Path,
    time::{Duration, Instant},
};

use crate::support::{
    class::serve,
    pty::{PATIENCE, Pty},
    student::{Relay, Student},
};
use rustix::process::Signal;
use tempfile::tempdir;

/// The gradebook's lines, without the byte-order mark and the dates.
fn gradebook(folder: &Path) -> Vec<String> {
    let text = fs::read_to_string(folder.join("gradebook.csv")).unwrap();
    let date = text.find(" present").map(|end| &text[end - 10..=end]);
    let text = text.replace(date.unwrap_or("\u{feff}"), "");
    let lines = text.trim_start_matches('\u{feff}').lines();
    lines.map(str::to_owned).collect()
}

/// Waits until the gradebook has this row.
#[track_caller]
fn gradebook_gets(folder: &Path, row: &str) {
    let start = Instant::now();
    while !gradebook(folder).iter().any(|line| line == row) {
        assert!(start.elapsed() < PATIENCE, "{:?}", gradebook(folder));
        std::thread::sleep(Duration::from_millis(20));
    }
}

/// The results' rows, without their times.
fn results(folder: &Path) -> Vec<String> {
    let text = fs::read_to_string(folder.join("results.csv")).unwrap();
    let rows = text.lines().skip(1).filter_map(|line| line.split_once(','));
    rows.map(|(_, rest)| rest.to_owned()).collect()
}

fn end(teacher: &mut Pty) {
    assert!(teacher.press("\x03").ends().success());
}

#[tokio::test(flavor = "multi_thread")]
async fn a_question_is_counted_tallied_and_marked_and_only_the_roster_has_names() {
    let folder = tempdir().unwrap();
    let list = "id,name,note\n7,Ann Lee,=1+1\n8,Absent,\n";
    fs::write(folder.path().join("gradebook.csv"), list).unwrap();
    let (mut teacher, port) = serve(folder.path(), "-n 3");
    let mut ann = Student::join(port, "ann lee").await;
    let mut zed = Student::join(port, "zed").await;
    teacher
        .sees("2 students")
        .press("A\r")
        .sees("0 of 2 answered");
    let projected = teacher.received.len();

    ann.sees("Answer the teacher").await.press("A C\r").await;
    zed.sees("Answer the teacher").await.press("a to b\r").await;
    let mut late = Student::join(port, "late").await;
    late.sees("Answer the teacher").await.press("a").await;
    late.sees("teacher: a").await;
    teacher
        .sees("2 of 3 answered")
        .press("A")
        .sees("1 of 2 right");
    ann.sees("You were right").await.sees("A→B").await;
    zed.sees("You said A→B").await.sees("The answer is").await;
    // The help shows that the keys before it have arrived. Later, they would move a disk.
    late.sees("Too late").await.press(" c\r?").await;
    late.sees("Esc closes").await.sees("following").await;

    let has_name = |bytes: &[u8]| String::from_utf8_lossy(bytes).contains("zed");
    teacher.press("C").sees("The challenge is set");
    assert!(!has_name(&teacher.received[projected..]) && !has_name(&ann.received));
    teacher.press("R").sees("wrong: A→B");
    end(&mut teacher);
    let expected = [
        r##"id,name,note,present,"#1 move, 3 disks","#2 challenge, 3 disks",score"##,
        "7,Ann Lee,=1+1,1,1,,1",
        "8,Absent,,,,,",
        ",zed,,1,0,,0",
        ",late,,1,,,0",
    ];
    assert_eq!(gradebook(folder.path()), expected);
}

/// The flag for a lesson of two questions, whose answers are 7 and 15.
fn two_questions(folder: &Path) -> String {
    let page = |disks, answer| {
        format!(
            "[[page]]\ntext = 'Count.'\ntask = 'Moves for {disks} disks?'\ngoal.number = {answer}\n"
        )
    };
    let text = format!("version = 2\ntitle = 'Sums'\n{}{}", page(3, 7), page(4, 15));
    fs::write(folder.join("sums.toml"), text).unwrap();
    format!("--lesson {}", folder.join("sums.toml").display())
}

#[tokio::test(flavor = "multi_thread")]
async fn a_page_turned_while_a_student_types_does_not_take_their_answer() {
    let folder = tempdir().unwrap();
    let (mut teacher, port) = serve(folder.path(), &two_questions(folder.path()));
    let mut quick = Student::join(port, "quick").await;
    let mut slow = Student::join(port, "slow").await;
    teacher
        .sees("2 students")
        .press("A")
        .sees("0 of 2 answered");
    quick.sees("Answer the teacher").await;
    slow.sees("Answer the teacher").await;
    quick.press("7\r").await.sees("is in").await;
    slow.press("1").await.sees("teacher: 1").await;
    teacher
        .sees("1 of 2 answered")
        .press("]A")
        .sees("0 of 2 answered");
    slow.sees("4 disks?").await.press("14\r").await;
    slow.sees("is in: 14").await.sees("following").await;
    end(&mut teacher);
    let expected = [
        "name,present,#1 Sums 1,#2 Sums 2,score",
        "quick,1,1,,1",
        "slow,1,,0,0",
    ];
    assert_eq!(gradebook(folder.path()), expected);
}

#[tokio::test(flavor = "multi_thread")]
async fn a_repeat_is_headed_so_and_a_question_with_no_answers_leaves_no_column() {
    let folder = tempdir().unwrap();
    let (mut teacher, port) = serve(folder.path(), &two_questions(folder.path()));
    let mut ann = Student::join(port, "ann").await;
    for (keys, answer, outcome) in [("A", "8\r", "You said 8"), ("][A", "7\r", "You were right")] {
        teacher.press(keys).sees("0 of 1 answered");
        ann.sees("Answer the teacher").await.press(answer).await;
        teacher.sees("1 of 1 answered").press("A");
        ann.sees(outcome).await;
    }
    teacher.press("]A").sees("0 of 1 answered");
    end(&mut teacher);
    let expected = [
        "name,present,#1 Sums 1,#2 Sums 1 again,score",
        "ann,1,0,1,1",
    ];
    assert_eq!(gradebook(folder.path()), expected);
}

#[tokio::test(flavor = "multi_thread")]
async fn with_no_presenter_a_pages_first_try_is_marked_and_the_place_is_kept() {
    let folder = tempdir().unwrap();
    let flags = two_questions(folder.path()) + " --headless";
    let (mut server, port) = serve(folder.path(), &flags);
    let mut ann = Student::join(port, "ann").await;
    ann.press("8\r7\r\r").await.sees("4 disks?").await;
    ann.press("\x03").await.ends().await;
    let mut ann = Student::join(port, "ann").await;
    ann.sees("4 disks?").await.press("15\r[7\r").await;
    ann.sees("3 disks?").await.sees("Right").await;
    assert!(server.signal(Signal::TERM).ends().success());
    assert_eq!(
        gradebook(folder.path()),
        ["name,Sums finished,Sums right", "ann,1,1"]
    );
}

/// Saves over the gradebook, as a teacher does. A `|` is a line break.
fn teacher_saves(folder: &Path, text: &str) {
    fs::write(folder.join("gradebook.csv"), text.replace('|', "\n")).unwrap();
}

#[tokio::test(flavor = "multi_thread")]
async fn a_late_namesake_and_a_corrected_spelling_move_neither_marks_nor_progress() {
    let folder = tempdir().unwrap();
    teacher_saves(folder.path(), "name,id|Wei Li,2001|Jon,7|");
    let flags = two_questions(folder.path()) + " --headless";
    let (mut server, port) = serve(folder.path(), &flags);
    let mut wei = Student::join(port, "wei li").await;
    wei.press("7\r\r15\r\x03").await.ends().await;
    let mut jon = Student::join(port, "jon").await;
    jon.press("7\r\r\x03").await.ends().await;

    teacher_saves(folder.path(), "name,id|Wei Li,1999|Wei Li,2001|John,7|");
    gradebook_gets(folder.path(), "John,7,,1");
    Student::join(port, "1999").await.sees("3 disks?").await;
    Student::join(port, "john").await.sees("4 disks?").await;
    assert!(server.signal(Signal::TERM).ends().success());
    let header = "name,id,Sums finished,Sums right";
    let rows = [header, "Wei Li,1999,,", "Wei Li,2001,1,2", "John,7,,1"];
    assert_eq!(gradebook(folder.path()), rows);

    // A fresh export comes while the server is down, and it starts again without that lesson.
    teacher_saves(
        folder.path(),
        "name,id,Sums finished (777)|Johnny,7,|Wei Li,2001,|",
    );
    let (mut server, _) = serve(folder.path(), "--headless");
    assert!(server.signal(Signal::TERM).ends().success());
    let header = "name,id,Sums finished (777),Sums right";
    assert_eq!(
        gradebook(folder.path()),
        [header, "Johnny,7,,1", "Wei Li,2001,1,2"]
    );
}

#[tokio::test(flavor = "multi_thread")]
async fn a_listed_student_whose_seat_is_in_use_is_asked_whether_it_is_them() {
    let folder = tempdir().unwrap();
    teacher_saves(folder.path(), "name,id|Ann Lee,1|");
    let flags = two_questions(folder.path()) + " --headless";
    let (mut server, port) = serve(folder.path(), &flags);
    let mut forgotten = Student::join(port, "ann lee").await;
    forgotten.press("7\r\r").await.sees("4 disks?").await;
    let asked = async || {
        let mut student = Student::log_in(port, "ann lee").await;
        student.open_screen("xterm-256color", 80, 24).await;
        student.sees("Is that you?").await.sees("Enter:").await;
        student
    };
    let mut other = asked().await;
    other.press("0\r").await.sees("as Ann Lee (2)").await;
    other.sees("3 disks?").await;

    let mut ann = asked().await;
    ann.press("1\r").await.sees("4 disks?").await;
    forgotten.sees("joined again from another terminal").await;
    assert_eq!(forgotten.ends().await, Some(2));
    ann.press("15\r").await.sees("Right").await;
    assert!(server.signal(Signal::TERM).ends().success());
    assert_eq!(
        gradebook(folder.path())[1..],
        ["Ann Lee,1,1,2", "Ann Lee (2),,,"]
    );
}

#[tokio::test(flavor = "multi_thread")]
async fn whoever_comes_back_finds_their_attempt_hints_and_answer() {
    let folder = tempdir().unwrap();
    let (mut teacher, port) = serve(folder.path(), "-n 2");
    teacher.press("C");
    let mut ann = Student::join(port, "ann").await;
    ann.sees("challenge").await.press("abi").await;
    ann.sees("Hint").await.press("q").await.ends().await;
    teacher.press("R").sees("1         2      1  gone");
    gradebook_gets(folder.path(), "ann,1,0");

    let mut ann = Student::join(port, "ANN").await;
    ann.sees("Moves made 1").await.press("acbc").await;
    ann.sees("Solved").await;
    teacher.sees("1 of 1 done").press("A\r");
    ann.sees("Answer the teacher").await.press("a c\r").await;
    ann.sees("is in").await.press("q").await.ends().await;

    let mut ann = Student::join(port, "ann").await;
    ann.sees("Your answer is in: A→C").await;
    end(&mut teacher);
    assert_eq!(gradebook(folder.path())[1..], ["ann,1,1,0,1"]);
    assert_eq!(results(folder.path()), ["ann,1,1,2,any,11,3,3,1,0"]);
}

#[tokio::test(flavor = "multi_thread")]
async fn a_frozen_connection_gives_up_its_name_and_a_live_one_keeps_it() {
    let folder = tempdir().unwrap();
    let (mut teacher, port) = serve(folder.path(), "-n 2 --max-clients 2");
    teacher.press("CR");
    let wifi = Relay::to(port).await;
    let mut frozen = Student::join(wifi.port, "ann").await;
    frozen.sees("challenge").await.press("ab").await;
    frozen.sees("Moves made 1").await;
    let mut twin = Student::join(port, "ann").await;
    twin.sees("knows you as ann (2)").await;
    twin.sees("Moves made 0").await;

    wifi.freeze(true);
    let mut ann = Student::join(port, "ann").await;
    ann.sees("Moves made 1").await.press("acbc").await;
    ann.sees("Solved").await;
    teacher.sees("1 of 2 done");
    wifi.freeze(false);
    frozen.sees("joined again from another terminal").await;
    assert_eq!(results(folder.path()), ["ann,1,1,2,any,11,3,3,0,0"]);
}

#[tokio::test(flavor = "multi_thread")]
async fn namesakes_at_one_address_are_told_how_to_get_their_own_work_back() {
    let folder = tempdir().unwrap();
    let (mut teacher, port) = serve(folder.path(), "-n 2");
    teacher.press("C").sees("The challenge is set");
    let mut first = Student::join(port, "ann").await;
    first.sees("Moves made 0").await;
    let mut second = Student::join(port, "ann").await;
    second.sees("To come back, join as ann+2.").await;
    second.press("abq").await.ends().await;
    second.sees("to come back, join as ann+2").await;
    first.press("q").await.ends().await;

    let mut second = Student::join(port, "ann").await;
    second.sees("If you were ann (2), join as ann+2.").await;
    second.press("q").await.ends().await;
    let mut second = Student::join(port, "ann+2").await;
    second.sees("as ann (2)").await.sees("Moves made 1").await;
}

#[tokio::test(flavor = "multi_thread")]
async fn a_client_that_stops_is_shown_as_gone_until_it_answers_again() {
    let folder = tempdir().unwrap();
    let (mut teacher, port) = serve(folder.path(), "");
    let wifi = Relay::to(port).await;
    let _ann = Student::join(wifi.port, "ann").await;
    teacher.sees("following");
    wifi.freeze(true);
    teacher.sees("gone").sees("0 students");
    wifi.freeze(false);
    teacher.sees("following");
}

#[tokio::test(flavor = "multi_thread")]
async fn a_peek_is_a_hint_and_the_teacher_can_watch_the_board() {
    let folder = tempdir().unwrap();
    let (mut teacher, port) = serve(folder.path(), "-n 2");
    let mut ann = Student::join(port, "ann").await;
    teacher.sees("1 student").press("CR\r").sees("ann's board");
    ann.sees("challenge").await.press("ab").await;
    teacher.sees("Moves made 1");
    ann.press("pll").await.sees("move 2 of 3").await;
    teacher.sees("move 2 of 3");
    ann.press("Cacbc").await.sees("Solved").await;
    teacher
        .sees("Solved")
        .press("\r")
        .sees("3         0      1  done");
    assert_eq!(results(folder.path()), ["ann,1,1,2,any,11,3,3,1,0"]);
}

#[tokio::test(flavor = "multi_thread")]
async fn a_stale_save_is_repaired_and_the_teachers_cells_stay() {
    let folder = tempdir().unwrap();
    let (mut teacher, port) = serve(folder.path(), "-n 1");
    let mut ann = Student::join(port, "ann").await;
    teacher.sees("1 student").press("C");
    ann.sees("challenge").await.press("ac").await;
    gradebook_gets(folder.path(), "ann,1,1");
    fs::write(folder.path().join("gradebook.csv"), "name;note\nann;keen").unwrap();
    gradebook_gets(folder.path(), "ann;keen;1;1");
}

#[tokio::test(flavor = "multi_thread")]
async fn a_gradebook_as_each_release_wrote_it_is_carried_on_whole() {
    let first = include_str!("../stored/gradebook-0eee800.csv");
    assert_eq!(added_by(first, "Bo").await, [",", ",1", ","]);
    let second = include_str!("../stored/gradebook-50194ef.csv");
    assert_eq!(
        added_by(second, "ann lee").await,
        [";1", ";", ";", ";", ";"]
    );
    assert_eq!(added_by(second, "=cy").await, [";", ";", ";", ";1", ";"]);
}

/// What a class with one student adds to each row below the header.
async fn added_by(stored: &str, student: &str) -> Vec<String> {
    let folder = tempdir().unwrap();
    let path = folder.path().join("gradebook.csv");
    fs::write(&path, stored).unwrap();
    let (mut teacher, port) = serve(folder.path(), "");
    let _student = Student::join(port, student).await;
    end(&mut teacher);
    let text = fs::read_to_string(&path).unwrap();
    assert_eq!(text.lines().count(), stored.lines().count());
    let lines = text.lines().zip(stored.lines());
    let added = lines.map(|(now, before)| now.strip_prefix(before).unwrap().to_owned());
    let rows = added.skip_while(|cells| !cells.ends_with(" present"));
    rows.skip(1).collect()
}

/// Each round kills the server at another point in a rush of finishes, and the next opens its files.
#[tokio::test(flavor = "multi_thread")]
async fn a_server_killed_in_a_rush_has_saved_all_that_it_confirmed() {
    const STUDENTS: usize = 8;
    let folder = tempdir().unwrap();
    for confirmed in [1, 4, STUDENTS] {
        let (mut teacher, port) = serve(folder.path(), "-n 1");
        let name = |seat| format!("s{confirmed}-{seat}");
        let mut students = Vec::new();
        for seat in 0..STUDENTS {
            students.push(Student::join(port, &name(seat)).await);
        }
        teacher.press("A\r");
        for student in &mut students {
            student
                .sees("Answer the teacher")
                .await
                .press("a c\r")
                .await;
            student.sees("is in").await;
        }
        // A terminal that nobody reads holds up the teacher's keys.
        teacher.sees("8 of 8 answered").press("AF\rC");
        teacher.sees("The challenge is set");
        for student in &mut students {
            student.sees("challenge").await;
        }
        for student in &mut students {
            student.press("ac").await;
        }
        for student in &mut students[..confirmed] {
            student.sees("Solved").await;
        }
        teacher.signal(Signal::KILL);
        while teacher.read(PATIENCE) {}

        let (marks, finishes) = (gradebook(folder.path()), results(folder.path()));
        for start in (0..confirmed).map(|seat| name(seat) + ",") {
            let has_marks = |row: &String| row.starts_with(&start) && row.ends_with(",1,1,1");
            assert!(marks.iter().any(has_marks), "{start} in {marks:?}");
            assert!(finishes.iter().any(|row| row.starts_with(&start)));
        }
        for file in ["gradebook.csv", "results.csv"] {
            let mut table = csv::Reader::from_path(folder.path().join(file)).unwrap();
            assert!(table.records().all(|row| row.is_ok()), "{file}");
        }
    }
}
