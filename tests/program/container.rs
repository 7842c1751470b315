//! The real binary in a container that `unshare` makes. There it can be process 1, which signals
//! treat differently. Its session and process group began outside, so inside they have the number 0.

#![cfg(target_os = "linux")]

use std::{fs, os::unix::fs::PermissionsExt, path::Path};

use crate::support::{HANOI, PATIENCE, Run, pty::Pty};
use assert_cmd::Command;
use tempfile::TempDir;

/// The flags of `unshare` for a container that numbers its own processes.
const CONTAINER: [&str; 3] = ["--pid", "--fork", "--kill-child"];
const OWN_PROC: &str = "--mount-proc";
const ENTER_SCREEN: &str = "\x1b[?1049h";

/// Grades the scripts in order, with 1 disk. They are trusted, so that they can leave files in
/// `$CLASS`, which is returned.
fn grade(container_flags: &[&str], grade_flags: &str, scripts: &[&str]) -> (Run, TempDir) {
    let class = tempfile::tempdir().unwrap();
    let mut command = Command::new("unshare");
    command.args(CONTAINER).args(container_flags);
    command.args([HANOI, "grade", "--trust", "--run", "sh {}", "--disks", "1"]);
    command.args(grade_flags.split_whitespace());
    for (number, script) in scripts.iter().enumerate() {
        let path = class.path().join(number.to_string());
        fs::write(&path, script).unwrap();
        command.arg(path);
    }
    command.env("CLASS", class.path()).timeout(PATIENCE);
    (Run::from(command.output().unwrap()), class)
}

#[test]
#[ignore = "needs the right to make a container"]
fn in_a_container_a_daemon_is_ended_and_costs_no_mark() {
    let daemon = "mkfifo ready
        (setsid sh -c 'echo $$ > ready; exec sleep 600' &)
        cat ready > $CLASS/daemon; echo A C";
    let next = "kill -0 $(cat $CLASS/daemon) || echo A C";
    let (run, _) = grade(&[OWN_PROC], "--jobs 1 --timeout 60", &[daemon, next]);
    assert!(run.out.contains("2 with full marks"), "{run:?}");
    assert_eq!((run.status, run.err.as_str()), (0, ""));
}

#[test]
#[ignore = "needs the right to make a container"]
fn in_a_container_the_hosts_processes_are_not_measured_for_a_run() {
    let hangs = "echo try >> $CLASS/tries; exec sleep 600";
    let (run, class) = grade(&[], "--jobs 2 --timeout 1", &[hangs, "echo A C"]);
    assert!(run.out.contains("still running after 1 s"), "{run:?}");
    // Only a run that could not be measured gets a second try.
    let tries = fs::read_to_string(class.path().join("tries")).unwrap();
    assert_eq!(tries, "try\ntry\n");
}

#[test]
#[ignore = "needs the right to make a container"]
fn in_a_container_a_signal_gives_the_status_that_a_shell_would() {
    let stops_hanoi = "kill -TERM $PPID; exec sleep 600";
    let (run, _) = grade(&[OWN_PROC], "--timeout 600", &[stops_hanoi]);
    assert_eq!((run.status, run.out.as_str()), (143, ""), "{run:?}");
}

#[test]
#[ignore = "needs the right to make a container"]
fn in_a_container_the_screen_outlives_ctrl_z() {
    let under_a_shell = ["sh", "-c", r#""$0" --at 6; exit"#, HANOI];
    let args = [&CONTAINER[..], &[OWN_PROC], &under_a_shell].concat();
    let mut pty = Pty::spawn("unshare", &args);
    pty.sees("move 6 of 15").received.clear();
    pty.press("\x1a");
    while !has_entered_screen(&pty) {
        assert!(pty.read(PATIENCE), "the screen never came back");
    }
    pty.press("l").sees("move 7 of 15");
    assert!(pty.press("q").ends().success());
}

#[test]
#[ignore = "needs the right to make a container"]
fn in_a_container_the_first_process_ignores_ctrl_z() {
    let args = [&CONTAINER[..], &[OWN_PROC, HANOI, "--at", "6"]].concat();
    let mut pty = Pty::spawn("unshare", &args);
    pty.sees("move 6 of 15").received.clear();
    pty.press("\x1al").sees("move 7 of 15");
    assert!(!has_entered_screen(&pty));
    assert!(pty.press("q").ends().success());
}

fn has_entered_screen(pty: &Pty) -> bool {
    String::from_utf8_lossy(&pty.received).contains(ENTER_SCREEN)
}

#[test]
#[ignore = "needs the right to make a container"]
fn in_a_container_a_full_temporary_folder_costs_no_mark() {
    let class = tempfile::tempdir().unwrap();
    // It stands for a program that fails in silence while another's files fill the folder.
    let fills = "cat /dev/zero > $TMPDIR/all 2> /dev/null";
    fs::write(class.path().join("ann"), fills).unwrap();
    let script = "mkdir tmp; mount -t tmpfs -o size=1m none tmp || exit
        TMPDIR=$PWD/tmp \"$0\" grade --run 'sh {}' --disks 1 ann";
    let mut command = Command::new("unshare");
    command.args(["--mount", "sh", "-c", script, HANOI]);
    let run = Run::from(command.current_dir(&class).output().unwrap());
    assert!(
        run.out
            .contains("not marked\n  the temporary folder was full"),
        "{run:?}"
    );
}

/// Runs the manual's shell script that holds `word`, with `folder` in place of `/autograder`.
fn run_recipe(word: &str, folder: &Path) -> Run {
    let blocks = include_str!("../../docs/grade.md").split("```");
    let mut scripts = blocks.filter_map(|block| block.strip_prefix("sh\n"));
    let script = scripts.find(|script| script.contains(word)).unwrap();
    let script = script.replace("/autograder", folder.to_str().unwrap());
    let path = format!(
        "{}:/usr/sbin:/usr/bin",
        Path::new(HANOI).parent().unwrap().display()
    );
    let mut command = Command::new("sh");
    command.args(["-c", &script]).current_dir(folder);
    command.env("PATH", path);
    Run::from(command.timeout(PATIENCE).output().unwrap())
}

#[test]
#[ignore = "needs root, and Python"]
fn in_a_container_the_gradescope_recipe_keeps_its_results_to_itself() {
    let root = tempfile::tempdir().unwrap();
    let root = root.path();
    fs::set_permissions(root, fs::Permissions::from_mode(0o755)).unwrap();
    for folder in ["source", "submission", "results"] {
        fs::create_dir(root.join(folder)).unwrap();
    }
    fs::copy(HANOI, root.join("source/hanoi")).unwrap();
    let results = || {
        run_recipe("gradescope", root);
        let text = fs::read_to_string(root.join("results/results.json")).unwrap();
        text.parse::<serde_json::Value>().unwrap()
    };
    assert_eq!(results()["output"], "Not marked: submit one .py file.");

    let program = format!(
        "import os\nassert not os.access('{}/results', os.X_OK)\nprint('A C')",
        root.display()
    );
    fs::write(root.join("submission/my.py"), program).unwrap();
    assert_eq!(results()["score"], 1.67);
}

#[test]
#[ignore = "needs the right to make a container"]
fn in_a_container_a_confined_program_keeps_its_marks() {
    let class = tempfile::tempdir().unwrap();
    fs::write(class.path().join("ann"), "echo log > ~/log && echo A C").unwrap();
    for flags in [&[OWN_PROC][..], &[]] {
        let mut command = Command::new("unshare");
        command.args(CONTAINER).args(flags).current_dir(&class);
        command.args([HANOI, "grade", "--run", "sh {}", "--disks", "1", "ann"]);
        let run = Run::from(command.output().unwrap());
        assert_eq!(run.out, "ann: 10 of 10\n", "{run:?}");
    }
}
