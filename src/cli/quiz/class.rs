//! The students, and a seed that gives them different sheets.

use crate::{
    cli::{args::quiz::Quiz, failure::warn, import::read_input},
    gradebook::Export,
    puzzle::Step,
    question::{Homework, Question},
    text::{BadInput, numeral::counted, refuse, safe::quoted},
};

/// How many seeds to try before giving up on one that suits the class.
const SEEDS_TRIED: usize = 200;
const MOST_TWINS_NAMED: usize = 5;
const MORE_VARIETY: &str = "more disks, or a kind with many questions, such as left";

pub struct Class {
    homework: Homework,
    pub seed: String,
    pub export: Option<Export>,
    /// Without a class list there is one student, whose name is empty.
    students: Vec<String>,
}

impl Class {
    /// Says on standard error which seed it chose, and who shares a sheet.
    pub fn new(args: &Quiz) -> Result<Self, BadInput> {
        let homework = Homework::plan(&args.kinds, &args.disks.0, args.count)?;
        let read_list = |bytes: &[u8]| {
            let export = Export::read(bytes)?;
            export.list.check_names()?;
            Ok(export)
        };
        let read = |path| read_input(path, "class list", read_list);
        let export = args.students.as_deref().map(read).transpose()?;
        let mut students = vec![String::new()];
        if let Some(Export { list, .. }) = &export {
            // So that a lost or garbled name is noticed.
            list.account().into_iter().for_each(warn);
            students = list.students.iter().map(|it| it.name.clone()).collect();
        }
        let variety = homework.variety();
        if variety < Step::from(students.len() as u64) {
            refuse!(
                "these flags allow only {} of equal difficulty, and the class has {}. Use {MORE_VARIETY}",
                counted(variety, "different sheet"),
                counted(students.len() as u64, "student")
            );
        }
        let mut class = Self {
            homework,
            seed: String::new(),
            export,
            students,
        };
        class.seed = args.seed.clone().unwrap_or_else(|| class.choose_seed());
        if (args.key || args.answers) && args.seed.is_none() {
            warn(
                "warning: this key matches no earlier handout. For that, give the --seed that is printed on the handout",
            );
        }
        if args.mark.is_none() {
            class.warn_of_twins();
        }
        Ok(class)
    }

    pub fn questions(&self, student: &str) -> Vec<Question> {
        self.homework.sheet(&self.seed, student)
    }

    /// Each student, in the order of the class list, with a sheet that is made when it is wanted.
    pub fn sheets(&self) -> impl Iterator<Item = (Option<&String>, Vec<Question>)> {
        let students = self.students.iter();
        students.map(|name| (self.export.is_some().then_some(name), self.questions(name)))
    }

    fn first_without_twins(&self, seeds: impl Iterator<Item = String>) -> Option<String> {
        seeds
            .take(SEEDS_TRIED)
            .find(|seed| self.homework.twins(seed, &self.students).next().is_none())
    }

    fn choose_seed(&self) -> String {
        let random = || fastrand::u32(100_000..1_000_000).to_string();
        let seed = self
            .first_without_twins(std::iter::repeat_with(random))
            .unwrap_or_else(random);
        warn(format!(
            "the seed is {seed}: add --seed {seed} to get these sheets again"
        ));
        seed
    }

    /// This is no refusal, because a late student may be the twin of one whose sheet is handed out.
    fn warn_of_twins(&self) {
        let twins: Vec<_> = self.homework.twins(&self.seed, &self.students).collect();
        if twins.is_empty() {
            return;
        }
        for (first, second) in twins.iter().take(MOST_TWINS_NAMED) {
            let (first, second) = (quoted(first), quoted(second));
            warn(format!("{first} and {second} have the same sheet"));
        }
        let count = twins.len();
        if count > MOST_TWINS_NAMED {
            warn(format!("{count} sheets in all repeat an earlier one"));
        }
        let related_seeds = (2..).map(|number| format!("{}-{number}", self.seed));
        warn(match self.first_without_twins(related_seeds) {
            Some(seed) => format!("with --seed '{seed}', every sheet is different"),
            None => format!("for sheets that all differ, use {MORE_VARIETY}"),
        });
    }
}
