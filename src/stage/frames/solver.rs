//! The frames of a solver's procedure, which follow from the digits of his step.

use std::iter::once;

use super::{Frames, Item, Listing, Note, Phrase, Sentence, Sight, State};
use crate::{
    puzzle::{
        Call, CallStack, Disk, Disks, Happening, Procedure, Rules, Solver, Tower,
        procedure::{Arguments, DEF, Deed},
    },
    stage::{cursor::Cursor, labels::PegLabels},
    text::numeral::{Numeral, grouped},
};

/// A call whose arguments a question asks for.
pub const HIDDEN_CALL: &str = "move ?";

pub struct SolverFrames<'a> {
    pub stack: CallStack,
    pub pegs: PegLabels<'a>,
    /// False while a question asks for the arguments of a call to come.
    pub shows_arguments: bool,
}

impl SolverFrames<'_> {
    /// The call at a level from 1. The first call is still there once it has returned.
    fn call(&self, level: usize) -> Call {
        let finished = Call::of(self.stack.whole, usize::MAX);
        let open = self.stack.calls().get(level - 1);
        open.copied().unwrap_or(finished)
    }

    fn deed(&self, item: Item) -> Deed {
        let first_call = Deed::Call(self.stack.whole.into());
        if item.level == 0 {
            return first_call;
        }
        let mut deeds = self.stack.deeds(self.call(item.level).arguments);
        deeds.nth(item.index).unwrap_or(first_call)
    }

    fn name(&self, arguments: impl Into<Arguments>) -> Phrase {
        words(&self.pegs, Deed::Call(arguments.into()))
    }

    fn values(&self, Arguments { n, src, dst, spare }: Arguments) -> [String; 4] {
        let [src, dst, spare] = [src, dst, spare].map(|peg| self.pegs.letter(peg).to_string());
        [n.to_string(), src, dst, spare]
    }

    /// `move(2, A, B, C)`.
    fn code(&self, deed: Deed) -> Phrase {
        let text = match deed {
            Deed::Call(arguments) => format!("move({})", self.values(arguments).join(", ")),
            Deed::Carry(carry) => {
                let [from, to] = [carry.from, carry.to].map(|peg| self.pegs.letter(peg));
                format!("carry({}, {from}, {to})", carry.disk)
            }
        };
        let colour = colour(deed);
        Phrase { text, colour }
    }

    fn notes(&self, call: Call) -> Vec<Note> {
        let mut notes = Vec::new();
        let mut before = 0;
        let procedure = self.stack.procedure();
        for visit in procedure.visits(call.arguments, self.stack.rules()) {
            if visit.deed.is_none() && !visit.returns {
                continue;
            }
            let after = before + usize::from(visit.deed.is_some());
            let state = match call.done {
                done if before == done || (visit.returns && after == done) => State::Next,
                done if before < done => State::Done,
                _ => State::ToCome,
            };
            let comment = match visit.deed {
                Some(deed) if self.shows_arguments => Some(self.code(deed)),
                _ => None,
            };
            notes.push(Note {
                line: visit.line + 1,
                state,
                comment,
            });
            before = after;
        }
        notes
    }

    fn running(&self, call: Call) -> Sentence {
        let sentence = Sentence::quoting("", self.name(call.arguments), ".");
        sentence.and(match self.stack.last_happening() {
            Happening::Called(_) => "It has just been called.".into(),
            Happening::Carried(made) => {
                let pegs = self.pegs.trip(made.from, made.to);
                format!("It has just moved disk {} {pegs}.", made.disk)
            }
            Happening::Returned(tower) => {
                format!("Its call “{}” has returned.", self.name(tower).text)
            }
        })
    }

    fn next(&self, call: Call) -> Sentence {
        match self.stack.next_deed() {
            None => self.next_return(call),
            Some(Deed::Carry(carry)) => {
                let disk = Phrase {
                    text: format!("disk {}", carry.disk),
                    colour: colour(Deed::Carry(carry)),
                };
                let pegs = format!(" {}.", self.pegs.trip(carry.from, carry.to));
                Sentence::quoting("It moves ", disk, &pegs).and("Nothing is in the way now.")
            }
            Some(Deed::Call(_)) if !self.shows_arguments => Sentence::plain("It makes a call."),
            Some(Deed::Call(arguments)) => self.next_call(call, arguments),
        }
    }

    fn next_call(&self, call: Call, arguments: Arguments) -> Sentence {
        let is_at_last_line = |it: &Call| it.done + 1 == self.stack.deeds(it.arguments).count();
        let disk = call.arguments.n;
        Sentence::quoting("It calls “", self.name(arguments), "”.").and(match arguments.n {
            0 if self.stack.calls().iter().all(is_at_last_line) => {
                "All moves are made; calls now return.".into()
            }
            0 => "That call will have nothing to do.".into(),
            _ if is_at_last_line(&call) => format!("That puts the rest back on disk {disk}."),
            _ => format!("That clears the way for disk {disk}."),
        })
    }

    fn next_return(&self, call: Call) -> Sentence {
        let to = self.pegs.word(call.arguments.dst);
        let outcome = match call.arguments.n {
            0 => {
                let words = "It has no disks to move, so it returns.";
                return Sentence::plain(words).and("This is the base case.");
            }
            1 => format!("Its disk is on {to}, as it was asked."),
            disks => format!("Its {disks} disks are on {to}, as it was asked."),
        };
        Sentence::plain("It returns.").and(outcome)
    }
}

impl Frames for SolverFrames<'_> {
    fn depth(&self) -> usize {
        self.stack.calls().len()
    }

    fn open_call(&self, level: usize) -> Item {
        Item {
            level: level - 1,
            index: if level > 1 {
                self.call(level - 1).done
            } else {
                0
            },
            state: State::of_open(level, self.depth()),
        }
    }

    fn items(&self, level: usize, _most: usize) -> Vec<Item> {
        let depth = self.depth();
        let (count, done) = match level {
            0 => (1, usize::from(depth == 0)),
            _ => {
                let call = self.call(level);
                (self.stack.deeds(call.arguments).count(), call.done)
            }
        };
        let item = |index| {
            let state = match index {
                _ if index < done => State::Done,
                _ if index > done => State::ToCome,
                _ if level == depth => State::Next,
                _ => State::of_open(level + 1, depth),
            };
            Item {
                level,
                index,
                state,
            }
        };
        (0..count).map(item).collect()
    }

    /// A finished call is to be trusted, so only the first is opened, at the very end.
    fn items_inside(&self, call: Item, most: usize) -> Vec<Item> {
        match call.level {
            0 => self.items(1, most),
            _ => Vec::new(),
        }
    }

    fn words(&self, item: Item) -> Phrase {
        match (self.deed(item), item.state) {
            (Deed::Call(_), State::Next | State::ToCome) if !self.shows_arguments => {
                HIDDEN_CALL.into()
            }
            (deed, _) => words(&self.pegs, deed),
        }
    }

    fn moves(&self, item: Item) -> Option<String> {
        Some(moves(self.stack.rules(), self.deed(item)))
    }

    fn cursor(&self, item: Item) -> Cursor {
        Cursor::Solver(match item.level {
            0 => self.stack.with_deeds_done(0, 0),
            level => self.stack.at_deed(level - 1, item.index),
        })
    }

    fn listing(&self) -> Listing<'_> {
        let mut listing = listing(self.stack.procedure());
        if let Some(call) = self.stack.running() {
            let [n, src, dst, spare] = self.values(call.arguments);
            listing.arguments = format!("n={n} src={src} dst={dst} spare={spare}");
            listing.notes = self.notes(call);
            let next = listing.notes.iter().rfind(|it| it.state == State::Next);
            listing.focus = next.map_or(0, |note| note.line);
        }
        listing
    }

    fn stack_row(&self, level: usize) -> Phrase {
        let arguments = self.call(level).arguments;
        let [n, src, dst, spare] = self.values(arguments);
        Phrase {
            text: format!("{n:>4}   {src}    {dst}     {spare}   "),
            colour: colour(Deed::Call(arguments)),
        }
    }

    fn narration(&self) -> [Sentence; 3] {
        let Some(call) = self.stack.running() else {
            let first_call = self.name(self.stack.whole);
            return [
                Sentence::quoting("Nothing: the first call, ", first_call, ", has returned."),
                Sentence::plain("Nothing. The procedure has ended."),
                Sentence::plain("Nobody."),
            ];
        };
        let waiting = match self.stack.calls() {
            [above @ .., caller, _] => {
                Sentence::waiting(self.name(caller.arguments), "", above.len())
            }
            _ => Sentence::plain("Nobody: this is the outermost call."),
        };
        [self.running(call), self.next(call), waiting]
    }

    fn sight(&self) -> Option<Sight> {
        let arguments = self.stack.running()?.arguments;
        let mut roles = <[String; 3]>::default();
        roles[arguments.spare.index()] = "spare".into();
        roles[arguments.dst.index()] = "dst".into();
        roles[arguments.src.index()] = "src".into();
        let disks = arguments.tower().disks;
        Some(Sight { disks, roles })
    }

    fn call_stack(&self) -> Option<&CallStack> {
        Some(&self.stack)
    }
}

/// A procedure that no call is running.
pub fn listing(procedure: &Procedure) -> Listing<'static> {
    let body = procedure.lines.iter().map(ToString::to_string);
    Listing {
        lines: once(DEF.to_owned()).chain(body).collect(),
        stack_heading: "    n  src  dst  spare   the stack",
        ..Listing::default()
    }
}

/// What is said in place of the narration at a position that no solver's procedure reaches.
pub fn off_the_route(rules: Rules) -> String {
    let why = match Solver::whose(rules) {
        Some(solver) => format!("{solver}'s procedure does not lead here, so no call"),
        None => "No call".into(),
    };
    format!(
        "{why} is running. The same idea still works: clear the way for the largest disk that has to move, move it, and bring the rest after it."
    )
}

/// `move 2 disks C→B`, or `carry disk 2 C→B`.
pub fn words(pegs: &PegLabels<'_>, deed: Deed) -> Phrase {
    let text = match deed {
        Deed::Call(Arguments { n, src, dst, .. }) => {
            let plural = if n == 1 { "" } else { "s" };
            format!("move {n} disk{plural} {}", pegs.arrow(src, dst))
        }
        Deed::Carry(it) => format!("carry disk {} {}", it.disk, pegs.arrow(it.from, it.to)),
    };
    let colour = colour(deed);
    Phrase { text, colour }
}

/// A call has the colour of the largest disk that it moves.
fn colour(deed: Deed) -> Option<Disk> {
    match deed {
        Deed::Call(arguments) => arguments.tower().disks.checked_sub(1).map(Disk::above),
        Deed::Carry(carry) => carry.to_move().map(|made| made.disk),
    }
}

/// How many moves a deed takes by the shortest way.
pub fn moves(rules: Rules, deed: Deed) -> String {
    let tower: Tower = match deed {
        Deed::Call(arguments) => arguments.tower(),
        Deed::Carry(_) => return "1".into(),
    };
    let moves = tower.length(rules);
    match Solver::whose(rules) {
        _ if moves < 99_999.into() => grouped(&moves),
        Some(solver) if moves == solver.total(Disks::capped(tower.disks)) => {
            format!("{}^{}−1", solver.base(), tower.disks)
        }
        _ => Numeral::new(&moves).roughly(),
    }
}
