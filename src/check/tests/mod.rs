//! Lists of every kind, made here from the puzzle core, and what `check` has to say of them.

mod crossed;
mod doubts;
mod limits;
mod patterns;
mod reading;
mod verdicts;

use std::io::Read;

use super::*;
use crate::puzzle::{Disks, Move, Peg, Position, Route, Rules, Solver};

const ABC: [&str; 3] = ["A", "B", "C"];
const DIGITS: [&str; 3] = ["1", "2", "3"];

/// Line templates with their peg names. `{n}` counts from 1 and `{i}` from 0, and so do `{d}` and `{z}`.
const WORDINGS: &[(&str, [&str; 3])] = &[
    ("Move disk {d} from rod {f} to rod {t}.", ABC),
    ("take the top ring off {f} and put it on {t}", ABC),
    ("Move a disk from {f} to {t}", ABC),
    ("Move 1 disk from {f} to {t}", DIGITS),
    ("Move disk {d} to {t} from {f}", DIGITS),
    ("Move disk {d} from {f} to {t} using {v}", ABC),
    (
        "Move disk {z} from source {f} to destination {t}",
        ["0", "1", "2"],
    ),
    ("Disk{d}: {f} => {t}", ["peg1", "peg2", "peg3"]),
    ("Mover disco {d} de {f} a {t}", ABC),
    (
        "Déplacer le disque {d} de {f} vers {t}",
        ["départ", "milieu", "arrivée"],
    ),
    (
        "Lege Scheibe {d} von {f} nach {t}",
        ["links", "Mitte", "rechts"],
    ),
    ("Siirrä levy {d} tangosta {f} tankoon {t}", ABC),
    ("Переложить диск {d} со стержня {f} на стержень {t}", DIGITS),
    ("第{n}步：把{d}号盘子从{f}移动到{t}", ABC),
    ("{d}번 원반을 {f}에서 {t}로 이동", ABC),
    ("{d}번 원반을 {f}에서 {t}로 이동", DIGITS),
    ("{d}번 원반을 {f}에서 {t}로 이동", ["하나", "둘", "셋"]),
    ("<{f}> to <{t}>", ["a", "b", "c"]),
    ("Passe o disco {d} da origem {f} para o destino {t}", ABC),
    ("Move disk {d} from {f} to {t}", ["from", "via", "to"]),
    ("Move disk {d} from {f} to {t}", ["1st", "2nd", "3rd"]),
    ("Снять кольцо {d} из {f} в {t}", ["А", "Б", "В"]),
    (
        "Lleva el aro {d} de la pila de {f} a la pila de {t}",
        ["origen", "auxiliar", "destino"],
    ),
    ("<li>{f} -&gt; {t}</li>", ABC),
    ("{f} {t}", DIGITS),
    ("{f}\t{t}", ["0", "1", "2"]),
    ("{f} {t}", ["source", "spare", "target"]),
    ("{f}-{t}", ["x", "y", "z"]),
    ("{f} → {t}", ["Ann", "Bo", "Cy"]),
    ("{t} <- {f}", ABC),
    ("{f} -> {t}", ["O", "A", "D"]),
    ("{f} -> {t}", ["P", "Q", "R"]),
    ("{d} : {f} -> {t}", DIGITS),
    ("{f}->{d}->{t}", ["a", "b", "c"]),
    ("{d},{f},{t}", ["0", "1", "2"]),
    ("[{z}, {f}, {t}]", DIGITS),
    ("{n}. {f} -> {t}", DIGITS),
    ("#{i} disk {d}: {f} to {t}", ABC),
    ("Step {n}: {d} {f} {t}", DIGITS),
    ("| {n} | {d} | {f} | {t} |", ABC),
    ("move({f}, {t}).", ["left", "center", "right"]),
    ("12:00:0{d}.5 INFO Move disk {d} from {f} to {t}", ABC),
    (r#"{"disk": {d}, "dst": "{t}", "src": "{f}"}"#, ABC),
    ("Move disk {d} from {f} to {t}: {s}", ABC),
    ("{f} -> {t}\n{s}", DIGITS),
    ("Move disk {d} from {f} to {t}\n{p}\n", ABC),
];

fn route(solver: Solver, disks: usize) -> Vec<Move> {
    let [from, to] =
        [Peg::Source, Peg::Target].map(|peg| Position::tower(Disks::capped(disks), peg));
    Route::between(&from, &to, solver.rules()).collect()
}

fn lines(moves: &[Move], template: &str, names: [&str; 3]) -> Vec<String> {
    let disks = moves.iter().map(|made| made.disk.number()).max().unwrap();
    let mut position = Position::tower(Disks::capped(disks as usize), Peg::Source);
    let line = |(index, &made): (usize, &Move)| {
        position.apply(made);
        let stacks = position
            .stacks()
            .map(|stack| stack.iter().map(|disk| disk.number()).collect::<Vec<_>>());
        let name = |peg: Peg| names[peg.index()].to_owned();
        let drawing = Peg::ALL
            .map(|peg| format!("{}: {:?}", name(peg), stacks[peg.index()]))
            .join("\n");
        let fields = [
            ("{n}", (index + 1).to_string()),
            ("{i}", index.to_string()),
            ("{d}", made.disk.to_string()),
            ("{z}", made.disk.index().to_string()),
            ("{f}", name(made.from)),
            ("{t}", name(made.to)),
            ("{v}", name(made.from.third(made.to))),
            ("{s}", format!("{stacks:?}")),
            ("{p}", drawing),
        ];
        fields
            .iter()
            .fold(template.to_owned(), |line, (field, value)| {
                line.replace(field, value)
            })
    };
    moves.iter().enumerate().map(line).collect()
}

fn dave(disks: usize, template: &str) -> Vec<String> {
    lines(&route(Solver::Dave, disks), template, ABC)
}

/// All that is said of a list, on one line.
fn said(text: impl AsRef<[u8]>, stated: &Stated) -> String {
    said_of(grade(text.as_ref(), stated))
}

fn said_of(outcome: Result<Grade, Unreadable>) -> String {
    match outcome {
        Ok(grade) => format!(
            "{}: {}. {}",
            grade.verdict.name(),
            grade.summary(),
            grade.details().join(". ")
        ),
        Err(Unreadable { line, cause }) => format!("unreadable: line {line:?}: {cause}"),
    }
}

/// The flags after each `--pattern` that a refusal offers is pasted into a shell.
fn ways_out(refusal: &Unreadable, stated: &Stated) -> Vec<Stated> {
    let pasted = |rest| {
        let (pattern, mut stated) = (shlex::Shlex::new(rest).next().unwrap(), stated.clone());
        stated.given.patterns = pattern.parse::<Patterns>().unwrap().0;
        stated
    };
    refusal
        .cause
        .split("--pattern ")
        .skip(1)
        .map(pasted)
        .collect()
}

#[track_caller]
fn assert_says(text: &str, stated: &Stated, parts: &[&str]) {
    let said = said(text, stated);
    assert!(
        said.starts_with(parts[0]) && parts.iter().all(|part| said.contains(part)),
        "{text}\n{said}"
    );
}

#[track_caller]
fn assert_infers(text: &str, parts: &[&str]) {
    assert_says(text, &Stated::default(), parts);
}

fn on_abc(disks: usize) -> Stated {
    let given = read::Given {
        names: "A,B,C".parse().ok(),
        ..read::Given::default()
    };
    Stated {
        given,
        disks: Some(Disks::capped(disks)),
        ..Stated::default()
    }
}
