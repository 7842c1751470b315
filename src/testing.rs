//! What the unit tests share.

use proptest::test_runner::{Config, RngSeed};

/// The same cases on every run. `PROPTEST_CASES` and `PROPTEST_RNG_SEED` widen the search.
pub fn seeded(cases: u32) -> Config {
    let chosen = Config {
        failure_persistence: None,
        ..Config::default()
    };
    if std::env::var_os("PROPTEST_CASES").is_some() {
        return chosen;
    }
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1883),
        ..chosen
    }
}
