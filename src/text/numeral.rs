//! Numbers and spans of time, written to be read at a glance.

use crate::puzzle::Step;

/// `16,418`.
pub fn grouped(number: &Step) -> String {
    Numeral::new(number).grouped()
}

/// `16,418`. A number too long to read is given by its two ends and its length.
pub fn brief(number: &Step) -> String {
    Numeral::new(number).within(41)
}

/// `1 move`, `1,023 moves`.
pub fn counted(number: impl Into<Step>, noun: &str) -> String {
    let number = number.into();
    format!("{} {noun}{}", brief(&number), plural(&number))
}

/// `1 move`, `1023 moves`: every digit however many, unlike [`counted`], for a command's answer.
pub fn moves_in_full(count: &Step) -> String {
    format!("{count} move{}", plural(count))
}

pub fn plural(count: &Step) -> &'static str {
    if *count == Step::ONE { "" } else { "s" }
}

/// The numbers, with three or more in a row as their two ends: `1`, `2`, `4-6`.
pub fn stretches(numbers: &[u32], dash: &str) -> Vec<String> {
    let stretches = numbers.chunk_by(|one, next| one.abs_diff(*next) == 1);
    let parts = stretches.flat_map(|stretch| match stretch {
        [first, _, .., last] => vec![format!("{first}{dash}{last}")],
        few => few.iter().map(u32::to_string).collect(),
    });
    parts.collect()
}

/// A number's digits, converted once and then written at any width.
pub struct Numeral(String);

impl Numeral {
    pub fn new(number: &Step) -> Self {
        Self(number.to_string())
    }

    pub const fn digits(&self) -> usize {
        self.0.len()
    }

    pub const fn grouped_width(&self) -> usize {
        self.digits() + (self.digits() - 1) / 3
    }

    fn grouped(&self) -> String {
        let groups = self.0.as_bytes().rchunks(3).rev();
        Vec::from_iter(groups.map(String::from_utf8_lossy)).join(",")
    }

    /// Grouped if that fits, else bare, else its two ends and its length: `1071…9375 (302 digits)`.
    pub fn within(&self, width: usize) -> String {
        let digits = self.digits();
        let length = format!(" ({digits} digits)");
        let kept = (width.saturating_sub(length.len() + 1) / 2).clamp(2, 20);
        if self.grouped_width() <= width {
            self.grouped()
        } else if digits <= width.max(2 * kept + length.len() + 1) {
            self.0.clone()
        } else {
            format!("{}…{}{length}", &self.0[..kept], &self.0[digits - kept..])
        }
    }

    /// In words up to the trillions, then as a power of ten: `585 billion`, `1.0×10^23`.
    pub fn roughly(&self) -> String {
        let digits = self.digits();
        let Some(millions) = digits.checked_sub(7) else {
            return self.grouped();
        };
        match ["million", "billion", "trillion"].get(millions / 3) {
            Some(name) if millions % 3 == 0 => format!("{}.{} {name}", &self.0[..1], &self.0[1..2]),
            Some(name) => format!("{} {name}", &self.0[..=millions % 3]),
            None => format!("{}.{}×10^{}", &self.0[..1], &self.0[1..2], digits - 1),
        }
    }
}

/// A number of seconds in the largest unit that it holds twice, rounded down.
pub fn span(seconds: &Step) -> String {
    let units = [
        (31_557_600, "years"),
        (86_400, "days"),
        (3600, "hours"),
        (60, "minutes"),
    ];
    for (length, name) in units {
        if *seconds >= Step::from(2 * length) {
            let (count, _) = seconds.divided(length);
            return format!("{} {name}", Numeral::new(&count).roughly());
        }
    }
    counted(seconds.clone(), "second")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_gives_up_its_commas_before_its_digits() {
        let numeral = Numeral::new(&Step::power(2, 100));
        assert_eq!(
            numeral.within(41),
            "1,267,650,600,228,229,401,496,703,205,376"
        );
        assert_eq!(numeral.within(31), "1267650600228229401496703205376");
        assert_eq!(numeral.within(21), "1267…5376 (31 digits)");
    }

    #[test]
    fn spans_use_a_fitting_unit() {
        let spans = [1, 119, 1023, 1 << 32, u64::MAX].map(|seconds| span(&seconds.into()));
        assert_eq!(
            spans,
            [
                "1 second",
                "119 seconds",
                "17 minutes",
                "136 years",
                "584 billion years"
            ]
        );
    }
}
