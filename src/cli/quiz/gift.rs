//! A question bank in GIFT, the text format that Moodle imports.
//!
//! Every question is of Moodle's type "short answer", even one about a number: a "numerical"
//! answer is a float, so Moodle would take 2^64 for 2^64 − 1.

use std::{
    collections::{BTreeMap, HashSet},
    io::{self, Write},
};

use super::{
    class::Class,
    wording::{code_of, rules},
};
use crate::{
    puzzle::Tower,
    question::{Answer, Form, Question},
    text::{numeral::grouped, pegs::PegNames},
};

pub fn write(out: &mut impl Write, class: &Class, names: &PegNames) -> io::Result<()> {
    let mut by_kind = BTreeMap::<_, Vec<_>>::new();
    // Moodle draws from a category at random, and could deal one student both copies of a question.
    let mut seen = HashSet::new();
    for (student, questions) in class.sheets() {
        let owner = student.map(|name| format!(" for {name}"));
        let owner = owner.unwrap_or_default();
        for (number, question) in (1..).zip(questions) {
            if seen.insert(question.clone()) {
                let title = format!("Question {number}{owner} ({})", question.size());
                let category = by_kind.entry(question.kind()).or_default();
                category.push((title, question));
            }
        }
    }
    writeln!(out, "// Tower of Hanoi. Seed: {}", class.seed)?;
    for (kind, questions) in by_kind {
        writeln!(out, "\n$CATEGORY: Tower of Hanoi/{}", kind.key())?;
        for (title, question) in questions {
            writeln!(out, "\n::{}::{}", escaped(&title), body(&question, names))?;
        }
    }
    Ok(())
}

fn body(question: &Question, names: &PegNames) -> String {
    let mut paragraphs = vec![question.wording(names)];
    paragraphs.extend(code_of(question));
    paragraphs.push(rules(names));
    paragraphs.push(question.form().how_to_type(names));
    let text = paragraphs.join("\n\n");
    let mut body = format!("[plain]{} {{\n", escaped(&text));
    // `->` anywhere in the braces would make this a matching question, so it is written `-*>`, where
    // `*` matches any text. That would let `B->C or B->A` through, but Moodle takes the first answer
    // that matches, and this one earns nothing.
    if question.form() == Form::Move {
        body += "  =%0%*>*>*\n";
    }
    for spelling in spellings(question, names) {
        body += &format!("  ={}\n", escaped(&spelling).replace("->", "-*>"));
    }
    let working = question.working(names).join("\n");
    body + &format!("  ####{}\n}}", escaped(&working))
}

/// The usual ways to type the answer, the plain one first. Moodle ignores case, and nothing else.
fn spellings(question: &Question, names: &PegNames) -> Vec<String> {
    let answer = question.answer();
    let mut all = vec![answer.write(names)];
    // Students may be used to 1, 2, 3 from the plain commands, and to A, B, C from the screen.
    for names in [names, &PegNames::letters(), &PegNames::default()] {
        all.extend(spellings_with(&answer, names));
    }
    let right = question.full_answer();
    if let Answer::Move {
        disk: Some(disk),
        from,
        to,
    } = right
    {
        let (from, to) = (&names[from], &names[to]);
        all.push(format!("disk {disk} from {from} to {to}"));
        all.push(format!("move disk {disk} from {from} to {to}"));
    }
    // With pegs named C, B, A, the usual letters mean other pegs, and are no answer.
    let read = |spelling: &str| question.form().read(spelling, names);
    all.retain(|spelling| read(spelling).is_ok_and(|given| right.accepts(&given)));
    let mut seen = HashSet::new();
    all.retain(|spelling| seen.insert(spelling.clone()));
    all
}

fn spellings_with(answer: &Answer, names: &PegNames) -> Vec<String> {
    let joined = |words: &[&str], gaps: &[&str]| -> Vec<String> {
        gaps.iter().map(|gap| words.join(gap)).collect()
    };
    match *answer {
        Answer::Number(ref number) => {
            let in_groups = [",", " "].map(|gap| grouped(number).replace(',', gap));
            [&in_groups[..], &[format!("{number} moves")]].concat()
        }
        Answer::Move { from, to, .. } => {
            let (from, to) = (&names[from], &names[to]);
            let mut all = joined(&[from, to], &[" ", "", ",", ", ", " to "]);
            all.extend(joined(&[from, to], &["-", " - ", "->", " -> ", "→", " → "]));
            all.extend([format!("({from}, {to})"), format!("({from},{to})")]);
            for peg in ["", "peg "] {
                all.extend(["", "from "].map(|word| format!("{word}{peg}{from} to {peg}{to}")));
            }
            all
        }
        Answer::Position(ref position) => {
            let pegs: Vec<_> = position.pegs().iter().map(|&peg| &names[peg]).collect();
            joined(&pegs, &["", " ", ",", ", "])
        }
        Answer::Call(call @ Tower { disks, from, to }) => {
            let mut all = Vec::new();
            for quote in ["", "'", "\""] {
                let pegs =
                    [from, to, call.spare()].map(|it| format!("{quote}{}{quote}", &names[it]));
                for gap in [", ", ",", " "] {
                    let list = format!("{disks}{gap}{}", pegs.join(gap));
                    all.push(format!("move({list})"));
                    if quote.is_empty() {
                        all.extend([format!("({list})"), list]);
                    }
                }
            }
            all
        }
        Answer::Peg(_) | Answer::Procedure(_) => vec![answer.write(names)],
    }
}

/// Text that GIFT takes for nothing but text, on one line.
fn escaped(text: &str) -> String {
    let mut escaped = String::new();
    for c in text.chars() {
        match c {
            '\n' => escaped += "\\n",
            '\\' | '~' | '=' | '#' | '{' | '}' | ':' => escaped.extend(['\\', c]),
            _ => escaped.push(c),
        }
    }
    escaped
}
