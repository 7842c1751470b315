//! These need Python, so `.ci/peers` runs them.

mod spoiling;

use std::fs;

use super::*;

/// A test program is not `hanoi`, so it cannot confine what it runs.
fn sandbox() -> Sandbox {
    Sandbox::new(&[], true).unwrap()
}

fn record_in(sandbox: &Sandbox, source: &str, request: &Request) -> Result<Recording, BadInput> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("my.py");
    fs::write(&path, source).unwrap();
    record(&path, request, sandbox)
}
