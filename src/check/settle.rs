//! Settles the task: what was stated, and the rest from the list itself.

use super::{
    read::{self, Listing, TALL_TOWER, Unreadable},
    replay::{Replay, replay},
    task::{Part, Stated, Task},
};
use crate::{
    puzzle::{Disks, Peg, Position, Route, Rules},
    text::{position, safe::quoted},
};

pub fn settle(listing: &mut Listing, stated: &Stated) -> Result<(Task, Replay), Unreadable> {
    let (given, rules) = (&stated.given, stated.rules);
    let stated_position = given.start.as_ref().or(stated.goal.as_ref());
    let stated_disks = stated.disks.or(stated_position.map(Position::disks));
    check_names(listing, stated)?;
    let are_roles_fixed = given.names.is_some() || (stated.ends_on_third_peg && listing.is_ordered);
    let source = match are_roles_fixed {
        true => Peg::Source,
        false => inferred_source(listing),
    };
    if let Some(shown) = &listing.start {
        let may_start_so = match are_roles_fixed {
            true => shown.tower_peg() == Some(Peg::Source),
            false => shown.tower_peg().is_some() || stated.disks.is_none(),
        };
        let disks = shown.disks();
        if let Some(stated) = stated_disks.filter(|&stated| stated != disks) {
            let cause = format!("its positions have {disks}, but the task has {stated}");
            return Err(Unreadable::whole(cause));
        } else if !may_start_so {
            let shown = quoted(&position::write(shown, &listing.names));
            return Err(Unreadable::whole(format!(
                "it starts from {shown}, not with the tower on the source: if that is the task, give --start"
            )));
        }
        let tower = Position::tower(disks, Peg::Target);
        position::check_goal(&tower, rules).map_err(|error| Unreadable::whole(error.0))?;
    }
    let tower = stated_disks.map(|disks| Position::tower(disks, source));
    let (start, replay) = match given.start.clone().or(listing.start.clone()).or(tower) {
        Some(start) => (start.clone(), replay(listing, &start, rules)?),
        None => with_inferred_disks(listing, source, rules)?,
    };
    let tower_on = |peg| Position::tower(start.disks(), peg);
    let usual_goal = are_roles_fixed.then(|| tower_on(Peg::Target));
    let goal = stated.goal.clone().or(usual_goal);

    // The first peg is where everyone starts, so that is not worth a mention.
    let is_source_odd = given.start.is_none() && start.tower_peg() != Some(Peg::Source);
    let inferred = [
        stated_disks.is_none().then_some(Part::Disks),
        is_source_odd.then_some(Part::Source),
        goal.is_none().then_some(Part::Target),
    ];
    let task = Task {
        goal: goal.unwrap_or_else(|| tower_on(target(&start, &replay, rules))),
        start,
        rules,
        names: listing.names.clone(),
        is_ordered: listing.is_ordered,
        inferred: inferred.into_iter().flatten().collect(),
    };
    Ok((task, replay))
}

/// Refuses a list whose pegs are not those of `--pegs`, or whose pegs have no order where the task
/// needs one, as `fir -> yew` has none for `--rules cyclic`. It says what would read the list.
fn check_names(listing: &Listing, stated: &Stated) -> Result<(), Unreadable> {
    let found = listing.names.0.join(", ");
    // A peg that the list never uses is shown in brackets, which neither a shell nor the flag takes.
    let own = listing.names.0.join(",").replace(['(', ')'], "");
    let is_towers = stated.given.start.is_none() && stated.goal.is_none();
    let given = stated.given.names.as_ref();
    let Some(names) = given.filter(|&given| *given != listing.names) else {
        if listing.is_ordered || (is_towers && stated.rules == Rules::Any) {
            return Ok(());
        }
        return Err(Unreadable::whole(format!(
            "the order of the pegs {found} matters here, and is not clear: give it with --pegs, such as --pegs {own}"
        )));
    };
    let named = names.0.join(", ");
    let mut cause = format!(
        "the list's pegs are {found}, but --pegs names {named}. For this list, give --pegs {own}"
    );
    let first = listing.tape.first;
    let taken = first.map_or(1, |first| listing.tape.taken_from(first.from));
    let disks = stated.disks.map_or(taken as usize, Disks::count);
    match read::places(names).filter(|_| listing.is_ordered && is_towers && disks <= TALL_TOWER) {
        Some([1, _, 3]) if stated.ends_on_third_peg => cause += ". To cover both, leave out --pegs",
        Some([source, _, target]) if !stated.ends_on_third_peg => {
            let [start, goal] = [source, target].map(|peg| peg.to_string().repeat(disks));
            cause +=
                &format!(". To cover both, give --start {start} --goal {goal} in place of --pegs");
        }
        _ => {}
    }
    let line = first.map(|first| first.line);
    Err(Unreadable { line, cause })
}

/// Where the first move starts, unless the rest shows that the tower stood on the left peg and that
/// move is the wrong one, as in `B B`, `A C`, `B C`.
fn inferred_source(listing: &mut Listing) -> Peg {
    let tape = &mut listing.tape;
    let source = tape.first.map_or(Peg::Source, |first| first.from);
    let mut moves = Vec::from_iter(tape.entries().take(15).map(|it| (it.from, it.to)));
    if source == Peg::Source || !listing.is_ordered || moves.is_empty() {
        return source;
    }
    let run = read::legal_run(&moves, None);
    let is_mended = [Peg::Spare, Peg::Target].into_iter().any(|to| {
        moves[0] = (Peg::Source, to);
        read::legal_run(&moves, None) > run + 3
    });
    let is_left = is_mended || tape.taken_from(Peg::Source) > tape.taken_from(source);
    if is_left { Peg::Source } else { source }
}

/// The disks are as many as the list names, or else as it takes from the source: two for `A B`, `A C`.
fn with_inferred_disks(
    listing: &mut Listing,
    source: Peg,
    rules: Rules,
) -> Result<(Position, Replay), Unreadable> {
    let (moves, named) = (listing.tape.len(), listing.tape.largest_disk);
    let mut taken = listing.tape.taken_from(source);
    // A recursion that never ends takes from one peg without end, so only its legal moves count.
    if taken >= TALL_TOWER as u64 {
        let tall = Position::tower(Disks::capped(TALL_TOWER), source);
        let reached = replay(listing, &tall, rules)?.position;
        let largest_moved = reached.iter().find(|&(_, peg)| peg != source);
        taken = largest_moved.map_or(1, |(disk, _)| disk.number().into());
    }
    let mut attempt = |count: u64| {
        let start = Position::tower(Disks::capped(count.max(1) as usize), source);
        Ok::<_, Unreadable>((start.clone(), replay(listing, &start, rules)?))
    };
    let first = attempt(named.map_or(taken, u64::from))?;
    // After a fault the count goes astray, but a list of 2^N − 1 moves was surely meant for N disks,
    // and likely one with a move more or fewer. Numbers that are too low should not empty the source.
    let slack = u64::from(moves > 5);
    let mut near = moves + 1 - slack..=moves + 1 + slack;
    let meant = if let Some(power) = near.find(|count| count.is_power_of_two()) {
        power.ilog2().into()
    } else {
        named.map_or(taken, |named| taken.max(named.into()))
    };
    let is_settled = named.is_some_and(|named| u64::from(named) >= meant)
        && (moves < 7 || !(moves + 1).is_power_of_two());
    if first.1.fault.is_none() || is_settled {
        return Ok(first);
    }
    let second = attempt(meant)?;
    let gets_as_far = second.1.moves >= first.1.moves;
    Ok(if gets_as_far { second } else { first })
}

/// Where the tower ended, or where the largest disk went by the shortest way, or else the far peg.
/// So `A C`, `A B` is on its way to B, and `A B` alone, with two disks, to C.
fn target(start: &Position, replay: &Replay, rules: Rules) -> Peg {
    let usual = match start.tower_peg() {
        Some(Peg::Target) => Peg::Source,
        _ => Peg::Target,
    };
    let is_on_the_way = |peg| {
        let tower = Position::tower(start.disks(), peg);
        let [whole, rest] = [start, &replay.position].map(|it| Route::between(it, &tower, rules));
        rest.length().plus(&replay.moves.into()) == *whole.length()
    };
    let largest = |position: &Position| position.pegs().first().copied();
    match (replay.position.tower_peg(), largest(&replay.position)) {
        (Some(peg), _) if replay.fault.is_none() && start.tower_peg() != Some(peg) => peg,
        (_, Some(peg))
            if largest(start) != Some(peg) && is_on_the_way(peg) && !is_on_the_way(usual) =>
        {
            peg
        }
        _ => usual,
    }
}
