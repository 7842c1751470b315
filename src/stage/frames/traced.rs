//! The frames of a recorded program, in its own names. An item's index is the moment at which it begins.

use std::borrow::Cow;

use super::{Frames, Item, Listing, Note, Phrase, Sentence, Sight, State};
use crate::{
    puzzle::{Disk, Peg},
    stage::{cursor::Cursor, labels::PegLabels, traced::Traced},
    text::safe::shortened,
    trace::{Call, Event, Line, Moment, Recording, Trace},
};

/// More open calls than any window has rows for. A stack may be far deeper.
const KEPT_CALLS: usize = 512;
/// The running call's latest items mark their lines.
const NOTED_ITEMS: usize = 24;
/// A line in a loop makes many calls, and its comment has the latest.
const CALLS_IN_A_COMMENT: usize = 2;
/// The characters that are shown of one argument, value or printed line.
const LONGEST_VALUE: usize = 120;
/// How far below a tower's call its helpers may be.
const HELPER_DEPTH: usize = 4;
const NO_VALUE: &str = "None";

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

    /// A printed line or a carry, after "It has just" or after "It".
    fn action(&self, moment: Moment, [prints, moves]: [&str; 2]) -> String {
        match self.trace.event(moment) {
            Event::Print(text) if text.trim().is_empty() => format!("{prints} an empty line."),
            Event::Print(text) => format!("{prints} “{}”.", shortened(text.trim(), LONGEST_VALUE)),
            Event::Carry(carry) => {
                let disk = carry
                    .disk
                    .map_or("a disk".into(), |it| format!("disk {it}"));
                format!("{moves} {disk} {}.", self.pegs.trip(carry.from, carry.to))
            }
            _ => String::new(),
        }
    }

    fn say_running(&self) -> Sentence {
        let running = self.running();
        let just_now = match self.trace.event(self.now) {
            Event::Return(call, _) if call == running => {
                return Sentence::plain("Nothing: the program has ended.");
            }
            Event::Call(_) if running.parent().is_none() => "It has just started.".into(),
            Event::Call(_) => "It has just been called.".into(),
            Event::Return(call, _) => match shown_value(call) {
                Some(value) => format!("{} has just returned {value}.", self.name(call).text),
                None => format!("{} has just returned.", self.name(call).text),
            },
            Event::Raise(call) => format!("{} has ended with an error.", self.name(call).text),
            Event::Print(_) | Event::Carry(_) => {
                self.action(self.now, ["It has just printed", "It has just moved"])
            }
            Event::Error(_) => "It has crashed.".into(),
            Event::Stopped(_) => "It was stopped here.".into(),
        };
        let more = format!(". {just_now}");
        Sentence::quoting("", self.name(running), &more)
    }

    fn say_next(&self) -> Sentence {
        let next = self.next();
        let line = match self.trace.line(next) {
            Some(line) => format!("Line {line}"),
            None => "It".into(),
        };
        match self.trace.event(next) {
            _ if self.has_ended() => Sentence::plain("Nothing. This is the end of the run."),
            Event::Call(call) => Sentence::quoting(&format!("{line} calls "), self.name(call), "."),
            Event::Print(_) | Event::Carry(_) => {
                Sentence::plain(format!("{line} {}", self.action(next, ["prints", "moves"])))
            }
            Event::Return(call, _) => self.say_return(call, &line),
            Event::Raise(_) => Sentence::plain(format!("{line} raises an error, which is caught.")),
            Event::Error(error) => Sentence::plain(format!("{line} crashes with {error}")),
            Event::Stopped(_) => Sentence::plain("The run is stopped: it has gone on too long."),
        }
    }

    fn say_return(&self, call: Call<'_>, line: &str) -> Sentence {
        let Some(caller) = call.parent() else {
            return Sentence::plain("The program ends.");
        };
        let returns = match shown_value(call) {
            Some(value) if value != NO_VALUE => format!("{line} returns {value}"),
            Some(_) => "It returns None".into(),
            None => "It returns".into(),
        };
        if caller.parent().is_none() {
            return Sentence::plain(returns + ".");
        }
        let sentence = Sentence::quoting(&format!("{returns} to "), self.name(caller), ".");
        let is_base_case =
            caller.is_like(call) && !call.children().take(NOTED_ITEMS).any(|it| it.is_like(call));
        sentence.and(if is_base_case {
            "This is a base case."
        } else {
            ""
        })
    }

    fn say_waiting(&self) -> Sentence {
        let running = self.running();
        let place = running.line().map(|line| format!(" on line {line}"));
        match running.parent() {
            Some(caller) if caller.parent().is_some() => {
                let above = caller.depth() - 1;
                Sentence::waiting(self.name(caller), &place.unwrap_or_default(), above)
            }
            Some(_) => Sentence::plain("Nobody: this is the outermost call."),
            None => Sentence::plain("Nobody."),
        }
    }

    /// `fib(2) gave 1, fib(1) gave 1`, for the items of one line.
    fn comment(&self, items: &[Item]) -> Option<Phrase> {
        let words = |item: &Item| {
            let Event::Call(call) = self.trace.event(Moment(item.index)) else {
                return None;
            };
            let mut words = self.name(call);
            match item.state {
                State::Done => words.text += &format!(" gave {}", shown_value(call)?),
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
            Event::Print(text) => format!("prints {}", shortened(text, LONGEST_VALUE)).into(),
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

/// `fib(3)`, or with its value `fib(3) → 2`.
pub fn call_words(recording: &Recording, call: Call<'_>, with_value: bool) -> Phrase {
    let values: Vec<_> = arguments(recording, call).map(|(_, it)| it).collect();
    let mut text = format!("{}({})", call.function().name, values.join(", "));
    if with_value && let Some(value) = shown_value(call) {
        text += &format!(" → {value}");
    }
    let colour = colour(call);
    Phrase { text, colour }
}

/// Each parameter with its value, as the call is written: without `self`. A peg has no quotes.
fn arguments<'a>(
    recording: &'a Recording,
    call: Call<'a>,
) -> impl Iterator<Item = (&'a String, String)> {
    let shown = |value: &str| {
        let bare = value.trim_matches('\'');
        let is_peg = (recording.moves.iter()).any(|it| it.names.0.iter().any(|name| name == bare));
        shortened(if is_peg { bare } else { value }, LONGEST_VALUE)
    };
    let pairs = call.function().parameters.iter().zip(call.arguments());
    pairs
        .filter(|(name, _)| *name != "self")
        .map(move |(name, value)| (name, shown(value)))
}

/// `None` is noise, unless the call's own last call gave a value: then a `return` may be missing.
fn shown_value(call: Call<'_>) -> Option<String> {
    let value = call.value()?;
    let has_dropped_value = || {
        let last_step = call.trace().event(Moment(call.last().0 - 1));
        matches!(last_step, Event::Return(inner, value) if inner.is_like(call) && value != NO_VALUE)
    };
    (value != NO_VALUE || has_dropped_value()).then(|| shortened(value, LONGEST_VALUE))
}

/// Calls for the same number share a colour, which is that disk's. Any other call has its depth's.
fn colour(call: Call<'_>) -> Option<Disk> {
    let number = call.arguments().find_map(|it| it.parse::<i16>().ok());
    match number {
        Some(number @ 1..) => Some(Disk::above(number as usize - 1)),
        Some(_) => None,
        None => Some(Disk::above(call.depth())),
    }
}
