//! The ways of looking at a step.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum View {
    #[default]
    Towers,
    Recursion,
    Digits,
    Map,
}

impl View {
    pub const ALL: [Self; 4] = [Self::Towers, Self::Recursion, Self::Digits, Self::Map];

    pub const fn name(self) -> &'static str {
        match self {
            Self::Towers => "towers",
            Self::Recursion => "recursion",
            Self::Digits => "digits",
            Self::Map => "map",
        }
    }

    pub const fn next(self) -> Self {
        Self::ALL[(self as usize + 1) % Self::ALL.len()]
    }
}
