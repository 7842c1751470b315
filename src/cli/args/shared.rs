//! Flags that several commands take.

use clap::{
    Args,
    builder::{PossibleValuesParser, TypedValueParser},
};

use strum::VariantArray;

use crate::{
    puzzle::{Disks, Rules, Solver},
    text::{BadInput, number, refuse},
};

#[derive(Args)]
pub struct SolverArg {
    /// Whose route
    #[arg(long, default_value = "dave", ignore_case = true, value_parser = one_of(&Solver::BOTH, Solver::key))]
    pub solver: Solver,
}

#[derive(Args)]
pub struct RulesArg {
    /// Between which pegs a disk may move; cyclic is clockwise, from 1 to 2 to 3 to 1
    #[arg(long, default_value = "any", ignore_case = true, value_parser = rules())]
    pub rules: Rules,
}

pub fn rules() -> impl TypedValueParser<Value = Rules> {
    one_of(Rules::VARIANTS, Rules::name)
}

/// Numbers of disks in rising order, each once.
#[derive(Clone)]
pub struct Sizes(pub Vec<Disks>);

impl Sizes {
    /// Reads numbers and ranges with commas between them, like `1-3,8`.
    pub fn read(text: &str, most: Disks) -> Result<Self, BadInput> {
        let most = most.count();
        let size = |text: &str| match number::disks(text.trim()).map(Disks::count) {
            Ok(disks) if (1..=most).contains(&disks) => Ok::<_, BadInput>(disks),
            _ => refuse!("give numbers from 1 to {most}, such as 4, 1-6 or 1-3,8"),
        };
        let mut sizes = Vec::new();
        for part in number::ascii_width(text).split(',') {
            let mut marks = ["..=", "..", "-", "–"].into_iter();
            let ends = marks.find_map(|mark| part.split_once(mark));
            let (first, last) = ends.unwrap_or((part, part));
            let (first, last) = (size(first)?, size(last)?);
            if first > last {
                refuse!("put the smaller number first: {last}-{first}");
            }
            sizes.extend((first..=last).map(Disks::capped));
        }
        sizes.sort();
        sizes.dedup();
        Ok(Self(sizes))
    }
}

/// A choice among values of a lower layer, which knows nothing of clap.
pub fn one_of<T: Copy + Send + Sync + 'static>(
    values: &'static [T],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    let values = values.iter().copied();
    PossibleValuesParser::new(values.clone().map(name)).try_map(move |chosen| {
        let is_chosen = |&value: &T| name(value).eq_ignore_ascii_case(&chosen);
        values.clone().find(is_chosen).ok_or("unknown value")
    })
}

/// A column's name, or a part of one.
pub fn heading(text: &str) -> Result<String, BadInput> {
    if !text.contains(char::is_alphanumeric) {
        refuse!("a heading needs a letter or a digit");
    }
    Ok(text.trim().to_owned())
}
