//! Lists of every kind, made here from the puzzle core, and what `check` has to say of them.

use proptest::prelude::*;

use super::*;
use crate::{
    puzzle::{Disks, Move, Peg, Solver},
    testing::seeded,
    text::position,
};

const ABC: [&str; 3] = ["A", "B", "C"];
const DIGITS: [&str; 3] = ["1", "2", "3"];

/// Line templates with their peg names. `{n}` counts from 1 and `{i}` from 0, and so do `{d}` and `{z}`.
const WORDINGS: &[(&str, [&str; 3])] = &[
    ("Move disk {d} from rod {f} to rod {t}.", ABC),
    ("take the top ring off {f} and put it on {t}", ABC),
    ("Move a disk from {f} to {t}", ABC),
    ("Move 1 disk from {f} to {t}", DIGITS),
    ("Move disk {d} to {t} from {f}", DIGITS),
    ("Move disk {d} from {f} to {t} using {v}", ABC),
    ("Move disk {z} from source {f} to destination {t}", ["0", "1", "2"]),
    ("Disk{d}: {f} => {t}", ["peg1", "peg2", "peg3"]),
    ("Mover disco {d} de {f} a {t}", ABC),
    ("Déplacer le disque {d} de {f} vers {t}", ["départ", "milieu", "arrivée"]),
    ("Lege Scheibe {d} von {f} nach {t}", ["links", "Mitte", "rechts"]),
    ("Siirrä levy {d} tangosta {f} tankoon {t}", ABC),
    ("Переложить диск {d} со стержня {f} на стержень {t}", DIGITS),
    ("第{n}步：把{d}号盘子从{f}移动到{t}", ABC),
    ("{d}번 원반을 {f}에서 {t}로 이동", ABC),
    ("{f} {t}", DIGITS),
    ("{f}\t{t}", ["0", "1", "2"]),
    ("{f} {t}", ["source", "spare", "target"]),
    ("{f}-{t}", ["x", "y", "z"]),
    ("{f} → {t}", ["Ann", "Bo", "Cy"]),
    ("{t} <- {f}", ABC),
    ("{f} -> {t}", ["O", "A", "D"]),
    ("{f} -> {t}", ["P", "Q", "R"]),
    ("{d} : {f} -> {t}", DIGITS),
    ("{f}->{d}->{t}", ["a", "b", "c"]),
    ("{d},{f},{t}", ["0", "1", "2"]),
    ("[{z}, {f}, {t}]", DIGITS),
    ("{n}. {f} -> {t}", DIGITS),
    ("#{i} disk {d}: {f} to {t}", ABC),
    ("Step {n}: {d} {f} {t}", DIGITS),
    ("| {n} | {d} | {f} | {t} |", ABC),
    ("move({f}, {t}).", ["left", "center", "right"]),
    ("12:00:0{d}.5 INFO Move disk {d} from {f} to {t}", ABC),
    (r#"{"disk": {d}, "dst": "{t}", "src": "{f}"}"#, ABC),
    ("Move disk {d} from {f} to {t}: {s}", ABC),
    ("{f} -> {t}\n{s}", DIGITS),
    ("Move disk {d} from {f} to {t}\n{p}\n", ABC),
];

fn route(solver: Solver, disks: usize) -> Vec<Move> {
    let [from, to] = [Peg::Source, Peg::Target].map(|peg| Position::tower(Disks::capped(disks), peg));
    Route::between(&from, &to, solver.rules()).collect()
}

fn lines(moves: &[Move], template: &str, names: [&str; 3]) -> Vec<String> {
    let disks = moves.iter().map(|made| made.disk.number()).max().unwrap();
    let mut position = Position::tower(Disks::capped(disks as usize), Peg::Source);
    let line = |(index, &made): (usize, &Move)| {
        position.apply(made);
        let stacks =
            position.stacks().map(|stack| stack.iter().map(|disk| disk.number()).collect::<Vec<_>>());
        let name = |peg: Peg| names[peg.index()].to_owned();
        let drawing = Peg::ALL.map(|peg| format!("{}: {:?}", name(peg), stacks[peg.index()])).join("\n");
        let fields = [
            ("{n}", (index + 1).to_string()),
            ("{i}", index.to_string()),
            ("{d}", made.disk.to_string()),
            ("{z}", made.disk.index().to_string()),
            ("{f}", name(made.from)),
            ("{t}", name(made.to)),
            ("{v}", name(made.from.third(made.to))),
            ("{s}", format!("{stacks:?}")),
            ("{p}", drawing),
        ];
        fields.iter().fold(template.to_owned(), |line, (field, value)| line.replace(field, value))
    };
    moves.iter().enumerate().map(line).collect()
}

fn dave(disks: usize, template: &str) -> Vec<String> {
    lines(&route(Solver::Dave, disks), template, ABC)
}

/// All that is said of a list, on one line.
fn said(text: impl AsRef<[u8]>, stated: &Stated) -> String {
    match grade(text.as_ref(), stated) {
        Ok(grade) => format!("{}: {}. {}", grade.verdict.name(), grade.summary(), grade.details().join(". ")),
        Err(Unreadable { line, cause }) => format!("unreadable: line {line:?}: {cause}"),
    }
}

#[track_caller]
fn assert_says(text: &str, stated: &Stated, parts: &[&str]) {
    let said = said(text, stated);
    assert!(said.starts_with(parts[0]) && parts.iter().all(|part| said.contains(part)), "{text}\n{said}");
}

#[track_caller]
fn assert_infers(text: &str, parts: &[&str]) {
    assert_says(text, &Stated::default(), parts);
}

fn on_abc(disks: usize) -> Stated {
    let given = list::Given { names: "A,B,C".parse().ok(), start: None };
    Stated { given, disks: Some(Disks::capped(disks)), ..Stated::default() }
}

#[test]
fn every_wording_gets_every_verdict() {
    let mut wrong = Vec::new();
    for &(template, names) in WORDINGS {
        let mut expect = |moves: &[Move], verdict: String| {
            let list = lines(moves, template, names).join("\n");
            let dressed = format!(
                "Towers of Hanoi, exercise 2\nHow many disks? 4\n\n{list}\nDone in {} moves\n",
                moves.len()
            );
            for text in [list.to_uppercase(), list, dressed] {
                let said = said(&text, &Stated::default());
                if !said.to_lowercase().starts_with(&verdict.to_lowercase()) {
                    wrong.push(format!("{template}: expected {verdict}, got {said}"));
                }
            }
        };
        let task = |disks| format!("{} from {} to {}", Disks::capped(disks), names[0], names[2]);
        for disks in 2..=5 {
            expect(&route(Solver::Dave, disks), format!("optimal: {} in", task(disks)));
        }
        expect(&route(Solver::Earl, 3), format!("solved: {} in 26 moves, 19 too many", task(3)));
        expect(&route(Solver::Dave, 4)[..12], "unfinished: 4 disks".into());
        if !template.contains("{s}") {
            let mut faulty = route(Solver::Dave, 4);
            faulty[9].to = faulty[9].from.third(faulty[9].to);
            expect(&faulty, format!("illegal: {}, fails at move 10", task(4)));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn lists_on_one_line_or_spread_over_many() {
    let joined = |template, gap| dave(3, template).join(gap);
    for text in [
        format!("[{}]", joined(r#"("{f}","{t}")"#, ",")),
        format!("[{}]", joined("'Move disk {d} from {f} to {t}'", ", ")),
        format!("[{}]", joined("'{f} {t}'", ",\n ")),
        format!("X = [{}].", joined("move({f},{t})", ", ")),
        format!("[\n{}\n]", joined("  {\n    \"from\": \"{f}\",\n    \"to\": \"{t}\"\n  }", ",\n")),
        format!("to;disk;from\n{}", joined("{t};{d};{f}", "\n")),
        format!("Enter the number of disks: {}", joined("{f} -> {t}", "\n")),
        format!(
            "Moving 3 disks from A to C\n{}\nMoved the tower from A to C",
            joined("Move from {f} to {t}", "\n")
        ),
        format!("Plan: A -> C\n{}", joined("{f} -> {t}", "\n")),
        format!("3\n7\n{}", joined("{f} {t}", "\n")),
        joined("Move disk {d} from {f} to {t}", "\n")
            .replace("Move disk 1 from", "Move the disk 1 straight from"),
        joined("{f}->{t}", " "),
        joined("{f} to {t}", "; "),
        joined("{f}{t}", "\n"),
    ] {
        assert_infers(&text, &["optimal: 3 disks from A to C in 7 moves"]);
    }
    assert_infers(
        &lines(&route(Solver::Dave, 3), "从{f}移到{t}", ["左", "中", "右"]).join("\n"),
        &["optimal: 3 disks from 左 to 右"],
    );
    assert_infers(
        "Move disk 1 from A to C",
        &["optimal: 1 disk from A to C in 1 move (disks and target inferred)"],
    );
}

#[test]
fn in_prose_the_last_list_is_the_answer() {
    let (wrong, right) =
        (dave(2, "{n}. Move disk {d} from {t} to {f}").join("\n"), dave(3, "[{d}, '{f}', '{t}']").join(", "));
    assert_infers(
        &format!("A first try:\n{wrong}\nSo moves = [{right}] is it."),
        &["optimal: 3 disks", "commentary"],
    );
    assert_infers(
        &format!("```\n{wrong}\n```\nNo:\n```\n{right}\n```\nEnd:\n```\n[[], [], [3, 2, 1]]\n```"),
        &["optimal: 3 disks"],
    );
}

#[test]
fn lists_of_positions() {
    assert_infers(
        "[2, 1] [] []\n[2] [1] []\n[] [1] [2]\n[] [] [2, 1]",
        &["optimal: 2 disks from 1 to 3 in 3 moves"],
    );
    assert_infers("[[0,1],[],[]]\n[[1],[],[0]]\n[[],[1],[0]]", &["unfinished: 2 disks from 1 to 2"]);
    assert_infers(
        "[2, 1] [] []\n[2] [1] []\n[] [1, 2] []",
        &["illegal", "line 3", "disk 2 cannot go on disk 1"],
    );
    assert_infers("[2, 1] [] []\n[] [] [2, 1]", &["illegal", "line 2", "one top disk"]);
    assert_infers("[2, 1] [] []\n[2] [1] []\n[] [1] [2, 2]\n[] [] [2, 1]", &["unreadable: line Some(3)"]);
}

#[test]
fn the_way_a_file_is_saved_changes_nothing() {
    let clean = dave(3, "Déplacer le disque {d} de {f} à {t}").join("\n");
    let utf16 =
        |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect::<Vec<u8>>();
    for saved in [
        clean.replace('\n', "\r\n").into_bytes(),
        clean.replace('\n', "\r").into_bytes(),
        clean.replace('\n', "  \n\n\n").into_bytes(),
        clean.replace(" A", " \x1b[1;31mA\x1b[0m").into_bytes(),
        format!("\u{feff}{clean}").into_bytes(),
        utf16(&format!("\u{feff}{clean}"), u16::to_le_bytes),
        utf16(&format!("\u{feff}{clean}"), u16::to_be_bytes),
        utf16(&clean.replace('é', "e"), u16::to_le_bytes),
        encoding_rs::WINDOWS_1252.encode(&clean).0.into_owned(),
    ] {
        assert_eq!(said(saved, &Stated::default()), said(&clean, &Stated::default()));
    }
}

#[test]
fn a_damaged_move_is_never_passed_over() {
    for (template, damaged) in [
        ("Move disk {d} from {f} to {t}", "Move disk 1 from A to"),
        ("Move disk {d} from {f} to {t}", "Move disk 1 from A to D"),
        ("Move disk {d} from {f} to {t}", "Move disk None from A to C"),
        ("{f} -> {t}", "A ->"),
        ("{f} -> {t}", "A -> null"),
        ("{f} {t}", "A B C"),
    ] {
        for line in 1..=7 {
            let mut list = dave(3, template);
            list[line - 1] = damaged.into();
            assert_infers(&list.join("\n"), &[&format!("unreadable: line Some({line})")]);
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
    let numbered_runs = [dave(2, "{n}: {f} -> {t}"), dave(3, "{n}: {f} -> {t}")].concat().join("\n");
    for (text, cause) in [
        ("", "empty"),
        ("\x7fELF\x02\0\0\0", "binary"),
        ("Enter a number from 1 to 3", "no list"),
        ("Solving the Tower of Hanoi from A to C\nSegmentation fault", "no list"),
        ("I could not get pegs A and C to work.", "no list"),
        (
            "def h(n, a, b, c):\n  if n:\n    h(n-1, a, c, b)\n    print(a, c)\n    h(n-1, b, a, c)\nh(3, 'A', 'B', 'C')",
            "no list",
        ),
        (&dave(3, "{p}\n").join("\n"), ""),
        ("(move d1 d2 p2)\n(move d2 p1 p3)\n(move d1 p2 d2)", ""),
        (&runs, "line Some(6): a second run"),
        (&numbered_runs, "line Some(4): a second run"),
    ] {
        assert_infers(text, &["unreadable", cause]);
    }
    assert_says("1 3", &on_abc(1), &["unreadable", "--pegs names A, B, C"]);
    let adjacent = Stated { rules: Rules::Adjacent, ..Stated::default() };
    assert_says("Ann -> Bo\nBo -> Cy", &adjacent, &["unreadable", "--pegs"]);
}

#[test]
fn a_fault_comes_with_its_rule_and_the_likely_slip() {
    let three = dave(3, "disk {d}: {f} -> {t}").join("\n");
    let mirrored = lines(&route(Solver::Dave, 3), "{f} {t}", ["A", "C", "B"]).join("\n");
    for (text, parts) in [
        ("A C\nA C", &["illegal", "move 2 on line 2", "disk 2 cannot go on disk 1"][..]),
        ("B C", &["illegal", "peg B is empty"]),
        ("A C\nB A", &["illegal", "two pegs of this move are swapped: A to B"]),
        (
            "A C\nA B\nA B\nA C\nA B\nA C\nA C",
            &["illegal", "the second recursive call goes from source to target"],
        ),
        (&dave(3, "{t} -> {f}").join("\n"), &["illegal", "swapped in every move"]),
        (&three.replace("disk 3", "disk 2"), &["illegal", "disk 2 is on peg B", "a wrong disk is named"]),
        (
            &dave(3, "Move disk 3 from {f} to {t}").join("\n"),
            &["illegal", "disk 3 lies under disk 1", "a wrong disk"],
        ),
        (&mirrored, &["unfinished", "7 moves left", "tower on B", "wrong first direction"]),
        (
            &format!("{three}\nTotal moves: 1,023"),
            &["optimal", "line 8 states a total of 1023, but the list has 7"],
        ),
        (
            &three.replace("disk 1: B -> A", "disk 1: B -> C\ndisk 1: C -> A"),
            &["solved", "1 too many", "move 5, on line 5"],
        ),
        (&lines(&route(Solver::Earl, 3), "{f} {t}", ABC).join("\n"), &["solved", "Earl's route"]),
    ] {
        assert_says(text, &on_abc(3), parts);
    }
    assert_says("A C", &Stated { rules: Rules::Adjacent, ..on_abc(1) }, &["illegal", "not neighbours"]);
    assert_infers(&mirrored, &["optimal: 3 disks from A to B in 7 moves (disks and target inferred)"]);
}

#[test]
fn either_of_two_shortest_routes_wastes_nothing() {
    let [start, goal] = ["13", "31"].map(|text| position::read(text).ok());
    let stated = Stated { given: list::Given { names: None, start }, goal, ..Stated::default() };
    for route in ["3 2\n1 3\n2 1", "1 2\n3 1\n2 3"] {
        assert_says(route, &stated, &["optimal"]);
        assert_says(&format!("{route}\n1 2\n2 1"), &stated, &["solved", "wasted move is move 4"]);
    }
}

#[test]
fn a_list_longer_than_memory_keeps_its_line_numbers() {
    let mut list = dave(10, "{f} {t}").join("\n") + &"\n".repeat(1000);
    list += &"C B\nB C\n".repeat(600_000);
    assert_infers(&(list + "B A"), &["illegal", "move 1201024 on line 1202023"]);
}

proptest! {
    #![proptest_config(seeded(1500))]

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
        (template, names) in prop::sample::select(WORDINGS), disks in 3..6usize, at: prop::sample::Index, change in 0..3usize,
    ) {
        prop_assume!(!template.contains("{s}"));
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
        let given = list::Given { names: names.join(",").parse().ok(), start: None };
        let text = lines(&moves, template, names).join("\n");
        let graded = grade(text.as_bytes(), &Stated { given, ..on_abc(disks) });
        prop_assert_eq!(graded.map(|grade| (grade.moves, grade.position)).map_err(|error| error.cause), Ok((legal, board.position())), "{}", text);
    }
}
