//! The speed of `quiz`.

fn main() {}
