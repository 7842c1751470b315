//! Questions against a plain simulation.

mod simulation;

use std::collections::HashSet;

use strum::VariantArray;

impl Scene {
    /// The position on the board while the question is open.
    fn shown(&self) -> Position {
        match self {
            Self::Route {
                solver,
                disks,
                shown,
                ..
            } => solver.position_at(*disks, shown),
            Self::Position(position) => position.clone(),
        }
    }
}

use self::simulation::{Played, distances};
use super::{
    Answer, Ask, Blank, Kind, Method, Question, Scene,
    generated::Which,
    pool::{Pool, Tier},
};
use crate::{
    puzzle::{Disks, Peg, Position, Solver, Step, Tower},
    text::pegs::PegNames,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Mistake {
    CountedPositions,
    OneDiskShort,
    AddedForEachDisk,
    WrongSolver,
    OneMoveLate,
    OneMoveEarly,
    WrongParity,
    Backwards,
    SmallestFirst,
    OtherCall,
    NotSmaller,
    SpareSwapped,
    NotReflected,
    DigitsNotAdded,
    DavesDigits,
    GoalNeverChanges,
    MovesMade,
}

/// The words by which a reply blames each mistake.
const BLAMES: [(&str, Mistake); 19] = [
    ("counts the start as well", Mistake::CountedPositions),
    ("as if the start were a move", Mistake::CountedPositions),
    ("one more disk under them", Mistake::OneDiskShort),
    ("adds 2 moves for each disk", Mistake::AddedForEachDisk),
    ("Dave's count", Mistake::WrongSolver),
    ("too late", Mistake::OneMoveLate),
    ("too early", Mistake::OneMoveEarly),
    ("B and C swapped", Mistake::WrongParity),
    ("every disk to peg B", Mistake::WrongParity),
    ("backwards", Mistake::Backwards),
    ("starts with the smallest", Mistake::SmallestFirst),
    ("The first comes before", Mistake::OtherCall),
    ("hands on only", Mistake::NotSmaller),
    ("change places", Mistake::SpareSwapped),
    ("takes every disk A→B→C", Mistake::NotReflected),
    ("side by side", Mistake::DigitsNotAdded),
    ("Dave's bits", Mistake::DavesDigits),
    ("not on peg C", Mistake::GoalNeverChanges),
    ("the way back", Mistake::MovesMade),
];

fn from_pool(kind: Kind, disks: usize, index: u64) -> Question {
    let (disks, tier) = (Disks::capped(disks), Tier::Usual);
    Pool { kind, disks, tier }.question(&index.into())
}

fn number(value: usize) -> Answer {
    Step::from(value as u64).into()
}

fn position(pegs: &[Peg]) -> Answer {
    Position::from_pegs(pegs.to_vec()).into()
}

fn small(step: &Step) -> usize {
    step.to_u64().unwrap() as usize
}

/// The given call and which of its calls is wanted, read from the wording as a student would.
fn call_in(question: &Question) -> (Tower, Which) {
    let names = PegNames::letters();
    let wording = question.wording(&names);
    let typed = wording
        .rsplit_once("that ")
        .unwrap()
        .1
        .trim_end_matches(" makes?");
    let Ok(Answer::Call(caller)) = question.form().read(typed, &names) else {
        panic!("{wording}");
    };
    let is_first = wording.contains("first call");
    (
        caller,
        if is_first {
            Which::First
        } else {
            Which::Second
        },
    )
}

/// What a student arrives at who plays the puzzle out, with one mistake or with none.
fn simulated(question: &Question, mistake: Option<Mistake>) -> Answer {
    let is = |made: Mistake| mistake == Some(made);
    let disks = question.size().count() - usize::from(is(Mistake::OneDiskShort));
    let target = if is(Mistake::WrongParity) {
        Peg::Spare
    } else {
        Peg::Target
    };
    let extra = usize::from(is(Mistake::CountedPositions));
    let solver = match question.scene() {
        Scene::Route { solver, .. } if !is(Mistake::WrongSolver) => solver,
        _ => Solver::Dave,
    };
    let played = Played::new(solver, disks, target);
    let step = question.step().map_or(0, small) + usize::from(is(Mistake::OneMoveLate))
        - usize::from(is(Mistake::OneMoveEarly));
    let digits = |value: usize, base: usize| {
        (0..disks as u32)
            .rev()
            .map(move |place| value / base.pow(place) % base)
    };
    let in_base =
        |digits: Vec<usize>, base| number(digits.iter().fold(0, |sum, digit| sum * base + digit));
    let unreflected = |step| {
        digits(step, 3)
            .map(|digit| Peg::ALL[digit])
            .collect::<Vec<_>>()
    };
    let mut pegs = played.positions[step].clone();
    match question.kind() {
        Kind::Count if is(Mistake::AddedForEachDisk) => number(2 * disks - 1),
        Kind::Count => number(played.moves.len() + extra),
        Kind::Call => {
            let (caller, which) = call_in(question);
            let spare = caller.from.third(caller.to);
            let (from, to) = match (which == Which::First) != is(Mistake::OtherCall) {
                _ if is(Mistake::SpareSwapped) => (caller.from, caller.to),
                true => (caller.from, spare),
                false => (spare, caller.to),
            };
            let (from, to) = if is(Mistake::Backwards) {
                (to, from)
            } else {
                (from, to)
            };
            let disks = disks - usize::from(!is(Mistake::NotSmaller));
            Tower { disks, from, to }.into()
        }
        Kind::Move => match played.moves[step - 1] {
            (disk, ..) if is(Mistake::NotReflected) => (
                unreflected(step - 1)[disks - disk],
                unreflected(step)[disks - disk],
            )
                .into(),
            (_, from, to) if is(Mistake::Backwards) => (to, from).into(),
            (_, from, to) => (from, to).into(),
        },
        Kind::State if is(Mistake::NotReflected) => position(&unreflected(step)),
        Kind::State => {
            if is(Mistake::SmallestFirst) {
                pegs.reverse();
            }
            position(&pegs)
        }
        Kind::Earl => {
            let earls = Played::new(Solver::Earl, disks, Peg::Target).step_of(&pegs);
            match mistake {
                Some(Mistake::NotReflected) => {
                    in_base(pegs.iter().map(|peg| peg.index()).collect(), 3)
                }
                Some(Mistake::DigitsNotAdded) => in_base(digits(earls, 3).collect(), 10),
                Some(Mistake::DavesDigits) => in_base(digits(step, 2).collect(), 3),
                Some(Mistake::WrongSolver) => number(step),
                _ => number(earls + extra),
            }
        }
        Kind::Left => {
            let shown = question.scene().shown();
            if is(Mistake::GoalNeverChanges) {
                return in_base(
                    shown
                        .pegs()
                        .iter()
                        .map(|&peg| usize::from(peg != target))
                        .collect(),
                    2,
                );
            }
            let goal = if is(Mistake::MovesMade) {
                Peg::Source
            } else {
                target
            };
            number(distances(disks, goal)[shown.pegs()] + extra)
        }
    }
}

fn assert_agrees(question: &Question) {
    let names = PegNames::letters();
    let right = simulated(question, None);
    assert_eq!(question.answer(), right, "{question:?}");
    assert!(question.full_answer().accepts(&right));
    let mut working = question.working(&names);
    let last = working.pop().unwrap();
    assert_eq!(last, right.write(&names));
    assert_eq!(question.form().read(&last, &names), Ok(right.clone()));
    assert!(working.last().unwrap().ends_with(':'));
    if question.kind() != Kind::Call {
        assert_eq!(from_columns(question), right, "{question:?}");
    }
}

/// The answer that a student gets by filling in every column and following the last instruction.
fn from_columns(question: &Question) -> Answer {
    let (mut pegs, mut sum) = (Vec::new(), Step::ZERO);
    let mut last = number(0);
    let mut blanks = question.blanks(Method::Digits, &PegNames::letters());
    if matches!(question.kind(), Kind::Earl | Kind::Left) {
        assert_eq!(*blanks.pop().unwrap().ask.answer(), question.answer());
    }
    for Blank { ask, .. } in blanks {
        match ask.answer() {
            Answer::Peg(peg) => pegs.push(*peg),
            Answer::Number(digit) if question.kind() == Kind::Earl => {
                sum = sum.times(3).plus(digit)
            }
            Answer::Number(moves) => sum = sum.plus(moves),
            _ => {}
        }
        last = ask.answer().without_disk();
    }
    match question.kind() {
        Kind::State => position(&pegs),
        Kind::Earl | Kind::Left => sum.into(),
        _ => last,
    }
}

/// Every question that can be asked about any step of either solver.
fn questions_about_each_step(disks: usize) -> Vec<Question> {
    let disks = Disks::capped(disks);
    let mut questions = Vec::new();
    for solver in Solver::BOTH {
        for step in 0..=small(&solver.total(disks)) as u64 {
            questions.extend(Question::about(solver, disks, &step.into()));
            questions.push(Question::state(solver, disks, &step.into()).unwrap());
        }
    }
    questions
}

#[test]
fn random_questions_of_each_kind_agree_with_the_simulation() {
    for &kind in Kind::VARIANTS {
        for seed in 0..300 {
            let disks = Disks::capped(1 + seed as usize % 6);
            let question = Question::random(
                kind,
                Solver::Dave,
                disks,
                &mut fastrand::Rng::with_seed(seed),
            )
            .unwrap();
            assert_eq!(question.kind(), kind);
            assert_eq!(question.scene().shown().disks(), disks);
            assert_agrees(&question);
        }
    }
}

#[test]
fn questions_about_a_scene_agree_with_the_simulation() {
    (1..=4)
        .flat_map(questions_about_each_step)
        .for_each(|question| assert_agrees(&question));
    let first = &Question::about(Solver::Dave, Disks::capped(3), &3.into())[0];
    assert_eq!(first.title(), "The next move");
    assert_eq!(first.scene().shown().to_string(), "122");
    assert_eq!(first.answer().write(&PegNames::letters()), "A C");
}

#[test]
fn a_call_is_played_where_dave_makes_it() {
    let mut asked = HashSet::new();
    for question in (0..12).map(|index| from_pool(Kind::Call, 3, index)) {
        let (caller, which) = call_in(&question);
        let Scene::Route {
            disks,
            shown,
            from,
            to,
            ..
        } = question.scene()
        else {
            panic!("a call is on Dave's route");
        };
        let Answer::Call(callee) = question.answer() else {
            panic!("the answer is a call");
        };
        let calls = Played::new(Solver::Dave, disks.count(), Peg::Target).calls;
        assert!(calls.contains(&(caller, small(&shown), small(&shown) + 7)));
        assert!(calls.contains(&(callee, small(&from), small(&to))));
        assert_eq!(small(&from) == small(&shown), which == Which::First);
        asked.insert((caller, which));
    }
    assert_eq!(asked.len(), 12, "both calls, in each of six directions");
}

/// Tries every move, position and call, and every number that a mistake could give.
#[test]
fn a_reply_names_a_mistake_only_if_it_gives_that_answer() {
    let names = PegNames::letters();
    let mut named = HashSet::new();
    for disks in 1..=3 {
        let mut answers: Vec<Answer> = (0..=222).map(number).collect();
        let everywhere = Played::new(Solver::Earl, disks, Peg::Target).positions;
        answers.extend(everywhere.iter().map(|pegs| position(pegs)));
        for (from, to) in Peg::ALL
            .into_iter()
            .flat_map(|from| Peg::ALL.map(|to| (from, to)))
        {
            answers.push((from, to).into());
            answers.extend((0..=disks).map(|disks| Answer::from(Tower { disks, from, to })));
        }
        for question in questions_about_each_step(disks)
            .into_iter()
            .collect::<HashSet<_>>()
        {
            let right = simulated(&question, None);
            let ask = Ask::of(&question, &names);
            for given in answers.iter().filter(|given| given.form() == right.form()) {
                assert_eq!(ask.is_right(given), *given == right);
                if *given == right {
                    continue;
                }
                let reply = ask.reply(given);
                for (_, mistake) in BLAMES.into_iter().filter(|it| reply.contains(it.0)) {
                    let reached = simulated(&question, Some(mistake));
                    assert_eq!(reached, *given, "{mistake:?} {question:?}");
                    named.insert(mistake);
                }
            }
        }
    }
    assert_eq!(named, BLAMES.map(|(_, mistake)| mistake).into());
}

#[test]
fn a_disk_counts_only_if_it_is_named() {
    let names = PegNames::letters();
    let question = Question::nth_move(Solver::Dave, Disks::capped(3), &2.into()).unwrap();
    let ask = Ask::of(&question, &names);
    let read = |text| ask.read(text).unwrap();
    assert_eq!(read("disk 2 from A to B"), read("ab"));
    assert_eq!(read("disk 3 from A to C"), read("ac"));
    assert_eq!(ask.show(ask.answer()), "A→B");
    let wrong = read("disk 1 from A to B");
    assert!(!ask.is_right(&wrong) && ask.reply(&wrong).contains("another disk moves"));
    assert_eq!(ask.show(&wrong), "disk 1 A→B");
}

#[test]
fn a_wrong_position_or_sum_is_told_its_first_wrong_disk() {
    let names = PegNames::letters();
    let (disks, step) = (Disks::capped(4), Step::from(9));
    // The position is CBBC, and Earl's digits are 2112, which is 68.
    for (question, typed, reply) in [
        (
            Question::state(Solver::Dave, disks, &step),
            "CBAA",
            "disk 2: it is not on A.",
        ),
        (
            Question::earl(disks, &step),
            "60",
            "disk 3: it is on B, and its call is A→C.",
        ),
        (
            Question::earl(disks, &step),
            "71",
            "disk 2: it is on B, and its call is C→A.",
        ),
        (
            Question::state(Solver::Dave, disks, &step),
            "BCCB",
            "disk 4: it is not on B. That has B and C swapped",
        ),
        (
            Question::earl(disks, &step),
            "30",
            "disk 4: it is on C, and its call is A→C.",
        ),
    ] {
        let ask = Ask::of(&question.unwrap(), &names);
        let said = ask.reply(&ask.read(typed).unwrap());
        assert!(
            said.starts_with(&format!("The first wrong disk is {reply}")),
            "{said}"
        );
    }
}

#[test]
fn a_thousand_disks_are_exact_and_folded_and_more_are_refused() {
    let names = PegNames::letters();
    for &kind in Kind::VARIANTS {
        let question = from_pool(kind, 1000, u64::MAX);
        let mut lines = question.working(&names);
        let answer = question.form().read(&lines.pop().unwrap(), &names).unwrap();
        assert!(question.full_answer().accepts(&answer));
        assert!(kind == Kind::Call || from_columns(&question) == answer);
        assert!(lines.len() < 40 && lines.iter().all(|line| line.len() < 500));
    }
    let refusal = Question::count(Solver::Dave, Disks::capped(1001)).unwrap_err();
    assert!(refusal.0.contains("1,000"));
}

#[test]
fn the_words_of_each_kind() {
    let names = PegNames::letters();
    let four = Disks::capped(4);
    let questions = [
        Question::count(Solver::Dave, four),
        Question::count(Solver::Earl, four),
        Ok(Question::call(Which::Second, four, 4, 0)),
        Question::nth_move(Solver::Dave, four, &11.into()),
        Ok(Question::about(Solver::Earl, four, &41.into()).remove(0)),
        Question::state(Solver::Dave, four, &11.into()),
        Question::state(Solver::Earl, four, &Step::ZERO),
        Question::earl(four, &6.into()),
        Question::left(crate::text::position::read("acba").unwrap()),
    ];
    let mut on_paper = String::new();
    let mut on_screen = String::new();
    for question in questions.map(Result::unwrap) {
        on_paper += &format!("{}\n", question.wording(&names));
        on_paper += &format!("{}\n", question.form().how_to_type(&names));
        on_paper += &format!("  {}\n\n", question.working(&names).join("\n  "));
        on_screen += &format!("# {}\n{}\n", question.title(), question.script(&names).why);
        let [plain, by_digits] =
            [Method::Subtraction, Method::Digits].map(|it| question.blanks(it, &names));
        let is_daves = !question.wording(&names).starts_with("Earl");
        let others = by_digits
            .iter()
            .filter(|it| is_daves && !plain.contains(it));
        for Blank { ask, .. } in plain.iter().chain(others) {
            on_screen += &format!("  ? {} [{}]\n", ask.wording(), ask.show(ask.answer()));
            on_screen += &format!("  {}\n", ask.why());
        }
    }
    // A seed always prints the same handout and key, so never update this one.
    insta::assert_snapshot!("on_paper", on_paper);
    insta::assert_snapshot!("on_screen", on_screen);
}
