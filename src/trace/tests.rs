use super::*;
use crate::{
    puzzle::{Disks, Peg, Route, Rules, Solver, Tower},
    text::pegs::PegNames,
};

const fn on(line: u32) -> Option<Line> {
    Some(Line(line))
}

fn shift(builder: &mut Builder, function: FunctionId, tower: Tower, line: u32) {
    let Tower { disks, from, to } = tower;
    let pegs = [from, to].map(|peg| format!("'{}'", &PegNames::letters()[peg]));
    builder.call(function, [&disks.to_string(), &pegs[0], &pegs[1]], on(line));
    if let Some(disks) = disks.checked_sub(1) {
        let spare = tower.spare();
        shift(
            builder,
            function,
            Tower {
                disks,
                from,
                to: spare,
            },
            3,
        );
        let disk = Some(disks as i32 + 1);
        builder.carry(Carry { disk, from, to }, on(4));
        shift(
            builder,
            function,
            Tower {
                disks,
                from: spare,
                to,
            },
            5,
        );
    }
    builder.returns("None", on(5));
}

fn solved(disks: usize) -> Trace {
    let mut builder = Builder::new("");
    let function = builder.function("shift", ["k", "here", "there"], on(1));
    shift(
        &mut builder,
        function,
        Tower::usual(Disks::capped(disks)),
        7,
    );
    builder.finish()
}

#[test]
fn a_call_has_the_same_steps_in_both_directions() {
    let trace = solved(3);
    for call in trace.calls().chain([trace.top_level()]) {
        let mut steps: Vec<_> = call.steps().collect();
        assert_eq!(steps.pop(), call.end());
        steps.reverse();
        assert_eq!(Vec::from_iter(call.steps_before(call.last())), steps);
        assert!(call.children().all(|child| child.parent() == Some(call)));
        assert_eq!(call.stack().count(), call.depth() + 1);
    }
    let first = trace.call_at(Moment(1));
    let children: Vec<_> = first.children().map(|call| call.to_string()).collect();
    assert_eq!(children, ["shift(2, 'A', 'B')", "shift(2, 'B', 'C')"]);
}

#[test]
fn the_board_at_any_moment_is_that_of_a_replay() {
    let (trace, disks) = (solved(5), Disks::capped(5));
    let tower = Tower::usual(disks);
    let moves = Moves::carried(&trace, tower, Rules::Any, PegNames::letters());
    assert!(moves.is_shortest());
    for (index, due) in Route::of_tower(tower, Rules::Any).enumerate() {
        let (moment, made) = moves.get(index).unwrap();
        assert_eq!((made, moves.made_by(moment)), (due, index + 1));
        let position = Solver::Dave.position_at(disks, &(index as u64).into());
        assert_eq!(moves.position(index), position);
    }
    let first = trace.call_at(Moment(1));
    assert_eq!(moves.parameter_for(first, Peg::Target), Some("there"));
}

#[test]
fn escape_codes_stay_text() {
    let mut builder = Builder::new("\tx = '\x1b[2J'\ry\r\nz");
    let function = builder.function("f", ["a", "b"], on(1));
    builder.call(function, ["\x1b[2J\tx", ""], on(2));
    builder.write("one\x07", on(1));
    builder.write(" line\r\nand a half", on(1));
    let trace = builder.fail("Error", "two\nlines\x1b", on(1));
    assert_eq!(trace.source(), ["    x = '?[2J'", "y", "z"]);
    assert_eq!(trace.call_at(trace.end()).to_string(), "f(?[2J x, )");
    assert_eq!(Vec::from_iter(trace.output()), ["one? line", "and a half"]);
    assert_eq!(trace.error().unwrap().to_string(), "Error: two lines?");
}

#[test]
fn a_long_run_is_stopped_and_kept_small() {
    let trace = solved(18);
    assert_eq!(trace.end(), Moment(MOST_EVENTS + 1));
    assert_eq!(trace.event(trace.end()), Event::Stopped(Limit::Events));
    let bytes = size_of_val(&trace.events[..]) + size_of_val(&trace.calls[..]) + trace.text.len();
    assert!(bytes < 60 * MOST_EVENTS, "{bytes}");
}
