//! `--rules cyclic`, in each command that takes it.

use crate::support::{answer, refused, run};

const TWO_DISKS: &str = "A B\nB C\nA B\nC A\nB C\nA B\nB C\n";

#[test]
fn solve_gives_the_known_lengths() {
    // OEIS A005666 and A005665.
    for (disks, far, near) in [(1, 2, 1), (2, 7, 5), (3, 21, 15), (5, 163, 119)] {
        let [from, next] = ["1", "2"].map(|peg| peg.repeat(disks));
        let length = |ends: &str| answer(&format!("solve {ends} --rules cyclic --length"));
        assert_eq!(length(&from), far.to_string());
        assert_eq!(length(&format!("{from} {next}")), near.to_string());
    }
    let route = answer("solve AA --rules cyclic --pegs A,B,C");
    assert_eq!(route, TWO_DISKS.trim_end());
    let length = answer(&format!(
        "solve {} --rules cyclic --length",
        "1".repeat(1000)
    ));
    assert_eq!(length.len(), 437);
}

#[test]
fn a_mixed_goal_and_too_many_disks_are_refused() {
    refused("solve 11 12 --rules cyclic", "has to be a tower");
    refused("check --goal 12 --rules cyclic", "has to be a tower");
    refused("replay x --goal 12 --rules cyclic", "has to be a tower");
    refused(
        &format!("solve {} --rules cyclic", "1".repeat(1001)),
        "1,000",
    );
    refused("check --disks 1001 --rules cyclic", "1,000");
}

#[test]
fn check_finds_every_route_of_solve_optimal() {
    for (start, goal) in [
        ("1", "3"),
        ("111", "222"),
        ("2313", "1111"),
        ("1111111111", "3333333333"),
    ] {
        for format in ["plain", "text", "csv", "json"] {
            let route = answer(&format!(
                "solve {start} {goal} --rules cyclic --format {format}"
            ));
            let checked = run(
                &format!("check --rules cyclic --start {start} --goal {goal}"),
                route,
            );
            assert!(checked.out.starts_with("optimal"), "{checked:?}");
        }
    }
}

#[test]
fn check_words_a_fault_without_dave() {
    let said = |list: &str| run("check --rules cyclic", list).out;
    let optimal = "optimal: 2 disks from A to C going clockwise (A to B to C to A) in 7 moves";
    assert!(said(TWO_DISKS).starts_with(optimal));
    let daves = said("A B\nA C\nB C\n");
    assert!(daves.contains("\n  A to C is not clockwise"), "{daves}");
    assert!(
        daves.contains("here a shortest route moves disk 1 from B to C"),
        "{daves}"
    );
    assert!(said("fir box\nbox yew\nfir box\nyew fir\n").contains("--pegs"));
}

#[cfg(unix)]
#[test]
fn grade_marks_against_the_clockwise_route() {
    let folder = tempfile::tempdir().unwrap();
    let program = folder.path().join("ann.sh");
    std::fs::write(&program, format!("printf '{TWO_DISKS}'")).unwrap();
    let flags = [
        "grade",
        "--run",
        "sh {}",
        "--timeout",
        "60",
        "--disks",
        "2-3",
        "--format",
        "csv",
        "--rules",
        "cyclic",
    ];
    let marked = crate::support::run_with(&[&flags[..], &[program.to_str().unwrap()]].concat(), "");
    assert!(
        marked.out.contains(",5,10,optimal,unfinished,"),
        "{marked:?}"
    );
}

#[cfg(unix)]
#[test]
fn practice_refuses_a_move_against_the_clock() {
    use crate::support::{HANOI, pty::Pty};

    let mut pty = Pty::spawn(HANOI, &["--practice", "--rules", "cyclic", "-n", "2"]);
    pty.sees("clockwise only").sees("fewest left 7");
    pty.press("ac").sees("A to C is not clockwise");
    pty.press("abbcabcabcabbc")
        .sees("Solved in 7 moves, the fewest possible");

    let mut pty = Pty::spawn(HANOI, &["--practice", "--rules", "adjacent", "-n", "2"]);
    pty.sees("next-door pegs only").sees("fewest left 8");
}

#[cfg(unix)]
#[test]
fn replay_sets_a_list_beside_the_shortest_route() {
    use crate::support::{HANOI, pty::Pty};

    let list = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&list, "A B\nA C\nB C\n").unwrap();
    let path = list.path().to_str().unwrap();
    let mut pty = Pty::spawn(HANOI, &["replay", path, "--rules", "cyclic"]);
    pty.sees("Shortest")
        .press("d")
        .sees("A to C is not clockwise");
    assert!(!pty.screen().contents().contains("Dave"));
}
