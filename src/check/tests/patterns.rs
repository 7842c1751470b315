//! `--pattern`, the pattern that a verdict reports, and the ways out that a refusal offers.

use super::*;

fn with_pattern(pattern: &str) -> Stated {
    let mut stated = Stated::default();
    stated.given.patterns = pattern.parse::<Patterns>().unwrap().0;
    stated
}

#[test]
fn only_the_lines_that_match_are_moves() {
    let text = dave(3, "next {t} -> {f}\n#{n} to {t} goes {z} (was {f}) ok {v}").join("\n");
    let stated = with_pattern("#{step} to {to} goes {disk} (was {from}) {*}");
    assert_says(
        &text,
        &stated,
        &["optimal: 3 disks from A to C", "7 lines matched no pattern"],
    );
    assert_says(
        "A -> C",
        &stated,
        &["unreadable", "no line matches --pattern"],
    );
    let text = "A -> B\nA -> C\nB -> D\nB -> C";
    assert_says(
        text,
        &with_pattern("{from} -> {to}"),
        &["unreadable: line Some(3)", "fourth peg"],
    );
}

#[test]
fn the_reported_pattern_reads_the_list_the_same() {
    for &(template, names) in WORDINGS {
        for (gap, disks) in [("\n", 2), ("\n", 4), (", ", 3)] {
            let text = lines(&route(Solver::Dave, disks), template, names).join(gap);
            let Ok(inferred) = grade(text.as_bytes(), &Stated::default()) else {
                assert_eq!(gap, ", ", "{text}");
                continue;
            };
            let pattern = inferred.pattern.clone().unwrap();
            let expected = format!("optimal: {}", inferred.summary());
            assert_says(&text, &with_pattern(&pattern), &[&expected]);
        }
    }
}

#[test]
fn each_way_out_of_a_refusal_gives_a_verdict() {
    let list = dave(3, "Move disk {d} from {f} to {t}").join("\n");
    let inside = |line: &str| list.replace("Move disk 3", &format!("{line}\nMove disk 3"));
    for (text, verdicts) in [
        (
            inside("Move 2 disks from B to A"),
            &["optimal", "illegal"][..],
        ),
        (inside("l'anneau: B => A"), &["optimal", "illegal"]),
        (inside("Move disk 1 from B to"), &["optimal"]),
        (
            format!("Xyz: A > C\n{}", dave(3, "{f} > {t}").join("\n")),
            &["optimal", "illegal"],
        ),
        (
            format!("Wanted:\n{list}\nGot:\nA > B\nA > C\nA > B"),
            &["optimal", "illegal"],
        ),
        (
            dave(3, "Levy {d} tankoon {t} tangosta {f}").join("\n"),
            &["illegal", "optimal"],
        ),
        (
            "DEBUG A to C\nDEBUG A to B\nDEBUG A to C".into(),
            &["illegal"],
        ),
    ] {
        let stated = Stated::default();
        let refusal = grade(text.as_bytes(), &stated).err().expect(&text);
        let verdict = |stated| grade(text.as_bytes(), &stated).unwrap().verdict.name();
        let found: Vec<_> = ways_out(&refusal, &stated)
            .into_iter()
            .map(verdict)
            .collect();
        assert_eq!(found, verdicts, "{refusal:?}");
    }
}

#[test]
fn one_way_out_plays_every_wording_that_is_in_doubt() {
    let text = "A > C\nA > B\nso C to B\nA > C\nnext, B => A\nB > C\nA > C\nB > A\nA > B";
    let refusal = grade(text.as_bytes(), &on_abc(3)).err().expect(text);
    let widest = ways_out(&refusal, &on_abc(3)).pop().unwrap();
    assert_says(text, &widest, &["illegal", "move 8 on line 8"]);
}
