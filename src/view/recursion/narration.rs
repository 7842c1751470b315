//! Three sentences: which call is running, what it does next, and who is waiting for it.

use ratatui::{prelude::*, widgets::Paragraph};
use unicode_width::UnicodeWidthStr;

use crate::{
    puzzle::{Call, CallStack, Happening, Solver, procedure::Deed},
    stage::part::Part,
    view::{
        context::Context,
        pane,
        theme::{PLAIN, STRONG},
    },
};

pub const HEIGHT: u16 = 3;

/// A sentence, and what may follow it where there is room.
type Sentence = (Line<'static>, String);

pub struct Narration<'a>(pub &'a Context<'a>);

impl Widget for Narration<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        let Self(context) = self;
        let area = area.inner(Margin::new(1, 0));
        let Some(stack) = context.calls() else {
            let why = match Solver::whose(context.scene.stage.rules()) {
                Some(solver) => format!("{solver}'s procedure does not lead here, so no call"),
                None => "No call".into(),
            };
            let text = format!(
                "{why} is running. The same idea still works: clear the way for the largest disk that has to move, move it, and bring the rest after it."
            );
            return Paragraph::new(pane::wrapped(&text, PLAIN, area.width)).render(area, buf);
        };
        let sentences = match stack.running() {
            Some(call) => [
                running(context, stack, call),
                next(context, stack, call),
                waiting(context, stack),
            ],
            None => [
                quoting(
                    "Nothing: the first call, ",
                    context.call(stack.whole),
                    ", has returned.",
                ),
                "Nothing. The procedure has ended.".into(),
                "Nobody.".into(),
            ]
            .map(|line| (line, String::new())),
        };
        let headings = ["Running  ", "Next     ", "Waiting  "];
        for ((heading, (mut line, more)), row) in
            headings.into_iter().zip(sentences).zip(area.rows())
        {
            line.spans.insert(0, Span::styled(heading, STRONG));
            if line.width() + more.width() <= row.width.into() {
                line.push_span(more);
            }
            line.render(row, buf);
        }
    }
}

/// A call or a disk, in its colour, between plain words.
fn quoting(before: &str, quoted: Span<'static>, after: &str) -> Line<'static> {
    Span::raw(before.to_owned()) + quoted + Span::raw(after.to_owned())
}

fn running(context: &Context<'_>, stack: &CallStack, call: Call) -> Sentence {
    let more = match stack.last_happening() {
        Happening::Called(_) => " It has just been called.".into(),
        Happening::Carried(made) => {
            let pegs = context.pegs.trip(made.from, made.to);
            format!(" It has just moved disk {} {pegs}.", made.disk)
        }
        Happening::Returned(tower) => {
            format!(" Its call “{}” has returned.", context.call(tower).content)
        }
    };
    (quoting("", context.call(call.arguments), "."), more)
}

fn next(context: &Context<'_>, stack: &CallStack, call: Call) -> Sentence {
    let (line, purpose) = match stack.next_deed() {
        None => next_return(context, call),
        Some(Deed::Carry(carry)) => {
            let style = context.deed(Deed::Carry(carry)).style;
            let disk = Span::styled(format!("disk {}", carry.disk), style);
            let pegs = format!(" {}.", context.pegs.trip(carry.from, carry.to));
            let purpose = " Nothing is in the way now.".into();
            (quoting("It moves ", disk, &pegs), purpose)
        }
        Some(Deed::Call(_)) if !context.scene.shows(Part::Arguments) => {
            ("It makes a call.".into(), String::new())
        }
        Some(Deed::Call(arguments)) => {
            let disk = call.arguments.n;
            let purpose = match arguments.n {
                0 if stack.calls().iter().all(|&it| is_at_last_line(stack, it)) => {
                    " All moves are made; calls now return.".into()
                }
                0 => " That call will have nothing to do.".into(),
                _ if is_at_last_line(stack, call) => {
                    format!(" That puts the rest back on disk {disk}.")
                }
                _ => format!(" That clears the way for disk {disk}."),
            };
            (
                quoting("It calls “", context.call(arguments), "”."),
                purpose,
            )
        }
    };
    // A wrong procedure's lines do not all have a purpose.
    match stack.solver() {
        Some(_) => (line, purpose),
        None if stack.is_halted() => (line, " Here it goes wrong.".into()),
        None => (line, String::new()),
    }
}

fn next_return(context: &Context<'_>, call: Call) -> Sentence {
    let to = context.pegs.word(call.arguments.dst);
    let outcome = match call.arguments.n {
        0 => {
            let words = "It has no disks to move, so it returns.";
            return (words.into(), " This is the base case.".into());
        }
        1 => format!(" Its disk is on {to}, as it was asked."),
        disks => format!(" Its {disks} disks are on {to}, as it was asked."),
    };
    ("It returns.".into(), outcome)
}

fn is_at_last_line(stack: &CallStack, call: Call) -> bool {
    call.done + 1 == stack.deeds(call.arguments).count()
}

fn waiting(context: &Context<'_>, stack: &CallStack) -> Sentence {
    let [above @ .., caller, _] = stack.calls() else {
        return ("Nobody: this is the outermost call.".into(), String::new());
    };
    let more = match above.len() {
        0 => String::new(),
        1 => " 1 more call waits above.".into(),
        count => format!(" {count} more calls wait above."),
    };
    let caller = context.call(caller.arguments);
    (quoting("", caller, " waits for it to return."), more)
}
