//! A framed set of pegs: a solver's, a program's, or the user's own.

use ratatui::{
    layout::Constraint::{Fill, Length},
    prelude::*,
    widgets::{Block, BorderType, Padding},
};

use super::{
    context::Context,
    moves::{self, Moves},
    pane::{self, fitting_title, rows_if},
    theme::PLAIN,
    towers::{self, Towers},
};
use crate::{
    app::{input::Target, scene::Guide},
    puzzle::{Disks, Peg, Position, Rules, Solver},
    stage::{
        Stage,
        action::{Action, SetupAction},
        frames::Frames,
        part::Part,
        pose::Pose,
        review::Side,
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
struct Pegs {
    pose: Pose,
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
        let rows = [Fill(1), Length(moves_height(context, inside))];
        let [towers, moves] = Layout::vertical(rows).areas(inside);
        let mut picture = Towers::new(context, &pegs.pose);
        picture.captions = captions(context);
        picture.render(towers, buf);
        if !pegs.is_focused {
            let switch = Action::Setup(SetupAction::SwitchFocus);
            context.link(area, || Target::Action(switch));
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
        Rules::Cyclic => ["clockwise only:", "only"].map(|only| format!("{only} {circle}")),
    }
}

/// In the Towers view, the rows that the pegs can spare list the solver's moves.
fn moves_height(context: &Context<'_>, inside: Rect) -> u16 {
    let scene = context.scene;
    if context.view != View::Towers || scene.stage.race().is_none() || scene.guide != Guide::Free {
        return 0;
    }
    // A tall board keeps some rows for them, even if that folds a few more disks.
    let kept = rows_if(inside.height >= 20, inside.height / 5);
    let room = Size::new(inside.width, inside.height - kept);
    let used = towers::used_rows(scene.stage.disks().count(), room);
    match inside.height.saturating_sub(used) {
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
        let Some(sight) = context.frames().and_then(Frames::sight) else {
            return Board(context, Place::Only).render(area, buf);
        };
        let stage = &context.scene.stage;
        let mut pegs = Pegs::at(context, Place::Only);
        let is_whole = sight.disks >= stage.disks().count();
        let sees = match sight.disks {
            0 => "no disks".to_owned(),
            disks if is_whole => Disks::capped(disks).to_string(),
            disks => format!("only {}", Disks::capped(disks)),
        };
        let mut titles = vec![format!("This call sees {sees}"), format!("Sees {sees}")];
        // A student's code has its name over itself.
        if !context.has_written_code() {
            titles.insert(0, format!("{} · this call sees {sees}", pegs.name));
        }
        let mut block = pane::frame(fitting_title(area, titles), context.theme);
        if context.has_written_code() && stage.rules() != Rules::Any {
            let [_, rule] = rule_words(context, stage.rules());
            block = block.title_bottom(pane::note(rule, PLAIN, area));
        } else if !is_whole {
            let words = match stage.traced() {
                Some(_) => "░ ignored by this call",
                None => "░ this call ignores these disks",
            };
            block = block.title_bottom(pane::note(words, context.theme.quiet(), area));
        }
        let inside = pegs.open(context, block, area, buf);
        let mut picture = Towers::new(context, &pegs.pose);
        picture.captions = sight.roles.each_ref().map(String::as_str);
        picture.lit = sight.disks;
        picture.render(inside, buf);
    }
}

impl Pegs {
    fn at(context: &Context<'_>, place: Place) -> Self {
        let stage = &context.scene.stage;
        let (mut rules, mut is_focused) = (stage.rules(), true);
        let (pose, name) = match stage {
            Stage::Watch(playback) => {
                let race = playback.timeline();
                let solver = place.choose(Solver::BOTH, race.focus);
                (rules, is_focused) = (solver.rules(), solver == race.focus);
                let still = || context.solver_pose(race, solver).clone();
                (
                    playback.pose_in_flight(solver).unwrap_or_else(still),
                    solver.to_string(),
                )
            }
            Stage::Review(playback) => {
                let review = playback.timeline();
                let side = place.choose([Side::Student, Side::Solver], review.focus);
                is_focused = side == review.focus;
                let mut pose = playback.pose(side);
                if let Some(fault) = review.fault().filter(|_| side == Side::Student) {
                    pose.refuse(fault.disk, fault.pegs);
                }
                match side {
                    Side::Student => (pose, review.submission.name.clone()),
                    Side::Solver => (pose, review.solver_name()),
                }
            }
            Stage::Trace(playback) => {
                let mut pose = playback.pose(());
                playback.timeline().show_refusal(&mut pose);
                (pose, stage.disks().to_string())
            }
            Stage::Solve { attempt, .. } => (attempt.pose(), "You".into()),
        };
        Self {
            pose,
            name,
            rules,
            is_focused,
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
            self.pose = Pose::still(Position::tower(Disks::capped(0), Peg::Source));
            block = block.title_bottom(pane::note("the disks are hidden", PLAIN, area));
        } else if !context.scene.shows(Part::Move) {
            self.pose.last = None;
        }
        // Across a very wide window the eye would have too far to go.
        let slack = area.width.saturating_sub(150) / 2;
        pane::open(block.padding(Padding::horizontal(slack)), area, buf)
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
