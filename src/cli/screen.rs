//! Opens the screen.

use std::{
    fs::File,
    io::{self, Read},
    path::Path,
    sync::{Arc, mpsc},
};

use clap::{ColorChoice, CommandFactory};

use super::{
    args::{
        Cli,
        screen::{DisplayArgs, Replay, Screen},
    },
    failure::{Failure, Status, warn},
    trace::Tracer,
};
use crate::{
    app::{App, Event, scene::Scene},
    check::{self, Stated},
    lesson::{self, BUILT_IN, Lesson},
    progress::{self, OWNER, ProgressFile},
    puzzle::{Disks, Peg, Position, Solver},
    stage::{
        Stage,
        action::PlayAction,
        attempt::Attempt,
        playback::Playback,
        race::{Race, screen_disks},
        review::Review,
        timeline::Timeline,
        traced::Traced,
    },
    terminal::{
        environment,
        local::{self, Wake},
    },
    text::{
        BadInput,
        decode::{Language, decode},
        number,
        pegs::PegNames,
        position, refuse,
        safe::printable,
    },
    view::theme::Theme,
};

const MAX_LESSON_BYTES: u64 = 1 << 20;
/// The file and the cause would not fit the line, and are printed once the screen has closed.
const NO_PROGRESS: &str = "Your progress cannot be saved. You will be told why when you quit.";
const USUAL_DISKS: Disks = Disks::capped(4);

pub fn run(flags: &Screen) -> Result<Status, Failure> {
    show(flags.app()?, &flags.display, None)
}

pub fn replay(args: &Replay) -> Result<Status, Failure> {
    let (title, stated) = (title_of(&args.file), args.task.stated()?);
    let app = args.display.replay_app(&args.file, title, &stated)?;
    show(app, &args.display, None)
}

/// A file's name, safe to print.
pub fn title_of(path: &Path) -> String {
    let name = path.file_name().unwrap_or(path.as_os_str());
    printable(&name.to_string_lossy())
}

/// A `tracer` runs its file again at each save, for as long as the screen is open.
pub fn show(
    mut app: App,
    display: &DisplayArgs,
    tracer: Option<Tracer>,
) -> Result<Status, Failure> {
    if !local::is_available() {
        let cli = Cli::command();
        let commands = cli.get_subcommands().map(clap::Command::get_name);
        let commands: Vec<_> = commands.filter(|&name| name != "replay").collect();
        refuse!(
            "the screen needs a terminal; over SSH, use `ssh -t`.\nThese commands need none: {}",
            commands.join(", ")
        );
    }
    let terminal = local::Terminal::open()?;
    if let Some(tracer) = &tracer {
        tracer.watch(terminal.waker());
    }
    let waker = terminal.waker();
    let (trouble_sender, trouble) = mpsc::channel();
    let on_trouble = move |cause| {
        _ = trouble_sender.send(cause);
        _ = waker.try_send(Wake::Event(Event::Notice(NO_PROGRESS.into())));
    };
    let progress = progress::default_path().map(|path| ProgressFile::open(path, on_trouble));
    if let Some(progress) = &progress {
        progress.restore(OWNER, &mut app);
    }
    let ending = terminal.run(app, display.theme(), |app| {
        if let Some(progress) = &progress {
            progress.note(OWNER, &app.library);
        }
    });
    drop(tracer);
    if let Some(progress) = progress {
        progress.save();
    }
    if let Ok(cause) = trouble.try_recv() {
        warn(cause);
    }
    if let Some(stop) = ending? {
        stop.end_process();
    }
    Ok(Status::Done)
}

impl Screen {
    pub fn app(&self) -> Result<App, BadInput> {
        let pegs = self.pegs.clone().unwrap_or_else(PegNames::letters);
        let start = self
            .start
            .as_ref()
            .map(|text| self.start_position(text, &pegs))
            .transpose()?;
        let disks = start
            .as_ref()
            .map(Position::disks)
            .or(self.disks)
            .unwrap_or(USUAL_DISKS);
        let mut race = Race::new(disks, self.mode, Solver::Dave);
        race.seek(number::step(&self.at, Solver::Dave, disks)?);
        let stage = Stage::watching(race, self.display.speed.clone());
        let mut app = self.display.app(Scene::new(stage, pegs));
        if start.is_some() || self.practice || self.rules.is_some() {
            let start = start.unwrap_or_else(|| Position::tower(disks, Peg::Source));
            let rules = self.rules.unwrap_or_default();
            app.scene
                .stage
                .change_race(|race| race.focus = Solver::under(rules));
            app.scene.stage.begin(Attempt::new(start, rules));
        } else if let Some(path) = &self.lesson {
            app.start_lesson(lesson(path)?);
        }
        Ok(app)
    }

    fn start_position(&self, text: &str, pegs: &PegNames) -> Result<Position, BadInput> {
        let start = position::read_named(text, pegs)?;
        let disks = screen_disks(start.disks().count())?;
        if let Some(asked) = self.disks.filter(|&asked| asked != disks) {
            refuse!("--start has {disks} and --disks has {asked}: they need the same number");
        } else if start.tower_peg() == Some(Peg::Target) {
            refuse!(
                "--start is already solved: every disk is on {}",
                &pegs[Peg::Target]
            );
        }
        Ok(start)
    }
}

impl DisplayArgs {
    /// Opens on the moves in a file, as `check` reads them.
    pub fn replay_app(&self, path: &Path, title: String, stated: &Stated) -> Result<App, BadInput> {
        let name = printable(&path.to_string_lossy());
        if path == Path::new("-") {
            refuse!("replay takes its keys from standard input, so save the list in a file first");
        }
        let file =
            File::open(path).map_err(|error| BadInput(format!("cannot read {name}: {error}")))?;
        let transcript = check::transcript(file, stated)
            .map_err(|why| BadInput(format!("cannot replay {name}: {why}")))?;
        let review = Review::new(title, transcript)?;
        let pegs = review.names();
        Ok(self.app(Scene::new(
            Stage::Review(Playback::new(review, self.speed.clone())),
            pegs,
        )))
    }

    /// Opens on a recorded program: at its fault, unless it is to be played.
    pub fn trace_app(&self, traced: Traced) -> App {
        let mut stage = Stage::tracing(traced, self.speed.clone());
        if self.play {
            stage.play(PlayAction::Start);
        }
        self.app(Scene::new(stage, PegNames::letters()))
    }

    fn app(&self, mut scene: Scene) -> App {
        scene.view = self.view;
        if self.solo {
            scene.stage.toggle_solo();
        }
        if self.play {
            scene.stage.play(PlayAction::PlayPause);
        }
        let mut app = App::new(scene, fastrand::u64(..));
        app.has_mouse = !self.no_mouse;
        app
    }

    pub fn theme(&self) -> Theme {
        let colour = (self.color != ColorChoice::Auto).then_some(self.color == ColorChoice::Always);
        let theme = environment::theme(&environment::of_this_process(), colour);
        Theme {
            ascii: theme.ascii || self.ascii,
            ..theme
        }
    }
}

/// A built-in lesson by its name, or else a file.
fn lesson(path: &Path) -> Result<Arc<Lesson>, BadInput> {
    if let Some(lesson) = BUILT_IN.iter().find(|it| path == Path::new(&it.name)) {
        return Ok(lesson.clone());
    }
    let name = printable(&path.to_string_lossy());
    let mut bytes = Vec::new();
    match File::open(path).and_then(|file| file.take(MAX_LESSON_BYTES + 1).read_to_end(&mut bytes))
    {
        Err(error) if error.kind() == io::ErrorKind::NotFound => {
            let names: Vec<_> = BUILT_IN.iter().map(|it| it.name.as_str()).collect();
            refuse!(
                "{name} is neither a file nor one of the lessons: {}",
                names.join(", ")
            )
        }
        Err(error) => refuse!("cannot read {name}: {error}"),
        Ok(length) if length as u64 > MAX_LESSON_BYTES => {
            refuse!("{name} is too large: the limit for a lesson is 1 MiB")
        }
        Ok(_) => lesson::read_own(&decode(&bytes, Language::Western).0)
            .map(Arc::new)
            .map_err(|mistake| BadInput(format!("{name}, {mistake}"))),
    }
}
