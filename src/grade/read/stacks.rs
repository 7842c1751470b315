//! Lists of positions, such as `[3, 2] [] [1]`, on one line each or on three.

use std::io::BufRead;

use super::{Listing, Unreadable, lines, tape::Entry};
use crate::{
    puzzle::{Peg, Position},
    text::{decode, position, safe::quoted},
};

type Stacks = [Vec<u32>; 3];

/// Three stacks that hold each disk once, with the disks counted from 1.
fn stacks_in(line: &[u8]) -> Option<Stacks> {
    memchr::memchr(b'[', line)?;
    let mut stacks = position::stacks(&decode::text(line))?;
    let mut disks = stacks.concat();
    disks.sort_unstable();
    let first = *disks.first().filter(|&&first| first <= 1)?;
    (first..)
        .zip(&disks)
        .all(|(expected, &disk)| disk == expected)
        .then_some(())?;
    stacks
        .iter_mut()
        .flatten()
        .for_each(|disk| *disk += 1 - first);
    Some(stacks)
}

/// A line without the position that a program may print after each move.
pub fn without_position(line: &[u8]) -> &[u8] {
    let Some(start) = memchr::memchr(b'[', line).filter(|_| stacks_in(line).is_some()) else {
        return line;
    };
    let before = line[..start].trim_ascii_end();
    let end = memchr::memrchr(b']', line).map_or(line.len(), |end| end + 1);
    if line[end..]
        .iter()
        .filter(|byte| byte.is_ascii_alphanumeric())
        .count()
        > 1
    {
        return &line[end..];
    }
    // In `A -> C  A: [3, 2] B: [] C: [1]`, the first stack's label goes too.
    let is_labelled = line[start..end].iter().any(u8::is_ascii_alphabetic);
    let label = before
        .iter()
        .rposition(u8::is_ascii_whitespace)
        .unwrap_or(0);
    if is_labelled {
        &before[..label]
    } else {
        before
    }
}

/// Whether a line shows just one stack: `[3, 2]`, `B: []`.
pub fn is_one_stack(line: &[u8]) -> bool {
    let mut parts = line.split(|byte| b"[]".contains(byte));
    parts.nth(1).is_some_and(|inside| {
        inside
            .iter()
            .all(|byte| byte.is_ascii_digit() || b", ".contains(byte))
    }) && parts.count() == 1
}

/// As [`lines::each`], but stacks on lines of their own come three at a time.
fn each(
    source: impl BufRead,
    lines_before: u64,
    mut visit: impl FnMut(u64, &[u8]) -> Result<bool, Unreadable>,
) -> Result<(), Unreadable> {
    let (mut joined, mut stacks) = (Vec::new(), 0);
    lines::each(source, lines_before, |number, line| {
        if !is_one_stack(line) {
            stacks = 0;
            return visit(number, line);
        } else if stacks % 3 == 0 {
            joined.clear();
        }
        joined.extend_from_slice(line);
        joined.push(b'\n');
        stacks += 1u64;
        if stacks % 3 == 0 {
            visit(number - 2, &joined)
        } else {
            Ok(true)
        }
    })
}

/// How many positions the first `sample` lines show: on one line each, and on three.
pub fn count(text: &[u8], sample: usize) -> Result<(usize, usize), Unreadable> {
    let (mut on_one_line, mut on_three) = (0, 0);
    each(text, 0, |number, line| {
        let found = if line.contains(&b'\n') {
            &mut on_three
        } else {
            &mut on_one_line
        };
        *found += usize::from(stacks_in(line).is_some());
        Ok(number < sample as u64)
    })?;
    Ok((on_one_line, on_three))
}

/// Turns each change of position into a move. The list starts from `start` if that is given.
pub fn read(
    source: impl BufRead,
    lines_before: u64,
    start: Option<&Position>,
    listing: &mut Listing,
) -> Result<(), Unreadable> {
    let mut before: Option<Stacks> = start.map(|start| {
        start
            .stacks()
            .map(|stack| stack.iter().map(|disk| disk.number()).collect())
    });
    let (mut is_top_first, mut has_begun) = (None, false);
    each(source, lines_before, |number, line| {
        let Some(mut now) = stacks_in(line) else {
            if has_begun
                && memchr::memchr_iter(b'[', line).nth(1).is_some()
                && line.iter().any(u8::is_ascii_digit)
            {
                let cause = format!(
                    "{} is not three stacks that hold each disk once",
                    quoted(&decode::text(line).replace('\n', " "))
                );
                return Err(Unreadable::at(number, cause));
            }
            return Ok(true);
        };
        has_begun = true;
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
            None if position::from_stacks(&now).is_ok_and(|now| now.tower_peg().is_some())
                && last.iter().filter(|stack| stack.is_empty()).count() == 2
                && listing.tape.len() > 0 =>
            {
                return Err(Unreadable::several_runs(number));
            }
            None => listing.leap = Some(number),
        }
        before = Some(now);
        Ok(listing.leap.is_none())
    })
}

/// Sets the list's start from the first position that it shows.
fn begin(shown: &Stacks, line: u64, listing: &mut Listing) -> Result<Stacks, Unreadable> {
    let start = tower_before(shown).unwrap_or_else(|| shown.clone());
    listing.start =
        Some(position::from_stacks(&start).map_err(|error| Unreadable::at(line, error.0))?);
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
