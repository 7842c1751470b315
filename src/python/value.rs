//! Python's values: their truth, their order, and how they are written.

use std::{borrow::Cow, cell::RefCell, cmp::Ordering, rc::Rc};

use dashu_int::IBig;

use super::{
    budget::{Budget, Stop, raise},
    built_in::{BuiltIn, Method},
    code::Function,
    number,
};

/// How deep in lists of lists a value is compared or written.
const DEEPEST: usize = 200;

/// Copying one is cheap, whatever its size.
#[derive(Clone)]
pub enum Value {
    None,
    Bool(bool),
    Int(Rc<IBig>),
    Str(Rc<[char]>),
    Sequence(Rc<Sequence>),
    /// With the default values of its last parameters.
    Function(Rc<Function>, Rc<Sequence>),
    BuiltIn(BuiltIn),
    Method(Rc<Sequence>, Method),
}

pub struct Sequence {
    pub kind: Kind,
    pub items: RefCell<Vec<Value>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    List,
    Tuple,
    /// Its start, stop and step. Unlike Python's, it holds its numbers.
    Range([isize; 3]),
}

impl Value {
    pub fn int(number: impl Into<IBig>) -> Self {
        Self::Int(Rc::new(number.into()))
    }

    /// `True` and `False` are numbers too.
    pub fn as_int(&self) -> Option<Cow<'_, IBig>> {
        match self {
            Self::Int(number) => Some(Cow::Borrowed(number)),
            Self::Bool(truth) => Some(Cow::Owned(u8::from(*truth).into())),
            _ => None,
        }
    }

    pub fn as_list(&self) -> Option<&Rc<Sequence>> {
        match self {
            Self::Sequence(sequence) if sequence.kind == Kind::List => Some(sequence),
            _ => None,
        }
    }

    pub fn type_name(&self) -> &'static str {
        match self {
            Self::None => "NoneType",
            Self::Bool(_) => "bool",
            Self::Int(_) => "int",
            Self::Str(_) => "str",
            Self::Sequence(sequence) => match sequence.kind {
                Kind::List => "list",
                Kind::Tuple => "tuple",
                Kind::Range(_) => "range",
            },
            Self::Function(..) => "function",
            Self::BuiltIn(built_in) if built_in.is_type() => "type",
            Self::BuiltIn(_) | Self::Method(..) => "builtin_function_or_method",
        }
    }

    pub fn is_true(&self) -> bool {
        match self {
            Self::None => false,
            Self::Bool(truth) => *truth,
            Self::Int(number) => !number.is_zero(),
            _ => self.length() != Some(0),
        }
    }

    pub fn length(&self) -> Option<usize> {
        match self {
            Self::Str(chars) => Some(chars.len()),
            Self::Sequence(sequence) => Some(sequence.items.borrow().len()),
            _ => None,
        }
    }

    /// What a loop over it gets at this place. None past the end.
    pub fn item(&self, place: usize, budget: &mut Budget) -> Result<Option<Self>, Stop> {
        match self {
            Self::Str(chars) if place >= chars.len() => Ok(None),
            Self::Str(chars) => budget.string(1, chars[place..].iter().copied()).map(Some),
            Self::Sequence(sequence) => Ok(sequence.items.borrow().get(place).cloned()),
            _ => raise!(TypeError, "'{}' object is not iterable", self.type_name()),
        }
    }

    /// All that a loop over it gets.
    pub fn items(&self, budget: &mut Budget) -> Result<Vec<Self>, Stop> {
        budget.reserve_items(self.length().unwrap_or(0))?;
        let mut items = Vec::new();
        while let Some(item) = self.item(items.len(), budget)? {
            items.push(item);
        }
        Ok(items)
    }

    /// Python's `==`, inside `depth` lists.
    pub fn equals(&self, other: &Self, depth: usize, budget: &mut Budget) -> Result<bool, Stop> {
        budget.spend(1 + self.weight())?;
        Ok(match (self, other) {
            (Self::None, Self::None) => true,
            (Self::Str(one), Self::Str(other)) => one == other,
            (Self::Sequence(one), Self::Sequence(other)) if Rc::ptr_eq(one, other) => true,
            (Self::Sequence(one), Self::Sequence(two)) => {
                self.type_name() == other.type_name()
                    && self.length() == other.length()
                    && first_difference(one, two, depth, budget)?.is_none()
            }
            (Self::Function(one, _), Self::Function(other, _)) => Rc::ptr_eq(one, other),
            (Self::BuiltIn(one), Self::BuiltIn(other)) => one == other,
            _ => self.as_int().is_some() && self.as_int() == other.as_int(),
        })
    }

    /// For `<` and its like. `sign` is the one that an error names.
    pub fn order(&self, other: &Self, sign: &str, budget: &mut Budget) -> Result<Ordering, Stop> {
        let (mut left, mut right) = (self.clone(), other.clone());
        // Two lists are in the order of their first items that differ.
        while let (Self::Sequence(one), Self::Sequence(two)) = (&left, &right)
            && matches!(one.kind, Kind::List | Kind::Tuple)
            && one.kind == two.kind
        {
            match first_difference(one, two, 0, budget)? {
                Some(items) => (left, right) = items,
                None => return Ok(left.length().cmp(&right.length())),
            }
        }
        budget.spend(left.weight())?;
        if let (Self::Str(one), Self::Str(other)) = (&left, &right) {
            return Ok(one.cmp(other));
        }
        let (Some(one), Some(other)) = (left.as_int(), right.as_int()) else {
            let (one, other) = (left.type_name(), right.type_name());
            raise!(
                TypeError,
                "'{sign}' not supported between instances of '{one}' and '{other}'"
            );
        };
        Ok(one.cmp(&other))
    }

    /// The extra steps that it takes to go through a long string or number.
    fn weight(&self) -> usize {
        match self {
            Self::Str(chars) => chars.len() / 8,
            Self::Int(number) => number::words(number) / 8,
            _ => 0,
        }
    }

    /// As `print` writes it.
    pub fn to_text(&self, budget: &mut Budget) -> Result<String, Stop> {
        let Self::Str(chars) = self else {
            return self.repr(budget);
        };
        budget.reserve(size_of_val::<[char]>(chars))?;
        budget.spend(2)?;
        Ok(chars.iter().collect())
    }

    /// As Python's prompt writes it: a string has its quotes.
    pub fn repr(&self, budget: &mut Budget) -> Result<String, Stop> {
        let mut text = String::new();
        self.write(&mut text, &mut Vec::new(), budget)?;
        Ok(text)
    }

    /// `open` has the lists that this value is inside.
    fn write(
        &self,
        text: &mut String,
        open: &mut Vec<Rc<Sequence>>,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        budget.spend(2 + open.len() / 8)?;
        let start = text.len();
        match self {
            Self::None => text.push_str("None"),
            Self::Bool(true) => text.push_str("True"),
            Self::Bool(false) => text.push_str("False"),
            Self::Int(number) => text.push_str(&number::digits(number, budget)?),
            Self::Str(chars) => {
                budget.spend(chars.len())?;
                quote(chars, text);
            }
            Self::Sequence(sequence) => return write_sequence(sequence, text, open, budget),
            Self::Function(function, _) => *text += &format!("<function {}>", function.name),
            Self::BuiltIn(name) if name.is_type() => *text += &format!("<class '{name}'>"),
            Self::BuiltIn(name) => *text += &format!("<built-in function {name}>"),
            Self::Method(_, name) => *text += &format!("<built-in method {name} of list object>"),
        }
        budget.reserve(2 * (text.len() - start))
    }
}

fn first_difference(
    one: &Sequence,
    other: &Sequence,
    depth: usize,
    budget: &mut Budget,
) -> Result<Option<(Value, Value)>, Stop> {
    budget.spend(2)?;
    if depth == DEEPEST {
        return Err(Stop::TooLarge);
    }
    for (one, other) in one.items.borrow().iter().zip(other.items.borrow().iter()) {
        if !one.equals(other, depth + 1, budget)? {
            return Ok(Some((one.clone(), other.clone())));
        }
    }
    Ok(None)
}

fn write_sequence(
    sequence: &Rc<Sequence>,
    text: &mut String,
    open: &mut Vec<Rc<Sequence>>,
    budget: &mut Budget,
) -> Result<(), Stop> {
    let items = sequence.items.borrow();
    budget.reserve(16 + 4 * items.len())?;
    let is_inside_itself = open.iter().any(|outer| Rc::ptr_eq(outer, sequence));
    let (start, end) = match sequence.kind {
        Kind::List => ("[", "]"),
        Kind::Tuple if items.len() == 1 && !is_inside_itself => ("(", ",)"),
        Kind::Tuple => ("(", ")"),
        Kind::Range([start, stop, step]) => {
            let range = match step {
                1 => format!("range({start}, {stop})"),
                _ => format!("range({start}, {stop}, {step})"),
            };
            text.push_str(&range);
            return budget.reserve(8 * range.len());
        }
    };
    text.push_str(start);
    if is_inside_itself {
        text.push_str("...");
    } else if open.len() == DEEPEST {
        return Err(Stop::TooLarge);
    } else {
        open.push(sequence.clone());
        for (place, item) in items.iter().enumerate() {
            if place > 0 {
                text.push_str(", ");
            }
            item.write(text, open, budget)?;
        }
        open.pop();
    }
    text.push_str(end);
    Ok(())
}

fn quote(chars: &[char], text: &mut String) {
    let needs_double = chars.contains(&'\'') && !chars.contains(&'"');
    let mark = if needs_double { '"' } else { '\'' };
    text.push(mark);
    for &c in chars {
        match c {
            '\n' | '\r' | '\t' | '\\' => text.extend(c.escape_default()),
            _ if c == mark => text.extend(['\\', c]),
            _ if c.is_control() => {
                let digits = [u32::from(c) / 16, u32::from(c) % 16];
                text.push_str("\\x");
                text.extend(digits.iter().filter_map(|&it| char::from_digit(it, 16)));
            }
            _ => text.push(c),
        }
    }
    text.push(mark);
}
