//! How fast a route plays.

use std::{fmt, str::FromStr, time::Duration};

use crate::{
    puzzle::Step,
    text::{BadInput, number, numeral::Numeral, refuse},
};

/// Thousandths of a move a second, times nanoseconds, in one move.
const ONE_MOVE: u64 = 1_000_000_000_000;
const SECONDS_FOR_A_ROUTE: u64 = 10;

/// Moves a second, exact however large, so that any route can play in a few seconds.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Speed {
    thousandths: Step,
}

/// The part of the next move that has already been waited for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Waited(u64);

impl Waited {
    /// No wait at all, so that pressing play shows a move at once.
    pub const DUE: Self = Self(ONE_MOVE - 1);
}

impl Default for Speed {
    fn default() -> Self {
        Self {
            thousandths: 2000.into(),
        }
    }
}

impl Speed {
    /// The speed that plays a route of `total` moves in about ten seconds.
    fn for_route(total: &Step) -> Self {
        Self {
            thousandths: total.divided(SECONDS_FOR_A_ROUTE).0.times(1000),
        }
    }

    /// The fastest that the keys go on a route of `total` moves.
    pub fn top(total: &Step) -> Self {
        Self::for_route(total).max(Self {
            thousandths: 5000.into(),
        })
    }

    /// The speeds that the keys step through. They spread out so that few presses reach the top.
    pub fn ladder(dave_total: &Step, total: &Step) -> Vec<Self> {
        let slow = [250, 500, 1000, 2000, 5000, 10_000, 20_000, 50_000].map(Step::from);
        let fast =
            [2, 3, 4, 5, 6, 9, 12, 24, 48, 96, 192, 384].map(|zeros| Step::power(10, zeros + 3));
        let top = Self::top(total);
        let rungs = slow
            .into_iter()
            .chain(fast)
            .map(|thousandths| Self { thousandths });
        let mut ladder: Vec<Self> = rungs
            .chain([Self::top(dave_total)])
            .filter(|rung| *rung < top)
            .collect();
        ladder.push(top);
        ladder.sort();
        ladder
    }

    /// The moves that fall due in `elapsed`, and what is left over.
    pub fn moves_in(&self, elapsed: Duration, waited: Waited) -> (Step, Waited) {
        let nanos = u64::try_from(elapsed.as_nanos()).unwrap_or(u64::MAX);
        let (moves, rest) = self
            .thousandths
            .times(nanos)
            .plus(&waited.0.into())
            .divided(ONE_MOVE);
        (moves, Waited(rest))
    }

    /// How long until the next move falls due.
    pub fn wait(&self, waited: Waited) -> Duration {
        let rate = self.thousandths.to_u64().unwrap_or(u64::MAX);
        Duration::from_nanos((ONE_MOVE - waited.0).div_ceil(rate))
    }
}

impl FromStr for Speed {
    type Err = BadInput;

    fn from_str(text: &str) -> Result<Self, BadInput> {
        let thousandths = number::thousandths(text)?;
        if thousandths.is_zero() || thousandths > Step::power(10, 503) {
            refuse!("a speed is 0.001 to 1e500 moves a second");
        }
        Ok(Self { thousandths })
    }
}

impl fmt::Display for Speed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (whole, fraction) = self.thousandths.divided(1000);
        let fraction = format!(".{fraction:03}");
        write!(
            f,
            "{}{}/s",
            Numeral::new(&whole).roughly(),
            fraction.trim_end_matches(['0', '.'])
        )
    }
}
