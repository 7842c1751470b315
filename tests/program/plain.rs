//! Plain text from the real program: through a pipe, at a terminal, and over SSH.

use crate::support::HANOI;

#[test]
fn a_pipe_gets_whole_lines_and_the_program_ends_with_its_input() {
    let data = tempfile::tempdir().unwrap();
    let mut command = assert_cmd::Command::new(HANOI);
    command.args(["--plain", "-n", "3"]);
    command
        .env("XDG_DATA_HOME", data.path())
        .env("LOCALAPPDATA", data.path());
    let run = command
        .write_stdin("next\r\n\x1b[2Jwhat\r\ngo 7")
        .assert()
        .success();
    let said = String::from_utf8(run.get_output().stdout.clone()).unwrap();
    let moves: Vec<_> = said
        .lines()
        .filter(|it| it.starts_with("Dave, move"))
        .collect();
    let expected = [
        "Dave, move 1 of 7: disk 1 from A to C. Earl-equivalent 2.",
        "Dave, move 7 of 7: disk 1 from A to C. Earl-equivalent 26.",
    ];
    assert_eq!(moves, expected);
    assert!(said.ends_with('\n') && !said.contains(['\x1b', '\r', '>']));
}

#[cfg(unix)]
mod at_a_terminal {
    use crate::support::{HANOI, pty::Pty};

    #[test]
    fn a_dumb_one_gets_no_escape_code() {
        let mut pty = Pty::spawn("env", &["TERM=dumb", HANOI]);
        pty.sees("> ").press("next\r").sees("Dave, move 1 of 15");
        assert!(pty.press("\x04").ends().success());
        assert!(!pty.received.contains(&0x1b));
    }

    #[test]
    fn a_small_window_offers_it_and_the_step_is_kept() {
        let mut pty = Pty::spawn(HANOI, &["--at", "3"]);
        pty.sees("Status").resize(45, 20).sees("Ctrl-P");
        pty.press("\x10").sees("Dave, move 3 of 15");
        pty.press("nexx\x7ft\r").sees("> next").sees("Dave, move 4");
        assert!(pty.press("quit\r").ends().success());
        assert!(pty.screen().contents().contains("Dave, move 4"));
    }

    #[test]
    fn on_the_screen_the_cursor_is_at_the_caret_or_the_selected_row() {
        let mut pty = Pty::spawn(HANOI, &[]);
        let mut stands_after = |keys: &str, text: &str| {
            pty.press(keys);
            loop {
                let (screen, (row, column)) = (pty.screen(), pty.screen().cursor_position());
                let line = screen.contents_between(row, 0, row, column + 4);
                if !screen.hide_cursor() && line.contains(text) {
                    break;
                }
                assert!(pty.read(crate::support::pty::PATIENCE), "{text}: {line}");
            }
        };
        stands_after("g12", "step: 12");
        stands_after("\rL\x1b[B", "► 2");
        assert!(pty.press("\x03").ends().success());
    }
}

#[cfg(all(unix, feature = "ssh"))]
mod over_ssh {
    use std::fs;

    use crate::support::{class::serve, student::Student};

    #[tokio::test(flavor = "multi_thread")]
    async fn a_question_and_a_challenge_earn_the_same_marks_as_on_the_screen() {
        let folder = tempfile::tempdir().unwrap();
        let (mut teacher, port) = serve(folder.path(), "-n 2");
        let mut screen = Student::join(port, "screen").await;
        let mut piped = Student::log_in(port, "piped").await;
        piped.channel.request_shell(false).await.unwrap();
        piped.hears("following the teacher").await;
        let mut dumb = Student::log_in(port, "dumb").await;
        dumb.open_screen("dumb", 80, 24).await;
        dumb.hears("following the teacher").await;

        teacher.sees("3 students").press("A\r");
        screen.sees("Answer the teacher").await.press("a b\r").await;
        for student in [&mut piped, &mut dumb] {
            student.hears("What is his next move?").await;
            student.press("a b\n").await.hears("answer is in").await;
        }
        teacher
            .sees("3 of 3 answered")
            .press("A")
            .sees("3 of 3 right");
        piped.hears("You were right: A to B").await;
        teacher
            .press("\r")
            .sees("Earl-equivalent")
            .press("\x1b[H")
            .sees("Dave needs")
            .press("C");
        screen.sees("Moves made 0").await.press("iabacbc").await;
        screen.sees("Solved").await;
        for student in [&mut piped, &mut dumb] {
            student.hears("The teacher's challenge").await;
            student.press("hint\na b\na c\nb c\n").await;
            student.hears("Solved in 3 moves").await;
        }
        piped.channel.eof().await.unwrap();
        assert_eq!(piped.ends().await, Some(0));
        assert!(teacher.press("\x03").ends().success());
        dumb.ends().await;
        assert!(!piped.received.contains(&0x1b) && !dumb.received.contains(&0x1b));

        let rows_after = |file: &str| {
            let text = fs::read_to_string(folder.path().join(file)).unwrap();
            ["screen", "piped", "dumb"].map(|name| {
                let row = text.lines().find_map(|row| row.split_once(name));
                row.unwrap().1.to_owned()
            })
        };
        assert_eq!(rows_after("gradebook.csv"), [",1,1,1,2"; 3]);
        let without_seat = |row: String| row.split(',').skip(2).collect::<String>();
        let [on_screen, piped, dumb] = rows_after("results.csv").map(without_seat);
        assert_eq!([&piped, &dumb], [&on_screen; 2]);
    }
}
