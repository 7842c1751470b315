//! What `grade`, `quiz` and `marks` share: reading a teacher's table, and printing the import file.

use std::{
    io::{self, Write},
    path::Path,
};

use super::failure::{Failure, warn};
use crate::{
    gradebook::Import,
    platform,
    table::{read_file, read_whole},
    text::{BadInput, safe::printable},
};

pub fn print(import: Import<'_>, with_bom: bool) -> Result<(), Failure> {
    let (file, notices) = import.finish()?;
    notices.into_iter().for_each(warn);
    let mut out = platform::stdout()?;
    if with_bom {
        out.write_all("\u{feff}".as_bytes())?;
    }
    out.write_all(&file)?;
    Ok(out.flush()?)
}

/// Gives a file's bytes to `read`, or those of standard input for `-`. A refusal names the file.
pub fn read_input<T>(
    path: &Path,
    what: &str,
    read: impl FnOnce(&[u8]) -> Result<T, BadInput>,
) -> Result<T, BadInput> {
    let (bytes, source) = if path == Path::new("-") {
        (read_whole(io::stdin()), "on standard input".to_owned())
    } else {
        (read_file(path), printable(&path.to_string_lossy()))
    };
    bytes
        .map_err(|error| BadInput(error.to_string()))
        .and_then(|bytes| read(&bytes))
        .map_err(|cause| BadInput(format!("cannot read the {what} {source}: {cause}")))
}
