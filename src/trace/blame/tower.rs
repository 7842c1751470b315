//! Blames a solver by the board. Up to its first wrong move, a run is the shortest solution, so it
//! is known what each call has to do, and at which move.

use super::{Blame, Cause, brief, sizes};
use crate::{
    puzzle::{Disks, Leg, Move, Peg, Route, Tower},
    trace::{
        Call, Carry, Event, Line, Moment, Moves, Solver, Trace,
        solver::{Deed, Roles, Step, ends},
        source::Statement,
    },
};

impl Blame {
    /// None if the run ends by itself with the shortest solution. Give it the smallest tower that fails.
    pub fn of_tower(trace: &Trace, moves: &Moves) -> Option<Self> {
        let ending = Self::of_ending(trace);
        if moves.is_shortest() && ending.is_none() {
            return None;
        }
        let route = Route::of_tower(moves.tower, moves.rules);
        let is_made = |&(index, due): &_| moves.get(index).is_some_and(|(_, made)| made == due);
        let right = route.enumerate().take_while(is_made).count();
        // A tall tower may be right as far as it could be kept.
        let is_cut_short = ending.as_ref().is_some_and(|it| it.cause == Cause::Stopped);
        if is_cut_short && right == moves.carries.len() {
            return ending;
        }
        let found = Solver::of(trace).and_then(|solver| {
            let roles = solver.roles_in(solver.first, [moves.tower.from, moves.tower.to], moves);
            Inquiry {
                trace,
                moves,
                solver,
                roles,
                right,
            }
            .first_fault()
        });
        found
            .or(ending)
            .or_else(|| Some(by_the_list(trace, moves, right)))
    }

    /// The function moves `other`, and not the tower of the task.
    pub fn of_first_call(solver: &Solver, moves: &Moves, other: Tower) -> Self {
        let (call, task) = (solver.first, moves.tower);
        let way = |it: Tower| {
            format!(
                "from {} to {}",
                peg(moves, call, it.from),
                peg(moves, call, it.to)
            )
        };
        let words = format!(
            "calls {}, which sends the tower {}. It has to go from {} to {}, so look at the order of the pegs in this call.",
            brief(call),
            way(other),
            &moves.names[task.from],
            &moves.names[task.to]
        );
        Self::on(call.line(), call, call.start(), Cause::FirstCall, &words)
    }
}

/// `A (here)`.
fn peg(moves: &Moves, call: Call, peg: Peg) -> String {
    match moves.parameter_for(call, peg) {
        Some(parameter) => format!("{} ({parameter})", &moves.names[peg]),
        None => moves.names[peg].to_owned(),
    }
}

/// All that can be said where no line is sure. The first `right` moves are right.
fn by_the_list(trace: &Trace, moves: &Moves, right: usize) -> Blame {
    let way = |from, to| format!("from {} to {}", &moves.names[from], &moves.names[to]);
    let due = Route::of_tower(moves.tower, moves.rules).nth(right);
    let due = due.map(|Move { disk, from, to }| format!("disk {disk} has to go {}", way(from, to)));
    let (moment, cause, words) = match (moves.carries.get(right), due) {
        (Some(&(moment, it)), due) => {
            let due = due.unwrap_or("the tower is already across".to_owned());
            let disk = it
                .disk
                .map_or("a disk".to_owned(), |disk| format!("disk {disk}"));
            let words = format!(
                "Move {} takes {disk} {}, but {due}.",
                right + 1,
                way(it.from, it.to)
            );
            (moment, Cause::WrongMove, words)
        }
        (None, _) if right == 0 => {
            let words = "It prints no move. Print each move, with the peg that it leaves and the peg that it reaches.";
            (trace.end(), Cause::NoMoves, words.to_owned())
        }
        (None, due) => {
            let words = format!(
                "It stops after move {right}, when {}.",
                due.unwrap_or_default()
            );
            (trace.end(), Cause::WrongOrder, words)
        }
    };
    Blame::new(None, trace.call_at(moment), moment, cause, words)
}

struct Inquiry<'a> {
    trace: &'a Trace,
    moves: &'a Moves,
    solver: Solver<'a>,
    roles: Option<Roles>,
    /// How many moves the run makes before it leaves the shortest solution.
    right: usize,
}

/// A call that is known to go wrong, and what it has to do.
#[derive(Clone, Copy)]
struct Suspect<'a> {
    call: Call<'a>,
    tower: Tower,
}

impl<'a> Inquiry<'a> {
    fn first_fault(&self) -> Option<Blame> {
        let (first, moves) = (self.solver.first, self.moves);
        if let Some(blame) = self
            .wrong_start()
            .or_else(|| sizes::first_fault(&self.solver, moves))
        {
            return Some(blame);
        }
        // A call for a disk has returned, and no move is out: they may be collected, to be printed
        // later. Typed code has no such way.
        let has_returned = |call: Call| {
            self.solver.owns(call) && self.solver.size(call) > Some(0) && call.end().is_some()
        };
        let is_typed = first.line().is_none() && self.trace.output().next().is_none();
        if moves.carried_by(first.last()) == 0 && !is_typed && self.trace.calls().any(has_returned)
        {
            return self.by_arguments();
        }
        let mut suspect = Suspect {
            call: first,
            tower: moves.tower,
        };
        loop {
            let end = self
                .start(suspect.call)
                .saturating_add(self.length(Leg::Tower(suspect.tower)));
            let steps = self.solver.steps(suspect.call, moves);
            let Some(&step) = steps.iter().find(|step| !self.is_right(suspect, step, end)) else {
                return self.unfinished(suspect, end);
            };
            let due = self.due(suspect, step);
            suspect = match step.deed {
                Deed::Call(call) => match due.map(tower_of) {
                    Some(tower) if self.is_asked(call, tower) => Suspect { call, tower },
                    _ => return self.wrong_call(suspect, step, call, due),
                },
                Deed::Carry(_, carry) => return Some(self.wrong_move(suspect, step, carry, due)),
                Deed::Error(carry) => {
                    let carry = carry.filter(|it| !is_due(*it, due))?;
                    return Some(self.wrong_move(suspect, step, carry, due));
                }
            };
        }
    }

    /// A first call that no function could make right.
    fn wrong_start(&self) -> Option<Blame> {
        let (call, disks) = (self.solver.first, self.moves.tower.disks);
        let size = self.solver.size(call)?;
        let words = if size != disks as i64 {
            let name = self.solver.size_name();
            format!(
                "starts with {name} = {size}, but the number that the program is given is {disks}."
            )
        } else {
            let twice = self.repeated_peg(call)?;
            format!(
                "passes {} twice. The three pegs have to differ.",
                &self.moves.names[twice]
            )
        };
        Some(Blame::on(
            call.line(),
            call,
            call.start(),
            Cause::FirstCall,
            &words,
        ))
    }

    /// Where the moves are collected and printed later, only the calls' pegs can be checked.
    fn by_arguments(&self) -> Option<Blame> {
        self.moves.carries.first()?;
        let mut calls = self.trace.calls().filter(|call| self.solver.owns(*call));
        calls.find_map(|call| {
            let tower = self
                .task(call)
                .filter(|it| it.disks > 1 && it.from != it.to)?;
            let steps = self.solver.steps(call, self.moves);
            let mut legs = Vec::from_iter(tower.parts(self.moves.rules));
            if steps.len() < legs.len() {
                legs.retain(|leg| matches!(leg, Leg::Tower(_)));
            }
            let wrong = |(&step, &due): (&Step<'a>, &Leg)| match step.deed {
                Deed::Call(it) if !self.is_asked(it, tower_of(due)) => Some((step, it, due)),
                _ => None,
            };
            // The calls may be made in another order than their moves are joined in.
            steps.iter().zip(legs.iter().rev()).find_map(wrong)?;
            let (step, inner, due) = steps.iter().zip(&legs).find_map(wrong)?;
            self.wrong_call(Suspect { call, tower }, step, inner, Some(due))
        })
    }

    /// `end` is the count of moves at which the suspect's work is done.
    fn is_right(&self, suspect: Suspect, step: &Step<'a>, end: usize) -> bool {
        let call = match step.deed {
            Deed::Call(call) => call,
            Deed::Carry(index, _) => return index < self.right.min(end),
            Deed::Error(_) => return false,
        };
        let done = self.moves.carried_by(call.last());
        let task = self.task(call).map(Leg::Tower).or(self.due(suspect, *step));
        let length = match self.solver.size(call) {
            Some(..=0) => Some(0),
            _ => task.map(|leg| self.length(leg)),
        };
        call.end().is_some()
            && done <= self.right.min(end)
            && length == Some(done - self.start(call))
    }

    /// The part of the suspect's work that comes next, unless it is halfway through one, or done.
    fn due(&self, suspect: Suspect, step: Step) -> Option<Leg> {
        let made = match step.deed {
            Deed::Carry(index, _) => index,
            _ => self.moves.carried_by(step.moment),
        };
        let mut at = self.start(suspect.call);
        for leg in suspect.tower.parts(self.moves.rules) {
            let length = self.length(leg);
            if at == made && length > 0 {
                return Some(leg);
            }
            at = at.saturating_add(length);
        }
        None
    }

    /// Whether a call's arguments ask for this tower, and leave it a spare.
    fn is_asked(&self, call: Call<'a>, tower: Tower) -> bool {
        self.task(call) == Some(tower) && (tower.disks == 1 || self.repeated_peg(call).is_none())
    }

    fn wrong_call(
        &self,
        suspect: Suspect<'a>,
        step: Step,
        call: Call<'a>,
        due: Option<Leg>,
    ) -> Option<Blame> {
        let asked = self.task(call).or_else(|| self.shown_task(call))?;
        let name = |it| peg(self.moves, suspect.call, it);
        let largest = suspect.tower.disks;
        let (disks, it, is) = match asked.disks {
            1 => ("the smaller disk".to_owned(), "It", "it is"),
            count => (format!("the {count} smaller disks"), "They", "they are"),
        };
        let (cause, words) = match due {
            // A crash in a call for no disks is that line's own.
            _ if asked.disks == 0 => return None,
            Some(Leg::Tower(due)) if asked.disks != due.disks || asked.from != due.from => {
                let words = match asked.disks == due.disks {
                    true => format!(
                        "takes {disks} from {}, but {is} on {}.",
                        name(asked.from),
                        name(due.from)
                    ),
                    false => format!(
                        "asks for {}, but {}.",
                        Disks::capped(asked.disks),
                        self.duty(suspect, Leg::Tower(due))
                    ),
                };
                (Cause::WrongCall, words)
            }
            Some(Leg::Tower(due)) if asked.to != due.to => {
                let is_last = due.to == suspect.tower.to
                    && (due.from != suspect.tower.from
                        || self.start(call) > self.start(suspect.call));
                let why = match is_last {
                    true => format!(
                        "{it} must end on top of disk {largest}, on {}.",
                        name(due.to)
                    ),
                    false => format!(
                        "{it} must wait on {}, out of the way of disk {largest}.",
                        name(due.to)
                    ),
                };
                (
                    Cause::WrongCall,
                    format!("sends {disks} to {}. {why}", name(asked.to)),
                )
            }
            Some(Leg::Tower(due)) => {
                let twice = name(self.repeated_peg(call)?);
                let words = format!(
                    "passes {twice} twice. {it} need the third peg, {}, as a spare.",
                    name(due.spare())
                );
                (Cause::WrongCall, words)
            }
            Some(leg) => {
                let (from, to) = (name(asked.from), name(asked.to));
                let words = format!(
                    "calls for {} from {from} to {to}, but {}.",
                    Disks::capped(asked.disks),
                    self.duty(suspect, leg)
                );
                (Cause::WrongOrder, words)
            }
            None => (
                Cause::WrongOrder,
                "moves disks that are already where this call has to bring them.".to_owned(),
            ),
        };
        Some(self.blame(
            suspect,
            self.trace.line(step.own),
            step.moment,
            cause,
            &words,
        ))
    }

    /// Where pegs have no names, a call that solves a tower shows which it was asked for.
    fn shown_task(&self, call: Call) -> Option<Tower> {
        let carries = &self.moves.carries[self.start(call)..self.moves.carried_by(call.end()?)];
        let tower = Tower {
            disks: self.solver.size(call)?.try_into().ok()?,
            from: carries.first()?.1.from,
            to: carries.last()?.1.to,
        };
        let made = Moves::new(
            tower,
            self.moves.rules,
            self.moves.names.clone(),
            carries.iter().copied(),
        );
        (tower.from != tower.to && made.is_shortest()).then_some(tower)
    }

    fn wrong_move(
        &self,
        suspect: Suspect<'a>,
        step: Step,
        carry: Carry,
        due: Option<Leg>,
    ) -> Blame {
        let name = |it| peg(self.moves, suspect.call, it);
        let disk = carry
            .disk
            .map_or("a disk".to_owned(), |disk| format!("disk {disk}"));
        let mut words = format!(
            "moves {disk} from {} to {}, but ",
            name(carry.from),
            name(carry.to)
        );
        words += &due.map_or("this call's work is done".to_owned(), |leg| {
            self.duty(suspect, leg)
        });
        words += ".";
        if carry.from != carry.to && !self.moves.rules.allows(carry.from, carry.to) {
            words += " The rules do not allow that move.";
        }
        // A helper that is given the right pegs is at fault itself.
        let given = self.moves.given_to_helper(self.trace, step.own);
        let is_helpers = given.is_some_and(|it| is_due(it, due)) && !is_due(carry, due);
        let moment = if is_helpers { step.moment } else { step.own };
        // A line that prints the piles, or a variable, only shows what another line did.
        let parameters = &self.trace.call_at(step.moment).function().parameters;
        let own_parameters = &suspect.call.function().parameters;
        let line = self.trace.line(moment).filter(|&line| {
            let statement = Statement::at(self.trace, line);
            let named = if is_helpers {
                parameters
            } else {
                own_parameters
            };
            matches!(self.trace.event(step.moment), Event::Carry(_))
                || named
                    .iter()
                    .any(|it| statement.has(it) && it != self.solver.size_name())
        });
        let cause = match due {
            Some(Leg::Move(_)) => Cause::WrongMove,
            _ => Cause::WrongOrder,
        };
        self.blame(suspect, line, step.moment, cause, &words)
    }

    /// All of its steps were right.
    fn unfinished(&self, suspect: Suspect<'a>, end: usize) -> Option<Blame> {
        let moment = suspect.call.end()?;
        if self.moves.carried_by(moment) >= end {
            return None;
        }
        let due = self.due(
            suspect,
            Step {
                own: moment,
                moment,
                deed: Deed::Error(None),
            },
        )?;
        let words = format!("ends the call too soon: {}.", self.duty(suspect, due));
        Some(self.blame(
            suspect,
            self.trace.line(moment),
            moment,
            Cause::WrongOrder,
            &words,
        ))
    }

    /// `disk 2 has to go from A (here) to C (there)`.
    fn duty(&self, suspect: Suspect, leg: Leg) -> String {
        let [from, to] = ends(leg).map(|it| peg(self.moves, suspect.call, it));
        match leg {
            Leg::Move(Move { disk, .. }) => format!("disk {disk} has to go from {from} to {to}"),
            Leg::Tower(Tower { disks: 1, .. }) => {
                format!("the smaller disk still has to go from {from} to {to}")
            }
            Leg::Tower(Tower { disks, .. }) => {
                format!("the {disks} smaller disks still have to go from {from} to {to}")
            }
        }
    }

    fn blame(
        &self,
        suspect: Suspect,
        line: Option<Line>,
        moment: Moment,
        cause: Cause,
        words: &str,
    ) -> Blame {
        let mut blame = Blame::on(line, suspect.call, moment, cause, words);
        if suspect.call != self.solver.first {
            blame.words[..1].make_ascii_lowercase();
            blame
                .words
                .insert_str(0, &format!("In {}, ", brief(suspect.call)));
        }
        blame
    }

    fn repeated_peg(&self, call: Call<'a>) -> Option<Peg> {
        let pegs = self.solver.pegs(call, self.moves);
        let count = |peg| pegs.iter().filter(|it| it.1 == peg).count();
        Peg::ALL.into_iter().find(|&peg| count(peg) > 1)
    }

    fn task(&self, call: Call) -> Option<Tower> {
        self.solver.task(call, self.roles?, self.moves)
    }

    fn start(&self, call: Call) -> usize {
        self.moves.carried_by(call.start())
    }

    fn length(&self, leg: Leg) -> usize {
        match leg {
            Leg::Move(_) => 1,
            // No trace holds the moves of more disks than this.
            Leg::Tower(tower) if tower.disks > 64 => usize::MAX,
            Leg::Tower(tower) => tower.length(self.moves.rules).index(),
        }
    }
}

/// Whether a move has the pegs of the one that is due.
fn is_due(carry: Carry, due: Option<Leg>) -> bool {
    matches!(due, Some(Leg::Move(it)) if (it.from, it.to) == (carry.from, carry.to))
}

/// A call for 1 disk is a usual way to move the largest.
const fn tower_of(leg: Leg) -> Tower {
    match leg {
        Leg::Move(Move { from, to, .. }) => Tower { disks: 1, from, to },
        Leg::Tower(tower) => tower,
    }
}
