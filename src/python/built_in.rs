//! The functions that need no `def`, and a list's methods.

use std::{cmp::Ordering, iter::successors, rc::Rc};

use dashu_int::ops::Abs;
use ruff_python_ast::Operator;

use super::{
    budget::{Budget, Stop, raise},
    number, operators,
    value::{Kind, Sequence, Value},
};

#[derive(Clone, Copy, PartialEq, Eq, strum::Display, strum::EnumString, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum BuiltIn {
    Print,
    Len,
    Range,
    Min,
    Max,
    Sum,
    Abs,
    Str,
    Int,
    IsInstance,
    /// These two are there for `isinstance` alone.
    List,
    Tuple,
    /// These two are there for towers alone.
    Carry,
    Allowed,
}

#[derive(Clone, Copy, strum::Display, strum::EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum Method {
    Append,
    Pop,
}

impl BuiltIn {
    pub const fn is_type(self) -> bool {
        matches!(
            self,
            Self::Range | Self::Str | Self::Int | Self::List | Self::Tuple
        )
    }

    /// The machine itself makes the calls that print or touch the board.
    pub fn call(self, arguments: &[Value], budget: &mut Budget) -> Result<Value, Stop> {
        match (self, arguments) {
            (Self::Len, [value]) => match value.length() {
                Some(length) => Ok(Value::int(length)),
                None => raise!(
                    TypeError,
                    "object of type '{}' has no len()",
                    value.type_name()
                ),
            },
            (Self::Range, [stop]) => range([&Value::int(0), stop, &Value::int(1)], budget),
            (Self::Range, [start, stop]) => range([start, stop, &Value::int(1)], budget),
            (Self::Range, [start, stop, step]) => range([start, stop, step], budget),
            (Self::Min | Self::Max, [sequence]) => self.extreme(&sequence.items(budget)?, budget),
            (Self::Min | Self::Max, [_, _, ..]) => self.extreme(arguments, budget),
            (Self::Sum, [sequence]) => sum(sequence, Value::int(0), budget),
            (Self::Sum, [sequence, start]) => sum(sequence, start.clone(), budget),
            (Self::Abs, [value]) => match value.as_int() {
                Some(number) => {
                    number::arithmetic(&number.into_owned().abs(), Operator::Add, &0.into(), budget)
                }
                None => raise!(
                    TypeError,
                    "bad operand type for abs(): '{}'",
                    value.type_name()
                ),
            },
            (Self::Str, [value]) => {
                let text = value.to_text(budget)?;
                budget.text(&text)
            }
            (Self::Int, [value]) => int(value, budget),
            (Self::IsInstance, [value, types]) => {
                is_instance(value, types, budget).map(Value::Bool)
            }
            (Self::List | Self::Tuple, _) => Err(Stop::NotOffered(format!("`{self}(…)`"))),
            (Self::Str | Self::Int, _) => Err(Stop::NotOffered(format!(
                "`{self}` with {} arguments",
                arguments.len()
            ))),
            _ => raise!(
                TypeError,
                "{self}() cannot take {} arguments",
                arguments.len()
            ),
        }
    }

    /// The first of the least or the greatest.
    fn extreme(self, items: &[Value], budget: &mut Budget) -> Result<Value, Stop> {
        let (sign, better) = match self {
            Self::Min => ("<", Ordering::Less),
            _ => (">", Ordering::Greater),
        };
        let Some((mut best, others)) = items.split_first() else {
            raise!(ValueError, "{self}() arg is an empty sequence");
        };
        for item in others {
            if item.order(best, sign, budget)? == better {
                best = item;
            }
        }
        Ok(best.clone())
    }
}

impl Method {
    pub fn call(
        self,
        list: &Rc<Sequence>,
        arguments: &[Value],
        budget: &mut Budget,
    ) -> Result<Value, Stop> {
        let last = Value::int(-1);
        let index = match (self, arguments) {
            (Self::Append, [item]) => {
                append(list, item.clone(), budget)?;
                return Ok(Value::None);
            }
            (Self::Pop, []) => &last,
            (Self::Pop, [index]) => index,
            _ => raise!(
                TypeError,
                "{self}() cannot take {} arguments",
                arguments.len()
            ),
        };
        let length = list.items.borrow().len();
        if length == 0 && index.as_int().is_some() {
            raise!(IndexError, "pop from empty list");
        }
        let place = operators::place(&Value::Sequence(list.clone()), index)?;
        budget.spend((length - place) / 8)?;
        Ok(list.items.borrow_mut().remove(place))
    }
}

pub fn append(list: &Sequence, item: Value, budget: &mut Budget) -> Result<(), Stop> {
    // A list grows by doubling its room.
    budget.reserve_items(2)?;
    list.items.borrow_mut().push(item);
    Ok(())
}

fn range(bounds: [&Value; 3], budget: &mut Budget) -> Result<Value, Stop> {
    let mut numbers = [0; 3];
    for (number, bound) in numbers.iter_mut().zip(bounds) {
        let Some(bound) = bound.as_int() else {
            raise!(
                TypeError,
                "'{}' object cannot be interpreted as an integer",
                bound.type_name()
            );
        };
        *number = isize::try_from(&*bound).map_err(|_| Stop::TooLarge)?;
    }
    let [start, _, step] = numbers;
    if step == 0 {
        raise!(ValueError, "range() arg 3 must not be zero");
    }
    let items = successors(Some(start), |it| it.checked_add(step)).map(Value::int);
    budget.sequence(
        Kind::Range(numbers),
        operators::range_length(numbers),
        items,
    )
}

fn sum(sequence: &Value, mut total: Value, budget: &mut Budget) -> Result<Value, Stop> {
    if let Value::Str(_) = total {
        raise!(TypeError, "sum() can't sum strings");
    }
    for item in sequence.items(budget)? {
        total = operators::binary(&total, Operator::Add, &item, budget)?;
    }
    Ok(total)
}

fn int(value: &Value, budget: &mut Budget) -> Result<Value, Stop> {
    match value {
        Value::Int(_) => Ok(value.clone()),
        Value::Bool(truth) => Ok(Value::int(u8::from(*truth))),
        Value::Str(_) => match number::read(&value.to_text(budget)?, budget)? {
            Some(number) => Ok(number),
            None => raise!(
                ValueError,
                "invalid literal for int(): {}",
                value.repr(budget)?
            ),
        },
        _ => raise!(
            TypeError,
            "int() needs a string or a number, not '{}'",
            value.type_name()
        ),
    }
}

/// `types` is one type, or a tuple of them.
fn is_instance(value: &Value, types: &Value, budget: &mut Budget) -> Result<bool, Stop> {
    let types = match types.type_name() {
        "tuple" => types.items(budget)?,
        _ => vec![types.clone()],
    };
    for class in types {
        match (class, value) {
            (Value::BuiltIn(BuiltIn::Int), Value::Bool(_)) => return Ok(true),
            (Value::BuiltIn(class), _) if class.is_type() => {
                if <&str>::from(class) == value.type_name() {
                    return Ok(true);
                }
            }
            _ => raise!(
                TypeError,
                "isinstance() arg 2 must be a type or a tuple of types"
            ),
        }
    }
    Ok(false)
}
