//! A server on loopback, with its files in a folder of its own.

#![allow(dead_code, reason = "each user needs a part")]

use std::path::Path;

use super::{
    pty::Pty,
    student::{CODE, port_in},
};

/// Starts `hanoi serve` on a free port, and gives its terminal and that port. It keeps results
/// and a gradebook, unless the flags name the results.
pub fn serve(folder: &Path, flags: &str) -> (Pty, u16) {
    let files = ["key", "results.csv", "gradebook.csv"];
    let [key, results, gradebook] = files.map(|name| folder.join(name).display().to_string());
    let mut args = vec!["serve", "--listen", "127.0.0.1:0", "--host-key", &key];
    if !flags.contains("--results") {
        args.extend(["--results", &results, "--gradebook", &gradebook]);
    }
    args.extend(flags.split_whitespace());
    if !flags.contains("--open") {
        args.extend(["--code", CODE]);
    }
    let mut teacher = Pty::spawn(env!("CARGO_BIN_EXE_hanoi"), &args);
    let port = port_in(&teacher.sees("Only this machine").screen().contents());
    (teacher, port)
}
