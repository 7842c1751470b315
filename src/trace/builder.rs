//! Makes a trace. The recorder's reader and the evaluator both push their events here.

use std::mem;

use super::{
    CallId, Carry, Error, Function, Kind, Limit, Line, MOST_EVENTS, StoredCall, StoredEvent, Trace,
    call::ARGUMENT_END,
};
use crate::text::safe::printable;

/// With this much text a trace is full, which keeps every offset within 32 bits.
const MOST_TEXT: usize = 1 << 30;
/// The spaces shown for a tab that indents a line.
const TAB_WIDTH: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FunctionId(pub(super) u32);

/// Once it [is full](Self::is_full) it drops every event, and the trace ends as stopped.
pub struct Builder {
    trace: Trace,
    open: CallId,
    /// Output since the last line ending, and the line that wrote the last of it.
    unfinished: (String, Option<Line>),
    has_dropped: bool,
}

impl Builder {
    /// Opens the top level.
    pub fn new(source: &str) -> Self {
        let shown = |line: &str| {
            let code = line.trim_start_matches('\t');
            " ".repeat((line.len() - code.len()) * TAB_WIDTH) + &printable(code)
        };
        // Python also ends a line at a lone carriage return.
        let source = source.replace("\r\n", "\n").replace('\r', "\n");
        let mut builder = Self {
            trace: Trace {
                source: source.lines().map(shown).collect(),
                functions: Vec::new(),
                events: Vec::new(),
                calls: Vec::new(),
                prints: Vec::new(),
                text: String::new(),
                error: None,
            },
            open: CallId(0),
            unfinished: (String::new(), None),
            has_dropped: false,
        };
        let top_level = builder.function("", [""; 0], None);
        builder.call(top_level, [""; 0], None);
        builder
    }

    /// Declares a function, once for all of its calls. `line` is that of its `def`.
    pub fn function(
        &mut self,
        name: &str,
        parameters: impl IntoIterator<Item = impl AsRef<str>>,
        line: Option<Line>,
    ) -> FunctionId {
        let parameters = parameters.into_iter();
        self.trace.functions.push(Function {
            name: printable(name),
            parameters: parameters.map(|name| printable(name.as_ref())).collect(),
            line,
        });
        FunctionId(self.trace.functions.len() as u32 - 1)
    }

    /// `line` is the caller's.
    pub fn call(
        &mut self,
        function: FunctionId,
        arguments: impl IntoIterator<Item = impl AsRef<str>>,
        line: Option<Line>,
    ) {
        if !self.has_room() {
            return;
        }
        for argument in arguments {
            self.push_text(argument.as_ref());
            self.trace.text.push(ARGUMENT_END);
        }
        let parent = self.trace.calls.get(self.open.0 as usize);
        self.trace.calls.push(StoredCall {
            function,
            parent: parent.map(|_| self.open),
            depth: parent.map_or(0, |parent| parent.depth + 1),
            start: self.trace.events.len() as u32,
            end: None,
        });
        self.open = CallId(self.trace.calls.len() as u32 - 1);
        self.push(Kind::Call, line);
    }

    /// Output in any pieces. A line is printed when its ending is written, or else when the run ends.
    pub fn write(&mut self, text: &str, line: Option<Line>) {
        for piece in text.split_inclusive('\n') {
            self.unfinished.0 += piece.trim_end_matches(['\r', '\n']);
            self.unfinished.1 = line;
            if piece.ends_with('\n') {
                self.end_line();
            }
        }
    }

    pub fn carry(&mut self, carry: Carry, line: Option<Line>) {
        if self.has_room() {
            self.push(Kind::Carry(carry), line);
        }
    }

    /// The innermost call returns. `line` is the last that it ran.
    pub fn returns(&mut self, value: &str, line: Option<Line>) {
        self.close(Kind::Return, value, line);
    }

    /// The innermost call ends with an error that the program goes on to catch.
    pub fn raises(&mut self, line: Option<Line>) {
        self.close(Kind::Raise, "", line);
    }

    pub fn is_full(&self) -> bool {
        self.trace.events.len() > MOST_EVENTS || self.trace.text.len() > MOST_TEXT
    }

    /// The program has ended by itself. Calls that are still open, as after `sys.exit()`, return.
    pub fn finish(mut self) -> Trace {
        while self.open != CallId(0) && !self.has_dropped {
            self.returns("None", None);
        }
        self.end(Kind::Return, None)
    }

    /// The program has ended with an error in the innermost call.
    pub fn fail(mut self, kind: &str, message: &str, line: Option<Line>) -> Trace {
        self.trace.error = Some(Error {
            kind: printable(kind),
            message: printable(&message.replace('\n', " ")),
        });
        self.end(Kind::Error, line)
    }

    /// We have ended the program. `line` is the one that it was on.
    pub fn stop(self, limit: Limit, line: Option<Line>) -> Trace {
        self.end(Kind::Stopped(limit), line)
    }

    fn end(mut self, kind: Kind, line: Option<Line>) -> Trace {
        if !self.unfinished.0.is_empty() {
            self.end_line();
        }
        if self.has_dropped {
            self.trace.error = None;
            self.push(Kind::Stopped(Limit::Events), None);
        } else {
            if kind == Kind::Return {
                self.trace.calls[0].end = Some(self.trace.events.len() as u32);
                self.push_text("None");
            }
            self.push(kind, line);
        }
        self.trace.events.shrink_to_fit();
        self.trace.calls.shrink_to_fit();
        self.trace.text.shrink_to_fit();
        self.trace
    }

    fn close(&mut self, kind: Kind, value: &str, line: Option<Line>) {
        let index = self.open.0 as usize;
        if let Some(parent) = self.trace.calls[index].parent
            && self.has_room()
        {
            self.trace.calls[index].end = Some(self.trace.events.len() as u32);
            self.push_text(value);
            self.push(kind, line);
            self.open = parent;
        }
    }

    fn end_line(&mut self) {
        let (mut text, line) = mem::take(&mut self.unfinished);
        if self.has_room() {
            self.trace.prints.push(self.trace.events.len() as u32);
            self.push_text(&text);
            self.push(Kind::Print, line);
        }
        // The next line reuses its memory.
        text.clear();
        self.unfinished.0 = text;
    }

    fn has_room(&mut self) -> bool {
        self.has_dropped |= self.is_full();
        !self.has_dropped
    }

    fn push_text(&mut self, text: &str) {
        if text.bytes().all(|byte| matches!(byte, b' '..=b'~')) {
            self.trace.text += text;
        } else {
            self.trace.text += &printable(text);
        }
    }

    fn push(&mut self, kind: Kind, line: Option<Line>) {
        self.trace.events.push(StoredEvent {
            kind,
            call: self.open,
            line: line.map_or(0, |line| line.0),
            text_end: self.trace.text.len() as u32,
            printed: self.trace.prints.len() as u32,
        });
    }
}
