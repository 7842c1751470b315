//! Why a run earned nothing.

use super::marks::Diagnosis;

/// Its name is the same for every student, so that a class can be tallied.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
pub enum Cause {
    #[strum(to_string = "the build fails")]
    Build,
    #[strum(to_string = "nothing to run")]
    NothingToRun,
    #[strum(to_string = "a crash")]
    Crash,
    #[strum(to_string = "a crash")]
    SegmentationFault,
    #[strum(to_string = "recursion that never reaches a base case")]
    EndlessRecursion,
    #[strum(to_string = "no function that calls itself")]
    NoRecursion,
    #[strum(to_string = "reaches outside its folder")]
    Refused,
    #[strum(to_string = "a file that is too large")]
    FileTooLarge,
    #[strum(to_string = "too much memory")]
    Memory,
    #[strum(to_string = "no end in time")]
    Time,
    #[strum(to_string = "endless output")]
    Flood,
    #[strum(to_string = "no output")]
    NoOutput,
    #[strum(to_string = "output that cannot be read")]
    Unreadable,
    #[strum(to_string = "too many moves")]
    ExtraMoves,
    #[strum(to_string = "the list stops short")]
    StopsShort,
    #[strum(to_string = "an illegal move")]
    IllegalMove,
}

impl Cause {
    pub(super) const fn is_a_limit(self) -> bool {
        matches!(self, Self::Memory | Self::Time | Self::Flood)
    }

    /// Whether a recording of the program could say more than this does.
    pub(super) const fn may_have_a_line(self) -> bool {
        !matches!(self, Self::NoRecursion | Self::Refused | Self::FileTooLarge)
    }

    /// All that can be said when nothing more is known.
    pub(super) fn diagnosis(self) -> Diagnosis {
        // Both slips crash before the first move, so no list can tell them apart.
        let advice = "A base case must come first, and each call must be for one disk fewer.";
        let words = match self {
            Self::EndlessRecursion => format!("The calls never end. {advice}"),
            Self::SegmentationFault => format!("Calls that never end are a usual cause. {advice}"),
            _ => String::new(),
        };
        Diagnosis::new(self.into(), words)
    }
}
