//! Finds the line to mend, by reasoning as the lesson does: trust each call that does what it is
//! asked, and find the first line that does not do its part of the shortest way.
//!
//! A call that is asked for something fair and still fails is looked into in the same way. That
//! happens where a smaller call takes a branch that the smaller towers never took.

use strum::VariantArray;

use crate::{
    puzzle::{
        Board, Disk, Disks, Foul, Leg, Move, Peg, Position, Route,
        procedure::{
            Arguments, Call, Carry, Deed, Halt, LineIndex, MOST_CALLS, Role, Run, Statement,
        },
    },
    text::pegs::PegNames,
};

const OFF_THE_WAY: &str = "The shortest way does not do that here.";
const ALREADY_THERE: &str = "The disks were already where this call has to bring them.";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Blame {
    pub line: LineIndex,
    pub words: String,
    /// The open calls at the moment that shows the fault best.
    pub calls: Vec<Call>,
}

impl Blame {
    /// `run` is one that failed.
    pub fn of(run: &Run, names: &PegNames) -> Self {
        let found = Inquiry::new(run, names, Vec::new(), run.tower.into()).first_fault();
        // Each line did its part, so only all of them together can have passed the limit.
        found.unwrap_or_else(|| Self {
            line: LineIndex(0),
            words: format!(
                "From line {} on, it makes more than {MOST_CALLS} calls, and most of them move nothing.",
                LineIndex(0)
            ),
            calls: last_calls(run),
        })
    }
}

fn last_calls(run: &Run) -> Vec<Call> {
    let halted = run.halted.as_ref();
    halted.map_or_else(Vec::new, |halted| halted.calls.clone())
}

/// Goes through the lines of one call, on a board that has that call's disks alone.
struct Inquiry<'a> {
    run: &'a Run,
    names: &'a PegNames,
    /// The calls that wait for this one.
    waiting: Vec<Call>,
    call: Call,
    line: LineIndex,
    board: Board,
    /// What is left of the shortest way.
    route: Route,
    /// For each disk, smallest first, the last line that moved it.
    moved_by: Vec<Option<LineIndex>>,
    /// The first line since the last move that could have moved something and did not.
    idle: Option<LineIndex>,
}

impl<'a> Inquiry<'a> {
    fn new(run: &'a Run, names: &'a PegNames, waiting: Vec<Call>, arguments: Arguments) -> Self {
        let tower = arguments.tower();
        let start = Position::tower(Disks::capped(tower.disks), tower.from);
        Self {
            run,
            names,
            waiting,
            call: Call { arguments, done: 0 },
            line: LineIndex(0),
            board: Board::new(&start, run.rules),
            route: Route::of_tower(tower, run.rules),
            moved_by: vec![None; tower.disks],
            idle: None,
        }
    }

    fn first_fault(mut self) -> Option<Blame> {
        let given = self.call.arguments;
        let mut follows_call = false;
        let mut has_returned = false;
        for visit in self.run.procedure.visits(given, self.run.rules) {
            self.line = visit.line;
            has_returned = visit.returns;
            let left = self.route.length().clone();
            let fault = match visit.deed {
                Some(Deed::Carry(carry)) => self.try_carry(carry),
                Some(Deed::Call(arguments)) => self.try_call(arguments),
                None => None,
            };
            if fault.is_some() {
                return fault;
            }
            // The opening base case is meant to do nothing, and so is a call for the 0 disks above disk 1.
            let is_call = matches!(visit.deed, Some(Deed::Call(_)));
            let may_rest = match visit.deed {
                Some(Deed::Call(arguments)) => arguments.n == given.n - 1 && !follows_call,
                _ => visit.line.0 == 0 && self.has_base_case_first(),
            };
            if *self.route.length() != left {
                self.idle = None;
            } else if !may_rest {
                self.idle.get_or_insert(visit.line);
            }
            follows_call = is_call;
            self.call.done += usize::from(visit.deed.is_some());
        }
        let position = self.board.position();
        let (disk, peg) = position.iter().find(|&(_, peg)| peg != given.dst)?;
        let unfinished = format!(
            "with disk {disk} on {}. This call has to bring it to its dst, {}.",
            &self.names[peg], &self.names[given.dst]
        );
        Some(match self.idle {
            _ if has_returned => self.blame(format!("returns {unfinished}")),
            Some(idle) => {
                self.line = idle;
                self.blame(format!("moves nothing, so the call ends {unfinished}"))
            }
            None => self.blame(format!("ends the call {unfinished}")),
        })
    }

    fn has_base_case_first(&self) -> bool {
        let first = self.run.procedure.lines.first();
        first.is_some_and(|line| matches!(line.statement, Statement::Plain { returns: true, .. }))
    }

    fn has_test_first(&self) -> bool {
        let first = self.run.procedure.lines.first();
        first.is_some_and(|line| matches!(line.statement, Statement::Plain { test: Some(_), .. }))
    }

    fn try_carry(&mut self, carry: Carry) -> Option<Blame> {
        let due = self.route.next();
        let Some(made) = carry.make_on(&mut self.board) else {
            let words = self.why_refused(carry);
            return Some(self.blame_or_idle(Deed::Carry(carry), words));
        };
        self.moved_by[made.disk.index()] = Some(self.line);
        if due == Some(made) {
            return None;
        }
        self.call.done += 1;
        let why = match due {
            Some(due) if due.disk == made.disk => {
                format!("The shortest way takes it to {}.", &self.names[due.to])
            }
            Some(_) => OFF_THE_WAY.to_owned(),
            None => ALREADY_THERE.to_owned(),
        };
        let to = self.peg_with_role(made.to);
        let words = format!("moves disk {} to {to}. {why}", made.disk);
        Some(self.blame_or_idle(Deed::Carry(carry), words))
    }

    fn why_refused(&self, carry: Carry) -> String {
        let Some(Move { disk, from, to }) = carry.to_move() else {
            return format!("moves disk {}, and there is no such disk.", carry.disk);
        };
        let (from_name, to_name) = (&self.names[from], &self.names[to]);
        let stack = self.board.stack(from);
        if !stack.contains(&disk) {
            let place = self.whereabouts(disk, "it");
            return format!("moves disk {disk} from {from_name}, but {place}.");
        }
        if let Some(top) = stack.last().filter(|&&top| top != disk) {
            return format!("moves disk {disk} from {from_name}, but disk {top} is on top of it.");
        }
        let why = match self.board.judge(from, to) {
            Err(Foul::LargerOnSmaller { smaller, .. }) => match self.moved_by[smaller.index()] {
                Some(line) => format!("line {line} left disk {smaller} there"),
                None => format!("disk {smaller} is there"),
            },
            Err(Foul::SamePeg(_)) => "that is the same peg".to_owned(),
            _ => "the rules do not allow that move".to_owned(),
        };
        format!("moves disk {disk} from {from_name} to {to_name}, but {why}.")
    }

    fn try_call(&mut self, arguments: Arguments) -> Option<Blame> {
        let unfair = self.why_unfair(arguments);
        let astray = self.why_astray(arguments);
        let mut moves = Vec::new();
        let (procedure, rules) = (&self.run.procedure, self.run.rules);
        let ended = procedure.run(arguments, rules, MOST_CALLS, |carry| {
            let made = carry.make_on(&mut self.board);
            moves.extend(made);
            made.is_some()
        });
        let halt = ended.err().map(|halted| halted.halt);
        let is_on_route = moves.iter().all(|&made| self.route.next() == Some(made));
        let is_whole = unfair.is_some() || self.has_done(arguments, moves.len());
        if halt.is_none() && is_on_route && is_whole {
            for made in moves {
                self.moved_by[made.disk.index()] = Some(self.line);
            }
            return None;
        }
        if arguments.n < 1 {
            return Some(self.blame_unstopped(arguments, halt));
        }
        if let Some(words) = unfair {
            return Some(self.blame_or_idle(Deed::Call(arguments), words));
        }
        let disks = Disks::capped(arguments.tower().disks);
        let is_no_smaller = arguments.n >= self.call.arguments.n;
        let is_repeat = self.calls().iter().any(|it| it.arguments == arguments);
        if is_no_smaller && (is_repeat || halt == Some(Halt::TooDeep)) {
            let words =
                format!("calls for {disks} again. That is no smaller, so the calls never end.");
            return Some(Blame {
                calls: last_calls(self.run),
                ..self.blame(words)
            });
        }
        let has_failed = halt.is_some() || !is_whole;
        if has_failed && astray.is_none() {
            return Inquiry::new(self.run, self.names, self.calls(), arguments).first_fault();
        }
        self.call.done += usize::from(!has_failed);
        let why = astray.unwrap_or_else(|| OFF_THE_WAY.to_owned());
        let to = self.peg_with_role(arguments.dst);
        let words = format!("moves {disks} to {to}. {why}");
        Some(self.blame_or_idle(Deed::Call(arguments), words))
    }

    /// Whether a call that has just ended brought its disks across in the fewest moves.
    fn has_done(&self, arguments: Arguments, moves: usize) -> bool {
        let tower = arguments.tower();
        tower.length(self.run.rules) == (moves as u64).into()
            && self.misplaced(tower.disks, tower.to).is_empty()
    }

    /// Why no procedure could be trusted with this call, as the board stands.
    fn why_unfair(&self, arguments: Arguments) -> Option<String> {
        let Arguments {
            src, dst, spare, ..
        } = arguments;
        let disks = Disks::capped(arguments.tower().disks);
        let (from, to) = (&self.names[src], &self.names[dst]);
        let misplaced = self.misplaced(disks.count(), src);
        if let Some(&(disk, peg)) = misplaced.first() {
            let place = match disks.count() {
                1 => self.whereabouts(disk, "it"),
                count if self.misplaced(count, peg).is_empty() => self.whereabouts(disk, "them"),
                _ => self.whereabouts(disk, &format!("disk {disk}")),
            };
            Some(format!("moves {disks} from {from}, but {place}."))
        } else if src == dst {
            Some(format!(
                "moves {disks} from {from} to {to}, but that is the same peg."
            ))
        } else if spare == src || spare == dst {
            let spare = &self.names[spare];
            Some(format!(
                "moves {disks} from {from} to {to}, with {spare} as the spare. The spare has to be the third peg."
            ))
        } else {
            None
        }
    }

    /// Why this is no place to send the smaller disks, as the board stands.
    fn why_astray(&self, arguments: Arguments) -> Option<String> {
        let whole = self.call.arguments.tower();
        if self.route.length().is_zero() {
            return Some(ALREADY_THERE.to_owned());
        } else if arguments.tower().disks + 1 != whole.disks {
            return None;
        }
        let largest = Disk::above(whole.disks - 1);
        let peg = self.peg_of(largest);
        let next_move = whole.parts(self.run.rules).find_map(|leg| match leg {
            Leg::Move(made) if made.from == peg => Some(made),
            _ => None,
        });
        let here = &self.names[peg];
        match next_move {
            None if arguments.dst != peg => Some(format!(
                "The smaller disks belong on disk {largest}, which is on {here}."
            )),
            Some(Move { to, .. }) if arguments.dst != peg.third(to) => Some(format!(
                "That is in the way: disk {largest} has to go from {here} to {}.",
                &self.names[to]
            )),
            _ => None,
        }
    }

    /// A call for no disks has done something.
    fn blame_unstopped(&mut self, arguments: Arguments, halt: Option<Halt>) -> Blame {
        let (n, caller) = (arguments.n, self.call.arguments.n);
        let outcome = match halt {
            Some(Halt::Refused(Carry { disk, .. })) => format!("it tries to move disk {disk}"),
            Some(_) => "the calls never end".to_owned(),
            None => "it moves disks".to_owned(),
        };
        let words = if n == caller - 1 {
            let lines = self.run.procedure.lines.iter().map(|line| line.statement);
            let mut ways_out = lines.map(|it| matches!(it, Statement::Plain { returns: true, .. }));
            let base_case = ways_out.position(|returns| returns);
            self.line = LineIndex(base_case.unwrap_or(0));
            match base_case {
                Some(_) => format!("does not stop the call for 0 disks, so {outcome}."),
                None if self.has_test_first() => {
                    format!(
                        "has no return. Nothing stops the call for 0 disks, so {outcome}. A line can end with ; return."
                    )
                }
                None => {
                    format!("is no base case. Nothing stops the call for 0 disks, so {outcome}.")
                }
            }
        } else {
            format!("calls for {n} disks. No base case stops that call, so {outcome}.")
        };
        let blame = self.blame(words);
        Blame {
            calls: halt.map_or(blame.calls.clone(), |_| last_calls(self.run)),
            ..blame
        }
    }

    /// `words` go on from "Line 5". A right line that comes too early points to a line that did nothing.
    fn blame_or_idle(&self, deed: Deed, words: String) -> Blame {
        let mut parts = self.call.arguments.tower().parts(self.run.rules);
        let line = self.line;
        match self
            .idle
            .filter(|_| parts.any(|leg| Deed::from(leg) == deed))
        {
            Some(idle) => Blame {
                line: idle,
                words: format!("Line {idle} moves nothing. Then line {line} {words}"),
                calls: self.calls(),
            },
            None => self.blame(words),
        }
    }

    fn blame(&self, words: String) -> Blame {
        let Arguments { n, src, dst, spare } = self.call.arguments;
        let [src, dst, spare] = [src, dst, spare].map(|peg| &self.names[peg]);
        let line = self.line;
        Blame {
            line,
            words: match self.waiting.is_empty() {
                true => format!("Line {line} {words}"),
                false => {
                    format!("In the call move({n}, {src}, {dst}, {spare}), line {line} {words}")
                }
            },
            calls: self.calls(),
        }
    }

    fn calls(&self) -> Vec<Call> {
        [&self.waiting[..], &[self.call]].concat()
    }

    /// Those of the `count` smallest disks that are not on a peg, each with the peg that it is on.
    fn misplaced(&self, count: usize, peg: Peg) -> Vec<(Disk, Peg)> {
        let position = self.board.position();
        let smallest = position.iter().rev().take(count);
        smallest.filter(|&(_, on)| on != peg).collect()
    }

    fn peg_of(&self, disk: Disk) -> Peg {
        let holds = |&peg: &Peg| self.board.stack(peg).contains(&disk);
        Peg::ALL.into_iter().find(holds).unwrap_or(Peg::Source)
    }

    /// `line 3 left it on B, this call's spare`.
    fn whereabouts(&self, disk: Disk, called: &str) -> String {
        let peg = self.peg_with_role(self.peg_of(disk));
        match self.moved_by.get(disk.index()) {
            Some(Some(line)) => format!("line {line} left {called} on {peg}"),
            _ => format!("no line has moved {called} from {peg}"),
        }
    }

    /// `B, this call's spare`.
    fn peg_with_role(&self, peg: Peg) -> String {
        let given = self.call.arguments;
        let role = Role::VARIANTS.iter().find(|&&role| given.peg(role) == peg);
        let name = &self.names[peg];
        role.map_or_else(
            || name.to_owned(),
            |role| format!("{name}, this call's {role}"),
        )
    }
}
