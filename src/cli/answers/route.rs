//! `moves`, `solve` and `locate`.

use std::io::{self, IsTerminal};

use super::{input::Input, positions::Positions, stream};
use crate::{
    cli::{
        args::answers::{ListingArgs, Locate, Moves, Solve},
        failure::{Failure, Status, warn},
        output::{self, Fields, Output, Progress},
    },
    platform,
    puzzle::{Peg, Position, Route, Rules, Solver, Step, earl},
    text::{
        BadInput, number,
        numeral::{Numeral, moves_in_full},
        pegs::PegNames,
        position, refuse,
    },
};

/// The most moves that go to a terminal or a file without `--count`.
const MAX_MOVES_WITHOUT_COUNT: u64 = 1 << 32;

/// The argument that stands for a position on standard input.
const STDIN: &str = "-";

pub fn moves(args: &Moves) -> Result<Status, Failure> {
    let solver = args.solver.solver;
    let disks = number::disks(&args.disks)?;
    let mut first = Step::ONE;
    if let Some(from) = &args.from {
        first = number::place(from, solver, disks)?;
        // Refuses a move that does not exist.
        solver.nth_move(disks, &first)?;
    }
    // What is left of a solver's route is the shortest way to the goal under his rules.
    let start = solver.position_at(disks, &first.minus(&Step::ONE));
    let goal = Position::tower(disks, Peg::Target);
    let route = Route::between(&start, &goal, solver.rules());
    list(route, &first, &args.listing)
}

pub fn solve(args: &Solve) -> Result<Status, Failure> {
    let listing = &args.listing;
    let names = &listing.names.pegs;
    let from = read_argument(args.from.as_deref(), names)?;
    let to = read_argument(args.to.as_deref(), names)?;
    let is_to_on_stdin = args.to.as_deref() == Some(STDIN);
    let ends_with = |from_stdin: Vec<Position>| {
        let ends = from.iter().cloned().chain(from_stdin).chain(to.clone());
        let ends = route_ends(ends.collect())?;
        position::check_goal(&ends[1], args.rules.rules)?;
        Ok::<_, BadInput>(ends)
    };
    let route_of = |[from, to]: &[Position; 2]| Route::between(from, to, args.rules.rules);
    let open = || Output::new(listing.output.format, listing.output.bom);

    let ends = match (&from, is_to_on_stdin) {
        (Some(_), false) => ends_with(Vec::new())?,
        (None, true) => ends_with(two_positions_on_stdin(names)?)?,
        _ if args.length => {
            let answer = |line, output: &mut Output| {
                let ends = ends_with(line)?;
                let question = || {
                    let [from, to] = ends.each_ref().map(|end| position::write(end, names));
                    vec![("from", from.into()), ("to", to.into())]
                };
                Ok(write_length(&route_of(&ends), question, output)?)
            };
            return answer_lines(names, "FROM and TO on each line", open()?, answer);
        }
        _ => ends_with(one_line_on_stdin(names)?)?,
    };
    let route = route_of(&ends);
    if args.length {
        let mut output = open()?;
        write_length(&route, Fields::new, &mut output)?;
        output.flush()?;
        return Ok(Status::Done);
    }
    if route.length().is_zero() && io::stderr().is_terminal() {
        warn(
            "that position is already the goal. For a whole tower of N disks, use `hanoi moves N`",
        );
    }
    list(route, &Step::ONE, listing)
}

pub fn locate(args: &Locate) -> Result<Status, Failure> {
    let names = &args.names.pegs;
    let given = read_argument(args.position.as_deref(), names)?;
    let mut output = Output::new(args.output.format, args.output.bom)?;
    let Some(position) = given else {
        let answer = |line: Vec<Position>, output: &mut Output| match &line[..] {
            [position] => {
                let question = || vec![("position", position::write(position, names).into())];
                Ok(write_location(position, names, question, output)?)
            }
            _ => refuse!("there are {} positions here: give one a line", line.len()),
        };
        return answer_lines(names, "a position on each line", output, answer);
    };
    write_location(&position, names, Fields::new, &mut output)?;
    output.flush()?;
    Ok(Status::Done)
}

/// None if the argument is left out, or stands for standard input.
fn read_argument(text: Option<&str>, names: &PegNames) -> Result<Option<Position>, BadInput> {
    text.filter(|&text| text != STDIN)
        .map(|text| position::read_named(text, names))
        .transpose()
}

/// Answers each line of standard input. A bad line is reported, and the rest are still answered.
fn answer_lines(
    names: &PegNames,
    wanted: &str,
    mut output: Output,
    answer: impl Fn(Vec<Position>, &mut Output) -> Result<(), Failure>,
) -> Result<Status, Failure> {
    let mut lines = Input::from_stdin(Positions(names), wanted)?;
    let progress = Progress::new(None, "lines");
    let mut worst = None;
    while let Some(line) = output.flushing(|flush| lines.next(flush))?? {
        let content = line.content.map_err(Failure::from);
        let answered = content.and_then(|positions| answer(positions, &mut output));
        let status = output.report_bad_line(line.number, answered.map(|()| Status::Done))?;
        worst = worst.max(Some(status));
        progress.advance(1);
    }
    output.flush()?;
    Ok(worst.ok_or_else(no_position)?)
}

/// A list has no mark for where one route ends and the next begins, so it answers a single line.
fn one_line_on_stdin(names: &PegNames) -> Result<Vec<Position>, BadInput> {
    let mut lines = Input::from_stdin(Positions(names), "FROM and TO on one line")?;
    let positions = lines.next_good()?.ok_or_else(no_position)?;
    if lines.next_good()?.is_some() {
        refuse!(
            "standard input has several lines, and only one route can be listed.\n\
             If they are FROM and TO, use `hanoi solve - -`. For each line's length, use --length."
        );
    }
    Ok(positions)
}

/// For `solve - -`: FROM and then TO, on one line or two.
fn two_positions_on_stdin(names: &PegNames) -> Result<Vec<Position>, BadInput> {
    let mut lines = Input::from_stdin(Positions(names), "FROM and then TO")?;
    let mut positions = Vec::new();
    while positions.len() <= 2
        && let Some(line) = lines.next_good()?
    {
        positions.extend(line);
    }
    if positions.len() != 2 {
        refuse!("`solve - -` needs exactly two positions on standard input: FROM and then TO");
    }
    Ok(positions)
}

fn no_position() -> BadInput {
    BadInput("give a position, like 1231, as an argument or on standard input".to_owned())
}

/// `given` holds FROM, and TO unless that is the usual goal.
fn route_ends(mut given: Vec<Position>) -> Result<[Position; 2], BadInput> {
    if let [from] = &given[..] {
        given.push(Position::tower(from.disks(), Peg::Target));
    }
    let [from, to] = match <[Position; 2]>::try_from(given) {
        Ok(ends) => ends,
        Err(all) => refuse!("that makes {} positions: give only FROM and TO", all.len()),
    };
    if from.disks() != to.disks() {
        refuse!(
            "FROM has {} and TO has {}: they need the same number",
            from.disks(),
            to.disks()
        );
    }
    Ok([from, to])
}

fn list(mut route: Route, first: &Step, listing: &ListingArgs) -> Result<Status, Failure> {
    if let Some(count) = &listing.count {
        route.truncate(count);
    } else if *route.length() > MAX_MOVES_WITHOUT_COUNT.into()
        && platform::stdout_is_terminal_or_file()?
    {
        // The shortest line, `1 3` and its line break, has 4 bytes.
        let bytes = route.length().times(4);
        refuse!(
            "this list has {} moves, at least {} bytes.\nAbove 2^32 moves, a terminal or a file needs --count.",
            Numeral::new(route.length()).within(41).replace('…', "..."),
            Numeral::new(&bytes).roughly().replace('×', "x")
        );
    }
    let format = listing.output.format;
    let out = output::open(format, listing.output.bom)?;
    stream::write(route, first, format, &listing.names.pegs, out)?;
    Ok(Status::Done)
}

/// `question` gives the fields that repeat a line of standard input, since a bad line gets no row.
fn write_length(
    route: &Route,
    question: impl FnOnce() -> Fields,
    output: &mut Output,
) -> io::Result<()> {
    let length = route.length();
    output.write(
        || length.to_string(),
        || format!("The shortest route takes {}", moves_in_full(length)),
        || [vec![("length", length.to_string().into())], question()].concat(),
    )
}

/// `question` is as for [`write_length`].
fn write_location(
    position: &Position,
    names: &PegNames,
    question: impl FnOnce() -> Fields,
    output: &mut Output,
) -> io::Result<()> {
    let dave = Solver::Dave.step_of(position).map(|step| step.to_string());
    let earl = earl::step_of(position).to_string();
    let goal = Position::tower(position.disks(), Peg::Target);
    let left = Route::between(position, &goal, Rules::Any)
        .length()
        .to_string();
    let plain = || {
        let dave = dave.as_deref().unwrap_or("never");
        format!("dave {dave}\nearl {earl}\nleft {left}")
    };
    let text = || {
        let picture = position::picture(position, names);
        let dave = match &dave {
            Some(step) => format!("has this position at step {step}"),
            None => "never has this position".to_owned(),
        };
        format!("{picture}\nDave {dave}, and Earl has it at step {earl}. Fewest moves left: {left}")
    };
    let fields = || {
        let answer = vec![
            ("dave", dave.clone().into()),
            ("earl", earl.clone().into()),
            ("left", left.clone().into()),
        ];
        [answer, question()].concat()
    };
    output.write(plain, text, fields)
}
