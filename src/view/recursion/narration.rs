//! Three sentences: which call is running, what it does next, and who is waiting for it.

use ratatui::{prelude::*, widgets::Paragraph};

use crate::{
    puzzle::{Call, CallStack, Happening, Solver, procedure::Deed},
    stage::part::Part,
    view::{
        context::Context,
        pane::{self, first_fitting},
        theme::{PLAIN, STRONG},
    },
};

pub const HEIGHT: u16 = 3;

/// A sentence, and what may follow it where there is room.
type Sentence = (Vec<Span<'static>>, String);

pub struct Narration<'a>(pub &'a Context<'a>);

impl Widget for Narration<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        let Self(context) = self;
        let area = area.inner(Margin::new(1, 0));
        let Some(stack) = context.calls() else {
            let why = match Solver::whose(context.scene.stage.rules()) {
                Some(solver) => {
                    format!("{solver}'s procedure does not lead here, so no call is running.")
                }
                None => "No call is running here.".into(),
            };
            let text = format!(
                "{why} The same idea still works: clear the way for the largest disk that has to move, move it, and bring the rest after it."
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
                (
                    vec![
                        "Nothing: the first call, ".into(),
                        context.call(stack.whole),
                        ", has returned.".into(),
                    ],
                    String::new(),
                ),
                (
                    vec!["Nothing. The procedure has ended.".into()],
                    String::new(),
                ),
                (vec!["Nobody.".into()], String::new()),
            ],
        };
        let lines = ["Running  ", "Next     ", "Waiting  "]
            .into_iter()
            .zip(sentences)
            .map(|(heading, (spans, more))| {
                let mut short = Line::from(Span::styled(heading, STRONG));
                short.extend(spans);
                let mut long = short.clone();
                long.push_span(more);
                first_fitting(area.width, [long, short])
            });
        Text::from_iter(lines).render(area, buf);
    }
}

fn running(context: &Context<'_>, stack: &CallStack, call: Call) -> Sentence {
    let more = match stack.last_happening() {
        Happening::Called(_) => " It has just been called.".into(),
        Happening::Carried(made) => {
            format!(
                " It has just moved disk {} {}.",
                made.disk,
                context.pegs.trip(made.from, made.to)
            )
        }
        Happening::Returned(tower) => {
            format!(" Its call “{}” has returned.", context.call(tower).content)
        }
    };
    (vec![context.call(call.arguments), ".".into()], more)
}

fn next(context: &Context<'_>, stack: &CallStack, call: Call) -> Sentence {
    let (spans, purpose) = match stack.next_deed() {
        None => next_return(context, call),
        Some(Deed::Carry(carry)) => {
            let style = context.deed(Deed::Carry(carry)).style;
            let disk = Span::styled(format!("disk {}", carry.disk), style);
            let pegs = format!(" {}.", context.pegs.trip(carry.from, carry.to));
            let purpose = " Nothing is in the way now.".into();
            (vec!["It moves ".into(), disk, pegs.into()], purpose)
        }
        Some(Deed::Call(_)) if !context.scene.shows(Part::Arguments) => {
            (vec!["It makes a call.".into()], String::new())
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
            let call = context.call(arguments);
            (vec!["It calls “".into(), call, "”.".into()], purpose)
        }
    };
    // A wrong procedure's lines do not all have a purpose.
    match stack.solver() {
        Some(_) => (spans, purpose),
        None if stack.is_halted() => (spans, " Here it goes wrong.".into()),
        None => (spans, String::new()),
    }
}

fn next_return(context: &Context<'_>, call: Call) -> Sentence {
    let to = context.pegs.word(call.arguments.dst);
    let outcome = match call.arguments.n {
        0 => {
            let words = "It has no disks to move, so it returns.";
            return (vec![words.into()], " This is the base case.".into());
        }
        1 => format!(" Its disk is on {to}, as it was asked."),
        disks => format!(" Its {disks} disks are on {to}, as it was asked."),
    };
    (vec!["It returns.".into()], outcome)
}

fn is_at_last_line(stack: &CallStack, call: Call) -> bool {
    call.done + 1 == stack.deeds(call.arguments).count()
}

fn waiting(context: &Context<'_>, stack: &CallStack) -> Sentence {
    let [above @ .., caller, _] = stack.calls() else {
        return (
            vec!["Nobody: this is the outermost call.".into()],
            String::new(),
        );
    };
    let more = match above.len() {
        0 => String::new(),
        1 => " 1 more call waits above.".into(),
        count => format!(" {count} more calls wait above."),
    };
    (
        vec![
            context.call(caller.arguments),
            " waits for it to return.".into(),
        ],
        more,
    )
}
