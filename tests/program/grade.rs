//! `hanoi grade` on classes of shell scripts.

#![cfg(unix)]

mod languages;
mod own_line;
mod sandbox;

use std::{
    fs,
    os::unix::{
        fs::{PermissionsExt, symlink},
        net::UnixListener,
        process::ExitStatusExt,
    },
    path::{Path, PathBuf},
    process::{Command, Stdio},
    thread,
    time::{Duration, Instant},
};

use crate::support::{CAN_CONFINE, HANOI, PATIENCE, Run};
use rustix::process::{Pid, Signal, kill_process};
use serde_json::{Value, json};
use tempfile::TempDir;

/// Starts every script. `solve 3 A C B` moves 3 disks from A to C.
const PRELUDE: &str = r#"#!/bin/sh
solve() {
    [ "$1" -gt 0 ] || return 0
    solve $(($1 - 1)) "$2" "$4" "$3"
    echo "Move disk $1 from $2 to $3"
    solve $(($1 - 1)) "$4" "$3" "$2"
}
"#;
const RIGHT: &str = "read n; solve $n A C B";

/// A folder of submissions, with a temporary folder of its own to look for leftovers in.
struct Class {
    root: TempDir,
}

impl Class {
    fn of(scripts: &[(&str, &str)]) -> Self {
        let class = Self {
            root: tempfile::tempdir().unwrap(),
        };
        fs::create_dir(class.path("tmp")).unwrap();
        for (name, script) in scripts {
            let path = class.path(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(&path, format!("{PRELUDE}{script}\n")).unwrap();
            fs::set_permissions(&path, fs::Permissions::from_mode(0o755)).unwrap();
        }
        class
    }

    fn path(&self, name: &str) -> PathBuf {
        self.root.path().join(name)
    }

    /// `line` is split as a shell would. Under `--trust`, scripts can append process numbers to `$PIDS`.
    fn command(&self, line: &str) -> Command {
        let mut command = Command::new(HANOI);
        command.arg("grade");
        // A test of one submission runs as a student would, with whatever limits there are.
        if !*CAN_CONFINE && !line.contains("--trust") && self.names_several(line) {
            command.arg("--trust");
        }
        command
            .args(shlex::split(line).unwrap())
            .current_dir(&self.root)
            .env("TMPDIR", self.path("tmp"))
            .env("PIDS", self.path("pids"))
            .env_remove("PYTHONUNBUFFERED")
            .stdin(Stdio::null());
        command
    }

    fn names_several(&self, line: &str) -> bool {
        let words = shlex::split(line).unwrap();
        let is_there = |word: &&String| self.path(word).symlink_metadata().is_ok();
        words
            .iter()
            .filter(is_there)
            .filter(|it| *it != "out")
            .count()
            > 1
    }

    fn grade(&self, line: &str) -> Run {
        let output = self.command(line).output().unwrap();
        self.assert_nothing_is_left();
        Run::from(output)
    }

    fn marks(&self, line: &str) -> Vec<Value> {
        let run = self.grade(&format!("--format json {line}"));
        assert!(!run.out.is_empty(), "{run:?}");
        let entries = run.out.lines().map(|line| line.parse().unwrap());
        entries.collect()
    }

    fn pids(&self) -> Vec<String> {
        let pids = fs::read_to_string(self.path("pids")).unwrap_or_default();
        pids.lines().map(String::from).collect()
    }

    fn assert_nothing_is_left(&self) {
        assert_eq!(fs::read_dir(self.path("tmp")).unwrap().count(), 0);
        for pid in self.pids() {
            let pid = Pid::from_raw(pid.parse().unwrap()).unwrap();
            wait_until(|| rustix::process::test_kill_process(pid).is_err());
        }
    }
}

#[track_caller]
fn wait_until(condition: impl Fn() -> bool) {
    let deadline = Instant::now() + PATIENCE;
    while !condition() {
        assert!(Instant::now() < deadline, "it never happened");
        thread::sleep(Duration::from_millis(5));
    }
}

fn verdicts(entry: &Value) -> Vec<&str> {
    let runs = entry["runs"].as_array().unwrap().iter();
    runs.map(|run| run["verdict"].as_str().unwrap()).collect()
}

fn scores(entries: &[Value]) -> Vec<f64> {
    let score = |entry: &Value| entry["score"].as_f64().unwrap_or_else(|| panic!("{entry}"));
    entries.iter().map(score).collect()
}

#[track_caller]
fn assert_every_run(entry: &Value, verdict: &str, detail: &str) {
    assert_ne!(entry["runs"], json!([]), "{entry}");
    for run in entry["runs"].as_array().unwrap() {
        assert_eq!(run["verdict"], verdict, "{entry}");
        assert!(run["detail"].as_str().unwrap().contains(detail), "{entry}");
    }
}

#[test]
fn an_awkward_class_gets_the_right_marks() {
    let parity = "read n; [ $((n % 2)) = 1 ] && solve $n A C B || solve $n A B C";
    let crash = "read n; solve $n A C B; echo first >&2; echo 'Error: late' >&2; exit 3";
    let class = Class::of(&[
        ("right", RIGHT),
        ("fixed", "solve 3 A C B"),
        ("parity", parity),
        ("crash", crash),
        ("hang", "echo $$ >> $PIDS; exec sleep 600"),
        ("flood", "yes 'Move disk 1 from A to C'"),
        ("linger", &format!("sleep 600 & echo $! >> $PIDS; {RIGHT}")),
        ("broken", "fi"),
    ]);
    let marks = class.marks(
        "--trust --build 'sh -n {}' --run 'sh {}' --disks 1-4 --timeout 0.5 --jobs 4 \
         right fixed parity crash hang flood linger broken",
    );
    assert_eq!(scores(&marks), [10.0, 2.5, 5.0, 0.0, 0.0, 0.0, 10.0, 0.0]);
    assert_eq!(verdicts(&marks[1])[2], "optimal");
    assert_eq!(marks[1]["slip"], "the same list for every number of disks");
    assert_eq!(verdicts(&marks[2]), ["optimal", "unfinished"].repeat(2));
    assert_eq!(marks[2]["slip"], "right only for odd numbers of disks");
    let late = "Error: late (exit status 3); the list before that is optimal";
    assert_every_run(&marks[3], "crashed", late);
    assert_every_run(&marks[4], "timeout", "still running after 0.5 s");
    assert_every_run(&marks[5], "timeout", "still printing after 4 MiB");
    assert_every_run(&marks[7], "crashed", "the build failed: broken");
    assert_eq!(class.pids().len(), 8);
}

#[test]
fn any_file_name_is_one_argument() {
    let names = ["a b", "o'n \"q\"", "-rf", "{n}{}", "$(x);y", "=1", "é\n"];
    let class = Class::of(&names.map(|name| (name, RIGHT)));
    let words = shlex::try_join(names).unwrap();
    for command in ["sh {}", "./{}", r#"sh -c "sh \"\$0\"" {}"#] {
        let marks = class.marks(&format!("--run '{command}' --disks 2 -- {words}"));
        assert_eq!(scores(&marks), [10.0; 7]);
        let files: Vec<_> = marks.iter().map(|entry| &entry["file"]).collect();
        assert_eq!(files, names);
    }
    let run = class.grade(&format!(r#"--run 'sh -c "sh {{}}"' -- {words}"#));
    assert_eq!((run.status, run.out.as_str()), (2, ""));
    assert!(run.err.contains("take the name a b for code"), "{run:?}");
}

#[test]
fn the_tower_ends_on_the_third_peg_or_always_on_the_same_one() {
    let parity = "read n; [ $n = 2 ] && solve $n oak elm ash || solve $n oak ash elm";
    let class = Class::of(&[
        ("spare", "read n; solve $n A B C"),
        ("digits", "read n; solve $n 1 3 2"),
        ("zero", "read n; solve $n 0 2 1"),
        ("trees", "read n; solve $n oak ash elm"),
        ("mixed", "read n; solve $n A B hut"),
        ("wavers", parity),
    ]);
    let marks = class.marks("--run 'sh {}' --disks 1-4 spare digits zero trees mixed wavers");
    assert_eq!(scores(&marks), [0.0, 10.0, 10.0, 10.0, 10.0, 7.5]);
    assert_eq!(verdicts(&marks[5])[1], "unfinished");
    let marks = class.marks("--run 'sh {}' --pegs A,C,B spare trees");
    assert_eq!(scores(&marks), [10.0, 0.0]);
}

#[test]
fn the_rules_and_the_pattern_are_those_of_check() {
    let class = Class::of(&[
        ("dave", RIGHT),
        ("earl", &format!("'{HANOI}' moves $1 --solver earl")),
        (
            "back",
            "solve $1 A C B | while read _ _ _ _ a _ b; do echo $b $a; done",
        ),
    ]);
    let marks = class.marks("--run 'sh {} {n}' --disks 2-3 --rules adjacent dave earl");
    assert_eq!(scores(&marks), [0.0, 10.0]);
    assert_eq!(
        verdicts(&class.marks("--run 'sh {} {n}' --disks 2 earl")[0]),
        ["solved"]
    );
    let marks = class.marks("--run 'sh {} {n}' --pattern '{to} {from}' back");
    assert_eq!(scores(&marks), [10.0]);
}

#[test]
fn every_run_starts_from_the_build_and_the_original_is_untouched() {
    let class = Class::of(&[
        ("deletes/main", &format!("{RIGHT}; rm -r \"$PWD\"")),
        (
            "appends/main",
            &format!("{RIGHT} >> list; cat list; echo exit > main"),
        ),
        (
            "locks/main",
            &format!("{RIGHT}; mkdir -p a/b; chmod 0 a/b a prog . .."),
        ),
    ]);
    let before = fs::read(class.path("appends/main")).unwrap();
    let build = r#"--build "sh -c 'ln -s main prog; echo >> $PIDS.builds'""#;
    for commands in [
        &format!("{build} --run ./prog"),
        "--run 'sh -c \"sh main; true\"'",
    ] {
        let marks = class.marks(&format!(
            "--trust {commands} --disks 1-3 deletes appends locks"
        ));
        assert_eq!(scores(&marks), [10.0; 3], "{marks:?}");
    }
    assert_eq!(fs::read(class.path("pids.builds")).unwrap(), b"\n\n\n");
    assert_eq!(fs::read(class.path("appends/main")).unwrap(), before);
    assert_eq!(fs::read_dir(class.path("appends")).unwrap().count(), 1);
}

#[test]
fn a_build_that_removes_its_folder_does_not_stop_the_class() {
    let class = Class::of(&[
        ("ann/build", "rm -r \"$PWD\""),
        ("bo/build", ""),
        ("bo/main", RIGHT),
    ]);
    let marks = class.marks("--build 'sh build' --run 'sh main' --disks 2 ann bo");
    assert_eq!(scores(&marks), [0.0, 10.0]);
}

#[test]
fn links_out_of_a_submission_and_special_files_are_left_out() {
    let class = Class::of(&[("ann/real", RIGHT), ("bo/notes", "")]);
    symlink(class.path("ann/real"), class.path("ann/main")).unwrap();
    symlink("../ann/real", class.path("bo/main")).unwrap();
    symlink("nowhere", class.path("gone")).unwrap();
    let _socket = UnixListener::bind(class.path("ann/socket")).unwrap();
    let marks = class.marks("--run 'sh main' --disks 2 ann bo gone ann/socket");
    assert_eq!(scores(&marks[..2]), [10.0, 0.0]);
    assert!(marks[0]["notes"].to_string().contains("not copied: socket"));
    assert!(marks[1]["notes"].to_string().contains("not copied: main"));
    assert!(marks[2]["score"].is_null() && marks[3]["score"].is_null());
    assert_eq!(class.grade("--run 'sh main' --disks 2 ann gone").status, 2);
    let named = &class.marks("--run 'sh {}' --disks 2 bo/main")[0];
    assert_eq!(named["notes"], json!(["it is a link to ../ann/real"]));
}

#[test]
fn odd_use_of_the_streams_costs_nothing() {
    let class = Class::of(&[
        ("deaf", "exec <&-; solve $1 A C B"),
        ("noisy", &format!("yes debug | head -n 900000 >&2; {RIGHT}")),
        ("closes", &format!("{RIGHT}; exec >&- 2>&-; sleep 0.1")),
        ("group", &format!("trap '' TERM; kill 0; {RIGHT}")),
        ("terminal", "read n < /dev/tty || exit 9"),
        ("shouts", "yes >&2"),
    ]);
    let marks = class.marks("--run 'sh {} {n}' --disks 2 deaf noisy closes group terminal");
    assert_eq!(scores(&marks), [10.0, 10.0, 10.0, 10.0, 0.0]);
    assert_every_run(&marks[4], "crashed", "/dev/tty");
    let marks = class.marks("--run 'sh {}' --disks 2 --timeout 0.1 shouts");
    assert_every_run(&marks[0], "timeout", "still running");
}

#[test]
fn a_build_that_hangs_is_stopped_and_its_temporary_files_go() {
    let class = Class::of(&[(
        "a",
        "touch $TMPDIR/object; echo $$ >> $PIDS; exec sleep 600",
    )]);
    let marks = class.marks("--trust --build 'sh {}' --run ./prog --timeout 0.02 a");
    assert_every_run(
        &marks[0],
        "timeout",
        "the build failed: still running after 0.3 s",
    );
}

#[test]
fn programs_that_were_just_copied_are_never_busy() {
    let class = Class::of(&[("a", RIGHT)]);
    let line = format!(
        "--run 'env {{}}' --disks 1-2 --jobs 16 {}",
        "a ".repeat(100)
    );
    assert_eq!(scores(&class.marks(&line)), [10.0; 100]);
}

/// Waits until a daemon has left both its parent and its session.
#[cfg(target_os = "linux")]
const DAEMON: &str = "mkfifo ready
(setsid env -i sh -c 'sleep 600 & echo $! > ready; wait' &)
cat ready >> $PIDS";

#[cfg(target_os = "linux")]
#[test]
fn a_daemon_ends_with_its_run_and_not_with_another() {
    // Its list comes from a daemon, and only once the other submission's runs have ended.
    let patient = "mkfifo list
        (setsid sh -c 'until [ -e $PIDS.done ]; do sleep 0.01; done; echo A C > list' &)
        cat list";
    let class = Class::of(&[
        ("patient", patient),
        ("daemon", &format!("{DAEMON}\n{RIGHT}")),
        (
            "last",
            &format!("kill -0 $(cat $PIDS) && exit 1; touch $PIDS.done; {RIGHT}"),
        ),
    ]);
    let marks =
        class.marks("--trust --run 'sh {}' --disks 1 --jobs 2 --timeout 20 patient daemon last");
    assert_eq!(scores(&marks), [10.0; 3], "{marks:?}");
    assert_eq!(class.pids().len(), 1);
}

#[test]
fn a_signal_leaves_no_process_or_folder_and_no_mark() {
    // Under `nohup cargo test`, hanoi would inherit the order to ignore a hang-up, and this test
    // would wait for ever. A handler is not inherited.
    let has_hung_up = std::sync::Arc::default();
    signal_hook::flag::register(Signal::HUP.as_raw(), has_hung_up).unwrap();
    for signal in [Signal::INT, Signal::TERM, Signal::HUP] {
        let script = "trap '' INT TERM HUP; sleep 600 & echo $! >> $PIDS; wait";
        let class = Class::of(&[("a", script)]);
        let mut command = class.command("--trust --run 'sh {}' --timeout 600 --jobs 2 a a a");
        let piped = command.stdout(Stdio::piped()).stderr(Stdio::piped());
        let child = piped.spawn().unwrap();
        wait_until(|| class.pids().len() == 2);
        kill_process(Pid::from_child(&child), signal).unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!(output.status.signal(), Some(signal.as_raw()));
        assert_eq!(output.stdout, b"");
        class.assert_nothing_is_left();
    }
}

#[test]
fn a_closed_pipe_keeps_the_exit_status_true() {
    let class = Class::of(&[("a", RIGHT), ("b", "")]);
    for (names, expected) in [("a a", 0), ("a a b", 1)] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = class.command(&format!("--run 'sh {{}}' --disks 2 {names}"));
        let output = command.stdout(writer).output().unwrap();
        assert_eq!(
            (output.status.code(), &output.stderr[..]),
            (Some(expected), &b""[..])
        );
        class.assert_nothing_is_left();
    }
}

#[test]
fn the_teachers_mistakes_give_no_marks() {
    let class = Class::of(&[("a", RIGHT), ("b/main", RIGHT)]);
    for (line, cause) in [
        ("--run 'pyton {}' a", "cannot start 'pyton'"),
        ("--run /no/such a", "cannot start '/no/such'"),
        ("--build 'gcd {}' --run ./a a", "cannot start 'gcd'"),
        ("--run 'sh {}' a c", "cannot find the submission c"),
        ("--run \"sh '{}\" a", "a quote is not closed"),
        ("--run '' a", "the command is empty"),
        ("--run x --build 'cc {n}' a", "one build serves"),
        ("--run x --format gradescope a b", "for one submission"),
        ("--run x --keep b/out a b", "would write into a submission"),
        ("--run x --disks 0-3 a", "from 1 to 20"),
        ("--run x --disks 6-1 a", "smaller number first"),
        ("--run x --disks 1-20 --rules adjacent a", "the limit is 13"),
        ("--run x --timeout 0 a", "0.01 to 3600"),
        ("--run x --points 1.005 a", "two decimals"),
        ("--run x --jobs 0 a", "--jobs"),
    ] {
        let run = class.grade(line);
        assert_eq!((run.status, run.out.as_str()), (2, ""), "{line}");
        assert!(run.err.contains(cause), "{line}: {}", run.err);
    }
    assert!(!class.path("b/out").exists());
    for command in ["./prog", "sh -c pyton", "sh driver {}"] {
        let run = class.grade(&format!("--run '{command}' --disks 2 a b"));
        assert!(run.err.contains("fails in the same way"), "{run:?}");
    }
    // One student's missing program is that student's matter.
    assert_eq!(
        scores(&class.marks("--run ./main --disks 2 a b")),
        [0.0, 10.0]
    );
    let run = class.grade("--run 'sh {} && touch $PIDS' --disks 2 a");
    assert!(run.err.contains("no shell runs COMMAND") && run.status == 0);
}

#[test]
fn submissions_with_one_name_are_kept_apart() {
    let class = Class::of(&[("c/ann/h", RIGHT), ("c/bo/h", "echo mine; echo oops >&2")]);
    let line = "--run 'sh {}' --disks 1 --keep out c/ann/h c/ann/../bo/h";
    assert_eq!(scores(&class.marks(line)), [10.0, 0.0]);
    let kept = |name: &str| fs::read_to_string(class.path("out").join(Path::new(name))).ok();
    assert_eq!(kept("ann/h/1.txt").unwrap(), "Move disk 1 from A to C\n");
    assert_eq!(kept("bo/h/1.txt").unwrap(), "mine\n");
    assert_eq!(kept("bo/h/1.err").unwrap(), "oops\n");

    fs::copy(class.path("c/ann/h"), class.path("c/bo/h")).unwrap();
    assert_eq!(class.grade(line).status, 0);
    assert_eq!(kept("bo/h/1.err"), None);
}

#[test]
fn the_offered_replay_command_holds_a_kept_list_to_the_same_task() {
    let class = Class::of(&[("a nn", "solve 3 A C B"), ("bo", "read n; solve $n A B C")]);
    let printed = class
        .grade("--run 'sh {}' --disks 3-4 --keep out 'a nn' bo")
        .out;
    let offers = printed
        .lines()
        .filter_map(|line| line.split_once("hanoi replay "));
    let verdicts = offers.map(|(_, flags)| {
        let mut check = Command::new(HANOI);
        check.arg("check").args(shlex::split(flags).unwrap());
        String::from_utf8(check.current_dir(&class.root).output().unwrap().stdout).unwrap()
    });
    let verdicts = Vec::from_iter(verdicts);
    assert!(
        verdicts[0].contains("4 disks from A to C, stops after 7"),
        "{verdicts:?}"
    );
    assert!(
        verdicts[1].contains("3 disks from A to C, stops after 7"),
        "{verdicts:?}"
    );
}

#[test]
fn a_zero_that_may_be_undeserved_is_pointed_out() {
    let class = Class::of(&[
        ("enter", "read n; solve $n A C B; exit 1"),
        ("prose", "echo finished"),
        ("silent", ":"),
        (
            "deep",
            "echo 'RecursionError: maximum recursion depth exceeded' >&2; exit 1",
        ),
    ]);
    let line = "--run 'sh {}' --disks 2 enter prose silent deep";
    let marks = class.marks(line);
    let is_noted = |entry: &Value| entry["notes"].to_string().contains("by hand");
    assert_eq!(
        Vec::from_iter(marks.iter().map(is_noted)),
        [true, true, false, false]
    );
    assert_eq!(marks[3]["slip"], "recursion that never reaches a base case");
    assert!(class.grade(line).out.contains(", 2 to check by hand."));
}

#[test]
fn one_wrong_list_leaves_no_doubt_about_those_that_cannot_be_read() {
    let class = Class::of(&[("ann", "[ $1 = 2 ] && echo 'A C\nA C' || echo finished")]);
    let entry = &class.marks("--run 'sh {} {n}' --disks 1-3 ann")[0];
    assert_eq!(verdicts(entry), ["unreadable", "illegal", "unreadable"]);
    assert_eq!(entry["notes"], json!([]));
}

#[test]
fn a_closing_enter_is_typed_only_for_a_program_that_needs_it() {
    let class = Class::of(&[
        ("waits", &format!("{RIGHT}; echo Press Enter; read key")),
        ("reads", "while read n; do solve ${n:?} A C B; done"),
    ]);
    let marks = class.marks("--run 'sh {}' --keep out waits reads");
    assert_eq!(scores(&marks), [10.0; 2]);
}

#[test]
fn the_same_moves_are_noticed_although_the_text_differs() {
    let class = Class::of(&[("ann", "echo You asked for $1.; solve 4 A C B")]);
    let report = class.grade("--run 'sh {} {n}' --disks 1-3 ann").out;
    let words = report.lines().nth(2).unwrap();
    assert_eq!(
        words.trim(),
        "It always solves 4 disks. Read the number from the input."
    );
}

#[test]
fn each_format_holds_the_same_marks() {
    let third = r"read n; [ $n = 2 ] && solve 2 A C B || { printf '=bad\033[2J\n' >&2; exit 1; }";
    let class = Class::of(&[("=ann", RIGHT), ("bo", third)]);
    let grade = |flags| class.grade(&format!("--run 'sh {{}}' --disks 3,1-2 {flags}"));

    let plain = grade("=ann bo bo");
    let bo = "bo: 3.33 of 10\n  in short: a crash\n  crashed with 1, 3 disks: =bad?[2J (exit status 1)\n";
    let end = "\n3 submissions, 1 with full marks.\nCommonest slips:\n    2  a crash\n";
    assert_eq!(plain.out, format!("=ann: 10 of 10\n{bo}{bo}{end}"));
    assert_eq!((plain.status, plain.err.as_str()), (1, ""));

    assert_eq!(
        grade("--format csv --bom --points 2.5 =ann bo").out,
        "\u{feff}file,score,points,disks_1,disks_2,disks_3,slip,detail,line\n\
         '=ann,2.5,2.5,optimal,optimal,optimal,,,\n\
         bo,0.83,2.5,crashed,optimal,crashed,a crash,'=bad?[2J (exit status 1),\n"
    );

    let results: Value = grade("--format gradescope bo").out.parse().unwrap();
    let tests = results["tests"].as_array().unwrap();
    let column = |name| Value::from_iter(tests.iter().map(|test| test[name].clone()));
    assert_eq!(results["score"], 3.33);
    assert_eq!(column("score"), json!([0, 3.33, 0]));
    assert_eq!(column("max_score"), json!([3.34, 3.33, 3.33]));
    assert_eq!(column("status"), json!(["failed", "passed", "failed"]));
}

#[test]
fn the_help_says_what_is_confined_and_shows_the_placeholders() {
    let help = crate::support::answer("grade --help");
    assert!(help.contains("Do not confine the programs"), "{help}");
    assert!(help.contains("and {n} the number of disks"), "{help}");
}

#[test]
fn a_file_named_like_our_own_folders_is_copied() {
    let class = Class::of(&[("ann/hanoi-grade-1/hanoi-grade-2", RIGHT)]);
    let marks = class.marks("--run 'sh hanoi-grade-1/hanoi-grade-2' --disks 2 ann");
    assert_eq!(scores(&marks), [10.0]);
}

#[test]
fn the_teachers_own_driver_by_a_relative_path_costs_no_student_a_mark() {
    let class = Class::of(&[("drv.sh", RIGHT), ("ann", RIGHT)]);
    let run = class.grade("--run './drv.sh {} {n}' ann");
    assert_eq!((run.status, run.out.as_str()), (2, ""));
    assert!(run.err.contains("give its full path"), "{run:?}");
}

#[test]
fn a_crash_keeps_its_reason() {
    let class = Class::of(&[("ann", "echo no base case; exit 3")]);
    let printed = class.grade("--run 'sh {}' --disks 2 ann").out;
    assert!(
        printed.contains("status 3 after printing 'no base case'"),
        "{printed}"
    );
    let unstarted = class.grade("--run {}.out --disks 2 ann").out;
    assert!(unstarted.contains("cannot start 'ann.out'"), "{unstarted}");
}

#[test]
fn the_name_of_the_current_folder_cannot_become_code() {
    let class = Class::of(&[("a b/main", RIGHT)]);
    let mut command = class.command("--run 'sh -c \"sh {}/main\"' .");
    let output = command.current_dir(class.path("a b")).output().unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).contains("for code"));
}

#[test]
fn an_error_keeps_its_accents_beside_a_stray_byte_and_when_cut() {
    let end = "echo ungültig >&2; exit 1";
    let class = Class::of(&[
        ("stray", &format!(r"printf '\377\n' >&2; {end}")),
        ("long", &format!("yes üü | head -n 400000 >&2; {end}")),
    ]);
    for entry in class.marks("--run 'sh {}' --disks 1 --timeout 60 stray long") {
        assert_every_run(&entry, "crashed", "ungültig (exit status 1)");
    }
}

#[test]
fn a_slip_is_told_once_in_words_and_with_the_programs_own_pegs() {
    let first = r#"f() { [ $1 = 0 ] && return; echo "disk $1: $2 to $3"
        f $(($1 - 1)) $2 $4 $3; f $(($1 - 1)) $4 $3 $2; }; f $1 S D H"#;
    let short = r#"f() { [ $1 = 1 ] && return; f $(($1 - 1)) $2 $4 $3
        echo "disk $1: $2 to $3"; f $(($1 - 1)) $4 $3 $2; }; echo How many?; f $1 S D H"#;
    let class = Class::of(&[("first", first), ("short", short)]);
    let printed = class.grade("--run 'sh {} {n}' first").out;
    assert_eq!(printed.matches("Likely slip").count(), 1, "{printed}");
    assert!(
        printed.contains("is made before the first recursive call"),
        "{printed}"
    );
    assert!(
        !printed.contains("def ") && !printed.contains("src"),
        "{printed}"
    );

    let entry = &class.marks("--run 'sh {} {n}' short")[0];
    assert_eq!(entry["slip"], "base case moves no disk");
    assert_eq!(entry["notes"], json!([]));
    let two_disks = entry["runs"][1]["detail"].as_str().unwrap();
    assert!(two_disks.ends_with("disk 1 from S to H"), "{two_disks}");
}

#[test]
fn a_run_that_finds_no_room_on_the_disk_is_left_unmarked() {
    let class = Class::of(&[("ann", "echo 'a.o: No space left on device' >&2; exit 1")]);
    let entry = &class.marks("--run 'sh {}' ann")[0];
    assert!(entry["score"].is_null(), "{entry}");
}

#[test]
fn a_file_that_cannot_be_run_without_flags_is_left_unmarked() {
    let class = Class::of(&[("ann.pdf", ""), ("bo.py", "")]);
    let mut command = class.command("ann.pdf bo.py");
    let run = Run::from(command.env("PATH", class.path("tmp")).output().unwrap());
    assert_eq!(run.status, 2);
    for part in ["no .py, .c", "cannot start 'python3'", "2 not marked"] {
        assert!(run.out.contains(part), "{run:?}");
    }
}
