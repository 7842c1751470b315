//! Points, kept in whole hundredths so that they add up exactly.

use std::{fmt, str::FromStr};

use serde::{Serialize, Serializer};

use super::marks::Marks;
use crate::text::{BadInput, number, refuse};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Points {
    hundredths: u64,
}

impl Points {
    pub const ZERO: Self = Self { hundredths: 0 };
    pub const USUAL: Self = Self { hundredths: 1000 };

    pub fn to_f64(self) -> f64 {
        self.hundredths as f64 / 100.0
    }

    /// The score out of these points, or `None` for a submission that was not marked.
    pub fn score(self, marks: &Marks) -> Option<Self> {
        let runs = marks.runs.len();
        (runs > 0).then(|| self.fraction(marks.optimal_runs(), runs))
    }

    /// What each run is worth. Ten points over six runs are 1.67 or 1.66 each, dealt so that all
    /// six make 10 and the optimal ones make the score.
    pub fn shares(self, marks: &Marks) -> Vec<Self> {
        let runs = marks.runs.len();
        let mut order: Vec<_> = (0..runs).collect();
        order.sort_by_key(|&index| !marks.runs[index].is_optimal());
        let mut shares = vec![Self::ZERO; runs];
        for (dealt, index) in order.into_iter().enumerate() {
            shares[index].hundredths =
                self.fraction(dealt + 1, runs).hundredths - self.fraction(dealt, runs).hundredths;
        }
        shares
    }

    /// Rounded to the nearest hundredth, a half going up.
    fn fraction(self, part: usize, whole: usize) -> Self {
        let (part, whole) = (part as u64, whole as u64);
        let hundredths = (2 * self.hundredths * part + whole) / (2 * whole);
        Self { hundredths }
    }
}

impl FromStr for Points {
    type Err = BadInput;

    fn from_str(text: &str) -> Result<Self, BadInput> {
        let decimals = text.trim().split_once('.').map_or(0, |(_, end)| end.len());
        match number::thousandths(text).map(|points| points.to_u64()) {
            Ok(Some(thousandths @ 0..=1_000_000_000)) if decimals <= 2 && thousandths % 10 == 0 => {
                let hundredths = thousandths / 10;
                Ok(Self { hundredths })
            }
            _ => refuse!("give 0 to 1,000,000 points, with at most two decimals"),
        }
    }
}

/// A whole number has no `.0`.
impl Serialize for Points {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.hundredths % 100 {
            0 => serializer.serialize_u64(self.hundredths / 100),
            _ => serializer.serialize_f64(self.to_f64()),
        }
    }
}

/// `10`, `7.5` or `1.67`.
impl fmt::Display for Points {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_f64().fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        grade::marks::{RunMark, RunVerdict},
        puzzle::Disks,
    };

    #[test]
    fn points_are_written_as_typed() {
        for text in ["0", "10", "100", "7.5", "0.05", "1.67"] {
            assert_eq!(text.parse::<Points>().unwrap().to_string(), text);
        }
    }

    #[test]
    fn shares_add_up_to_the_points_and_to_the_score() {
        for hundredths in [0, 1, 100, 750, 1000, 9999] {
            for passed in 0..1 << 7 {
                let run = |index: u32| RunMark {
                    may_be_right: false,
                    disks: Disks::new(index + 1).unwrap(),
                    verdict: [RunVerdict::Illegal, RunVerdict::Optimal][passed >> index & 1],
                    reasons: Vec::new(),
                    cause: None,
                };
                let marks = Marks {
                    runs: (0..7).map(run).collect(),
                    ..Marks::default()
                };
                let points = Points { hundredths };
                let (mut all, mut earned) = (0, 0);
                for (share, run) in points.shares(&marks).iter().zip(&marks.runs) {
                    assert!(share.hundredths.abs_diff(hundredths / 7) <= 1);
                    all += share.hundredths;
                    earned += share.hundredths * u64::from(run.is_optimal());
                }
                assert_eq!(all, hundredths);
                assert_eq!(earned, points.score(&marks).unwrap().hundredths);
            }
        }
    }
}
