//! The call stack of a recursive procedure, which can be stepped either way.
//!
//! A solver's stack is the step, written out: each call is one digit, which counts how often that call
//! has carried its disk. So his stack at any step takes O(N), and nothing is replayed. Any other
//! procedure has a short [`Run`], which is stepped through from its start.

use std::sync::Arc;

use dashu_int::UBig;

use super::{
    Disks, Move, Procedure, Rules, Solver, Step, Tower, dave, earl,
    procedure::{Arguments, Call, Carry, Deed, Run},
};

/// The last thing that the procedure did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Happening {
    Called(Arguments),
    Carried(Carry),
    Returned(Arguments),
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Program {
    Solver(Solver),
    Written(Arc<Run>),
}

/// One moment of the procedure. Several moments lie between two moves, as calls begin and return.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct CallStack {
    program: Program,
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
            program: Program::Solver(solver),
            whole,
            calls,
        }
    }

    /// The moment of a run at which these calls are open.
    pub fn in_run(run: &Arc<Run>, calls: Vec<Call>) -> Self {
        Self {
            program: Program::Written(run.clone()),
            whole: run.tower,
            calls,
        }
    }

    /// As [`Self::at_step`]. Past the run's last move, it is the moment at which the run ends.
    pub fn at_step_of_run(run: &Arc<Run>, step: &Step) -> Self {
        let mut stack = Self::in_run(run, vec![Call::of(run.tower, 0)]);
        let mut left = step.to_u64().unwrap_or(u64::MAX);
        while left > 0 && !stack.has_ended() {
            left -= u64::from(matches!(stack.next_deed(), Some(Deed::Carry(_))));
            stack.step_into();
        }
        stack
    }

    pub const fn solver(&self) -> Option<Solver> {
        match self.program {
            Program::Solver(solver) => Some(solver),
            Program::Written(_) => None,
        }
    }

    pub fn procedure(&self) -> &Procedure {
        match &self.program {
            Program::Solver(solver) => Procedure::shortest(solver.rules()),
            Program::Written(run) => &run.procedure,
        }
    }

    pub fn rules(&self) -> Rules {
        match &self.program {
            Program::Solver(solver) => solver.rules(),
            Program::Written(run) => run.rules,
        }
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

    /// The open calls at the moment when the run is stopped, if it is.
    fn last_calls(&self) -> Option<&[Call]> {
        match &self.program {
            Program::Solver(_) => None,
            Program::Written(run) => Some(&run.halted.as_ref()?.calls),
        }
    }

    /// Whether the run is stopped here, before the running call's next deed.
    pub fn is_halted(&self) -> bool {
        self.last_calls() == Some(&self.calls)
    }

    pub fn is_first(&self) -> bool {
        matches!(self.calls[..], [Call { done: 0, .. }])
    }

    fn has_ended(&self) -> bool {
        self.calls.is_empty() || self.is_halted()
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

    /// How many moves have been made. A carry that stops a run counts as its last.
    pub fn step(&self) -> Step {
        let run = match &self.program {
            Program::Solver(solver) => return self.step_from_digits(solver.base()),
            Program::Written(run) if self.is_halted() => return run.steps(),
            Program::Written(run) => run,
        };
        let mut stack = Self::at_step_of_run(run, &Step::ZERO);
        let mut moves = 0;
        while stack.calls != self.calls && !stack.has_ended() {
            moves += u64::from(matches!(stack.next_deed(), Some(Deed::Carry(_))));
            stack.step_into();
        }
        moves.into()
    }

    fn step_from_digits(&self, base: u8) -> Step {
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
            _ if self.is_halted() => {}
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
        self.stop_at_halt();
    }

    /// Goes back to where the run was stopped, if this is later. Moments are in the order of their
    /// `done`s, as words are in the order of their letters.
    fn stop_at_halt(&mut self) {
        let Some(last) = self.last_calls() else {
            return;
        };
        let done = |call: &Call| call.done;
        if self.calls.iter().map(done).gt(last.iter().map(done)) {
            self.calls = last.to_vec();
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
        stack.stop_at_halt();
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
    use crate::puzzle::{Peg, procedure::MOST_CALLS};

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

    /// A wrong procedure in Rust, on three lists of disks. It notes each stop until a carry fails.
    struct Wrong {
        slip: &'static str,
        pegs: [Vec<i32>; 3],
        depth: usize,
        stops: Vec<(Happening, usize)>,
    }

    impl Wrong {
        fn carry(&mut self, disk: i32, from: Peg, to: Peg) -> Option<()> {
            self.pegs[from.index()].pop().filter(|&top| top == disk)?;
            let fits = self.pegs[to.index()].last().is_none_or(|&top| top > disk);
            fits.then(|| self.pegs[to.index()].push(disk))?;
            let carry = Carry { disk, from, to };
            self.stops.push((Happening::Carried(carry), self.depth));
            Some(())
        }

        fn call(&mut self, n: i32, src: Peg, dst: Peg, spare: Peg) -> Option<()> {
            let arguments = Arguments { n, src, dst, spare };
            self.depth += 1;
            (self.depth <= 12).then_some(())?;
            self.stops.push((Happening::Called(arguments), self.depth));
            if n != 0 || self.slip == "no base case" {
                self.call(n - 1, src, spare, dst)?;
                self.carry(n, src, dst)?;
                match self.slip {
                    "swapped" => self.call(n - 1, spare, src, dst)?,
                    "repeated" => self.call(n - 1, spare, dst, dst)?,
                    _ => {}
                }
            }
            self.depth -= 1;
            self.stops
                .push((Happening::Returned(arguments), self.depth));
            Some(())
        }
    }

    #[test]
    fn the_stops_of_a_wrong_procedure_are_those_of_a_plain_run() {
        let middle = "move(n-1, src, spare, dst)\ncarry(n, src, dst)";
        for (slip, first, last) in [
            ("swapped", "if n == 0: return", "move(n-1, spare, src, dst)"),
            (
                "repeated",
                "if n == 0: return",
                "move(n-1, spare, dst, dst)",
            ),
            ("a call missing", "if n == 0: return", ""),
            ("no base case", "", ""),
        ] {
            let mut plain = Wrong {
                slip,
                pegs: [vec![3, 2, 1], vec![], vec![]],
                depth: 0,
                stops: Vec::new(),
            };
            plain.call(3, Peg::Source, Peg::Target, Peg::Spare);
            let procedure = Procedure::read(format!("{first}\n{middle}\n{last}").lines()).unwrap();
            let tower = Tower::usual(Disks::capped(3));
            let run = Arc::new(Run::new(&procedure, Rules::Any, tower));

            let mut stack = CallStack::at_step_of_run(&run, &Step::ZERO);
            let mut stops = Vec::new();
            for _ in 0..MOST_CALLS {
                stops.push((stack.last_happening(), stack.calls().len()));
                let before = stack.clone();
                stack.step_into();
                if stack == before {
                    break;
                }
                let mut back = stack.clone();
                back.step_back();
                assert_eq!(back, before);
            }
            assert_eq!(stops, plain.stops, "{slip}");

            // Running the lines whole ends at the same fault.
            let mut over = CallStack::at_step_of_run(&run, &Step::ZERO);
            for _ in 0..3 {
                over.step_over();
            }
            assert_eq!(over, stack, "{slip}");
        }
    }
}
