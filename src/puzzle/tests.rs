//! The formulas against plain simulations.

use std::collections::{HashMap, VecDeque};

use proptest::prelude::*;

use super::*;
use crate::testing::seeded;

/// The textbook recursion, noting each move with the call stack that made it.
fn recurse(solver: Solver, tower: Tower, stack: &mut Vec<Call>, log: &mut Vec<(Move, Vec<Call>)>) {
    let Tower { disks, from, to } = tower;
    if disks == 0 {
        return;
    }
    let via = from.third(to);
    let parts: &[(Peg, Peg)] = match solver {
        Solver::Dave => &[(from, via), (from, to), (via, to)],
        Solver::Earl => &[(from, to), (from, via), (to, from), (via, to), (from, to)],
    };
    for (part, &(from, to)) in parts.iter().enumerate() {
        // A carry counts as done as soon as it is made, and a call only once it has returned.
        stack.push(Call::of(tower, part + part % 2));
        if part % 2 == 1 {
            log.push((
                Move {
                    disk: Disk::above(disks - 1),
                    from,
                    to,
                },
                stack.clone(),
            ));
        } else {
            recurse(
                solver,
                Tower {
                    disks: disks - 1,
                    from,
                    to,
                },
                stack,
                log,
            );
        }
        stack.pop();
    }
}

fn all_positions(disks: Disks) -> Vec<Position> {
    (0..3usize.pow(disks.get()))
        .map(|code| {
            Position::from_pegs(
                (0..disks.get()).map(|place| Peg::ALL[code / 3usize.pow(place) % 3]),
            )
        })
        .collect()
}

fn neighbours(position: &Position, rules: Rules) -> Vec<Position> {
    let pairs = Peg::ALL
        .into_iter()
        .flat_map(|from| Peg::ALL.map(|to| (from, to)));
    let legal = pairs.filter_map(|(from, to)| rules.judge(from, to, |peg| position.top(peg)).ok());
    legal
        .map(|made| {
            let mut next = position.clone();
            next.apply(made);
            next
        })
        .collect()
}

fn distances(start: &Position, rules: Rules) -> HashMap<Position, u64> {
    let mut found = HashMap::from([(start.clone(), 0)]);
    let mut queue = VecDeque::from([(start.clone(), 0)]);
    while let Some((position, distance)) = queue.pop_front() {
        for next in neighbours(&position, rules) {
            found.entry(next.clone()).or_insert_with(|| {
                queue.push_back((next, distance + 1));
                distance + 1
            });
        }
    }
    found
}

#[test]
fn every_step_agrees_with_the_recursion_up_to_ten_disks() {
    for (solver, count) in Solver::BOTH
        .into_iter()
        .flat_map(|solver| (0..=10).map(move |n| (solver, n)))
    {
        let disks = Disks::capped(count);
        let mut log = Vec::new();
        recurse(
            solver,
            Tower {
                disks: count,
                from: Peg::Source,
                to: Peg::Target,
            },
            &mut Vec::new(),
            &mut log,
        );
        assert_eq!(solver.total(disks), Step::from(log.len() as u64));

        let mut board = Board::new(&Position::tower(disks, Peg::Source), solver.rules());
        assert_eq!(solver.position(disks, &Step::ZERO), Ok(board.position()));
        for (step, (made, stack)) in (1..).map(Step::from).zip(log) {
            assert_eq!(board.judge(made.from, made.to), Ok(made));
            board.apply(made);
            assert_eq!(solver.nth_move(disks, &step), Ok(made));
            assert_eq!(solver.position(disks, &step), Ok(board.position()));
            assert_eq!(CallStack::at_step(solver, disks, &step).calls(), stack);
            assert_eq!(solver.step_of(&board.position()), Some(step));
        }
    }
}

#[test]
fn dave_is_found_on_or_just_before_each_of_earls_steps() {
    for disks in (0..=7).map(Disks::capped) {
        let mut next = Step::ZERO;
        for step in (0..3u64.pow(disks.get())).map(Step::from) {
            let position = Solver::Earl.position_at(disks, &step);
            let met = Solver::Dave.position_at(disks, &next) == position;
            assert_eq!(Solver::Dave.step_of(&position), met.then(|| next.clone()));
            next = next.plus(&u64::from(met).into());
            assert_eq!(dave::last_step_before(&position), next.minus(&Step::ONE));
        }
    }
}

#[test]
fn routes_equal_breadth_first_search_up_to_five_disks() {
    for (rules, count) in [Rules::Any, Rules::Adjacent]
        .into_iter()
        .flat_map(|r| (0..=5).map(move |n| (r, n)))
    {
        for from in all_positions(Disks::capped(count)) {
            for (to, distance) in distances(&from, rules) {
                let route = Route::between(&from, &to, rules);
                assert_eq!(route.length(), &Step::from(distance), "{from} to {to}");
                let mut board = Board::new(&from, rules);
                let replay = route.inspect(|&made| {
                    assert_eq!(board.judge(made.from, made.to), Ok(made));
                    board.apply(made);
                });
                assert_eq!(replay.count() as u64, distance);
                assert_eq!(board.position(), to);
            }
        }
    }
}

#[test]
fn clockwise_routes_equal_breadth_first_search_up_to_seven_disks() {
    for (count, peg) in (0..=7).flat_map(|count| Peg::ALL.map(|peg| (count, peg))) {
        let positions = all_positions(Disks::capped(count));
        let mut before = HashMap::<Position, Vec<&Position>>::new();
        for position in &positions {
            for next in neighbours(position, Rules::Cyclic) {
                before.entry(next).or_default().push(position);
            }
        }
        // A clockwise move cannot be taken back, so the search runs backward from the goal.
        let goal = Position::tower(Disks::capped(count), peg);
        let mut left = HashMap::from([(&goal, 0u64)]);
        let mut queue = VecDeque::from([&goal]);
        while let Some(position) = queue.pop_front() {
            for &earlier in before.get(position).into_iter().flatten() {
                if !left.contains_key(earlier) {
                    left.insert(earlier, left[position] + 1);
                    queue.push_back(earlier);
                }
            }
        }
        for from in &positions {
            let mut route = Route::between(from, &goal, Rules::Cyclic);
            assert_eq!(route.length(), &Step::from(left[from]), "{from}");
            // The whole of every route would take long. Each first move is checked, and each small route.
            let moves = if count <= 4 { usize::MAX } else { 1 };
            let mut board = Board::new(from, Rules::Cyclic);
            for (made_so_far, made) in (1..).zip(route.by_ref().take(moves)) {
                assert_eq!(board.judge(made.from, made.to), Ok(made));
                board.apply(made);
                assert_eq!(left[&board.position()], left[from] - made_so_far);
            }
            assert_eq!(route.end_from(&board.position()), goal);
        }
    }
}

/// OEIS A005665 and A005666.
#[test]
fn clockwise_towers_take_the_published_numbers_of_moves() {
    let lengths = |to| {
        [1, 2, 3, 4, 5].map(|disks| {
            let from = Peg::Source;
            Route::of_tower(Tower { disks, from, to }, Rules::Cyclic).count()
        })
    };
    assert_eq!(lengths(Peg::Spare), [1, 5, 15, 43, 119]);
    assert_eq!(lengths(Peg::Target), [2, 7, 21, 59, 163]);
}

#[test]
fn the_middle_peg_takes_1_4_and_13_adjacent_moves() {
    let lengths = [1, 2, 3].map(Disks::capped).map(|disks| {
        Route::between(
            &Position::tower(disks, Peg::Source),
            &Position::tower(disks, Peg::Spare),
            Rules::Adjacent,
        )
        .count()
    });
    assert_eq!(lengths, [1, 4, 13]);
}

#[test]
fn the_map_draws_moves_as_neighbours_and_dave_as_one_side() {
    for disks in (1..=6).map(Disks::capped) {
        let mut seen = HashMap::new();
        for position in all_positions(disks) {
            let here = map::point(position.pegs());
            for next in neighbours(&position, Rules::Any) {
                let there = map::point(next.pegs());
                assert!(matches!(
                    (here.x.abs_diff(there.x), here.y.abs_diff(there.y)),
                    (2, 0) | (1, 1)
                ));
            }
            assert_eq!(seen.insert(here, position), None);
        }
        for step in 0..1u16 << disks.get() {
            let position = Solver::Dave.position_at(disks, &u64::from(step).into());
            assert_eq!(
                map::point(position.pegs()),
                map::Point { x: 2 * step, y: 0 }
            );
        }
    }
}

/// A move on a solver's route, at the sizes where machine integers end.
fn large_move(solver: Solver) -> impl Strategy<Value = (Disks, Step)> {
    let sizes = vec![
        31, 32, 33, 40, 41, 42, 63, 64, 65, 80, 81, 82, 127, 128, 129, 1000,
    ];
    (
        prop::sample::select(sizes),
        prop::collection::vec(any::<u8>(), 0..220),
    )
        .prop_map(move |(count, bytes)| {
            let disks = Disks::capped(count);
            let total = solver.total(disks);
            // Counted from the end, so that short byte strings give the largest steps.
            (
                disks,
                total.minus(&Step(dashu_int::UBig::from_le_bytes(&bytes) % &total.0)),
            )
        })
}

fn equivalent(disks: Disks, step: &Step) -> Step {
    earl::step_of(&Solver::Dave.position_at(disks, step))
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn a_move_leads_legally_from_one_step_to_the_next(
        (solver, (disks, step)) in prop_oneof![Just(Solver::Dave), Just(Solver::Earl)]
            .prop_flat_map(|solver| (Just(solver), large_move(solver)))
    ) {
        let made = solver.nth_move(disks, &step)?;
        let mut board = Board::new(&solver.position(disks, &step.minus(&Step::ONE))?, solver.rules());
        prop_assert_eq!(board.judge(made.from, made.to), Ok(made));
        board.apply(made);
        prop_assert_eq!(solver.position(disks, &step)?, board.position());
        prop_assert_eq!(solver.step_of(&board.position()), Some(step));
    }

    #[test]
    fn the_equivalent_is_symmetric_and_grows_by_the_cost_of_each_move((disks, step) in large_move(Solver::Dave)) {
        let here = equivalent(disks, &step);
        let mirrored = equivalent(disks, &Solver::Dave.total(disks).minus(&step));
        prop_assert_eq!(here.plus(&mirrored), Solver::Earl.total(disks));
        let cost = earl::cost_of(Solver::Dave.nth_move(disks, &step)?);
        prop_assert_eq!(equivalent(disks, &step.minus(&Step::ONE)).plus(&cost), here);
    }
}
