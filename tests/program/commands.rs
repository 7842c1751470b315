//! The commands, as a script meets them.

use std::{
    io::{BufRead, BufReader, Write},
    process::{Command, Stdio},
};

use crate::support::{HANOI, answer, refused, run};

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
    let equivalents: Vec<_> = (0..8)
        .map(|step| answer(&format!("earl 3 {step}")))
        .collect();
    assert_eq!(equivalents.join(" "), "0 2 3 4 22 23 24 26");
}

#[test]
fn the_first_move_depends_on_the_parity_of_the_disks() {
    for (disks, first) in [
        (1, "1 3"),
        (2, "1 2"),
        (63, "1 3"),
        (64, "1 2"),
        (1_000_000, "1 2"),
    ] {
        assert_eq!(answer(&format!("move {disks} 1")), first);
    }
}

#[test]
fn moves_count_from_one_and_totals_are_exact() {
    refused("move 3 0", "moves count from 1");
    refused(
        "move 3 9",
        "move 9 does not exist: Dave solves 3 disks in 7 moves",
    );
    refused("move 0 1", "0 disks in 0 moves");
    assert_eq!(answer("earl 0 0"), "0");
    assert_eq!(answer("dave 20 end"), "1048575");
    assert_eq!(answer("dave 32 end"), "4294967295");
    assert_eq!(
        answer("earl 81 end"),
        "443426488243037769948249630619149892802"
    );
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

#[test]
fn a_stretch_of_a_route_agrees_with_its_single_moves() {
    for (solver, format) in [("dave", "plain"), ("earl", "text")] {
        let flags = format!("--solver {solver} --format {format}");
        let questions: String = (9_990..49_990)
            .map(|number| format!("70 {number}\n"))
            .collect();
        let listed = run(&format!("moves 70 --from 9990 --count 40000 {flags}"), "").out;
        assert!(listed == run(&format!("move {flags}"), questions).out);
    }
    assert_eq!(answer("moves 0"), "");
    assert_eq!(
        answer("moves 64 --from end --count 5 --format csv"),
        "move,disk,from,to\n18446744073709551615,1,2,3"
    );
    assert!(answer("moves 7 --format csv").contains("\n99,1,3,2\n100,3,"));
}

#[test]
fn standard_input_is_answered_line_by_line() {
    let mixed = run("earl", "\u{feff}3 1\r\n\r\n4,15\n3 8\n20\t1 000\n9, 265");
    assert_eq!(
        (mixed.status, mixed.out),
        (2, format!("2\n80\n{}\n16418\n", answer("earl 20 1000")))
    );
    assert!(mixed.err.starts_with("hanoi: line 4: step 8"));
    assert_eq!(run("dave", "3 10\n3 22\n").out, "never\n4\n");
}

#[test]
fn each_answer_is_out_before_the_next_question_is_read() {
    for (args, exchanges) in [
        ("move", [("3 4", "1 3"), ("3 5", "2 1")]),
        ("solve --length", [("133 311", "5"), ("111", "7")]),
    ] {
        let mut child = Command::new(HANOI)
            .args(args.split(' '))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let mut questions = child.stdin.take().unwrap();
        let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
        for (question, expected) in exchanges {
            writeln!(questions, "{question}").unwrap();
            assert_eq!(answers.next().unwrap().unwrap(), expected);
        }
        drop(questions);
        assert!(child.wait().unwrap().success());
    }
}

/// The output of a command that must succeed on some input.
#[track_caller]
fn answer_to(line: &str, input: &str) -> String {
    let run = run(line, input);
    assert_eq!(run.status, 0, "{line} < {input:?}: {}", run.err);
    run.out.trim_end().to_owned()
}

#[test]
fn questions_are_read_as_a_spreadsheet_saves_them() {
    for saved in [
        "disks,step\r\n3,1\r\n9,265\r\n",
        "sep=;\nHomework 3;;\n\nname;K;N\nAnn;1;3\nBo;265;9\n",
        "# week 2\n３，１\n9 265 # hard\n",
        &answer_to("dave --format csv", "3 2\n9 16418"),
    ] {
        assert_eq!(answer_to("earl", saved), "2\n16418", "{saved}");
    }
    assert_eq!(answer("earl ９ ２６５"), "16418");
}

#[test]
fn a_line_that_is_too_long_does_not_stop_the_rest() {
    for (line, mib, next, expected) in [
        ("earl", 4, "3 1", "2\n"),
        ("solve --length", 16, "111", "7\n"),
    ] {
        let run = run(line, format!("{}\n{next}\n", "1".repeat((mib << 20) + 1)));
        assert_eq!((run.status, run.out.as_str()), (2, expected));
        assert!(run.err.contains("line 1") && run.err.contains(&format!("{mib} MiB")));
    }
}

#[test]
fn locate_reads_a_position_from_each_line() {
    let expected = "dave,earl,left,position\n6,12,9,1221\n,5,2,21";
    for saved in [
        "1221\n21",
        "\u{feff}# two\r\n1 2 2 1\r\n\r\n２１,,\r\n",
        "[[4,1],[3,2],[]]\n\"[[1],[2],[]]\"\n",
        "sep=;\nFrom week 2\nid;Position\n1;abba\n2;\"[1] [2] []\"\n",
        &answer_to("state --solver earl --format csv", "4 12\n2 5"),
    ] {
        assert_eq!(answer_to("locate --format csv", saved), expected, "{saved}");
    }
    let mixed = run("locate - --format csv", "1241\n1221\n1,21\n21\n");
    assert_eq!((mixed.status, mixed.out.trim_end()), (2, expected));
    assert!(mixed.err.contains("line 1: '1241'") && mixed.err.contains("line 3: there are 2"));
    refused("locate", "give a position");
}

#[test]
fn a_position_too_long_for_an_argument_is_read() {
    let position = answer("state 200000 12345");
    assert!(answer_to("locate", &position).starts_with("dave 12345\n"));
    let next = answer("move 200000 12346");
    assert_eq!(answer_to("solve --count 1", &position), next);
}

#[test]
fn solve_reads_either_end_or_both() {
    for (line, input) in [
        ("solve", "133 311"),
        ("solve", "133,311\n"),
        ("solve", "1 3 3\t3 1 1"),
        ("solve", "[[3],[],[2,1]] [[2,1],[],[3]]"),
        ("solve", "to,from\n311,133"),
        ("solve - 311", "133"),
        ("solve 133 -", "311"),
        ("solve - -", "133\n311\n"),
    ] {
        assert_eq!(answer_to(line, input), answer("solve 133 311"), "{input}");
        assert_eq!(answer_to(&format!("{line} --length"), input), "5");
    }
    // Two words are one position if each is one peg, even a peg with a heading's name.
    assert_eq!(answer_to("solve --length", "1 3\n1;3"), "3\n1");
    assert_eq!(
        answer_to("solve --length --pegs from,via,to", "from to"),
        "3"
    );
    for (line, input, cause) in [
        ("solve", "133\n311", "solve - -"),
        ("solve - -", "133", "exactly two"),
        ("solve - 311", "133 311", "3 positions"),
        ("solve", "133 31", "same number"),
        ("solve", "\n143", "line 2"),
        ("solve --length", "", "give a position"),
    ] {
        let run = run(line, input);
        assert_eq!((run.status, run.out.as_str()), (2, ""), "{input}");
        assert!(run.err.contains(cause), "{input}: {}", run.err);
    }
}

#[test]
fn a_working_ends_with_the_answer_that_the_command_gives_without_it() {
    for question in [
        "move 4 6",
        "move 3 11 --solver earl",
        "state 4 6",
        "state 2 5 --solver earl",
        "earl 9 265",
    ] {
        for format in ["plain", "text"] {
            let line = format!("{question} --format {format}");
            let explained = answer(&format!("{line} --explain"));
            assert!(
                explained.ends_with(&format!(":\n{}", answer(&line))),
                "{explained}"
            );
            assert!(
                explained.contains("B→C") || explained.contains("C→B"),
                "{explained}"
            );
        }
    }
    let named = answer("state 4 6 --explain --pegs X,Y,Z");
    assert!(named.contains("X→Z") && named.ends_with(":\nXYYX") && !named.contains("numbered"));
    assert!(answer("earl 4 6 --explain --pegs 1,2,3").contains("1→3"));
    refused("move 1001 1 --explain", "1,000");
    refused("move 3 9 --explain", "does not exist");
    refused("dave 3 4 --explain", "--explain");
}

#[test]
fn a_working_is_the_last_field_of_a_row_and_a_paragraph_of_a_stream() {
    let questions = "4 6\n3 1\n";
    for command in ["move", "state", "earl"] {
        for (format, joint) in [("json", ",\"working\":"), ("csv", ",")] {
            let line = format!("{command} --format {format}");
            let bare = answer_to(&line, questions);
            let explained = answer_to(&format!("{line} --explain"), questions);
            assert_eq!(bare.lines().count(), explained.lines().count());
            for (bare, explained) in bare.lines().zip(explained.lines()) {
                assert!(explained.starts_with(&format!("{}{joint}", bare.trim_end_matches('}'))));
            }
        }
        let singly =
            ["4 6", "3 1"].map(|question| answer(&format!("{command} {question} --explain")));
        assert_eq!(
            answer_to(&format!("{command} --explain"), questions),
            singly.join("\n\n")
        );
    }
}

#[test]
#[cfg(unix)]
fn pipes_files_and_full_disks() {
    use std::{fs, path::Path};

    let folder = tempfile::tempdir().unwrap();
    let shell = |line: &str| {
        let output = Command::new("bash")
            .args(["-o", "pipefail", "-c", line, HANOI])
            .current_dir(&folder)
            .output()
            .unwrap();
        (
            output.status.code().unwrap(),
            String::from_utf8([output.stdout, output.stderr].concat()).unwrap(),
        )
    };
    assert_eq!(shell("$0 moves 64 | head -1"), (0, "1 2\n".into()));
    let (status, message) = shell("$0 moves 64 > list");
    assert!(
        status == 2
            && message.contains("18,446,744,073,709,551,615 moves")
            && message.contains("--count")
    );
    assert_eq!(fs::read(folder.path().join("list")).unwrap(), b"");
    for command in [
        "moves 20",
        "move 3 4",
        "man",
        "completions bash",
        "figure map",
        "locate <<< 1221",
    ]
    .iter()
    .filter(|_| Path::new("/dev/full").exists())
    {
        let (status, message) = shell(&format!("$0 {command} > /dev/full"));
        assert!(
            status == 2 && message.contains("No space left"),
            "{command}: {message}"
        );
    }
}

#[test]
fn completions_and_the_man_page_cover_the_commands() {
    assert!(answer("completions zsh").contains("--solver"));
    assert!(answer("man").contains("HANOI CHECK"));
}

#[test]
fn a_working_speaks_only_of_disks_that_there_are() {
    for (command, disks) in ["state", "state --solver earl", "earl"]
        .into_iter()
        .flat_map(|command| (0..4).map(move |disks| (command, disks)))
    {
        let working = answer(&format!("{command} {disks} 0 --explain"));
        assert!(
            !working.contains(&format!("disk {}", disks + 1)),
            "{working}"
        );
        assert!(!working.contains(", ."), "{working}");
    }
}

#[test]
fn one_commands_csv_is_read_by_another_or_refused() {
    let piped = |first: &str, second: &str| run(second, answer(&format!("{first} --format csv")));
    assert_eq!(
        piped("earl 20 33", "move").out.trim_end(),
        answer("move 20 33")
    );
    assert_eq!(
        piped("earl 20 33", "state --solver earl").out.trim_end(),
        answer("state 20 33")
    );
    let other = piped("move 3 4 --solver earl", "move");
    assert_eq!((other.status, other.out.as_str()), (2, ""));
    assert!(other.err.contains("--solver earl"), "{}", other.err);
}

#[test]
fn a_table_of_positions_is_read_as_a_table_of_questions_is() {
    for table in [
        "position,note\n133,\"a\nb\"\n111,x\n",
        "#c\n133\n111\n",
        "SEP=|\nnote|position\n5\" disk|133\n|[[3,2,1],[],[]]\n",
    ] {
        let run = run("solve --length", table);
        assert_eq!(
            (run.out.as_str(), run.err.as_str()),
            ("7\n7\n", ""),
            "{table}"
        );
    }
}

#[test]
fn titles_and_headings_are_alike_for_questions_and_positions() {
    for top in [
        "Homework\n",
        "Week 3\n\n",
        "Sheet B\nNo.,POSITION (start)\n1,",
        "#,position\n#7,",
    ] {
        assert_eq!(
            answer_to("solve --length", &format!("{top}111\n")),
            "7",
            "{top}"
        );
    }
    let titled = run("move", "Homework\n3 4\n");
    assert_eq!(titled.err, "hanoi: line 1: took 'Homework' for a title\n");
    for slip in ["abd\n111\n", "Week 3\n111\n", "from,to\n,333\n111,\n"] {
        let run = run("solve --length", slip);
        assert_eq!((run.status, run.out.as_str()), (2, "7\n"), "{slip}");
    }
}

#[test]
fn rows_repeat_the_positions_on_standard_input() {
    let rows = |command: &str| run(&format!("{command} --format csv"), "x\n21\n").out;
    assert_eq!(rows("locate"), "dave,earl,left,position\n,5,2,21\n");
    assert_eq!(rows("solve --length"), "length,from,to\n2,21,33\n");
}

#[test]
fn a_usage_error_points_to_its_commands_help() {
    refused("quiz --count 0", "`hanoi quiz --help`");
    refused("moves 3 --bad", "`hanoi moves --help`");
    refused("nothing", "`hanoi --help`");
}

#[test]
fn every_command_reads_a_full_width_position() {
    assert_eq!(
        answer("figure towers --position ＡＢＣ"),
        answer("figure towers --position ABC")
    );
}

#[test]
fn a_step_that_a_spreadsheet_may_have_rounded_gets_a_warning() {
    let rounded = run("move", "n,k\n40,1.23457E+11\n");
    assert!(rounded.err.contains("may have rounded"), "{rounded:?}");
    assert_eq!(run("move", "n,k\n40,1.5e11\n").err, "");
}
