//! Random numbers that are the same on every machine and in every release.
//!
//! A teacher prints the key weeks after the handout, so nothing here may change. That is why it
//! uses only ChaCha's raw output: libraries are free to change how they hash or draw from a range.

use chacha20::{
    ChaCha8Rng,
    rand_core::{Rng, SeedableRng},
};

use crate::puzzle::Step;

pub struct Stream(ChaCha8Rng);

impl Stream {
    /// A stream that depends on these two texts and on nothing else.
    pub fn named(seed: &str, name: &str) -> Self {
        let mut key = [0; 32];
        key[..16].copy_from_slice(&fnv1a(seed).to_le_bytes());
        key[16..].copy_from_slice(&fnv1a(name).to_le_bytes());
        Self(ChaCha8Rng::from_seed(key))
    }

    /// A number below `bound`, which is not zero.
    pub(super) fn below(&mut self, bound: &Step) -> Step {
        // Drawing 32 bits more than the bound has leaves no bias that anyone could measure.
        let enough = bound.times(1 << 32);
        let mut range = Step::ONE;
        let mut drawn = Step::ZERO;
        while range < enough {
            let word = Step::from(u64::from(self.0.next_u32()));
            drawn = drawn.times(1 << 32).plus(&word);
            range = range.times(1 << 32);
        }
        Step(drawn.0 % &bound.0)
    }
}

/// The 128-bit FNV-1a hash of Fowler, Noll and Vo.
pub fn fnv1a(text: &str) -> u128 {
    const OFFSET: u128 = 0x6c62_272e_07bb_0142_62b8_2175_6295_c58d;
    const PRIME: u128 = (1 << 88) + 0x13b;
    text.bytes().fold(OFFSET, |hash, byte| {
        (hash ^ u128::from(byte)).wrapping_mul(PRIME)
    })
}
