//! What to make of a record that matches no pattern, but may have been meant as a move.

use super::tape::Tape;
use crate::{
    check::read::{
        infer::{
            Reading,
            fit::Pair,
            template,
            wording::{self, Wording},
        },
        pattern::{Doubt, Field, Fill, Pattern, Remedy, ends_in_two_moves},
        split::{Record, Sense, Token, mentions, sense, stacks, token},
    },
    text::safe::quoted,
};

pub enum Stray {
    /// It does not name two pegs: a title, a total, a drawing.
    Text,
    /// It names two pegs, and its words or its like show that it is no move.
    Trace,
    /// It is refused between moves. Outside the list it may be a title or a summary.
    Lookalike(Lookalike),
    /// It is refused next to the list as well.
    Damaged(Doubt),
}

pub struct Lookalike {
    pub doubt: Doubt,
    /// Its pegs, if it is worded as a move.
    pub pair: Option<Pair>,
    pub names_disk: bool,
}

/// A lookalike that could not be a title's statement of the task.
const fn lookalike(doubt: Doubt) -> Stray {
    Stray::Lookalike(Lookalike {
        doubt,
        pair: None,
        names_disk: false,
    })
}

/// `tape` has the moves before the record.
pub fn classify(record: &Record, reading: &Reading, tape: &Tape) -> Stray {
    if reading.is_stated {
        return fourth_peg(record, reading).map_or(Stray::Text, Stray::Damaged);
    }
    let text = &record.text;
    let tokens = template::masked(text, &reading.pegs);
    let is_restated = reading.restating_lines.contains(&record.line);
    let key = template::key(&tokens);
    if is_restated || reading.traces.contains(template::stem(&key)) {
        return Stray::Trace;
    }
    let pegs = reading.pegs.count_in(&tokens);
    // `A B C` under a drawing.
    let is_legend = pegs == 3 && tokens.len() == 3 && record.line > tape.last_line + 1;
    // A step may have a line of its own, before its move or after it.
    let is_step = token::is_number(text) && token::value(text).abs_diff(tape.len()) < 2;
    if is_legend || (is_step && reading.usual_gap > 1) || stacks::is_one_stack(text) {
        return Stray::Text;
    }
    let unlike = || {
        let cause = "looks like a move, but cannot be read as the others are";
        fourth_peg(record, reading).unwrap_or_else(|| Doubt::new(record, cause, Remedy::PassOver))
    };
    if pegs > 1 && ends_in_two_moves(text, &reading.patterns, &reading.pegs) {
        return Stray::Damaged(unlike());
    }
    // `Move 3 disks to C` is no damaged move.
    let captions = [Sense::Title, Sense::Prompt, Sense::Disks, Sense::Call];
    let is_caption = mentions(&tokens, &captions);
    let patterns = reading.patterns.iter().filter(|_| !is_caption);
    let damages = patterns.filter_map(|pattern| damage(text, &tokens, pattern, reading));
    // `C to A and A to B`
    let is_link = |token: &&Token| token.points_right() || sense(token) == Some(Sense::To);
    let is_crowded = pegs > 3 && 2 * tokens.iter().filter(is_link).count() >= pegs;
    match (damages.max(), wording_of(record, reading)) {
        (Some(Damage::Sure), _) => Stray::Damaged(unlike()),
        (Some(Damage::Possible), _) => lookalike(unlike()),
        (None, Some(wording)) => with_two_pegs(&wording, reading),
        _ if is_caption => Stray::Text,
        _ if is_crowded => Stray::Damaged(unlike()),
        _ if lacks_origin(&tokens, reading) => {
            let cause = "does not say which peg the disk leaves: have the program print both pegs";
            lookalike(Doubt::new(record, cause, Remedy::None))
        }
        _ => Stray::Text,
    }
}

fn wording_of<'a>(record: &'a Record, reading: &Reading) -> Option<Wording<'a>> {
    wording::all(std::slice::from_ref(record), &reading.pegs, None).pop()
}

/// Sorts a record that could be read as a move of its own wording, such as `then B -> C`.
fn with_two_pegs(wording: &Wording, reading: &Reading) -> Stray {
    let (tokens, pegs) = (wording.model(), &reading.pegs);
    let doubt = || {
        let cause = "could be a move, but is worded unlike the others";
        Doubt::new(wording.record(), cause, Remedy::Play(wording.pattern()))
    };
    // Numbers are everywhere, so they have to stand side by side, and not as in a drawing.
    let stand_together = match wording.has_words() {
        _ if !pegs.are_numbers() => true,
        true => tokens.windows(2).any(|pair| pegs.count_in(pair) == 2),
        false => !reading.patterns[0].is_worded(),
    };
    let is_pair = stand_together && pegs.count_in(tokens) == 2;
    // `Move C A`, or just `C A`.
    let is_terse = is_pair && tokens.len() == 2 + usize::from(wording.says_move());
    if wording.is_about_a_tower() && wording.says_move() && !wording.is_trace() {
        // Between two moves, `Move 2 disks from B to A` would be a move of two disks at once.
        lookalike(doubt())
    } else if wording.is_trace() || wording.is_comment() || wording.is_about_a_tower() {
        // `calling A -> C`
        Stray::Trace
    } else if (wording.roles.is_pointed || is_terse) && !wording.is_aside() {
        // `then B -> C`
        Stray::Lookalike(Lookalike {
            doubt: doubt(),
            pair: Some(wording.moves[0].1),
            names_disk: wording.names_disk(),
        })
    } else if wording.says_move() || wording.roles.is_pointed || is_pair {
        // `Goal: A -> C`, or `oops B C`
        lookalike(doubt())
    } else {
        Stray::Text
    }
}

/// Lines that resemble the moves but lack a peg, such as ` -> C`. If they take turns with the moves
/// and are one more or one fewer, they are the base case or the recursive case, gone wrong.
#[derive(Default)]
pub struct HalfMoves {
    count: u64,
    /// The first, and how many moves came before it.
    first: Option<(Doubt, u64)>,
    is_out_of_turn: bool,
}

impl HalfMoves {
    /// Takes a record that matches no pattern, and comes after so many `moves`.
    pub fn see(&mut self, record: &Record, reading: &Reading, moves: u64) {
        if self.is_out_of_turn || moves > self.count + 1 || !is_half_move(record, reading) {
            return;
        }
        let (_, lead) = self.first.get_or_insert_with(|| {
            let cause = "looks like a move, but does not name two pegs";
            (Doubt::new(record, cause, Remedy::PassOver), moves)
        });
        self.is_out_of_turn = moves != *lead + self.count;
        self.count += 1;
    }

    /// The doubt, once the list has ended after so many `moves`.
    pub fn doubt(&mut self, moves: u64) -> Option<Doubt> {
        let (doubt, lead) = self.first.take()?;
        // A move comes first and last, or one of these does.
        (!self.is_out_of_turn && moves + 1 == self.count + 2 * lead).then_some(doubt)
    }
}

fn is_half_move(record: &Record, reading: &Reading) -> bool {
    let mut tokens = template::masked(&record.text, &reading.pegs);
    let has_peg = reading.pegs.count_in(&tokens) > 0;
    // `from None to C`, `from A to`
    let has_hole =
        mentions(&tokens, &[Sense::Nothing]) || tokens.last().is_some_and(|last| last.is("to"));
    tokens.retain(|token| !token.is_one_of("{}"));
    !reading.is_stated
        && (has_peg || record.text.contains('{'))
        && (has_hole || reading.patterns[0].resembles(tokens))
        && wording_of(record, reading).is_none()
}

/// Whether a record starts as the moves do and names only a destination: `Move disk 1 to rod 3`.
fn lacks_origin(tokens: &[Token], reading: &Reading) -> bool {
    let pattern = &reading.patterns[0].text;
    let mut starts = tokens.iter().zip(token::tokens(pattern)).take(2);
    let mut rest = tokens.iter().skip_while(|it| sense(it) != Some(Sense::To));
    starts.all(|(ours, theirs)| ours.text.eq_ignore_ascii_case(theirs.text))
        && rest.any(|token| reading.pegs.named(token.text).is_some())
}

/// The doubt, if a record is a move but for one peg that the list does not have: `A -> D`.
fn fourth_peg(record: &Record, reading: &Reading) -> Option<Doubt> {
    reading.patterns.iter().find_map(|pattern| {
        let fields = pattern.fields(&record.text, Fill::AnyName)?;
        let mut names = [Field::From, Field::To].map(|field| fields.get(field));
        names.sort_by_key(|name| reading.pegs.named(name).is_some());
        let [stranger, known] = names;
        // `Disks 3` is no move of the pattern `{from} {to}`, but `4 3` is.
        let is_move = pattern.is_worded() || stranger.len() == known.len();
        if !is_move || reading.pegs.named(known).is_none() {
            return None;
        }
        let (stranger, names) = (quoted(stranger), reading.pegs.names.0.join(", "));
        let cause = format!("names a fourth peg, {stranger}: the others are {names}");
        Some(Doubt::new(record, &cause, Remedy::None))
    })
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Damage {
    Possible,
    Sure,
}

/// Whether a record is a move of this pattern that is cut short, or has a field wrong:
/// `Move disk 1 from A to`, `Move disk None from A to C`.
fn damage(text: &str, tokens: &[Token], pattern: &Pattern, reading: &Reading) -> Option<Damage> {
    let is_peg = |name: &str| reading.pegs.named(name).is_some();
    let is_bare = !pattern.is_worded();
    // `A B C` among lines such as `A B`.
    let has_more_fields = tokens.len() > 1 && tokens.iter().all(Token::is_slot);
    if is_bare && has_more_fields && tokens.iter().any(|token| is_peg(token.text)) {
        return Some(Damage::Sure);
    }
    let fields = pattern.fields(text, Fill::Damaged)?;
    let [from, to, disk] = [Field::From, Field::To, Field::Disk].map(|field| fields.get(field));
    // `Time: 2 s` has no disk, even for the pattern `{step}: {disk} {from} {to}`.
    let step = fields.get(Field::Step);
    let has_disk = token::is_number(disk) && (step.is_empty() || token::is_number(step));
    let good = u8::from(is_peg(from)) + u8::from(is_peg(to)) + u8::from(has_disk);
    let is_whole = !from.is_empty() && !to.is_empty();
    let is_plain_word =
        |it: &Token| it.is_word() && it.text.len() > 1 && sense(it) != Some(Sense::Nothing);
    let is_drawing = !text.contains(|c: char| c.is_alphanumeric() || c == '?');
    let (is_sure, is_possible) = match tokens {
        // Outside the list, a lone number is a total or the number of disks.
        [only] if only.is_number() => (false, is_bare),
        _ if !is_bare => (good > 0, is_whole && !is_drawing),
        // Among lines such as `1 3`, `oops 3` may be a move, and `Total 3` is not.
        _ if tokens.iter().any(is_plain_word) => {
            let is_counting = mentions(tokens, &[Sense::Step, Sense::Total, Sense::Move]);
            (good > 1, good > 0 && is_whole && !is_counting)
        }
        _ => (good > 0, mentions(tokens, &[Sense::Nothing])),
    };
    let possible = is_possible.then_some(Damage::Possible);
    is_sure.then_some(Damage::Sure).or(possible)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stray_is_sorted_by_how_much_of_a_move_it_has() {
        let reading = Reading::of("go {from} to {to}", "go A to B\ngo A to C");
        for (text, expected) in [
            ("Thanks", "text"),
            ("calling A to C", "trace"),
            ("then B -> C", "lookalike"),
            ("go A to", "damaged"),
            ("go A to D", "damaged"),
            ("go A to Cgo A to B", "damaged"),
        ] {
            let found = match classify(&Record::new(3, text), &reading, &Tape::new(None)) {
                Stray::Text => "text",
                Stray::Trace => "trace",
                Stray::Lookalike(_) => "lookalike",
                Stray::Damaged(_) => "damaged",
            };
            assert_eq!(found, expected, "{text}");
        }
    }
}
