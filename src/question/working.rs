//! The solution of a generated question, as a key prints it.

use super::{
    Answer, Question,
    columns::count_up,
    digits::Digit,
    generated::{Wanted, Which},
};
use crate::{
    puzzle::{Disks, Peg, Solver, Step, Tower},
    text::{
        numeral::{brief, counted},
        pegs::PegNames,
    },
};

/// With more disks, a working leaves out the digits of the step, and most of the disks' own lines.
const MOST_DISKS_IN_FULL: usize = 64;

impl Question {
    /// The lines are not wrapped. The last is the bare answer, and the one before ends with a colon.
    pub fn working(&self, names: &PegNames) -> Vec<String> {
        let line = |text: &str| vec![text.to_owned()];
        let is_empty = self.disks.get() == 0;
        let mut lines = match self.wanted {
            Wanted::Count => self.count_moves(),
            Wanted::Call(which) => self.find_call(which, names),
            Wanted::Move => self.find_move(names),
            Wanted::State if is_empty => line("With no disks, the list of their pegs is empty:"),
            Wanted::State => [
                self.find_pegs(names),
                line("So the pegs, largest disk first, are:"),
            ]
            .concat(),
            Wanted::Earl if is_empty => {
                line("With no disks to move, the number of Earl's moves is:")
            }
            Wanted::Earl => self.find_equivalent(names),
            Wanted::Left => self.count_moves_left(names),
        };
        lines.push(self.answer().write(names));
        lines
    }

    fn count_moves(&self) -> Vec<String> {
        let method = match self.solver {
            Solver::Dave => {
                "Dave moves the smaller disks out of the way, carries the bottom disk in 1 move, \
                 and moves the smaller disks again, back on top."
            }
            Solver::Earl => {
                "Earl carries the bottom disk twice, one peg at a time. He moves all the smaller \
                 disks three times: before, between and after."
            }
        };
        let (base, count) = (self.solver.base(), self.disks.count());
        let mut lines = vec![format!("{method} With no disks, there are 0 moves.")];
        lines.extend(folded((1..=count).map(|size| count_up(self.solver, size))));
        lines.push(format!(
            "Each count is one less than a power of {base}, and {base}^{count} − 1 is:"
        ));
        lines
    }

    fn find_call(&self, which: Which, names: &PegNames) -> Vec<String> {
        let caller @ Tower { disks, from, to } = self.caller();
        let [first, second] = Which::BOTH.map(|which| job(which.of(caller), names));
        let (given, whole) = (Answer::from(caller).write(names), job(caller, names));
        let callees_spare = &names[which.of(caller).spare()];
        vec![
            format!(
                "{given} means: {whole}, with {} as the spare.",
                &names[caller.spare()]
            ),
            format!("Its first call clears the way: {first}."),
            format!("Then it can carry disk {disks} {}.", names.arrow(from, to)),
            format!("Its second call finishes the tower: {second}."),
            format!("The {which} call leaves {callees_spare} as its spare, so it is:"),
        ]
    }

    fn find_move(&self, names: &PegNames) -> Vec<String> {
        let (wanted, disk) = (brief(&self.step), self.made().disk);
        let mut lines = self.method();
        lines.extend(folded(self.levels().iter().map(|it| it.find_move(names))));
        if let Some(written) = self.step_in_digits() {
            lines.push(format!(
                "A short cut to the disk: {written}. Count from the right to the first digit \
                 that is not 0. It is digit {disk}, so disk {disk} moves."
            ));
        }
        lines.push(format!(
            "So move {wanted} carries disk {disk}, and its two pegs are:"
        ));
        lines
    }

    fn find_pegs(&self, names: &PegNames) -> Vec<String> {
        let mut lines = self.method();
        lines.extend(folded(self.levels().iter().map(|it| it.find_peg(names))));
        let others = match self.solver {
            Solver::Dave => "a 1 puts it at the end",
            Solver::Earl => "a 1 puts it on the middle peg and a 2 at the end",
        };
        if let Some(written) = self.step_in_digits() {
            lines.push(format!(
                "To save the subtractions: {written}, a digit for each disk, largest first. A 0 \
                 leaves the disk at the start of its call, and {others}."
            ));
        }
        lines
    }

    fn find_equivalent(&self, names: &PegNames) -> Vec<String> {
        let [a, b, c] = &names.0;
        let position = Answer::from(self.position()).show(names);
        let mut lines = vec!["First find where Dave's disks are.".to_owned()];
        lines.extend(self.find_pegs(names));
        lines.push(format!(
            "Now count Earl's moves to that position, {position}. His calls go from one end of the row \
             to the other, so the bottom disk moves twice. The largest disk goes {a}→{b}→{c}. Each \
             disk goes the same way as the one before, but turns round if that one is on peg {b}: \
             the smaller disks have gone ahead to its last peg, and must come back to clear it."
        ));
        let later = self.worths(3, |disk, worth| format!(", disk {disk} takes {worth}"));
        lines.push(format!(
            "Before a disk moves, he must clear the smaller disks away. With that, moving disk 1 \
             once takes 1 move{later}: each larger disk triples it."
        ));
        lines.extend(folded(
            self.digits(Solver::Earl)
                .map(|it| share_of_count(it, names)),
        ));
        lines.push(add_up(self.digits(Solver::Earl).map(Digit::worth)));
        lines
    }

    fn count_moves_left(&self, names: &PegNames) -> Vec<String> {
        let (needs, target) = (self.needs(), &names[Peg::Target]);
        let later = self.worths(2, |disk, worth| format!(", {worth} for disk {disk}"));
        let mut lines = vec![
            format!(
                "Start with the largest disk, which is needed on peg {target}. If a disk is where \
                 it is needed, the next is needed on top of it. If not, the smaller disks must \
                 first get out of its way, onto the third peg."
            ),
            format!(
                "Carrying a disk and moving the smaller ones back on top takes 1 move for disk \
                 1{later}: each larger disk doubles it."
            ),
        ];
        lines.extend(folded(needs.iter().map(|need| need.sentence(names))));
        lines.push(add_up(needs.iter().map(|need| need.cost())));
        lines
    }

    /// How the solver moves a tower, which is all that the disks' own lines rely on.
    fn method(&self) -> Vec<String> {
        let (plan, goes, grows) = match self.solver {
            Solver::Dave => (
                "Dave moves the smaller disks aside to the third peg, carries the bottom disk, and \
                 moves the smaller disks from there back on top.",
                "goes",
                "doubles",
            ),
            Solver::Earl => (
                "Earl moves the smaller disks to the far end, carries the bottom disk to the middle, \
                 moves the smaller disks back, carries it on, and moves them on top of it.",
                "first goes",
                "triples",
            ),
        };
        let base = self.solver.base();
        let later = self.worths(base, |disk, worth| format!(", disk {disk} at move {worth}"));
        vec![
            format!(
                "A disk's call takes that disk and all the smaller ones to another peg. {plan}"
            ),
            format!(
                "So in its own call, disk 1 {goes} at move 1{later}: each disk waits for those above \
                 it, which {grows} the number. Start with the largest disk."
            ),
        ]
    }

    /// A phrase for each of disks 2 to 4 that the puzzle has, made from the disk and what it is worth:
    /// 2, 4 and 8 moves in base 2. They carry on a sentence that begins with disk 1.
    fn worths(&self, base: u8, phrase: fn(usize, Step) -> String) -> String {
        (2..=self.disks.count().min(4))
            .map(|disk| phrase(disk, Step::power(base, disk - 1)))
            .collect()
    }

    /// `6 in binary is 0110`, if the digits are few enough to read.
    fn step_in_digits(&self) -> Option<String> {
        let digits = self.step.0.in_radix(self.solver.base());
        let base = match self.solver {
            Solver::Dave => "binary",
            Solver::Earl => "base 3",
        };
        let (step, width) = (brief(&self.step), self.disks.count());
        (width <= MOST_DISKS_IN_FULL).then(|| format!("{step} in {base} is {digits:0width$}"))
    }
}

/// `move 3 disks A→B`.
pub fn job(tower: Tower, names: &PegNames) -> String {
    let disks = Disks::capped(tower.disks);
    format!("move {disks} {}", names.arrow(tower.from, tower.to))
}

/// What one disk adds to Earl's count.
fn share_of_count(digit: Digit, names: &PegNames) -> String {
    let (call, times) = (digit.call, u64::from(digit.value));
    let way = [call.from, Peg::Spare, call.to].map(|peg| &names[peg]);
    let mut sentence = format!(
        "Disk {} goes {} and is on peg {}: it has moved {}, and {times} × {} = {}.",
        call.disk,
        way.join("→"),
        &names[digit.peg()],
        counted(times, "time"),
        brief(&digit.place()),
        brief(&digit.worth())
    );
    if times == 1 && call.disk.index() > 0 {
        sentence += " The smaller disks turn round.";
    }
    sentence
}

/// A sentence for each disk. If they are many, those in the middle give way.
fn folded(sentences: impl Iterator<Item = String>) -> Vec<String> {
    const KEPT_AT_EACH_END: usize = 5;
    let mut lines: Vec<_> = sentences.collect();
    if lines.len() > MOST_DISKS_IN_FULL {
        let middle = KEPT_AT_EACH_END..lines.len() - KEPT_AT_EACH_END;
        let note = format!("… and so on for {} more disks …", middle.len());
        lines.splice(middle, [note]);
    }
    lines
}

/// `Add up 4 + 2 + 1:`, with a few words for terms that would not fit on a line or two.
fn add_up(terms: impl Iterator<Item = Step>) -> String {
    let terms: Vec<_> = terms.map(|term| brief(&term)).collect();
    match terms.len() {
        2..=12 => format!("Add up {}:", terms.join(" + ")),
        _ => "Add up the moves of all the disks:".to_owned(),
    }
}
