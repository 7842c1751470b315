//! The Recursion view: the solver's procedure and its live call stack.

use ratatui::{
    buffer::Buffer,
    layout::Rect,
    text::{Line, Span},
};

use super::{
    pane::{self, cells},
    theme::{PLAIN, STRONG, Theme},
};
use crate::{
    app::scene::Scene,
    puzzle::{Call, Disks, Move, Solver, Tower},
};

/// The room that the procedure takes when the stack stands beside it.
const PROCEDURE_WIDTH: u16 = 36;

pub fn draw(scene: &Scene, area: Rect, theme: Theme, buffer: &mut Buffer) {
    let (solver, disks) = (scene.stage.race().focus, scene.stage.race().disks());
    let inside = pane::open(
        pane::frame(&format!("Recursion · {solver}"), theme),
        area,
        buffer,
    );
    let step = solver.step_of(&scene.stage.shown_position());
    let calls = step
        .as_ref()
        .map(|step| solver.calls(disks, step))
        .unwrap_or_default();

    let procedure = procedure(solver, &calls, theme);
    let stack_area = if inside.width >= 2 * PROCEDURE_WIDTH {
        Rect {
            x: inside.x + PROCEDURE_WIDTH,
            width: inside.width - PROCEDURE_WIDTH,
            ..inside
        }
    } else {
        let used = (cells(procedure.len()) + u16::from(inside.height >= 14)).min(inside.height);
        Rect {
            y: inside.y + used,
            height: inside.height - used,
            ..inside
        }
    };
    let stack = match step.map(|step| solver.last_move(disks, &step)) {
        Some(Some(made)) => stack(solver, &calls, made, stack_area, theme),
        Some(None) => {
            let first = format!("Nothing has run yet. The first call will be: move {disks} 1 → 3");
            pane::wrapped(&theme.spell(&first), PLAIN, stack_area.width)
        }
        None => pane::wrapped(
            "Dave's procedure never reaches this position.",
            PLAIN,
            stack_area.width,
        ),
    };
    pane::fill(
        procedure,
        Rect {
            width: inside.width.min(PROCEDURE_WIDTH),
            ..inside
        },
        buffer,
    );
    pane::fill(stack, stack_area, buffer);
}

const fn parts(solver: Solver) -> &'static [&'static str] {
    match solver {
        Solver::Dave => &[
            "move n−1 disks from → via",
            "carry disk n   from → to",
            "move n−1 disks via → to",
        ],
        Solver::Earl => &[
            "move n−1 disks from → to",
            "carry disk n   from → 2",
            "move n−1 disks to → from",
            "carry disk n   2 → to",
            "move n−1 disks from → to",
        ],
    }
}

/// The running line has a pointer, and a line that a caller is waiting at has a dot.
fn procedure(solver: Solver, calls: &[Call], theme: Theme) -> Vec<Line<'static>> {
    let heading = Line::styled(theme.spell("move n disks from → to, if n > 0:"), STRONG);
    let lines = (1..).zip(parts(solver)).map(|(part, text)| {
        let (mark, style) = match calls.iter().rposition(|call| call.part == part) {
            Some(depth) if depth + 1 == calls.len() => ("▶", theme.solver(solver).bold()),
            Some(_) => ("·", PLAIN),
            None => (" ", PLAIN),
        };
        Line::styled(theme.spell(&format!("{mark} {part}  {text}")), style)
    });
    [heading].into_iter().chain(lines).collect()
}

fn stack(
    solver: Solver,
    calls: &[Call],
    made: Move,
    area: Rect,
    theme: Theme,
) -> Vec<Line<'static>> {
    let width = usize::from(area.width).min(48);
    let row = |depth: usize, left: String, right: String| {
        let indent = " ".repeat(depth.min(width.saturating_sub(31)));
        let left = theme.spell(&format!("{indent}{left}"));
        Line::from(vec![
            format!("{left:<0$}", width.saturating_sub(right.len())).into(),
            Span::raw(right),
        ])
    };
    let call = |(
        depth,
        &Call {
            tower: Tower { disks, from, to },
            part,
        },
    ): (usize, &Call)| {
        row(
            depth,
            format!("move {} {from} → {to}", Disks::capped(disks)),
            format!("part {part}"),
        )
    };
    // The outermost and innermost calls say the most, so the middle gives way.
    let room = usize::from(area.height).saturating_sub(2).max(2);
    let hidden = if calls.len() > room {
        calls.len() + 1 - room
    } else {
        0
    };
    let outer = if hidden > 0 { (room - 1) / 3 } else { 0 };

    let mut lines = vec![row(0, "Call stack".into(), "now in".into()).style(STRONG)];
    lines.extend(calls[..outer].iter().enumerate().map(call));
    if hidden > 0 {
        lines
            .push(row(outer, format!("… {hidden} more calls"), String::new()).style(theme.quiet()));
    }
    lines.extend((lines.len() - 1..).zip(&calls[outer + hidden..]).map(call));
    let carry = format!("▶ carry disk {}, {} → {}", made.disk, made.from, made.to);
    lines.push(row(lines.len() - 1, carry, String::new()).style(theme.solver(solver).bold()));
    // Where even that is too much, the move itself matters most.
    lines.split_off(lines.len().saturating_sub(area.height.into()))
}
