//! `figure`: an SVG on standard output.

use std::io::Write;

use super::{
    args::figure::Figure,
    failure::{Failure, Status},
};
use crate::{
    figure::{self, Kind, Moment, Palette, Subject},
    platform,
    puzzle::{Disks, Solver},
    text::{BadInput, number, position, refuse},
};

/// The most that every kind of figure can show whole, for either solver.
const DEFAULT_DISKS: Disks = Disks::capped(3);

pub fn run(args: &Figure) -> Result<Status, Failure> {
    let palette = if args.mono {
        Palette::Mono
    } else {
        Palette::Colour
    };
    let figure = figure::compose(args.kind, &subject(args)?, &args.pegs, palette)?;
    platform::stdout()?.write_all(figure.into_svg().as_bytes())?;
    Ok(Status::Done)
}

fn subject(args: &Figure) -> Result<Subject, BadInput> {
    if args.count.is_some() && args.kind != Kind::Moves {
        refuse!("--count shortens a strip of moves, so it goes only with `figure moves`");
    }
    let mut disks = args.disks.unwrap_or(DEFAULT_DISKS);
    let mut place = None;
    if let Some(text) = &args.position {
        let position = position::read_named(text, &args.pegs)?;
        disks = position.disks();
        if let Some(asked) = args.disks.filter(|&asked| asked != disks) {
            refuse!("-n asks for {asked}, but --position has {disks}: leave -n out");
        }
        place = Some(Moment::Position(position));
    } else if let Some(text) = &args.at {
        let solver = args.solver.unwrap_or(Solver::Dave);
        place = Some(Moment::Step(number::step(text, solver, disks)?));
    }
    Ok(Subject {
        disks,
        chosen_solver: args.solver,
        place,
        count: args.count.clone(),
    })
}
