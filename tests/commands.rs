//! The commands, as a script meets them.

mod support;

use support::{answer, refused, run};

#[test]
fn answers_the_published_questions() {
    for (line, expected) in [
        ("move 2 2", "1 3"),
        ("move 3 4", "1 3"),
        ("earl 3 1", "2"),
        ("earl 4 15", "80"),
        ("earl 9 265", "16418"),
        ("dave 9 16418", "265"),
        ("state 4 6", "1221"),
        ("state 4 12 --solver earl", "1221"),
        ("move 4 6 --solver Earl", "2 3"),
        ("state 3 end", "333"),
        ("earl 4 50%", "13"),
        ("move 64 2^63", "1 3"),
    ] {
        assert_eq!(answer(line), expected, "{line}");
    }
    let equivalents: Vec<_> = (0..8).map(|step| answer(&format!("earl 3 {step}"))).collect();
    assert_eq!(equivalents.join(" "), "0 2 3 4 22 23 24 26");
}

#[test]
fn the_first_move_depends_on_the_parity_of_the_disks() {
    for (disks, first) in [(1, "1 3"), (2, "1 2"), (63, "1 3"), (64, "1 2"), (1_000_000, "1 2")] {
        assert_eq!(answer(&format!("move {disks} 1")), first);
    }
}

#[test]
fn moves_count_from_one_and_totals_are_exact() {
    refused("move 3 0", "moves count from 1");
    refused("move 3 9", "move 9 does not exist: Dave solves 3 disks in 7 moves");
    refused("move 0 1", "0 disks in 0 moves");
    assert_eq!(answer("earl 0 0"), "0");
    assert_eq!(answer("dave 20 end"), "1048575");
    assert_eq!(answer("dave 32 end"), "4294967295");
    assert_eq!(answer("earl 81 end"), "443426488243037769948249630619149892802");
}

#[test]
fn a_position_that_dave_never_has_is_a_no() {
    let run = run("dave 3 10", "");
    assert_eq!((run.status, run.out.as_str()), (1, ""));
    assert!(run.err.contains("steps 3 and 4"), "{run:?}");
}

#[test]
fn bad_arguments_name_their_cause() {
    refused("earl 1000001 1", "1,000,000");
    refused("earl 3 2^99999999999", "limit");
    refused("earl 20 1.000", "ambiguous");
    refused("earl 3 -1", "negative");
    refused("state 3 27 --solver earl", "26 moves");
    refused("move 3", "K");
    refused("erl 3 1", "earl");
}
