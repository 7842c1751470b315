//! `grade`.

use super::{
    args::grade::Grade,
    failure::{Failure, Status},
};
use crate::text::refuse;

pub fn run(_: &Grade) -> Result<Status, Failure> {
    refuse!("`grade` is not built yet")
}
