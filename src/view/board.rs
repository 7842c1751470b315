//! A framed set of pegs: a solver's, a program's, or the user's own.

use std::borrow::Cow;

use ratatui::{
    prelude::*,
    widgets::{Block, BorderType, Padding},
};

use super::{
    context::Context,
    moves::{self, Moves},
    pane::{self, fitting_title},
    theme::PLAIN,
    towers::{self, Towers},
};
use crate::{
    app::{input::Target, scene::Guide},
    puzzle::{Disks, Peg, Position, Rules, Solver, procedure::Carry},
    stage::{
        Stage,
        action::{Action, SetupAction},
        part::Part,
        playback::Playback,
        pose::Pose,
        review::{Review, Side},
        timeline::Timeline,
        trial::Trial,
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
    rules: Rules,
    is_focused: bool,
}

pub struct Board<'a>(pub &'a Context<'a>, pub Place);

impl Widget for Board<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        let Self(context, place) = self;
        let mut pegs = Pegs::at(context, place);
        let rules = rule_words(context, pegs.rules);
        let is_marked = pegs.is_focused && place != Place::Only;
        let name = format!("{}{}", if is_marked { "► " } else { "" }, pegs.name);
        let [long, short] = rules.map(|rule| format!("{name} · {rule}"));
        let colour = context.theme.solver(Solver::under(pegs.rules));
        let title = fitting_title(area, [long, short, name]).style(colour.bold());
        let mut block = pane::frame(title, context.theme);
        if is_marked {
            block = block.border_type(BorderType::Double).border_style(colour);
        }

        let inside = pegs.open(context, block, area, buf);
        let rows = [
            Constraint::Fill(1),
            Constraint::Length(moves_height(context, inside)),
        ];
        let [towers, moves] = Layout::vertical(rows).areas(inside);
        pegs.towers(context, captions(context), usize::MAX)
            .render(towers, buf);
        if !pegs.is_focused {
            context.link(area, || {
                Target::Action(Action::Setup(SetupAction::SwitchFocus))
            });
        }
        if !moves.is_empty() {
            Moves(context, Solver::under(pegs.rules)).render(moves, buf);
        }
    }
}

/// The rules in a few words, and in fewer.
fn rule_words(context: &Context<'_>, rules: Rules) -> [String; 2] {
    let [a, b, c] = Peg::ALL.map(|peg| context.pegs.letter(peg));
    let circle = format!("{a}→{b}→{c}→{a}");
    match rules {
        Rules::Any => ["may jump to any peg", "any peg"].map(String::from),
        Rules::Adjacent => ["next-door pegs only", "next peg only"].map(String::from),
        Rules::Cyclic => [
            format!("clockwise only: {circle}"),
            format!("only {circle}"),
        ],
    }
}

/// In the Towers view, the rows that the pegs can spare list the solver's moves.
fn moves_height(context: &Context<'_>, inside: Rect) -> u16 {
    let scene = context.scene;
    if context.view != View::Towers || scene.stage.race().is_none() || scene.guide != Guide::Free {
        return 0;
    }
    // A tall board keeps some rows for them, even if that folds a few more disks.
    let kept = if inside.height >= 20 {
        inside.height / 5
    } else {
        0
    };
    let room = Size::new(inside.width, inside.height - kept);
    match inside
        .height
        .saturating_sub(towers::used_rows(scene.stage.disks().count(), room))
    {
        ..moves::LEAST_HEIGHT => 0,
        spare => spare.min(inside.height / 3).max(moves::LEAST_HEIGHT),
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
        let mut pegs = Pegs::at(context, Place::Only);
        let tower = call.tower();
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
        // A written procedure has its name over its code.
        let titles = titles
            .into_iter()
            .skip(context.scene.stage.trial().is_some().into());
        let mut block = pane::frame(fitting_title(area, titles), context.theme);
        if let Some(trial) = context.scene.stage.trial()
            && trial.run.rules != Rules::Any
        {
            let [_, rule] = rule_words(context, trial.run.rules);
            block = block.title_bottom(pane::note(rule, PLAIN, area));
        } else if !is_whole {
            let words = "░ this call ignores these disks";
            block = block.title_bottom(pane::note(words, context.theme.quiet(), area));
        }
        let mut captions = [""; 3];
        captions[call.arguments.spare.index()] = "spare";
        captions[tower.to.index()] = "dst";
        captions[tower.from.index()] = "src";
        let inside = pegs.open(context, block, area, buf);
        pegs.towers(context, captions, tower.disks)
            .render(inside, buf);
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
                    rules: solver.rules(),
                    is_focused: solver == race.focus,
                }
            }
            Stage::Review(playback) => {
                let review = playback.timeline();
                let side = place.choose([Side::Student, Side::Solver], review.focus);
                let name = match side {
                    Side::Student => review.submission.name.clone(),
                    Side::Solver => review.solver_name(),
                };
                let pose = Cow::Owned(review_pose(playback, side));
                Self {
                    pose,
                    name,
                    rules: review.rules(),
                    is_focused: side == review.focus,
                }
            }
            Stage::Trial(playback) => Self {
                pose: Cow::Owned(trial_pose(playback)),
                name: playback.timeline().disks().to_string(),
                rules: playback.timeline().run.rules,
                is_focused: true,
            },
            Stage::Solve { attempt, .. } => Self {
                pose: Cow::Owned(attempt.pose()),
                name: "You".into(),
                rules: attempt.rules,
                is_focused: true,
            },
        }
    }

    /// Draws the frame, hides what the page hides, and gives the room for the pegs.
    fn open(
        &mut self,
        context: &Context<'_>,
        mut block: Block<'_>,
        area: Rect,
        buf: &mut Buffer,
    ) -> Rect {
        if !context.scene.shows(Part::Position) {
            self.pose = Cow::Owned(Pose::still(Position::tower(Disks::capped(0), Peg::Source)));
            block = block.title_bottom(pane::note("the disks are hidden", PLAIN, area));
        } else if !context.scene.shows(Part::Move) {
            self.pose.to_mut().last = None;
        }
        // Across a very wide window the eye would have too far to go.
        let slack = area.width.saturating_sub(150) / 2;
        pane::open(block.padding(Padding::horizontal(slack)), area, buf)
    }

    fn towers(
        &'a self,
        context: &'a Context<'_>,
        captions: [&'a str; 3],
        lit: usize,
    ) -> Towers<'a> {
        Towers {
            context,
            pose: &self.pose,
            captions,
            lit,
        }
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

fn review_pose(playback: &Playback<Review>, side: Side) -> Pose {
    let mut pose = playback.pose(side);
    if let Some(fault) = playback
        .timeline()
        .fault()
        .filter(|_| side == Side::Student)
    {
        pose.refuse(fault.disk, fault.pegs);
    }
    pose
}

fn trial_pose(playback: &Playback<Trial>) -> Pose {
    let mut pose = playback.pose(());
    if let Some(made) = playback.timeline().refused().and_then(Carry::to_move) {
        pose.refuse(Some(made.disk), Some((made.from, made.to)));
    }
    pose
}
