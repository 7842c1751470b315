//! Class lists as course sites export them, unedited, for the quiz and for the class.
//!
//! The files in `tests/class_lists/` follow each site's exporter or documentation. Their names are made up.

#![cfg(all(unix, feature = "ssh"))]

use std::{fs, path::Path};

use tempfile::{TempDir, tempdir};

use crate::support::{class::serve, pty::Pty, run, student::Student};

fn export(name: &str) -> String {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/class_lists");
    fs::read_to_string(folder.join(name).with_extension("csv")).unwrap()
}

fn class_with(list: &str) -> (TempDir, Pty, u16) {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("gradebook.csv"), list).unwrap();
    let (teacher, port) = serve(folder.path(), "-n 3");
    (folder, teacher, port)
}

/// Ends the class, and gives the gradebook with `D` for the date.
fn gradebook_at_end(folder: &TempDir, teacher: &mut Pty) -> String {
    assert!(teacher.press("\x03").ends().success());
    let text = fs::read_to_string(folder.path().join("gradebook.csv")).unwrap();
    let end = text.find(" present").unwrap();
    text.replace(&text[end - 10..end], "D")
}

/// Each student has a name, the line of their row, and the user names that must lead to it. The
/// first answers rightly and the second wrongly.
async fn goes_through_a_class(site: &str, students: [(&str, usize, &[&str]); 2]) {
    let list = export(site);
    let sheets = run("quiz --students - --seed 1 --count 1 --format json", &*list).out;
    for ((name, ..), sheet) in students.iter().zip(sheets.lines()) {
        assert!(
            sheet.starts_with(&format!("{{\"student\":\"{name}\"")),
            "{sheet}"
        );
    }
    assert_eq!(sheets.lines().count(), if site == "canvas" { 3 } else { 2 });

    let (folder, mut teacher, port) = class_with(&list);
    teacher.press("A\r").sees("answered");
    for ((name, _, users), answer) in students.iter().zip(["a c\r", "a b\r"]) {
        for (index, user) in users.iter().enumerate() {
            let mut student = Student::join(port, user).await;
            if index == 0 {
                student.sees("Answer the teacher").await.press(answer).await;
                student.sees("is in").await;
            } else {
                student.sees(&format!("knows you as {name}.")).await;
            }
            student.press("\x03").await.ends().await;
        }
    }

    let separator = if list.contains(';') { ";" } else { "," };
    let headings = match site {
        "d2l" => "|D present Points Grade|D #1 move 3 disks Points Grade|D score Points Grade",
        _ => "|D present|\"D #1 move, 3 disks\"|D score",
    };
    let mut expected = String::new();
    for (index, line) in list.split_inclusive('\n').enumerate() {
        let added = match index {
            0 => headings,
            _ if index == students[0].1 => "|1|1|1",
            _ if index == students[1].1 => "|1|0|0",
            _ => "|||",
        };
        let end = match site {
            "d2l" => line.rfind(',').unwrap(),
            _ => line.trim_end().len(),
        };
        expected += &[&line[..end], &added.replace('|', separator), &line[end..]].concat();
    }
    assert_eq!(gradebook_at_end(&folder, &mut teacher), expected);
}

macro_rules! layouts {
    ($($test:ident: $site:literal, $first:expr, $second:expr;)*) => {$(
        #[tokio::test(flavor = "multi_thread")]
        async fn $test() {
            goes_through_a_class($site, [$first, $second]).await;
        }
    )*};
}

layouts! {
    canvas: "canvas",
        ("Quill, Ada", 3, &["101", "9001", "aquill", "Ada Quill"]),
        ("Rook, Bo", 4, &["rook, bo", "BROOK"]);
    canvas_split: "canvas-split",
        ("Ada Quill", 2, &["9001", "aquill"]),
        ("Bo Rook", 3, &["Rook Bo", "102"]);
    canvas_namesakes: "canvas-namesakes",
        ("Quill, Ada (aquill)", 2, &["9001", "aquill"]),
        ("Quill, Ada (aquill2)", 3, &["aquill2", "102"]);
    moodle: "moodle",
        ("Ada Quill", 1, &["9001", "ada"]),
        ("Bo Rook", 2, &["bo rook", "bo@example.org"]);
    moodle_worksheet: "moodle-worksheet",
        ("Ada Quill", 1, &["Participant 11", "ada"]),
        ("Bo Rook", 2, &["bo rook"]);
    moodle_in_german: "moodle-de",
        ("Ada Quill", 1, &["9001", "ada"]),
        ("Bo Rook", 2, &["bo rook"]);
    moodle_in_french: "moodle-fr",
        ("Ada Quill", 1, &["9001", "ada"]),
        ("Bo Rook", 2, &["bo rook"]);
    moodle_in_spanish: "moodle-es",
        ("Ada Quill", 1, &["9001", "ada"]),
        ("Bo Rook", 2, &["bo rook"]);
    blackboard: "blackboard",
        ("Ada Quill", 1, &["9001", "aquill"]),
        ("Bo Rook", 2, &["bo rook"]);
    d2l: "d2l",
        ("Ada Quill", 1, &["9001", "aquill", "#9001", "ada"]),
        ("Bo Rook", 2, &["bo rook"]);
    google_classroom: "classroom",
        ("Ada Quill", 3, &["ada"]),
        ("Bo Rook", 4, &["bo rook"]);
    surname_headed_name: "surname-headed-name",
        ("Ada Quill", 1, &["quill ada"]),
        ("Bo Quill", 2, &["bo quill"]);
    apostrophe: "apostrophe",
        ("Ada O'Quill", 1, &["ada oquill", "O'Quill, Ada"]),
        ("Zoë Rook", 2, &["ZOË ROOK"]);
}

async fn asked(port: u16, user: &str) -> Student {
    let mut student = Student::log_in(port, user).await;
    student.open_screen("xterm-256color", 80, 24).await;
    student.sees("Which are you?").await.sees("Enter:").await;
    student
}

#[tokio::test(flavor = "multi_thread")]
async fn whoever_may_be_on_the_list_chooses_their_row_or_a_new_one() {
    let (folder, mut teacher, port) = class_with(&export("canvas-namesakes"));
    let mut second = asked(port, "Ada Quill").await;
    second.sees("2  Quill, Ada (aquill2)").await;
    // Neither a number that is no choice nor a key's escape code picks a row.
    second.press("3\r\x1b[1~\r2\r").await;
    second
        .sees("knows you as Quill, Ada (aquill2).")
        .await
        .sees("following")
        .await;

    let mut undecided = asked(port, "ada").await;
    assert_eq!(undecided.press("1\x03").await.ends().await, Some(2));

    let mut third = asked(port, "quill, ada").await;
    third.press("0\r").await.sees("in a new row").await;
    teacher.sees("added a row for 'quill, ada (2)'");
    let text = gradebook_at_end(&folder, &mut teacher);
    assert!(
        text.ends_with(
            "aquill,CS1,\n\"Quill, Ada\",102,9002,aquill2,CS1,1\n\"quill, ada (2)\",,,,,1\n"
        ),
        "{text}"
    );
}

#[tokio::test(flavor = "multi_thread")]
async fn a_stranger_sees_no_names_and_both_sides_hear_of_the_new_row() {
    let (folder, mut teacher, port) = class_with(&export("d2l"));
    let mut stranger = Student::join(port, "cy").await;
    stranger.sees("knows you as cy, in a new row").await;
    assert!(!String::from_utf8_lossy(&stranger.received).contains("Quill"));
    teacher.sees("added a row for 'cy'");
    let text = gradebook_at_end(&folder, &mut teacher);
    assert!(text.trim_end().ends_with("\n,,,cy,,,1,#"), "{text}");
    teacher.sees("new rows for: cy");
}

#[test]
#[cfg(target_os = "linux")]
fn a_million_empty_rows_take_less_than_ten_times_their_size() {
    let list = format!(
        "name,a,b,c,d,e,f,g,h\r\nAnn\r\n{}",
        ",,,,,,,,\r\n".repeat(1 << 20)
    );
    let line = format!(
        "ulimit -d {}; exec $0 quiz --students - --seed 1",
        list.len() * 10 / 1024
    );
    let mut shell = assert_cmd::Command::new("bash");
    shell.args(["-c", &line, crate::support::HANOI]);
    shell.write_stdin(list).assert().success();
}

#[test]
#[cfg(target_os = "linux")]
fn a_large_gradebook_takes_less_than_ten_times_its_size() {
    let rows = (0..4000).map(|row| format!("s{row}{}\n", ",".repeat(1000)));
    let list = format!("name{}\n{}", ",x".repeat(1000), rows.collect::<String>());
    let peak_bytes = |list: &str| {
        let (_folder, teacher, _) = class_with(list);
        let status = fs::read_to_string(format!("/proc/{}/status", teacher.pid())).unwrap();
        let mut words = status.split_once("VmHWM:").unwrap().1.split_whitespace();
        words.next().unwrap().parse::<usize>().unwrap() << 10
    };
    assert!(peak_bytes(&list) < peak_bytes("name\n") + 10 * list.len());
}

#[test]
fn more_names_than_the_limit_are_refused() {
    let refused = run("quiz --students -", "A\n".repeat(100_001));
    assert!(refused.err.contains("the limit is 100,000"), "{refused:?}");
}
