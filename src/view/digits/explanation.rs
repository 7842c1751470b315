//! The chosen column of the table, in sentences.

use ratatui::{prelude::*, widgets::Paragraph};

use crate::{
    puzzle::Solver,
    view::{context::Context, pane, theme::PLAIN},
    wording::position,
};

const DAVES_COUNT: &str = "The places whose bit is 1 add up to the moves made. Each move turns one bit on, and that is the disk that moves.";
/// With fewer rows than this there is no room for a frame.
const FRAMED_HEIGHT: u16 = 6;

pub struct Explanation<'a>(pub &'a Context<'a>);

impl Widget for Explanation<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        let Self(context) = self;
        let scene = context.scene;
        let disk = scene.column();
        let inside = if area.height >= FRAMED_HEIGHT {
            let colour = context.theme.disk(disk).bold();
            let title = Line::styled(format!("The column of disk {disk}"), colour);
            pane::open(pane::frame(title, context.theme), area, buf)
        } else {
            area.inner(Margin::new(1, 0))
        };
        let mut paragraphs = Vec::new();
        for solver in Solver::BOTH {
            if scene.shows_solver(solver) {
                let text = position::column(scene, context.position(), solver, disk);
                paragraphs.push(pane::wrapped(&text, PLAIN, inside.width));
            }
        }
        // The gaps go before any sentence does, and the general remark before the gaps.
        let mut lines = paragraphs.join(&Line::default());
        let remark = pane::wrapped(DAVES_COUNT, context.theme.quiet(), inside.width);
        if lines.len() > inside.height.into() {
            lines = paragraphs.concat();
        } else if scene.shows_solver(Solver::Dave)
            && lines.len() + remark.len() < inside.height.into()
        {
            lines.push(Line::default());
            lines.extend(remark);
        }
        Paragraph::new(lines).render(inside, buf);
    }
}
