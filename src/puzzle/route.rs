//! Shortest routes between any two positions, produced a move at a time.

use dashu_int::UBig;

use super::{Disk, Move, Peg, Position, Rules, Step, earl};

/// The `disks` smallest disks going from one peg to another by the shortest way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Tower {
    pub disks: usize,
    pub from: Peg,
    pub to: Peg,
}

impl Tower {
    pub const fn spare(self) -> Peg {
        self.from.third(self.to)
    }

    /// The recursion itself: the smaller towers and single moves that carry this tower. A tower of
    /// no disks has none.
    pub fn parts(
        self,
        rules: Rules,
    ) -> impl DoubleEndedIterator<Item = Leg> + ExactSizeIterator + Clone + use<> {
        let (from, to, spare) = (self.from, self.to, self.spare());
        let (trips, count) = match rules {
            Rules::Any => (
                [(from, spare), (from, to), (spare, to), (to, to), (to, to)],
                3,
            ),
            Rules::Adjacent => (
                [
                    (from, to),
                    (from, spare),
                    (to, from),
                    (spare, to),
                    (from, to),
                ],
                5,
            ),
        };
        (0..if self.disks == 0 { 0 } else { count }).map(move |part| {
            let (from, to) = trips[part];
            match part % 2 {
                0 => Leg::tower(self.disks - 1, from, to),
                _ => Leg::disk(self.disks - 1, from, to),
            }
        })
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
    /// moves the largest disk once.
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
                (gather_adjacent(from, end), here.distance(&there))
            }
        };
        Self { rules, legs, left }
    }

    /// The route that carries a tower across. Under adjacent rules it runs between the outer pegs.
    pub fn of_tower(tower: Tower, rules: Rules) -> Self {
        Self {
            rules,
            legs: vec![Leg::Tower(tower)],
            left: tower_length(tower.disks, rules),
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
                    let length = tower_length(tower.disks, self.rules);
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
        self.legs.extend(tower.parts(self.rules).rev());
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

fn tower_length(disks: usize, rules: Rules) -> Step {
    Step::power(if rules == Rules::Any { 2 } else { 3 }, disks).minus(&Step::ONE)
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
        let (opening, opening_length) = gather(from, before);
        let (closing, closing_length) = gather(to, after);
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

/// The legs, last first, that bring disks (largest first) together on a peg, and their length.
fn gather(pegs: &[Peg], mut goal: Peg) -> (Vec<Leg>, Step) {
    let (mut legs, mut length) = (Vec::new(), UBig::ZERO);
    for (index, &peg) in (0..pegs.len()).rev().zip(pegs) {
        if peg != goal {
            let spare = peg.third(goal);
            legs.extend([Leg::tower(index, spare, goal), Leg::disk(index, peg, goal)]);
            length.set_bit(index);
            goal = spare;
        }
    }
    (legs, Step(length))
}

/// The legs, last first, that bring the disks together on an outer peg under adjacent rules.
fn gather_adjacent(position: &Position, mut goal: Peg) -> Vec<Leg> {
    let mut legs = Vec::new();
    for (disk, peg) in position.iter() {
        let (index, far) = (disk.index(), goal.mirrored());
        if peg != goal {
            legs.extend([
                Leg::tower(index, far, goal),
                Leg::disk(index, Peg::Spare, goal),
            ]);
        }
        if peg == far {
            legs.extend([
                Leg::tower(index, goal, far),
                Leg::disk(index, far, Peg::Spare),
            ]);
        } else if peg == Peg::Spare {
            goal = far;
        }
    }
    legs
}
