//! `moves`, `solve` and `locate`.

use std::io::IsTerminal;

use super::{
    args::answers::{ListingArgs, Locate, Moves, Solve},
    failure::{Failure, Status, warn},
    output::{self, Output},
    stream,
};
use crate::{
    host::platform,
    puzzle::{Peg, Position, Route, Rules, Solver, Step, earl},
    text::{number, numeral::Numeral, position, refuse},
};

/// The most moves that go to a terminal or a file without `--count`.
const MOST_UNASKED: u64 = 1 << 32;

pub fn moves(args: &Moves) -> Result<Status, Failure> {
    let (solver, disks) = (args.solver.solver, number::disks(&args.disks)?);
    let first = args
        .from
        .as_ref()
        .map(|from| number::place(from, solver, disks))
        .transpose()?;
    first
        .iter()
        .try_for_each(|first| solver.nth_move(disks, first).map(drop))?;
    let first = first.unwrap_or(Step::ONE);
    // What is left of a solver's route is the shortest way home under his rules.
    let start = solver.position_at(disks, &first.minus(&Step::ONE));
    list(
        Route::between(&start, &Position::tower(disks, Peg::Target), solver.rules()),
        first,
        &args.listing,
    )
}

pub fn solve(args: &Solve) -> Result<Status, Failure> {
    let names = &args.listing.names.pegs;
    let from = position::read_named(&args.from, names)?;
    let to = args
        .to
        .as_ref()
        .map(|to| position::read_named(to, names))
        .transpose()?;
    let to = to.unwrap_or_else(|| Position::tower(from.disks(), Peg::Target));
    if from.disks() != to.disks() {
        refuse!(
            "FROM has {} and TO has {}: they need the same number",
            from.disks(),
            to.disks()
        );
    }
    let route = Route::between(&from, &to, args.rules.rules);
    if from == to && !args.length && std::io::stderr().is_terminal() {
        warn(
            "that position is already the goal. For a whole tower of N disks, use `hanoi moves N`",
        );
    }
    if !args.length {
        return list(route, Step::ONE, &args.listing);
    }
    let (length, mut output) = (
        route.length().to_string(),
        Output::new(args.listing.output.format, args.listing.output.bom)?,
    );
    let text = || {
        format!(
            "The shortest route takes {length} move{}",
            if length == "1" { "" } else { "s" }
        )
    };
    output.write(
        || length.clone(),
        text,
        || vec![("length", length.clone().into())],
    )?;
    output.flush()?;
    Ok(Status::Done)
}

fn list(mut route: Route, first: Step, listing: &ListingArgs) -> Result<Status, Failure> {
    match &listing.count {
        Some(count) => route.truncate(count),
        None if *route.length() > MOST_UNASKED.into()
            && platform::stdout_is_terminal_or_file()? =>
        {
            let [moves, bytes] = [route.length(), &route.length().times(4)].map(Numeral::new);
            refuse!(
                "this list has {} moves, at least {} bytes.\nAbove 2^32 moves, a terminal or a file needs --count.",
                moves.within(41).replace('…', "..."),
                bytes.roughly().replace('×', "x")
            );
        }
        None => {}
    }
    let out = output::open(listing.output.format, listing.output.bom)?;
    stream::write(
        route,
        &first,
        listing.output.format,
        &listing.names.pegs,
        out,
    )?;
    Ok(Status::Done)
}

pub fn locate(args: &Locate) -> Result<Status, Failure> {
    let position = position::read_named(&args.position, &args.names.pegs)?;
    let dave = Solver::Dave.step_of(&position).map(|step| step.to_string());
    let earl = earl::step_of(&position).to_string();
    let left = Route::between(
        &position,
        &Position::tower(position.disks(), Peg::Target),
        Rules::Any,
    )
    .length()
    .to_string();
    let mut output = Output::new(args.output.format, args.output.bom)?;
    output.write(
        || {
            format!(
                "dave {}\nearl {earl}\nleft {left}",
                dave.as_deref().unwrap_or("never")
            )
        },
        || {
            let dave = dave
                .as_ref()
                .map_or("never has this position".to_owned(), |step| {
                    format!("has this position at step {step}")
                });
            let picture = position::picture(&position, &args.names.pegs);
            format!(
                "{picture}\nDave {dave}, and Earl has it at step {earl}. Fewest moves left: {left}"
            )
        },
        || {
            vec![
                ("dave", dave.clone().into()),
                ("earl", earl.clone().into()),
                ("left", left.clone().into()),
            ]
        },
    )?;
    output.flush()?;
    Ok(Status::Done)
}
