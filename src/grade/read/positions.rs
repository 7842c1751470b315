//! Lists of positions, where each change from one to the next is a move.

use std::io::BufRead;

use super::{
    endless,
    listing::{Account, Given, Listing},
    stacks::{self, Stacks},
    tape::{Entry, Tape},
    unreadable::Unreadable,
};
use crate::{
    puzzle::{Disk, Peg},
    text::{position, safe::quoted},
};

pub fn read(
    source: impl BufRead,
    lines_before: u64,
    given: &Given,
    listing: &mut Listing,
    account: &mut Account,
) -> Result<(), Unreadable> {
    let numbers = |stack: Vec<Disk>| stack.into_iter().map(Disk::number).collect();
    let mut before: Option<Stacks> = given
        .start
        .as_ref()
        .map(|start| start.stacks().map(numbers));
    let (mut is_top_first, mut shown) = (None, 0);
    let is_tower = |stacks: &Stacks| stacks.iter().filter(|stack| stack.is_empty()).count() == 2;
    stacks::each(
        source,
        lines_before,
        given.names.as_ref(),
        |lines, text, stacks| {
            let number = *lines.start();
            endless::check_pause(number, number - listing.tape.last_line.max(lines_before))?;
            let mut now = match stacks {
                Some(Some(now)) => now,
                Some(None) if shown > 0 => {
                    let cause = "is not three stacks that hold each disk once";
                    return Err(Unreadable::at(number, format!("{} {cause}", quoted(text))));
                }
                _ => {
                    account.add(number, text, || "no position".into());
                    return Ok(true);
                }
            };
            shown += 1;
            account.add(number, text, || format!("position {shown}"));
            if listing.leap.is_some() {
                return Ok(false);
            }
            if now.iter().any(|stack| stack.len() > 1)
                && *is_top_first.get_or_insert_with(|| now.iter().all(|stack| stack.is_sorted()))
            {
                now.iter_mut().for_each(|stack| stack.reverse());
            }
            let last = match before.take() {
                Some(last) => last,
                None => begin(&now, number, listing)?,
            };
            match change(&last, &now) {
                Some((from, to, disk)) => listing.tape.push(Entry {
                    from,
                    to,
                    disk: Some(disk),
                    line: number,
                    follows_break: false,
                })?,
                None if last == now => {}
                None if is_tower(&last) && is_tower(&now) && listing.tape.len() > 0 => {
                    return Err(Unreadable::several_runs(number));
                }
                None => listing.leap = Some(number),
            }
            before = Some(now);
            Ok(listing.tape.watch.endless.is_none())
        },
    )?;
    let cause = "no list of moves found: it shows only the start and the end. Have the program print each move";
    match listing
        .leap
        .filter(|_| shown == 2 && listing.tape.len() == 0)
    {
        Some(line) => Err(Unreadable::at(line, cause)),
        None => Ok(()),
    }
}

/// Sets the list's start from the first position that it shows.
fn begin(shown: &Stacks, line: u64, listing: &mut Listing) -> Result<Stacks, Unreadable> {
    let start = tower_before(shown).unwrap_or_else(|| shown.clone());
    let position = position::from_stacks(&start).map_err(|error| Unreadable::at(line, error.0))?;
    listing.tape = Tape::new(Some(&position));
    listing.start = Some(position);
    if start != *shown {
        listing.notes.push(format!(
            "line {line} was taken to show the position after the first move"
        ));
    }
    Ok(start)
}

/// Many programs print a position only after each move, and so leave out the tower.
fn tower_before(first: &Stacks) -> Option<Stacks> {
    let mut tower = first.clone();
    tower.iter_mut().find(|stack| stack[..] == [1])?.clear();
    let mut others = tower.iter_mut().filter(|stack| !stack.is_empty());
    others.next()?.push(1);
    others.next().is_none().then_some(tower)
}

/// The one disk that went from the top of one stack to the top of another.
fn change(before: &Stacks, now: &Stacks) -> Option<(Peg, Peg, u32)> {
    let from = Peg::ALL
        .into_iter()
        .find(|peg| now[peg.index()].len() < before[peg.index()].len())?;
    let to = Peg::ALL
        .into_iter()
        .find(|peg| now[peg.index()].len() > before[peg.index()].len())?;
    let mut moved = before.clone();
    let disk = moved[from.index()].pop()?;
    moved[to.index()].push(disk);
    (moved == *now).then_some((from, to, disk))
}
