//! Finds the function that solves the tower, and what its parameters mean.

use std::{collections::HashSet, ptr};

use super::{
    Call, Carry, Event, Function, Line, Moment, Moves, Trace,
    source::{Body, Statement},
};
use crate::puzzle::{Leg, Peg, Tower};

const SPARE_NAMES: [&str; 7] = ["aux", "buf", "help", "spare", "temp", "tmp", "via"];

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
pub struct Roles(pub [usize; 2]);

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
    /// The run ends here. A helper that keeps the piles fails when it is asked for a wrong move,
    /// and then this is the move.
    Error(Option<Carry>),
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
            other.parameters.len() == main.parameters.len()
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

    /// The first call, and its calls of the solver at any depth.
    pub fn calls(&self) -> impl Iterator<Item = Call<'a>> {
        let calls = self.first.trace().calls();
        calls.filter(|&it| self.owns(it) && it.start() <= self.first.last())
    }

    /// Whether it calls itself on more than one line.
    pub fn branches(&self) -> bool {
        let function = self.first.function();
        Body::of(self.first.trace(), function)
            .calls_of(function)
            .count()
            > 1
    }

    /// Whether each peg's parameter means the same in all its functions. Of two with `(n, a, b, c)`,
    /// one may go to `b` and the other to `c`, so it takes a name such as `spare` to tell.
    pub fn has_one_order(&self) -> bool {
        let own = self.first.function();
        let names_spare = own.parameters.iter().any(|name| is_spare(name));
        let agrees =
            |it: &&Function| *it == own || (names_spare && it.parameters == own.parameters);
        self.functions.iter().all(agrees)
    }

    /// Whether the program goes on to another tower, as one that shows several sizes does.
    pub fn is_called_again(&self) -> bool {
        let last = self.first.trace().calls().rfind(|&it| self.owns(it));
        last.is_some_and(|it| it.start() > self.first.last())
    }

    /// The line with the first call. A generator's call is recorded where it is first asked for a move.
    pub fn first_line(&self) -> Option<Line> {
        let statement = Statement::at(self.first.trace(), self.first.line()?);
        statement
            .calls(self.first.function())
            .then_some(statement.line)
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

    /// Supposing that a call goes between these pegs. None where pegs are lists, for example.
    pub fn roles_in(&self, call: Call<'a>, [from, to]: [Peg; 2], moves: &Moves) -> Option<Roles> {
        let pegs = self.pegs(call, moves);
        let index_of = |peg| Some(pegs.iter().find(|it| it.1 == peg)?.0);
        Some(Roles([index_of(from)?, index_of(to)?]))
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
                    Event::Error(_) | Event::Stopped(_) => {
                        add(Deed::Error(moves.given_to_helper(trace, own)))
                    }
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
        if let [(_, first), .., (_, last)] = moves.carries[..]
            && first.from != last.to
            && let whole = moves.between(first.from, last.to)
            && (whole.is_shortest() || moves.renamed(whole.tower).is_shortest())
        {
            return (whole.tower != moves.tower).then_some(whole.tower);
        }
        if !self.has_one_order() {
            return None;
        }
        // With a second slip it solves nothing, but most of its lines still agree with its move.
        let mut calls = self.calls();
        let own = calls.find_map(|call| self.by_own_move(call, moves))?;
        (self.agreement(own, moves) > self.agreement(moves.tower, moves)).then_some(own)
    }

    /// Where the pegs' names have no order: the tower that most lines agree with.
    pub fn likeliest_tower(&self, moves: &Moves) -> Tower {
        if self.pegs(self.first, moves).len() < 3 {
            return moves.tower;
        }
        let pairs = Peg::ALL
            .into_iter()
            .flat_map(|from| Peg::ALL.map(|to| (from, to)));
        let towers = pairs.map(|(from, to)| Tower {
            from,
            to,
            ..moves.tower
        });
        // Of equals, the last is taken.
        let towers = towers
            .filter(|it| it.from != it.to)
            .chain([self.other_tower(moves).unwrap_or(moves.tower)]);
        // Two wrong pegs in a move can be as likely as two in a call. Then a parameter's name decides.
        let names_spare = |tower: Tower| {
            moves
                .parameter_for(self.first, tower.spare())
                .is_some_and(is_spare)
        };
        let likeliest = towers.max_by_key(|&it| (self.agreement(it, moves), names_spare(it)));
        likeliest.unwrap_or(moves.tower)
    }

    /// The first call's tower, if the source and target are the parameters that this call's move has.
    fn by_own_move(&self, call: Call<'a>, moves: &Moves) -> Option<Tower> {
        let Carry { from, to, .. } = self
            .steps(call, moves)
            .iter()
            .find_map(|it| it.deed.carry())?;
        let roles = self.roles_in(call, [from, to], moves)?;
        self.task(self.first, roles, moves)
            .filter(|it| it.from != it.to)
    }

    /// How many lines are right, if the first call is for this tower.
    fn agreement(&self, tower: Tower, moves: &Moves) -> usize {
        let mut lines = HashSet::new();
        // A call for one disk may run other lines than the first call.
        let smallest = self.calls().find(|&it| self.size(it) == Some(1));
        for call in [self.first].into_iter().chain(smallest) {
            let roles = self.roles_in(self.first, [tower.from, tower.to], moves);
            let task_of = |call| self.task(call, roles?, moves);
            let Some(task) = task_of(call).filter(|it| it.disks > 0 && it.from != it.to) else {
                continue;
            };
            let legs = task.parts(moves.rules);
            let mut towers = legs.clone().filter(|leg| matches!(leg, Leg::Tower(_)));
            let mut own_moves = legs.filter(|leg| matches!(leg, Leg::Move(_)));
            for step in self.steps(call, moves) {
                let (due, pegs) = match step.deed {
                    Deed::Call(inner) => {
                        let is_move = task.disks > 2 && self.size(inner) == Some(1);
                        let due = if is_move {
                            own_moves.next()
                        } else {
                            towers.next()
                        };
                        (due, task_of(inner).map(|it| [it.from, it.to]))
                    }
                    deed => (own_moves.next(), deed.carry().map(|it| [it.from, it.to])),
                };
                if pegs.is_some() && due.map(ends) == pegs {
                    lines.insert(call.trace().line(step.own));
                }
            }
        }
        lines.len()
    }
}

impl Deed<'_> {
    /// The move that it makes or tries.
    pub const fn carry(self) -> Option<Carry> {
        match self {
            Self::Call(_) => None,
            Self::Carry(_, carry) => Some(carry),
            Self::Error(carry) => carry,
        }
    }
}

fn is_spare(name: &str) -> bool {
    SPARE_NAMES.iter().any(|start| name.starts_with(start))
}

/// Where it starts and ends.
pub const fn ends(leg: Leg) -> [Peg; 2] {
    match leg {
        Leg::Move(it) => [it.from, it.to],
        Leg::Tower(it) => [it.from, it.to],
    }
}
