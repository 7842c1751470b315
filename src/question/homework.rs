//! Homework: one plan for a whole class, and a sheet for each name.
//!
//! The plan depends on the teacher's choices alone. It fixes the kind, the size and the tier of
//! each question, which is what makes the sheets equally hard. A student's name only picks among
//! the questions of each pool. None of this may change between releases.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::{
    Kind, Question,
    pool::{Pool, Tier, choose},
    stream::Stream,
};
use crate::{
    puzzle::{Disks, Step},
    table::name_key,
    text::{BadInput, numeral::counted, refuse},
};

pub struct Homework {
    /// The pool of each question, in the order of the sheet.
    plan: Vec<Pool>,
    /// How many questions a sheet takes from each pool.
    taken: BTreeMap<Pool, u64>,
}

impl Homework {
    /// The kinds take turns, and the sizes rise to the largest. Neither may be empty, and the
    /// sizes are in rising order, from 1 disk or more.
    pub fn plan(kinds: &[Kind], sizes: &[Disks], count: usize) -> Result<Self, BadInput> {
        let mut homework = Self {
            plan: Vec::new(),
            taken: BTreeMap::new(),
        };
        for (place, &kind) in kinds.iter().cycle().take(count).enumerate() {
            let still_to_come = count - 1 - place;
            let size = sizes[sizes.len() - 1 - still_to_come * sizes.len() / count];
            let mut kinds_to_try = [kind].into_iter().chain(kinds.iter().copied());
            let Some(pool) = kinds_to_try.find_map(|kind| homework.open_pool(kind, size, sizes))
            else {
                refuse!(
                    "cannot set {count} different questions: these kinds and sizes have only {}. \
                     Ask for fewer, or allow more kinds or more disks",
                    counted(place as u64, "question")
                );
            };
            homework.plan.push(pool);
            *homework.taken.entry(pool).or_default() += 1;
        }
        Ok(homework)
    }

    /// The pool of a kind that still has a question and is nearest to `size`.
    fn open_pool(&self, kind: Kind, size: Disks, sizes: &[Disks]) -> Option<Pool> {
        let mut nearest_first = sizes.to_vec();
        nearest_first.sort_by_key(|other| other.get().abs_diff(size.get()));
        let pools = |tier| {
            nearest_first
                .iter()
                .map(move |&disks| Pool { kind, disks, tier })
        };
        let taken = |pool: &Pool| Step::from(self.taken.get(pool).copied().unwrap_or(0));
        [Tier::Band, Tier::Usual, Tier::Reserve]
            .into_iter()
            .flat_map(pools)
            .find(|pool| taken(pool) < pool.size())
    }

    /// How many different sheets there are. The same questions in another order are the same sheet.
    pub fn variety(&self) -> Step {
        let mut sheets = Step::ONE;
        for (pool, &taken) in &self.taken {
            sheets = Step(sheets.0 * choose(&pool.size(), taken).0);
        }
        sheets
    }

    /// Each question of a student's sheet, as its pool and its number there.
    fn draw(&self, seed: &str, student: &str) -> Vec<(Pool, Step)> {
        let mut stream = Stream::named(seed, &name_key(student));
        let mut seen = BTreeSet::new();
        let mut drawn = Vec::new();
        for &pool in &self.plan {
            loop {
                let question = (pool, pool.draw(&mut stream));
                if seen.insert(question.clone()) {
                    drawn.push(question);
                    break;
                }
            }
        }
        drawn
    }

    /// A student's questions, all different. Any spelling of the name gives the same ones.
    pub fn sheet(&self, seed: &str, student: &str) -> Vec<Question> {
        let drawn = self.draw(seed, student);
        drawn
            .iter()
            .map(|(pool, index)| pool.question(index))
            .collect()
    }

    /// Each student whose sheet someone earlier in the list has, after that someone.
    ///
    /// Chance can give two names one sheet, and neither may be dealt another, because then a sheet
    /// would depend on who else is in the class.
    pub fn twins<'a>(
        &self,
        seed: &str,
        students: &'a [String],
    ) -> impl Iterator<Item = (&'a str, &'a str)> {
        let mut owners = HashMap::new();
        students.iter().filter_map(move |student| {
            let mut sheet = self.draw(seed, student);
            sheet.sort();
            let owner = *owners.entry(sheet).or_insert(student);
            (owner != student).then_some((owner.as_str(), student.as_str()))
        })
    }
}

#[cfg(test)]
mod tests {
    use std::{collections::HashSet, ops::RangeInclusive};

    use super::*;

    fn plan(
        kinds: &[Kind],
        sizes: RangeInclusive<usize>,
        count: usize,
    ) -> Result<Homework, BadInput> {
        let sizes: Vec<_> = sizes.map(Disks::capped).collect();
        Homework::plan(kinds, &sizes, count)
    }

    #[test]
    fn every_question_that_exists_can_be_set_and_no_more() {
        for (kinds, sizes, all) in [
            (&[Kind::Count][..], 1..=3, 6),
            (&[Kind::Call], 1..=2, 24),
            (&[Kind::Move], 1..=4, 1 + 3 + 7 + 15),
            (&[Kind::State, Kind::Earl], 3..=3, 14),
            (&[Kind::Left], 1..=3, 2 + 8 + 26),
            (&[Kind::Count, Kind::Move, Kind::Move], 5..=5, 2 + 31),
        ] {
            let homework = plan(kinds, sizes.clone(), all).unwrap();
            let sheet: HashSet<_> = homework.sheet("1", "").into_iter().collect();
            assert_eq!(sheet.len(), all, "{kinds:?}");
            assert_eq!(homework.variety(), Step::ONE);
            let refusal = plan(kinds, sizes, all + 1).err().unwrap().0;
            assert!(
                refusal.contains(&format!("only {all} questions")),
                "{refusal}"
            );
        }
    }

    #[test]
    fn the_variety_is_the_number_of_sheets_that_a_large_class_gets() {
        let homework = plan(&[Kind::Move], 3..=4, 3).unwrap();
        let class: Vec<_> = (0..3000).map(|number| number.to_string()).collect();
        let different = class.len() - homework.twins("1", &class).count();
        // One of 4 moves with 3 disks, and two of 10 with 4 disks.
        assert_eq!(different, 4 * 45);
        assert_eq!(homework.variety(), Step::from(4 * 45));
    }

    #[test]
    fn no_student_gets_a_short_cut() {
        let homework = plan(&[Kind::Move], 5..=5, 3).unwrap();
        for student in 0..100 {
            for question in homework.sheet("1", &student.to_string()) {
                let step = question.step().unwrap().to_u64().unwrap();
                assert!(step % 4 != 0 && step != 1 && step != 31, "{step}");
            }
        }
    }

    #[test]
    fn every_student_has_a_like_amount_of_arithmetic() {
        let homework = plan(&[Kind::Move, Kind::State, Kind::Earl, Kind::Left], 7..=7, 4).unwrap();
        for student in 0..120 {
            for question in homework.sheet("1", &student.to_string()) {
                if let Some(step) = question.step().and_then(Step::to_u64) {
                    assert!((16..112).contains(&step), "{step}");
                    assert!((3..=4).contains(&step.count_ones()), "{step}");
                } else {
                    let crate::question::Answer::Number(left) = question.answer() else {
                        panic!("{question:?}");
                    };
                    assert_eq!(left.to_u64().unwrap().count_ones(), 5);
                }
            }
        }
    }
}
