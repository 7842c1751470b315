//! Opens the screen.

use std::{
    fs::File,
    io::{self, Read},
    path::Path,
    sync::Arc,
};

use clap::{ColorChoice, CommandFactory};

use super::{
    args::{Cli, screen::Screen},
    failure::{Failure, Status},
};
use crate::{
    app::{
        App,
        lesson::{self, BUILT_IN, Lesson, Study},
        playback::Playback,
        race::Race,
        scene::Scene,
        timeline::Timeline,
    },
    host::{environment, local},
    puzzle::Solver,
    text::{BadInput, decode, number, refuse, safe::printable},
    view::theme::Theme,
};

const MAX_LESSON_BYTES: u64 = 1 << 20;

pub fn run(flags: &Screen) -> Result<Status, Failure> {
    let app = App::new(flags.scene()?, fastrand::u64(..));
    if !local::is_available() {
        let cli = Cli::command();
        let commands: Vec<_> = cli.get_subcommands().map(clap::Command::get_name).collect();
        refuse!(
            "the screen needs a terminal; over SSH, use `ssh -t`.\nThese commands need none: {}",
            commands.join(", ")
        );
    }
    if let Some(stop) = local::Terminal::open()?.run(app, flags.theme(), |_| {})? {
        stop.end_process();
    }
    Ok(Status::Done)
}

impl Screen {
    pub fn scene(&self) -> Result<Scene, BadInput> {
        let mut race = Race::new(self.disks, self.mode, Solver::Dave);
        race.seek(number::step(&self.at, Solver::Dave, self.disks)?);
        let mut playback = Playback::new(race, self.speed.clone());
        if self.play {
            playback.play();
        }
        let mut scene = Scene::new(playback);
        scene.view = self.view;
        if self.practice {
            scene.stage.practise();
        }
        if let Some(study) = self
            .lesson
            .as_deref()
            .map(lesson)
            .transpose()?
            .and_then(|lesson| Study::open(lesson, 0))
        {
            scene.open_page(study);
        }
        Ok(scene)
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
    if let Some((_, lesson)) = BUILT_IN.iter().find(|(name, _)| path == Path::new(name)) {
        return Ok(lesson.clone());
    }
    let name = printable(&path.to_string_lossy());
    let mut bytes = Vec::new();
    match File::open(path)
        .and_then(decode::reader)
        .and_then(|file| file.take(MAX_LESSON_BYTES + 1).read_to_end(&mut bytes))
    {
        Err(error) if error.kind() == io::ErrorKind::NotFound => {
            let names: Vec<_> = BUILT_IN.iter().map(|(name, _)| *name).collect();
            refuse!(
                "{name} is neither a file nor one of the lessons: {}",
                names.join(", ")
            )
        }
        Err(error) => refuse!("cannot read {name}: {error}"),
        Ok(length) if length as u64 > MAX_LESSON_BYTES => {
            refuse!("{name} is too large: the limit for a lesson is 1 MiB")
        }
        Ok(_) => lesson::read(&decode::text(&bytes))
            .map(Arc::new)
            .map_err(|mistake| BadInput(format!("{name}, {mistake}"))),
    }
}
