//! The recursion as a value: Dave's procedure, Earl's, and those with a slip that `check` tries.
//!
//! | File | Its job |
//! |---|---|
//! | `print` | prints one as Python |
//! | `run` | runs one, to a bounded depth |

mod print;
mod run;

use std::sync::LazyLock;

pub(crate) use print::DEF;
pub(crate) use run::{Call, Halt};

use super::{Disk, Leg, Move, Peg, Rules, Tower};

pub(crate) static DAVE: LazyLock<Procedure> = LazyLock::new(|| {
    use Role::{Dst, Spare, Src};
    after_base_case(&[
        Act::Call(Size::OneLess, [Src, Spare, Dst]),
        Act::Carry(Size::Same, [Src, Dst]),
        Act::Call(Size::OneLess, [Spare, Dst, Src]),
    ])
});

pub(crate) static EARL: LazyLock<Procedure> = LazyLock::new(|| {
    use Role::{Dst, Spare, Src};
    after_base_case(&[
        Act::Call(Size::OneLess, [Src, Dst, Spare]),
        Act::Carry(Size::Same, [Src, Spare]),
        Act::Call(Size::OneLess, [Dst, Src, Spare]),
        Act::Carry(Size::Same, [Spare, Dst]),
        Act::Call(Size::OneLess, [Src, Dst, Spare]),
    ])
});

/// Dave's lines where the move is allowed, and else Earl's. It is the shortest under any of the rules.
static JOINED: LazyLock<Procedure> = LazyLock::new(|| {
    let nested = |line: &Line| Line {
        is_nested: true,
        ..*line
    };
    let mut lines = vec![DAVE.lines[0]];
    lines.push(Statement::IfAllowed(Role::Src, Role::Dst).into());
    lines.extend(DAVE.lines[1..].iter().map(nested));
    lines.push(Statement::Else.into());
    lines.extend(EARL.lines[1..].iter().map(nested));
    Procedure { lines }
});

/// `if n == 0: return`, and then these.
fn after_base_case(acts: &[Act]) -> Procedure {
    let line = |test, act, returns| Line::from(Statement::Plain { test, act, returns });
    let mut lines = vec![line(Some(Test(Comparison::Equal, 0)), None, true)];
    lines.extend(acts.iter().map(|&act| line(None, Some(act), false)));
    Procedure { lines }
}

/// The body of `def move(n, src, dst, spare):`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Procedure {
    pub lines: Vec<Line>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Line {
    /// It is indented under an `if allowed` or an `else`.
    pub is_nested: bool,
    pub statement: Statement,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Statement {
    /// `if n == 1: carry(n, src, dst); return`, or any part of that. An empty line has none.
    Plain {
        test: Option<Test>,
        act: Option<Act>,
        returns: bool,
    },
    IfAllowed(Role, Role),
    Else,
}

/// `n == 1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Test(pub Comparison, pub i32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display)]
pub(crate) enum Comparison {
    #[strum(to_string = "==")]
    Equal,
    #[strum(to_string = "<")]
    Below,
}

/// A call or a carry, as it is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Act {
    Call(Size, [Role; 3]),
    Carry(Size, [Role; 2]),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display)]
pub(crate) enum Size {
    #[strum(serialize = "n")]
    Same,
    #[strum(serialize = "n-1")]
    OneLess,
}

/// One of a call's three names for a peg.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display, strum::VariantArray)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Role {
    Src,
    Dst,
    Spare,
}

/// The values that a call is given. In a wrong procedure `n` can fall below 0, and a peg can repeat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Arguments {
    pub n: i32,
    pub src: Peg,
    pub dst: Peg,
    pub spare: Peg,
}

/// What a `carry` asks for. It is a [`Move`] only if the board allows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Carry {
    pub disk: i32,
    pub from: Peg,
    pub to: Peg,
}

/// An [`Act`] with the running call's values put in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Deed {
    Call(Arguments),
    Carry(Carry),
}

/// A line that a call comes to, and what it does there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Visit {
    /// Its place in [`Procedure::lines`].
    pub line: usize,
    pub deed: Option<Deed>,
    pub returns: bool,
}

impl Procedure {
    /// The usual way to write a shortest solution under these rules.
    pub fn shortest(rules: Rules) -> &'static Self {
        match rules {
            Rules::Any => &DAVE,
            Rules::Adjacent => &EARL,
            Rules::Cyclic => &JOINED,
        }
    }

    /// The plain lines that a call comes to, in order. No test looks at the board, so they follow
    /// from its arguments alone.
    pub fn visits(&self, given: Arguments, rules: Rules) -> impl Iterator<Item = Visit> + Clone {
        let mut is_in_taken_branch = true;
        let mut has_returned = false;
        let lines = self.lines.iter().enumerate();
        lines.filter_map(move |(index, line)| {
            match line.statement {
                Statement::IfAllowed(from, to) => {
                    is_in_taken_branch = rules.allows(given.peg(from), given.peg(to));
                }
                Statement::Else => is_in_taken_branch = !is_in_taken_branch,
                _ if has_returned || (line.is_nested && !is_in_taken_branch) => {}
                Statement::Plain { test, act, returns } => {
                    let holds = test.is_none_or(|test| test.holds(given.n));
                    has_returned = holds && returns;
                    return Some(Visit {
                        line: index,
                        deed: act.filter(|_| holds).map(|act| act.with(given)),
                        returns: has_returned,
                    });
                }
            }
            None
        })
    }

    /// The calls and carries that a call makes, in order.
    pub fn deeds(&self, given: Arguments, rules: Rules) -> impl Iterator<Item = Deed> + Clone {
        self.visits(given, rules).filter_map(|visit| visit.deed)
    }
}

impl Statement {
    pub const EMPTY: Self = Self::Plain {
        test: None,
        act: None,
        returns: false,
    };

    pub const fn opens_branch(self) -> bool {
        !matches!(self, Self::Plain { .. })
    }
}

impl From<Statement> for Line {
    fn from(statement: Statement) -> Self {
        Self {
            is_nested: false,
            statement,
        }
    }
}

impl Test {
    const fn holds(self, n: i32) -> bool {
        let Self(comparison, bound) = self;
        match comparison {
            Comparison::Equal => n == bound,
            Comparison::Below => n < bound,
        }
    }
}

impl Act {
    const fn with(self, given: Arguments) -> Deed {
        match self {
            Self::Call(size, [src, dst, spare]) => Deed::Call(Arguments {
                n: size.with(given.n),
                src: given.peg(src),
                dst: given.peg(dst),
                spare: given.peg(spare),
            }),
            Self::Carry(disk, [from, to]) => Deed::Carry(Carry {
                disk: disk.with(given.n),
                from: given.peg(from),
                to: given.peg(to),
            }),
        }
    }
}

impl Size {
    const fn with(self, n: i32) -> i32 {
        match self {
            Self::Same => n,
            Self::OneLess => n - 1,
        }
    }
}

impl Arguments {
    pub const fn peg(self, role: Role) -> Peg {
        match role {
            Role::Src => self.src,
            Role::Dst => self.dst,
            Role::Spare => self.spare,
        }
    }

    /// The tower that the call is asked to move. Below 0 it has no disks.
    pub fn tower(self) -> Tower {
        Tower {
            disks: usize::try_from(self.n).unwrap_or(0),
            from: self.src,
            to: self.dst,
        }
    }
}

impl From<Tower> for Arguments {
    fn from(tower: Tower) -> Self {
        Self {
            n: tower.disks as i32,
            src: tower.from,
            dst: tower.to,
            spare: tower.spare(),
        }
    }
}

impl Carry {
    /// None if it names a disk below 1.
    pub fn to_move(self) -> Option<Move> {
        let smaller = usize::try_from(self.disk - 1).ok()?;
        Some(Move {
            disk: Disk::above(smaller),
            from: self.from,
            to: self.to,
        })
    }
}

impl From<Leg> for Deed {
    fn from(leg: Leg) -> Self {
        match leg {
            Leg::Tower(tower) => Self::Call(tower.into()),
            Leg::Move(Move { disk, from, to }) => Self::Carry(Carry {
                disk: disk.number() as i32,
                from,
                to,
            }),
        }
    }
}

impl Tower {
    /// The smaller towers and single moves that bring this tower across by the shortest way. A tower
    /// of no disks has none.
    pub fn parts(self, rules: Rules) -> impl Iterator<Item = Leg> + Clone + use<> {
        let procedure: &'static Procedure = if rules.allows(self.from, self.to) {
            &DAVE
        } else {
            &EARL
        };
        let deeds = procedure.deeds(self.into(), rules);
        deeds.filter_map(|deed| match deed {
            Deed::Call(arguments) => Some(Leg::Tower(arguments.tower())),
            Deed::Carry(carry) => carry.to_move().map(Leg::Move),
        })
    }
}
