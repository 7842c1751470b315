//! What surrounds a list never changes its verdict. At most it takes a `--pattern` that is offered.

use proptest::{
    prelude::*,
    sample::{Index, select},
    test_runner::TestRunner,
};

use super::*;
use crate::{puzzle::Board, testing::seeded};

/// A wording, and what a base case might print in its place.
const CASES: &[(&str, &[&str])] = &[
    (
        "Move disk {d} from {f} to {t}",
        &[
            "Move top disk from {f} to {t}",
            "Base case: move disk 1 from rod {f} to rod {t}",
        ],
    ),
    (
        "Carry a ring off {f} onto {t}",
        &["Carry the small ring off{f} onto {t}"],
    ),
    (
        "Put disc {d} on {t}, taking it from {f}",
        &["Put disc 1 from {f} on {t}"],
    ),
    (
        "Scheibe {d} von {f} nach {t}",
        &["Kleinste Scheibe von {f} nach {t}"],
    ),
    ("Vie levy {d} paikasta {f} paikkaan {t}", &[]),
    ("把{d}号盘从{f}移到{t}", &["把最小的盘从{f}移到{t}"]),
    ("{f} -> {t}", &["{f} --> {t}", "{f} -> {t} (base)"]),
    ("{t} <- {f}", &[]),
    ("{d}: {f} => {t}", &[]),
    ("{f} {t}", &[]),
    ("({d}, {f}, {t})", &[]),
];
const NAMES: &[[&str; 3]] = &[
    ABC,
    DIGITS,
    ["0", "1", "2"],
    ["a", "b", "c"],
    ["fir", "box", "yew"],
];
const TITLES: &[(&str, &str)] = &[
    ("", ""),
    ("Towers of Hanoi\n", "Done in {n} moves"),
    (
        "Moving 4 disks from {f} to {t}\n",
        "The tower went from {f} to {t}",
    ),
    ("Goal: {f} -> {t}\n", "{n}"),
    ("Tavoite: {f} -> {t}\n", ""),
    (
        "{n}\n",
        "Traceback (most recent call last):\n  File \"h.py\", line 2\n    go(a, c)\nKeyError: 3",
    ),
];
const PROMPTS: &[&str] = &["", "", "How many disks? ", "Enter n: 4\n", "Anna korkeus: "];
/// `{r}` counts down.
const COUNTERS: &[&str] = &["", "", "Step {n}: ", "{i}. ", "[{r}] "];
/// What is printed as a call starts, before its move, and as it returns.
const TRACES: &[[&str; 3]] = &[
    ["", "", ""],
    ["", "", ""],
    ["hanoi({d}, {f}, {t}, {v})", "", ""],
    ["DEBUG n={d} from={f} to={t}", "", ""],
    ["n={d}: {f} to {t} by {v}", "", ""],
    ["calling {f} -> {t}", "", "returning {f} -> {t}"],
    ["Move {d} disks from {f} to {t}", "", ""],
    ["", "debug: next is {f} to {t}", ""],
    ["", "", "done with {f}, {t}"],
];

#[derive(Clone, Copy, Debug)]
enum Spoil {
    Nothing,
    WrongTarget,
    WrongSource,
    Backward,
    Stays,
    WrongDisk,
    Dropped,
    Doubled,
}

#[derive(Clone, Debug)]
struct Program {
    wording: &'static str,
    base_case: &'static str,
    names: [&'static str; 3],
    counter: &'static str,
    trace: [&'static str; 3],
    spoil: Spoil,
    spoilt_move: usize,
    /// What it has printed, and the moves among that, each with the disk that it names.
    text: String,
    moves: Vec<(Option<usize>, Peg, Peg)>,
    moves_due: usize,
}

impl Program {
    fn fill(&self, template: &str, disk: usize, from: Peg, to: Peg) -> String {
        let name = |peg: Peg| self.names[peg.index()].to_owned();
        let fields = [
            ("{n}", self.moves.len().to_string()),
            ("{i}", self.moves.len().saturating_sub(1).to_string()),
            ("{r}", (40 - self.moves.len()).to_string()),
            ("{d}", disk.to_string()),
            ("{f}", name(from)),
            ("{t}", name(to)),
            ("{v}", name(from.third(to))),
        ];
        let fill = |text: String, (field, value): &(&str, String)| text.replace(field, value);
        fields.iter().fold(template.to_owned(), fill)
    }

    fn print(&mut self, template: &str, disk: usize, from: Peg, to: Peg) {
        if !template.is_empty() {
            self.text += &(self.fill(template, disk, from, to) + "\n");
        }
    }

    fn call(&mut self, disk: usize, from: Peg, to: Peg) {
        if disk == 0 {
            return;
        }
        let spare = from.third(to);
        self.print(self.trace[0], disk, from, to);
        self.call(disk - 1, from, spare);
        self.print(self.trace[1], disk, from, to);
        let wording = if disk == 1 {
            self.base_case
        } else {
            self.wording
        };
        let is_spoilt = self.moves_due == self.spoilt_move;
        self.moves_due += 1;
        let made = match self.spoil {
            Spoil::WrongTarget if is_spoilt => vec![(disk, from, spare)],
            Spoil::WrongSource if is_spoilt => vec![(disk, spare, to)],
            Spoil::Backward if is_spoilt => vec![(disk, to, from)],
            Spoil::Stays if is_spoilt => vec![(disk, from, from)],
            Spoil::WrongDisk if is_spoilt && wording.contains("{d}") => vec![(disk + 1, from, to)],
            Spoil::Dropped if is_spoilt => vec![],
            Spoil::Doubled if is_spoilt => vec![(disk, from, to); 2],
            _ => vec![(disk, from, to)],
        };
        for (disk, from, to) in made {
            let names_disk = wording.contains("{d}") || wording.contains(" 1 ");
            self.moves.push((names_disk.then_some(disk), from, to));
            self.print(&[self.counter, wording].concat(), disk, from, to);
        }
        self.call(disk - 1, spare, to);
        self.print(self.trace[2], disk, from, to);
    }

    /// Whether the moves are illegal, how many are legal, and where those lead.
    fn plain_replay(&self, disks: usize) -> (bool, u64, Position) {
        let mut board = Board::new(
            &Position::tower(Disks::capped(disks), Peg::Source),
            Rules::Any,
        );
        let legal = self.moves.iter().map_while(|&(named, from, to)| {
            let made = board.judge(from, to).ok()?;
            let is_right = named.is_none_or(|named| named == made.disk.index() + 1);
            is_right.then(|| board.apply(made))
        });
        let legal = legal.count();
        (legal < self.moves.len(), legal as u64, board.position())
    }
}

#[test]
fn a_dressed_list_is_graded_like_the_bare_one_or_has_a_way_out() {
    use Spoil::*;
    let spoils = [
        Nothing,
        WrongTarget,
        WrongSource,
        Backward,
        Stays,
        WrongDisk,
        Dropped,
        Doubled,
    ];
    let wording = (select(CASES), any::<Index>(), select(NAMES));
    let dress = (
        select(TITLES),
        select(PROMPTS),
        select(COUNTERS),
        select(TRACES),
    );
    let fault = (3..6usize, select(spoils.to_vec()), any::<Index>());
    let (refusals, cases) = (std::cell::Cell::new(0), std::cell::Cell::new(0));
    let mut runner = TestRunner::new(seeded(600));
    let outcome = runner.run(&(wording, dress, fault), |case| {
        let (((wording, bases), base, names), (title, prompt, counter, trace), (disks, spoil, at)) =
            case;
        let mut program = Program {
            wording,
            base_case: bases.get(base.index(bases.len() + 1)).unwrap_or(&wording),
            names,
            counter,
            trace,
            spoil,
            spoilt_move: at.index((1 << disks) - 1),
            text: String::new(),
            moves: Vec::new(),
            moves_due: 0,
        };
        program.call(disks, Peg::Source, Peg::Target);
        let [before, after] =
            [title.0, title.1].map(|text| program.fill(text, 0, Peg::Source, Peg::Target));
        let text = format!("{before}{prompt}{}{after}", program.text);
        // An unknown word for "goal" before what would be the missing first move reads as a prompt.
        prop_assume!(
            !(matches!(spoil, Dropped) && program.spoilt_move == 0 && before.starts_with("Tav"))
        );
        let mut stated = on_abc(disks);
        stated.given.names = names.join(",").parse().ok();
        cases.set(cases.get() + 1);
        let replayed = |stated: &Stated| {
            let grade = grade(text.as_bytes(), stated)?;
            Ok((
                grade.verdict.name() == "illegal",
                grade.moves,
                grade.position,
            ))
        };
        let expected = program.plain_replay(disks);
        match replayed(&stated) {
            Ok(found) => prop_assert_eq!(found, expected, "{}", text),
            Err(refusal) => {
                let is_right = |stated| replayed(stated).is_ok_and(|found| found == expected);
                let ways_out = ways_out(&refusal, &stated);
                prop_assert!(ways_out.iter().any(is_right), "{}\n{}", text, refusal.cause);
                refusals.set(refusals.get() + 1);
            }
        }
        Ok(())
    });
    outcome.unwrap();
    assert!(
        20 * refusals.get() <= cases.get(),
        "{refusals:?} of {cases:?}"
    );
}
