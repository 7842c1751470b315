//! The procedure in Python, with the line that is running and the arguments of each open call.

use ratatui::{prelude::*, widgets::Paragraph};

use crate::{
    puzzle::{Call, CallStack, Leg, Solver, Tower},
    stage::part::Part,
    view::{
        context::Context,
        pane::{self, cells},
        theme::{PLAIN, STRONG},
    },
};

/// The widest line, with its mark and the frame.
pub const WIDTH: u16 = 38;
/// The column at which a line's real arguments follow it, if there is room.
const COMMENT_COLUMN: usize = 28;

const fn body(solver: Solver) -> &'static [&'static str] {
    match solver {
        Solver::Dave => &[
            "move(n-1, src, spare, dst)",
            "carry(n, src, dst)",
            "move(n-1, spare, dst, src)",
        ],
        Solver::Earl => &[
            "move(n-1, src, dst, spare)",
            "carry(n, src, spare)",
            "move(n-1, dst, src, spare)",
            "carry(n, spare, dst)",
            "move(n-1, src, dst, spare)",
        ],
    }
}

/// The procedure alone, with the frame.
pub fn least_rows(solver: Solver) -> u16 {
    cells(body(solver).len()) + 4
}

pub struct Code<'a>(pub &'a Context<'a>);

impl Widget for Code<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        let Self(context) = self;
        let running = context.calls().and_then(CallStack::running);
        let title = running.map_or("The code".into(), |call| {
            let [n, src, dst, spare] = arguments(context, call.tower);
            let arguments = format!("n={n} src={src} dst={dst} spare={spare}");
            if arguments.len() + 15 <= area.width.into() {
                format!("The code · {arguments}")
            } else {
                arguments
            }
        });
        let inside = pane::open(pane::frame(title, context.theme), area, buf);
        let mut lines = procedure(context, running, inside.width);
        lines.push(Line::default());
        let rows_left = usize::from(inside.height).saturating_sub(lines.len());
        if let Some(stack) = context.calls().filter(|_| rows_left >= 3) {
            lines.extend(frames(context, stack.calls(), rows_left));
        }
        Paragraph::new(lines).render(inside, buf);
    }
}

fn procedure(context: &Context<'_>, running: Option<Call>, width: u16) -> Vec<Line<'static>> {
    let solver = context.scene.stage.solver();
    let quiet = context.theme.quiet();
    let is_base_case = running.is_some_and(|call| call.tower.disks == 0);
    let mut lines = vec![
        Line::from("  def move(n, src, dst, spare):"),
        match is_base_case {
            true => Line::styled("►     if n == 0: return", STRONG),
            false => Line::from("      if n == 0: return"),
        },
    ];
    for (index, text) in body(solver).iter().enumerate() {
        let call = running.filter(|_| !is_base_case);
        let (mark, style) = match call {
            Some(call) if index < call.done => ('√', quiet),
            Some(call) if index == call.done => ('►', STRONG),
            _ => (' ', PLAIN),
        };
        let mut line = Line::from(Span::styled(
            format!("{mark}     {text:COMMENT_COLUMN$}"),
            style,
        ));
        let leg = call.and_then(|call| call.tower.parts(solver.rules()).nth(index));
        if let Some(leg) = leg.filter(|_| width >= 52 && context.scene.shows(Part::Arguments)) {
            line.push_span(Span::styled(
                with_values(context, leg),
                context.leg(leg).style,
            ));
        }
        lines.push(line);
    }
    lines
}

fn with_values(context: &Context<'_>, leg: Leg) -> String {
    match leg {
        Leg::Tower(tower) => format!("# move({})", arguments(context, tower).join(", ")),
        Leg::Move(made) => {
            format!(
                "# carry({}, {}, {})",
                made.disk,
                context.pegs.letter(made.from),
                context.pegs.letter(made.to)
            )
        }
    }
}

fn arguments(context: &Context<'_>, tower: Tower) -> [String; 4] {
    let [src, dst, spare] =
        [tower.from, tower.to, tower.spare()].map(|peg| context.pegs.letter(peg).to_string());
    [tower.disks.to_string(), src, dst, spare]
}

/// Each open call has arguments of its own. If they do not all fit, the outermost give way.
fn frames(context: &Context<'_>, calls: &[Call], rows: usize) -> Vec<Line<'static>> {
    let quiet = context.theme.quiet();
    let mut lines = vec![Line::styled("    n  src  dst  spare   the stack", quiet)];
    let hidden = if calls.len() < rows {
        0
    } else {
        calls.len() + 2 - rows
    };
    if hidden > 0 {
        lines.push(Line::styled(
            format!("    … {hidden} more calls wait"),
            quiet,
        ));
    }
    for (depth, call) in calls.iter().enumerate().skip(hidden) {
        let [n, src, dst, spare] = arguments(context, call.tower);
        let style = context.tower_style(call.tower);
        let (mark, state, style) = if depth + 1 == calls.len() {
            ('►', "runs", style.bold())
        } else {
            (' ', "waits", style)
        };
        lines.push(Line::styled(
            format!("{mark}{n:>4}   {src}    {dst}     {spare}     {state}"),
            style,
        ));
    }
    lines
}
