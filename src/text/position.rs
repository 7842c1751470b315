//! Positions as people type them, and as pictures.

use super::{
    BadInput, number::ascii_width, numeral::stretches, pegs::PegNames, refuse, safe::quoted,
};
use crate::puzzle::{Disk, Disks, Peg, Position, Rules};

/// One peg a disk, largest first (`1231`, `abca`), or stacks from the bottom (`[[4,1],[3],[2]]`).
pub fn read_named(text: &str, names: &PegNames) -> Result<Position, BadInput> {
    let text = &*ascii_width(text);
    if text.contains('[') {
        let Some(stacks) = stacks(text) else {
            let text = quoted(text);
            refuse!("{text} is not three stacks of disks, like [[4,1],[3],[2]]");
        };
        return from_stacks(&stacks);
    }
    let mut pegs = names.pegs_in(text);
    // With the names 0, 1, 2, the 1 in `133` could be a name or a place. `333` can only be places.
    if pegs.is_err() && text.matches(|_| true).all(|it| names.peg(it).is_none()) {
        pegs = PegNames::default().pegs_in(text);
    }
    let [a, b, c] = &names.0;
    match pegs {
        Ok(pegs) => Ok(Position::new(pegs)?),
        Err(stray) => refuse!(
            "{} is not a position: {} is no peg. Give {a}, {b} or {c} for each disk, largest first",
            quoted(text),
            quoted(&stray.to_string())
        ),
    }
}

/// Refuses a goal to which no shortest route is known under these rules.
pub fn check_goal(goal: &Position, rules: Rules) -> Result<(), BadInput> {
    if rules == Rules::Cyclic && goal.disks().count() > Rules::MOST_CYCLIC_DISKS {
        refuse!("too many disks: the limit with --rules cyclic is 1,000");
    } else if rules == Rules::Cyclic && goal.tower_peg().is_none() {
        refuse!("with --rules cyclic the goal has to be a tower: routes are known only to those");
    }
    Ok(())
}

#[cfg(test)]
pub fn read(text: &str) -> Result<Position, BadInput> {
    read_named(text, &PegNames::default())
}

/// The numbers in each innermost pair of square brackets, if there are just three pairs.
fn stacks(text: &str) -> Option<[Vec<u32>; 3]> {
    if text.contains(|c: char| c.is_alphabetic() || c == '-' || c == '.') {
        return None;
    }
    let mut stacks = Vec::new();
    for after_opening in text.split('[').skip(1) {
        if let Some((inside, _)) = after_opening.split_once(']') {
            let items = inside.split([',', ' ', ';']).filter(|it| !it.is_empty());
            stacks.push(items.map(|item| item.parse().ok()).collect::<Option<_>>()?);
        }
    }
    stacks.try_into().ok()
}

/// The position that three stacks show, each from the bottom up.
pub fn from_stacks(stacks: &[Vec<u32>; 3]) -> Result<Position, BadInput> {
    let count: usize = stacks.iter().map(Vec::len).sum();
    let mut pegs = vec![None; count];
    for (stack, peg) in stacks.iter().zip(Peg::ALL) {
        for &disk in stack {
            if !(1..=count).contains(&(disk as usize)) {
                refuse!("there is no disk {disk}: the disks are numbered from 1 to {count}");
            } else if pegs[disk as usize - 1].replace(peg).is_some() {
                refuse!("disk {disk} appears twice");
            }
        }
        if let Some([below, above]) = stack.windows(2).find(|pair| pair[0] < pair[1]) {
            refuse!(
                "disk {above} lies on the smaller disk {below}: stacks are written bottom to top"
            );
        }
    }
    Ok(Position::new(pegs.into_iter().rev().flatten().collect())?)
}

/// One peg name a disk, largest first, with spaces between only if a name is longer than a letter.
pub fn write(position: &Position, names: &PegNames) -> String {
    let are_letters = names.0.iter().all(|name| name.chars().count() == 1);
    let pegs: Vec<_> = position.pegs().iter().map(|&peg| &names[peg]).collect();
    pegs.join(if are_letters { "" } else { " " })
}

/// The pegs drawn in ASCII, or listed when a drawing would be wider than a terminal.
pub fn picture(position: &Position, names: &PegNames) -> String {
    let stacks = position.stacks();
    if position.disks() > Disks::capped(10) {
        let list = |peg: Peg| format!("{}: {}", &names[peg], runs(&stacks[peg.index()]));
        return Peg::ALL.map(list).join("\n");
    }
    let name_widths = names.0.iter().map(|name| name.chars().count() + 2);
    let width = name_widths.fold(2 * position.disks().count() + 3, usize::max);
    let row = |[a, b, c]: &[String; 3]| {
        let cells = format!("{a:^width$}{b:^width$}{c:^width$}");
        cells.trim_end().to_owned() + "\n"
    };
    let disk = |disk: &Disk| format!("{disk:=^0$}", 2 * disk.index() + 3);
    let tallest = stacks.iter().map(Vec::len).max().unwrap_or(0);
    let mut picture = String::new();
    for level in (0..=tallest).rev() {
        let cell = |stack: &Vec<Disk>| stack.get(level).map_or("|".into(), disk);
        picture += &row(&stacks.each_ref().map(cell));
    }
    picture + &"-".repeat(3 * width) + "\n" + row(&names.0).trim_end()
}

/// `peg A holds disks 4, 1; peg B holds disk 3; peg C is empty`, each stack from the bottom up.
pub fn in_words(position: &Position, names: &PegNames) -> String {
    const MOST_LISTED: usize = 10;
    let stacks = position.stacks();
    let [a, b, c] = Peg::ALL.map(|peg| match &stacks[peg.index()][..] {
        [] => format!("{} is empty", &names[peg]),
        [disk] => format!("{} holds disk {disk}", &names[peg]),
        stack if stack.len() > MOST_LISTED => {
            format!("{} holds disks {}", &names[peg], runs(stack))
        }
        stack => {
            let disks: Vec<_> = stack.iter().map(Disk::to_string).collect();
            format!("{} holds disks {}", &names[peg], disks.join(", "))
        }
    });
    format!("peg {a}; peg {b}; peg {c}")
}

/// A stack from the bottom up, with consecutive disks joined: `64..5 2`.
fn runs(stack: &[Disk]) -> String {
    if stack.is_empty() {
        return "empty".to_owned();
    }
    let numbers: Vec<_> = stack.iter().map(|disk| disk.number()).collect();
    stretches(&numbers, "..").join(" ")
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    #[test]
    fn reads_pegs_letters_and_stacks() {
        for text in [
            "1231",
            "abca",
            "ABCA",
            "1 2 3 1",
            "[[4,1],[3],[2]]",
            "[4, 1] [3] [2]",
        ] {
            assert_eq!(read(text).unwrap().to_string(), "1231", "{text}");
        }
    }

    #[test]
    fn names_the_cause_of_a_refusal() {
        for (text, cause) in [
            ("1241", "'4' is no peg"),
            ("[[1,2],[],[]]", "smaller disk 1"),
            ("[[2],[2],[]]", "twice"),
            ("[[3],[1],[]]", "no disk 3"),
            ("[[1],[2]]", "three stacks"),
        ] {
            assert!(read(text).unwrap_err().0.contains(cause), "{text}");
        }
    }

    #[test]
    fn a_digit_is_never_a_name_in_one_position_and_a_place_in_another() {
        let read =
            |text| read_named(text, &"0,1,2".parse().unwrap()).map(|position| position.to_string());
        assert_eq!(
            [read("122"), read("333")],
            [Ok("233".into()), Ok("333".into())]
        );
        assert!(read("133").unwrap_err().0.contains("0, 1 or 2"));
    }

    #[test]
    fn a_position_is_typed_as_it_is_shown() {
        let names = "left,middle,right".parse().unwrap();
        for text in ["LMM", "l m m", "Left, middle, middle", "122", "ＬＭＭ"] {
            assert_eq!(read_named(text, &names).unwrap().to_string(), "122");
        }
    }

    #[test]
    fn a_large_position_is_listed() {
        let position = read("111111111112213").unwrap();
        assert_eq!(
            picture(&position, &PegNames::default()),
            "1: 15..5 2\n2: 4 3\n3: 1"
        );
    }

    proptest! {
        #![proptest_config(seeded(2000))]

        #[test]
        fn whatever_is_read_prints_and_reads_back(text in "(\\[|\\]|\\],\\[|[0-4abc, ]|99999999999|\\PC){0,12}") {
            if let Ok(position) = read(&text) {
                prop_assert_eq!(read(&position.to_string()), Ok(position));
            }
        }
    }
}
