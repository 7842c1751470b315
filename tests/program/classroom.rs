//! The classroom, through an SSH client in this process.

// The teacher's screen is on a pseudo-terminal.
#![cfg(all(unix, feature = "ssh"))]

use std::{fs, io::Read, net::TcpStream, path::Path, sync::Arc};

use crate::support::{
    HANOI,
    class::serve,
    pty::{PATIENCE, Pty},
    refused,
    student::{CODE, Student, connect, port_in},
};
use russh::keys::{PrivateKeyWithHashAlg, ssh_key::private::Ed25519Keypair};
use rustix::process::Signal;
use tempfile::tempdir;
use vt100::MouseProtocolMode;

/// The rows of the results without their times.
fn results(folder: &Path) -> Vec<String> {
    let text = fs::read_to_string(folder.join("results.csv")).unwrap();
    text.lines()
        .map(|line| line.split_once(',').unwrap().1.to_owned())
        .collect()
}

#[tokio::test(flavor = "multi_thread")]
async fn students_follow_explore_and_are_called_back() {
    let folder = tempdir().unwrap();
    let (mut teacher, port) = serve(folder.path(), "--at 6");
    teacher.sees(CODE).sees("SHA256:");
    let (mut ann, mut bo) = (
        Student::join(port, "ann").await,
        Student::join(port, "bo").await,
    );
    teacher.sees("2 students").press("l");
    ann.sees("move 7 of 15").await.sees("following").await;

    // One key split over three packets, then many in one.
    ann.press("\x1b")
        .await
        .press("[")
        .await
        .press("C")
        .await
        .sees("move 8 of 15")
        .await;
    ann.press("\x1b[C\x1b[Clg+1\r")
        .await
        .sees("move 12 of 15")
        .await
        .sees("f follow")
        .await;
    teacher.press("hh");
    bo.sees("move 5 of 15").await;
    ann.press("l")
        .await
        .sees("move 13 of 15")
        .await
        .press("f")
        .await
        .sees("move 5 of 15")
        .await;

    bo.press("v").await.sees("[Recursion]").await;
    teacher.press("L6F");
    bo.sees("page 1 of").await.sees("following").await;
    bo.channel.window_change(30, 10, 0, 0).await.unwrap();
    bo.sees("Too small").await;

    assert_eq!(ann.press("q").await.ends().await, Some(0));
    assert!(
        teacher
            .press("R")
            .sees("1 student ")
            .press("q")
            .sees("Press q again")
            .press("q")
            .ends()
            .success()
    );
    assert_eq!(bo.ends().await, Some(0));
    bo.sees("the class has ended").await;
}

#[tokio::test(flavor = "multi_thread")]
async fn a_challenge_fills_the_roster_and_the_results() {
    let folder = tempdir().unwrap();
    let (mut teacher, port) = serve(folder.path(), "-n 2");
    let (mut ann, mut twin) = (
        Student::join(port, "ann").await,
        Student::join(port, "ann").await,
    );
    twin.sees("knows you as ann (2)").await;
    teacher.press("cR").sees("3 moves at best").sees("ann (2)");
    ann.sees("challenge")
        .await
        .press("121323")
        .await
        .sees("Solved")
        .await;
    twin.sees("challenge")
        .await
        .press("13i")
        .await
        .sees("Hint")
        .await;
    teacher
        .sees("1 of 2 done")
        .sees("3         0      0  done")
        .sees("1         3      1  solving");

    // Neither a second try nor a stray key of the teacher's undoes anything.
    ann.press("c12").await.sees("Moves made 1").await;
    teacher
        .press("c")
        .sees("Press C again")
        .press("R")
        .sees("1 of 2 done");

    twin.press("x")
        .await
        .sees("You have left the challenge")
        .await;
    teacher.press("F");
    twin.sees("following")
        .await
        .press("c")
        .await
        .sees("Moves made 1")
        .await
        .press("321323")
        .await
        .sees("Solved")
        .await;
    teacher.press("R").sees("2 of 2 done");
    teacher.press("lcR").sees("2 moves at best");
    let mut late = Student::join(port, "=cmd\x1b[2J").await;
    late.sees("fewest left 2")
        .await
        .press("1323")
        .await
        .sees("Solved")
        .await;
    teacher.sees("=cmd?[2J");
    let header = "name,seat,challenge,disks,rules,start,moves,fewest,hints,undos";
    let rows = [
        header,
        "ann,1,1,2,any,11,3,3,0,0",
        "ann (2),2,1,2,any,11,4,3,1,0",
        "'=cmd?[2J,3,2,2,any,12,2,2,0,0",
    ];
    assert_eq!(results(folder.path()), rows);
}

#[tokio::test(flavor = "multi_thread")]
async fn a_killed_server_loses_no_result_and_restarts_with_its_key() {
    let folder = tempdir().unwrap();
    let mut keys = Vec::new();
    for (name, signal) in [("ann", Signal::KILL), ("bo", Signal::TERM)] {
        let (mut server, port) = serve(folder.path(), "--headless -n 1 --practice");
        let mut student = Student::join(port, name).await;
        // Undoing the last move and making it again is still one attempt.
        student.press("13u13").await.sees("Solved").await;
        let status = server
            .sees(&format!("{name} joined from 127.0.0.1"))
            .signal(signal)
            .ends();
        keys.push(fs::read(folder.path().join("key")).unwrap());
        if signal == Signal::TERM {
            assert!(status.success());
            assert_eq!(student.ends().await, Some(0));
            server.sees("bo left");
        }
    }
    assert_eq!(keys[0], keys[1]);
    assert_eq!(
        results(folder.path())[1..],
        ["ann,1,,1,any,1,1,1,0,0", "bo,1,,1,any,1,1,1,0,0"]
    );
}

#[tokio::test(flavor = "multi_thread")]
async fn a_long_paste_and_a_spun_wheel_are_never_taken_for_keys() {
    let folder = tempdir().unwrap();
    let (_server, port) = serve(folder.path(), "--headless -n 9");
    let mut ann = Student::join(port, "ann").await;
    for kilobytes in [9, 200] {
        let paste = format!("\x1b[200~{}\x1b[201~", "quit quit ".repeat(kilobytes * 100));
        ann.press(&format!("{paste}g{kilobytes}\r")).await;
        ann.sees(&format!("move {kilobytes} of")).await;
    }
    // Cut at any byte, these would leave `<`, digits, `;` and `M`, which pick pegs in practice.
    let wheel = "\x1b[<65;12;13M".repeat(2000);
    ann.press(&format!("p{wheel}"))
        .await
        .sees("Moves made 0")
        .await;
    ann.press("ac").await.sees("Moves made 1 ").await;
}

#[tokio::test(flavor = "multi_thread")]
async fn a_student_clicks_and_pastes_and_the_teacher_can_select_the_line_to_join() {
    let folder = tempdir().unwrap();
    let (mut teacher, port) = serve(folder.path(), "-n 3");
    let is_captured =
        |screen: &vt100::Screen| screen.mouse_protocol_mode() != MouseProtocolMode::None;
    assert!(!is_captured(teacher.screen()));
    let mut ann = Student::join(port, "ann").await;
    teacher.press("l").sees("move 1 of 7");
    assert!(is_captured(teacher.screen()) && is_captured(ann.terminal.screen()));

    let header = ann.terminal.screen().contents();
    let column = header.split("Digits").next().unwrap().chars().count() + 1;
    ann.press(&format!("\x1b[<0;{column};1M")).await;
    ann.sees("[Digits]").await;

    // The line break in the paste does not send the answer, so it can still be finished.
    teacher.press("A\r");
    ann.sees("Answer the teacher").await;
    ann.press("\x1b[200~a\nto\x1b[201~ b\r").await;
    ann.sees("Your answer is in: A→B").await;

    teacher.press("R").sees("ssh -p");
    assert!(!is_captured(teacher.screen()));
    ann.press("\x03").await.ends().await;
    assert!(!is_captured(ann.terminal.screen()) && !ann.terminal.screen().bracketed_paste());
}

#[tokio::test(flavor = "multi_thread")]
async fn a_replay_is_presented_and_students_inherit_the_teachers_flags() {
    let folder = tempdir().unwrap();
    let list = folder.path().join("list.txt");
    fs::write(&list, "to y from x\nto z from x\nto z from y\n").unwrap();
    let flags = format!(
        "--replay {} --disks 2 --pegs x,y,z --no-mouse",
        list.display()
    );
    let (mut teacher, port) = serve(folder.path(), &flags);
    let mut ann = Student::join(port, "ann").await;
    teacher.press("ll");
    ann.sees("► A program ·").await.sees("to z from x").await;
    let mouse = ann.terminal.screen().mouse_protocol_mode();
    assert_eq!(mouse, MouseProtocolMode::None);

    let lesson = folder.path().join("own.toml");
    fs::write(
        &lesson,
        "version = 1\ntitle = 'Our own'\n[[page]]\ntext = 'Welcome.'\n",
    )
    .unwrap();
    let (mut teacher, port) = serve(folder.path(), &format!("--lesson {}", lesson.display()));
    teacher.press("L1").sees("page 1 of");
    let mut bo = Student::join(port, "bo").await;
    bo.press("L").await.sees("0  Our own").await;

    let stated = format!(
        "serve --headless --replay {} --disks 2 --goal 333",
        list.display()
    );
    refused(&stated, "they need the same number");
}

#[tokio::test(flavor = "multi_thread")]
async fn each_student_gets_their_own_colours_and_glyphs() {
    let folder = tempdir().unwrap();
    let (_server, port) = serve(folder.path(), "--headless");
    let mut plain = Student::log_in(port, "plain").await;
    for (name, value) in [("NO_COLOR", "1"), ("LANG", "de_DE.ISO-8859-1")] {
        plain.channel.set_env(false, name, value).await.unwrap();
    }
    plain.open_screen("xterm", 80, 24).await;
    let has_colour =
        |student: &Student| String::from_utf8_lossy(&student.received).contains("38;5");
    assert!(plain.sees("q quit").await.received.is_ascii() && !has_colour(&plain));
    let rich = Student::join(port, "rich").await;
    assert!(!rich.received.is_ascii() && has_colour(&rich));
}

#[tokio::test(flavor = "multi_thread")]
async fn a_wrong_code_is_refused_and_locks_nobody_out() {
    let folder = tempdir().unwrap();
    let (_server, port) = serve(folder.path(), "--headless");
    let mut connection = connect(port).await;
    assert!(!connection.authenticate_none("ann").await.unwrap().success());
    assert!(
        !connection
            .authenticate_password("ann", "sesam")
            .await
            .unwrap()
            .success()
    );
    assert!(
        connection
            .authenticate_password("ann", CODE)
            .await
            .unwrap()
            .success()
    );

    let (_open, port) = serve(folder.path(), "--headless --open");
    assert!(
        connect(port)
            .await
            .authenticate_none("bo")
            .await
            .unwrap()
            .success()
    );
}

#[tokio::test(flavor = "multi_thread")]
async fn a_connection_has_five_tries_however_many_keys_it_offers() {
    let folder = tempdir().unwrap();
    let (_server, port) = serve(folder.path(), "--headless");
    let is_let_in_after = async |wrong_codes| {
        let mut connection = connect(port).await;
        for seed in 0..20 {
            let key = Arc::new(Ed25519Keypair::from_seed(&[seed; 32]).into());
            let offer =
                connection.authenticate_publickey("ann", PrivateKeyWithHashAlg::new(key, None));
            assert!(!offer.await.unwrap().success());
        }
        for _ in 0..wrong_codes {
            let guess = connection.authenticate_password("ann", "wrong");
            assert!(!guess.await.unwrap().success());
        }
        let last_try = connection.authenticate_password("ann", CODE).await;
        last_try.is_ok_and(|answer| answer.success())
    };
    assert_eq!(
        tokio::join!(is_let_in_after(4), is_let_in_after(5)),
        (true, false)
    );
}

/// Starts a headless server from a shell that has run `setup`.
fn serve_after(setup: &str, folder: &Path) -> (Pty, u16) {
    let script = format!(
        "cd \"$1\"; {setup}; exec \"$0\" serve --headless --listen 127.0.0.1:0 --code {CODE} \
         --host-key key --results results.csv -n 1 --practice"
    );
    let mut server = Pty::spawn("sh", &["-c", &script, HANOI, folder.to_str().unwrap()]);
    let port = port_in(&server.sees("Only this machine").screen().contents());
    (server, port)
}

#[tokio::test(flavor = "multi_thread")]
async fn a_limit_on_the_size_of_files_does_not_end_the_class() {
    let folder = tempdir().unwrap();
    // The first start writes the key and the header of the results.
    let (mut first, _) = serve_after("true", folder.path());
    first.signal(Signal::TERM).ends();
    let (mut server, port) = serve_after("ulimit -f 0", folder.path());
    let mut ann = Student::join(port, "ann").await;
    ann.press("13").await.sees("Solved").await;
    Student::join(port, "bo").await;
    assert_eq!(server.signal(Signal::TERM).ends().exit_code(), 2);
    server.sees(",ann,");
}

#[tokio::test(flavor = "multi_thread")]
#[cfg(target_os = "linux")]
async fn a_hang_up_ends_the_class_unless_it_is_ignored_as_under_nohup() {
    let folder = tempdir().unwrap();
    let (mut server, _) = serve_after("true", folder.path());
    assert!(server.signal(Signal::HUP).ends().success());

    let (mut server, port) = serve_after("trap '' HUP", folder.path());
    server.signal(Signal::HUP);
    let mut ann = Student::join(port, "ann").await;
    ann.press("13").await.sees("Solved").await;
}

#[tokio::test(flavor = "multi_thread")]
async fn it_offers_the_puzzle_and_nothing_else() {
    let folder = tempdir().unwrap();
    let (_server, port) = serve(folder.path(), "--headless --max-clients 1");
    let seated = Student::join(port, "seated").await;
    for reason in [
        "runs no commands",
        "no subsystems",
        "needs a terminal",
        "class is full",
    ] {
        let mut student = Student::log_in(port, "ann").await;
        match reason {
            "runs no commands" => student.channel.exec(true, "true").await.unwrap(),
            "no subsystems" => student
                .channel
                .request_subsystem(true, "sftp")
                .await
                .unwrap(),
            "needs a terminal" => student.channel.request_shell(true).await.unwrap(),
            _ => student.open_screen("xterm", 80, 24).await,
        }
        assert_eq!(student.sees(reason).await.ends().await, Some(2));
    }
    let connection = &seated.connection;
    assert!(
        connection
            .channel_open_direct_tcpip("127.0.0.1", port.into(), "127.0.0.1", 1)
            .await
            .is_err()
    );
    assert!(connection.tcpip_forward("127.0.0.1", 0).await.is_err());
    assert!(connection.channel_open_session().await.is_err());
}

#[tokio::test(flavor = "multi_thread")]
async fn unruly_clients_cost_the_others_nothing_and_are_cleared_away() {
    let folder = tempdir().unwrap();
    let (mut teacher, port) = serve(folder.path(), "-n 20 --max-clients 4");
    let idle: Vec<_> = (0..110)
        .map(|_| TcpStream::connect(("127.0.0.1", port)).unwrap())
        .collect();
    // More than the door holds, so the oldest is closed, long before its login would time out.
    idle[0].set_read_timeout(Some(PATIENCE)).unwrap();
    assert!((&idle[0]).read_to_end(&mut Vec::new()).is_ok());

    let mut giant = Student::log_in(port, "giant").await;
    giant.open_screen("xterm", 65535, 65535).await;
    giant
        .terminal
        .screen_mut()
        .set_size(80.try_into().unwrap(), 250.try_into().unwrap());
    giant.sees("q quit").await;
    let (stalled, mut flooder) = (
        Student::join(port, "stalled").await,
        Student::join(port, "flooder").await,
    );
    flooder.press(&"lh".repeat(200_000)).await;
    let mut ann = Student::join(port, "ann").await;
    teacher
        .sees("4 students")
        .press(&format!("{} ", "+".repeat(20)));
    ann.sees("move 1,048,575 of").await;
    teacher.press(" g1000\r");
    ann.sees("move 1,000 of").await;

    drop((giant, stalled, flooder));
    teacher.sees("1 student ");
}

#[test]
fn what_would_fail_in_class_is_refused_before_it() {
    let folder = tempdir().unwrap();
    let (_server, port) = serve(folder.path(), "--headless");
    let path = |name: &str| folder.path().join(name).display().to_string();
    let start = |rest: String| format!("serve --headless --listen 127.0.0.1:0 {rest}");
    refused(
        &format!(
            "serve --headless --listen 127.0.0.1:{port} --host-key {}",
            path("key")
        ),
        "in use",
    );

    fs::write(path("spoilt"), "not a key").unwrap();
    refused(
        &start(format!("--host-key {}", path("spoilt"))),
        "cannot read the host key",
    );
    assert_eq!(fs::read_to_string(path("spoilt")).unwrap(), "not a key");

    for results in [path("absent/results.csv"), path("key"), path("")] {
        refused(
            &start(format!("--host-key {} --results {results}", path("key"))),
            "cannot write the results",
        );
    }
    refused("serve --listen 127.0.0.1:0", "--headless");
    refused("serve --listen 2222", "address and a port");
}
