//! Shortest routes between any two positions, produced a move at a time.

use std::sync::LazyLock;

use dashu_int::UBig;

use super::{Disk, Disks, Move, Peg, Position, Rules, Step, earl};

/// The `disks` smallest disks going from one peg to another by the shortest way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Tower {
    pub disks: usize,
    pub from: Peg,
    pub to: Peg,
}

impl Tower {
    /// The whole puzzle.
    pub const fn usual(disks: Disks) -> Self {
        Self {
            disks: disks.count(),
            from: Peg::Source,
            to: Peg::Target,
        }
    }

    pub const fn spare(self) -> Peg {
        self.from.third(self.to)
    }

    /// The fewest moves that bring it across.
    pub fn length(self, rules: Rules) -> Step {
        static CYCLIC: LazyLock<Vec<[Step; 2]>> = LazyLock::new(|| {
            let count = Rules::MOST_CYCLIC_DISKS + 1;
            cyclic_lengths().take(count).collect()
        });
        let is_direct = rules.allows(self.from, self.to);
        match rules {
            Rules::Any => Step::power(2, self.disks).minus(&Step::ONE),
            // The tower on the middle peg lies halfway along Earl's route.
            Rules::Adjacent if is_direct => Step::power(3, self.disks).divided(2).0,
            Rules::Adjacent => Step::power(3, self.disks).minus(&Step::ONE),
            Rules::Cyclic => {
                let known = CYCLIC.get(self.disks).cloned();
                let lengths = known.or_else(|| cyclic_lengths().nth(self.disks));
                let [near, far] = lengths.unwrap_or_default();
                if is_direct { near } else { far }
            }
        }
    }
}

/// A stretch of a route.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Leg {
    Move(Move),
    Tower(Tower),
}

impl Leg {
    const fn disk(index: usize, from: Peg, to: Peg) -> Self {
        Self::Move(Move {
            disk: Disk::above(index),
            from,
            to,
        })
    }

    const fn tower(disks: usize, from: Peg, to: Peg) -> Self {
        Self::Tower(Tower { disks, from, to })
    }

    const fn reversed(self) -> Self {
        match self {
            Self::Move(made) => Self::Move(made.reversed()),
            Self::Tower(Tower { disks, from, to }) => Self::tower(disks, to, from),
        }
    }
}

/// A shortest route. It holds a few legs a disk, however long it is.
#[derive(Clone, Debug)]
pub(crate) struct Route {
    rules: Rules,
    /// The next leg is last.
    legs: Vec<Leg>,
    /// Under adjacent rules the legs run on past the goal, to the end of Earl's route.
    left: Step,
}

impl Route {
    /// Both positions have the same number of disks. Of two shortest routes, this is the one that
    /// moves the largest disk once. Under cyclic rules `to` has to be a tower.
    pub fn between(from: &Position, to: &Position, rules: Rules) -> Self {
        let (legs, left) = match rules {
            Rules::Any => free_route(from.pegs(), to.pegs()),
            // The positions form one line, Earl's route, so the only choice is the direction.
            Rules::Adjacent => {
                let (here, there) = (earl::step_of(from), earl::step_of(to));
                let end = if here < there {
                    Peg::Target
                } else {
                    Peg::Source
                };
                (gather(from.pegs(), end, rules), here.distance(&there))
            }
            Rules::Cyclic => {
                let goal = to.tower_peg().unwrap_or(Peg::Target);
                let legs = gather(from.pegs(), goal, rules);
                let mut length = Step::ZERO;
                for leg in &legs {
                    length = length.plus(&match *leg {
                        Leg::Move(_) => Step::ONE,
                        Leg::Tower(tower) => tower.length(rules),
                    });
                }
                (legs, length)
            }
        };
        Self { rules, legs, left }
    }

    /// The route that brings every disk to `peg`.
    pub fn to_peg(from: &Position, peg: Peg, rules: Rules) -> Self {
        Self::between(from, &Position::tower(from.disks(), peg), rules)
    }

    /// The route that brings a tower across.
    pub fn of_tower(tower: Tower, rules: Rules) -> Self {
        Self {
            rules,
            legs: vec![Leg::Tower(tower)],
            left: tower.length(rules),
        }
    }

    pub const fn rules(&self) -> Rules {
        self.rules
    }

    /// The moves that are still to come.
    pub const fn length(&self) -> &Step {
        &self.left
    }

    /// Ends the route after at most `count` more moves.
    pub fn truncate(&mut self, count: &Step) {
        self.left = count.min(&self.left).clone();
    }

    /// The next move of a disk larger than `disk` that the route has already planned.
    pub fn next_larger(&self, disk: Disk) -> Option<Move> {
        self.legs.iter().rev().find_map(|leg| match leg {
            Leg::Move(planned) if planned.disk > disk => Some(*planned),
            _ => None,
        })
    }

    /// The next move, or a whole tower of at most `largest` disks.
    pub fn next_leg(&mut self, largest: usize) -> Option<Leg> {
        while !self.left.is_zero() {
            match self.legs.pop()? {
                Leg::Tower(Tower { disks: 0, .. }) => {}
                Leg::Tower(tower) if tower.disks > largest => self.split(tower),
                Leg::Tower(tower) => {
                    let length = tower.length(self.rules);
                    if length <= self.left {
                        self.left.0 -= length.0;
                        return Some(Leg::Tower(tower));
                    }
                    self.split(tower);
                }
                leg @ Leg::Move(_) => {
                    self.left.0 -= UBig::ONE;
                    return Some(leg);
                }
            }
        }
        None
    }

    /// The position in which the route ends, given the one in which it starts.
    pub fn end_from(mut self, start: &Position) -> Position {
        let mut position = start.clone();
        while let Some(leg) = self.next_leg(usize::MAX) {
            match leg {
                Leg::Move(made) => position.apply(made),
                Leg::Tower(tower) => position.gather(tower.disks, tower.to),
            }
        }
        position
    }

    fn split(&mut self, tower: Tower) {
        let first = self.legs.len();
        self.legs.extend(tower.parts(self.rules));
        self.legs[first..].reverse();
    }
}

impl Iterator for Route {
    type Item = Move;

    fn next(&mut self) -> Option<Move> {
        match self.next_leg(0)? {
            Leg::Move(made) => Some(made),
            Leg::Tower(_) => None,
        }
    }
}

/// The moves of a tower that goes one peg clockwise, and of one that goes two, for 0 disks, 1 disk and
/// so on. They are the lengths of Dave's three lines and of Earl's five.
fn cyclic_lengths() -> impl Iterator<Item = [Step; 2]> {
    std::iter::successors(Some([Step::ZERO; 2]), |[near, far]| {
        let next_near = far.times(2).plus(&Step::ONE);
        let next_far = next_near.plus(near).plus(&Step::ONE);
        Some([next_near, next_far])
    })
}

/// The largest disk that must move goes either straight there or by way of the third peg. The
/// second is sometimes shorter: `133` to `311` takes 5 moves that way, and 7 the first.
fn free_route(from: &[Peg], to: &[Peg]) -> (Vec<Leg>, Step) {
    let Some(settled) = from.iter().zip(to).position(|(a, b)| a != b) else {
        return (Vec::new(), Step::ZERO);
    };
    let (here, there) = (from[settled], to[settled]);
    let (from, to) = (&from[settled + 1..], &to[settled + 1..]);
    let (rest, spare) = (from.len(), here.third(there));

    let join = |before: Peg, middle: &[Leg], middle_length: Step, after: Peg| {
        let (opening, opening_length) = gather_freely(from, before);
        let (closing, closing_length) = gather_freely(to, after);
        let closing = closing.into_iter().rev().map(Leg::reversed);
        let legs: Vec<Leg> = closing
            .chain(middle.iter().rev().copied())
            .chain(opening)
            .collect();
        (
            legs,
            opening_length.plus(&middle_length).plus(&closing_length),
        )
    };
    let once = join(spare, &[Leg::disk(rest, here, there)], Step::ONE, spare);
    let detour = [
        Leg::disk(rest, here, spare),
        Leg::tower(rest, there, here),
        Leg::disk(rest, spare, there),
    ];
    let twice = join(there, &detour, Step::power(2, rest).plus(&Step::ONE), here);
    if twice.1 < once.1 { twice } else { once }
}

/// [`gather`] under the free rules, with the length: each disk that moves adds its own bit.
fn gather_freely(pegs: &[Peg], goal: Peg) -> (Vec<Leg>, Step) {
    let legs = gather(pegs, goal, Rules::Any);
    let mut length = UBig::ZERO;
    for leg in &legs {
        if let Leg::Move(made) = leg {
            length.set_bit(made.disk.index());
        }
    }
    (legs, Step(length))
}

/// The legs, last first, that bring disks (largest first) together on a peg. A disk that is out of
/// place goes as if it were the bottom of a tower, whose first part gives the smaller disks their goal.
fn gather(pegs: &[Peg], mut goal: Peg, rules: Rules) -> Vec<Leg> {
    let mut legs = Vec::new();
    for (smaller, &peg) in (0..pegs.len()).rev().zip(pegs) {
        if peg == goal {
            continue;
        }
        let tower = Tower {
            disks: smaller + 1,
            from: peg,
            to: goal,
        };
        let mut parts = tower.parts(rules);
        if let Some(Leg::Tower(aside)) = parts.next() {
            goal = aside.to;
        }
        let first = legs.len();
        legs.extend(parts);
        legs[first..].reverse();
    }
    legs
}
