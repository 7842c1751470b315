//! Finds the function that solves the tower, and what its parameters mean.

use std::ptr;

use super::{Call, Carry, Event, Function, Moment, Moves, Trace, source::Body};
use crate::puzzle::{Leg, Peg, Tower};

/// A program's recursive function, with any that it takes turns with.
pub struct Solver<'a> {
    /// The call that has to move the whole tower.
    pub first: Call<'a>,
    functions: Vec<&'a Function>,
    /// The index of the parameter for the number of disks.
    size: usize,
}

/// The indices of the parameters for the source and the target.
#[derive(Clone, Copy)]
pub struct Roles([usize; 2]);

/// One thing that a call does, itself or through a helper such as `print_move`.
#[derive(Clone, Copy)]
pub struct Step<'a> {
    /// The call's own step, which may be the start of a helper.
    pub own: Moment,
    pub moment: Moment,
    pub deed: Deed<'a>,
}

#[derive(Clone, Copy)]
pub enum Deed<'a> {
    Call(Call<'a>),
    /// With its index among all of the run's.
    Carry(usize, Carry),
    Error,
}

impl<'a> Solver<'a> {
    /// It has room for the disks and two pegs. It calls itself, unless we made its first call.
    pub fn of(trace: &'a Trace) -> Option<Self> {
        let body = |function| Body::of(trace, function);
        let roomy = || trace.functions.iter().filter(|it| it.parameters.len() >= 3);
        let ours = trace.calls().next().filter(|call| call.line().is_none());
        let recursive = roomy().filter(|&it| body(it).calls(it));
        let main = recursive.min_by_key(|&it| body(it).counter().is_none());
        let main = main.or(ours.map(Call::function))?;
        let is_partner = |other: &&'a Function| {
            other.parameters == main.parameters
                && body(other).calls(main)
                && body(main).calls(other)
        };
        let functions = Vec::from_iter(roomy().filter(is_partner).chain([main]));
        let is_first = |call: &Call| functions.iter().any(|&it| ptr::eq(it, call.function()));
        let first = trace.calls().find(is_first)?;
        let number = first.arguments().position(|it| it.parse::<i64>().is_ok());
        let size = body(main).counter().or(number)?;
        (main.parameters.len() >= 3).then_some(Self {
            first,
            functions,
            size,
        })
    }

    pub fn owns(&self, call: Call) -> bool {
        self.functions
            .iter()
            .any(|&it| ptr::eq(it, call.function()))
    }

    /// The number of disks that a call is for, which a slip can make negative.
    pub fn size(&self, call: Call) -> Option<i64> {
        call.arguments().nth(self.size)?.parse().ok()
    }

    pub fn size_name(&self) -> &'a str {
        &self.first.function().parameters[self.size]
    }

    /// A call's arguments other than its size, with their indices.
    pub fn others(&self, call: Call<'a>) -> impl Iterator<Item = (usize, &'a str)> + use<'a> {
        let size = self.size;
        call.arguments()
            .enumerate()
            .filter(move |&(index, _)| index != size)
    }

    /// The first three pegs that a call is given by name, each with the index of its parameter.
    pub fn pegs(&self, call: Call<'a>, moves: &Moves) -> Vec<(usize, Peg)> {
        let named = |(index, argument)| Some((index, moves.peg_named(argument)?));
        self.others(call).filter_map(named).take(3).collect()
    }

    /// Supposing that the first call is for this tower. None where pegs are lists, for example.
    pub fn roles(&self, tower: Tower, moves: &Moves) -> Option<Roles> {
        let pegs = self.pegs(self.first, moves);
        let index_of = |peg| Some(pegs.iter().find(|it| it.1 == peg)?.0);
        Some(Roles([index_of(tower.from)?, index_of(tower.to)?]))
    }

    /// What a call's arguments ask of it.
    pub fn task(&self, call: Call, roles: Roles, moves: &Moves) -> Option<Tower> {
        let [from, to] = roles
            .0
            .map(|index| moves.peg_named(call.arguments().nth(index)?));
        Some(Tower {
            disks: self.size(call)?.try_into().ok()?,
            from: from?,
            to: to?,
        })
    }

    pub fn steps(&self, call: Call<'a>, moves: &Moves) -> Vec<Step<'a>> {
        let (trace, mut steps) = (call.trace(), Vec::new());
        for own in call.steps() {
            let mut moment = own;
            let last = match trace.event(own) {
                Event::Call(inner) => inner.last(),
                _ => own,
            };
            while moment <= last {
                let mut add = |deed| steps.push(Step { own, moment, deed });
                match trace.event(moment) {
                    Event::Call(inner) if self.owns(inner) => {
                        add(Deed::Call(inner));
                        moment = inner.last();
                    }
                    Event::Error(_) | Event::Stopped(_) => add(Deed::Error),
                    _ => moves
                        .carries_at(moment)
                        .for_each(|(index, it)| add(Deed::Carry(index, it))),
                }
                moment.0 += 1;
            }
        }
        steps
    }

    /// The tower that the function was written for, if it is not the task's: the first call may
    /// have its pegs in the wrong order. One disk cannot tell that from a wrong move, but three can.
    pub fn other_tower(&self, moves: &Moves) -> Option<Tower> {
        let between = |from, to| Tower {
            from,
            to,
            ..moves.tower
        };
        let (start, end) = (moves.carries.first()?.1, moves.carries.last()?.1);
        let whole = between(start.from, end.to);
        if whole.from != whole.to && moves.between(whole.from, whole.to).is_shortest() {
            return (whole != moves.tower).then_some(whole);
        }
        // With a second slip it solves nothing, but most of its lines still agree with its move.
        let own = self
            .steps(self.first, moves)
            .into_iter()
            .find_map(|step| match step.deed {
                Deed::Carry(_, it) if it.from != it.to => Some(between(it.from, it.to)),
                _ => None,
            })?;
        (self.agreement(own, moves) > self.agreement(moves.tower, moves)).then_some(own)
    }

    /// How many steps of the first call and of a base case are right, if the first is for this tower.
    fn agreement(&self, tower: Tower, moves: &Moves) -> usize {
        let Some(roles) = self.roles(tower, moves) else {
            return 0;
        };
        let is_base = |call: &Call| self.owns(*call) && !call.children().any(|it| self.owns(it));
        let base = self.first.trace().calls().find(is_base);
        let mut count = 0;
        for call in [self.first].into_iter().chain(base) {
            let task = self.task(call, roles, moves);
            let Some(task) = task.filter(|it| it.disks > 0 && it.from != it.to) else {
                continue;
            };
            let legs = task.parts(moves.rules);
            let mut towers = legs.clone().filter(|leg| matches!(leg, Leg::Tower(_)));
            let mut own_moves = legs.filter(|leg| matches!(leg, Leg::Move(_)));
            for step in self.steps(call, moves) {
                count += usize::from(match step.deed {
                    Deed::Call(inner) => towers.next().is_some_and(|leg| {
                        Some(leg) == self.task(inner, roles, moves).map(Leg::Tower)
                    }),
                    Deed::Carry(_, it) => own_moves.next().map(ends) == Some([it.from, it.to]),
                    Deed::Error => false,
                });
            }
        }
        count
    }
}

/// Where it starts and ends.
pub const fn ends(leg: Leg) -> [Peg; 2] {
    match leg {
        Leg::Move(it) => [it.from, it.to],
        Leg::Tower(it) => [it.from, it.to],
    }
}
