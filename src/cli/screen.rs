//! Opens the screen.

use clap::{ColorChoice, CommandFactory};

use super::{
    args::{Cli, Screen},
    failure::{Failure, Status},
};
use crate::{
    app::{App, race::Race, scene::Scene},
    host::{environment, local},
    puzzle::Solver,
    text::{BadInput, number, refuse},
    view::theme::Theme,
};

pub fn run(flags: &Screen) -> Result<Status, Failure> {
    let app = App::new(flags.scene()?);
    if !local::is_available() {
        let cli = Cli::command();
        let commands: Vec<_> = cli.get_subcommands().map(clap::Command::get_name).collect();
        refuse!(
            "the screen needs a terminal; over SSH, use `ssh -t`.\nThese commands need none: {}",
            commands.join(", ")
        );
    }
    if let Some(signal) = local::Terminal::open()?.run(app, flags.theme())? {
        local::die_by(signal);
    }
    Ok(Status::Done)
}

impl Screen {
    pub fn scene(&self) -> Result<Scene, BadInput> {
        let mut race = Race::new(self.disks, self.mode, Solver::Dave);
        race.seek(number::step(&self.at, Solver::Dave, self.disks)?);
        let mut scene = Scene::new(race, self.speed.clone());
        if self.play {
            scene.play();
        }
        Ok(scene)
    }

    pub fn theme(&self) -> Theme {
        let colour = (self.color != ColorChoice::Auto).then_some(self.color == ColorChoice::Always);
        let theme = environment::theme(&environment::of_this_process(), colour);
        Theme { ascii: theme.ascii || self.ascii, ..theme }
    }
}
