//! A framed set of pegs: a solver's, a program's, or the user's own.

use std::borrow::Cow;

use ratatui::{
    prelude::*,
    widgets::{Block, BorderType},
};

use super::{
    context::Context,
    pane::{self, fitting_title},
    theme::PLAIN,
    towers::Towers,
};
use crate::{
    app::input::Target,
    puzzle::{Disks, Happening, Peg, Position, Solver, Tower},
    stage::{
        Stage,
        action::{Action, SetupAction},
        part::Part,
        playback::Playback,
        pose::{Held, Pose},
        review::{Review, Side},
        timeline::Timeline,
        view::View,
    },
};

/// Which of the stage's two boards. Dave, or a replayed program, stands on the left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    Left,
    Right,
    /// The one in focus, when there is room for one only.
    Only,
}

/// Whose pegs they are, and how they look.
struct Pegs<'a> {
    pose: Cow<'a, Pose>,
    name: String,
    /// The solver whose rules hold there.
    solver: Solver,
    is_focused: bool,
}

pub struct Board<'a>(pub &'a Context<'a>, pub Place);

impl Widget for Board<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        let Self(context, place) = self;
        let pegs = Pegs::at(context, place);
        let rules = match pegs.solver {
            Solver::Dave => ["may jump to any peg", "any peg"],
            Solver::Earl => ["next-door pegs only", "next peg only"],
        };
        let is_marked = pegs.is_focused && place != Place::Only;
        let name = format!("{}{}", if is_marked { "► " } else { "" }, pegs.name);
        let [long, short] = rules.map(|rule| format!("{name} · {rule}"));
        let colour = context.theme.solver(pegs.solver);
        let title = fitting_title(area, [long, short, name]).style(colour.bold());
        let mut block = pane::frame(title, context.theme);
        if is_marked {
            block = block.border_type(BorderType::Double).border_style(colour);
        }
        let is_focused = pegs.is_focused;
        pegs.draw(context, block, captions(context), usize::MAX, area, buf);
        if !is_focused {
            context.link(area, || {
                Target::Action(Action::Setup(SetupAction::SwitchFocus))
            });
        }
    }
}

/// The word beside each peg's name.
fn captions(context: &Context<'_>) -> [&'static str; 3] {
    // Pegs such as X, Y and Z are picked with a, b and c, which nobody could guess.
    let (pegs, keys) = (&context.pegs, context.pegs.keys());
    let is_named_key = |peg: Peg| pegs.letter(peg).eq_ignore_ascii_case(&keys[peg.index()]);
    if context.scene.stage.attempt().is_some() && !Peg::ALL.into_iter().all(is_named_key) {
        return ["(a)", "(b)", "(c)"];
    }
    let (start, goal) = context.scene.stage.ends();
    Peg::ALL.map(|peg| match Some(peg) {
        peg if peg == goal => "goal",
        peg if peg == start => "start",
        _ => "",
    })
}

/// The focused board as the running call sees it: larger disks are only floor to it.
pub struct CallBoard<'a>(pub &'a Context<'a>);

impl Widget for CallBoard<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        let Self(context) = self;
        let Some(call) = context.calls().and_then(|calls| calls.running()) else {
            return Board(context, Place::Only).render(area, buf);
        };
        let pegs = Pegs::at(context, Place::Only);
        let tower = call.tower;
        let is_whole = tower.disks == context.scene.stage.disks().count();
        let sees = match tower.disks {
            0 => "no disks".to_owned(),
            disks if is_whole => Disks::capped(disks).to_string(),
            disks => format!("only {}", Disks::capped(disks)),
        };
        let titles = [
            format!("{} · this call sees {sees}", pegs.name),
            format!("This call sees {sees}"),
            pegs.name.clone(),
        ];
        let mut block = pane::frame(fitting_title(area, titles), context.theme);
        if !is_whole {
            let words = "░ this call ignores these disks";
            block = block.title_bottom(pane::note(words, context.theme.quiet(), area));
        }
        let mut captions = ["spare"; 3];
        captions[tower.from.index()] = "from";
        captions[tower.to.index()] = "to";
        pegs.draw(context, block, captions, tower.disks, area, buf);
    }
}

impl<'a> Pegs<'a> {
    fn at(context: &'a Context<'_>, place: Place) -> Self {
        match &context.scene.stage {
            Stage::Watch(playback) => {
                let race = playback.timeline();
                let solver = place.choose(Solver::BOTH, race.focus);
                let still = || Cow::Borrowed(context.solver_pose(race, solver));
                let pose = playback
                    .pose_in_flight(solver)
                    .map_or_else(still, Cow::Owned);
                Self {
                    pose,
                    name: solver.to_string(),
                    solver,
                    is_focused: solver == race.focus,
                }
            }
            Stage::Review(playback) => {
                let review = playback.timeline();
                let side = place.choose([Side::Student, Side::Solver], review.focus);
                let name = match side {
                    Side::Student => review.submission.name.clone(),
                    Side::Solver => review.solver().to_string(),
                };
                let pose = Cow::Owned(review_pose(playback, side));
                Self {
                    pose,
                    name,
                    solver: review.solver(),
                    is_focused: side == review.focus,
                }
            }
            Stage::Solve { attempt, .. } => Self {
                pose: Cow::Owned(attempt.pose()),
                name: "You".into(),
                solver: attempt.solver,
                is_focused: true,
            },
        }
    }

    fn draw(
        mut self,
        context: &Context<'_>,
        mut block: Block<'_>,
        captions: [&str; 3],
        lit: usize,
        area: Rect,
        buf: &mut Buffer,
    ) {
        let scene = context.scene;
        if !scene.shows(Part::Position) {
            self.pose = Cow::Owned(Pose::still(Position::tower(Disks::capped(0), Peg::Source)));
            block = block.title_bottom(pane::note("the disks are hidden", PLAIN, area));
        } else if !scene.shows(Part::Move) {
            self.pose.to_mut().last = None;
        }
        let pointer = scene.stage.attempt().and_then(|attempt| attempt.pointer);
        let towers = Towers {
            pose: &self.pose,
            context,
            captions,
            lit,
            block: if scene.view == View::Recursion && scene.shows(Part::Move) {
                returned_tower(context)
            } else {
                None
            },
            pointer,
        };
        // Across a very wide window the eye would have too far to go.
        let slack = area.width.saturating_sub(150) / 2;
        block.render(area, buf);
        towers.render(area.inner(Margin::new(1 + slack, 1)), buf);
    }
}

/// After `o`, the arrow speaks of the whole tower that has just flown, not of its last disk.
fn returned_tower(context: &Context<'_>) -> Option<Tower> {
    match context.calls()?.last_happening() {
        Happening::Returned(tower) if tower.disks > 1 => Some(tower),
        _ => None,
    }
}

impl Place {
    const fn choose<T: Copy>(self, [left, right]: [T; 2], focus: T) -> T {
        match self {
            Self::Left => left,
            Self::Right => right,
            Self::Only => focus,
        }
    }
}

/// A faulty move is drawn as the disk that cannot land.
fn review_pose(playback: &Playback<Review>, side: Side) -> Pose {
    let review = playback.timeline();
    let still = || review.pose_at(side, review.step(side));
    let mut pose = playback.pose_in_flight(side).unwrap_or_else(still);
    if let Some(fault) = review.fault().filter(|_| side == Side::Student) {
        match fault
            .pegs
            .filter(|&(from, _)| pose.position.top(from) == fault.disk)
        {
            Some((from, over)) => {
                pose.held = Some(Held {
                    from,
                    over,
                    is_refused: true,
                })
            }
            None => pose.stuck = fault.disk,
        }
    }
    pose
}
