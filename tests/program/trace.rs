//! `hanoi trace` on real Python: into a pipe, on a pseudo-terminal, and in a class.

#![cfg(unix)]

use std::fs;

use rustix::process::Signal;
use tempfile::{TempDir, tempdir};

use crate::support::{HANOI, pty::Pty, refused, run_with};

const FIB: &str = "def fib(n):
    if n < 2:
        return n
    return fib(n - 1) + fib(n - 2)

print(fib(3))
";
const SWAPPED: &str = "def shift(k, here, rest, there):
    if k == 0:
        return
    shift(k - 1, here, there, rest)
    print(here, '->', there)
    shift(k - 1, rest, there, here)

shift(int(input()), 'A', 'B', 'C')
";
/// The mend leaves the file as long as it was.
const WRONG_PEGS: (&str, &str) = ("rest, there, here)", "rest, here, there)");

fn file(code: &str) -> (TempDir, String) {
    let folder = tempdir().unwrap();
    let path = folder.path().join("ann-smith.py");
    fs::write(&path, code).unwrap();
    (folder, path.display().to_string())
}

fn piped(code: &str, flags: &[&str]) -> (i32, String) {
    let (_folder, path) = file(code);
    let run = run_with(&[&["trace", &path], flags].concat(), "");
    assert_eq!(run.err, "");
    (run.status, run.out)
}

#[test]
fn a_missing_file_and_flags_that_clash_are_refused() {
    refused("trace no-such-file.py", "cannot read no-such-file.py");
    refused("trace my.py -n 3 --call f(3)", "cannot be used with");
}

#[test]
#[ignore = "needs Python"]
fn a_pipe_gets_the_tree_and_then_the_fault() {
    let tree =
        "fib(3) -> 2\n  fib(2) -> 1\n    fib(1) -> 1\n    fib(0) -> 0\n  fib(1) -> 1\nprints 2\n";
    assert_eq!(piped(FIB, &[]), (0, tree.into()));
    assert!(piped(FIB, &["-n", "6"]).1.starts_with("fib(6) -> 8\n"));
    assert_eq!(
        piped(FIB, &["--call", "fib(1)"]),
        (0, "fib(1) -> 1\n".into())
    );

    let (status, text) = piped(SWAPPED, &[]);
    assert!(
        status == 1 && text.starts_with("shift(2, 'A', 'B', 'C')\n"),
        "{text}"
    );
    assert!(
        text.ends_with("6 | shift(k - 1, rest, there, here)\n"),
        "{text}"
    );
    let right = SWAPPED.replace(WRONG_PEGS.0, WRONG_PEGS.1);
    assert_eq!(piped(&right, &[]).0, 0);
    assert_eq!(piped(&right, &["--rules", "adjacent"]).0, 1);
}

#[test]
#[ignore = "needs Python"]
fn a_list_is_shown_as_it_was_at_the_call() {
    let code = "def drain(items):\n    if items:\n        items.pop()\n        drain(items)\ndrain([1, 2])\n";
    assert_eq!(
        piped(code, &[]).1,
        "drain([1, 2])\n  drain([1])\n    drain([])\n"
    );
}

#[test]
#[ignore = "needs Python"]
fn the_screen_follows_the_file_through_saves_errors_and_its_removal() {
    let (folder, path) = file(SWAPPED);
    let mut pty = Pty::spawn(HANOI, &["trace", &path]);
    pty.sees("ann-smith.py · 2 disks").sees("× 1 disk works.");
    pty.press("\x1b[H").sees("Press d to see why");
    pty.press("d").sees("× 1 disk works.");

    fs::write(&path, SWAPPED.replace(WRONG_PEGS.0, WRONG_PEGS.1)).unwrap();
    pty.sees("It solves 3 disks")
        .press("ll")
        .sees("move 2 of 7");

    fs::write(&path, "def fib(n)\n").unwrap();
    pty.sees("Python cannot read line 1")
        .press("sSoO?")
        .sees("Help");
    fs::write(&path, "x = 1\n").unwrap();
    pty.press("?").sees("It has no function");
    fs::remove_file(&path).unwrap();
    pty.sees("The file is gone").press("s").sees("step 1 of 1");

    let draft = folder.path().join("draft");
    fs::write(&draft, FIB).unwrap();
    fs::rename(&draft, &path).unwrap();
    pty.sees("It makes 5 calls")
        .press("\x1b[F")
        .sees("fib(3) → 2");
    assert!(pty.press("q").ends().success());
}

#[test]
#[ignore = "needs Python"]
fn keys_and_signals_work_while_a_saved_file_is_running() {
    for signal in [None, Some(Signal::TERM)] {
        let (_folder, path) = file(FIB);
        let mut pty = Pty::spawn(HANOI, &["trace", &path]);
        pty.sees("step 0 of 12");
        fs::write(&path, "while True:\n    pass\n").unwrap();
        pty.sees("is running").press("ss").sees("step 2 of 12");
        match signal {
            Some(signal) => assert!(pty.signal(signal).ends().signal().is_some()),
            None => assert!(pty.press("q").ends().success()),
        }
    }
}

#[test]
#[ignore = "needs Python"]
fn escape_codes_in_the_source_the_values_and_the_output_stay_text() {
    let code = "class T:\n    def __repr__(self): return '\\x1b]0;value\\x07'\n\
        def f(t):  # \x1b]0;source\x07\n    print('\\x1b]0;output\\x07')\n    raise ValueError(repr(t))\nf(T())\n";
    let (_, text) = piped(code, &[]);
    assert!(
        text.contains("]0;output") && !text.contains(['\x1b', '\x07']),
        "{text}"
    );

    let (_folder, path) = file(code);
    let mut pty = Pty::spawn(HANOI, &["trace", &path]);
    pty.sees("]0;source").sees("]0;output").sees("]0;value");
    assert!(pty.press("q").ends().success());
    assert!(!pty.received.contains(&7) && !pty.received.windows(2).any(|it| it == b"\x1b]"));
}

#[cfg(feature = "ssh")]
#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs Python"]
async fn a_class_follows_a_trace_and_its_saves_and_never_sees_the_files_name() {
    use crate::support::{class::serve, student::Student};

    refused("serve --headless --call f(3)", "--trace");
    let (folder, path) = file(SWAPPED);
    let (mut teacher, port) = serve(folder.path(), &format!("--trace {path}"));
    let mut bo = Student::join(port, "bo").await;
    bo.sees("A program · 2 disks").await.sees("Line 6").await;
    teacher.press("S");
    bo.sees("Press d to see why").await;
    fs::write(&path, "def fib(n)\n").unwrap();
    bo.sees("Python cannot read line 1").await;
    fs::write(&path, FIB).unwrap();
    bo.sees("It makes 5 calls").await;
    bo.press("ss").await.sees("step 2 of 12").await;
    assert!(teacher.press("\x03").ends().success());
    for received in [&teacher.received, &bo.received] {
        assert!(!String::from_utf8_lossy(received).contains("smith"));
    }
}
