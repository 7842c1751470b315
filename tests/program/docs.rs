//! Runs every `console` example in the README and the docs.
//!
//! A command must exit with 0, unless the page follows it with `$ echo $?` and its status.

// The examples are written for a Unix shell.
#![cfg(unix)]

use std::{env, fs, path::Path, process::Command};

const HANOI: &str = env!("CARGO_BIN_EXE_hanoi");
const ECHO_STATUS: &str = "echo $?\n";

/// Runs each page's examples in order in a fresh folder, after the shell has read `setup`.
/// What is printed and what is shown both pass through `evened` before they are compared.
fn check_examples(setup: &str, evened: fn(&str) -> String) {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let binaries = Path::new(HANOI).parent().unwrap();
    let path = format!("{}:{}", binaries.display(), env::var("PATH").unwrap());
    let pages = fs::read_dir(root.join("docs"))
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .filter(|page| page.extension().is_some_and(|ending| ending == "md"));
    let mut count = 0;
    let mut differences = String::new();
    for page in pages.chain([root.join("README.md")]) {
        let text = fs::read_to_string(&page).unwrap();
        let folder = tempfile::tempdir().unwrap();
        let blocks = text
            .split("```")
            .filter_map(|block| block.strip_prefix("console"));
        let mut examples = blocks
            .flat_map(|block| block.split("\n$ ").skip(1))
            .peekable();
        while let Some(example) = examples.next() {
            let (line, shown) = example.split_once('\n').unwrap_or((example, ""));
            let echo = examples.next_if(|next| next.starts_with(ECHO_STATUS));
            let status = echo.map_or(0, |echo| echo[ECHO_STATUS.len()..].trim().parse().unwrap());
            let output = Command::new("sh")
                .args(["-c", &format!("exec 2>&1\n{setup}\n{line}")])
                .env("PATH", &path)
                .current_dir(&folder)
                .output()
                .unwrap();
            let printed = String::from_utf8_lossy(&output.stdout);
            count += 1;
            if output.status.code() != Some(status) {
                differences +=
                    &format!("\n{}: {line}\nends with {}", page.display(), output.status);
            }
            if evened(printed.trim_end()) != evened(shown.trim_end()) {
                differences += &format!(
                    "\n{}: {line}\nshows:\n{shown}\nbut prints:\n{printed}",
                    page.display()
                );
            }
        }
    }
    assert!(count > 20);
    assert!(differences.is_empty(), "{differences}");
}

#[test]
fn the_examples_print_what_the_docs_show() {
    check_examples("", str::to_owned);
}

#[test]
#[ignore = "needs Wine, and the Windows build in HANOI_EXE"]
fn under_wine_the_examples_print_the_same() {
    // The examples of `grade` run Unix programs. `windows.rs` grades one for Windows.
    let setup = r#"hanoi() {
        if [ "$1" = grade ]; then command hanoi "$@"; else wine "${HANOI_EXE:?}" "$@"; fi
    }"#;
    // Windows joins a folder and a file with a backslash, which JSON doubles.
    check_examples(setup, |text| text.replace(r"\\", "/").replace('\\', "/"));
}
