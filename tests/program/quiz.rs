//! `hanoi quiz`, from a class list to a handout, a key and a Moodle import.

use std::{collections::HashSet, fs};

use crate::support::{Run, answer, refused, run, run_with};
use serde_json::Value;

const KINDS: [&str; 6] = ["count", "call", "move", "state", "earl", "left"];
/// Names that would act in Markdown, in a spreadsheet and in GIFT.
const ODD_NAMES: [&str; 3] = [
    "<b>*Ann*</b> [x](y) www.example.org #",
    "=1+1",
    "Bo::{=x~y#z}\\n -> \\",
];

fn for_class<T: AsRef<str>>(students: &[T], flags: &str) -> Run {
    let folder = tempfile::tempdir().unwrap();
    let list = folder.path().join("class.csv");
    let rows = students
        .iter()
        .map(|name| format!("\"{}\"\n", name.as_ref()));
    fs::write(&list, format!("name\n{}", rows.collect::<String>())).unwrap();
    let mut args = vec!["quiz", "--students", list.to_str().unwrap()];
    args.extend(flags.split_whitespace());
    run_with(&args, "")
}

fn numbered_class(size: usize) -> Vec<String> {
    (1..=size)
        .map(|number| format!("Student {number}"))
        .collect()
}

fn rows(json: &str) -> Vec<Value> {
    json.lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

fn text<'a>(row: &'a Value, field: &str) -> &'a str {
    row[field].as_str().unwrap_or("-")
}

/// How many different sets of questions there are among sheets of `count`.
fn different_sheets(rows: &[Value], count: usize) -> usize {
    let questions = |sheet: &[Value]| {
        let mut questions: Vec<_> = sheet
            .iter()
            .map(|row| row["question"].to_string())
            .collect();
        questions.sort();
        questions
    };
    rows.chunks(count)
        .map(questions)
        .collect::<HashSet<_>>()
        .len()
}

/// The wording may improve between releases. What is asked may not, so never update this file.
#[test]
fn a_seed_gives_the_same_sheets_in_every_release() {
    let mut sheets = String::new();
    for flags in [
        "--seed 1",
        "--seed week3 --kinds move,earl --count 3",
        "--seed 2 --kinds count,call,left --disks 2-3 --count 18",
        "--seed 4 --kinds move,left --disks 3,5 --count 50",
        "--seed 3 --kinds state,left,move --disks 60-70 --count 3",
    ] {
        sheets += &format!("{flags}\n");
        let run = for_class(
            &["Ann Lee", "Zoë Strauß"],
            &format!("{flags} --format json"),
        );
        for row in rows(&run.out) {
            let [student, kind, step, position, answer] =
                ["student", "kind", "step", "position", "answer"].map(|field| text(&row, field));
            // Only its wording says which of two calls with one answer a `call` question asks.
            let is_first = text(&row, "question").contains("first call");
            let mark = if is_first { " (first)" } else { "" };
            let disks = &row["disks"];
            sheets += &format!("  {student}: {kind} {disks} {step} {position} = {answer}{mark}\n");
        }
    }
    // A name's key is frozen too: each of these has the sheet of its plain spelling.
    sheets += "spellings\n";
    for (name, plain) in [
        ("O’Neil", "o'neil"),
        ("Ｂｏ　Ｌｉ", "bo li"),
        ("\u{202a}C\u{200b}y\u{202c}", "cy"),
    ] {
        let [row, plain_row] = [name, plain].map(|name| {
            rows(
                &for_class(
                    &[name],
                    "--seed 1 --kinds move --disks 40 --count 1 --format json",
                )
                .out,
            )
            .remove(0)
        });
        assert_eq!(row["step"], plain_row["step"], "{name}");
        sheets += &format!("  {plain}: {}\n", text(&row, "step"));
    }
    sheets += "no class list\n";
    for row in rows(&answer("quiz --seed 1 --format json")) {
        sheets += &format!("  {}\n", text(&row, "answer"));
    }
    assert_eq!(
        sheets,
        include_str!("../stored/quiz_sheets_f6941fd.txt").replace('\r', "")
    );
}

#[test]
fn a_class_of_120_gets_120_sheets_of_one_plan() {
    for flags in [
        "--seed 1",
        "--seed 2 --kinds move,earl",
        "--kinds move,earl --disks 6 --count 3",
    ] {
        let run = for_class(&numbered_class(120), &format!("{flags} --format json"));
        assert!(!run.err.contains("same sheet"), "{}", run.err);
        let rows = rows(&run.out);
        let count = rows.len() / 120;
        assert_eq!(different_sheets(&rows, count), 120, "{flags}");
        for (row, first) in rows.iter().zip(rows[..count].iter().cycle()) {
            assert_eq!(
                [&row["kind"], &row["disks"]],
                [&first["kind"], &first["disks"]]
            );
        }
    }
}

#[test]
fn a_sheet_depends_on_no_other_student_and_on_no_spelling() {
    let last_sheet = |students: &[&str]| {
        let rows = rows(&for_class(students, "--seed 1 --format json").out);
        let questions = rows.iter().rev().take(5).map(|row| row["question"].clone());
        questions.collect::<Vec<_>>()
    };
    let alone = last_sheet(&["Zoë Lee"]);
    assert_eq!(last_sheet(&["Al", "Bo", " ZOE\u{308}  lee"]), alone);
    assert_ne!(last_sheet(&["Zoë Li"]), alone);
}

#[test]
fn a_chosen_seed_is_printed_and_gives_the_sheet_again() {
    let run = run_with(&["quiz"], "");
    let seed = run
        .err
        .split("--seed ")
        .nth(1)
        .unwrap()
        .split(' ')
        .next()
        .unwrap();
    assert!(run.out.contains(&format!("Seed: {seed}")));
    assert_eq!(answer(&format!("quiz --seed {seed}")), run.out.trim_end());
}

#[test]
fn students_who_share_a_sheet_are_named_with_a_seed_that_parts_them() {
    let flags = "--kinds move --disks 6 --count 1 --format json --seed";
    let class = numbered_class(12);
    let run = for_class(&class, &format!("{flags} 2"));
    assert_eq!(run.status, 0);
    assert!(different_sheets(&rows(&run.out), 1) < 12);
    assert!(run.err.contains("have the same sheet"), "{}", run.err);
    let better = run.err.rsplit('\'').nth(1).unwrap();
    let run = for_class(&class, &format!("{flags} {better}"));
    assert_eq!(
        (different_sheets(&rows(&run.out), 1), run.err.as_str()),
        (12, "hanoi: read 12 names, one a line\n")
    );
}

#[test]
fn what_cannot_be_set_is_refused() {
    assert_eq!(
        rows(&answer(
            "quiz --kinds move --disks 3 --count 7 --seed 1 --format json"
        ))
        .len(),
        7
    );
    refused("quiz --kinds move --disks 3 --count 8", "only 7 questions");
    refused("quiz --kinds moves", "count, call, move, state, earl, left");
    refused("quiz --disks 7-4", "smaller number first");
    refused("quiz --disks 0-4", "from 1 to 1000");
    refused("quiz --disks 1001", "from 1 to 1000");
    refused("quiz --disks -3", "from 1 to 1000");
    refused("quiz --count 0", "from 1 to 1,000 questions");
    refused("quiz --students no-such-list.csv", "no-such-list.csv");
    for (class, flags, cause) in [
        (
            numbered_class(120),
            "--kinds move --disks 4 --count 2",
            "only 45 different sheets",
        ),
        (vec!["Ann".into(), "ANN".into()], "", "twice"),
    ] {
        let run = for_class(&class, flags);
        assert_eq!((run.status, run.out.as_str()), (2, ""));
        assert!(run.err.contains(cause), "{}", run.err);
    }
}

#[test]
fn answers_are_spelled_as_the_plain_commands_spell_them() {
    let pegs = "--pegs left,mid,right";
    let flags = "--kinds move,state,earl,left --disks 3-70 --count 8 --seed 1 --format json";
    for row in rows(&answer(&format!("quiz {flags} {pegs}"))) {
        let (disks, step) = (&row["disks"], text(&row, "step"));
        let plain = match text(&row, "kind") {
            "left" => answer(&format!(
                "solve {} --length {pegs}",
                text(&row, "position").replace(' ', ",")
            )),
            "earl" => answer(&format!("earl {disks} {step}")),
            kind => answer(&format!("{kind} {disks} {step} {pegs}")),
        };
        assert_eq!(text(&row, "answer"), plain);
        assert_eq!(text(&row, "working").lines().last(), Some(plain.as_str()));
    }
}

#[test]
fn only_the_key_has_the_answers() {
    let flags = "quiz --kinds earl --disks 20 --count 1 --seed 1";
    let right = &rows(&answer(&format!("{flags} --format json")))[0];
    let [handout, key] = ["", "--key"].map(|key| answer(&format!("{flags} {key}")));
    assert!(handout.contains(text(right, "question")) && key.contains(text(right, "question")));
    assert!(!handout.contains(text(right, "answer")));
    assert!(key.contains(&format!("**Answer: {}**", text(right, "answer"))));
}

#[test]
fn a_name_stays_text() {
    let printed =
        |format| for_class(&ODD_NAMES, &format!("--seed 1 --count 1 --format {format}")).out;
    let heading = r"# Tower of Hanoi: \<b\>\*Ann\*\<\/b\> \[x\]\(y\) www\.example\.org \#";
    assert_eq!(printed("text").lines().next(), Some(heading));
    assert!(printed("gift").contains(r"::Question 1 for Bo\:\:\{\=x\~y\#z\}\\n -> \\ (7 disks)::"));
    let json = rows(&printed("json"));
    assert_eq!(
        json.iter()
            .map(|row| text(row, "student"))
            .collect::<Vec<_>>(),
        ODD_NAMES
    );

    let csv = printed("csv --bom");
    assert!(
        csv.starts_with(
            "\u{feff}student,number,kind,disks,step,position,question,answer,working\n"
        )
    );
    let records = csv::Reader::from_reader(csv.as_bytes()).into_records();
    let students: Vec<_> = records
        .map(|record| record.unwrap()[0].to_owned())
        .collect();
    assert_eq!(students, [ODD_NAMES[0], "'=1+1", ODD_NAMES[2]]);
}

#[test]
fn moodle_accepts_the_usual_letters_only_where_they_mean_the_same_pegs() {
    let flags = "quiz --kinds move --disks 1 --count 1 --seed 1 --format gift --pegs";
    let bank = answer(&format!("{flags} A,B,C"));
    for spelling in [
        "A C",
        "AC",
        "A to C",
        "A-*>C",
        "A→C",
        "1 3",
        "disk 1 from A to C",
    ] {
        assert!(bank.contains(&format!("={spelling}\n")), "{spelling}");
    }
    let mirrored = answer(&format!("{flags} C,B,A"));
    assert!(mirrored.contains("=C A\n") && !mirrored.contains("=A C\n"));
}

/// Whether Moodle gives a response its mark, in a bank of one question. It takes the first answer
/// that matches the whole response. Case is ignored, and `*` stands for any text.
fn moodle_accepts(bank: &str, response: &str) -> bool {
    fn matches(pattern: &str, text: &str) -> bool {
        let Some((before, after)) = pattern.split_once('*') else {
            return pattern == text;
        };
        text.strip_prefix(before).is_some_and(|rest| {
            (0..=rest.len()).any(|at| rest.get(at..).is_some_and(|end| matches(after, end)))
        })
    }
    let response = response.trim().to_lowercase();
    let mut answers = bank.lines().filter_map(|line| line.strip_prefix("  ="));
    answers
        .find(|answer| matches(&answer.trim_start_matches("%0%").to_lowercase(), &response))
        .is_some_and(|answer| !answer.starts_with("%0%"))
}

#[test]
fn moodle_takes_the_usual_spellings_and_no_hedged_answer() {
    for (flags, right, wrong) in [
        (
            "--kinds move --disks 5 --seed 10",
            "B A|ba|B->A|b -> a|B - A|(B, A)|from peg B to peg A|2 1",
            "A B|B->C|B->C or B->A|B -> C -> A|B->A or B->C|B",
        ),
        (
            "--kinds call --disks 4 --seed week3",
            "move(3, B, C, A)|3 b c a|move(3, 'B', 'C', 'A')|move(3,\"B\",\"C\",\"A\")",
            "move(3, B, A, C)|move(4, 'B', 'C', 'A')",
        ),
    ] {
        let bank = answer(&format!("quiz {flags} --count 1 --format gift"));
        for response in right.split('|') {
            assert!(moodle_accepts(&bank, response), "{response}\n{bank}");
        }
        for response in wrong.split('|') {
            assert!(!moodle_accepts(&bank, response), "{response}\n{bank}");
        }
    }
}

#[test]
fn paper_and_moodle_state_the_rules_and_show_the_code() {
    for format in ["text", "text --key", "gift"] {
        let sheet = answer(&format!(
            "quiz --kinds call --count 1 --seed 1 --format {format}"
        ));
        assert!(sheet.contains("    move(n-1, src, spare, dst)"), "{sheet}");
        assert!(sheet.contains("never onto a smaller disk. Moves are counted from 1."));
    }
}

#[test]
fn a_bank_has_each_question_once() {
    let bank = for_class(&numbered_class(30), "--seed 1 --format gift").out;
    let questions: Vec<_> = bank
        .lines()
        .filter_map(|line| Some(line.split_once("[plain]")?.1))
        .collect();
    assert!(questions.len() > 30);
    assert_eq!(
        questions.iter().collect::<HashSet<_>>().len(),
        questions.len()
    );
}

#[test]
fn a_list_may_be_piped_and_a_key_without_a_seed_is_warned_of() {
    let run = run_with(&["quiz", "--students", "-", "--key"], "Ann\nBo\n");
    assert!(run.out.contains("key: Bo\n"));
    assert!(run.err.contains("read 2 names") && run.err.contains("matches no earlier handout"));
}

/// Marks `answers` for sheets of two questions. Ann Lee's answers are `A C` and `1,023`.
fn marked(class: &str, answers: &str, flags: &str) -> Run {
    let list = tempfile::NamedTempFile::new().unwrap();
    fs::write(&list, class).unwrap();
    let mut args = vec!["quiz", "--students", list.path().to_str().unwrap()];
    args.extend("--seed 1 --kinds move,count --disks 10 --count 2 --mark -".split(' '));
    args.extend(flags.split_whitespace());
    run_with(&args, answers)
}

#[test]
fn the_short_key_earns_full_marks() {
    let mut class = numbered_class(30);
    class.extend(ODD_NAMES.map(String::from));
    class.extend(["Li Wei", "Wei Li", "Lee, Ann"].map(String::from));
    let list = tempfile::NamedTempFile::new().unwrap();
    let lines = class.iter().map(|name| format!("\"{name}\"\n"));
    fs::write(&list, format!("name\n{}", lines.collect::<String>())).unwrap();
    let students = ["--students", list.path().to_str().unwrap()];
    for flags in ["--count 6", "--count 6 --disks 60-70 --pegs 0,1,2"] {
        let quiz = |students: &[&str], more: &str, stdin: &str| {
            let words = format!("quiz --seed 1 {flags} {more}");
            run_with(
                &[&Vec::from_iter(words.split(' ')), students].concat(),
                stdin,
            )
        };
        let key = quiz(&students, "--answers --bom", "").out;
        assert!(key.starts_with("\u{feff}name,1,2,3,4,5,6\nStudent 1,\"move("));
        for students in [&students[..], &[]] {
            let marks = rows(&quiz(students, "--mark - --format json", &key).out);
            assert_eq!(
                Vec::from_iter(marks.iter().map(|row| text(row, "name"))),
                class
            );
            assert!(
                marks
                    .iter()
                    .all(|row| row["score"] == 6 && row["points"] == 6)
            );
        }
        assert!(
            quiz(&students, "--mark -", &key)
                .out
                .contains("\n'=1+1,6,6,1,")
        );
        // With no class list, everyone was handed the same sheet.
        let one_sheet = quiz(&[], "--answers", "").out.replace("\n,", "\nAnn,");
        let run = quiz(&[], "--mark -", &one_sheet);
        assert_eq!(
            run.out,
            "name,score,points,1,2,3,4,5,6\nAnn,6,6,1,1,1,1,1,1\n"
        );
        assert_eq!(run.err, "");
    }
}

#[test]
fn one_answer_that_fits_by_chance_does_not_change_the_sheet() {
    let key = run("quiz --seed 5 --answers --students -", "Ann\n").out;
    assert!(key.contains(",A C,"), "{key}");
    let marked = run("quiz --seed 5 --mark -", "name,1,2,3,4,5\nAnn,,A C,,,\n");
    assert_eq!(marked.out, "name,score,points,1,2,3,4,5\nAnn,0,5,,0,,,\n");
    assert!(marked.err.contains("add --students"));
}

#[test]
fn a_forms_table_is_marked_and_whatever_is_odd_is_listed() {
    let class = "name,login\nAnn Lee,alee\nBo Chen,bc\nCy Diaz,cd\nDi Fox,df\n";
    let form = "Week 3\nTimestamp;Name;Question 2;Question 1\n\
                9:00;lee ann;2^10-1;from A to C\n9:01;BC;1024;\n\
                9:02;Cy Diaz;1,023;no idea\x1b\n9:03;Ed;1023;\n9:04;alee;;C A\n";
    let run = marked(class, form, "");
    assert_eq!(
        (run.status, run.out.as_str()),
        (
            0,
            "name,score,points,1,2\nAnn Lee,2,2,1,1\nBo Chen,0,2,,0\nCy Diaz,1,2,0,1\nAnn Lee,0,2,0,\n"
        )
    );
    for note in [
        "'Cy Diaz', question 1: 'no idea?' is no answer, and earns 0",
        "'Ed' matches no row of the class list",
        "'Ann Lee' has another row",
        "'Di Fox' has no row of answers",
    ] {
        assert!(run.err.contains(note), "{}", run.err);
    }
    assert_eq!(
        marked(class, "name,Q1,2.00\nbc,,1023\n", "--format json").out,
        "{\"name\":\"Bo Chen\",\"score\":1,\"points\":2,\"1\":null,\"2\":1}\n"
    );
}

#[test]
fn a_table_that_cannot_be_marked_is_refused_with_its_cause() {
    for (answers, cause) in [
        ("name,1\nAnn,A B\n", "no column is headed '2'"),
        ("who,a,b\nAnn,A B,7\n", "no column is headed 'name'"),
        ("name,1,2\nAnn,A,B,7\n", "more cells than the header"),
        ("name,1,2\nBo,A B,7\n", "no name among the answers"),
        ("name,1,2\n", "no row below the header"),
    ] {
        let run = marked("Ann\n", answers, "");
        assert_eq!((run.status, run.out.as_str()), (2, ""));
        assert!(run.err.contains(cause), "{}", run.err);
    }
    refused("quiz --mark -", "--seed");
    refused("quiz --seed 1 --mark - --students -", "both");
    refused("quiz --seed 1 --answers --format gift", "not GIFT");
}

#[test]
fn the_sizes_may_be_a_list() {
    let rows = rows(&answer("quiz -n 4,6 --count 4 --seed 1 --format json"));
    assert_eq!(
        Vec::from_iter(rows.iter().map(|row| &row["disks"])),
        [4, 4, 6, 6]
    );
}

#[test]
#[ignore = "needs node, and npm's gift-pegjs on NODE_PATH"]
fn an_independent_parser_reads_the_gift() {
    const PARSE: &str = "const gift = require('fs').readFileSync(0, 'utf8');
        console.log(JSON.stringify(require('gift-pegjs').parse(gift)));";
    let flags = "--seed 1 --disks 3-64 --count 12 --format";
    let parser = assert_cmd::Command::new("node")
        .args(["-e", PARSE])
        .write_stdin(for_class(&ODD_NAMES, &format!("{flags} gift")).out)
        .assert()
        .success();
    let parsed: Vec<Value> = serde_json::from_slice(&parser.get_output().stdout).unwrap();
    let expected = rows(&for_class(&ODD_NAMES, &format!("{flags} json")).out);
    let mut parsed = parsed.iter();
    for kind in KINDS {
        let category = parsed.next().unwrap();
        assert_eq!(category["type"], "Category");
        assert_eq!(category["title"], format!("Tower of Hanoi/{kind}"));
        let mut seen = HashSet::new();
        let is_new = |row: &&Value| row["kind"] == kind && seen.insert(row["question"].to_string());
        for row in expected.iter().filter(is_new) {
            let question = parsed.next().unwrap();
            assert_eq!(question["type"], "Short");
            assert!(
                text(question, "title").contains(text(row, "student")),
                "{question}"
            );
            assert!(text(&question["stem"], "text").starts_with(text(row, "question")));
            let mut choices = question["choices"].as_array().unwrap().iter();
            if kind == "move" {
                let guard = choices.next().unwrap();
                assert_eq!(
                    (text(&guard["text"], "text"), guard["weight"].as_f64()),
                    ("*>*>*", Some(0.0))
                );
            }
            assert_eq!(choices.next().unwrap()["text"]["text"], row["answer"]);
            assert_eq!(question["globalFeedback"]["text"], row["working"]);
        }
    }
    assert_eq!(parsed.next(), None);
}
