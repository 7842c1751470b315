//! Lines that may or may not be moves.

use super::*;

const SENTENCE: &str = "Move disk {d} from {f} to {t}";

#[test]
fn a_damaged_move_is_never_passed_over() {
    for (template, damaged) in [
        ("Move disk {d} from {f} to {t}", "Move disk 1 from A to"),
        ("Move disk {d} from {f} to {t}", "Move disk 1 from A to D"),
        (
            "Move disk {d} from {f} to {t}",
            "Move disk None from A to C",
        ),
        ("{f} -> {t}", "A ->"),
        ("{f} -> {t}", "A -> null"),
        ("{f} {t}", "A B C"),
        ("{d},{f},{t}", "NaN,A,C"),
        ("{n},{d},{f},{t}", "n/a,1,A,C"),
    ] {
        for line in 1..=7 {
            let mut list = dave(3, template);
            list[line - 1] = damaged.into();
            assert_infers(
                &list.join("\n"),
                &[&format!("unreadable: line Some({line})")],
            );
        }
    }
}

#[test]
fn what_is_no_list_gets_no_other_verdict() {
    let runs = format!(
        "Two disks\n{}\nThree disks\n{}",
        dave(2, "{f} -> {t}").join("\n"),
        dave(3, "{f} -> {t}").join("\n")
    );
    let numbered_runs = [dave(2, "{n}: {f} -> {t}"), dave(3, "{n}: {f} -> {t}")]
        .concat()
        .join("\n");
    for (text, cause) in [
        ("", "empty"),
        ("\x7fELF\x02\0\0\0", "binary"),
        ("Enter a number from 1 to 3", "no list"),
        ("Source: A, Target: C", "no list"),
        (
            "A: [2, 1]\nB: []\nC: []\nWorking\nA: []\nB: []\nC: [2, 1]",
            "no list",
        ),
        (
            "Solving the Tower of Hanoi from A to C\nSegmentation fault",
            "no list",
        ),
        ("I could not get pegs A and C to work.", "no list"),
        (
            "def h(n, a, b, c):\n  if n:\n    h(n-1, a, c, b)\n    print(a, c)\n    h(n-1, b, a, c)\nh(3, 'A', 'B', 'C')",
            "no list",
        ),
        (
            "  =   |   |\n ===  |   |\n\n  |   |   |\n ===  =   |",
            "no list",
        ),
        (
            &dave(3, "Levy {d} tankoon {t} tangosta {f}").join("\n"),
            "which peg the disk leaves",
        ),
        ("(move d1 d2 p2)\n(move d2 p1 p3)\n(move d1 p2 d2)", ""),
        (&runs, "line Some(6): a second run"),
        (&numbered_runs, "line Some(4): a second run"),
    ] {
        assert_infers(text, &["unreadable", cause]);
    }
    assert_says("1 3", &on_abc(1), &["unreadable", "--pegs names A, B, C"]);
    let adjacent = Stated {
        rules: Rules::Adjacent,
        ..Stated::default()
    };
    assert_says("Ann -> Bo\nBo -> Cy", &adjacent, &["unreadable", "--pegs"]);
}

#[test]
fn an_odd_move_at_either_end_or_inside_is_not_dropped() {
    for (template, names, odd, lines_of_it) in [
        ("{f} -> {t}", DIGITS, "3 -> None", &[1, 4, 8][..]),
        ("{f} -> {t}", DIGITS, "None -> 3", &[1, 4, 8]),
        ("{f} -> {t}", ABC, "C to A and A to B", &[4, 8]),
        ("{f} -> {t}", ABC, "Move disk 1 from C to A", &[4, 8]),
        ("{f} -> {t}", ABC, "? -> ?", &[4]),
        ("{f} {t}", ABC, "None None", &[4]),
        ("{f} {t}", DIGITS, "(1, 2)", &[4]),
        (SENTENCE, ABC, "B A", &[4]),
    ] {
        for &line in lines_of_it {
            let mut list = lines(&route(Solver::Dave, 3), template, names);
            list.insert(line - 1, odd.into());
            assert_infers(
                &list.join("\n"),
                &[&format!("unreadable: line Some({line})")],
            );
        }
    }
    let list = dave(3, SENTENCE).join("\n");
    assert_infers(
        &format!("Move the disk 3 from A to C\n{list}"),
        &["illegal", "move 1 on line 1"],
    );
}

#[test]
fn a_title_or_a_summary_is_not_played() {
    for (title, template, summary) in [
        ("Moving 3 disks from A to C", "From {f} to {t}", "Done"),
        (
            "Steps to move from A to C:",
            "Move from {f} to {t}",
            "Press a key to quit",
        ),
        ("# A -> C", "{f} -> {t}", "# C -> A"),
        ("Goal: move disk 3 from A to C", SENTENCE, "All done"),
        ("Pegs: A, B, C", "{f} -> {t}", "The tower went from A to C"),
    ] {
        assert_infers(
            &format!("{title}\n{}\n{summary}", dave(3, template).join("\n")),
            &["optimal: 3 disks from A to C"],
        );
    }
}

#[test]
fn a_guess_is_noted() {
    let list = dave(3, SENTENCE).join("\n");
    assert_infers(
        &format!("{list}\nNow move disk 3 from A to C"),
        &["illegal", "line 8 is worded unlike the others"],
    );
    assert_infers(
        &dave(3, "Siirrä levy 3 tangosta {f} tankoon {t}").join("\n"),
        &["optimal", "a number in the moves"],
    );
}

#[test]
fn huge_names_and_wide_tables_are_no_lists() {
    let name = "x".repeat(70_000);
    assert_infers(
        &lines(
            &route(Solver::Dave, 3)[..5],
            "{f} -> {t}",
            [&name, "y", "z"],
        )
        .join("\n"),
        &["unreadable"],
    );
    let row = |row: usize| {
        (0..40)
            .map(|column| format!("{} ", (row * row + column * row / 3) % 7))
            .collect::<String>()
    };
    assert_infers(
        &(0..300).map(row).collect::<Vec<_>>().join("\n"),
        &["unreadable"],
    );
}

#[test]
fn the_text_is_believed_even_where_another_reading_is_legal() {
    let spare_for_target = dave(4, "{f} => {v}, spare {t}").join("\n");
    assert_says(&spare_for_target, &on_abc(4), &["illegal", "move 4"]);
    let table = |row| {
        format!(
            "n;disk;source;target\n{}",
            lines(&route(Solver::Dave, 3), row, DIGITS).join("\n")
        )
    };
    assert_infers(&table("{n};{d};{t};{f}"), &["illegal"]);
    assert_infers(
        &table("{n};{d};{f};{t}").replace("4;3;1;3", "4;3;1;#REF!"),
        &["unreadable: line Some(5)"],
    );
}

#[test]
fn a_crash_is_noted_and_source_code_is_refused() {
    let crash = "Exception in thread \"main\" java.lang.StackOverflowError\n\tat H.go(A, C)";
    let list = dave(3, SENTENCE).join("\n");
    assert_infers(
        &format!("{list}\n{crash}"),
        &["optimal", "crash report starts on line 8"],
    );
    assert_infers(crash, &["unreadable", "only a crash report"]);
    let hard_coded = dave(3, "print(\"{f} -> {t}\")").join("\n");
    assert_infers(&hard_coded, &["unreadable", "source code"]);
}

#[test]
fn a_right_list_does_not_cover_for_other_moves_in_the_file() {
    let right = dave(3, "{f} -> {t}");
    let (list, wrong) = (right.join("\n"), dave(3, "{f} {v}"));
    let side_by_side = right
        .iter()
        .zip(&wrong)
        .map(|(right, wrong)| format!("want {right}, got {}", wrong.replace(' ', " -> ")));
    for text in [
        format!("B => A\n{list}"),
        format!("{list}\nIt went from A to C\nC => A"),
        list.replacen("C -> B", "Total: B to A\nC -> B", 1),
        format!("Mine\n{}\nThe book's\n{list}", wrong.join("\n")),
        format!("{list}\n[{}]", dave(3, "({f}, {v})").join(", ")),
        side_by_side.collect::<Vec<_>>().join("\n"),
    ] {
        assert_infers(&text, &["unreadable"]);
    }
    assert_infers(
        &format!("{list}\n[{}]", dave(3, "({f}, {t})").join(", ")),
        &["optimal"],
    );
}

#[test]
fn two_moves_on_the_first_line_are_not_taken_for_one() {
    for template in [SENTENCE, "go from {f} to {t}", "{f} -> {t}"] {
        let list = dave(3, template).join("\n").replacen('\n', "", 1);
        let said = said(&list, &on_abc(3));
        assert!(
            said.starts_with("optimal") || said.starts_with("unreadable"),
            "{list}\n{said}"
        );
    }
}

#[test]
fn a_base_case_that_names_no_origin_is_not_dropped() {
    for (base, names, cause) in [
        ("Move disk 1 to {t}", ABC, "print both pegs"),
        ("Move disk nro 1 to {t}", DIGITS, "could be a move"),
    ] {
        let [base, other] = [base, SENTENCE].map(|one| lines(&route(Solver::Dave, 4), one, names));
        let list: Vec<_> = (0..15)
            .map(|at| [&base, &other][at % 2][at].as_str())
            .collect();
        assert_infers(&list.join("\n"), &["unreadable: line Some(3)", cause]);
    }
}

#[test]
fn stacks_in_the_order_of_a_calls_arguments_are_no_leaps() {
    let shown = "[3, 2, 1] [] []\n[3, 2] [] [1]\n[3] [2] [1]\n[] [3] [2, 1]\n[] [2, 1] [3]\n[2] [3] [1]\n[] [1] [3, 2]";
    assert_infers(shown, &["unreadable", "a fixed order"]);
}

#[test]
fn a_remark_with_a_number_is_no_damaged_move() {
    let list = dave(3, "{n}: {d} {f} > {t}").join("\n");
    assert_infers(&format!("{list}\nSpent: 2 s"), &["optimal"]);
}

#[test]
fn the_names_that_a_refusal_offers_are_ones_that_pegs_takes() {
    assert_says(
        "fir -> yew",
        &on_abc(1),
        &["unreadable", "give --pegs fir,unused,yew"],
    );
}

#[test]
fn a_trace_parts_no_runs_but_one_late_break_does() {
    let traced = "A C\nback in A, C\nA C\nC B\nback in C, B\nback in A, B\nA C\nB A\nB C\nA C";
    let traced = traced.replace("in", "with");
    assert_infers(&traced, &["illegal", "move 2 on line 3"]);
    let [first, second] = [3, 4].map(|disks| dave(disks, SENTENCE));
    let runs = format!("{}\n\n{}", first.join("\n"), second[1..].join("\n"));
    assert_infers(&runs, &["unreadable: line Some(9): a second run"]);
}

#[test]
fn bare_pairs_among_other_digits_are_not_believed() {
    let columns = "1\n2\n--\n2 1\n--\n1\n2\n--\n1 2\n--\n1\n2\n--\n2 3";
    assert_infers(columns, &["unreadable", "no list"]);
    assert_infers(
        "1 3\n102\n3 2\n103\n2 1\n203\n1 3",
        &["unreadable: line Some(2)"],
    );
    let steps = lines(&route(Solver::Dave, 4), "{n}\n{f} {t}", DIGITS);
    assert_infers(&steps.join("\n"), &["optimal: 4 disks"]);
}

#[test]
fn a_base_case_is_no_trace_of_moves_that_lack_one() {
    let text = "klein A > C\ndisk 2 A > B\ndisk 3 A > C\nklein B > A\ndisk 2 B > C\nklein A > C";
    assert_infers(text, &["unreadable", "could be a trace or a move"]);
}

#[test]
fn a_bare_base_case_is_no_drawing() {
    let short = "A C\nmove A to B\nC B\nmove A to C\nB A\nmove B to C";
    assert_infers(short, &["unreadable", "{or} {from} {to}'"]);
    let whole = "A B\nMove disk 2 from A to C\nB C";
    assert_says(whole, &on_abc(2), &["unreadable", "{or} {from} {to}'"]);
}

#[test]
fn a_crash_report_hides_no_doubt_if_the_list_goes_on() {
    let list = "A -> B\nA -> C\nValueError: x\nC -> D";
    assert_says(list, &on_abc(2), &["unfinished"]);
    let longer = format!("{list}\nB -> C");
    assert_says(&longer, &on_abc(2), &["unreadable", "fourth peg"]);
}

#[test]
fn a_terse_move_beside_the_list_is_doubted() {
    let list = "A -> B\nA -> C\nB -> C";
    for text in [format!("{list}\nMove C A"), format!("Move B C\n{list}")] {
        assert_says(&text, &on_abc(2), &["unreadable", "could be a move"]);
    }
    let list = dave(2, SENTENCE).join("\n") + "\nMove disk 1 to A";
    assert_says(
        &list,
        &on_abc(2),
        &["optimal", "line 4 was taken for a summary"],
    );
}

#[test]
fn the_second_of_two_moves_is_no_summary_of_the_first() {
    assert_infers(
        "Step 1: move smallest A to B\nStep 2: A --> C",
        &["unreadable"],
    );
    assert_infers("A -> C\nIt went from A to C", &["optimal: 1 disk"]);
}

#[test]
fn a_counter_may_start_below_zero() {
    let numbered = (-1..).zip(dave(4, "{f} -> {t}"));
    let list: Vec<_> = numbered
        .map(|(step, one)| format!("Step {step}: {one}"))
        .collect();
    assert_infers(&list.join("\n"), &["optimal: 4 disks"]);
}

#[test]
fn a_move_with_a_remark_after_it_is_no_trace() {
    let list = dave(3, "Move {d} from {f} to {t}");
    let remarked = list[..6]
        .iter()
        .map(|line| match line.starts_with("Move 1") {
            true => format!("{line} (n == 1, return)\n"),
            false => format!("{line}\n"),
        });
    assert_infers(
        &remarked.collect::<String>(),
        &["unreadable", "could be a remark or a move"],
    );
}

/// Dave's list, with the smallest disk's moves in one wording and the others in another.
fn in_two_wordings(disks: usize, base: &str, other: &str) -> String {
    let [base, other] = [base, other].map(|wording| dave(disks, wording));
    let line = |at: usize| [&base, &other][at % 2][at].as_str();
    (0..base.len()).map(line).collect::<Vec<_>>().join("\n")
}

#[test]
fn a_case_that_has_lost_a_peg_is_not_dropped() {
    for (base, other) in [
        (
            "Hoop {d} hops from {f} to {t}",
            "Hoop {d} now hops from  to {t}",
        ),
        (" -> {t}", "{f} -> {t}"),
        ("sent {d} from {f} to {t}", "sent {d} from None to {t}"),
        ("{f} => {t}", "The big one goes from {f} to "),
    ] {
        for disks in 2..=5 {
            let list = in_two_wordings(disks, base, other);
            assert_says(&list, &on_abc(disks), &["unreadable"]);
        }
    }
}

#[test]
fn a_remark_between_the_moves_may_name_a_peg() {
    for remark in [
        "Press a key to go on",
        "Next: move to B",
        "Peg C is waiting",
    ] {
        for disks in 2..=4 {
            let list = dave(disks, SENTENCE).join(&format!("\n{remark}\n"));
            assert_says(&list, &on_abc(disks), &["optimal"]);
        }
    }
}

#[test]
fn a_string_that_lacks_its_f_names_no_pegs() {
    for disks in 1..=2 {
        let list = in_two_wordings(disks, "Move disk 1 from {a} to {c}", SENTENCE);
        assert_says(&list, &on_abc(disks), &["unreadable", "an f before"]);
    }
    assert_infers(
        "Take 1: A to B\nTake {n}: {a} to {c}\nTake 1: B to C",
        &["unreadable"],
    );
    assert_infers("{A} > {B}\n{A} > {C}\n{B} > {C}", &["optimal"]);
}

#[test]
fn a_base_case_that_does_not_return_is_no_remark() {
    let twice = "Move ring 1 from rod A to rod C\nMove ring 1 from A to C";
    assert_says(twice, &on_abc(1), &["unreadable", "the same move again"]);
    let echoed = "Moving ring 1 from A to C\nMoved ring 1 from A to C";
    assert_says(echoed, &on_abc(1), &["optimal"]);
}

#[test]
fn one_line_of_numbers_may_not_show_which_is_the_disk() {
    assert_infers("1 3 1", &["unreadable", "--pattern '{from} {to} {step}'"]);
    assert_infers("1 1 3", &["optimal: 1 disk from 1 to 3"]);
}

#[test]
fn neither_top_nor_a_time_names_a_peg() {
    let list = lines(
        &route(Solver::Dave, 3),
        "The top ring of {f} goes to {t}",
        ["P", "Q", "R"],
    );
    assert_infers(&list.join("\n"), &["optimal: 3 disks from P to R"]);
    let list = lines(&route(Solver::Dave, 3), "{f} {t}", DIGITS).join("\n");
    assert_infers(&format!("{list}\n1.2"), &["optimal: 3 disks"]);
}
