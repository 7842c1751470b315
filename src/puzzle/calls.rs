//! The call stack of a solver's procedure, which can be stepped either way.
//!
//! A solver's stack is the step, written out: each call is one digit, which counts how often that call
//! has carried its disk. So his stack at any step takes O(N), and nothing is replayed.

use dashu_int::UBig;

use super::{
    Disks, Move, Procedure, Rules, Solver, Step, Tower, dave, earl,
    procedure::{Arguments, Call, Carry, Deed},
};

/// The last thing that the procedure did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Happening {
    Called(Arguments),
    Carried(Carry),
    Returned(Arguments),
}

/// One moment of the procedure. Several moments lie between two moves, as calls begin and return.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct CallStack {
    pub solver: Solver,
    /// What the first call is asked to do.
    pub whole: Tower,
    /// Outermost first. Empty once the first call has returned.
    calls: Vec<Call>,
}

impl CallStack {
    /// The moment just after move `step`. At step 0 the first call has just been made.
    pub fn at_step(solver: Solver, disks: Disks, step: &Step) -> Self {
        let whole = Tower::usual(disks);
        let call = |Move { disk, from, to }, carries: usize| {
            let disks = disk.index() + 1;
            Call::of(Tower { disks, from, to }, 2 * carries)
        };
        let mut calls: Vec<Call> = match solver {
            Solver::Dave => dave::trips(disks, step)
                .map(|(trip, made)| call(trip, made.into()))
                .collect(),
            Solver::Earl => earl::digits(disks, step)
                .map(|digit| call(digit.trip(), digit.value.into()))
                .collect(),
        };
        // The calls for disks smaller than the one that moved have not begun.
        while calls.pop_if(|call| call.done == 0).is_some() {}
        if calls.is_empty() {
            calls.push(Call::of(whole, 0));
        }
        Self {
            solver,
            whole,
            calls,
        }
    }

    pub fn procedure(&self) -> &'static Procedure {
        Procedure::shortest(self.rules())
    }

    pub const fn rules(&self) -> Rules {
        self.solver.rules()
    }

    /// Outermost first.
    pub fn calls(&self) -> &[Call] {
        &self.calls
    }

    pub fn running(&self) -> Option<Call> {
        self.calls.last().copied()
    }

    /// The calls and carries that a call makes. The base case has none.
    pub fn deeds(&self, given: Arguments) -> impl Iterator<Item = Deed> + Clone {
        self.procedure().deeds(given, self.rules())
    }

    /// What the running call does next; none if it returns.
    pub fn next_deed(&self) -> Option<Deed> {
        let call = self.running()?;
        self.deeds(call.arguments).nth(call.done)
    }

    pub fn is_first(&self) -> bool {
        matches!(self.calls[..], [Call { done: 0, .. }])
    }

    pub fn last_happening(&self) -> Happening {
        let Some(call) = self.running() else {
            return Happening::Returned(self.whole.into());
        };
        let last = call.done.checked_sub(1);
        match last.and_then(|index| self.deeds(call.arguments).nth(index)) {
            None => Happening::Called(call.arguments),
            Some(Deed::Carry(carry)) => Happening::Carried(carry),
            Some(Deed::Call(arguments)) => Happening::Returned(arguments),
        }
    }

    /// How many moves have been made.
    pub fn step(&self) -> Step {
        let base = self.solver.base();
        let mut digits: String = self
            .calls
            .iter()
            .map(|call| char::from(b'0' + call.done as u8 / 2))
            .collect();
        // A call that has returned has made all its moves, like the 99 in 399.
        let has_returned = matches!(self.last_happening(), Happening::Returned(_));
        let rest = if has_returned { b'0' + base - 1 } else { b'0' };
        digits.extend((digits.len()..self.whole.disks).map(|_| char::from(rest)));
        digits.truncate(self.whole.disks);
        // Only the empty text of 0 disks fails to parse.
        Step(UBig::from_str_radix(&digits, base.into()).unwrap_or_default())
    }

    /// Goes on to the next call, carry or return.
    pub fn step_into(&mut self) {
        match self.next_deed() {
            Some(Deed::Call(arguments)) => self.calls.push(Call { arguments, done: 0 }),
            _ => self.step_over(),
        }
    }

    /// Runs the next line of the running call whole, or returns if there is none.
    pub fn step_over(&mut self) {
        if self.next_deed().is_none() {
            self.calls.pop();
        }
        if let Some(call) = self.calls.last_mut() {
            call.done += 1;
        }
    }

    /// Takes back one [`Self::step_into`].
    pub fn step_back(&mut self) {
        let happening = self.last_happening();
        if let Happening::Called(_) = happening {
            self.calls.truncate((self.calls.len() - 1).max(1));
            return;
        }
        if let Some(call) = self.calls.last_mut() {
            call.done -= 1;
        }
        if let Happening::Returned(arguments) = happening {
            let done = self.deeds(arguments).count();
            self.calls.push(Call { arguments, done });
        }
    }

    /// The moment at which the call at `depth` has finished `done` deeds, be that past or to come.
    pub fn with_deeds_done(&self, depth: usize, done: usize) -> Self {
        let mut stack = self.clone();
        stack.calls.truncate(depth + 1);
        match stack.calls.last_mut() {
            Some(call) => call.done = done,
            None => stack.calls.push(Call::of(self.whole, done)),
        }
        stack
    }

    /// The moment at which the call at `depth` has just made one of its calls or carries.
    pub fn at_deed(&self, depth: usize, index: usize) -> Self {
        let mut stack = self.with_deeds_done(depth, index);
        stack.step_into();
        stack
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::Peg;

    /// A stop: what has just happened, the moves made so far, and the calls that are open.
    type Stop = (Happening, u64, Vec<Tower>);

    /// The procedure as a student would write it, with a note taken at each call, carry and return.
    struct Instrumented {
        solver: Solver,
        moves: u64,
        open: Vec<Tower>,
        stops: Vec<Stop>,
    }

    impl Instrumented {
        fn note(&mut self, happening: Happening) {
            self.stops.push((happening, self.moves, self.open.clone()));
        }

        fn carry(&mut self, n: usize, from: Peg, to: Peg) {
            self.moves += 1;
            let disk = n as i32;
            self.note(Happening::Carried(Carry { disk, from, to }));
        }

        fn run(&mut self, n: usize, from: Peg, to: Peg, spare: Peg) {
            let tower = Tower { disks: n, from, to };
            self.open.push(tower);
            self.note(Happening::Called(tower.into()));
            if n > 0 && self.solver == Solver::Dave {
                self.run(n - 1, from, spare, to);
                self.carry(n, from, to);
                self.run(n - 1, spare, to, from);
            } else if n > 0 {
                self.run(n - 1, from, to, spare);
                self.carry(n, from, spare);
                self.run(n - 1, to, from, spare);
                self.carry(n, spare, to);
                self.run(n - 1, from, to, spare);
            }
            self.open.pop();
            self.note(Happening::Returned(tower.into()));
        }
    }

    fn stop_of(stack: &CallStack) -> Stop {
        let open = stack.calls().iter().map(|call| call.tower()).collect();
        (stack.last_happening(), stack.step().to_u64().unwrap(), open)
    }

    #[test]
    fn the_stops_are_those_of_a_plain_recursion() {
        for solver in Solver::BOTH {
            for disks in (1..=6).map(Disks::capped) {
                let mut plain = Instrumented {
                    solver,
                    moves: 0,
                    open: Vec::new(),
                    stops: Vec::new(),
                };
                plain.run(disks.count(), Peg::Source, Peg::Target, Peg::Spare);
                let mut stack = CallStack::at_step(solver, disks, &Step::ZERO);
                for (index, stop) in plain.stops.iter().enumerate() {
                    assert_eq!(&stop_of(&stack), stop);
                    if let Happening::Carried(_) = stop.0 {
                        assert_eq!(stack, CallStack::at_step(solver, disks, &stop.1.into()));
                    }
                    let later = &plain.stops[index + 1..];
                    let Some(landing) = later.iter().find(|next| next.2.len() <= stop.2.len())
                    else {
                        break;
                    };
                    let mut over = stack.clone();
                    over.step_over();
                    assert_eq!(&stop_of(&over), landing);

                    let before = stack.clone();
                    stack.step_into();
                    let mut back = stack.clone();
                    back.step_back();
                    assert_eq!(back, before);
                }
                assert_eq!(stack.running(), None);
            }
        }
    }
}
