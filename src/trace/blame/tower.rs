//! Blames a solver by the board. Up to its first wrong move, a run is the shortest solution, so it
//! is known what each call has to do, and at which move.

use super::{
    Blame, Cause, brief, sizes,
    suspect::{Suspect, is_due},
};
use crate::{
    puzzle::{Leg, Move, Peg, Route, Rules, Tower},
    trace::{
        Call, Moves, Solver, Trace,
        solver::{Deed, Roles, Step},
        source::Body,
    },
};

impl Blame {
    /// None if the run ends by itself with the shortest solution. Give it the smallest tower that fails.
    pub fn of_tower(trace: &Trace, moves: &Moves) -> Option<Self> {
        let ending = Self::of_ending(trace);
        let route = Route::of_tower(moves.tower, moves.rules);
        let is_made = |&(index, due): &_| moves.get(index).is_some_and(|(_, made)| made == due);
        let right = route.enumerate().take_while(is_made).count();
        // A tall tower may be right as far as it could be kept.
        let is_cut_short = ending.as_ref().is_some_and(|it| it.cause == Cause::Stopped);
        if (is_cut_short && right == moves.carries.len())
            || (moves.is_shortest() && ending.is_none())
        {
            return ending;
        }
        let found =
            Solver::of(trace).and_then(|solver| Inquiry::new(solver, moves, right).first_fault());
        Some(
            found
                .or(ending)
                .unwrap_or_else(|| by_the_list(trace, moves, right)),
        )
    }

    /// The function moves `tower`, which is not that of the task.
    pub fn of_first_call(solver: &Solver, moves: &Moves, tower: Tower) -> Self {
        let call = solver.first;
        let [from, to] = [tower.from, tower.to].map(|it| Suspect { call, tower, moves }.peg(it));
        let [source, target] = [moves.tower.from, moves.tower.to].map(|it| &moves.names[it]);
        // Clockwise, the mend may be to call another function.
        let hint = match moves.rules {
            Rules::Cyclic => "",
            _ => ", so look at the order of the pegs in this call",
        };
        let words = format!(
            "calls {}, which sends the tower from {from} to {to}. It has to go from {source} to {target}{hint}.",
            brief(call)
        );
        Self::on(
            solver.first_line(),
            call,
            call.start(),
            Cause::FirstCall,
            &words,
        )
    }
}

/// All that can be said where no line is sure. The first `right` moves are right.
fn by_the_list(trace: &Trace, moves: &Moves, right: usize) -> Blame {
    let way = |from, to| format!("from {} to {}", &moves.names[from], &moves.names[to]);
    let duty = match Route::of_tower(moves.tower, moves.rules).nth(right) {
        Some(Move { disk, from, to }) => {
            format!("the next step is to move disk {disk} {}", way(from, to))
        }
        None => "the tower is already across".to_owned(),
    };
    let (moment, cause, words) = match moves.carries.get(right) {
        Some(&(moment, it)) => {
            let (number, disk, way) = (right + 1, it.disk_name(), way(it.from, it.to));
            let words = format!("Move {number} takes {disk} {way}, but {duty}.");
            (moment, Cause::WrongMove, words)
        }
        None if right == 0 => {
            let words = "It prints no move. Print each move, with the peg that it leaves and the peg that it reaches.";
            (trace.end(), Cause::NoMoves, words.to_owned())
        }
        None => {
            let words = format!("It stops after move {right}, but {duty}.");
            (trace.end(), Cause::WrongOrder, words)
        }
    };
    Blame::new(None, trace.call_at(moment), moment, cause, words)
}

struct Inquiry<'a> {
    solver: Solver<'a>,
    moves: &'a Moves,
    roles: Option<Roles>,
    /// How many moves the run makes before it leaves the shortest solution.
    right: usize,
}

impl<'a> Inquiry<'a> {
    fn new(solver: Solver<'a>, moves: &'a Moves, right: usize) -> Self {
        let roles = solver.roles_in(solver.first, [moves.tower.from, moves.tower.to], moves);
        Self {
            solver,
            moves,
            roles,
            right,
        }
    }

    fn first_fault(&self) -> Option<Blame> {
        let (solver, moves) = (&self.solver, self.moves);
        if let Some(blame) = self.wrong_start().or(sizes::first_fault(solver, moves)) {
            return Some(blame);
        } else if !solver.has_one_order() {
            return None;
        }
        // Disks have been dealt with, and no move is out: they may be collected, to be printed later.
        let has_returned = |call: Call| solver.size(call) > Some(0) && call.end().is_some();
        let is_printed_later =
            moves.carried_by(solver.first.last()) == 0 && solver.calls().any(has_returned);
        // Where we make the first call, nothing runs later.
        if is_printed_later && (solver.first.line().is_some() || !moves.carries.is_empty()) {
            return self.by_arguments().or_else(|| self.by_parameters());
        }
        self.look_into(solver.first, moves.tower)
    }

    /// Goes through the steps of a call that is asked for the right thing, and fails.
    fn look_into(&self, call: Call<'a>, tower: Tower) -> Option<Blame> {
        let suspect = Suspect {
            call,
            tower,
            moves: self.moves,
        };
        let steps = self.solver.steps(call, self.moves);
        let Some(index) = steps.iter().position(|&step| !self.is_right(suspect, step)) else {
            let due = self.due(suspect, self.moves.carried_by(call.end()?))?;
            return Some(suspect.unfinished(due));
        };
        let step = steps[index];
        let due = self.due(suspect, self.moves_before(step));
        // A move that stands in its right place is early only because another line is out of place.
        let legs = Vec::from_iter(tower.parts(self.moves.rules));
        let is_in_place = |carry| legs.len() == steps.len() && is_due(carry, Some(legs[index]));
        match (step.deed, due.map(tower_of)) {
            (Deed::Call(inner), Some(part)) if self.is_asked(inner, part) => {
                self.look_into(inner, part)
            }
            (Deed::Call(inner), _) => self.wrong_call(suspect, step, inner, due),
            (Deed::Error(Some(carry)), _) if is_due(carry, due) => None,
            (Deed::Carry(_, carry), _) if is_in_place(carry) && !is_due(carry, due) => None,
            (deed, _) => Some(suspect.wrong_move(step, deed.carry()?, due)),
        }
    }

    /// A first call that no function could make right.
    fn wrong_start(&self) -> Option<Blame> {
        let (call, disks) = (self.solver.first, self.moves.tower.disks);
        let (name, size) = (self.solver.size_name(), self.solver.size(call)?);
        let words = if size == disks as i64 {
            let twice = &self.moves.names[self.repeated_peg(call)?];
            format!("passes {twice} twice. The three pegs have to differ.")
        } else {
            format!(
                "starts with {name} = {size}, but the number that the program is given is {disks}."
            )
        };
        let line = self.solver.first_line();
        let blame = Blame::on(line, call, call.start(), Cause::FirstCall, &words);
        Some(blame)
    }

    /// Where the moves are printed later, only the calls' pegs can be checked.
    fn by_arguments(&self) -> Option<Blame> {
        let moves = self.moves;
        moves.carries.first()?;
        self.solver.calls().find_map(|call| {
            let tower = self
                .task(call)
                .filter(|it| it.disks > 1 && it.from != it.to)?;
            let steps = self.solver.steps(call, moves);
            let mut legs = Vec::from_iter(tower.parts(moves.rules));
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
            self.wrong_call(Suspect { call, tower, moves }, step, inner, Some(due))
        })
    }

    /// A line that collects a move has to name the source and then the target.
    fn by_parameters(&self) -> Option<Blame> {
        let (call, &(moment, _)) = (self.solver.first, self.moves.carries.get(self.right)?);
        let name = |index: usize| call.function().parameters[index].as_str();
        let pegs = self.solver.pegs(call, self.moves);
        let pegs: [_; 3] = Vec::from_iter(pegs.iter().map(|it| name(it.0)))
            .try_into()
            .ok()?;
        let ([source, target], body) = (
            self.roles?.0.map(name),
            Body::of(call.trace(), call.function()),
        );
        body.lines().iter().find_map(|statement| {
            let named = Vec::from_iter(statement.words.iter().filter(|it| pegs.contains(it)));
            let [&from, &to] = named[..] else {
                return None;
            };
            let words = format!("gives a move from {from} to {to}, but a call's own disk has to go from {source} to {target}.");
            let blame = Blame::on(Some(statement.line), call, moment, Cause::WrongMove, &words);
            ([from, to] != [source, target] && self.moves.rules == Rules::Any).then_some(blame)
        })
    }

    /// Whether a step keeps to the suspect's part of the shortest solution, and does all that it is asked.
    fn is_right(&self, suspect: Suspect, step: Step) -> bool {
        let start = self.moves.carried_by(suspect.call.start());
        let end = start.saturating_add(self.length(Leg::Tower(suspect.tower)));
        let (before, most) = (self.moves_before(step), end.min(self.right));
        let call = match step.deed {
            Deed::Call(call) => call,
            Deed::Carry(..) => return before < most,
            Deed::Error(_) => return false,
        };
        let task = self
            .task(call)
            .map(Leg::Tower)
            .or(self.due(suspect, before));
        let length = match self.solver.size(call) {
            Some(..=0) => Some(0),
            _ => task.map(|leg| self.length(leg)),
        };
        let after = self.moves.carried_by(call.last());
        call.end().is_some() && after <= most && length == Some(after - before)
    }

    fn moves_before(&self, step: Step) -> usize {
        match step.deed {
            Deed::Carry(index, _) => index,
            _ => self.moves.carried_by(step.moment),
        }
    }

    /// The part of the suspect's work that starts after so many moves of the run, if one does.
    fn due(&self, suspect: Suspect, made: usize) -> Option<Leg> {
        let mut start = self.moves.carried_by(suspect.call.start());
        for leg in suspect.tower.parts(self.moves.rules) {
            let length = self.length(leg);
            if start == made && length > 0 {
                return Some(leg);
            }
            start = start.saturating_add(length);
        }
        None
    }

    /// Whether a call's arguments ask for this tower, and leave it a spare.
    fn is_asked(&self, call: Call<'a>, tower: Tower) -> bool {
        let is_one_move = self.length(Leg::Tower(tower)) == 1;
        self.task(call) == Some(tower) && (is_one_move || self.repeated_peg(call).is_none())
    }

    fn wrong_call(
        &self,
        suspect: Suspect,
        step: Step,
        call: Call<'a>,
        due: Option<Leg>,
    ) -> Option<Blame> {
        let asked = self.task(call).or_else(|| self.shown_task(call));
        // A crash in a call for no disks is that line's own.
        suspect.wrong_call(
            step,
            asked.filter(|it| it.disks > 0)?,
            self.repeated_peg(call),
            due,
        )
    }

    /// Where pegs are lists or indices, a call that solves a tower shows which it was asked for.
    fn shown_task(&self, call: Call<'a>) -> Option<Tower> {
        let Moves {
            carries,
            rules,
            names,
            ..
        } = self.moves;
        // Then its pegs do have names, and it prints others.
        if self.solver.others(call).any(|it| it.1.starts_with('\'')) {
            return None;
        }
        let own = &carries[self.moves.carried_by(call.start())..self.moves.carried_by(call.end()?)];
        let tower = Tower {
            disks: self.solver.size(call)?.try_into().ok()?,
            from: own.first()?.1.from,
            to: own.last()?.1.to,
        };
        let is_solved = tower.from != tower.to
            && tower.disks < self.moves.tower.disks
            && Moves::new(tower, *rules, names.clone(), own.to_vec()).is_shortest();
        is_solved.then_some(tower)
    }

    fn repeated_peg(&self, call: Call<'a>) -> Option<Peg> {
        let pegs = self.solver.pegs(call, self.moves);
        let count = |peg| pegs.iter().filter(|it| it.1 == peg).count();
        Peg::ALL.into_iter().find(|&peg| count(peg) > 1)
    }

    fn task(&self, call: Call) -> Option<Tower> {
        self.solver.task(call, self.roles?, self.moves)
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

/// A call for 1 disk is a usual way to move the largest.
const fn tower_of(leg: Leg) -> Tower {
    match leg {
        Leg::Move(Move { from, to, .. }) => Tower { disks: 1, from, to },
        Leg::Tower(tower) => tower,
    }
}
