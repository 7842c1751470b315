//! Every kind of list is read.

use super::*;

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
            expect(
                &route(Solver::Dave, disks),
                format!("optimal: {} in", task(disks)),
            );
        }
        expect(
            &route(Solver::Earl, 3),
            format!("solved: {} in 26 moves, 19 too many", task(3)),
        );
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
        format!(
            "[\n{}\n]",
            joined(
                "  {\n    \"from\": \"{f}\",\n    \"to\": \"{t}\"\n  }",
                ",\n"
            )
        ),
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
        "How many? 1 1 2\n2 1 3\n1 2 3",
        &["optimal: 2 disks from 1 to 3"],
    );
    assert_infers(
        "Move disk 1 from A to C",
        &["optimal: 1 disk from A to C in 1 move (disks and target inferred)"],
    );
}

#[test]
fn in_prose_the_last_list_is_the_answer() {
    let (wrong, right) = (
        dave(2, "{n}. Move disk {d} from {t} to {f}").join("\n"),
        dave(3, "[{d}, '{f}', '{t}']").join(", "),
    );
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
    assert_infers(
        "[[0,1],[],[]]\n[[1],[],[0]]\n[[],[1],[0]]",
        &["unfinished: 2 disks from 1 to 2"],
    );
    assert_infers(
        "[2, 1] [] []\n[2] [1] []\n[] [1, 2] []",
        &["illegal", "line 3", "disk 2 cannot go on disk 1"],
    );
    assert_infers(
        "[2, 1] [] []\n[] [2, 1] []\n[] [] [2, 1]",
        &["illegal", "line 2", "one top disk"],
    );
    assert_infers(
        "[2, 1] [] []\n[2] [1] []\n[] [1] [2, 2]\n[] [] [2, 1]",
        &["unreadable: line Some(3)"],
    );
}

#[test]
fn the_way_a_file_is_saved_changes_nothing() {
    let clean = dave(3, "Déplacer le disque {d} de {f} à {t}").join("\n");
    let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| {
        text.encode_utf16().flat_map(bytes).collect::<Vec<u8>>()
    };
    for saved in [
        clean.replace('\n', "\r\n").into_bytes(),
        clean.replace('\n', "\r").into_bytes(),
        clean.replace('à', "a\u{300}").into_bytes(),
        clean.replace('\n', "  \n\n\n").into_bytes(),
        clean.replace(" A", " \x1b[1;31mA\x1b[0m").into_bytes(),
        format!("\u{feff}{clean}").into_bytes(),
        utf16(&format!("\u{feff}{clean}"), u16::to_le_bytes),
        utf16(&format!("\u{feff}{clean}"), u16::to_be_bytes),
        encoding_rs::WINDOWS_1252.encode(&clean).0.into_owned(),
    ] {
        assert_eq!(
            said(saved, &Stated::default()),
            said(&clean, &Stated::default())
        );
    }
}

#[test]
fn positions_may_leave_out_the_tower() {
    let after_each_move = dave(3, "{s}");
    for stated in [Stated::default(), on_abc(3)] {
        assert_says(
            &after_each_move.join("\n"),
            &stated,
            &["optimal: 3 disks", "in 7 moves"],
        );
    }
    let three = Stated {
        disks: Some(Disks::capped(3)),
        ..Stated::default()
    };
    assert_says(
        &after_each_move[2..].join("\n"),
        &three,
        &["unreadable", "--start"],
    );
    assert_infers(
        "[2] [1] []\n[] [1] [2]\n[] [] [1, 2]",
        &["optimal: 2 disks from 1 to 3 in 3 moves"],
    );
}

#[test]
fn a_fenced_list_keeps_its_line_numbers_and_notes_what_follows() {
    for end in ["\n", "\r\n"] {
        assert_infers(
            &["```", "A -> C", "A -> C", "```", "So there."].join(end),
            &["illegal", "line 3", "commentary"],
        );
    }
}

#[test]
fn the_base_case_may_have_a_wording_of_its_own() {
    for (base, other) in [
        (
            "Move disk 1 from rod {f} to rod {t}",
            "Move disk {d} from {f} to {t}",
        ),
        (
            "Move disk 1 from {f} to {t}",
            "Moving disc {d} from {f} to {t}",
        ),
        (
            "Base case: move disk 1 from {f} to {t}",
            "Move disk{d} from {f} to {t}",
        ),
        ("lift ring {f} to {t}", "lift ring{d} {f} to {t}"),
        (
            "Move top disk from {f} to {t}",
            "Move disk {d} from {f} to {t}",
        ),
    ] {
        for (disks, names) in (2..=6).flat_map(|disks| [(disks, ABC), (disks, DIGITS)]) {
            let [base, other] =
                [base, other].map(|wording| lines(&route(Solver::Dave, disks), wording, names));
            let list: Vec<_> = (0..base.len())
                .map(|at| [&base, &other][at % 2][at].as_str())
                .collect();
            assert_infers(&list.join("\n"), &[&format!("optimal: {disks} disks")]);
        }
    }
}

#[test]
fn traces_and_drawings_may_outnumber_the_moves() {
    for wording in [
        "DEBUG n={d} from={f} to={t}\nMove disk {d} from {f} to {t}\nDEBUG n={d} from={t} to={v}",
        "Calling hanoi(n={d}, src={f}, dst={t}, aux={v})\nMove disk {d} from {f} to {t}",
        "Solving {d} disks from {f} to {t}\nMove disk {d} from {f} to {t}",
        "{f} -> {t}\n | | |\n=======\n A B C",
        "{p}\n",
    ] {
        for disks in 2..=5 {
            assert_infers(
                &dave(disks, wording).join("\n"),
                &[&format!("optimal: {disks} disks")],
            );
        }
    }
}

#[test]
fn a_forgotten_line_end_and_a_prefix_on_the_pegs_do_no_harm() {
    for (disks, end) in [(2, ""), (3, ""), (3, "/n")] {
        let list = dave(disks, "Move disk {d} from Tower{f} to Tower{t}").join(end);
        assert_says(&list, &on_abc(disks), &["optimal"]);
    }
}

#[test]
fn legacy_code_pages_are_read() {
    use encoding_rs::{EUC_KR, GBK, IBM866, KOI8_R, SHIFT_JIS, WINDOWS_1251};
    let russian = (
        "Переложить диск {d} на {t} со стержня {f}",
        ["левый", "средний", "правый"],
    );
    for (encoding, (template, names)) in [
        (GBK, ("把第{d}个盘子从{f}移动到{t}", ["左", "中", "右"])),
        (SHIFT_JIS, ("円盤{d}を{f}から{t}へ移動する", ABC)),
        (EUC_KR, ("{d}번 원반을 {f}에서 {t}로 이동", ABC)),
        (WINDOWS_1251, russian),
        (KOI8_R, russian),
        (IBM866, russian),
    ] {
        let text = lines(&route(Solver::Dave, 3), template, names).join("\r\n");
        let said = said(encoding.encode(&text).0, &Stated::default());
        let expected = format!("optimal: 3 disks from {} to {}", names[0], names[2]);
        assert!(said.starts_with(&expected), "{}: {said}", encoding.name());
    }
}

#[test]
fn a_step_number_may_be_grouped() {
    let mut list = dave(10, "Step {n}: {f} -> {t}");
    list[999..].iter_mut().for_each(|line| line.insert(6, ','));
    assert_eq!(
        said(list.join("\n"), &on_abc(10)),
        "optimal: 10 disks from A to C in 1,023 moves. "
    );
}

#[test]
fn labelled_and_padded_stacks_are_positions() {
    for text in [
        "1: 2 1\n2:\n3:\n\n1: 2\n2: 1\n3:\n\n1:\n2: 1\n3: 2\n\n1:\n2:\n3: 2 1",
        "L: 1 2\nM: 0 0\nR: 0 0\n--\nL: 0 2\nM: 0 1\nR: 0 0\n--\nL: 0 0\nM: 0 1\nR: 0 2\n--\nL: 0 0\nM: 0 0\nR: 1 2",
    ] {
        assert_infers(text, &["optimal: 2 disks from 1 to 3"]);
    }
    assert_infers(
        "[2, 1] [] []\n[] [] [2, 1]",
        &["unreadable", "only the start and the end"],
    );
}

#[test]
fn any_prompt_may_share_a_line_with_the_first_move() {
    for prompt in [
        "k=",
        "Type the number of disks",
        "塔の高さ：",
        "Tower of height 3",
    ] {
        for (template, names) in [
            ("{f} {t}", DIGITS),
            ("{f} -> {t}", ABC),
            ("{f}から{t}へ", DIGITS),
        ] {
            for disks in 2..=4 {
                let list = lines(&route(Solver::Dave, disks), template, names).join("\n");
                assert_infers(
                    &format!("{prompt}{list}"),
                    &[&format!("optimal: {disks} disks")],
                );
            }
        }
    }
}

#[test]
fn a_word_that_varies_with_the_move_does_not_part_the_list() {
    let names = ["A (home)", "B (rest)", "C (away)"];
    let mut moves = route(Solver::Dave, 4);
    moves[9].to = moves[9].from.third(moves[9].to);
    let list = lines(&moves, "Carry a ring from {f} to {t}", names).join("\n");
    assert_infers(&list, &["illegal: 4 disks from A to C, fails at move 10"]);
}

#[test]
fn a_name_may_run_into_the_word_to() {
    let names = ["start", "spare", "end"];
    let list = lines(&route(Solver::Dave, 3), "Go from {f}to {t}", names).join("\n");
    assert_infers(&list, &["optimal: 3 disks from start to end"]);
}

#[test]
fn one_disk_gives_one_position() {
    assert_says("[] [] [1]", &on_abc(1), &["optimal"]);
    assert_says("[] [] [1]\n[] [] [1]", &on_abc(1), &["optimal"]);
    assert_says("[] [1] []", &on_abc(1), &["unfinished"]);
    assert_says("[1] [] []", &on_abc(1), &["unreadable"]);
}

#[test]
fn a_title_of_as_many_words_does_not_hide_the_names() {
    let list = lines(
        &route(Solver::Dave, 2),
        "Ring {d} from {f} to {t}",
        ["S", "H", "D"],
    )
    .join("\n");
    assert_infers(
        &format!("This is my third lab answer\n{list}\nThat was all for this week"),
        &["optimal: 2 disks from S to D"],
    );
}

#[test]
fn stacks_after_an_arrow_are_a_trace_at_any_height() {
    let list = lines(
        &route(Solver::Dave, 3),
        "Move disk {d} from {f} to {t}\n{p}",
        DIGITS,
    )
    .join("\n");
    let mut text = list.replace(['[', ']', ','], "");
    for name in DIGITS {
        text = text.replace(&format!("{name}:"), &format!("Peg {name} ->"));
    }
    assert_infers(&text, &["optimal: 3 disks"]);
}

#[test]
fn the_move_behind_a_prompt_counts_in_finding_the_disks() {
    let list = dave(3, "{d}: {f} => {t}")
        .join("\n")
        .replacen("2:", "3:", 1);
    assert_says(
        &format!("Korkeus: {list}"),
        &on_abc(3),
        &["illegal", "move 2 on line 2"],
    );
}

#[test]
fn a_short_list_keeps_its_names() {
    let names = ["fromRod", "withRod", "toRod"];
    let list = lines(
        &route(Solver::Dave, 3)[..5],
        "lifting ring from {f} to {t}",
        names,
    );
    let text = format!("Ring game played with 3 rings\n{}", list.join("\n"));
    assert_infers(&text, &["unfinished: 3 disks from fromRod to toRod"]);
    assert_infers("Dysk 1 z pola A do C", &["optimal: 1 disk from A to C"]);
}

#[test]
fn a_counter_is_known_where_two_wordings_share_it() {
    let text = "0. 1 -> 2\n1. 3 --> 2\n2. 1 -> 3\n3. 2 --> 1\n4. 2 -> 3\n5. 1 --> 3";
    assert_infers(text, &["illegal", "move 2 on line 2"]);
}

#[test]
fn every_wording_is_read_under_clockwise_rules() {
    let stated = Stated {
        rules: Rules::Cyclic,
        ..Stated::default()
    };
    for &(template, names) in WORDINGS {
        for disks in 2..=4 {
            let [from, to] =
                [Peg::Source, Peg::Target].map(|peg| Position::tower(Disks::capped(disks), peg));
            let route: Vec<_> = Route::between(&from, &to, Rules::Cyclic).collect();
            let mut stated = stated.clone();
            stated.given.names = names.join(",").parse().ok();
            let list = lines(&route, template, names).join("\n");
            assert_says(&list, &stated, &[&format!("optimal: {disks} disks")]);
        }
    }
}
