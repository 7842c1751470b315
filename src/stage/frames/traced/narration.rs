//! What a recorded program has just done, what it does next, and who waits.

use super::{
    NOTED_ITEMS, TracedFrames,
    words::{NO_VALUE, shown, shown_value},
};
use crate::{
    stage::frames::Sentence,
    trace::{Call, Event, Moment},
};

impl TracedFrames<'_> {
    /// A printed line or a carry, after "It has just" or after "It".
    fn action(&self, moment: Moment, [prints, moves]: [&str; 2]) -> String {
        match self.trace.event(moment) {
            Event::Print(text) if text.trim().is_empty() => format!("{prints} an empty line."),
            Event::Print(text) => format!("{prints} “{}”.", shown(text.trim())),
            Event::Carry(carry) => {
                let disk = carry
                    .disk
                    .map_or("a disk".into(), |it| format!("disk {it}"));
                format!("{moves} {disk} {}.", self.pegs.trip(carry.from, carry.to))
            }
            _ => String::new(),
        }
    }

    pub(super) fn say_running(&self) -> Sentence {
        let running = self.running();
        let just_now = match self.trace.event(self.now) {
            Event::Return(call, _) if call == running => {
                return Sentence::plain("Nothing: the program has ended.");
            }
            Event::Call(_) if running.parent().is_none() => "It has just started.".into(),
            Event::Call(_) => "It has just been called.".into(),
            Event::Return(call, _) => match shown_value(call).map(shown) {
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

    pub(super) fn say_next(&self) -> Sentence {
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
        let returns = match shown_value(call).map(shown) {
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

    pub(super) fn say_waiting(&self) -> Sentence {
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
}
