//! A procedure as Python.

use std::fmt;

use super::{Act, Line, Procedure, Statement, Test};

pub(crate) const DEF: &str = "def move(n, src, dst, spare):";
const INDENT: &str = "    ";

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
