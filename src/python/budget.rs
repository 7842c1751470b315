//! What typed code may cost, and why a run stops.

use std::{cell::RefCell, rc::Rc};

use super::value::{Kind, Sequence, Value};

/// A step is about one simple operation. Earl's procedure takes a sixth of these for 1 to 6 disks.
const STEPS: usize = 400_000;
/// All that is ever made counts, even if it is no longer in use.
const BYTES: usize = 2 << 20;
const BYTES_PER_STEP: usize = 16;
/// What the allocator and a counted pointer add to anything that is made.
const OVERHEAD: usize = 48;
/// An item of a list, with the small number that it may point to.
const ITEM: usize = size_of::<Value>() + OVERHEAD;

/// Why a run ended early.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Stop {
    /// Python's own error, such as a `TypeError`, with its message.
    Error(&'static str, String),
    /// Python could go on, with something that we do not have.
    NotOffered(String),
    TooManySteps,
    TooLarge,
}

/// Returns Python's error of this kind, with a formatted message.
macro_rules! raise {
    ($kind:ident, $($message:tt)*) => {
        return Err($crate::python::budget::Stop::Error(stringify!($kind), format!($($message)*)))
    };
}
pub(super) use raise;

/// The time and memory that are left. All the runs that judge one program share one budget.
pub struct Budget {
    steps: usize,
    bytes: usize,
    /// Every list and tuple that was made, for `drop` to empty.
    sequences: Vec<Rc<Sequence>>,
}

impl Default for Budget {
    fn default() -> Self {
        Self {
            steps: STEPS,
            bytes: BYTES,
            sequences: Vec::new(),
        }
    }
}

impl Budget {
    pub(super) fn spend(&mut self, steps: usize) -> Result<(), Stop> {
        self.steps = self.steps.checked_sub(steps).ok_or(Stop::TooManySteps)?;
        Ok(())
    }

    /// Pays for memory before it is taken.
    pub(super) fn reserve(&mut self, bytes: usize) -> Result<(), Stop> {
        self.bytes = self.bytes.checked_sub(bytes).ok_or(Stop::TooLarge)?;
        self.spend(bytes / BYTES_PER_STEP)
    }

    pub(super) fn reserve_items(&mut self, count: usize) -> Result<(), Stop> {
        self.reserve(count.saturating_mul(ITEM))
    }

    /// A list or tuple of the first `count` of `items`, which are not touched until they are paid for.
    pub(super) fn sequence(
        &mut self,
        kind: Kind,
        count: usize,
        items: impl Iterator<Item = Value>,
    ) -> Result<Value, Stop> {
        self.reserve(size_of::<Sequence>() + OVERHEAD)?;
        self.reserve_items(count)?;
        let items = RefCell::new(items.take(count).collect());
        let sequence = Rc::new(Sequence { kind, items });
        self.sequences.push(sequence.clone());
        Ok(Value::Sequence(sequence))
    }

    /// As [`Self::sequence`], for a string.
    pub(super) fn string(
        &mut self,
        count: usize,
        chars: impl Iterator<Item = char>,
    ) -> Result<Value, Stop> {
        self.reserve(OVERHEAD)?;
        self.spend(6)?;
        // Collecting them makes a second copy.
        self.reserve(count.saturating_mul(2 * size_of::<char>()))?;
        Ok(Value::Str(chars.take(count).collect()))
    }

    pub(super) fn text(&mut self, text: &str) -> Result<Value, Stop> {
        self.string(text.len(), text.chars())
    }
}

/// Otherwise a list that holds itself would never be freed, and freeing lists that are nested
/// thousands deep would overflow the stack.
impl Drop for Budget {
    fn drop(&mut self) {
        for sequence in &self.sequences {
            sequence.items.take();
        }
    }
}
