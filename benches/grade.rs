//! The speed of `grade`.

fn main() {}
