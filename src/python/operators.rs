//! What Python's signs and square brackets do.

use std::iter::repeat_n;

use dashu_int::IBig;
use ruff_python_ast::{CmpOp, Operator, UnaryOp};

use super::{
    budget::{Budget, Stop, raise},
    number,
    value::{Kind, Value},
};

pub fn unary(operator: UnaryOp, operand: &Value, budget: &mut Budget) -> Result<Value, Stop> {
    let operator = match operator {
        UnaryOp::Not => return Ok(Value::Bool(!operand.is_true())),
        UnaryOp::USub => Operator::Sub,
        UnaryOp::UAdd | UnaryOp::Invert => Operator::Add,
    };
    let Some(number) = operand.as_int() else {
        let name = operand.type_name();
        raise!(TypeError, "bad operand type for unary {operator}: '{name}'");
    };
    number::arithmetic(&IBig::ZERO, operator, &number, budget)
}

pub fn binary(
    left: &Value,
    operator: Operator,
    right: &Value,
    budget: &mut Budget,
) -> Result<Value, Stop> {
    let (one, other) = (left.type_name(), right.type_name());
    let is_joinable = |name| matches!(name, "str" | "list" | "tuple");
    match (left.as_int(), operator, right.as_int()) {
        (Some(left), _, Some(right)) => number::arithmetic(&left, operator, &right, budget),
        (_, Operator::Add, _) if is_joinable(one) => joined(left, right, budget),
        (_, Operator::Mult, Some(times)) if is_joinable(one) => repeated(left, &times, budget),
        (Some(times), Operator::Mult, _) if is_joinable(other) => repeated(right, &times, budget),
        (_, Operator::Mod, _) if one == "str" => {
            Err(Stop::NotOffered("Formatting a string with %".into()))
        }
        _ => raise!(
            TypeError,
            "unsupported operand type(s) for {operator}: '{one}' and '{other}'"
        ),
    }
}

/// `+=` and its like. They change a list itself, so all who share it see that.
pub fn in_place(
    left: &Value,
    operator: Operator,
    right: &Value,
    budget: &mut Budget,
) -> Result<Value, Stop> {
    let Some(list) = left.as_list() else {
        return binary(left, operator, right, budget);
    };
    if operator == Operator::Add {
        let added = right.items(budget)?;
        budget.reserve_items(added.len())?;
        list.items.borrow_mut().extend(added);
    } else {
        let items = binary(left, operator, right, budget)?.items(budget)?;
        list.items.replace(items);
    }
    Ok(left.clone())
}

fn joined(left: &Value, right: &Value, budget: &mut Budget) -> Result<Value, Stop> {
    match (left, right) {
        (Value::Str(one), Value::Str(other)) => {
            budget.string(one.len() + other.len(), one.iter().chain(&**other).copied())
        }
        (Value::Sequence(one), Value::Sequence(other)) if one.kind == other.kind => {
            let (first, second) = (one.items.borrow(), other.items.borrow());
            let items = first.iter().chain(&*second).cloned();
            budget.sequence(one.kind, first.len() + second.len(), items)
        }
        _ => {
            let (one, other) = (left.type_name(), right.type_name());
            raise!(
                TypeError,
                "can only concatenate {one} (not \"{other}\") to {one}"
            )
        }
    }
}

fn repeated(value: &Value, times: &IBig, budget: &mut Budget) -> Result<Value, Stop> {
    let times = isize::try_from(times).map_err(|_| Stop::TooLarge)?;
    let (times, length) = (times.max(0).unsigned_abs(), value.length().unwrap_or(0));
    let places = repeat_n(0..length, times).flatten();
    picked(value, length.saturating_mul(times), places, budget)
}

/// A string, list or tuple of the same type as `value`, with its items at so many places.
fn picked(
    value: &Value,
    count: usize,
    places: impl Iterator<Item = usize>,
    budget: &mut Budget,
) -> Result<Value, Stop> {
    match value {
        Value::Str(chars) => budget.string(count, places.map(|place| chars[place])),
        Value::Sequence(sequence) if matches!(sequence.kind, Kind::List | Kind::Tuple) => {
            let items = sequence.items.borrow();
            budget.sequence(sequence.kind, count, places.map(|it| items[it].clone()))
        }
        _ => Err(Stop::NotOffered("A slice of a range".into())),
    }
}

pub fn compare(
    left: &Value,
    operator: CmpOp,
    right: &Value,
    budget: &mut Budget,
) -> Result<bool, Stop> {
    let sign = operator.as_str();
    // Only `None`, `True` and `False` may follow `is`.
    let is_same_type = || left.type_name() == right.type_name();
    Ok(match operator {
        CmpOp::Eq => left.equals(right, 0, budget)?,
        CmpOp::NotEq => !left.equals(right, 0, budget)?,
        CmpOp::Lt => left.order(right, sign, budget)?.is_lt(),
        CmpOp::LtE => left.order(right, sign, budget)?.is_le(),
        CmpOp::Gt => left.order(right, sign, budget)?.is_gt(),
        CmpOp::GtE => left.order(right, sign, budget)?.is_ge(),
        CmpOp::Is => is_same_type() && left.equals(right, 0, budget)?,
        CmpOp::IsNot => !(is_same_type() && left.equals(right, 0, budget)?),
        CmpOp::In => contains(right, left, budget)?,
        CmpOp::NotIn => !contains(right, left, budget)?,
    })
}

fn contains(whole: &Value, part: &Value, budget: &mut Budget) -> Result<bool, Stop> {
    match (whole, part) {
        (Value::Str(_), Value::Str(_)) => {
            Ok(whole.to_text(budget)?.contains(&part.to_text(budget)?))
        }
        (Value::Str(_), _) => {
            let name = part.type_name();
            raise!(
                TypeError,
                "'in <string>' requires string as left operand, not {name}"
            )
        }
        (Value::Sequence(sequence), _) => {
            for item in sequence.items.borrow().iter() {
                if item.equals(part, 0, budget)? {
                    return Ok(true);
                }
            }
            Ok(false)
        }
        _ => raise!(
            TypeError,
            "argument of type '{}' is not iterable",
            whole.type_name()
        ),
    }
}

fn length_to_index(value: &Value) -> Result<usize, Stop> {
    match value.length() {
        Some(length) => Ok(length),
        None => raise!(
            TypeError,
            "'{}' object is not subscriptable",
            value.type_name()
        ),
    }
}

/// The place in `value` that an index means. A negative one counts from the end.
pub fn place(value: &Value, index: &Value) -> Result<usize, Stop> {
    let length = length_to_index(value)?;
    let name = match value {
        Value::Str(_) => "string",
        _ => value.type_name(),
    };
    let Some(number) = index.as_int() else {
        raise!(
            TypeError,
            "{name} indices must be integers, not {}",
            index.type_name()
        );
    };
    let number = number::clamped(&number);
    let place = usize::try_from(number).map_or(length.checked_add_signed(number), Some);
    match place {
        Some(place) if place < length => Ok(place),
        _ => raise!(IndexError, "{name} index out of range"),
    }
}

pub fn set_item(value: &Value, index: &Value, item: Value) -> Result<(), Stop> {
    let Some(list) = value.as_list() else {
        raise!(
            TypeError,
            "'{}' object does not support item assignment",
            value.type_name()
        );
    };
    let place = place(value, index)?;
    list.items.borrow_mut()[place] = item;
    Ok(())
}

/// `value[start:stop:step]`, where a bound that was left out is `None`.
pub fn slice(value: &Value, bounds: &[Value; 3], budget: &mut Budget) -> Result<Value, Stop> {
    let length = length_to_index(value)?.cast_signed();
    let read = |bound: &Value| match (bound, bound.as_int()) {
        (Value::None, _) => Ok(None),
        (_, Some(number)) => Ok(Some(number::clamped(&number))),
        (_, None) => raise!(TypeError, "slice indices must be integers or None"),
    };
    let step = read(&bounds[2])?.unwrap_or(1);
    if step == 0 {
        raise!(ValueError, "slice step cannot be zero");
    }
    // Backwards, a slice can stop before the first item.
    let (first, end) = if step > 0 {
        (0, length)
    } else {
        (length - 1, -1)
    };
    let within = |bound: isize| {
        let place = if bound < 0 { bound + length } else { bound };
        place.clamp(first.min(end), first.max(end))
    };
    let start = read(&bounds[0])?.map_or(first, within);
    let stop = read(&bounds[1])?.map_or(end, within);
    let places = (0..).map(|nth| (start + nth * step).unsigned_abs());
    picked(value, range_length([start, stop, step]), places, budget)
}

/// The step is not 0.
pub fn range_length([start, stop, step]: [isize; 3]) -> usize {
    if (stop > start) != (step > 0) {
        return 0;
    }
    start.abs_diff(stop).div_ceil(step.unsigned_abs())
}
