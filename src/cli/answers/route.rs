//! `moves`, `solve` and `locate`.

use std::io::{self, IsTerminal};

use super::{input::Input, positions::Positions, stream};
use crate::{
    cli::{
        args::answers::{ListingArgs, Locate, Moves, Solve},
        failure::{Failure, Status, warn},
        output::Output,
    },
    platform,
    puzzle::{Peg, Position, Route, Rules, Solver, Step, earl},
    text::{
        BadInput, number,
        numeral::{self, Numeral, moves_in_full},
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
    let route = Route::to_peg(&start, Peg::Target, solver.rules());
    list(route, &first, &args.listing)
}

pub fn solve(args: &Solve) -> Result<Status, Failure> {
    let names = &args.listing.pegs;
    let from = read_argument(args.from.as_deref(), names)?;
    let to = read_argument(args.to.as_deref(), names)?;
    let route_with = |from_stdin: Vec<Position>| {
        let given = from.iter().cloned().chain(from_stdin).chain(to.clone());
        let ends = route_ends(given.collect())?;
        position::check_goal(&ends[1], args.rules.rules)?;
        Ok::<_, BadInput>((Route::between(&ends[0], &ends[1], args.rules.rules), ends))
    };
    let write_length = |from_stdin, out: &mut Output| {
        let (route, [from, to]) = route_with(from_stdin)?;
        let length = route.length();
        let text = || format!("The shortest route takes {}", moves_in_full(length));
        let is_one_of_many = out.input_line.is_some();
        let fields = || {
            let mut fields = vec![("length", length.to_string().into())];
            // A bad line gets no row, so each row repeats its question.
            if is_one_of_many {
                fields.push(("from", position::write(&from, names).into()));
                fields.push(("to", position::write(&to, names).into()));
            }
            fields
        };
        out.write(|| length.to_string(), text, fields)?;
        Ok(Status::Done)
    };

    let output = || Output::new(&args.listing.output);
    let from_stdin = match (&from, args.to.as_deref() == Some(STDIN)) {
        (Some(_), false) => Some(Vec::new()),
        (None, true) => Some(two_positions(Input::from_stdin(Positions(names))?)?),
        _ => None,
    };
    if args.length {
        return answer(from_stdin, names, output()?, write_length);
    }
    let (route, _) = route_with(from_stdin.map_or_else(|| one_line(names), Ok)?)?;
    if route.length().is_zero() && io::stderr().is_terminal() {
        warn("that is the goal already. For a whole tower of N disks, use `hanoi moves N`");
    }
    list(route, &Step::ONE, &args.listing)
}

pub fn locate(args: &Locate) -> Result<Status, Failure> {
    let names = &args.pegs;
    let given = read_argument(args.position.as_deref(), names)?.map(|given| vec![given]);
    answer(given, names, Output::new(&args.output)?, |line, out| {
        let [position] = &line[..] else {
            refuse!("there are {} positions here: give one a line", line.len());
        };
        write_location(position, names, out)?;
        Ok(Status::Done)
    })
}

/// None if the argument is left out, or stands for standard input.
fn read_argument(text: Option<&str>, names: &PegNames) -> Result<Option<Position>, BadInput> {
    text.filter(|&text| text != STDIN)
        .map(|text| position::read_named(text, names))
        .transpose()
}

/// Answers the positions that are given, or else those of each line of standard input.
fn answer(
    given: Option<Vec<Position>>,
    names: &PegNames,
    mut out: Output,
    write: impl Fn(Vec<Position>, &mut Output) -> Result<Status, Failure>,
) -> Result<Status, Failure> {
    let Some(given) = given else {
        let worst = Input::from_stdin(Positions(names))?.answer_each(out, write)?;
        return Ok(worst.ok_or_else(no_position)?);
    };
    let status = write(given, &mut out)?;
    out.flush()?;
    Ok(status)
}

/// A list has no mark for where one route ends and the next begins, so it answers a single line.
fn one_line(names: &PegNames) -> Result<Vec<Position>, BadInput> {
    let mut lines = Input::from_stdin(Positions(names))?.first_lines(2)?;
    if lines.len() > 1 {
        refuse!(
            "standard input has several lines, and only one route can be listed.\n\
             If they are FROM and TO, use `hanoi solve - -`. For each line's length, use --length."
        );
    }
    lines.pop().ok_or_else(no_position)
}

/// For `solve - -`: FROM and then TO, on one line or two.
fn two_positions(input: Input<Positions<'_>>) -> Result<Vec<Position>, BadInput> {
    let positions = input.first_lines(3)?.concat();
    if positions.len() != 2 {
        refuse!("`solve - -` needs exactly two positions on standard input: FROM and then TO");
    }
    Ok(positions)
}

fn no_position() -> BadInput {
    BadInput("give a position, like 1231, as an argument or on standard input".to_owned())
}

/// `given` holds FROM, and TO unless that is the usual goal.
fn route_ends(given: Vec<Position>) -> Result<[Position; 2], BadInput> {
    match &given[..] {
        [from] => Ok([from.clone(), Position::tower(from.disks(), Peg::Target)]),
        [from, to] if from.disks() == to.disks() => Ok([from.clone(), to.clone()]),
        [from, to] => refuse!(
            "FROM has {} and TO has {}: they need the same number",
            from.disks(),
            to.disks()
        ),
        all => refuse!("that makes {} positions: give only FROM and TO", all.len()),
    }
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
            numeral::brief(route.length()).replace('…', "..."),
            Numeral::new(&bytes).roughly().replace('×', "x")
        );
    }
    stream::write(route, first, &listing.pegs, Output::new(&listing.output)?)?;
    Ok(Status::Done)
}

fn write_location(position: &Position, names: &PegNames, out: &mut Output) -> io::Result<()> {
    let dave = Solver::Dave.step_of(position).map(|step| step.to_string());
    let earl = earl::step_of(position).to_string();
    let route = Route::to_peg(position, Peg::Target, Rules::Any);
    let left = route.length().to_string();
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
    let mut fields = vec![
        ("dave", dave.clone().into()),
        ("earl", earl.clone().into()),
        ("left", left.clone().into()),
    ];
    // A bad line gets no row, so each row repeats its question.
    if out.input_line.is_some() {
        fields.push(("position", position::write(position, names).into()));
    }
    out.write(plain, text, || fields)
}
