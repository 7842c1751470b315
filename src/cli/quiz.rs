//! `quiz`.

use super::{
    args::quiz::Quiz,
    failure::{Failure, Status},
};
use crate::text::refuse;

pub fn run(_: &Quiz) -> Result<Status, Failure> {
    refuse!("`quiz` is not built yet")
}
