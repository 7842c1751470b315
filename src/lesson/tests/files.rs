//! A mistake in a teacher's file is named, with its line.

use super::*;

/// `keys` start on line 6.
fn file(version: u8, keys: &str) -> String {
    format!("version = {version}\ntitle = 'T'\n\n[[page]]\ntext = 'Text'\n{keys}")
}

fn assert_mistakes(cases: impl IntoIterator<Item = (String, usize, &'static str)>) {
    let mut faults = String::new();
    for (text, line, cause) in cases {
        let message = read(&text).map_or_else(|it| it.to_string(), |_| "it opens".into());
        if !message.starts_with(&format!("line {line}: ")) || !message.contains(cause) {
            faults += &format!("{text}\n=> {message}\n\n");
        }
    }
    assert!(faults.is_empty(), "{faults}");
}

#[test]
fn a_mistake_is_reported_with_its_line_in_either_version() {
    let cases = [
        ("disks = ", 6, "must be quoted"),
        ("colour = 1", 6, "unknown field `colour`"),
        ("disks = 2\nstep = 4", 7, "2 disks in 3 moves"),
        ("view = 'graph'", 6, "towers, recursion, digits, map"),
        ("view = map", 6, "must be quoted"),
        ("step = 1.5", 6, "whole number"),
        ("step = 2^2", 6, "must be quoted"),
        ("text = 'Again'", 6, "duplicate key"),
        (
            "task = 'Do'\ngoal = { solve = '11' }",
            7,
            "the page has 3 disks",
        ),
        ("task = 'Do'\ngoal = { guess = 1 }", 7, "a goal is one of"),
        ("task = 'Do'\ngoal = 32", 7, "a goal is one of"),
        ("task = 'Do'", 4, "a `task` but no `goal`"),
        ("goal = { number = 7 }", 4, "a `goal` but no `task`"),
        ("pegs = 'L,M,R'", 6, "unknown field `pegs`"),
        (
            "mode = 'match'\nsolver = 'earl'\nstep = 1",
            8,
            "never at step 1",
        ),
        ("hint = “Think”", 6, "not curly ones"),
        ("hint = \"Think”\ndisks = 3", 6, "not curly ones"),
        ("hint = ‘Think’", 6, "not curly ones"),
        ("goal = { move = „1 3“ }", 6, "not curly ones"),
        ("disks\u{a0}= 3", 6, "non-breaking"),
        ("disks = 3\u{202f}", 6, "non-breaking"),
        ("\u{3000}disks = 3", 6, "wide space"),
        ("hint = \"2 \\cdot 3\"", 6, "has no LaTeX"),
        ("hint = \"C:\\Users\"", 6, "to show a backslash"),
    ];
    for version in [1, 2] {
        assert_mistakes(cases.map(|(keys, line, cause)| (file(version, keys), line, cause)));
    }
    assert_mistakes([
        (
            "version = 1\ntitle = 'T'\n[page]".into(),
            3,
            "expected a sequence",
        ),
        ("version = 1\ntitle = 'T'".into(), 2, "no pages"),
        (
            format!("```toml\n{}```", file(2, "")),
            1,
            "delete each line",
        ),
        (
            file(2, "position = 'RML.'").replace("\n\n", "\npegs = 'L,M,R'\n"),
            6,
            "Give L, M or R",
        ),
        (file(2, "").replace("'T'", "' '"), 2, "the title is empty"),
        (r"{\rtf1\ansi version = 2}".into(), 1, "plain text"),
        ("title = 'T'".into(), 1, "starts with `version = 2`"),
        ("\nversion = 3\nnovelty = true".into(), 2, "`version = 2`"),
    ]);
}

#[test]
fn a_mistake_in_the_keys_of_version_2_is_reported_with_its_line() {
    let wide_code = format!("code = '{}'", "x".repeat(75));
    let long_code = format!("code = '''{}'''", "x\n".repeat(20));
    let cases = [
        ("hide = ['answer']", 6, "status, views, board, move"),
        ("disks = [3, 5]", 6, "Only `fresh` takes a range"),
        ("position = 'BBB'", 6, "Dave never has this position"),
        (
            "task = 'Do'\ngoal = { position = 'CB' }",
            7,
            "the page has 3 disks",
        ),
        ("pressed = 'sx'", 6, "the keys s and o"),
        (
            "step = 2\ngoal = { fresh = 'move' }",
            4,
            "sets the board itself",
        ),
        ("hint = \"a\\nb\"", 6, "no LaTeX or line breaks"),
        (
            "task = 'Do'\ngoal = { solve = 'AAA' }\nrules = 'cyclic'\nlimit = 20",
            9,
            "the fewest moves are 21",
        ),
        ("limit = 7", 4, "`limit` goes with"),
        (
            "task = 'Do'\ngoal = { solve = 'AAA' }\nlimit = 6",
            8,
            "the fewest moves are 7",
        ),
        (
            "task = 'Do'\ngoal = { choice = 1 }",
            4,
            "`choices` and a goal",
        ),
        (
            "task = 'Do'\nchoices = ['a', 'b']\ngoal = { choice = 3 }",
            8,
            "from 1 to 2",
        ),
        (
            "task = 'Do'\ngoal = { number = 7 }\nreplies.7 = 'No'",
            8,
            "is the right answer",
        ),
        (
            "task = 'Do'\ngoal = { peg = 'B' }\nreplies.D = 'No'",
            8,
            "is not a peg",
        ),
        (
            "task = 'Do'\ngoal = { peg = 'B' }\nreplies = 'No'",
            8,
            "expected a map",
        ),
        ("task = 'Do'\ngoal = { press = 'ooooo' }", 7, "has ended"),
        ("goal = { fresh = 'riddle' }", 6, "count, call, move"),
        ("goal = { fresh = 'count' }", 6, "give a range"),
        ("goal = { blanks = 'move' }", 6, "as `step`"),
        ("goal = { blanks = 'call' }", 6, "no columns"),
        ("disks = 13\ngoal = { blanks = 'state' }", 7, "at most 12"),
        (&wide_code, 6, "74 columns"),
        (&long_code, 4, "make it two pages"),
    ];
    assert_mistakes(cases.map(|(keys, line, cause)| (file(2, keys), line, cause)));
}

#[test]
fn a_file_means_the_same_however_it_was_typed_or_saved() {
    for version in [1, 2] {
        let plain = file(version, "view = 'map'\ndisks = 4");
        for variant in [
            plain.replace('\n', "\r"),
            plain.replace('\n', "\r\n"),
            plain.replace("map", "Ｍａｐ"),
            plain.replace(&format!("= {version}"), &format!("= '{version}'")),
        ] {
            let pages = |text| read(text).unwrap().pages;
            assert_eq!(pages(&variant), pages(&plain), "{variant}");
        }
    }
}

#[test]
fn no_backslash_is_swallowed() {
    let hint = |text: &str| read(text).unwrap().pages[0].hint.clone();
    for command in ["times", "frac", "binom", "neq", "rightarrow", "ell", "to"] {
        let typed = format!("2 \\{command} 3");
        let keys = format!("hint = \"\"\"\n{typed}\"\"\"");
        assert_mistakes([(file(2, &keys), 7, "would not be shown as typed")]);
        assert_eq!(hint(&file(1, &keys)), typed);
        assert_eq!(hint(&file(2, &format!("hint = '{typed}'"))), typed);
    }
    assert_eq!(
        hint(&file(1, r#"hint = "one\ntwo\tthree""#)),
        "one two three"
    );
    assert_eq!(
        hint(&file(1, r#"hint = "a move,\ne.g. 1 3""#)),
        "a move, e.g. 1 3"
    );
    let full = format!("hint = \"{} 2 \\times\"", "x".repeat(132));
    assert!(hint(&file(1, &full)).ends_with("2 \\times"));
    let meant = "hint = \"\"\"\\\"2\\u00d73\\\" \\\\ “a”\u{a0}b \\\n c\"\"\" # it’s 1,024";
    assert_eq!(hint(&file(2, meant)), "\"2×3\" \\ “a” b c");
}

#[test]
fn lesson_text_cannot_hold_control_codes() {
    let text = "version = 2\ntitle = \"a\\u001b]0;b\\u0007\"\n[[page]]\n\
                text = \"c\\u009b2J\"\ncode = \"\\u001b[2J\"";
    let lesson = read(text).unwrap();
    assert_eq!(lesson.title, "a?]0;b?");
    assert_eq!(lesson.pages[0].text, "c?2J");
    assert_eq!(lesson.pages[0].code, ["?[2J"]);
}

#[test]
fn a_file_cut_off_anywhere_gets_an_answer_and_no_panic() {
    let whole = include_str!("../../../tests/stored/lessons_v2/every_key.toml");
    let cuts = whole.char_indices().map(|(end, _)| read(&whole[..end]));
    let messages = cuts.filter_map(Result::err).map(|it| it.to_string());
    assert!(
        messages
            .inspect(|it| assert!(it.starts_with("line ")))
            .count()
            > 100
    );
}
