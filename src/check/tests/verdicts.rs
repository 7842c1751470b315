//! What is said of a list that could be read.

use proptest::prelude::*;

use super::*;
use crate::{testing::seeded, text::position};

#[test]
fn a_fault_comes_with_its_rule_and_the_likely_slip() {
    let three = dave(3, "disk {d}: {f} -> {t}").join("\n");
    let mirrored = lines(&route(Solver::Dave, 3), "{f} {t}", ["A", "C", "B"]).join("\n");
    for (text, parts) in [
        (
            "A C\nA C",
            &["illegal", "move 2 on line 2", "disk 2 cannot go on disk 1"][..],
        ),
        (
            "A B\nA C\nB C",
            &["unfinished", "or else the program was given 2 disks"],
        ),
        (
            "A C\nA B\nA C\nC B\nB C\nB A\nA C",
            &["illegal", "before the first recursive call"],
        ),
        (
            "A C\nA B\nA C",
            &["illegal", "second recursive call is missing"],
        ),
        ("2 A B\n3 A C\n2 B C", &["illegal", "without moving disk 1"]),
        ("B C", &["illegal", "peg B is empty"]),
        (
            "A C\nB A",
            &["illegal", "two pegs of this move are swapped: A to B"],
        ),
        (
            "A C\nA B\nA B\nA C\nA B\nA C\nA C",
            &[
                "illegal",
                "the second recursive call goes from the source to the target",
            ],
        ),
        (
            &dave(3, "{t} -> {f}").join("\n"),
            &["illegal", "the move goes from the target to the source"],
        ),
        (
            &three.replace("disk 3", "disk 2"),
            &["illegal", "disk 2 is on peg B", "a wrong disk is named"],
        ),
        (
            &dave(3, "Move disk 3 from {f} to {t}").join("\n"),
            &["illegal", "disk 3 lies under disk 1", "a wrong disk"],
        ),
        (
            &mirrored,
            &[
                "unfinished",
                "7 moves left",
                "tower on B",
                "wrong first direction",
            ],
        ),
        (
            &format!("{three}\nTotal moves: 1,023"),
            &[
                "optimal",
                "line 8 states a total of 1023, but the list has 7",
            ],
        ),
        (
            &three.replace("disk 1: B -> A", "disk 1: B -> C\ndisk 1: C -> A"),
            &["solved", "1 too many", "move 5, on line 5"],
        ),
        (
            &lines(&route(Solver::Earl, 3), "{f} {t}", ABC).join("\n"),
            &["solved", "Earl's route"],
        ),
    ] {
        assert_says(text, &on_abc(3), parts);
    }
    assert_says(
        "A C",
        &Stated {
            rules: Rules::Adjacent,
            ..on_abc(1)
        },
        &["illegal", "not neighbours"],
    );
    assert_infers(
        &mirrored,
        &["optimal: 3 disks from A to B in 7 moves (disks and target inferred)"],
    );
}

#[test]
fn either_of_two_shortest_routes_wastes_nothing() {
    let [start, goal] = ["13", "31"].map(|text| position::read(text).ok());
    let stated = Stated {
        given: read::Given {
            start,
            ..read::Given::default()
        },
        goal,
        ..Stated::default()
    };
    for route in ["3 2\n1 3\n2 1", "1 2\n3 1\n2 3"] {
        assert_says(route, &stated, &["optimal"]);
        assert_says(
            &format!("{route}\n1 2\n2 1"),
            &stated,
            &["solved", "wasted move is move 4"],
        );
    }
}

#[test]
fn a_list_longer_than_memory_keeps_its_line_numbers() {
    let mut list = dave(10, "{f} {t}").join("\n") + &"\n".repeat(1000);
    list += &"C B\nB C\n".repeat(600_000);
    assert_infers(
        &(list + "B A"),
        &["illegal", "move 1201024 on line 1202023"],
    );
}

#[test]
fn a_time_or_a_formula_is_no_total() {
    let text = format!(
        "First move n-1 disks\n{}\n2^3 - 1 = 7\ntotal time: 0 seconds",
        dave(3, "{n}. {f} -> {t}").join("\n")
    );
    assert_eq!(
        said(text, &on_abc(3)),
        "optimal: 3 disks from A to C in 7 moves. "
    );
}

#[test]
fn a_blank_line_before_a_fault_starts_no_second_run() {
    assert_says(
        "A C\n\nA B\nA B\n\nA C\nA B\nA C\nA C",
        &on_abc(3),
        &["illegal", "move 3 on line 4"],
    );
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn any_text_gets_a_verdict_in_printable_words(
        bytes in prop::string::bytes_regex("([ABC0-3]|[ ,]|\n|->|<|[\\[\\]()]|\\] \\[|```|moves = |from |to |disk |99999999999|-1|\x1b\\[|(?s-u:.)|\\PC){0,60}").unwrap(),
        is_stated: bool,
    ) {
        let stated = if is_stated { on_abc(3) } else { Stated::default() };
        prop_assert!(!said(bytes, &stated).contains(char::is_control));
    }

    /// A list with one move changed or dropped is graded as a plain replay would grade it.
    #[test]
    fn a_spoilt_list_is_graded_like_a_plain_replay(
        (template, names) in prop::sample::select(WORDINGS).prop_filter("shows no position", |(template, _)| !template.contains("{s}")),
        disks in 3..6usize, at: prop::sample::Index, change in 0..3usize,
    ) {

        let mut moves = route(Solver::Dave, disks);
        let at = at.index(moves.len());
        let Move { from, to, .. } = moves[at];
        match change {
            0 => moves[at].to = from.third(to),
            1 => moves[at] = moves[at].reversed(),
            _ => _ = moves.remove(at),
        }
        let names_disks = template.contains("{d}") || template.contains("{z}");
        let mut board = crate::puzzle::Board::new(&Position::tower(Disks::capped(disks), Peg::Source), Rules::Any);
        let legal = moves.iter().map_while(|listed| {
            let made = board.judge(listed.from, listed.to).ok().filter(|made| !names_disks || made == listed)?;
            board.apply(made);
            Some(())
        });
        let legal = legal.count() as u64;
        let given = read::Given { names: names.join(",").parse().ok(), ..read::Given::default() };
        let text = lines(&moves, template, names).join("\n");
        let graded = grade(text.as_bytes(), &Stated { given, ..on_abc(disks) });
        prop_assert_eq!(graded.map(|grade| (grade.moves, grade.position)).map_err(|error| error.cause), Ok((legal, board.position())), "{}", text);
    }
}

#[test]
fn a_fault_shows_daves_move_and_a_list_of_another_size_gets_both_readings() {
    assert_says(
        "A C\nA B\nA B",
        &on_abc(3),
        &["illegal", "here Dave moves disk 1 from C to B"],
    );
    // Two disks in place of three, or a base case that prints nothing.
    let grade = grade("A B\nA C\nB C".as_bytes(), &on_abc(3)).unwrap();
    assert_eq!(
        grade.slip().unwrap().name,
        "wrong base case or number of disks"
    );
}

#[test]
fn a_wrong_first_origin_is_the_fault_and_not_the_source() {
    let list = dave(3, "{f} -> {t}").join("\n").replacen('A', "B", 1);
    assert_infers(&list, &["illegal: 3 disks from A to C, fails at move 1"]);
}

#[test]
fn a_trace_of_smaller_towers_suggests_no_other_task() {
    let calls = "solving 3 disks: A to C\nsolving 2 disks: A to B\n";
    let said = said(
        calls.to_owned() + &dave(3, "{f} -> {t}").join("\n"),
        &on_abc(3),
    );
    assert!(
        said.starts_with("optimal") && !said.contains("--disks"),
        "{said}"
    );
}

#[test]
fn one_fault_does_not_change_the_inferred_task() {
    for template in ["{f} {t}", "disk {d}: {f} > {t}"] {
        let mut list = dave(4, template);
        list.insert(13, list[13].clone());
        assert_infers(&list.join("\n"), &["illegal: 4 disks", "move 15"]);
    }
    let mut list = dave(3, "{f} {t}");
    list[0] = "C A".into();
    assert_infers(
        &list.join("\n"),
        &["illegal: 3 disks from A to C, fails at move 1"],
    );
}

#[test]
fn a_list_without_its_middle_move_is_not_just_a_smaller_solution() {
    let mut list = dave(3, "{f} {t}");
    list.remove(3);
    let text = list.join("\n");
    assert_infers(&text, &["solved: 2 disks", "give --disks 3"]);
    let said = said(text, &on_abc(3));
    assert!(
        said.starts_with("unfinished") && !said.contains("whole solution"),
        "{said}"
    );
}

#[test]
fn a_recursion_that_never_ends_is_not_taken_for_a_tall_tower() {
    let list = "A -> C\nB -> C\n".repeat(498);
    assert_infers(
        &list,
        &["illegal: 1 disk", "second recursive call is no smaller"],
    );
}

#[test]
fn an_arrow_before_a_bracketed_move_is_no_move() {
    assert_infers("1 => (1, 3)", &["optimal: 1 disk from 1 to 3"]);
}
