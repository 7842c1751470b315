//! Settles the task: what was stated, and the rest from the list itself.

use super::{
    read::{self, Listing, Unreadable, endless::TALL_TOWER},
    replay::{Replay, replay},
    task::{Part, Stated, Task},
};
use crate::{
    puzzle::{Disks, Peg, Position, Route, Rules},
    text::{pegs::PegNames, position, safe::quoted},
};

pub fn settle(listing: &mut Listing, stated: &Stated) -> Result<(Task, Replay), Unreadable> {
    let Stated {
        given, goal, rules, ..
    } = stated;
    if let Some(names) = given
        .names
        .as_ref()
        .filter(|&names| *names != listing.names)
    {
        return Err(other_names(listing, names, stated));
    }
    if !listing.is_ordered && (given.start.is_some() || goal.is_some() || *rules != Rules::Any) {
        let names = listing.names.0.join(", ");
        return Err(Unreadable::whole(format!(
            "the order of the pegs {names} matters here, and is not clear: give it with --pegs, such as {}",
            pegs_flag(&listing.names)
        )));
    }
    let stated_disks = stated
        .disks
        .or(given.start.as_ref().or(goal.as_ref()).map(Position::disks));
    if let Some((shown, stated)) = listing
        .start
        .as_ref()
        .map(Position::disks)
        .zip(stated_disks)
        .filter(|(a, b)| a != b)
    {
        return Err(Unreadable::whole(format!(
            "its positions have {shown}, but the task has {stated}"
        )));
    }
    let are_roles_fixed = given.names.is_some() || (stated.ends_on_third_peg && listing.is_ordered);
    let source = match are_roles_fixed {
        true => Peg::Source,
        false => inferred_source(listing)?,
    };
    let is_stated_tower = |shown: &Position| match are_roles_fixed {
        true => shown.tower_peg() == Some(Peg::Source),
        false => shown.tower_peg().is_some() || stated.disks.is_none(),
    };
    if let Some(shown) = listing
        .start
        .as_ref()
        .filter(|shown| !is_stated_tower(shown))
    {
        return Err(Unreadable::whole(format!(
            "it starts from {}, not with the tower on the source: if that is the task, give --start",
            quoted(&position::write(shown, &listing.names))
        )));
    }
    let (start, replay) = match given
        .start
        .clone()
        .or_else(|| listing.start.clone())
        .or(stated_disks.map(|disks| Position::tower(disks, source)))
    {
        Some(start) => (start.clone(), replay(listing, &start, *rules)?),
        None => with_inferred_disks(listing, source, *rules)?,
    };
    let fixed_goal = goal
        .clone()
        .or(are_roles_fixed.then(|| Position::tower(start.disks(), Peg::Target)));

    // A list of positions sets its own number of disks, which the rules may not allow.
    position::check_goal(&Position::tower(start.disks(), Peg::Target), *rules)
        .map_err(|error| Unreadable::whole(error.0))?;

    // The first peg is where everyone starts, so that is not worth a mention.
    let is_source_odd = given.start.is_none() && start.tower_peg() != Some(Peg::Source);
    let inferred = [
        (Part::Disks, stated_disks.is_none()),
        (Part::Source, is_source_odd),
        (Part::Target, fixed_goal.is_none()),
    ];
    let task = Task {
        goal: fixed_goal
            .unwrap_or_else(|| Position::tower(start.disks(), target(&start, &replay, *rules))),
        start,
        rules: *rules,
        names: listing.names.clone(),
        is_ordered: listing.is_ordered,
        inferred: inferred
            .into_iter()
            .filter_map(|(part, is_inferred)| is_inferred.then_some(part))
            .collect(),
    };
    Ok((task, replay))
}

/// Where the first move starts, unless the rest shows that the tower stood on the left peg and that
/// move is the wrong one.
fn inferred_source(listing: &mut Listing) -> Result<Peg, Unreadable> {
    let tape = &mut listing.tape;
    let source = tape.first.map_or(Peg::Source, |first| first.from);
    if source == Peg::Source || !listing.is_ordered {
        return Ok(source);
    }
    let mut moves = Vec::new();
    tape.find_map(|entry| {
        moves.push((entry.from, entry.to));
        (moves.len() == 15).then_some(())
    })?;
    let run = read::legal_run(&moves, None);
    let is_mended = [Peg::Spare, Peg::Target].into_iter().any(|to| {
        moves[0] = (Peg::Source, to);
        read::legal_run(&moves, None) > run + 3
    });
    let is_left = is_mended || tape.taken_from(Peg::Source) > tape.taken_from(source);
    Ok(if is_left { Peg::Source } else { source })
}

/// A peg that the list never uses is shown in brackets, which neither a shell nor the flag takes.
fn pegs_flag(names: &PegNames) -> String {
    format!("--pegs {}", names.0.join(",").replace(['(', ')'], ""))
}

/// Refuses a list whose pegs are not those of `--pegs`, and says what would read it.
fn other_names(listing: &Listing, names: &PegNames, stated: &Stated) -> Unreadable {
    let [found, named] = [&listing.names, names].map(|names| names.0.join(", "));
    let own = pegs_flag(&listing.names);
    let mut cause =
        format!("the list's pegs are {found}, but --pegs names {named}. For this list, give {own}");
    let first = listing.tape.first;
    let taken = first.map_or(1, |first| listing.tape.taken_from(first.from));
    let disks = stated.disks.map_or(taken as usize, Disks::count);
    let is_towers = stated.given.start.is_none() && stated.goal.is_none();
    match read::places(names).filter(|_| listing.is_ordered && is_towers && disks <= TALL_TOWER) {
        Some([1, _, 3]) if stated.ends_on_third_peg => cause += ". To cover both, leave out --pegs",
        Some([source, _, target]) if !stated.ends_on_third_peg => {
            let [start, goal] = [source, target].map(|place| place.to_string().repeat(disks));
            cause +=
                &format!(". To cover both, give --start {start} --goal {goal} in place of --pegs");
        }
        _ => {}
    }
    Unreadable {
        line: first.map(|first| first.line),
        cause,
    }
}

/// The disks are as many as the list names, or else as it takes from the source.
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
    Ok(if second.1.moves >= first.1.moves {
        second
    } else {
        first
    })
}

/// Where the tower ended, or where the largest disk went by the shortest way, or else the far peg.
fn target(start: &Position, replay: &Replay, rules: Rules) -> Peg {
    let usual = if start.tower_peg() == Some(Peg::Target) {
        Peg::Source
    } else {
        Peg::Target
    };
    let length = |from: &Position, peg| {
        Route::between(from, &Position::tower(start.disks(), peg), rules)
            .length()
            .clone()
    };
    let is_on_the_way =
        |peg| length(&replay.position, peg).plus(&replay.moves.into()) == length(start, peg);
    let ended = replay
        .position
        .tower_peg()
        .filter(|&peg| replay.fault.is_none() && start.tower_peg() != Some(peg));
    let largest = replay
        .position
        .pegs()
        .first()
        .copied()
        .filter(|peg| start.pegs().first() != Some(peg));
    ended
        .or(largest.filter(|&peg| is_on_the_way(peg) && !is_on_the_way(usual)))
        .unwrap_or(usual)
}
