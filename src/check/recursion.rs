//! Finds the slip behind a program's lists, by making each usual one in a right procedure. It has
//! not seen the program, so it speaks of source, spare and target, and shows no code.

use strum::VariantArray;

use super::{
    read::Entry,
    task::{Part, Task},
    verdict::Slip,
};
use crate::puzzle::{
    Disks, Peg, Rules, Tower,
    procedure::{Act, Carry, Comparison, Halt, Line, Procedure, Role, Size, Statement, Test},
};

/// So many of a list's moves are kept to compare. A shortest solution for 12 disks has fewer.
pub const MOST_COMPARED: usize = 1 << 12;
/// Fewer moves cannot tell a slip from a list that was cut short.
const FEWEST_COMPARED: usize = 3;
/// Calls that never end go a thousand deep in a program and a dozen here, so its list is longer
/// than ours by more than this many moves.
const ENDLESS_TAIL: usize = 30;
const ORDINALS: [&str; 3] = ["first", "second", "third"];

const MOVE: Option<Act> = Some(Act::Carry(Size::Same, [Role::Src, Role::Dst]));
/// Each with the name and the words of its slip.
const WRONG_BASE_CASES: [(Statement, &str, &str); 4] = [
    (Statement::EMPTY, "no base case", "the base case is missing"),
    (
        base_case(Test(Comparison::Equal, 1), None, true),
        "base case moves no disk",
        "the base case returns without moving disk 1",
    ),
    (
        base_case(Test(Comparison::Below, 0), None, true),
        "base case too late",
        "the base case comes too late, so a call with 0 disks makes a move",
    ),
    (
        base_case(Test(Comparison::Equal, 1), MOVE, false),
        "base case does not return",
        "the base case makes its move, and does not return",
    ),
];

const fn base_case(test: Test, act: Option<Act>, returns: bool) -> Statement {
    let test = Some(test);
    Statement::Plain { test, act, returns }
}

/// What a program printed for one number of disks.
pub struct Printed<'a> {
    pub disks: Disks,
    /// The task that names the moves' pegs. A run that printed no move has none of its own.
    pub task: &'a Task,
    pub moves: &'a [Entry],
    /// The program is known to have died of too many nested calls.
    pub overflowed: bool,
}

/// The slips that give exactly these lists, and no less likely ones. More than one means that the
/// lists cannot tell them apart.
pub fn slips_behind(lists: &[Printed]) -> Vec<Slip> {
    let moves: usize = lists.iter().map(|list| list.moves.len()).sum();
    let task = match lists.last() {
        Some(last) if moves >= FEWEST_COMPARED || last.overflowed => last.task,
        _ => return Vec::new(),
    };
    let is_known = |task: &Task| task.is_ordered && !task.inferred.contains(&Part::Target);
    let are_roles_known = lists.iter().all(|list| is_known(list.task));
    let roles = [task.start.tower_peg(), task.goal.tower_peg()];
    let fitting_pegs = |procedure: &Procedure| {
        let mut pegs: Vec<_> = pairs(&Peg::ALL).filter(|[src, dst]| src != dst).collect();
        pegs.retain(|&pegs| lists.iter().all(|list| gives(procedure, pegs, task, list)));
        pegs
    };
    // A right procedure that was sent to the wrong peg has no line to mend.
    if roles[0].is_none() || !fitting_pegs(Procedure::shortest(task.rules)).is_empty() {
        return Vec::new();
    }

    let mut found = Vec::new();
    for edit in edits(task.rules) {
        for [src, dst] in fitting_pegs(&edit.procedure) {
            let slip = Slip::new(edit.name, &edit.words);
            // To have mistaken the task as well is a second slip.
            let is_other_task = are_roles_known && roles != [Some(src), Some(dst)];
            found.push(((is_other_task, edit.is_rare), slip));
        }
    }
    let likeliest = found.iter().map(|&(rank, _)| rank).min();
    let mut slips: Vec<Slip> = Vec::new();
    for (rank, slip) in found {
        if Some(rank) == likeliest && slips.iter().all(|kept| kept.words != slip.words) {
            slips.push(slip);
        }
    }
    slips
}

/// Whether a procedure prints this list. Its `src` and `dst` go by the names of `task`.
fn gives(procedure: &Procedure, [from, to]: [Peg; 2], task: &Task, list: &Printed) -> bool {
    let is_same = |carry: Carry, entry: &Entry| {
        let (ours, theirs) = (&task.names, &list.task.names);
        // A list that has a disk 0 is read with every number one higher.
        let is_its_disk = |named| matches!(i64::from(named) - i64::from(carry.disk), 0 | 1);
        ours[carry.from] == theirs[entry.from]
            && ours[carry.to] == theirs[entry.to]
            && entry.disk.is_none_or(is_its_disk)
    };
    let mut rest = list.moves.iter();
    let accept = |carry| rest.next().is_some_and(|entry| is_same(carry, entry));
    let disks = list.disks.count();
    let first = Tower { disks, from, to }.into();
    let ran = procedure.run(first, task.rules, 4 * MOST_COMPARED, accept);
    match ran {
        Ok(()) => rest.len() == 0 && !list.overflowed,
        Err(Halt::TooDeep) if rest.len() == 0 => list.overflowed,
        Err(Halt::TooDeep) => {
            let compared = list.moves.len() - rest.len();
            compared >= FEWEST_COMPARED && rest.len() > ENDLESS_TAIL
        }
        Err(_) => false,
    }
}

/// One slip, made in a right procedure.
#[derive(Clone)]
struct Edit {
    procedure: Procedure,
    right: Procedure,
    name: &'static str,
    words: String,
    /// It is named only where no other fits: a peg is passed twice, or two calls are wrong.
    is_rare: bool,
}

impl Edit {
    fn none(right: Procedure) -> Self {
        Self {
            procedure: right.clone(),
            right,
            name: "",
            words: String::new(),
            is_rare: false,
        }
    }

    /// The same, with one more line changed.
    fn and(&self, index: usize, statement: Statement, name: &'static str, words: &str) -> Self {
        let mut edit = self.clone();
        edit.procedure.lines[index].statement = statement;
        edit.name = name;
        if !edit.words.is_empty() {
            edit.is_rare = true;
            edit.words += "; ";
        }
        edit.words += words;
        edit
    }

    /// `the second recursive call`, counted within its branch.
    fn call_name(&self, index: usize) -> String {
        let above = self.right.lines[..index].iter().rev();
        let in_branch = above.take_while(|line| !line.statement.opens_branch());
        let calls = in_branch.filter(|line| matches!(act_of(line), Some(Act::Call(..))));
        format!("the {} recursive call", ORDINALS[calls.count()])
    }

    /// Line `index` with another call or move in place of its own.
    fn with_act(&self, index: usize, other: Act, name: &'static str, words: &str) -> Self {
        let mut statement = self.right.lines[index].statement;
        if let Statement::Plain { act, .. } = &mut statement {
            *act = Some(other);
        }
        self.and(index, statement, name, words)
    }

    /// Every other way to pass the pegs in line `index`, if that is a call.
    fn with_other_pegs(&self, index: usize) -> Vec<Self> {
        let Some(Act::Call(size, right)) = act_of(&self.right.lines[index]) else {
            return Vec::new();
        };
        let mut edits = Vec::new();
        for [src, dst] in pairs(Role::VARIANTS) {
            for &spare in Role::VARIANTS {
                let pegs = [src, dst, spare];
                if pegs == right {
                    continue;
                }
                let call = self.call_name(index);
                let words = match [right[0], right[1]] {
                    ends if ends == [src, dst] => {
                        let (is, belongs) = (peg_name(spare), peg_name(right[2]));
                        format!("{call} uses the {is} as its spare, and must use the {belongs}")
                    }
                    ends => goes_astray(&call, [src, dst], ends),
                };
                let name = "wrong pegs in a call";
                let mut edit = self.with_act(index, Act::Call(size, pegs), name, &words);
                edit.is_rare |= src == dst || dst == spare || src == spare;
                edits.push(edit);
            }
        }
        edits
    }

    fn of_call(&self, index: usize, pegs: [Role; 3]) -> Vec<Self> {
        let call = self.call_name(index);
        let missing = format!("{call} is missing");
        let endless = format!("{call} is no smaller, so it never ends: it needs one disk fewer");
        let mut edits = self.with_other_pegs(index);
        // The parameters are declared in one order, and both of Dave's calls pass them in another.
        if self.right.lines.len() == 4 && index == 1 {
            let first_wrong = edits.iter().filter(|edit| !edit.is_rare);
            let both_wrong = Vec::from_iter(first_wrong.flat_map(|edit| edit.with_other_pegs(3)));
            edits.extend(both_wrong);
        }
        edits.push(self.and(index, Statement::EMPTY, "a call missing", &missing));
        edits.push(self.with_act(
            index,
            Act::Call(Size::Same, pegs),
            "a call that is no smaller",
            &endless,
        ));
        edits
    }

    fn of_move(&self, index: usize, [src, dst]: [Role; 2]) -> Vec<Self> {
        let mut edits = Vec::new();
        for [from, to] in pairs(Role::VARIANTS).filter(|&pegs| pegs != [src, dst]) {
            let place = if index == 0 { "base case's " } else { "" };
            let words = goes_astray(&format!("the {place}move"), [from, to], [src, dst]);
            let act = Act::Carry(Size::Same, [from, to]);
            edits.push(self.with_act(index, act, "a wrong move", &words));
        }
        // Every move but the base case's stands between two calls.
        if index > 0 {
            for (call, is, belongs) in [
                (index - 1, "before", "after"),
                (index + 1, "after", "before"),
            ] {
                let name = self.call_name(call);
                let words = format!("the move is made {is} {name}, and belongs {belongs} it");
                let other = self.right.lines[call].statement;
                let mut edit = self.and(index, other, "move not between the calls", &words);
                edit.procedure.lines[call] = self.right.lines[index];
                edits.push(edit);
            }
        }
        edits
    }
}

fn edits(rules: Rules) -> Vec<Edit> {
    let usual = Edit::none(Procedure::shortest(rules).clone());
    let mut edits = Vec::new();
    for (wrong, name, words) in WRONG_BASE_CASES {
        edits.push(usual.and(0, wrong, name, words));
    }
    // Where one disk takes one move, the base case may be that move.
    let mut starts = vec![usual.clone()];
    if rules == Rules::Any {
        let mut right = usual.right;
        right.lines[0] = base_case(Test(Comparison::Equal, 1), MOVE, true).into();
        starts.push(Edit::none(right));
    }
    for start in starts {
        for (index, line) in start.right.lines.iter().enumerate() {
            match act_of(line) {
                Some(Act::Call(_, pegs)) => edits.extend(start.of_call(index, pegs)),
                Some(Act::Carry(_, pegs)) => edits.extend(start.of_move(index, pegs)),
                None => {}
            }
        }
    }
    edits
}

/// Says where a call or a move goes, and where it has to.
fn goes_astray(what: &str, is: [Role; 2], right: [Role; 2]) -> String {
    let way =
        |[from, to]: [Role; 2]| format!("from the {} to the {}", peg_name(from), peg_name(to));
    format!("{what} goes {}, and must go {}", way(is), way(right))
}

const fn peg_name(role: Role) -> &'static str {
    match role {
        Role::Src => "source",
        Role::Dst => "target",
        Role::Spare => "spare",
    }
}

const fn act_of(line: &Line) -> Option<Act> {
    match line.statement {
        Statement::Plain { act, .. } => act,
        _ => None,
    }
}

fn pairs<T: Copy>(values: &[T]) -> impl Iterator<Item = [T; 2]> {
    let with_each = |&first: &T| values.iter().map(move |&second| [first, second]);
    values.iter().flat_map(with_each)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{puzzle::Position, text::pegs::PegNames};

    /// The moves of a run, and whether it went too deep.
    fn run(procedure: &Procedure, disks: Disks, rules: Rules) -> (Vec<Carry>, bool) {
        let mut carries = Vec::new();
        let keep = |carry| {
            carries.push(carry);
            true
        };
        let first = Tower::usual(disks).into();
        let ran = procedure.run(first, rules, usize::MAX, keep);
        (carries, ran.is_err())
    }

    #[test]
    fn under_any_rules_a_slip_is_found_again_from_its_lists() {
        let sizes = [1, 2, 3, 4].map(Disks::capped);
        for &rules in Rules::VARIANTS {
            let task = Task {
                start: Position::tower(sizes[3], Peg::Source),
                goal: Position::tower(sizes[3], Peg::Target),
                rules,
                names: PegNames::letters(),
                is_ordered: true,
                inferred: Vec::new(),
            };
            for edit in edits(rules).into_iter().filter(|edit| !edit.is_rare) {
                let runs = sizes.map(|disks| run(&edit.procedure, disks, rules));
                let entry = |carry: &Carry| Entry {
                    number: 0,
                    from: carry.from,
                    to: carry.to,
                    disk: None,
                    line: 1,
                    follows_break: false,
                };
                let moves = runs
                    .each_ref()
                    .map(|run| Vec::from_iter(run.0.iter().map(entry)));
                let lists = [0, 1, 2, 3].map(|index| Printed {
                    disks: sizes[index],
                    task: &task,
                    moves: &moves[index],
                    overflowed: runs[index].1,
                });
                let slips = slips_behind(&lists);
                let found: Vec<_> = slips.iter().map(|slip| &slip.words).collect();
                assert!(
                    found.contains(&&edit.words),
                    "{:?}\n{found:?}",
                    edit.procedure
                );
                // Only calls that never end can leave too little to go on.
                assert!(
                    runs[3].1 || found.len() == 1,
                    "{:?}\n{found:?}",
                    edit.procedure
                );
            }
        }
    }
}
