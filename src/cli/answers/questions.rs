//! The `N K` on a line of standard input.

use super::input::{Header, Layout, Wanted, halves};
use crate::{
    puzzle::{Disks, Solver, Step},
    table::{Row, is_padding},
    text::{
        BadInput,
        number::{self, ascii_width},
        refuse,
        safe::quoted,
    },
};

const DISKS_HEADINGS: [&str; 6] = ["disks", "n", "discs", "ndisks", "numberofdisks", "size"];
const STEP_HEADINGS: [&str; 7] = ["step", "k", "move", "steps", "moves", "movenumber", "nth"];

pub struct Questions {
    /// Whose moves K counts.
    pub solver: Solver,
    /// The column to take K from, if a table has several that could be it.
    pub step_heading: &'static str,
}

pub struct Asked {
    pub disks: Disks,
    pub step: Step,
    /// K as it was written.
    pub spelling: String,
}

impl Wanted for Questions {
    type Value = Asked;
    const PROMPT: &'static str = "N and K on each line";
    /// Room for a step of a million disks' route, in binary.
    const MAX_LINE_MIB: usize = 4;
    const NEEDS_BOTH: bool = true;

    fn headings(&self) -> [Vec<&'static str>; 2] {
        let mut steps = vec![self.step_heading];
        steps.extend(STEP_HEADINGS);
        steps.push(self.solver.key());
        [DISKS_HEADINGS.to_vec(), steps]
    }

    fn read(&self, row: &Row, layout: &Layout) -> Result<Asked, BadInput> {
        let [disks, spelling] = match layout {
            Layout::Table(header) if header.has_notes() => self.cells(row, header)?,
            _ => pair(row, layout)?,
        };
        let disks = number::disks(&disks)?;
        let step = number::place(&spelling, self.solver, disks)?;
        Ok(Asked {
            disks,
            step,
            spelling,
        })
    }
}

impl Questions {
    fn cells(&self, row: &Row, header: &Header) -> Result<[String; 2], BadInput> {
        let Some(step_column) = header.second else {
            let heading = self.step_heading;
            refuse!("the header has no column for K: head it '{heading}'");
        };
        if row.used_width() > header.row.used_width() {
            return Err(too_many_cells(row));
        }
        let (solver, other) = (self.solver, self.solver.other());
        if let Some(column) = header.row.column(&["solver"])
            && row.cell(column).eq_ignore_ascii_case(other.key())
        {
            refuse!(
                "this row counts {other}'s moves, and the command counts {solver}'s. Drop the \
                 'solver' column, or use `move` or `state` with --solver {}",
                other.key()
            );
        }
        match [header.first, step_column].map(|column| row.cell(column).into_owned()) {
            [disks, _] if disks.is_empty() => refuse!("the cell for the number of disks is empty"),
            [_, step] if step.is_empty() => refuse!("the cell for the step is empty"),
            cells => Ok(cells),
        }
    }
}

/// A line that holds N and K alone, and perhaps a comment. N ends at the first gap, and K is all
/// the rest, since it may have gaps in it: `20 1,000`.
fn pair(row: &Row, layout: &Layout) -> Result<[String; 2], BadInput> {
    // Under a header, `20,33,608` is three cells and never move 33,608.
    if !matches!(layout, Layout::Typed) && row.separator() != ' ' {
        let mut filled = row.cells().filter(|cell| !cell.is_empty());
        let has_comment = filled.by_ref().take(2).any(|cell| cell.contains('#'));
        if !has_comment && filled.next().is_some_and(|cell| !cell.starts_with('#')) {
            return Err(too_many_cells(row));
        }
    }
    let text = ascii_width(row.text());
    let (text, _comment) = text.split_once('#').unwrap_or((&text, ""));
    let text = text.trim_matches(is_padding);
    let at_first_gap = || text.split_once(is_padding).map(<[&str; 2]>::from);
    let Some(mut cells) = halves(text, row.separator()).or_else(at_first_gap) else {
        let line = quoted(row.text());
        refuse!("{line} is not a question: give N and K, like 3 4");
    };
    if matches!(layout, Layout::Table(header) if header.is_reversed()) {
        cells.reverse();
    }
    Ok(cells.map(|cell| cell.trim_matches(is_padding).to_owned()))
}

fn too_many_cells(row: &Row) -> BadInput {
    BadInput(format!(
        "{} has more cells than expected: head the columns 'disks' and 'step', and put quotes \
         around a number like \"1,000\"",
        quoted(row.text())
    ))
}

#[cfg(test)]
mod tests {
    use std::io::{self, Read};

    use super::*;
    use crate::cli::answers::input::Input;

    const QUESTIONS: Questions = Questions {
        solver: Solver::Dave,
        step_heading: "move",
    };

    /// Each line in short: `N|K`, or `bad 1`.
    fn read(text: &'static str) -> Vec<String> {
        let mut input = Input::new(QUESTIONS, text.as_bytes());
        std::iter::from_fn(|| input.next(&mut || ()).unwrap())
            .map(|line| match line.content {
                Ok(asked) => format!("{}|{}", asked.disks.get(), asked.spelling),
                Err(_) => format!("bad {}", line.number),
            })
            .collect()
    }

    #[test]
    fn typed_and_saved_questions_read_alike() {
        for text in [
            "3 1\n20 1,000",
            "\u{feff}3,1,\r\n,,\r\n\"20\",\"1,000\"\r\n",
            "# week 2\n３，１ # easy\r20\t1,000\n",
            ",3;1\n20 \"1,000\"\n",
            "3 1;\n20;1,000,\n",
            "# k n\n1 3\n\"1,000\" 20\n",
            "n,k\n3,1 # easy, this\n# week 2, hard\n#soon\n\u{feff}k;n\n1,000;20\n",
            "2026 homework\nn,k\n3,1\n20,\"1,000\"\n",
            "N K\n3  1\n20,1,000\n",
            "sep=|\nHomework 3\nk|n\n1|3\n1,000|20\n",
            "who;Step (K);Disks\nAnn;1;3\n\"Bo\nLi\";1,000;20\n",
            "disks,earl,dave\n3,2,1\n20,9,\"1,000\"\n",
        ] {
            assert_eq!(read(text), ["3|1", "20|1,000"], "{text}");
        }
        assert_eq!(read("\"1,000\",5\n1,000;5"), ["1000|5", "1000|5"]);
    }

    #[test]
    fn a_bad_question_is_never_passed_over() {
        assert_eq!(read("three four\n"), ["bad 1"]);
        assert_eq!(read("three 4\n3 1\n"), ["bad 1", "3|1"]);
        assert_eq!(read("3 1\nwhat\n7\n"), ["3|1", "bad 2", "bad 3"]);
        assert_eq!(read("#easy\n3,1\n#REF!,4\n"), ["3|1", "bad 3"]);
        assert_eq!(read("Homework 4\n\n3 1\n"), ["3|1"]);
        assert_eq!(read("Scheiben;Zug\n3;1\n"), ["3|1"]);
        assert_eq!(
            read("n,k,who\n20,1,000,Bo\n3,,Cy\n3,1,\"Di\n"),
            ["bad 2", "bad 3", "bad 4"]
        );
    }

    #[test]
    fn cells_under_a_header_are_never_joined_into_one_number() {
        assert_eq!(read("disks,dave,earl\n20,33,608\n"), ["20|33"]);
        assert_eq!(read("disks,earl,x\n20,33,608\n"), ["bad 2"]);
        assert_eq!(read("x,disks\n4,3\n"), ["bad 2"]);
        assert_eq!(read("n,k\n20,33,608\n"), ["bad 2"]);
        assert_eq!(read("Scheiben,Zug,x\n20,33,608\n"), ["bad 2"]);
        assert_eq!(read("Week 3, part b\n20,33,608\n"), ["20|33,608"]);
    }

    #[test]
    fn a_header_or_a_full_row_is_no_comment() {
        assert_eq!(read("#,disks,move\n20,10,500\n"), ["10|500"]);
        assert_eq!(read("id,disks,move\n#1002,3,4\n#later\n"), ["3|4"]);
    }

    #[test]
    fn a_row_of_totals_is_no_question() {
        assert_eq!(read("who,n,k\nAnn,3,4\nTotal:,3,4\n"), ["3|4"]);
        assert_eq!(read("total,n,k\n9,3,4\n"), ["3|4"]);
    }

    #[test]
    fn a_row_about_the_other_solver_is_refused() {
        assert_eq!(
            read("disks,solver,move\n3,Earl,4\n3,dave,5\n3,,6\n"),
            ["bad 2", "3|5", "3|6"]
        );
    }

    #[test]
    fn a_question_is_given_before_more_is_read() {
        let source = "n,k\r3,1\r".as_bytes().chain(io::repeat(b' '));
        let mut input = Input::new(QUESTIONS, source);
        let mut waits = 0;
        let line = input.next(&mut || waits += 1).unwrap().unwrap();
        assert_eq!(line.number, 2);
        assert!(waits <= 2);
    }
}
