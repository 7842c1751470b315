//! The puzzle played a move at a time, with none of the program's formulas.

use std::collections::{HashMap, VecDeque};

use crate::puzzle::{Peg, Solver, Tower};

/// A peg for each disk, largest first.
pub type Pegs = Vec<Peg>;

pub struct Played {
    /// The position at each step.
    pub positions: Vec<Pegs>,
    /// The disk, from and to of each move.
    pub moves: Vec<(usize, Peg, Peg)>,
    /// Dave's calls, each with the steps at which it begins and ends, in the order they return.
    pub calls: Vec<(Tower, usize, usize)>,
}

impl Played {
    pub fn new(solver: Solver, disks: usize, target: Peg) -> Self {
        let mut played = Self {
            positions: vec![vec![Peg::Source; disks]],
            moves: Vec::new(),
            calls: Vec::new(),
        };
        played.tower(solver, disks, Peg::Source, target);
        played
    }

    fn tower(&mut self, solver: Solver, disks: usize, from: Peg, to: Peg) {
        let start = self.moves.len();
        let spare = from.third(to);
        if disks > 0 && solver == Solver::Dave {
            self.tower(solver, disks - 1, from, spare);
            self.carry(disks, from, to);
            self.tower(solver, disks - 1, spare, to);
        } else if disks > 0 {
            self.tower(solver, disks - 1, from, to);
            self.carry(disks, from, spare);
            self.tower(solver, disks - 1, to, from);
            self.carry(disks, spare, to);
            self.tower(solver, disks - 1, from, to);
        }
        self.calls
            .push((Tower { disks, from, to }, start, self.moves.len()));
    }

    fn carry(&mut self, disk: usize, from: Peg, to: Peg) {
        let mut pegs = self.positions.last().unwrap().clone();
        let place = pegs.len() - disk;
        assert_eq!(std::mem::replace(&mut pegs[place], to), from);
        self.positions.push(pegs);
        self.moves.push((disk, from, to));
    }

    pub fn step_of(&self, pegs: &[Peg]) -> usize {
        self.positions.iter().position(|at| at == pegs).unwrap()
    }
}

/// The fewest moves from each position to a tower on `goal`, by breadth-first search.
pub fn distances(disks: usize, goal: Peg) -> HashMap<Pegs, usize> {
    let mut found = HashMap::from([(vec![goal; disks], 0)]);
    let mut queue = VecDeque::from([vec![goal; disks]]);
    while let Some(pegs) = queue.pop_front() {
        for place in 0..disks {
            let smaller = &pegs[place + 1..];
            for to in Peg::ALL {
                let mut next = pegs.clone();
                next[place] = to;
                let is_legal = !smaller.contains(&pegs[place]) && !smaller.contains(&to);
                if is_legal && !found.contains_key(&next) {
                    found.insert(next.clone(), found[&pegs] + 1);
                    queue.push_back(next);
                }
            }
        }
    }
    found
}
