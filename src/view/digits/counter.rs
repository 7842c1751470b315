//! The steps around this one as an odometer: the lowest digit that is not 0 names the disk that moved.

use ratatui::prelude::*;

use crate::{
    app::input::Target,
    puzzle::{Solver, Step},
    stage::{race::Race, timeline::Timeline},
    view::{
        context::Context,
        pane,
        theme::{PLAIN, STRONG},
    },
};

/// What a row needs beside its digits: a step's last digits, and `disk 12 A→C`.
const TEXT_WIDTH: usize = 24;
const STEP_DIGITS: u32 = 6;

pub struct Counter<'a>(pub &'a Context<'a>);

impl Widget for Counter<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        let Self(context) = self;
        let Some(race) = context.scene.stage.race() else {
            return;
        };
        let solver = race.focus;
        let rule = if solver == Solver::Dave {
            "the bit that turns on moves"
        } else {
            "the digit that goes up moves"
        };
        let block = pane::frame(format!("{solver}'s moves, like an odometer"), context.theme)
            .title_bottom(pane::note(rule, context.theme.quiet(), area));
        let inside = pane::open(block, area, buf);
        let (now, total) = race.progress();
        let rows = u64::from(inside.height);
        let mut step = now
            .minus(&(rows / 2).into())
            .min(total.plus(&Step::ONE).minus(&rows.into()));
        let room = usize::from(inside.width).saturating_sub(TEXT_WIDTH);
        let places = race.disks().count().min(room).clamp(1, 40);
        for row in inside.rows() {
            if step > total {
                break;
            }
            line(context, race, &step, places).render(row, buf);
            context.link(row, || Target::Step(None, step.clone()));
            step = step.plus(&Step::ONE);
        }
    }
}

fn line(context: &Context<'_>, race: &Race, step: &Step, places: usize) -> Line<'static> {
    let (theme, base) = (context.theme, u64::from(race.focus.base()));
    let (mark, style) = if step == race.step(race.focus) {
        ('►', STRONG)
    } else {
        (' ', PLAIN)
    };
    let number = match step.divided(10u64.pow(STEP_DIGITS)) {
        (leading, last) if leading.is_zero() => last.to_string(),
        (_, last) => format!("…{last:06}"),
    };
    let is_cut = places < race.disks().count();
    let cut = if is_cut { '…' } else { ' ' };
    let mut line = Line::from(Span::styled(format!("{mark}{number:>7} {cut}"), style));
    let made = race.last_move(race.focus, step);
    let (_, lowest) = step.divided(base.pow(places as u32));
    for index in (0..places).rev() {
        let digit = (lowest / base.pow(index as u32) % base).to_string();
        let style = match made {
            Some(made) if made.disk.index() == index => theme.written_on(theme.disk(made.disk)),
            _ => style,
        };
        line.push_span(Span::styled(digit, style));
    }
    if let Some(made) = made {
        let words = format!("  {}", context.pegs.brief(made));
        line.push_span(Span::styled(words, theme.disk(made.disk)));
    }
    line
}
