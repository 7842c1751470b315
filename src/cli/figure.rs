//! `figure`.

use super::{
    args::figure::Figure,
    failure::{Failure, Status},
};
use crate::text::refuse;

pub fn run(_: &Figure) -> Result<Status, Failure> {
    refuse!("`figure` is not built yet")
}
