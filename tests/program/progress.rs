//! The lessons remember: from one run to the next, in two windows at once, and after a kill.

#![cfg(unix)]

use std::{
    fs,
    os::unix::fs::PermissionsExt,
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use rustix::process::Signal;
use tempfile::{TempDir, tempdir};

use crate::support::{HANOI, PATIENCE, pty::Pty};

/// The stored file of version 1 is about these very pages.
const SUMS: &str = "version = 2
title = 'Sums'
[[page]]
text = 'Count.'
task = 'Moves for 3 disks?'
goal.number = 7
[[page]]
text = 'Count.'
task = 'Moves for 4 disks?'
goal.number = 15
";

/// A data folder, with the lesson `sums.toml` in it.
struct Home(TempDir);

impl Home {
    fn new() -> Self {
        let home = Self(tempdir().unwrap());
        fs::create_dir(home.path().join("hanoi")).unwrap();
        fs::write(home.path().join("sums.toml"), SUMS).unwrap();
        home
    }

    fn path(&self) -> &Path {
        self.0.path()
    }

    fn file(&self) -> PathBuf {
        self.path().join("hanoi/progress.json")
    }

    /// Runs `line` in a shell, where `$0` is the program.
    fn run(&self, line: &str) -> Pty {
        let script = format!("cd \"$1\"; export XDG_DATA_HOME=\"$1\"; {line}");
        Pty::spawn("sh", &["-c", &script, HANOI, self.path().to_str().unwrap()])
    }

    fn lesson(&self, name: &str) -> Pty {
        self.run(&format!("exec \"$0\" --lesson {name}"))
    }

    #[track_caller]
    fn file_gets(&self, text: &str) {
        let start = Instant::now();
        while !fs::read_to_string(self.file()).is_ok_and(|it| it.contains(text)) {
            assert!(start.elapsed() < PATIENCE, "no {text} in the file");
            std::thread::sleep(Duration::from_millis(20));
        }
    }
}

#[track_caller]
fn quit(screen: &mut Pty) {
    assert!(screen.press("\x03").ends().success());
}

#[test]
fn a_lesson_reopens_where_it_was_quit_or_killed_and_is_ticked_once_done() {
    let home = Home::new();
    quit(home.lesson("sums.toml").sees("3 disks?").press("7\r\r"));
    let mut killed = home.lesson("sums.toml");
    killed.sees("4 disks?").press("15\r").sees("Right");
    home.file_gets("\"done\":[0,1]");
    killed.signal(Signal::KILL);
    let mut again = home.lesson("sums.toml");
    again.sees("4 disks?").press("]").sees("√ done");
}

#[test]
fn two_windows_lose_nothing_of_each_others() {
    let home = Home::new();
    let [mut first, mut second] = [(); 2].map(|()| home.lesson("sums.toml"));
    first.sees("3 disks?");
    second.sees("3 disks?");
    quit(first.press("7\r").sees("Right"));
    quit(second.press("]15\r").sees("Right"));
    let mut third = home.lesson("sums.toml");
    third.sees("4 disks?").press("]").sees("√ done");
}

#[test]
fn mending_a_typo_loses_nothing() {
    let home = Home::new();
    quit(home.lesson("sums.toml").sees("page 1").press("7\r\r"));
    let mended = SUMS.replace("Count.", "Think.");
    fs::write(home.path().join("sums.toml"), mended).unwrap();
    let mut screen = home.lesson("sums.toml");
    quit(screen.sees("4 disks?").press("15\r\r").sees("√ done"));
}

#[test]
fn the_stored_file_of_version_1_opens_with_its_place_and_its_pages_done() {
    let home = Home::new();
    fs::write(home.file(), include_str!("../stored/progress_v1.json")).unwrap();
    let mut screen = home.lesson("sums.toml");
    quit(screen.sees("4 disks?").press("15\r\r").sees("√ done"));
    home.file_gets("\"done\":[0,1]");
}

#[test]
fn a_procedure_that_was_written_is_there_after_a_kill() {
    let home = Home::new();
    let lesson = "version = 2
title = 'Calls'
[[page]]
text = 'Move a tower.'
code = '''
def move(n, src, dst, spare):
    ___
'''
task = 'Write it.'
goal.write = 'any'
";
    fs::write(home.path().join("calls.toml"), lesson).unwrap();
    let mut killed = home.lesson("calls.toml");
    killed.sees("Write it.").press("carry(1, spare, src)\r");
    home.file_gets("carry(1, spare, src)");
    killed.signal(Signal::KILL);
    home.lesson("calls.toml").sees("carry(1, spare, src)");
}

#[test]
fn a_file_that_cannot_be_read_or_written_is_named_once_and_left_alone() {
    let fine = r#"{"version":1,"students":{}}"#;
    for (contents, mode, limit, cause) in [
        ("name,mark\n", 0o600, "", "not a progress file"),
        (r#"{"version":3,"students":{}}"#, 0o600, "", "this version"),
        (fine, 0o400, "", "read-only"),
        // No file can grow, as on a full disk.
        (fine, 0o600, "trap '' XFSZ; ulimit -f 0;", "too large"),
    ] {
        let home = Home::new();
        fs::write(home.file(), contents).unwrap();
        fs::set_permissions(home.file(), fs::Permissions::from_mode(mode)).unwrap();
        let mut screen = home.run(&format!("{limit} exec \"$0\" --lesson sums.toml"));
        screen.sees("cannot be saved").press("7\r\r");
        quit(screen.sees("4 disks?"));
        let printed = String::from_utf8_lossy(&screen.received);
        assert_eq!(printed.matches("progress.json").count(), 1, "{cause}");
        assert!(printed.contains(cause), "{cause}");
        assert_eq!(fs::read_to_string(home.file()).unwrap(), contents);
    }
}

#[cfg(feature = "ssh")]
mod served {
    use super::*;
    use crate::support::{class::serve, student::Student};

    #[test]
    fn a_presenter_starts_on_page_1() {
        let home = Home::new();
        quit(home.lesson("sums.toml").sees("page 1").press("]"));
        let mut teacher = home.run("exec \"$0\" serve --listen 127.0.0.1:0 --lesson sums.toml");
        teacher
            .sees("Only this machine")
            .press("\x1b")
            .sees("3 disks?");
    }

    #[test]
    fn the_flag_needs_headless() {
        let run = crate::support::run("serve --listen 127.0.0.1:0 --progress file", "");
        assert!(run.status == 2 && run.err.contains("--headless"), "{run:?}");
    }

    #[tokio::test(flavor = "multi_thread")]
    async fn a_file_that_cannot_be_written_is_named_and_the_lessons_go_on() {
        let home = Home::new();
        let (lesson, file) = (home.path().join("sums.toml"), home.file());
        fs::write(&file, "").unwrap();
        fs::set_permissions(&file, fs::Permissions::from_mode(0o400)).unwrap();
        let (lesson, file) = (lesson.display(), file.display());
        let flags = format!("--headless --lesson {lesson} --progress {file}");
        let (mut server, port) = serve(home.path(), &flags);
        let mut ann = Student::join(port, "Ann").await;
        ann.press("7\r\r").await.sees("4 disks?").await;
        server.sees("progress cannot be kept");
        ann.press("15\r").await.sees("Right").await;
    }

    #[tokio::test(flavor = "multi_thread")]
    async fn after_a_kill_each_student_has_their_place_and_no_second_first_try() {
        let home = Home::new();
        let (lesson, file) = (home.path().join("sums.toml"), home.file());
        let flags = format!(
            "--headless --lesson {} --progress {}",
            lesson.display(),
            file.display()
        );
        let (mut server, port) = serve(home.path(), &flags);
        let mut ann = Student::join(port, "Ann").await;
        // The kill comes as soon as she knows that she was wrong.
        ann.press("]14\r").await.sees("Not yet").await;
        server.signal(Signal::KILL);
        while server.read(PATIENCE) {}

        let (mut server, port) = serve(home.path(), &flags);
        Student::join(port, "bo").await.sees("3 disks?").await;
        let mut ann = Student::join(port, "ann").await;
        ann.sees("4 disks?").await.press("15\r[7\r").await;
        ann.sees("Right: 7").await;
        assert!(server.signal(Signal::TERM).ends().success());
        let gradebook = fs::read_to_string(home.path().join("gradebook.csv")).unwrap();
        // Whose row is first depends on whether the kill came before the gradebook's first save.
        let mut rows = Vec::from_iter(gradebook.lines());
        rows[1..].sort_unstable();
        let header = "\u{feff}name,Sums finished,Sums right";
        assert_eq!(rows, [header, "Ann,1,1", "bo,,"]);
    }

    #[test]
    fn a_server_whose_progress_cannot_be_read_does_not_start() {
        let home = Home::new();
        let file = home.path().join("class.progress.json");
        fs::write(&file, "{\"version\":2,\"edi").unwrap();
        let mut server =
            home.run("exec \"$0\" serve --listen 127.0.0.1:0 --headless --gradebook class.csv");
        server.sees("class.progress.json").sees("Restore it");
        assert_eq!(server.ends().exit_code(), 2);
        assert_eq!(fs::read(file).unwrap(), b"{\"version\":2,\"edi");
        assert!(!home.path().join("class.csv").exists());
    }
}
