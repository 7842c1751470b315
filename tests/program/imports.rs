//! Imports run down the table in the doc comment of `src/lib.rs`. A new module needs only its row.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::Path,
};

use walkdir::WalkDir;

/// The files of `src/` that are in no row.
const OUTSIDE_THE_TABLE: [&str; 3] = ["lib", "main", "testing"];

/// Each module's row, counted from the top.
fn rows(lib: &str) -> BTreeMap<&str, usize> {
    let mut rows = BTreeMap::new();
    let table = lib.lines().filter_map(|line| line.strip_prefix("//! |"));
    for (row, cells) in table.enumerate() {
        let modules = cells.split('|').next().unwrap();
        let in_backticks = modules.split('`').skip(1).step_by(2);
        rows.extend(in_backticks.map(|module| (module, row)));
    }
    rows
}

/// The first name of each path from `crate::`, outside comments and the file's own tests.
fn imports(source: &str) -> BTreeSet<String> {
    let source = source.split("#[cfg(test)]\nmod tests {").next().unwrap();
    let lines = source.lines().map(str::trim_start);
    let code: String = lines.filter(|line| !line.starts_with("//")).collect();
    let mut names = BTreeSet::new();
    for path in code.split("crate::").skip(1) {
        let mut starts = vec![0];
        let mut depth = 0;
        for (at, c) in path.char_indices() {
            match c {
                '{' => depth += 1,
                '}' => depth -= 1,
                _ => {}
            }
            if depth == 0 {
                break;
            }
            if depth == 1 && matches!(c, '{' | ',') {
                starts.push(at + 1);
            }
        }
        for start in starts {
            let name = path[start..].trim_start().chars();
            names.insert(
                name.take_while(|&c| c.is_alphanumeric() || c == '_')
                    .collect(),
            );
        }
    }
    names.remove("");
    names
}

#[test]
fn imports_are_found_in_groups_and_in_paths() {
    let source = "use crate::{a::{x, y}, b};\n// crate::c\nfn f() { crate::d::g(e, h) }";
    assert_eq!(Vec::from_iter(imports(source)), ["a", "b", "d"]);
}

#[test]
fn imports_run_down_the_table() {
    let src = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let rows = rows(include_str!("../../src/lib.rs"));
    let mut arrows = BTreeMap::new();
    for entry in WalkDir::new(&src) {
        let path = entry.unwrap().into_path();
        let name = path.strip_prefix(&src).unwrap().with_extension("");
        let is_source = path.extension().is_some_and(|ending| ending == "rs");
        if !is_source || name.iter().any(|part| part == "tests") {
            continue;
        }
        let module = name.iter().next().unwrap().to_str().unwrap();
        if OUTSIDE_THE_TABLE.contains(&module) {
            continue;
        }
        assert!(rows.contains_key(module), "{module} needs a row in lib.rs");
        for imported in imports(&fs::read_to_string(&path).unwrap()) {
            if imported != module && rows.contains_key(imported.as_str()) {
                arrows.insert((module.to_owned(), imported), path.clone());
            }
        }
    }
    assert!(arrows.len() > rows.len());
    for ((module, imported), path) in &arrows {
        // Within a row, one module may import another, but not both ways.
        let is_mutual = arrows.contains_key(&(imported.clone(), module.clone()));
        let is_upward = rows[imported.as_str()] < rows[module.as_str()];
        assert!(
            !is_upward && !is_mutual,
            "{} imports {imported}",
            path.display()
        );
    }
}
