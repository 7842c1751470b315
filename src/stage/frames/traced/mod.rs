//! The frames of a recorded program, in its own names. An item's index is the moment at which it begins.

mod narration;
pub mod words;

use std::borrow::Cow;

use super::{Frames, Item, Listing, Note, Phrase, Sentence, Sight, State};
use crate::{
    puzzle::Peg,
    stage::{cursor::Cursor, labels::PegLabels, traced::Traced},
    trace::{Call, Event, Line, Moment, Trace},
};
use words::{arguments, call_words, colour, shown, shown_value};

/// More open calls than any window has rows for. A stack may be far deeper.
const KEPT_CALLS: usize = 512;
/// The running call's latest items mark their lines.
const NOTED_ITEMS: usize = 24;
/// A line in a loop makes many calls, and its comment has the latest.
const CALLS_IN_A_COMMENT: usize = 2;
/// How far below a tower's call its helpers may be.
const HELPER_DEPTH: usize = 4;

pub struct TracedFrames<'a> {
    traced: &'a Traced,
    trace: &'a Trace,
    pegs: PegLabels<'a>,
    now: Moment,
    /// The running call, its caller, and so on. The top level runs when no call does.
    open: Vec<Call<'a>>,
}

impl<'a> TracedFrames<'a> {
    pub fn new(traced: &'a Traced, now: Moment, pegs: PegLabels<'a>) -> Self {
        let trace = &traced.recording.trace;
        let running = match trace.event(now) {
            Event::Return(call, _) | Event::Raise(call) => call.parent().unwrap_or(call),
            _ => trace.call_at(now),
        };
        Self {
            traced,
            trace,
            pegs,
            now,
            open: running.stack().take(KEPT_CALLS).collect(),
        }
    }

    fn running(&self) -> Call<'a> {
        self.open[0]
    }

    /// Beyond the calls that are kept, only the top level and the outermost call are asked for.
    fn call(&self, level: usize) -> Call<'a> {
        let top_level = self.trace.top_level();
        match self.open.get(self.depth() - level) {
            Some(&call) => call,
            None if level == 0 => top_level,
            None => (top_level.children())
                .find(|call| call.last() >= self.now)
                .unwrap_or(top_level),
        }
    }

    /// The running call's next event. At the end of the run, it is the last event.
    fn next(&self) -> Moment {
        Moment(self.now.0 + 1).min(self.trace.end())
    }

    fn has_ended(&self) -> bool {
        self.now == self.trace.end()
    }

    /// The latest `most` things that a call has finished before one of its steps.
    fn done_before(&self, call: Call<'a>, step: Moment, most: usize) -> Vec<Item> {
        let item = |step: Moment| Item {
            level: call.depth(),
            index: step.0,
            state: State::Done,
        };
        let mut items: Vec<_> = call.steps_before(step).take(most).map(item).collect();
        items.reverse();
        items
    }

    fn name(&self, call: Call<'_>) -> Phrase {
        match call.parent() {
            Some(_) => call_words(&self.traced.recording, call, false),
            None => "The program".into(),
        }
    }

    /// `n=3 here=A`.
    fn named_arguments(&self, call: Call<'_>, separator: &str) -> String {
        let pairs = arguments(&self.traced.recording, call);
        let pairs: Vec<_> = pairs.map(|(name, it)| format!("{name}={it}")).collect();
        pairs.join(separator)
    }

    /// `fib(2) gave 1, fib(1) gave 1`, for the items of one line.
    fn comment(&self, items: &[Item]) -> Option<Phrase> {
        let words = |item: &Item| {
            let Event::Call(call) = self.trace.event(Moment(item.index)) else {
                return None;
            };
            let mut words = self.name(call);
            match item.state {
                State::Done => words.text += &format!(" gave {}", shown(shown_value(call)?)),
                _ if items.len() > 1 => words.text.insert_str(0, "next "),
                _ => {}
            }
            Some(words)
        };
        let latest_first = items.iter().rev().filter_map(words);
        (latest_first.take(CALLS_IN_A_COMMENT)).reduce(|later, earlier| Phrase {
            text: format!("{}, {}", earlier.text, later.text),
            colour: later.colour,
        })
    }

    fn notes(&self) -> Vec<Note> {
        let line_of = |item: &Item| self.trace.line(Moment(item.index));
        let mut items = self.done_before(self.running(), self.next(), NOTED_ITEMS);
        if !matches!(self.trace.event(self.next()), Event::Return(call, _) if call.parent().is_none())
        {
            items.push(Item {
                level: self.depth(),
                index: self.next().0,
                state: State::Next,
            });
        }
        items.sort_by_key(line_of);
        let note = |items: &[Item]| {
            let last = items.last()?;
            Some(Note {
                line: index(line_of(last)?),
                state: last.state,
                comment: self.comment(items),
            })
        };
        let lines = items.chunk_by(|a, b| line_of(a) == line_of(b));
        lines.filter_map(note).collect()
    }
}

impl Frames for TracedFrames<'_> {
    fn depth(&self) -> usize {
        self.running().depth()
    }

    fn open_call(&self, level: usize) -> Item {
        Item {
            level: level - 1,
            index: self.call(level).start().0,
            state: State::of_open(level, self.depth()),
        }
    }

    /// What comes after the next item is left out, since its arguments may be values yet to be returned.
    fn items(&self, level: usize, most: usize) -> Vec<Item> {
        let last = match self.trace.event(self.next()) {
            _ if level < self.depth() => self.open_call(level + 1),
            Event::Return(..) | Event::Raise(_) => {
                return self.done_before(self.running(), self.next(), most);
            }
            _ => Item {
                level,
                index: self.next().0,
                state: State::Next,
            },
        };
        let before = most.saturating_sub(1);
        let mut items = self.done_before(self.call(level), Moment(last.index), before);
        items.push(last);
        items
    }

    /// The board shows what a tower's finished calls did, so only the outermost is opened.
    fn items_inside(&self, item: Item, most: usize) -> Vec<Item> {
        match self.trace.event(Moment(item.index)) {
            Event::Call(_) if self.traced.moves().is_some() && item.level > 0 => Vec::new(),
            Event::Call(call) => self.done_before(call, call.last(), most),
            _ => Vec::new(),
        }
    }

    fn words(&self, item: Item) -> Phrase {
        match self.trace.event(Moment(item.index)) {
            Event::Call(call) => {
                call_words(&self.traced.recording, call, item.state == State::Done)
            }
            Event::Print(text) => format!("prints {}", shown(text)).into(),
            Event::Carry(carry) => {
                let disk = carry.disk.map(|it| format!("disk {it} "));
                let arrow = self.pegs.arrow(carry.from, carry.to);
                format!("carry {}{arrow}", disk.unwrap_or_default()).into()
            }
            Event::Error(error) => error.kind.as_str().into(),
            Event::Stopped(_) => "stopped".into(),
            Event::Return(..) | Event::Raise(_) => Phrase::default(),
        }
    }

    fn is_wrong(&self, item: Item) -> bool {
        let is_crash = self.has_ended() && item.index == self.now.0;
        is_crash || self.traced.is_wrong(Moment(item.index), self.now)
    }

    fn cursor(&self, item: Item) -> Cursor {
        self.traced.at(Moment(item.index))
    }

    fn listing(&self) -> Listing<'_> {
        let (running, blame) = (self.running(), self.traced.recording.blame.as_ref());
        let blamed = blame.and_then(|it| it.line).map(index);
        let notes = self.notes();
        let next = notes.iter().find(|note| note.state == State::Next);
        let focus = match self.traced.fault_at(self.now) {
            Some(_) if blamed.is_some() => blamed,
            _ => next.or(notes.last()).map(|note| note.line),
        };
        Listing {
            lines: Cow::Borrowed(self.trace.source()),
            is_numbered: true,
            def: running.function().line.map_or(0, index),
            focus: focus.unwrap_or(0),
            arguments: self.named_arguments(running, " "),
            notes,
            blamed,
            stack_heading: "  the stack of open calls",
        }
    }

    fn stack_row(&self, level: usize) -> Phrase {
        let call = self.call(level);
        Phrase {
            text: format!(
                " {}({})",
                call.function().name,
                self.named_arguments(call, ", ")
            ),
            colour: colour(call),
        }
    }

    fn is_stopped(&self) -> bool {
        self.has_ended()
    }

    fn narration(&self) -> [Sentence; 3] {
        [self.say_running(), self.say_next(), self.say_waiting()]
    }

    fn sight(&self) -> Option<Sight> {
        let moves = self.traced.moves()?;
        // A helper that only prints the move is asked for no tower, and its caller is.
        let (call, disks) =
            (self.open.iter().take(HELPER_DEPTH)).find_map(|&it| Some((it, moves.size_of(it)?)))?;
        let role = |peg: Peg| moves.parameter_for(call, peg).unwrap_or_default().into();
        Some(Sight {
            disks,
            roles: Peg::ALL.map(role),
        })
    }
}

const fn index(line: Line) -> usize {
    (line.0 as usize).saturating_sub(1)
}
