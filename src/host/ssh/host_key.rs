//! The server's identity: made once, then kept, since clients refuse a key that has changed.

use std::{
    fs::{self, File},
    io::{self, Read, Write},
    path::{Path, PathBuf},
};

use russh::keys::{
    Algorithm, PrivateKey,
    ssh_key::{LineEnding, private::Ed25519Keypair},
};

use crate::text::{BadInput, decode, safe::printable};

/// Far more than any key file holds.
const MAX_BYTES: u64 = 64 * 1024;

pub fn default_path() -> Result<PathBuf, BadInput> {
    let data = std::env::var_os("XDG_DATA_HOME")
        .map(PathBuf::from)
        .filter(|path| path.is_absolute());
    let data = data.or_else(|| Some(std::env::home_dir()?.join(".local/share")));
    Ok(data
        .ok_or_else(|| {
            BadInput("there is no home folder for the host key: give --host-key".into())
        })?
        .join("hanoi/host_key"))
}

/// A file that exists is never replaced, whatever is wrong with it.
pub fn load_or_make(path: &Path) -> Result<PrivateKey, BadInput> {
    let name = printable(&path.to_string_lossy());
    match File::open(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => {
            make(path).map_err(|error| BadInput(format!("cannot make the host key {name}: {}", error.kind())))
        }
        opened => opened.and_then(load).map_err(|error| {
            BadInput(format!("cannot read the host key {name}: {error}\nIt is unchanged. Mend it, or give another --host-key."))
        }),
    }
}

fn load(file: File) -> io::Result<PrivateKey> {
    let mut text = String::new();
    decode::reader(file)?
        .take(MAX_BYTES)
        .read_to_string(&mut text)?;
    let lines: Vec<_> = text
        .lines()
        .map(str::trim)
        .filter(|line| !line.is_empty())
        .collect();
    match PrivateKey::from_openssh(lines.join("\n")) {
        Ok(key) if key.is_encrypted() => Err(io::Error::other("it has a passphrase")),
        Ok(key) if key.algorithm() == Algorithm::Ed25519 => Ok(key),
        _ => Err(io::Error::other(
            "it is not an Ed25519 private key in OpenSSH's format",
        )),
    }
}

/// Writes through a temporary file, which only its owner can read, so that a crash leaves no half key.
fn make(path: &Path) -> io::Result<PrivateKey> {
    let mut seed = [0; 32];
    getrandom::fill(&mut seed).map_err(io::Error::other)?;
    let key = PrivateKey::from(Ed25519Keypair::from_seed(&seed));
    let path = std::path::absolute(path)?;
    let folder = path.parent().ok_or(io::ErrorKind::IsADirectory)?;
    fs::create_dir_all(folder)?;
    let mut file = tempfile::NamedTempFile::new_in(folder)?;
    file.write_all(
        key.to_openssh(LineEnding::LF)
            .map_err(io::Error::other)?
            .as_bytes(),
    )?;
    file.as_file().sync_all()?;
    file.persist_noclobber(&path)?;
    Ok(key)
}
