//! Numbers as people type them: `1,000`, `0xff`, `1e6`, `2^20-1`, `end`, `50%`.

use std::borrow::Cow;

use dashu_int::{IBig, UBig, ops::BitTest};

use super::{BadInput, refuse, safe::quoted};
use crate::puzzle::{Disks, Solver, Step};

/// How large a number may be.
#[derive(Clone, Copy)]
pub struct Scale {
    bits: usize,
    limit: &'static str,
}

/// A little over the size of the largest step there is.
const COMMAND: Scale = Scale {
    bits: 1_600_000,
    limit: "1,000,000 disks, whose last step is 3^1000000-1",
};
/// Much less, so that no key press in a classroom can ask for long work.
pub const SCREEN: Scale = Scale {
    bits: 4000,
    limit: "1,000 disks, whose last step is 3^1000-1",
};
/// Bounds the work that one line can ask for.
const MAX_TERMS: usize = 8;
const GROUP_MARKS: [char; 7] = [',', ' ', '\'', '’', '\u{a0}', '\u{202f}', '\u{2009}'];

#[derive(Clone, Copy)]
enum Flaw {
    Malformed,
    Negative,
    TooLarge(Scale),
    Fraction,
    Dot,
    Comma,
    Spaces,
}

impl Flaw {
    fn explain(self, text: &str) -> BadInput {
        let cause = match self {
            Self::Malformed => "is not a number: write it like 1000, 1,000, 1e6, 0xff or 2^20-1",
            Self::Negative => "is negative: counts start at 0",
            Self::TooLarge(scale) => &format!("is too large: the limit is {}", scale.limit),
            Self::Fraction => "is not a whole number",
            Self::Dot => {
                "is ambiguous: a dot may mark decimals or thousands, so write the digits without it"
            }
            Self::Comma => {
                "is ambiguous: a comma may mark decimals or thousands, and thousands come in threes (1,500)"
            }
            Self::Spaces => {
                "is ambiguous: it may be two numbers or one, and thousands come in threes (1 500)"
            }
        };
        BadInput(format!("{} {cause}", quoted(text)))
    }
}

/// `１，０００` as `1,000`: East Asian keyboards type a full-width twin of each ASCII character.
///
/// Unicode's own folding (NFKC) would do this too, but it would also turn `2⁵` into `25`.
pub fn ascii_width(text: &str) -> Cow<'_, str> {
    const TWIN_OFFSET: u32 = '！' as u32 - '!' as u32;
    if text.is_ascii() {
        return text.into();
    }
    let narrow = |c: char| match c {
        '！'..='～' => char::from_u32(u32::from(c) - TWIN_OFFSET).unwrap_or(c),
        '\u{3000}' => ' ',
        _ => c,
    };
    text.chars().map(narrow).collect()
}

/// A whole number of any size.
pub fn count(text: &str) -> Result<Step, BadInput> {
    COMMAND.count(text)
}

/// A number of disks for a command.
pub fn disks(text: &str) -> Result<Disks, BadInput> {
    match sum(text, None, COMMAND).map(|count| u32::try_from(count).map(Disks::new)) {
        Ok(Ok(Ok(disks))) => Ok(disks),
        Ok(_) | Err(Flaw::TooLarge(_)) => {
            refuse!("{} is too many disks: the limit is 1,000,000", quoted(text))
        }
        Err(flaw) => Err(flaw.explain(text)),
    }
}

/// A place on a solver's route, which may be `end` or a percentage. It may lie past the end.
pub fn place(text: &str, solver: Solver, disks: Disks) -> Result<Step, BadInput> {
    // Lazy, because Earl's total is costly at a million disks and seldom needed.
    COMMAND.place_among(text, || solver.total(disks))
}

impl Scale {
    /// [`count`], within this scale.
    pub fn count(self, text: &str) -> Result<Step, BadInput> {
        sum(text, None, self)
            .map(Step)
            .map_err(|flaw| flaw.explain(text))
    }

    /// A place on any route, given its length.
    pub fn place_among(self, text: &str, total: impl Fn() -> Step) -> Result<Step, BadInput> {
        let total = || total().0;
        let narrow = ascii_width(text);
        let Some(percent) = narrow.trim().strip_suffix('%') else {
            return sum(text, Some(&total), self)
                .map(Step)
                .map_err(|flaw| flaw.explain(text));
        };
        let percentage =
            decimal_fraction(percent.trim()).map(|(digits, places)| (digits, ten_to(places + 2)));
        match percentage {
            Some((share, whole)) if share <= whole => Ok(Step(total() * share / whole)),
            _ => refuse!(
                "{} is not a percentage from 0% to 100%, such as 50% or 12.5%",
                quoted(text)
            ),
        }
    }
}

/// A step that exists on a solver's route.
pub fn step(text: &str, solver: Solver, disks: Disks) -> Result<Step, BadInput> {
    let step = place(text, solver, disks)?;
    solver.check_step(disks, &step)?;
    Ok(step)
}

/// A rate that may have decimals, in thousandths.
pub fn thousandths(text: &str) -> Result<Step, BadInput> {
    let narrow = ascii_width(text);
    match decimal_fraction(narrow.trim()) {
        // `1.000` could be one or a thousand, so `count` is left to refuse it.
        Some((digits, places)) if places != 3 || narrow.trim().starts_with(['0', '.']) => {
            Ok(Step(digits * 1000u16 / ten_to(places)))
        }
        _ => Ok(count(text)?.times(1000)),
    }
}

/// `12.5` as (125, 1).
fn decimal_fraction(text: &str) -> Option<(UBig, usize)> {
    const LONGEST: usize = 1000;
    if text.len() > LONGEST {
        return None;
    }
    let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
    let digits = in_radix(&[whole, fraction].concat(), 10).ok()?;
    Some((digits, fraction.len()))
}

fn ten_to(exponent: usize) -> UBig {
    UBig::from(10u8).pow(exponent)
}

fn sum(text: &str, end: Option<&dyn Fn() -> UBig>, scale: Scale) -> Result<UBig, Flaw> {
    // The screen prints a true minus sign, and spreadsheets write 1E+06.
    let mut text = ascii_width(text)
        .trim()
        .to_ascii_lowercase()
        .replace('−', "-")
        .replace("**", "^");
    if !text.contains("0x") {
        text = text.replace("e+", "e");
        if text.contains("e-") {
            return Err(Flaw::Fraction);
        }
    }
    let text = text.strip_prefix('+').unwrap_or(&text);
    if text
        .strip_prefix('-')
        .is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
    {
        return Err(Flaw::Negative);
    }
    if text.matches(['+', '-', '*']).count() >= MAX_TERMS {
        return Err(Flaw::Malformed);
    }
    let signs = std::iter::once("+").chain(text.matches(['+', '-']));
    let mut total = IBig::ZERO;
    for (sign, term) in signs.zip(text.split(['+', '-'])) {
        let value = match (term.trim(), end) {
            ("end", Some(end)) => end(),
            (term, _) => term.split('*').try_fold(UBig::ONE, |product, factor| {
                bounded(product * power(factor, scale)?, scale)
            })?,
        };
        total = if sign == "-" {
            total - value
        } else {
            total + value
        };
    }
    UBig::try_from(total).map_err(|_| Flaw::Negative)
}

fn bounded(value: UBig, scale: Scale) -> Result<UBig, Flaw> {
    if value.bit_len() > scale.bits {
        Err(Flaw::TooLarge(scale))
    } else {
        Ok(value)
    }
}

fn power(text: &str, scale: Scale) -> Result<UBig, Flaw> {
    match text.split_once('^') {
        Some((base, exponent)) => raise(literal(base, scale)?, &literal(exponent, scale)?, scale),
        None => literal(text, scale),
    }
}

/// Sizes the result before it makes it, so that `2^99999999999` is refused at once.
fn raise(base: UBig, exponent: &UBig, scale: Scale) -> Result<UBig, Flaw> {
    if base <= UBig::ONE {
        return Ok(if exponent.is_zero() { UBig::ONE } else { base });
    }
    let bits_each = base.to_f64().value().log2().min(base.bit_len() as f64);
    match usize::try_from(exponent) {
        Ok(exponent) if bits_each * exponent as f64 <= scale.bits as f64 => Ok(base.pow(exponent)),
        _ => Err(Flaw::TooLarge(scale)),
    }
}

fn literal(text: &str, scale: Scale) -> Result<UBig, Flaw> {
    let text = text.trim();
    for (prefix, radix) in [("0b", 2), ("0o", 8), ("0x", 16)] {
        if let Some(digits) = text.strip_prefix(prefix) {
            return in_radix(&digits.replace(['_', ' '], ""), radix);
        }
    }
    let Some((mantissa, exponent)) = text.split_once('e') else {
        return grouped_decimal(text);
    };
    let (digits, places) = decimal_fraction(mantissa).ok_or(Flaw::Malformed)?;
    let (scaled, divisor) = (
        digits * raise(10u8.into(), &in_radix(exponent, 10)?, scale)?,
        ten_to(places),
    );
    if (&scaled % &divisor).is_zero() {
        Ok(scaled / divisor)
    } else {
        Err(Flaw::Fraction)
    }
}

fn grouped_decimal(text: &str) -> Result<UBig, Flaw> {
    if text.bytes().all(|byte| byte.is_ascii_digit()) {
        return in_radix(text, 10);
    }
    let is_digit = |c: char| c.is_ascii_digit();
    let is_mark = |c: char| c == '.' || c == '_' || GROUP_MARKS.contains(&c);
    if !text.ends_with(is_digit) || !text.chars().all(|c| is_digit(c) || is_mark(c)) {
        return Err(Flaw::Malformed);
    }
    if let Some((whole, after)) = text.rsplit_once('.') {
        // Data tools write a whole number as `20.0`.
        let is_whole = after.bytes().all(|byte| byte == b'0') && !whole.contains('.');
        return match after.len() {
            3 => Err(Flaw::Dot),
            _ if is_whole => grouped_decimal(whole),
            _ => Err(Flaw::Fraction),
        };
    }
    // Groups of two before the last are the Indian way: 1,00,000.
    if let Some((head, last)) = text.rsplit_once(GROUP_MARKS) {
        let mut groups = head.split(GROUP_MARKS);
        let opens_well = groups
            .next()
            .is_some_and(|first| (1..=3).contains(&first.len()) && !first.starts_with('0'));
        if !opens_well || last.len() != 3 || !groups.all(|group| matches!(group.len(), 2 | 3)) {
            return Err(if text.contains(',') {
                Flaw::Comma
            } else {
                Flaw::Spaces
            });
        }
    }
    in_radix(&text.replace(is_mark, ""), 10)
}

fn in_radix(digits: &str, radix: u32) -> Result<UBig, Flaw> {
    if !digits.chars().all(|c| c.is_digit(radix)) {
        return Err(Flaw::Malformed);
    }
    if digits.trim_start_matches('0').len() as f64 * f64::from(radix).log2() > COMMAND.bits as f64 {
        return Err(Flaw::TooLarge(COMMAND));
    }
    UBig::from_str_radix(digits, radix).map_err(|_| Flaw::Malformed)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::{testing::seeded, text::numeral};

    fn on_four_disks(text: &str) -> Result<Step, BadInput> {
        place(text, Solver::Dave, Disks::capped(4))
    }

    #[test]
    fn reads_every_spelling() {
        let thousands = [
            "1000",
            "1,000",
            "1_000",
            "1 000",
            "1\u{a0}000",
            "1e3",
            "1E+03",
            "10**3",
            " +1000 ",
            "1000.0",
            "1,000.00",
            "１０００",
            "１，０００",
        ];
        let others = [
            ("0b101", 5),
            ("0xFF", 255),
            ("0x1e+1", 31),
            ("2^20-1", 1_048_575),
            ("2^4 − 1", 15),
            ("2*3^4", 162),
            ("1.5e3", 1500),
            ("1,00,000", 100_000),
            ("END", 15),
            ("end-1", 14),
            ("50%", 7),
            ("12.5 %", 1),
            ("007", 7),
            ("５０％", 7),
            ("２＾４－１", 15),
        ];
        for (text, value) in thousands.map(|text| (text, 1000)).into_iter().chain(others) {
            assert_eq!(on_four_disks(text), Ok(value.into()), "{text}");
        }
        assert_eq!(thousandths("0.25"), Ok(250.into()));
        assert_eq!(thousandths("０．２５"), Ok(250.into()));
        assert_eq!(thousandths("1,000"), Ok(1_000_000.into()));
    }

    #[test]
    fn names_the_cause_of_a_refusal() {
        for (text, cause) in [
            ("1.000", "ambiguous"),
            ("1,5", "ambiguous"),
            ("0,500", "ambiguous"),
            ("1 2", "ambiguous"),
            ("2.5", "whole"),
            ("1.000.0", "whole"),
            ("1e-3", "whole"),
            ("-1", "negative"),
            ("1-2", "negative"),
            ("", "not a number"),
            ("seven", "not a number"),
            ("2⁵", "not a number"),
            ("１．０００", "ambiguous"),
            ("2^99999999999", "limit"),
            ("1e9999999", "limit"),
            ("101%", "0% to 100%"),
        ] {
            let message = on_four_disks(text).unwrap_err().0;
            assert!(message.contains(cause), "{text}: {message}");
        }
        assert!(disks("1000001").unwrap_err().0.contains("1,000,000"));
        assert!(thousandths("1.000").unwrap_err().0.contains("ambiguous"));
    }

    proptest! {
        #![proptest_config(seeded(2000))]

        #[test]
        fn any_text_gives_a_number_or_a_one_line_message(text in "([0-9]{1,4}|[-+*^e.,_ %]|0x|0b|end|\\PC|\n){0,8}") {
            for result in [on_four_disks(&text), thousandths(&text)] {
                prop_assert!(result.is_ok() || result.is_err_and(|error| !error.0.contains(char::is_control)));
            }
        }

        #[test]
        fn what_the_screen_prints_reads_back(value: u64) {
            prop_assert_eq!(count(&numeral::grouped(&value.into())), Ok(value.into()));
        }
    }
}
