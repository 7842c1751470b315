//! What was written against versions 0.1.0 (commit cf46952), 0.2.0 (50194ef) and 0.3.0 (7608b24)
//! keeps working.
//!
//! Each line of `stored/answers_COMMIT.jsonl` is a run of that commit's binary. A later release may add
//! fields and flags, but nothing that is recorded there or asserted here may change.

use std::{
    collections::BTreeMap,
    fmt::{Debug, Display},
    fs,
    hash::Hash,
    iter::zip,
    panic::{RefUnwindSafe, UnwindSafe},
};

use hanoi::{
    earl_moves,
    puzzle::{Disk, Disks, Error, Move, Peg, Position, Solver, Step},
    shift_pile,
};
use serde_json::Value;

use crate::support::{CAN_CONFINE, HANOI, PATIENCE, Run};

/// Stands in a recorded row for words that are free to change, such as a diagnosis.
const ANY_WORDS: &str = "*";

#[derive(serde::Deserialize)]
struct Recorded {
    args: Vec<String>,
    stdin: String,
    /// The folder in which the command ran, by file name.
    #[serde(default)]
    files: BTreeMap<String, String>,
    status: i32,
    #[serde(flatten)]
    answer: Answer,
}

#[derive(serde::Deserialize)]
#[serde(rename_all = "lowercase")]
enum Answer {
    /// The output, to the letter.
    Stdout(String),
    /// The lines of JSON or the rows of CSV.
    Rows(Vec<Value>),
}

impl Recorded {
    fn run_again(&self) -> Run {
        let folder = tempfile::tempdir().unwrap();
        for (name, text) in &self.files {
            fs::write(folder.path().join(name), text).unwrap();
        }
        let mut args = self.args.clone();
        // The upgrade step from 0.3.0.
        if args[0] == "grade" && !*CAN_CONFINE {
            args.push("--trust".into());
        }
        let output = assert_cmd::Command::new(HANOI)
            .args(args)
            .current_dir(&folder)
            .write_stdin(self.stdin.as_str())
            .timeout(PATIENCE)
            .output();
        Run::from(output.unwrap())
    }

    fn rows_of(&self, output: &str) -> Vec<Value> {
        if !self.args.iter().any(|arg| arg == "csv") {
            let objects = serde_json::Deserializer::from_str(output).into_iter();
            return objects.map(Result::unwrap).collect();
        }
        let mut table = csv::ReaderBuilder::new()
            .has_headers(false)
            .from_reader(output.as_bytes());
        let rows = table.records().map(|row| row.unwrap().iter().collect());
        rows.collect()
    }

    fn assert_still_holds(&self) {
        let now = self.run_again();
        let case = format!("{:?} < {:?}: {}", self.args, self.stdin, now.err);
        assert_eq!(now.status, self.status, "{case}");
        match &self.answer {
            Answer::Stdout(then) => assert_eq!(&now.out, then, "{case}"),
            Answer::Rows(then) => {
                let rows = self.rows_of(&now.out);
                assert_eq!(rows.len(), then.len(), "{case}");
                for (row, then) in rows.iter().zip(then) {
                    assert!(row_keeps(row, then), "{case}\n now {row}\nthen {then}");
                }
            }
        }
    }
}

/// A row of CSV may have gained cells at its end.
fn row_keeps(now: &Value, then: &Value) -> bool {
    match (now, then) {
        (Value::Array(now), Value::Array(then)) => {
            now.len() >= then.len() && zip(now, then).all(|(now, then)| keeps(now, then))
        }
        _ => keeps(now, then),
    }
}

/// An object may have gained fields.
fn keeps(now: &Value, then: &Value) -> bool {
    match (now, then) {
        (_, Value::String(words)) if words == ANY_WORDS => true,
        (Value::Object(now), Value::Object(then)) => then
            .iter()
            .all(|(name, then)| now.get(name).is_some_and(|now| keeps(now, then))),
        (Value::Array(now), Value::Array(then)) => {
            now.len() == then.len() && zip(now, then).all(|(now, then)| keeps(now, then))
        }
        _ => now == then,
    }
}

fn assert_all_still_hold(lines: &str) {
    assert!(!lines.is_empty());
    for line in lines.lines() {
        let run: Recorded = serde_json::from_str(line).unwrap();
        let needs_unix = run.args[0] == "grade";
        if cfg!(unix) || !needs_unix {
            run.assert_still_holds();
        }
    }
}

#[test]
fn the_commands_answer_as_in_0_1_0() {
    assert_all_still_hold(include_str!("../stored/answers_cf46952.jsonl"));
}

#[test]
fn the_commands_answer_as_in_0_2_0() {
    assert_all_still_hold(include_str!("../stored/answers_50194ef.jsonl"));
}

#[test]
fn the_commands_answer_as_in_0_3_0() {
    assert_all_still_hold(include_str!("../stored/answers_7608b24.jsonl"));
}

#[test]
#[ignore = "needs Python"]
fn python_programs_are_marked_as_in_0_3_0() {
    assert_all_still_hold(include_str!("../stored/answers_python_7608b24.jsonl"));
}

/// The progress that 0.3.0 saved.
#[cfg(unix)]
mod progress {
    use super::*;
    use crate::support::pty::Pty;

    const STORED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/stored");

    /// Opens a built-in lesson with a copy of a stored file as the user's own.
    fn resume(stored: &str, lesson: &str) -> Pty {
        let script = format!(
            "mkdir \"$XDG_DATA_HOME/hanoi\"; cp \"$1\" \"$XDG_DATA_HOME/hanoi/progress.json\"
             exec \"$0\" --lesson {lesson}"
        );
        let file = format!("{STORED}/progress_7608b24/{stored}.json");
        Pty::spawn("sh", &["-c", &script, HANOI, &file])
    }

    #[test]
    fn typed_code_is_on_its_page() {
        let mut screen = resume("write", "write");
        screen.sees("if n < 1: return");
        screen.sees("move(n-1, src, dst, spare)");
        screen
            .press("[[[")
            .sees("if n == 1: carry(n, src, dst); return");
        screen.press("[").sees("move(n - 1, spare, dst, src)");
    }

    #[test]
    fn typed_code_follows_its_page_to_another_lesson() {
        let mut screen = resume("partway", "clockwise");
        screen.sees("100 disks").press("[");
        screen
            .sees("if n == 0: return")
            .sees("carry(n, spare, dst)");
    }

    #[test]
    fn each_lesson_opens_at_the_page_where_it_was_left() {
        for (lesson, words) in [
            ("rules", "in as many moves as you like"),
            ("recursion", "0 of 2 in a row"),
            ("write", "to be a whole program"),
            ("clockwise", "100 disks"),
            ("nth-move", "move 26 of five disks"),
            ("earl", "How many positions do three disks have?"),
            ("equivalent", "Earl-equivalent of CBBC"),
            ("map", "Press Enter for each disk in turn."),
        ] {
            resume("partway", lesson).sees(words);
        }
    }

    #[test]
    fn each_finished_lesson_is_ticked() {
        let mut screen = resume("finished", "rules");
        screen.sees("page 1").press("\x1b").sees("left the lesson");
        screen.press("L");
        while screen.screen().contents().matches("√ done").count() < 8 {
            assert!(screen.read(PATIENCE), "{}", screen.screen().contents());
        }
    }

    #[cfg(feature = "ssh")]
    #[tokio::test(flavor = "multi_thread")]
    async fn a_headless_class_goes_on_with_its_places_and_its_marks() {
        use crate::support::{class::serve, student::Student};

        let folder = tempfile::tempdir().unwrap();
        let stored = |name| format!("{STORED}/class_7608b24/{name}");
        let [gradebook, progress] = ["gradebook.csv", "p.json"].map(|it| folder.path().join(it));
        fs::copy(stored("class.csv"), &gradebook).unwrap();
        fs::copy(stored("progress.json"), &progress).unwrap();
        let (lesson, progress) = (stored("sums.toml"), progress.display());
        let flags = format!("--headless --lesson {lesson} --progress {progress}");
        let (mut server, port) = serve(folder.path(), &flags);
        for (user, page) in [
            ("1001", 2),
            ("2001", 2),
            ("1999", 1),
            ("1002", 2),
            ("guest", 1),
        ] {
            let mut student = Student::join(port, user).await;
            student.sees(&format!("page {page}")).await;
        }
        assert!(
            server
                .signal(rustix::process::Signal::TERM)
                .ends()
                .success()
        );
        let [now, then] = [gradebook, stored("class.csv").into()].map(fs::read_to_string);
        let (now, then) = (now.unwrap(), then.unwrap());
        // Version 1 did not keep whether a first try was right, so that column is empty.
        let expected = then.replace('\n', ",\n").replacen('\n', "Sums right\n", 1);
        assert_eq!(now, expected);
    }
}

/// This test does its work by compiling.
#[test]
fn the_types_keep_their_traits() {
    fn shared<
        T: Clone + Debug + Display + Eq + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + 'static,
    >() {
    }
    fn small<T: Copy + Hash>() {}
    fn ordered<T: Ord + Hash>() {}
    fn hashed<T: Hash>() {}
    fn error<T: std::error::Error>() {}

    let _ = [shared::<Peg>, small::<Peg>, ordered::<Peg>];
    let _ = [shared::<Disk>, small::<Disk>, ordered::<Disk>];
    let _ = [shared::<Disks>, small::<Disks>, ordered::<Disks>];
    let _ = [shared::<Move>, small::<Move>];
    let _ = [shared::<Solver>, small::<Solver>];
    let _ = [shared::<Step>, ordered::<Step>];
    let _ = [shared::<Position>, hashed::<Position>];
    let _ = [shared::<Error>, error::<Error>];
}

/// So does this one.
#[test]
fn the_functions_keep_their_signatures() {
    let _: fn(u32, u64) -> Result<Move, Error> = shift_pile;
    let _: fn(u32, Step) -> Result<Move, Error> = shift_pile;
    let _: fn(u32, u64) -> Result<Step, Error> = earl_moves;
    let _: fn(u32, Step) -> Result<Step, Error> = earl_moves;
    let _: fn(Peg) -> u8 = Peg::number;
    let _: fn(Disk) -> u32 = Disk::number;
    let _: fn(u32) -> Result<Disks, Error> = Disks::new;
    let _: fn(Disks) -> u32 = Disks::get;
    let _: fn(&Step) -> Option<u64> = Step::to_u64;
    let _: fn(&str) -> Result<Step, Error> = str::parse;
    let _: fn(Disks, Peg) -> Position = Position::tower;
    let _: fn(Vec<Peg>) -> Result<Position, Error> = Position::new;
    let _: fn(&Position) -> Disks = Position::disks;
    let _: fn(Solver, Disks) -> Step = Solver::total;
    let _: fn(Solver, Disks, &Step) -> Result<Position, Error> = Solver::position;
    let _: fn(Solver, Disks, &Step) -> Result<Move, Error> = Solver::nth_move;
    let _: fn(Solver, &Position) -> Option<Step> = Solver::step_of;

    const _: [Peg; 3] = Peg::ALL;
    const _: Step = Step::ZERO;
    const _: u8 = Peg::Spare.number();
    const _: Result<Disks, Error> = Disks::new(3);
    const fn _numbers(disk: Disk, disks: Disks) -> [u32; 2] {
        [disk.number(), disks.get()]
    }
    // A program may match on these without a wildcard, so they can gain no variant.
    let _ = |(Peg::Source | Peg::Spare | Peg::Target), (Solver::Dave | Solver::Earl)| ();
}

#[test]
fn the_library_answers_as_it_did() -> Result<(), Error> {
    // The literal must still infer its type, and a move must still be made of just these fields.
    let Move { disk, from, to } = shift_pile(3, 4)?;
    assert_eq!((disk.number(), from, to), (3, Peg::Source, Peg::Target));
    assert_eq!(Move { disk, from, to }.to_string(), "1 3");
    assert_eq!(earl_moves(9, 265)?.to_u64(), Some(16418));
    assert_eq!(Peg::ALL.map(Peg::number), [1, 2, 3]);
    assert_eq!(Peg::ALL.map(|peg| peg as u8), [0, 1, 2]);

    let large: Step = "18446744073709551616".parse()?;
    assert_eq!(large.to_u64(), None);
    assert_eq!(shift_pile(65, large)?.disk.number(), 65);
    assert_eq!(Step::default(), Step::ZERO);

    let four = Disks::new(4)?;
    let position = Solver::Dave.position(four, &Step::from(6))?;
    let pegs = vec![Peg::Source, Peg::Spare, Peg::Spare, Peg::Source];
    assert_eq!(position, Position::new(pegs)?);
    assert_eq!(position.disks().get(), 4);
    let smallest: Option<(Disk, Peg)> = position.iter().next_back();
    assert_eq!(
        smallest.map(|(disk, peg)| (disk.number(), peg)),
        Some((1, Peg::Source))
    );
    assert_eq!(Solver::Earl.step_of(&position), Some(12.into()));
    assert_eq!(
        Solver::Dave.step_of(&Position::tower(four, Peg::Spare)),
        None
    );
    assert_eq!(Solver::Earl.nth_move(four, &6.into())?.to_string(), "2 3");
    assert_eq!(
        format!(
            "{position} {four} {disk} {to} {} {}",
            Solver::Earl,
            Solver::Earl.total(four)
        ),
        "1221 4 disks 3 3 Earl 80"
    );
    Ok(())
}

#[test]
fn the_errors_keep_their_variants_and_fields() -> Result<(), Error> {
    assert_eq!(Disks::new(1_000_001), Err(Error::TooManyDisks));
    assert_eq!("1,000".parse::<Step>(), Err(Error::NotANumber));
    let asked = (Solver::Dave, Disks::new(3)?, Step::from(9));
    match shift_pile(3, 9) {
        Err(Error::NoSuchMove {
            solver,
            disks,
            number,
            ..
        }) => assert_eq!((solver, disks, number), asked),
        other => panic!("{other:?}"),
    }
    match earl_moves(3, 9) {
        Err(Error::NoSuchStep {
            solver,
            disks,
            step,
            ..
        }) => assert_eq!((solver, disks, step), asked),
        other => panic!("{other:?}"),
    }
    Ok(())
}
