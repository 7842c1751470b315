//! The graph of all positions, labelled, with the solvers' routes along its edges.

use super::{
    Moment, Subject,
    canvas::{Area, BLACK, Canvas, GREY, Paint, Pen, Point, Sample, WHITE},
    style::Style,
};
use crate::{
    puzzle::{self, Peg, Position, Rules, Solver},
    text::{BadInput, numeral::counted},
};

const MOST_DISKS: u32 = 4;
const LABEL_SIZE: f32 = 14.0;
const NODE_HEIGHT: f32 = 22.0;
/// The length of an edge that shows between two nodes side by side.
const EDGE_LENGTH: f32 = 24.0;
const EDGE_PEN: Pen = Pen::dashed(GREY, 1.0);
const MARKED: Paint = Paint {
    text: WHITE,
    ..Paint::plain(BLACK)
};

pub fn draw(subject: &Subject, style: &Style) -> Result<Canvas, BadInput> {
    subject.check_disks("a map", 1, MOST_DISKS)?;
    let disks = subject.disks;
    let node_width = disks.get() as f32 * style.labels.widest(LABEL_SIZE) + 12.0;
    // A small map is spread out, or it would be dwarfed by its key.
    let spacing = (node_width + EDGE_LENGTH).max(300.0 / ((1 << disks.get()) - 1) as f32);
    // Equilateral, except that the largest map must not grow taller with its labels.
    let row_height = (0.866 * spacing).min(900.0 / ((1 << disks.get()) - 1) as f32);
    let place = |position: &Position| -> Point {
        let point = puzzle::map::point(position.pegs());
        let x = f32::from(point.x) * spacing / 2.0;
        (x, -f32::from(point.y) * row_height)
    };

    let title = format!("Every position of {disks}, and the moves between them");
    let mut canvas = Canvas::new(title);
    // Earl visits every position.
    let positions: Vec<_> = Solver::Earl.positions(disks).collect();
    for position in &positions {
        for neighbour in later_neighbours(position) {
            canvas.line(&[place(position), place(&neighbour)], EDGE_PEN);
        }
    }
    let is_shown = |solver: &Solver| subject.chosen_solver.is_none_or(|chosen| chosen == *solver);
    let solvers: Vec<_> = Solver::BOTH.into_iter().filter(is_shown).collect();
    for &solver in &solvers {
        let points: Vec<_> = solver.positions(disks).map(|it| place(&it)).collect();
        canvas.line(&points, style.palette.route(solver));
    }
    let marked = subject.place.as_ref().map(|_| subject.position());
    for position in &positions {
        let paint = if marked.as_ref() == Some(position) {
            MARKED
        } else {
            Paint::plain(WHITE)
        };
        let area = Area::around(place(position), node_width, NODE_HEIGHT);
        canvas.rounded_box(area, 8.0, paint);
        let label = String::from_iter(position.pegs().iter().map(|&peg| &style.labels[peg]));
        canvas.text(&label, place(position), LABEL_SIZE, paint.text);
    }
    for (peg, word) in [(Peg::Source, "start"), (Peg::Target, "goal")] {
        let (x, y) = place(&Position::tower(disks, peg));
        canvas.text(word, (x, y + NODE_HEIGHT), LABEL_SIZE, BLACK);
    }
    draw_key(&mut canvas, subject, &solvers, style);
    Ok(canvas)
}

fn draw_key(canvas: &mut Canvas, subject: &Subject, solvers: &[Solver], style: &Style) {
    for &solver in solvers {
        let length = counted(solver.total(subject.disks), "move");
        let sample = Sample::Line(style.palette.route(solver));
        canvas.note(Some(sample), &format!("{solver}'s route, {length}"));
    }
    canvas.note(Some(Sample::Line(EDGE_PEN)), "any other legal move");
    if let Some(place) = &subject.place {
        let meaning = match place {
            Moment::Step(step) => {
                let moves = counted(step.clone(), "move");
                format!("{} after {moves}", subject.solver())
            }
            Moment::Position(_) => "the given position".to_owned(),
        };
        canvas.note(Some(Sample::Box(MARKED)), &meaning);
    }
    canvas.note(None, "A label gives each disk's peg, largest disk first.");
}

/// The positions one move away, counting only moves to the right, so that each edge comes once.
fn later_neighbours(position: &Position) -> impl Iterator<Item = Position> {
    let [a, b, c] = Peg::ALL;
    [(a, b), (a, c), (b, c)]
        .into_iter()
        .filter_map(|(from, to)| {
            let made = Rules::Any.judge(from, to, |peg| position.top(peg)).ok()?;
            let mut neighbour = position.clone();
            neighbour.apply(made);
            Some(neighbour)
        })
}
