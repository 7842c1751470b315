//! Whole numbers, exact up to a size that is checked before they are made.

use dashu_int::{
    IBig,
    ops::{BitTest, DivRem},
};
use ruff_python_ast::Operator;

use super::{
    budget::{Budget, Stop, raise},
    value::Value,
};

/// About 3,000 digits. Earl's count of moves for 1,000 disks has 478.
const MOST_BITS: usize = 10_000;

/// How many machine words it has, beyond the first.
pub fn words(number: &IBig) -> usize {
    number.bit_len() / 64
}

/// Pays for a result of this size, as if it came from a long multiplication.
fn afford(bits: usize, budget: &mut Budget) -> Result<(), Stop> {
    if bits > MOST_BITS {
        return Err(Stop::TooLarge);
    }
    let words = bits / 64;
    budget.reserve(16 * words)?;
    budget.spend(4 + 4 * words + words * words / 4)
}

pub fn arithmetic(
    left: &IBig,
    operator: Operator,
    right: &IBig,
    budget: &mut Budget,
) -> Result<Value, Stop> {
    let bits = match operator {
        Operator::Pow => return power(left, right, budget),
        Operator::Mult => left.bit_len() + right.bit_len(),
        _ => left.bit_len().max(right.bit_len()) + 1,
    };
    afford(bits, budget)?;
    Ok(Value::int(match operator {
        Operator::Add => left + right,
        Operator::Sub => left - right,
        Operator::Mult => left * right,
        Operator::FloorDiv => divide(left, right)?.0,
        _ => divide(left, right)?.1,
    }))
}

/// Python rounds a quotient down, so a remainder has the sign of the divisor.
fn divide(left: &IBig, right: &IBig) -> Result<(IBig, IBig), Stop> {
    if right.is_zero() {
        raise!(ZeroDivisionError, "integer division or modulo by zero");
    }
    let (quotient, remainder) = left.div_rem(right);
    if !remainder.is_zero() && remainder.sign() != right.sign() {
        return Ok((quotient - 1, remainder + right));
    }
    Ok((quotient, remainder))
}

fn power(base: &IBig, exponent: &IBig, budget: &mut Budget) -> Result<Value, Stop> {
    if *exponent < IBig::ZERO && base.is_zero() {
        raise!(ZeroDivisionError, "0 cannot be raised to a negative power");
    } else if *exponent < IBig::ZERO {
        return Err(Stop::NotOffered("A negative power".into()));
    }
    let exponent = match usize::try_from(exponent) {
        Ok(0) => 0,
        // The powers of 0, 1 and -1 repeat, so those can have any exponent.
        _ if (IBig::NEG_ONE..=IBig::ONE).contains(base) => 2 - usize::from(exponent.bit(0)),
        Ok(exponent) => exponent,
        Err(_) => return Err(Stop::TooLarge),
    };
    afford(exponent.saturating_mul(base.bit_len().max(1)), budget)?;
    budget.spend(8)?;
    Ok(Value::int(base.pow(exponent)))
}

pub fn digits(number: &IBig, budget: &mut Budget) -> Result<String, Stop> {
    let words = words(number);
    budget.spend(4 + 16 * words + words * words / 2)?;
    Ok(number.to_string())
}

/// The number that `int` makes of some text. An underscore may stand between two digits.
pub fn read(text: &str, budget: &mut Budget) -> Result<Option<Value>, Stop> {
    let text = text.trim();
    let digits = text.strip_prefix(['+', '-']).unwrap_or(text);
    let is_group = |it: &str| !it.is_empty() && it.bytes().all(|digit| digit.is_ascii_digit());
    if !digits.split('_').all(is_group) {
        return Ok(None);
    }
    afford(digits.len() * 10 / 3, budget)?;
    Ok(text.parse::<IBig>().ok().map(Value::int))
}

/// As an index. One that is too large for any list becomes the largest that there is.
pub fn clamped(number: &IBig) -> isize {
    match isize::try_from(number) {
        Ok(number) => number.max(-isize::MAX),
        Err(_) if *number < IBig::ZERO => -isize::MAX,
        Err(_) => isize::MAX,
    }
}
