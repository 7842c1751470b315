//! The call stack of a solver's recursive procedure.
//!
//! The stack is the step, written out: each call is one digit, which counts how often that call has
//! carried its disk. So the stack at any step takes O(N), and nothing is replayed.

use dashu_int::UBig;

use super::{Disks, Leg, Move, Peg, Solver, Step, Tower, dave, earl};

/// A call that has begun and not returned. Its lines take turns: a call, a carry, a call, …
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Call {
    pub tower: Tower,
    /// How many of its lines have finished. Unless it is the running call, it waits at the next.
    pub done: usize,
}

/// The last thing that the procedure did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Happening {
    Called(Tower),
    Carried(Move),
    Returned(Tower),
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
        let whole = Tower {
            disks: disks.count(),
            from: Peg::Source,
            to: Peg::Target,
        };
        let call = |trip: Move, carries: usize| Call {
            tower: Tower {
                disks: trip.disk.index() + 1,
                from: trip.from,
                to: trip.to,
            },
            done: 2 * carries,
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
            calls.push(Call {
                tower: whole,
                done: 0,
            });
        }
        Self {
            solver,
            whole,
            calls,
        }
    }

    /// Outermost first.
    pub fn calls(&self) -> &[Call] {
        &self.calls
    }

    pub fn running(&self) -> Option<Call> {
        self.calls.last().copied()
    }

    /// The lines of the call for `tower`. The base case has none.
    pub fn lines(&self, tower: Tower) -> impl ExactSizeIterator<Item = Leg> + Clone + use<> {
        tower
            .parts(self.solver.rules())
            .collect::<Vec<_>>()
            .into_iter()
    }

    /// What the running call does next; none if it returns.
    pub fn next_line(&self) -> Option<Leg> {
        let call = self.running()?;
        self.lines(call.tower).nth(call.done)
    }

    pub fn last_happening(&self) -> Happening {
        let Some(call) = self.running() else {
            return Happening::Returned(self.whole);
        };
        match call
            .done
            .checked_sub(1)
            .and_then(|line| self.lines(call.tower).nth(line))
        {
            None => Happening::Called(call.tower),
            Some(Leg::Move(made)) => Happening::Carried(made),
            Some(Leg::Tower(tower)) => Happening::Returned(tower),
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
        match self.next_line() {
            Some(Leg::Tower(tower)) => self.calls.push(Call { tower, done: 0 }),
            _ => self.step_over(),
        }
    }

    /// Runs the next line of the running call whole, or returns if there is none.
    pub fn step_over(&mut self) {
        if self.next_line().is_none() {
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
        if let Happening::Returned(tower) = happening {
            self.calls.push(Call {
                tower,
                done: self.lines(tower).len(),
            });
        }
    }

    /// The moment at which the call at `depth` has finished `done` lines, be that past or to come.
    pub fn with_lines_done(&self, depth: usize, done: usize) -> Self {
        let mut stack = self.clone();
        stack.calls.truncate(depth + 1);
        if stack.calls.is_empty() {
            stack.calls.push(Call {
                tower: self.whole,
                done,
            });
        } else if let Some(call) = stack.calls.last_mut() {
            call.done = done;
        }
        stack
    }

    /// The moment at which the call at `depth` has just made the call, or the carry, on a line.
    pub fn at_line(&self, depth: usize, line: usize) -> Self {
        let mut stack = self.with_lines_done(depth, line);
        stack.step_into();
        stack
    }
}

#[cfg(test)]
mod tests {
    use super::*;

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
            let disk = crate::puzzle::Disk::above(n - 1);
            self.note(Happening::Carried(Move { disk, from, to }));
        }

        fn run(&mut self, n: usize, from: Peg, to: Peg, spare: Peg) {
            let tower = Tower { disks: n, from, to };
            self.open.push(tower);
            self.note(Happening::Called(tower));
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
            self.note(Happening::Returned(tower));
        }
    }

    fn stop_of(stack: &CallStack) -> Stop {
        let open = stack.calls().iter().map(|call| call.tower).collect();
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
