//! A replayed program: its move, the line that said so, and what is wrong with it.

use ratatui::{layout::Constraint::Length, prelude::*, widgets::Paragraph};
use unicode_width::UnicodeWidthStr;

use super::axis::Bar;
use crate::{
    puzzle::Solver,
    stage::{
        review::{Review, Side},
        timeline::Timeline,
    },
    view::{
        context::Context,
        pane,
        theme::{PLAIN, STRONG},
    },
    wording::review::{judgement, move_of},
};

pub fn draw_pane(context: &Context<'_>, review: &Review, area: Rect, buf: &mut Buffer) {
    let transcript = &review.submission.transcript;
    let title = match transcript.verdict {
        "solved" => "Status · verdict: solved, but not in the fewest moves".into(),
        verdict => format!("Status · verdict: {verdict}"),
    };
    let mut block = pane::frame(title, context.theme);
    if let Some(slip) = transcript.slip.as_ref().map(|slip| slip.name) {
        block = block.title_bottom(pane::note(format!("likely slip: {slip}"), PLAIN, area));
    }
    let [bar, inside] =
        Layout::vertical([Length(1), Constraint::Fill(1)]).areas(pane::open(block, area, buf));
    let (step, total) = review.progress();
    Bar(context, None, &total).draw_at(step, bar, buf);
    let (text, stress) = judgement(&context.pegs, review);
    let mut lines = vec![students_move(context, review, inside.width)];
    lines.extend(pane::wrapped(
        &text,
        context.theme.stress(stress),
        inside.width,
    ));
    lines.resize(3, Line::default());
    if !review.solo {
        lines.push(solvers_move(context, review));
    }
    Paragraph::new(lines).render(inside, buf);
}

pub fn lines(context: &Context<'_>, review: &Review, width: u16) -> Vec<Line<'static>> {
    if review.focus == Side::Solver {
        let owner =
            Solver::whose(review.rules()).map_or("a shortest route".into(), |it| it.to_string());
        let note = format!("These are {owner}'s moves, not the list's. Tab goes back to the list.");
        return vec![solvers_move(context, review), Line::styled(note, STRONG)];
    }
    let (text, stress) = judgement(&context.pegs, review);
    let mut lines = vec![students_move(context, review, width)];
    lines.extend(pane::wrapped(&text, context.theme.stress(stress), width));
    lines
}

fn solvers_move(context: &Context<'_>, review: &Review) -> Line<'static> {
    let colour = context.theme.solver(Solver::under(review.rules()));
    let name = Span::styled(format!("{}  ", review.solver_name()), colour.bold());
    Line::from(vec![
        name,
        move_of(&context.pegs, review, Side::Solver).into(),
    ])
}

fn students_move(context: &Context<'_>, review: &Review, width: u16) -> Line<'static> {
    let made = move_of(&context.pegs, review, Side::Student);
    let mut line = Span::styled("List  ", STRONG) + Span::raw(made);
    if let Some(source) = review.line() {
        let number = format!(" · line {}: ", source.number);
        line.push_span(Span::styled(number, context.theme.quiet()));
        let room = usize::from(width).saturating_sub(line.width());
        line.push_span(Span::styled(ending(source.text, room), STRONG));
    }
    line
}

/// As much of a line's end as fits. In `How many disks? Move disk 1 from A to C`, that is the move.
fn ending(text: &str, room: usize) -> String {
    if text.width() <= room {
        return text.to_owned();
    }
    let mut tails = text.char_indices().map(|(start, _)| &text[start..]);
    let tail = tails.find(|tail| tail.width() < room).unwrap_or_default();
    format!("…{tail}")
}
