//! The real binary on a pseudo-terminal.

#![cfg(unix)]

use crate::support::{
    HANOI,
    pty::{PATIENCE, Pty},
    refused,
};
use rustix::process::Signal;

#[test]
fn steps_plays_seeks_resizes_and_quits() {
    let mut pty = Pty::spawn(HANOI, &["-n", "9", "--speed", "1000"]);
    pty.sees("Dave needs 2^9−1 moves")
        .press("\x1b[C\x1b[Cl\x1b[D")
        .sees("move 2 of 511");
    pty.press("g265\r")
        .sees("move 265 of 511: disk 1 from A to C (1 3)")
        .sees("16,418");
    pty.press("m ")
        .sees("move 511 of 511")
        .sees("move 19,682 of 19,682")
        .sees("paused");
    pty.resize(30, 10).sees("Too small");
    pty.resize(200, 50)
        .sees("Map  All")
        .press("vvvv")
        .sees("[All]")
        .press("?")
        .sees("this help")
        .press("\x1b");
    while pty.screen().contents().contains("this help") {
        assert!(pty.read(PATIENCE), "Esc left the help open");
    }
    assert!(pty.press("q").ends().success());
}

#[test]
fn the_terminal_is_restored_after_a_signal() {
    for (signal, name) in [(Signal::TERM, "Terminated"), (Signal::INT, "Interrupt")] {
        let mut pty = Pty::spawn(HANOI, &["--play"]);
        let status = pty.sees("Status").signal(signal).ends();
        assert!(status.signal().unwrap().starts_with(name), "{status}");
    }
}

#[test]
fn suspends_to_the_shell_and_comes_back() {
    let script = format!("set -m; '{HANOI}' --at 6; echo back in the shell; read line; fg");
    let mut pty = Pty::spawn("bash", &["-c", &script]);
    pty.sees("move 6 of 15")
        .press("\x1a")
        .sees("back in the shell");
    assert!(!pty.screen().alternate_screen());
    pty.press("\r")
        .sees("move 6 of 15")
        .press("l")
        .sees("move 7 of 15");
    assert!(pty.press("\x03").ends().success());
}

#[test]
fn ascii_without_colour_writes_nothing_else() {
    let mut pty = Pty::spawn("env", &["NO_COLOR=1", HANOI, "--ascii", "--at", "6"]);
    pty.sees("disk 2 from C to B (3 2)")
        .press("?")
        .sees("Help")
        .press("q")
        .ends();
    assert!(pty.received.is_ascii());
    let written = String::from_utf8_lossy(&pty.received);
    assert!(written.contains("\x1b[1m") && !written.contains("38;5"));
}

#[test]
fn bad_flags_and_a_missing_terminal_are_refused() {
    refused("", "ssh -t");
    refused("-n 0", "1 to 1,000");
    refused("-n 1001", "1 to 1,000");
    refused("--at 16", "15 moves");
    refused("--speed 0", "0.001");
    refused("--mode fast", "race, match, free");
    refused("--pegs A,B", "three pegs");
    refused("--start CCC", "already solved");
    refused("--start ABC -n 4", "same number");
    refused("replay nonesuch.txt", "cannot read nonesuch.txt");
}

#[test]
fn starts_from_a_position_with_the_users_names_and_takes_a_drag() {
    let mut pty = Pty::spawn(
        HANOI,
        &["--pegs", "left,mid,right", "--start", "right left"],
    );
    pty.sees("Bring every disk to right")
        .press("\x1b[<0;14;8M\x1b[<32;40;8M\x1b[<0;66;8m")
        .sees("Solved in 1 move");
    assert!(pty.press("q").ends().success());
}

#[test]
fn a_paste_with_a_q_in_it_neither_quits_nor_reaches_the_shell() {
    let prose = "the quick brown fox; echo PASTED$((1+1))\r".repeat(220);
    let paste = format!("\x1b[200~{prose}\x1b[201~");
    let script =
        format!("'{HANOI}' --at 6; echo back in the shell; read -r line; echo \"[$line]\"");
    let mut pty = Pty::spawn("bash", &["-c", &script]);
    pty.sees("move 6 of 15")
        .press(&paste)
        .sees("pasted text was left out");
    pty.press("q")
        .sees("back in the shell")
        .press("mine\r")
        .sees("[mine]");
}

#[test]
fn without_the_mouse_it_is_never_captured() {
    let mut pty = Pty::spawn(HANOI, &["--no-mouse", "--at", "6"]);
    pty.sees("move 6 of 15")
        .press("\x1b[<65;9;9Mh")
        .sees("move 5 of 15")
        .press("q")
        .ends();
    let written = String::from_utf8_lossy(&pty.received);
    assert!(written.contains("\x1b[?1007l") && !written.contains("\x1b[?1000h"));
}

#[test]
fn a_sixteen_colour_terminal_gets_only_the_basic_colours() {
    let mut pty = Pty::spawn("env", &["TERM=xterm-16color", HANOI]);
    pty.sees("Status").press("q").ends();
    let written = String::from_utf8_lossy(&pty.received);
    let colours: Vec<u8> = (written.split("8;5;").skip(1))
        .map(|code| code.split([';', 'm']).next().unwrap().parse().unwrap())
        .collect();
    assert!(colours.contains(&1) && colours.iter().all(|&colour| colour < 8));
}

#[test]
fn replays_a_million_moves_and_finds_the_one_fault() {
    let moves = std::process::Command::new(HANOI)
        .args(["moves", "20"])
        .output()
        .unwrap()
        .stdout;
    let mut lines: Vec<_> = std::str::from_utf8(&moves).unwrap().lines().collect();
    lines[999_999] = lines[999_998];
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, lines.join("\n")).unwrap();
    let mut pty = Pty::spawn(
        HANOI,
        &["replay", "--disks", "20", file.path().to_str().unwrap()],
    );
    pty.sees("verdict: illegal")
        .press("g500000\r")
        .sees("line 500000");
    pty.press("d").sees("line 1000000").sees("Illegal move");
    assert!(pty.press("q").ends().success());
}

#[test]
fn practises_and_changes_views() {
    let mut pty = Pty::spawn(HANOI, &["-n", "2", "--practice", "--view", "digits"]);
    pty.sees("Earl counts in threes")
        .press("v12")
        .sees("All 9 positions")
        .press("i")
        .sees("Hint: move disk 2 from A to C");
    assert!(
        pty.press("1323")
            .sees("Solved in 3 moves")
            .press("q")
            .ends()
            .success()
    );
}

#[test]
fn runs_the_documented_lesson() {
    let example = include_str!("../../docs/lessons.md")
        .split("```")
        .find_map(|block| block.strip_prefix("toml"))
        .unwrap();
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, example).unwrap();
    let mut pty = Pty::spawn(HANOI, &["--lesson", file.path().to_str().unwrap()]);
    pty.sees("page 1 of 3").press("g8\r").sees("Done.");
    pty.press("\r15\r")
        .sees("Not yet. Those moves clear the way.");
    pty.press("16\r").sees("Right: 16.");
    pty.press("\r").sees("0 of 2 in a row");
    pty.press("\x03").ends();
}

#[test]
fn runs_a_version_1_lesson_as_windows_would_save_it() {
    let example = include_str!("../stored/lessons_cf46952/halfway.toml");
    let utf16: Vec<u8> = format!("\u{feff}{}", example.replace('\n', "\r\n"))
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, utf16).unwrap();
    let mut pty = Pty::spawn(HANOI, &["--lesson", file.path().to_str().unwrap()]);
    pty.sees("page 1 of 3")
        .press("g16\r")
        .sees("Done.")
        .press("\r")
        .sees("page 2 of 3");
    pty.press("31\r")
        .sees("Not yet.")
        .press("32\r")
        .sees("Right: 32.")
        .press("\r2312")
        .press("q")
        .ends();
}

#[test]
fn a_bad_lesson_is_refused_before_the_screen_opens() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(
        &file,
        "version = 1\ntitle = 'T'\n[[page]]\ntext = 'x'\nstep = 8\n",
    )
    .unwrap();
    refused(
        &format!("--lesson {}", file.path().display()),
        &format!("{}, line 5: step 8", file.path().display()),
    );
    refused("--lesson nonesuch", "rules, recursion");
    refused("--lesson /dev/zero", "1 MiB");
}

#[test]
fn a_suspended_job_can_be_killed() {
    let script = format!(
        "set -m; '{HANOI}'; kill %1; while jobs %1 &>/dev/null; do sleep 0.01; done; echo it has gone"
    );
    Pty::spawn("bash", &["-c", &script])
        .sees("Status")
        .press("\x1a")
        .sees("it has gone");
}
