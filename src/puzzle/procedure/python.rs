//! A procedure's text: a few lines of real Python, in one shape.

use std::fmt;

use strum::VariantArray;

use super::{Act, Comparison, Line, LineIndex, Procedure, Role, Size, Statement, Test};

pub(crate) const DEF: &str = "def move(n, src, dst, spare):";
const INDENT: &str = "    ";

// A beginner copies any example, so these show only the shape of a call.
const A_LINE: &str = "A line can be a call move(…), a move carry(…), or return, spelled just so. It may start with a test, as in if n == 0: return.";
const A_CALL: &str = "A call takes a size and three pegs: move(SIZE, PEG, PEG, PEG).";
const A_CARRY: &str = "carry takes a disk and two pegs: carry(DISK, PEG, PEG).";
const A_RETURN: &str = "Nothing follows return. To move first, write carry(…); return.";
const A_SIZE: &str = "A call's size can be n, n-1, n-2 or 1.";
const A_DISK: &str = "The disk can be n, n-1 or 1.";
const A_PEG: &str = "A peg can be src, dst or spare: each call has its own.";
const A_TEST: &str =
    "A test compares n with 0, 1 or 2, by == (two signs), <, <= or >, and ends with a colon.";
const A_SEQUEL: &str = "Go on after the colon: here, what an if does stands on the same line.";
const A_BRANCH: &str =
    "The two branches start with if allowed(src, dst): and else:, on lines of their own.";
const AN_ELSE: &str = "Here else: goes only with if allowed(src, dst):. After a test of n, end that line with ; return and write the rest below.";
const AN_INDENT: &str = "Only the lines under if allowed(src, dst): or else: are indented further.";

/// A line that no procedure can have, with what such a line can be.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct BadLine {
    pub line: LineIndex,
    pub rule: String,
}

impl Procedure {
    /// Reads the lines below the `def`. The first one that says anything sets the outer indentation.
    pub fn read<'a>(texts: impl IntoIterator<Item = &'a str>) -> Result<Self, BadLine> {
        let mut lines = Vec::new();
        let mut outer = None;
        let mut branch = None;
        for (index, text) in texts.into_iter().enumerate() {
            let line = LineIndex(index);
            let statement = Statement::read(text).map_err(|rule| BadLine { line, rule })?;
            if statement == Statement::EMPTY {
                let is_nested = branch.is_some();
                lines.push(Line {
                    is_nested,
                    statement,
                });
                continue;
            }
            let indent = text.len() - text.trim_start().len();
            let is_nested = indent > *outer.get_or_insert(indent);
            let follows_if = matches!(branch, Some(Statement::IfAllowed(..)));
            if is_nested && (branch.is_none() || statement.opens_branch()) {
                let rule = AN_INDENT.into();
                return Err(BadLine { line, rule });
            } else if statement == Statement::Else && !follows_if {
                let rule = AN_ELSE.into();
                return Err(BadLine { line, rule });
            } else if !is_nested {
                branch = Some(statement).filter(|it| it.opens_branch());
            }
            lines.push(Line {
                is_nested,
                statement,
            });
        }
        Ok(Self { lines })
    }
}

impl Statement {
    /// Spaces and a `#` comment do not matter. An error says what such a line can be.
    pub fn read(text: &str) -> Result<Self, String> {
        let code = text.split('#').next().unwrap_or_default();
        let code: String = code.split_whitespace().collect();
        if code == "else:" {
            return Ok(Self::Else);
        }
        if code.starts_with("ifallowed") || code.starts_with("else") {
            let pegs = code
                .strip_suffix(':')
                .and_then(|it| arguments(it, "ifallowed"));
            let [from, to] = pegs.ok_or(A_BRANCH)?;
            return Ok(Self::IfAllowed(role(from)?, role(to)?));
        }
        let (test, rest) = match code.strip_prefix("if") {
            Some(tested) => {
                let (test, rest) = tested.split_once(':').ok_or(A_TEST)?;
                let test = Test::read(test).ok_or(A_TEST)?;
                if rest.is_empty() {
                    return Err(A_SEQUEL.into());
                }
                (Some(test), rest)
            }
            None => (None, code.as_str()),
        };
        // A student who knows C or Java ends a line with `;`, and Python allows it.
        let rest = rest.strip_suffix(';').unwrap_or(rest);
        let (act, returns) = match (rest, rest.strip_suffix(";return")) {
            ("", _) => (None, false),
            ("return", _) => (None, true),
            (_, Some(act)) => (Some(Act::read(act)?), true),
            (act, None) => (Some(Act::read(act)?), false),
        };
        Ok(Self::Plain { test, act, returns })
    }
}

impl Test {
    pub fn all() -> impl Iterator<Item = Self> {
        let with_bounds = |&comparison| (0..=2).map(move |bound| Self(comparison, bound));
        Comparison::VARIANTS.iter().flat_map(with_bounds)
    }

    fn read(code: &str) -> Option<Self> {
        let code = code.trim_matches(['(', ')']);
        Self::all().find(|Self(comparison, bound)| format!("n{comparison}{bound}") == code)
    }
}

impl Act {
    fn read(code: &str) -> Result<Self, String> {
        if code.starts_with("move(") {
            let [size, src, dst, spare] = arguments(code, "move").ok_or(A_CALL)?;
            let size = size.parse().map_err(|_| A_SIZE)?;
            Ok(Self::Call(size, [role(src)?, role(dst)?, role(spare)?]))
        } else if code.starts_with("carry(") {
            let [disk, from, to] = arguments(code, "carry").ok_or(A_CARRY)?;
            let disk = disk.parse().ok().filter(|&disk| disk != Size::TwoLess);
            Ok(Self::Carry(disk.ok_or(A_DISK)?, [role(from)?, role(to)?]))
        } else if code.starts_with("return") {
            Err(A_RETURN.into())
        } else {
            Err(A_LINE.into())
        }
    }
}

/// The `N` arguments in `name(…)`.
fn arguments<'a, const N: usize>(code: &'a str, name: &str) -> Option<[&'a str; N]> {
    let list = code
        .strip_prefix(name)?
        .strip_prefix('(')?
        .strip_suffix(')')?;
    let items: Vec<_> = list.split(',').collect();
    items.try_into().ok()
}

fn role(name: &str) -> Result<Role, String> {
    let no_peg = |_| format!("'{}' is no peg here. {A_PEG}", name.escape_debug());
    name.parse().map_err(no_peg)
}

/// The whole function, with its `def`.
impl fmt::Display for Procedure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(DEF)?;
        for line in &self.lines {
            write!(f, "\n{line}")?;
        }
        Ok(())
    }
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let depth = if self.is_nested { 2 } else { 1 };
        write!(f, "{}{}", INDENT.repeat(depth), self.statement)
    }
}

impl fmt::Display for Statement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::IfAllowed(from, to) => write!(f, "if allowed({from}, {to}):"),
            Self::Else => f.write_str("else:"),
            Self::Plain { test, act, returns } => {
                if let Some(Test(comparison, bound)) = test {
                    write!(f, "if n {comparison} {bound}: ")?;
                }
                match (act, returns) {
                    (Some(act), true) => write!(f, "{act}; return"),
                    (Some(act), false) => write!(f, "{act}"),
                    (None, true) => f.write_str("return"),
                    (None, false) => Ok(()),
                }
            }
        }
    }
}

impl fmt::Display for Act {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Call(size, [src, dst, spare]) => write!(f, "move({size}, {src}, {dst}, {spare})"),
            Self::Carry(disk, [from, to]) => write!(f, "carry({disk}, {from}, {to})"),
        }
    }
}

impl fmt::Display for LineIndex {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (self.0 + 2).fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::Rules;

    #[test]
    fn a_printed_procedure_reads_back() {
        for rules in [Rules::Any, Rules::Adjacent, Rules::Cyclic] {
            let procedure = Procedure::shortest(rules);
            let text = procedure.to_string();
            assert_eq!(
                Procedure::read(text.lines().skip(1)).as_ref(),
                Ok(procedure)
            );
        }
    }

    #[test]
    fn spaces_and_comments_do_not_matter() {
        let base = "if n <= 1: carry(n, src, dst); return";
        for (typed, printed) in [
            (
                "move( n - 1,src , spare,dst )",
                "move(n-1, src, spare, dst)",
            ),
            ("if n<=1:carry(n,src,dst);return # small", base),
            ("if (n == 0): return;", "if n == 0: return"),
            ("move(1, src, src, src)", "move(1, src, src, src)"),
            ("  ", ""),
        ] {
            assert_eq!(Statement::read(typed).unwrap().to_string(), printed);
        }
    }

    #[test]
    fn anything_else_is_told_what_it_can_be() {
        for (typed, rule) in [
            ("print(n)", A_LINE),
            ("import os", A_LINE),
            ("move(n-1, src, dst)", A_CALL),
            ("move(n-1, src, dst, spare", A_CALL),
            ("move(n+1, src, dst, spare)", A_SIZE),
            (
                "carry(n, src, dest)",
                &format!("'dest' is no peg here. {A_PEG}"),
            ),
            (
                "move(n-1, A, B, C)",
                &format!("'A' is no peg here. {A_PEG}"),
            ),
            ("if n == 1: return carry(n, src, dst)", A_RETURN),
            ("carry(src, dst)", A_CARRY),
            ("carry(n-2, src, dst)", A_DISK),
            ("if n = 0: return", A_TEST),
            ("if n == 0:", A_SEQUEL),
            ("if n == 3: return", A_TEST),
            ("if allowed(src, dst)", A_BRANCH),
            ("else: return", A_BRANCH),
        ] {
            assert_eq!(Statement::read(typed), Err(rule.into()), "{typed}");
        }
        let rule_of = |text: &str| Procedure::read(text.lines()).unwrap_err().rule;
        assert_eq!(rule_of("return\nelse:"), AN_ELSE);
        assert_eq!(rule_of("return\n  return"), AN_INDENT);
    }
}
