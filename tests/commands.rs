//! The commands, as a script meets them.

mod support;

use std::{
    fs,
    io::{BufRead, BufReader, Write},
    path::Path,
    process::{Command, Stdio},
};

use support::{HANOI, answer, refused, run};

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
fn every_list_that_is_printed_is_read_back() {
    let lists = [
        ("moves 1", ""),
        ("moves 2", ""),
        ("moves 5", ""),
        ("moves 1 --solver earl", "--rules adjacent"),
        ("moves 3 --solver earl", "--rules adjacent"),
        ("moves 3 --pegs left,mid,right", ""),
        ("moves 3 --pegs C,A,B", ""),
        ("moves 1 --pegs Ann,Bo,Cy", "--pegs Ann,Bo,Cy"),
        ("moves 4 --pegs 起点,中转,终点", ""),
        ("moves 3 --pegs 10,20,30", ""),
        ("solve 133 311", "--start 133 --goal 311"),
        ("solve 23 13", "--start 23 --goal 13"),
        (
            "solve 3212 1123 --rules adjacent",
            "--start 3212 --goal 1123 --rules adjacent",
        ),
    ];
    for ((list, flags), format) in lists
        .into_iter()
        .flat_map(|list| ["plain", "text", "csv", "json"].map(|format| (list, format)))
    {
        let graded = run(
            &format!("check {flags}"),
            answer(&format!("{list} --format {format}")),
        );
        assert!(
            graded.status == 0 && graded.out.starts_with("optimal"),
            "{list} as {format}: {graded:?}"
        );
    }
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
    assert!(run("state", "1".repeat(5 << 20)).err.contains("4 MiB"));

    let mut child = Command::new(HANOI)
        .arg("move")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let (mut questions, mut answers) = (
        child.stdin.take().unwrap(),
        BufReader::new(child.stdout.take().unwrap()).lines(),
    );
    for (question, expected) in [("3 4", "1 3"), ("3 5", "2 1")] {
        writeln!(questions, "{question}").unwrap();
        assert_eq!(answers.next().unwrap().unwrap(), expected);
    }
    drop(questions);
    assert!(child.wait().unwrap().success());
}

#[test]
fn pipes_files_and_full_disks() {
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
        "check list",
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
    // The reader is gone before the list is there to be graded.
    let unread =
        "mkfifo gate; (cat gate | $0 check; echo $? >&2) | (exec <&-; echo 'A C\nA C' > gate)";
    assert_eq!(shell(unread).1, "1\n");
    for endless in ["yes | tr -d '\\n'", "($0 moves 3; yes | tr -d '\\n')"] {
        assert!(shell(&format!("{endless} | $0 check")).1.contains("64 MiB"));
    }
}

#[test]
fn a_folder_gives_a_gradebook_and_the_worst_status() {
    let folder = tempfile::tempdir().unwrap();
    let files = [
        ("=ann", "A B\nA C\nB C"),
        ("bo\x1b[2J", "A C\nA B\nC B"),
        ("cy", "A C\nA C"),
        ("di", "\0"),
        (".hidden", ""),
    ];
    files
        .iter()
        .for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
    let check = |args: &[&str]| {
        Command::new(HANOI)
            .arg("check")
            .args(args)
            .current_dir(&folder)
            .output()
            .unwrap()
    };

    let book = check(&["=ann", "absent", ".", "--format", "csv"]);
    let rows = csv::Reader::from_reader(&book.stdout[..]).into_records();
    let rows: Vec<_> = rows
        .map(|row| row.unwrap().iter().take(8).collect::<Vec<_>>().join("|"))
        .collect();
    let expected = [
        "'=ann|optimal|A|C|disks target|2|3|",
        "absent|unreadable||||||",
        "./=ann|optimal|A|C|disks target|2|3|",
        "./bo?[2J|optimal|A|B|disks target|2|3|",
        "./cy|illegal|A|C|disks target|2|1|2",
        "./di|unreadable||||||1",
    ];
    assert_eq!(
        (rows, book.status.code()),
        (expected.map(String::from).to_vec(), Some(2))
    );
    assert!(String::from_utf8_lossy(&book.stderr).contains("different tasks"));

    let json: serde_json::Value =
        serde_json::from_slice(&check(&["cy", "--format", "json"]).stdout).unwrap();
    assert_eq!([&json["disks"], &json["moves"], &json["line"]], [2, 1, 2]);
    let named = check(&["bo\x1b[2J", "\u{9b}", "--format", "json"]).stdout;
    assert!(
        String::from_utf8(named)
            .unwrap()
            .lines()
            .map(|line| &line[9..15])
            .eq([r"bo\u00", r"\u009b"])
    );
    assert_eq!(
        ["check", "check --optimal"].map(|line| run(line, "A B\nB C").status),
        [0, 1]
    );
    refused("check --disks 3 --goal 33", "same number");
    refused("check --pegs A,B", "three pegs");
}

#[test]
fn completions_and_the_man_page_cover_the_commands() {
    assert!(answer("completions zsh").contains("--solver"));
    assert!(answer("man").contains("HANOI CHECK"));
}
