//! Infers the reading from a sample: tries each cut with each set of names, and keeps the pair
//! under which the most lines are worded as moves.

use std::{cell::OnceCell, collections::HashSet};

use strum::VariantArray;

use super::{
    Given, Reading,
    combine::{self, Combined, Look},
    fit::{self, Pair},
    names, template,
    wording::{self, Wording},
};
use crate::{
    check::read::{
        Unreadable,
        pattern::{Doubt, Pegs, Remedy, UNUSED, doubt, flag},
        split::{Cut, Kind, Record, SAMPLE, Sense, sense_of},
    },
    puzzle::Peg,
};

/// What a sample holds.
pub enum Found {
    Moves(Box<Reading>),
    /// No list. This is the likeliest line, if there is any, and how to have it read as a move.
    Nothing(Option<(u64, String)>),
}

/// The sample under one cut and one set of names.
struct Trial<'a> {
    cut: Cut,
    records: &'a [Record],
    pegs: Pegs,
    given: &'a Given,
    wordings: Vec<Wording<'a>>,
    /// A prompt has been taken off the first move, so there is no other to look for.
    has_lost_prompt: bool,
}

/// `skipped` are the lines that are known to be something else: positions, or a crash report.
pub fn survey(text: &[u8], skipped: &HashSet<u64>, given: &Given) -> Result<Found, Unreadable> {
    let samples = [const { OnceCell::new() }; Cut::VARIANTS.len()];
    let mut trials: Vec<Trial> = Vec::new();
    for (&cut, sample) in Cut::VARIANTS.iter().zip(&samples) {
        if trials.iter().any(Trial::is_plainly_lines) {
            break;
        }
        let mut records = cut.sample(text)?;
        records.retain(|record| !skipped.contains(&record.line));
        let cuts_nothing = samples[0].get().map(Vec::len) == Some(records.len());
        if cuts_nothing && cut != Cut::Brackets {
            continue;
        }
        let records = sample.get_or_init(|| records);
        let texts: Vec<_> = records.iter().map(|record| record.text.as_str()).collect();
        for pegs in names::candidates(&texts, cut, given.names.as_ref()) {
            trials.push(Trial::new(cut, records, pegs, given));
        }
    }
    let scored = trials.iter().rev().filter_map(|it| Some((it.score()?, it)));
    match scored.max_by(|a, b| a.0.cmp(&b.0)) {
        Some((_, best)) => best.read(&trials),
        None => Ok(Found::Nothing(None)),
    }
}

impl<'a> Trial<'a> {
    fn new(cut: Cut, records: &'a [Record], pegs: Pegs, given: &'a Given) -> Self {
        Self {
            wordings: wording::all(records, &pegs, given.start.as_ref()),
            cut,
            records,
            pegs,
            given,
            has_lost_prompt: false,
        }
    }

    /// Whether lines are moves and none has room for a list, so that no other cut is worth its time.
    fn is_plainly_lines(&self) -> bool {
        let is_one_move = |one: &&Wording| one.roles.is_pointed || one.roles.slots.len() < 4;
        let moves = self.wordings.iter().filter(is_one_move);
        let rows = moves.flat_map(|one| &one.template.rows);
        let explained: HashSet<_> = rows.map(|row| row.index).collect();
        // `A C, A B, C B` or `13 12 32`
        let is_crowded = |text: &str| {
            let tokens = self.pegs.tokens(text);
            let is_terse =
                text.len() >= "13 12 32".len() && text.split(' ').all(|word| word.len() == 2);
            is_terse || tokens.iter().filter(|token| token.is_slot()).count() > 5
        };
        let mut others = (0..self.records.len()).filter(|index| !explained.contains(index));
        self.cut == Cut::Lines
            && explained.len() > 2
            && (explained.len() > SAMPLE / 4
                || !others.any(|at| is_crowded(&self.records[at].text)))
    }

    /// What speaks for this trial, the weightiest first. None if it is not to be believed at all.
    fn score(&self) -> Option<impl Ord + use<>> {
        let main = combine::main(&self.wordings, self.given.start.as_ref())?;
        // Cutting `Solving it, from A to C` would only rob a line of its context.
        let is_list = main.template.rows.windows(2).any(|rows| {
            let has_words_between = self.cut == Cut::Spaces && rows[0].index + 1 < rows[1].index;
            rows[0].record.line == rows[1].record.line && !has_words_between
        });
        let is_object = self.cut == Cut::Brackets && main.record().text.starts_with('{');
        let alike = || self.wordings.iter().filter(|other| main.is_like(other));
        // `A`, `B` and some fixed word would leave the real third peg to be taken for wording.
        let is_used = |peg: Peg| {
            let mut moves = alike().flat_map(Wording::pairs);
            self.pegs.names[peg] == *UNUSED || moves.any(|(from, to)| from == peg || to == peg)
        };
        let are_names = self.pegs.is_ordered || Peg::ALL.into_iter().all(is_used);
        // In `from source 0 to target 2`, the words are labels.
        let is_no_label = |name: &String| name.len() == 1 || sense_of(name).is_none();
        let moves = alike().filter(|other| main.is_aside() || !other.is_aside());
        let rank = combine::rank(main, self.given.start.as_ref());
        (are_names && (self.cut == Cut::Lines || is_list || is_object)).then_some((
            (rank.look, rank.says_move, rank.is_pointed),
            moves.map(Wording::len).sum::<usize>(),
            self.cut == Cut::Lines,
            self.given.names.as_ref() == Some(&self.pegs.names),
            self.pegs.is_ordered,
            self.pegs.names.0.iter().all(is_no_label),
            rank.legal_run,
            // In `[1, 0, 2]` alone, the pegs are 0 and 2 and not 1 and 2.
            main.roles.ends.0 + main.roles.ends.1,
        ))
    }

    /// Makes this trial the reading. The other `trials` may show a second list.
    fn read(&'a self, trials: &[Trial]) -> Result<Found, Unreadable> {
        let given = self.given;
        let Some(main) = combine::main(&self.wordings, given.start.as_ref()) else {
            return Ok(Found::Nothing(None));
        };
        let mut combined = combine::combine(main, &self.wordings, given.start.as_ref());
        let read_by = |it| Reading::new(self.cut, self.records, self.pegs.clone(), it, given);
        let mut reading = read_by(combined.patterns());
        reading.doubts = combined.doubts.clone();
        // Until the doubts are settled, it is not known which moves there are to weigh.
        let is_known = reading.doubts.is_empty();
        let widest = || read_by(doubt::widened(&reading.patterns, &reading.doubts));
        let prompted = match self.has_lost_prompt {
            true => Ok(None),
            false if is_known => reading.without_prompt(self.records, given),
            false => widest().without_prompt(self.records, given),
        };
        if let Ok(Some((records, line))) = &prompted {
            return self.read_without_prompt(records, line, trials);
        }
        let is_credible = !is_known || self.is_credible(&combined, &reading.sampled);
        if !is_credible || self.is_drawing(main, &reading) {
            let (example, flag) = (main.example(), flag(&reading.patterns));
            let way_out = format!("If {example} is a move, give {flag}");
            return Ok(Found::Nothing(Some((main.record().line, way_out))));
        } else if is_known && !main.roles.rivals.is_empty() {
            return Err(unclear_ends(main));
        }
        reading.doubts.extend(prompted.err());
        if reading.doubts.is_empty() {
            reading.restating_lines = restating_lines(&combined, &reading, trials)?;
        }
        add_findings(&mut reading, combined);
        Ok(Found::Moves(Box::new(reading)))
    }

    /// With its first move the list may read differently: `1 2 1 3` are disks, and `2 1 3` are not.
    fn read_without_prompt(
        &self,
        records: &[Record],
        line: &Record,
        trials: &[Trial],
    ) -> Result<Found, Unreadable> {
        let mut whole = Trial::new(self.cut, records, self.pegs.clone(), self.given);
        whole.has_lost_prompt = true;
        let mut found = whole.read(trials)?;
        if let Found::Moves(reading) = &mut found {
            reading.add_prompt(line);
        }
        Ok(found)
    }

    /// Whether the moves are only some rows of a drawing in digits, as `3   1` under `2`.
    fn is_drawing(&self, main: &Wording, reading: &Reading) -> bool {
        let is_move = |record: &Record| reading.matched(&record.text).is_some();
        let is_row =
            |text: &str| text.contains(char::is_numeric) && !text.contains(char::is_alphabetic);
        let first = self.records.iter().position(is_move);
        let Some((first, last)) = first.zip(self.records.iter().rposition(is_move)) else {
            return false;
        };
        let rows = (first..=last).filter(|&at| is_row(&self.records[at].text));
        let is_bare = self.pegs.are_numbers() && !main.pattern().is_worded();
        is_bare && rows.count() >= 2 * reading.sampled.len()
    }

    /// Prose, code and drawings name pegs too. The less that says "move", the more the lines have
    /// to behave as moves.
    fn is_credible(&self, combined: &Combined, moves: &[Pair]) -> bool {
        let main = combined.kept[0];
        match moves.len() {
            0 => false,
            // `fir yew` once or twice could be any two words.
            _ if !main.roles.is_pointed && !self.pegs.is_ordered && main.len() < 3 => false,
            1 | 2 => self.is_credible_though_short(combined),
            _ => self.is_credible_list(main, moves),
        }
    }

    fn is_credible_list(&self, main: &Wording, moves: &[Pair]) -> bool {
        let run = fit::legal_run(moves, self.given.start.as_ref());
        // `DEBUG A to C` and `print(A, C)` have to be legal for long, unless the first names a disk.
        let is_calls = main.says(&[Sense::Call, Sense::Print]) || main.is_about_a_tower();
        let is_of_disks = main.names_disk() && !main.says(&[Sense::Print]);
        let may_be_moves = !is_calls || is_of_disks || run >= fit::TELLING_MOVES;
        // `1 3` needs no other sign, but `row 1 has 3` does.
        let is_tidy = 2 * fit::stays(moves) < moves.len() && self.pegs.is_ordered;
        let mut numbers = main.numbers().map(|slot| &slot.numbers);
        let is_numbered = numbers.any(|it| fit::is_counter(it) || fit::is_ruler(it));
        let is_bare = !main.has_words() || !self.pegs.are_numbers() || is_numbered;
        let has_sign =
            main.roles.is_pointed || main.names_disk() || (is_tidy && is_bare) || run > 1;
        run == moves.len() || (may_be_moves && has_sign)
    }

    /// One or two lines show nothing by being legal, so their words have to be those of a move.
    fn is_credible_though_short(&self, combined: &Combined) -> bool {
        const MOST_WORDS_IN_A_BRIEF_MOVE: usize = 6;
        const MOST_WORDS_IN_A_MOVE: usize = 15;
        const MOST_RECORDS_IN_A_BRIEF_LIST: usize = 3;
        let main = combined.kept[0];
        let (names_disk, is_bare) = (main.names_disk(), !main.has_words());
        let has_disk = names_disk || main.numbers().any(|slot| slot.numbers[0] == 1);
        let is_alone = self.wordings.len() == combined.kept.len() + combined.traces.len();
        let tokens = main.model().iter();
        let words = tokens.filter(|it| it.kind != Kind::Mark).count();
        let is_brief = words <= MOST_WORDS_IN_A_BRIEF_MOVE
            && self.records.len() <= MOST_RECORDS_IN_A_BRIEF_LIST;
        let is_clear = match (self.pegs.is_ordered, main.roles.is_pointed) {
            // `A -> C`
            (true, true) => true,
            // `1 3` or `Move 1 3`, but not `exercise 1 part 3`
            (true, false) if self.pegs.are_numbers() => {
                is_alone && (names_disk || is_bare || main.says(&[Sense::Step, Sense::Move]))
            }
            // `A C` or `siirrä A C`
            (true, false) => is_alone && (has_disk || is_brief || is_bare),
            // `fir -> yew`, but not `from dusk to dawn`
            (false, is_pointed) => {
                is_pointed && words <= MOST_WORDS_IN_A_MOVE && (has_disk || is_bare)
            }
        };
        let is_caption = main.is_aside() && (!names_disk || main.is_trace() || main.is_comment());
        // `I cannot get from A to C`
        let is_talk = main.says(&[Sense::Chatter]) && !main.says_move();
        is_clear && !is_caption && !is_talk && !main.says(&[Sense::Print])
    }
}

/// Refuses a wording such as `A B C`, with the pattern for each choice of from and to.
fn unclear_ends(main: &Wording) -> Unreadable {
    let choices = [&main.roles.ends].into_iter().chain(&main.roles.rivals);
    let flags = choices.map(|&ends| flag(&[main.pattern_with(ends, main.called_disk())]));
    let (example, flags) = (main.example(), Vec::from_iter(flags).join(" or "));
    let cause = "does not say which peg the disk leaves and which it goes to";
    let line = main.record().line;
    Unreadable::at(line, format!("{example} {cause}. Give {flags}"))
}

/// Gives the reading what else the wordings have shown.
fn add_findings(reading: &mut Reading, combined: Combined) {
    if let Some(wording) = combined.kept.iter().find(|kept| kept.is_unformatted()) {
        let cause =
            "has names in braces where the pegs belong: in Python, put an f before the string";
        let doubt = Doubt::new(wording.record(), cause, Remedy::None);
        reading.doubts.push(doubt);
    }
    let keys = combined.traces.iter().map(|trace| &trace.template.key);
    reading.traces = keys.map(|key| template::stem(key).into()).collect();
    reading.notes.extend(combined.notes);
    if combined.kept[0].roles.is_chosen_by_fit {
        let note = "nothing says which columns are the pegs: these fit far better than any others";
        reading.notes.push(note.into());
    }
}

/// The lines of any list outside this one that gives the same moves, such as `[(A, C), (A, B)]`
/// after the sentences. One that differs is refused, since nothing says which is the answer.
fn restating_lines(
    combined: &Combined,
    reading: &Reading,
    trials: &[Trial],
) -> Result<HashSet<u64>, Unreadable> {
    let own: Vec<_> = combined.kept.iter().flat_map(|kept| kept.lines()).collect();
    let (first, last) = (own.iter().min(), own.iter().max());
    let mut restating = HashSet::new();
    let mut rival = None;
    for other in trials.iter().flat_map(|trial| &trial.wordings) {
        let lines = other.lines();
        let is_other_list = (lines.last() < first || lines.first() > last) && is_a_list(other);
        if is_other_list && other.pairs() == reading.sampled {
            restating.extend(lines);
        } else if is_other_list && !restating.contains(&lines[0]) {
            rival = rival.or(Some(other));
        }
    }
    let Some(rival) = rival.filter(|rival| !restating.contains(&rival.record().line)) else {
        return Ok(restating);
    };
    let (ours, theirs) = (combined.kept[0].example(), rival.example());
    let flags = [flag(&reading.patterns), flag(&[rival.pattern()])].join(" or ");
    let cause = format!(
        "there are two lists that differ, one like {ours} and one like {theirs}. Choose with {flags}"
    );
    Err(Unreadable::at(rival.record().line, cause))
}

/// Any table has columns of small numbers, so `1 3` has to look more like moves than `A C` does.
fn is_a_list(wording: &Wording) -> bool {
    let rank = combine::rank(wording, None);
    let is_named = wording.roles.slots[wording.roles.ends.0].numbers.is_empty();
    let is_long = wording.len() >= fit::TELLING_MOVES;
    let is_tidy = 3 * fit::stays(&wording.pairs()) < wording.len() && (is_named || is_long);
    rank.look == Look::List && (rank.is_pointed || rank.legal_run > 2 || is_tidy)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_cut_and_the_names_are_those_that_explain_the_most() {
        let found = |text: &str| match survey(text.as_bytes(), &HashSet::new(), &Given::default()) {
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
