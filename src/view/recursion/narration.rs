//! Three sentences: which call is running, what it does next, and who is waiting for it.

use ratatui::{prelude::*, widgets::Paragraph};

use crate::{
    puzzle::{Call, CallStack, Disks, Happening, Leg, Solver},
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
                "{why} The same idea still works: clear the way for the largest disk that has to move, carry it, and bring the rest after it."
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
                (vec!["Nothing. The puzzle is solved.".into()], String::new()),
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
                " It has just carried disk {} {}.",
                made.disk,
                context.pegs.trip(made.from, made.to)
            )
        }
        Happening::Returned(tower) => {
            format!(" Its call “{}” has returned.", context.call(tower).content)
        }
    };
    (vec![context.call(call.tower), ".".into()], more)
}

fn next(context: &Context<'_>, stack: &CallStack, call: Call) -> Sentence {
    let disks = call.tower.disks;
    match stack.next_line() {
        None if disks == 0 => (
            vec!["It has no disks to move, so it returns.".into()],
            " This is the base case.".into(),
        ),
        None => {
            let to = context.pegs.word(call.tower.to);
            let (subject, verb) = if disks == 1 {
                ("disk".into(), "is")
            } else {
                (Disks::capped(disks).to_string(), "are")
            };
            (
                vec!["It returns.".into()],
                format!(" Its {subject} {verb} on {to}, as it was asked."),
            )
        }
        Some(Leg::Move(made)) => {
            let carry = Span::styled(format!("disk {}", made.disk), context.theme.disk(made.disk));
            let pegs = format!(" {}.", context.pegs.trip(made.from, made.to));
            (
                vec!["It carries ".into(), carry, pegs.into()],
                " Nothing is in the way now.".into(),
            )
        }
        Some(Leg::Tower(_)) if !context.scene.shows(Part::Arguments) => {
            (vec!["It makes a call.".into()], String::new())
        }
        Some(Leg::Tower(tower)) => {
            let purpose = match call.done + 1 == stack.lines(call.tower).len() {
                _ if tower.disks == 0 && has_made_every_move(stack) => {
                    " All moves are made; calls now return.".into()
                }
                _ if tower.disks == 0 => " That call will have nothing to do.".into(),
                true => format!(" That puts the rest back on disk {disks}."),
                false => format!(" That clears the way for disk {disks}."),
            };
            (
                vec!["It calls “".into(), context.call(tower), "”.".into()],
                purpose,
            )
        }
    }
}

fn has_made_every_move(stack: &CallStack) -> bool {
    let last_line = stack.lines(stack.whole).len() - 1;
    stack.calls().iter().all(|call| call.done == last_line)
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
            context.call(caller.tower),
            " waits for it to return.".into(),
        ],
        more,
    )
}
