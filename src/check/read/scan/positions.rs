//! Lists of positions, where each change from one to the next is a move.

use std::io::BufRead;

use super::{
    endless,
    tape::{Entry, Tape},
};
use crate::{
    check::read::{
        listing::{Account, Given, Listing},
        split::stacks::{self, Stacks},
        unreadable::Unreadable,
    },
    puzzle::{Disk, Peg},
    text::{position, safe::quoted},
};

pub fn read(
    source: impl BufRead,
    (lines_before, is_lone): (u64, bool),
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
    // The leaps so far, while each is one move but for the order of the stacks.
    let mut shuffles = Some(0);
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
                Some(None) if listing.leap.is_some() => return Ok(false),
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
            if now.iter().any(|stack| stack.len() > 1)
                && *is_top_first.get_or_insert_with(|| now.iter().all(|stack| stack.is_sorted()))
            {
                now.iter_mut().for_each(|stack| stack.reverse());
            }
            let last = match before.take() {
                Some(last) => last,
                None if is_lone => begin(&[vec![1], vec![], vec![]], number, listing)?,
                None => begin(&now, number, listing)?,
            };
            let are_towers = is_tower(&last) && is_tower(&now);
            match change(&last, &now) {
                Some(_) if listing.leap.is_some() => {}
                Some((from, to, disk)) => listing.tape.push(Entry {
                    from,
                    to,
                    disk: Some(disk),
                    line: number,
                    follows_break: false,
                })?,
                None if last == now => {}
                None if are_towers && listing.tape.len() > 0 && listing.leap.is_none() => {
                    return Err(Unreadable::several_runs(number));
                }
                None => {
                    listing.leap.get_or_insert(number);
                    let is_shuffle = !are_towers && is_shuffled(&last, &now);
                    shuffles = shuffles.filter(|_| is_shuffle).map(|count| count + 1);
                }
            }
            before = Some(now);
            let is_far_past = listing.leap.is_some_and(|leap| number > leap + 200);
            Ok(listing.tape.watch.endless.is_none() && !is_far_past)
        },
    )?;
    let cause = match listing.leap {
        Some(_) if shown == 2 && listing.tape.len() == 0 => {
            "no list of moves found: it shows only the start and the end. Have the program print each move"
        }
        Some(_) if shuffles > Some(2) => {
            "the stacks seem to change places, as a call's arguments do. Have the program print them in a fixed order"
        }
        _ => return Ok(()),
    };
    Err(Unreadable {
        line: listing.leap,
        cause: cause.into(),
    })
}

/// Whether at most one move lies between two positions, if the second has its stacks in any order.
fn is_shuffled(before: &Stacks, now: &Stacks) -> bool {
    let orders = [[0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
    let mut shuffled = orders
        .into_iter()
        .map(|order| order.map(|at| now[at].clone()));
    shuffled.any(|now| now == *before || change(before, &now).is_some())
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_change_is_one_top_disk_on_another_peg() {
        let tower = [vec![2, 1], vec![], vec![]];
        let after = [vec![2], vec![], vec![1]];
        assert_eq!(change(&tower, &after), Some((Peg::Source, Peg::Target, 1)));
        assert_eq!(change(&tower, &[vec![1], vec![2], vec![]]), None);
        assert!(is_shuffled(&tower, &[vec![1], vec![2], vec![]]));
        assert_eq!(tower_before(&after), Some(tower));
    }
}
