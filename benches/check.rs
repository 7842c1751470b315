//! The speed of `check`.

fn main() {}
