//! The server's identity: made once, then kept, since clients refuse a key that has changed.

use std::{
    fs::File,
    io::{self, Read},
    path::{Path, PathBuf},
};

use russh::keys::{
    Algorithm, PrivateKey,
    ssh_key::{LineEnding, private::Ed25519Keypair},
};

use crate::{
    platform::{
        draft::{self, Readers},
        files,
    },
    text::{BadInput, decode, refuse, safe::printable},
};

/// Far more than any key file holds.
const MAX_BYTES: u64 = 64 * 1024;

/// The key's place in the program's own data folder, which is closed to other users if it exists.
pub fn default_path() -> Result<PathBuf, BadInput> {
    let Some(data_home) = files::data_home() else {
        refuse!("there is no home folder for the host key: give --host-key");
    };
    let folder = data_home.join("hanoi");
    if folder.is_dir() {
        // On a read-only disk this fails, and the key can still be used.
        _ = files::make_folder_private(&folder);
    }
    Ok(folder.join("host_key"))
}

/// What to tell the teacher if other users of the machine can read the key.
pub fn exposure_warning(path: &Path) -> Option<String> {
    let name = printable(&path.to_string_lossy());
    files::is_readable_by_others(path).then(|| {
        format!(
            "other users can read the host key {name}, and could pose as this server.\n\
             Make it private with `chmod 600`."
        )
    })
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
    files::create_private_folder(draft::folder_of(path))?;
    let text = key.to_openssh(LineEnding::LF).map_err(io::Error::other)?;
    draft::write(path, text.as_bytes(), Readers::Owner)?.persist_noclobber(path)?;
    Ok(key)
}
