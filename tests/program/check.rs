//! `check` as a command: its files, formats, statuses and pipes.

use std::{fs, process::Command};

use crate::support::{HANOI, answer, refused, run, run_with};
use serde_json::Value;

const THREE: &str = "A -> C\nA -> B\nC -> B\nA -> C\nB -> A\nB -> C\nA -> C\n";

#[test]
fn every_list_that_hanoi_prints_is_read_back() {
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

/// Runs a shell line in a fresh folder with `$0` as the program, and gives all that it prints.
#[cfg(unix)]
fn shell(line: &str, input: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("list"), input).unwrap();
    let mut shell = Command::new("sh");
    let output = shell
        .args(["-c", line, HANOI])
        .current_dir(&folder)
        .output()
        .unwrap();
    String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
}

#[cfg(unix)]
#[test]
fn a_closed_pipe_keeps_the_status_and_an_endless_line_is_refused() {
    // The reader is gone before the list is there to be graded.
    let unread = "mkfifo gate; (cat gate | $0 check; echo $? >&2) | (exec <&-; cat list > gate)";
    assert_eq!(shell(unread, "A C\nA C"), "1\n");
    if std::path::Path::new("/dev/full").exists() {
        let full = shell("$0 check list > /dev/full; echo $?", "");
        assert!(
            full.starts_with("2\n") && full.contains("No space left"),
            "{full}"
        );
    }
    for endless in ["yes | tr -d '\\n'", "($0 moves 3; yes | tr -d '\\n')"] {
        assert!(shell(&format!("{endless} | $0 check"), "").contains("64 MiB"));
    }
}

#[cfg(unix)]
#[test]
fn a_way_out_works_when_it_is_pasted_into_a_shell() {
    let list = THREE
        .replace(" -> ", " $d'ici `à` -> ")
        .replacen("\nB", "\nthen A to B\nB", 1);
    let refusal = shell("$0 check list", &list);
    let way_out = refusal
        .split("give ")
        .nth(1)
        .unwrap()
        .split(" and to")
        .next()
        .unwrap();
    assert!(shell(&format!("$0 check list {way_out}"), &list).starts_with("list: optimal"));

    let numbered = answer("moves 3");
    let refusal = shell("$0 check list --disks 3 --pegs A,B,C", &numbered);
    let way_out = refusal
        .rsplit("give ")
        .next()
        .unwrap()
        .split(" in place")
        .next()
        .unwrap();
    assert_eq!(way_out, "--start 111 --goal 333");
    for list in [THREE, &numbered] {
        assert!(shell(&format!("$0 check list {way_out}"), list).starts_with("list: optimal"));
    }
}

#[test]
fn the_pattern_comes_after_the_released_fields() {
    let csv = run("check --format csv", THREE).out;
    let released = "file,verdict,source,target,inferred,disks,moves,line,extra,left,detail";
    assert!(
        csv.starts_with(&format!("{released},pattern\n")) && csv.ends_with(",{from} -> {to}\n")
    );
    let args = [
        "check",
        "--format",
        "json",
        "--pattern",
        "{to} -> {from}",
        "--pattern",
        "{from}{to}",
    ];
    let json: Value = serde_json::from_str(&run_with(&args, THREE).out).unwrap();
    assert_eq!(json["verdict"], "illegal");
    assert_eq!(json["pattern"], "{to} -> {from} {or} {from}{to}");
    let bad = run_with(&["check", "--pattern", "{from}"], "");
    assert!(bad.status == 2 && bad.err.contains("{to}"));
}

#[test]
fn explain_accounts_for_each_line_and_leaves_json_alone() {
    let list = "Ha\x07noi\ncall A -> C\nA -> B\nA -> C\nB -> C\nKeyError: 3\n";
    let explained = run("check --explain", list).out;
    let rows: Vec<_> = explained
        .lines()
        .filter(|line| line.contains(" | "))
        .collect();
    let expected = [
        "     1  no move              | Ha?noi",
        "     2  a trace or a remark  | call A -> C",
        "     3  move 1: A to B       | A -> B",
        "     4  move 2: A to C       | A -> C",
        "     5  move 3: B to C       | B -> C",
        "     6  a crash report       | KeyError: 3",
    ];
    assert_eq!(rows, expected);
    let json = run("check --explain --format json", list);
    assert!(serde_json::from_str::<Value>(&json.out).is_ok() && json.err.contains("move 3"));
}
