//! What was written against version 0.1.0 (commit cf46952) keeps working.
//!
//! Each line of `stored/answers_cf46952.jsonl` is a run of that version's binary. A later release may add
//! fields and flags, but nothing in this file or that one may change.

use std::{
    fmt::{Debug, Display},
    hash::Hash,
    panic::{RefUnwindSafe, UnwindSafe},
};

use hanoi::{
    earl_moves,
    puzzle::{Disk, Disks, Error, Move, Peg, Position, Solver, Step},
    shift_pile,
};

#[derive(serde::Deserialize)]
struct Recorded {
    args: Vec<String>,
    stdin: String,
    status: i32,
    stdout: String,
}

#[test]
fn the_commands_answer_as_they_did() {
    let runs: Vec<_> = include_str!("../stored/answers_cf46952.jsonl")
        .lines()
        .collect();
    assert!(runs.len() > 200);
    for run in runs {
        let then: Recorded = serde_json::from_str(run).unwrap();
        let args: Vec<_> = then.args.iter().map(String::as_str).collect();
        let now = crate::support::run_with(&args, then.stdin.as_str());
        assert_eq!(
            (now.status, now.out),
            (then.status, then.stdout),
            "{args:?} < {:?}: {}",
            then.stdin,
            now.err
        );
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
