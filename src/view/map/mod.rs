//! The Map view: every position as a point of the Sierpiński triangle, with the trails on it.

mod dots;
mod graph;

use ratatui::{
    buffer::Buffer,
    layout::Rect,
    style::Style,
    text::{Line, Span},
    widgets::Widget,
};

use super::{
    pane::{self, cells},
    theme::{PLAIN, STRONG, Theme},
};
use crate::{
    app::{attempt::Attempt, scene::Scene, timeline::Timeline},
    puzzle::{
        Disks, Peg, Position, Route, Rules, Solver, earl,
        map::{Point, point},
    },
};

/// Deeper than this, a frame would cost more than any screen can show.
const DEEPEST: usize = 7;
/// The columns kept on each side for the corners' names.
const MARGIN: u16 = 4;

/// The triangle of the `depth` largest disks.
struct Map {
    depth: usize,
    /// In the order of Earl's route, which visits them all.
    positions: Vec<Position>,
    trails: Vec<Trail>,
}

/// Where someone has been, ending where they are.
struct Trail {
    points: Vec<Point>,
    mark: &'static str,
    name: &'static str,
    style: Style,
    heavy: bool,
}

/// The cell that a point was drawn in.
type Locate = Box<dyn Fn(Point) -> (u16, u16)>;

pub fn draw(scene: &Scene, area: Rect, theme: Theme, buffer: &mut Buffer) {
    let disks = scene.stage.race().disks();
    let inside = pane::frame("", theme).inner(area);
    let room = Rect {
        x: inside.x + MARGIN,
        width: inside.width - 2 * MARGIN,
        ..inside
    };
    // A graph is clearer, so dots are used only where they show more.
    let as_graph =
        theme.ascii || (disks.count() <= DEEPEST && graph::scale(disks.count(), room) >= 2);
    let fits = |&depth: &usize| {
        if as_graph {
            graph::scale(depth, room) >= 1
        } else {
            dots::fits(depth, room)
        }
    };
    let depth = (1..=disks.count().min(DEEPEST)).rfind(fits).unwrap_or(1);
    let map = Map::new(scene, depth, theme);

    let title = match depth == disks.count() {
        true => format!("Map · all {} positions", map.positions.len()),
        false => format!("Map · the {depth} largest disks"),
    };
    let key = map.trails.iter().rev().flat_map(|trail| {
        [
            " ".into(),
            Span::styled(trail.mark, trail.style.bold().reversed()),
            Span::styled(format!(" {} ", trail.name), PLAIN),
        ]
    });
    pane::frame(&title, theme)
        .title_bottom(key.collect::<Line<'_>>().right_aligned())
        .render(area, buffer);

    let locate = if as_graph {
        graph::draw(&map, room, theme, buffer)
    } else {
        dots::draw(&map, room, theme, buffer)
    };
    for peg in Peg::ALL {
        let name = if disks.count() <= 3 {
            Position::tower(disks, peg).to_string()
        } else {
            format!("{peg}…{peg}")
        };
        let (x, y) = locate(point(&vec![peg; depth]));
        let x = if peg == Peg::Source {
            x - 1 - cells(name.chars().count())
        } else {
            x + 2
        };
        buffer.set_stringn(x, y, name, (inside.right() - x).into(), STRONG);
    }
    let mut taken = None;
    for trail in &map.trails {
        let Some((x, y)) = trail.points.last().map(|&point| locate(point)) else {
            continue;
        };
        let x = x - u16::from(taken.replace((x, y)) == Some((x, y)));
        buffer.set_string(x, y, trail.mark, trail.style.bold().reversed());
    }
}

impl Map {
    fn new(scene: &Scene, depth: usize, theme: Theme) -> Self {
        let [mut position, end] =
            [Peg::Source, Peg::Target].map(|peg| Position::tower(Disks::capped(depth), peg));
        let mut positions = vec![position.clone()];
        for made in Route::between(&position, &end, Rules::Adjacent) {
            position.apply(made);
            positions.push(position.clone());
        }
        let trails = if let Some(attempt) = scene.stage.attempt() {
            let style = theme.solver(attempt.solver);
            vec![Trail {
                points: walked(attempt, depth),
                mark: "@",
                name: "you",
                style,
                heavy: true,
            }]
        } else {
            let [dave, earl] = Solver::BOTH.map(|solver| {
                Position::from_pegs(scene.stage.race().position(solver).pegs()[..depth].to_vec())
            });
            let visited = earl::step_of(&earl).to_u64().unwrap_or(0) as usize;
            let earl = positions[..=visited]
                .iter()
                .map(|position| point(position.pegs()))
                .collect();
            let dave = (0..=point(dave.pegs()).x)
                .step_by(2)
                .map(|x| Point { x, y: 0 })
                .collect();
            vec![
                Trail {
                    points: earl,
                    mark: "E",
                    name: "Earl",
                    style: theme.solver(Solver::Earl),
                    heavy: false,
                },
                Trail {
                    points: dave,
                    mark: "D",
                    name: "Dave",
                    style: theme.solver(Solver::Dave),
                    heavy: true,
                },
            ]
        };
        Self {
            depth,
            positions,
            trails,
        }
    }

    fn points(&self) -> impl Iterator<Item = Point> {
        self.positions.iter().map(|position| point(position.pegs()))
    }

    /// Every legal move, once.
    fn edges(&self) -> impl Iterator<Item = (Point, Point)> {
        self.positions.iter().flat_map(|position| {
            let pairs = [
                (Peg::Source, Peg::Spare),
                (Peg::Source, Peg::Target),
                (Peg::Spare, Peg::Target),
            ];
            pairs.into_iter().filter_map(move |(from, to)| {
                let mut next = position.clone();
                next.apply(Rules::Any.judge(from, to, |peg| position.top(peg)).ok()?);
                Some((point(position.pegs()), point(next.pegs())))
            })
        })
    }
}

/// The number of moves along one side of the triangle.
const fn side(depth: usize) -> u16 {
    (1 << depth) - 1
}

fn walked(attempt: &Attempt, depth: usize) -> Vec<Point> {
    let mut position = attempt.position.clone();
    let mut points = vec![point(&position.pegs()[..depth])];
    for turn in attempt.history.iter().rev() {
        position.apply(turn.made.reversed());
        points.push(point(&position.pegs()[..depth]));
    }
    points.dedup();
    points.reverse();
    points
}
