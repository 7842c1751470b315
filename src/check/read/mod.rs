//! Reads the move lists that programs print. The text decides what a line says, and a replay only
//! whether it is right, so spoiling one move never changes how the others are read.
//!
//! One text on its way through the stages:
//!
//! ```text
//! call 2: fir -> yew
//! Shift ring 1 from fir to box
//! Now shift ring 2 from fir to yew
//! Shift ring 1 from box to yew
//! ```
//!
//! 1. [`split::lines`] and [`split::cut`] make *records*, which each hold at most one move: here, the four lines.
//!    [`split::token`] splits a record into words, numbers and marks.
//! 2. [`infer::names`] finds that `fir`, `box` and `yew` fill two columns, so they are the first [`pattern::pegs`] to try.
//! 3. [`infer::template`] groups the records that differ only in numbers and pegs, as the output of one print
//!    statement does. Lines 2 and 4 share a *template*, and there are two more.
//! 4. [`infer::roles`] finds each template's two pegs by arrows, headers and the [`split::words`] that it knows, and
//!    only failing those by [`infer::fit`]. A template with two pegs is a [`infer::wording`]: all three are.
//! 5. [`infer::combine`] sorts the wordings. The last two take turns, as a base case and a recursive case do,
//!    so both are moves. The first says `call`, so it is a trace. [`infer::survey`] does steps 2 to 5 for
//!    each cut and set of names, on a sample, and keeps the best.
//! 6. The result is a [`infer::reading`], with a [`pattern`] for each wording of a move:
//!    `Shift ring {disk} from {from} to {to}` and `Now shift ring {disk} from {from} to {to}`.
//!    `--pattern` skips steps 2 to 5, and states those.
//! 7. [`scan::moves`] matches the whole text against the patterns, and writes the moves to a [`scan::tape`], which
//!    watches for an [`scan::endless`] list. A [`scan::stray`] record that could be a move is a [`pattern::doubt`], and so
//!    is a wording that step 5 could not sort. Any doubt gets the text refused, with the `--pattern`
//!    for each way to read it. Titles and totals may make a [`split::claim`].
//!
//! Before all that, [`split::prose`] picks the answer out of commentary, [`infer::prompt`] parts a prompt from the
//! first move, and [`split::code`] and [`split::stacks`] set crash reports and positions aside. A text with only
//! positions is read by [`scan::positions`].
//! [`listing`] and [`unreadable`] hold what goes in and what comes out.

mod infer;
mod listing;
pub mod pattern;
mod scan;
mod split;
mod unreadable;

use std::{
    collections::HashSet,
    io::{BufRead, BufReader, Read},
};

pub use self::{
    infer::fit::legal_run,
    listing::{Account, Given, Listing},
    scan::{endless, tape},
    split::{claim, lines, words::places},
    unreadable::Unreadable,
};
use self::{
    infer::{
        prompt,
        reading::Reading,
        survey::{self, Found},
    },
    scan::{moves, positions},
    split::{
        code,
        cut::{self, SAMPLE},
        prose::{self, Fences},
        stacks, token,
        words::{self, Sense},
    },
};
use crate::text::{decode, safe::quoted};

/// How much is read before the reading is chosen. An answer is picked out of prose only in a
/// shorter text.
const HEAD: usize = 2 << 20;
/// How many blocks from the end of a text the answer may stand.
const LAST_BLOCKS: usize = 8;

enum Kind {
    Moves(Box<Reading>),
    /// `[] [] [1]` alone is all that one disk gives, where a position is shown after each move.
    Positions {
        is_lone: bool,
    },
    /// Why it is no list.
    Neither(Unreadable),
}

pub fn read(
    source: impl Read,
    given: &Given,
    account: &mut Account,
) -> Result<Listing, Unreadable> {
    let (mut source, mut head) = (decode::reader(source)?, Vec::new());
    (&mut source).take(HEAD as u64).read_to_end(&mut head)?;
    if let Some(prompt) = prompt::by_words(&head) {
        head[prompt].fill(b' ');
    }
    let (is_whole, answers) = (head.len() < HEAD, prose::answers(&head));
    let mut fences = Fences { allowed: u64::MAX };
    for range in answers.into_iter().take(LAST_BLOCKS) {
        let (before, answer) = (&head[..range.start], &head[range.clone()]);
        let breaks = before.iter().filter(|&&byte| byte == b'\n').count();
        let breaks = breaks.max(before.iter().filter(|&&byte| byte == b'\r').count()) as u64;
        let kind = kind_of(answer, breaks, given)?;
        let mut listing = match kind {
            Kind::Neither(_) => continue,
            _ if is_whole => read_as(kind, answer, (breaks, fences), given, account)?,
            _ if range.end < HEAD => return Err(Unreadable::at(breaks + 1, prose::TOO_LONG)),
            _ => {
                let rest = BufReader::with_capacity(64 << 10, answer.chain(source));
                read_as(kind, rest, (breaks, Fences { allowed: 1 }), given, account)?
            }
        };
        let has_lines = |text: &[u8]| memchr::memchr2(b'\n', b'\r', text.trim_ascii()).is_some();
        if has_lines(before) || has_lines(&head[range.end..]) {
            listing.notes.push(format!(
                "the answer is the list from line {} on; the rest was taken for commentary",
                breaks + 1
            ));
        }
        return Ok(listing);
    }
    if !is_whole && given.patterns.is_empty() {
        fences.allowed = 0;
    }
    let kind = kind_of(&head, 0, given)?;
    let text = BufReader::with_capacity(64 << 10, head.chain(source));
    read_as(kind, text, (0, fences), given, account)
}

fn kind_of(text: &[u8], lines_before: u64, given: &Given) -> Result<Kind, Unreadable> {
    if !given.patterns.is_empty() {
        return Ok(match Reading::stated(text, lines_before, given)? {
            Some(reading) => Kind::Moves(Box::new(reading)),
            None => Kind::Neither(no_list(text, "no line matches --pattern")?),
        });
    }
    let sorted = code::sort(text, lines_before, SAMPLE as u64)?;
    let mut skipped: HashSet<u64> = sorted.crash.iter().copied().collect();
    let (mut positions, mut lone) = (0, None);
    stacks::each(
        text,
        lines_before,
        given.names.as_ref(),
        |lines, text, stacks| {
            let is_in_sample = lines.end() - lines_before < 3 * SAMPLE as u64;
            if let Some(Some(stacks)) = stacks {
                // One disk gives one position, which a program may show again as its result.
                let is_repeat = lone.as_ref() == Some(&stacks);
                lone = Some(stacks).filter(|now| now.concat() == [1] && now[0].is_empty());
                // A trace shows the stacks in the order of a call's arguments, not from left to right.
                let is_trace =
                    token::tokens(text).any(|word| words::sense(&word) == Some(Sense::Call));
                positions += usize::from(!is_trace && !is_repeat);
                skipped.extend(lines.clone().filter(|_| lines.start() < lines.end()));
            }
            Ok(is_in_sample)
        },
    )?;
    let found = survey::survey(text, lines_before, &skipped, given);
    // In prose, code stands in fences. A crash report may quote a line or two.
    let is_prose = memchr::memmem::find(text, b"```").is_some();
    let is_list = matches!(&found, Ok(Found::Moves(reading)) if reading.sampled.len() > 2 && reading.doubts.is_empty());
    if sorted.code.len() > 1 + usize::from(is_list) && !(is_list && is_prose) {
        let mut cause = "no list of moves found: this is source code. Give what the program prints, or have hanoi grade run it".to_owned();
        if let (Ok(Found::Moves(reading)), true) = (&found, is_list) {
            cause += &format!(
                ". If that is here too, give {}",
                pattern::flag(&reading.patterns)
            );
        }
        return Ok(Kind::Neither(Unreadable::at(sorted.code[0], cause)));
    }
    Ok(match found? {
        Found::Moves(reading)
            if is_list || !reading.doubts.is_empty() || 2 * reading.sampled.len() >= positions =>
        {
            Kind::Moves(reading)
        }
        _ if positions > 1 => Kind::Positions { is_lone: false },
        _ if positions == 1 && lone.is_some() => Kind::Positions { is_lone: true },
        found if !sorted.crash.is_empty() => {
            let mut cause = "no list of moves found, only a crash report".to_owned();
            if let Found::Nothing(Some((_, way_out))) = found {
                cause += &format!(". {way_out}");
            }
            Kind::Neither(Unreadable::at(sorted.crash[0], cause))
        }
        Found::Nothing(Some((line, way_out))) => Kind::Neither(Unreadable::at(
            line,
            format!("no list of moves found. {way_out}"),
        )),
        _ => Kind::Neither(no_list(text, "no list of moves found")?),
    })
}

/// Says how a text starts, and which limit kept the search from going further.
fn no_list(text: &[u8], what: &str) -> Result<Unreadable, Unreadable> {
    let records = cut::Cut::Lines.sample(text, 0)?;
    let Some(first) = records.first() else {
        return Ok(Unreadable::whole(match text.trim_ascii() {
            [] => "it is empty".to_owned(),
            _ => what.to_owned(),
        }));
    };
    let limit = match records.len() {
        1 if text.len() == HEAD => {
            " in the first 2 MiB of this line (the limit for a line is 64 MiB)"
        }
        SAMPLE => " in the first 5,000 lines, which is the limit for where a list may start",
        _ if text.len() == HEAD => {
            " in the first 2 MiB, which is the limit for where a list may start"
        }
        _ => "",
    };
    let start = quoted(&first.text);
    Ok(Unreadable::at(
        first.line,
        format!(
            "{what}{limit}: it starts {start}, and a move names two pegs on one line, like 'A -> C'. If these are moves, state their wording with --pattern"
        ),
    ))
}

fn read_as(
    kind: Kind,
    source: impl BufRead,
    place: (u64, Fences),
    given: &Given,
    account: &mut Account,
) -> Result<Listing, Unreadable> {
    let mut listing = Listing::new(given);
    match kind {
        Kind::Moves(reading) => moves::read(source, place, &reading, &mut listing, account)?,
        Kind::Positions { is_lone } => {
            positions::read(source, (place.0, is_lone), given, &mut listing, account)?
        }
        Kind::Neither(why) => return Err(why),
    }
    Ok(listing)
}
