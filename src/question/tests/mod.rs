//! Questions against a plain simulation.

mod simulation;

use std::collections::HashSet;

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
    Answer, Kind, Question, Scene, Stream, generated::Verdict, kinds::Which, mistake::Mistake,
    working::Entry,
};
use crate::{
    puzzle::{Disk, Disks, Peg, Position, Solver, Step, Tower},
    text::pegs::PegNames,
};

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
    let disks = question.disks().count() - usize::from(is(Mistake::OneDiskShort));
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
    assert_eq!(question.judge(&right, &names), Verdict::Right);
    let working = question.working(&names);
    let last = working.lines(&names).pop().unwrap();
    assert_eq!(last, right.write(&names));
    assert_eq!(question.form().read(&last, &names), Ok(right.clone()));
    assert!(working.entries.last().unwrap().text().ends_with(':'));
    if question.kind() != Kind::Call {
        assert_eq!(from_columns(question), right, "{question:?}");
    }
}

/// The answer that a student gets by filling in every column and following the last instruction.
fn from_columns(question: &Question) -> Answer {
    let entries = question.working(&PegNames::letters()).entries;
    let (mut pegs, mut sum) = (Vec::new(), Step::ZERO);
    let mut last = number(0);
    for entry in entries {
        let Entry::Column(column) = entry else {
            continue;
        };
        match &column.expected {
            Answer::Peg(peg) => pegs.push(*peg),
            Answer::Number(hops) if question.kind() == Kind::Earl => sum = sum.times(3).plus(hops),
            Answer::Number(moves) => sum = sum.plus(moves),
            _ => {}
        }
        last = column.expected;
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
fn a_thousand_questions_of_each_kind_agree_with_the_simulation() {
    for kind in Kind::ALL {
        for seed in 0..1000 {
            let disks = Disks::capped(1 + seed as usize % 6);
            let question =
                Question::random(kind, Solver::Dave, disks, &mut Stream::new(seed)).unwrap();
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
    let trips = Peg::ALL
        .into_iter()
        .flat_map(|from| Peg::ALL.map(|to| (from, to)));
    for (from, to) in trips.filter(|(from, to)| from != to) {
        for which in [Which::First, Which::Second] {
            let caller = Tower { disks: 3, from, to };
            let question = Question::call(caller, which).unwrap();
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
        }
    }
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
            for given in answers.iter().filter(|given| given.form() == right.form()) {
                let verdict = question.judge(given, &names);
                assert_eq!(verdict == Verdict::Right, *given == right);
                if let Verdict::Mistaken { mistake, .. } = verdict {
                    assert_eq!(
                        simulated(&question, Some(mistake)),
                        *given,
                        "{mistake:?} {question:?}"
                    );
                    named.insert(mistake);
                }
            }
        }
    }
    assert_eq!(
        named.len(),
        17,
        "every mistake but the wrong disk: {named:?}"
    );
}

#[test]
fn a_disk_counts_only_if_it_is_named() {
    let names = PegNames::letters();
    let question = Question::nth_move(Solver::Dave, Disks::capped(3), &2.into()).unwrap();
    let read = |text| super::Ask::of(question.clone(), &names).read(text).unwrap();
    assert_eq!(question.disk_moved(), Some(Disk::above(1)));
    assert_eq!(read("disk 2 from A to B"), read("ab"));
    assert_eq!(read("disk 3 from A to C"), read("ac"));
    assert!(matches!(
        question.judge(&read("disk 1 from A to B"), &names),
        Verdict::Mistaken {
            mistake: Mistake::WrongDisk,
            ..
        }
    ));
}

#[test]
fn a_thousand_disks_are_exact_and_folded_and_more_are_refused() {
    let names = PegNames::letters();
    let mut stream = Stream::new(1);
    for kind in Kind::ALL {
        let question =
            Question::random(kind, Solver::Dave, Disks::capped(1000), &mut stream).unwrap();
        let mut lines = question.working(&names).lines(&names);
        let answer = question.form().read(&lines.pop().unwrap(), &names).unwrap();
        assert!(question.is_right(&answer));
        assert!(kind == Kind::Call || from_columns(&question) == answer);
        assert!(lines.len() < 40 && lines.iter().all(|line| line.len() < 500));
        let refusal =
            Question::random(kind, Solver::Dave, Disks::capped(1001), &mut stream).unwrap_err();
        assert!(refusal.0.contains("1,000"));
    }
}

#[test]
fn the_words_of_each_kind() {
    let names = PegNames::letters();
    let four = Disks::capped(4);
    let caller = Tower {
        disks: 4,
        from: Peg::Source,
        to: Peg::Target,
    };
    let questions = [
        Question::count(Solver::Dave, four),
        Question::count(Solver::Earl, four),
        Question::call(caller, Which::Second),
        Question::nth_move(Solver::Dave, four, &11.into()),
        Question::next_move(Solver::Earl, four, &41.into()),
        Question::state(Solver::Dave, four, &11.into()),
        Question::state(Solver::Earl, four, &Step::ZERO),
        Question::earl(four, &6.into()),
        Question::left(crate::text::position::read("acba").unwrap()),
    ];
    let mut page = String::new();
    for question in questions.map(Result::unwrap) {
        page += &format!("# {}\n{}\n", question.title(), question.wording(&names));
        page += &format!("{}\n", question.form().how_to_type(&names));
        for entry in question.working(&names).entries {
            if let Entry::Column(column) = &entry {
                page += &format!("  ? {} [{}]\n", column.prompt, column.expected.show(&names));
            }
            page += &format!("  {}\n", entry.text());
        }
        page += &format!("  {}\n\n", question.answer().show(&names));
    }
    insta::assert_snapshot!(page);
}
