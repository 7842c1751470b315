//! Lists of positions, where each change from one to the next is a move.

use std::io::BufRead;

use super::{
    endless,
    listing::{Account, Listing},
    tape::{Entry, Tape},
};
use crate::{
    check::read::{
        Given, Unreadable,
        split::stacks::{self, Stacks},
    },
    puzzle::{Disk, Peg},
    text::{position, safe::quoted},
};

/// What is known of a list from its positions so far.
#[derive(Default)]
struct Sequence {
    /// The position before the first, where the list cannot show what that is.
    start: Option<Stacks>,
    last: Option<Stacks>,
    shown: u64,
    /// Whether a stack is printed as `[1, 2]` or as `[2, 1]`, once one has two disks.
    is_top_first: Option<bool>,
    /// The changes that are no moves, and those of them that would be if the stacks kept their order.
    leaps: u64,
    shuffles: u64,
}

pub fn read(
    source: impl BufRead,
    start: Option<Stacks>,
    given: &Given,
    listing: &mut Listing,
    account: &mut Account,
) -> Result<(), Unreadable> {
    let numbers = |stack: Vec<Disk>| stack.into_iter().map(Disk::number).collect();
    let mut sequence = Sequence {
        start,
        last: given.start.as_ref().map(|it| it.stacks().map(numbers)),
        ..Sequence::default()
    };
    let names = given.names.as_ref();
    stacks::each(source, names, |lines, text, stacks| {
        let line = *lines.start();
        endless::check_pause(line, line - listing.tape.last_line)?;
        match stacks {
            Some(Some(now)) => {
                account.add(line, text, || format!("position {}", sequence.shown + 1));
                sequence.see(now, line, listing)?;
                let is_far_past = listing.leap.is_some_and(|leap| line > leap + 200);
                return Ok(listing.tape.watch.endless.is_none() && !is_far_past);
            }
            Some(None) if listing.leap.is_some() => return Ok(false),
            Some(None) if sequence.shown > 0 => {
                let cause = "is not three stacks that hold each disk once";
                return Err(Unreadable::at(line, format!("{} {cause}", quoted(text))));
            }
            _ => account.add(line, text, || "no position".into()),
        }
        Ok(true)
    })?;
    let Some(line) = listing.leap else {
        return Ok(());
    };
    let cause = if sequence.shown == 2 && listing.tape.len() == 0 {
        "no list of moves found: it shows only the start and the end. Have the program print each move"
    } else if sequence.leaps > 2 && sequence.leaps == sequence.shuffles {
        "the stacks seem to change places, as a call's arguments do. Have the program print them in a fixed order"
    } else {
        return Ok(());
    };
    Err(Unreadable::at(line, cause))
}

impl Sequence {
    fn see(&mut self, mut now: Stacks, line: u64, listing: &mut Listing) -> Result<(), Unreadable> {
        self.shown += 1;
        let is_rising = now.iter().all(|stack| stack.is_sorted());
        if now.iter().any(|stack| stack.len() > 1) && *self.is_top_first.get_or_insert(is_rising) {
            now.iter_mut().for_each(|stack| stack.reverse());
        }
        let last = match self.last.take() {
            Some(last) => last,
            None => begin(self.start.as_ref().unwrap_or(&now), line, listing)?,
        };
        let is_tower = |all: &Stacks| all.iter().filter(|stack| stack.is_empty()).count() == 2;
        let are_towers = is_tower(&last) && is_tower(&now);
        match change(&last, &now) {
            Some(_) if listing.leap.is_some() => {}
            Some((from, to, disk)) => listing.tape.push(Entry {
                number: listing.tape.len() + 1,
                from,
                to,
                disk: Some(disk),
                line,
                follows_break: false,
            })?,
            None if last == now => {}
            // `[] [] [2, 1]`, and then `[3, 2, 1] [] []`.
            None if are_towers && listing.tape.len() > 0 && listing.leap.is_none() => {
                return Err(Unreadable::several_runs(line));
            }
            None => {
                listing.leap.get_or_insert(line);
                self.leaps += 1;
                self.shuffles += u64::from(!are_towers && is_shuffled(&last, &now));
            }
        }
        self.last = Some(now);
        Ok(())
    }
}

/// Whether at most one move lies between two positions, if the second has its stacks in any order.
fn is_shuffled(before: &Stacks, now: &Stacks) -> bool {
    let orders = [[0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
    let shuffled = orders.map(|order| order.map(|at| now[at].clone()));
    shuffled.contains(before) || shuffled.iter().any(|now| change(before, now).is_some())
}

/// Sets the list's start from the first position that it shows.
fn begin(shown: &Stacks, line: u64, listing: &mut Listing) -> Result<Stacks, Unreadable> {
    let start = tower_before(shown).unwrap_or_else(|| shown.clone());
    let position = position::from_stacks(&start).map_err(|error| Unreadable::at(line, error.0))?;
    listing.tape = Tape::new(Some(&position));
    listing.start = Some(position);
    if start != *shown {
        let note = format!("line {line} was taken to show the position after the first move");
        listing.notes.push(note);
    }
    Ok(start)
}

/// Many programs print a position only after each move, and so start with `[3, 2] [] [1]`.
fn tower_before(first: &Stacks) -> Option<Stacks> {
    let mut tower = first.clone();
    tower.iter_mut().find(|stack| stack[..] == [1])?.clear();
    let mut others = tower.iter_mut().filter(|stack| !stack.is_empty());
    others.next()?.push(1);
    others.next().is_none().then_some(tower)
}

/// The one disk that went from the top of one stack to the top of another.
fn change(before: &Stacks, now: &Stacks) -> Option<(Peg, Peg, u32)> {
    let from = (0..3).find(|&at| now[at].len() < before[at].len())?;
    let to = (0..3).find(|&at| now[at].len() > before[at].len())?;
    let mut moved = before.clone();
    let disk = moved[from].pop()?;
    moved[to].push(disk);
    (moved == *now).then_some((Peg::ALL[from], Peg::ALL[to], disk))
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
