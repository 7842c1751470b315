//! Infers the reading from a sample: tries each cut with each set of names, and keeps the pair
//! under which the most lines are worded as moves.

use std::{cell::OnceCell, collections::HashSet};

use super::{
    combine::{self, Combined, Standing},
    fit::{self, Pair},
    reading::Reading,
    template,
    wording::{self, Wording},
};
use crate::{
    check::read::{
        listing::Given,
        pattern::{
            doubt::{self, Doubt, Remedy},
            flag,
            pegs::{Pegs, UNUSED},
        },
        split::{
            cut::{Cut, Record, SAMPLE},
            token::{Kind, Token},
            words::{Sense, sense_of},
        },
        unreadable::Unreadable,
    },
    puzzle::Peg,
};

/// What a sample holds.
pub enum Found {
    Moves(Box<Reading>),
    /// No list. This is the likeliest line, if there is any, and how to have it read as a move.
    Nothing(Option<(u64, String)>),
}

struct Attempt<'a> {
    cut: Cut,
    records: &'a [Record],
    pegs: Pegs,
    wordings: Vec<Wording<'a>>,
}

/// `skipped` are the lines that are known to be something else: positions, or a crash report.
pub fn survey(
    text: &[u8],
    lines_before: u64,
    skipped: &HashSet<u64>,
    given: &Given,
) -> Result<Found, Unreadable> {
    let samples = [const { OnceCell::new() }; Cut::ALL.len()];
    let mut attempts: Vec<Attempt> = Vec::new();
    for (cut, sample) in Cut::ALL.iter().zip(&samples) {
        if attempts.iter().any(Attempt::is_plainly_lines) {
            break;
        }
        let mut records = cut.sample(text, lines_before)?;
        records.retain(|record| !skipped.contains(&record.line));
        let is_new = |lines: &Vec<Record>| lines.len() != records.len() || *cut == Cut::Brackets;
        if !samples[0].get().is_none_or(is_new) {
            continue;
        }
        let records = sample.get_or_init(|| records);
        let texts: Vec<_> = records.iter().map(|record| record.text.as_str()).collect();
        for pegs in Pegs::candidates(&texts, *cut == Cut::Lines, given.names.as_ref()) {
            let wordings = wording::all(records, &pegs, given.start.as_ref());
            attempts.push(Attempt {
                cut: *cut,
                records,
                pegs,
                wordings,
            });
        }
    }
    let scored = attempts.iter().rev().filter_map(|attempt| {
        let main = combine::main(&attempt.wordings, given.start.as_ref())?;
        Some((attempt.score(main, given)?, attempt, main))
    });
    match scored.max_by(|a, b| a.0.cmp(&b.0)) {
        Some((_, best, main)) => best.read(main, &attempts, given, false),
        None => Ok(Found::Nothing(None)),
    }
}

impl<'a> Attempt<'a> {
    /// Whether lines are moves and none has room for a list, so that no other cut is worth its time.
    fn is_plainly_lines(&self) -> bool {
        let is_one_move = |one: &&Wording| one.roles.is_pointed || one.roles.columns.len() < 4;
        let rows = self
            .wordings
            .iter()
            .filter(is_one_move)
            .flat_map(|one| &one.template.rows);
        let explained: HashSet<_> = rows.map(|row| row.index).collect();
        let is_crowded = |(index, record): (usize, &Record)| {
            let slots = || {
                self.pegs
                    .tokens(&record.text)
                    .into_iter()
                    .filter(Token::is_slot)
            };
            let is_terse =
                || record.text.len() > 7 && record.text.split(' ').all(|word| word.len() == 2);
            !explained.contains(&index) && (slots().count() > 5 || is_terse())
        };
        self.cut == Cut::Lines
            && explained.len() > 2
            && (explained.len() > SAMPLE / 4 || !self.records.iter().enumerate().any(is_crowded))
    }

    fn score(&self, main: &Wording, given: &Given) -> Option<impl Ord + use<>> {
        // Cutting `Solving it, from A to C` would only rob a line of its context.
        let mut neighbours = main.template.rows.windows(2);
        let is_list = neighbours.any(|rows| {
            let has_words_between = self.cut == Cut::Spaces && rows[0].index + 1 < rows[1].index;
            rows[0].record.line == rows[1].record.line && !has_words_between
        });
        let is_object = self.cut == Cut::Brackets && main.record().text.starts_with('{');
        let rank = combine::rank(main, given.start.as_ref());
        let alike = self.wordings.iter().filter(|other| main.is_like(other));
        let moves = alike.filter(|other| main.is_aside() || !other.is_aside());
        let moves: usize = moves.map(Wording::len).sum();
        let (from, to) = main.roles.ends;
        // `A`, `B` and some fixed word would leave the real third peg to be taken for wording.
        let is_used = |peg: Peg| {
            let mut moves = self
                .wordings
                .iter()
                .filter(|other| main.is_like(other))
                .flat_map(Wording::pairs);
            self.pegs.names[peg] == *UNUSED || moves.any(|(from, to)| from == peg || to == peg)
        };
        let are_names = self.pegs.is_ordered || Peg::ALL.into_iter().all(is_used);
        (are_names && (self.cut == Cut::Lines || is_list || is_object)).then_some((
            (rank.standing, rank.says_move, rank.is_pointed, moves),
            self.cut == Cut::Lines,
            given.names.as_ref() == Some(&self.pegs.names),
            self.pegs.is_ordered,
            // In `from source 0 to target 2`, the words are labels.
            self.pegs
                .names
                .0
                .iter()
                .all(|name| name.len() == 1 || sense_of(name).is_none()),
            rank.legal_run,
            // In `[1, 0, 2]` alone, the pegs are 0 and 2 and not 1 and 2.
            from + to,
        ))
    }

    fn read(
        &'a self,
        main: &'a Wording<'a>,
        attempts: &[Attempt],
        given: &'a Given,
        has_lost_prompt: bool,
    ) -> Result<Found, Unreadable> {
        let combined = combine::combine(main, &self.wordings, given.start.as_ref());
        let (patterns, unread_number) = combined.patterns();
        let line = main.record().line;
        let read_by =
            |patterns| Reading::new((self.cut, self.records), self.pegs.clone(), patterns, given);
        let mut reading = read_by(patterns);
        reading.doubts = combined.doubts.clone();
        let prompted = match has_lost_prompt {
            true => Ok(None),
            false if reading.doubts.is_empty() => reading.without_prompt(self.records, given),
            false => read_by(doubt::widened(&reading.patterns, &reading.doubts))
                .without_prompt(self.records, given),
        };
        // With its first move the list may read differently: `1 2 1 3` are disks, and `2 1 3` are not.
        if let Ok(Some((records, line))) = &prompted {
            let wordings = wording::all(records, &self.pegs, given.start.as_ref());
            let whole = Attempt {
                cut: self.cut,
                records,
                pegs: self.pegs.clone(),
                wordings,
            };
            let Some(main) = combine::main(&whole.wordings, given.start.as_ref()) else {
                return Ok(Found::Nothing(None));
            };
            let mut found = whole.read(main, attempts, given, true)?;
            if let Found::Moves(reading) = &mut found {
                reading.add_prompt(line);
            }
            return Ok(found);
        }
        // Until the doubts are settled, it is not known which moves there are to weigh.
        let is_known = reading.doubts.is_empty();
        if self.is_drawing(main, &reading)
            || (is_known && !self.is_credible(&combined, &reading.sampled, given))
        {
            let (example, flag) = (main.example(), flag(&reading.patterns));
            let way_out = format!("If {example} is a move, give {flag}");
            return Ok(Found::Nothing(Some((line, way_out))));
        } else if is_known && !main.roles.rivals.is_empty() {
            let readings = [main.roles.ends]
                .into_iter()
                .chain(main.roles.rivals.clone());
            let flags = readings.map(|ends| flag(&[main.pattern_with(ends, main.called_disk())]));
            let cause = format!(
                "{} does not say which peg the disk leaves and which it goes to. Give {}",
                main.example(),
                flags.collect::<Vec<_>>().join(" or ")
            );
            return Err(Unreadable::at(line, cause));
        }
        reading.doubts.extend(prompted.err());
        if reading.doubts.is_empty() {
            reading.restating_lines = restating_lines(&combined, &reading, attempts)?;
        }
        if let Some(wording) = combined.kept.iter().find(|kept| kept.is_unformatted()) {
            let cause =
                "has names in braces where the pegs belong: in Python, put an f before the string";
            reading
                .doubts
                .push(Doubt::new(wording.record(), cause, Remedy::None));
        }
        let traces = combined.traces.iter();
        reading.traces = traces
            .map(|trace| template::stem(&trace.template.key).into())
            .collect();
        reading
            .notes
            .extend(combined.notes.into_iter().chain(unread_number));
        if main.roles.is_chosen_by_fit {
            let note =
                "nothing says which columns are the pegs: these fit far better than any others";
            reading.notes.push(note.into());
        }
        Ok(Found::Moves(Box::new(reading)))
    }

    /// Whether the moves are only some rows of a drawing in digits, as `3   1` under `2`.
    fn is_drawing(&self, main: &Wording, reading: &Reading) -> bool {
        let is_move = |record: &Record| reading.matched(&record.text).is_some();
        let is_row = |record: &&Record| {
            let text = &record.text;
            text.contains(char::is_numeric) && !text.contains(char::is_alphabetic)
        };
        let (Some(first), Some(last)) = (
            self.records.iter().position(is_move),
            self.records.iter().rposition(is_move),
        ) else {
            return false;
        };
        let rows = self.records[first..=last].iter().filter(is_row).count();
        self.pegs.are_numbers() && !main.pattern().is_worded() && rows >= 2 * reading.sampled.len()
    }

    /// Prose, code and drawings name pegs too. The less that says "move", the more the lines have
    /// to behave as moves.
    fn is_credible(&self, combined: &Combined, moves: &[Pair], given: &Given) -> bool {
        let main = combined.kept[0];
        let (is_pointed, is_usual) = (main.roles.is_pointed, self.pegs.is_ordered);
        let names_disk = main.called_disk().is_some();
        let run = fit::legal_run(moves, given.start.as_ref());
        if moves.is_empty() || (!is_pointed && !is_usual && main.len() < 3) {
            return false;
        } else if moves.len() > 2 {
            let is_calls = main.says(&[Sense::Call, Sense::Print]) || main.is_about_a_tower();
            let stays = moves.iter().filter(|(from, to)| from == to).count();
            let is_tidy = 2 * stays < moves.len() && is_usual;
            let is_numbered = main
                .numbers()
                .any(|column| fit::is_counter(&column.numbers) || fit::is_ruler(&column.numbers));
            let is_bare = !main.has_words() || !self.pegs.are_numbers() || is_numbered;
            return run == moves.len()
                || (!is_calls
                    || (names_disk && !main.says(&[Sense::Print]))
                    || run >= fit::TELLING_MOVES)
                    && (is_pointed || names_disk || (is_tidy && is_bare) || run > 1);
        }
        let is_caption = main.is_aside() && (!names_disk || main.is_trace() || main.is_comment());
        let has_disk = names_disk || main.numbers().any(|column| column.numbers[0] == 1);
        let is_alone = self.wordings.len() == combined.kept.len() + combined.traces.len();
        let words = main.template.rows[0]
            .tokens
            .iter()
            .filter(|token| token.kind != Kind::Mark);
        let words = words.count();
        let is_brief = words < 7 && self.records.len() < 4;
        let is_clear = match (is_usual, is_pointed) {
            (true, true) => true,
            (true, false) if self.pegs.are_numbers() => {
                is_alone
                    && (names_disk || !main.has_words() || main.says(&[Sense::Step, Sense::Move]))
            }
            (true, false) => is_alone && (has_disk || is_brief || !main.has_words()),
            (false, _) => is_pointed && words < 16 && (has_disk || !main.has_words()),
        };
        let is_talk = main.says(&[Sense::Chatter]) && !main.says_move();
        is_clear && !is_caption && !is_talk && !main.says(&[Sense::Print])
    }
}

/// The lines of any list outside this one that gives the same moves. One that differs is refused,
/// since nothing says which of the two is the answer.
fn restating_lines(
    combined: &Combined,
    reading: &Reading,
    attempts: &[Attempt],
) -> Result<HashSet<u64>, Unreadable> {
    let lines = |wording: &Wording| {
        let rows = wording.template.rows.iter();
        rows.map(|row| row.record.line).collect::<Vec<_>>()
    };
    let own: Vec<_> = combined.kept.iter().flat_map(|kept| lines(kept)).collect();
    let (first, last) = (own.iter().min(), own.iter().max());
    let mut restating = HashSet::new();
    let mut rival = None;
    for other in attempts.iter().flat_map(|attempt| &attempt.wordings) {
        let (rank, lines) = (combine::rank(other, None), lines(other));
        let is_outside = lines.last() < first || lines.first() > last;
        // Any table has columns of small numbers, so those have to look more like moves.
        let stays = other.pairs().iter().filter(|(from, to)| from == to).count();
        let is_named = other.roles.columns[other.roles.ends.0].numbers.is_empty();
        let is_tidy = 3 * stays < other.len() && (is_named || other.len() >= fit::TELLING_MOVES);
        let is_list =
            rank.standing == Standing::List && (rank.is_pointed || rank.legal_run > 2 || is_tidy);
        if is_outside && is_list && other.pairs() == reading.sampled {
            restating.extend(lines);
        } else if is_outside && is_list && !restating.contains(&lines[0]) {
            rival = rival.or(Some(other));
        }
    }
    match rival.filter(|rival| !restating.contains(&rival.record().line)) {
        None => Ok(restating),
        Some(rival) => Err(Unreadable::at(
            rival.record().line,
            format!(
                "there are two lists that differ, one like {} and one like {}. Choose with {} or {}",
                combined.kept[0].example(),
                rival.example(),
                flag(&reading.patterns),
                flag(&[rival.pattern()])
            ),
        )),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_cut_and_the_names_are_those_that_explain_the_most() {
        let found =
            |text: &str| match survey(text.as_bytes(), 0, &HashSet::new(), &Given::default()) {
                Ok(Found::Moves(reading)) => Some((reading.cut, reading.pegs.names.0.join(" "))),
                _ => None,
            };
        assert_eq!(
            found("1 0 1\n2 0 2\n1 1 2"),
            Some((Cut::Lines, "0 1 2".into()))
        );
        assert_eq!(
            found("[(x,y),(x,z),(y,z)]"),
            Some((Cut::Brackets, "x y z".into()))
        );
        for talk in [
            "it is done",
            "x and y are wrong",
            "I cannot get from A to C",
        ] {
            assert_eq!(found(talk), None, "{talk}");
        }
    }
}
