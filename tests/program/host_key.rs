//! The server's host key: where it is kept, who may read it, and that an old one still opens.

#![cfg(feature = "ssh")]

use std::{
    fs,
    io::{BufRead, BufReader},
    path::Path,
    process::{Command, Stdio},
};

use tempfile::tempdir;

/// Made for this test in the format of commit 6807093, and never used for a class.
const STORED_KEY: &str = include_str!("../stored/host_key_6807093");
/// As `ssh-keygen -l` gives it.
const STORED_FINGERPRINT: &str = "SHA256:4UpI7voCzeBOup3vQSsxn7YPn5glQUR8ZF08GiZ5cms";

/// Where the default key is under the home folder.
const KEY_IN_HOME: &str = if cfg!(windows) {
    "AppData/Local/hanoi/host_key"
} else {
    ".local/share/hanoi/host_key"
};

struct Start {
    fingerprint: String,
    warnings: String,
}

fn server(home: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_hanoi"));
    command
        .args(["serve", "--headless", "--listen", "127.0.0.1:0"])
        .env("HOME", home)
        .env("LOCALAPPDATA", home.join("AppData/Local"))
        .env_remove("XDG_DATA_HOME");
    command
}

/// Runs a server until it has shown its fingerprint.
fn start(server: &mut Command) -> Start {
    let piped = server.stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = piped.spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    let fingerprint =
        lines.find_map(|line| Some(line.ok()?.strip_prefix("Host key:")?.trim().to_owned()));
    _ = child.kill();
    let warnings = String::from_utf8(child.wait_with_output().unwrap().stderr).unwrap();
    Start {
        fingerprint: fingerprint.expect(&warnings),
        warnings,
    }
}

fn store_key(path: &Path, text: &str) {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, text).unwrap();
}

#[test]
fn a_stored_key_is_found_and_keeps_its_fingerprint() {
    let as_notepad_saves_it = format!("\u{feff}{}", STORED_KEY.replace('\n', "\r\n"));
    for text in [STORED_KEY, &as_notepad_saves_it] {
        let home = tempdir().unwrap();
        let key = home.path().join(KEY_IN_HOME);
        store_key(&key, text);
        let started = start(&mut server(home.path()));
        assert_eq!(started.fingerprint, STORED_FINGERPRINT);
        assert_eq!(fs::read_to_string(key).unwrap(), text);
    }
}

#[test]
fn a_new_key_is_made_once_and_in_silence() {
    let home = tempdir().unwrap();
    let first = start(&mut server(home.path()));
    let second = start(&mut server(home.path()));
    assert!(home.path().join(KEY_IN_HOME).is_file());
    assert_eq!(first.fingerprint, second.fingerprint);
    assert_eq!(first.warnings + &second.warnings, "");
}

#[cfg(unix)]
mod unix {
    use std::os::unix::fs::PermissionsExt;

    use super::*;

    fn mode(path: &Path) -> u32 {
        fs::metadata(path).unwrap().permissions().mode() & 0o777
    }

    fn set_mode(path: &Path, mode: u32) {
        fs::set_permissions(path, fs::Permissions::from_mode(mode)).unwrap();
    }

    #[test]
    fn the_data_folder_is_private_whether_new_or_old() {
        let home = tempdir().unwrap();
        let data = tempdir().unwrap();
        let folder = data.path().join("hanoi");
        start(server(home.path()).env("XDG_DATA_HOME", data.path()));
        assert_eq!(mode(&folder), 0o700);
        assert_eq!(mode(&folder.join("host_key")), 0o600);

        set_mode(&folder, 0o755);
        start(server(home.path()).env("XDG_DATA_HOME", data.path()));
        assert_eq!(mode(&folder), 0o700);
    }

    #[test]
    fn a_key_that_others_can_read_gets_a_warning_and_is_left_as_it_is() {
        let home = tempdir().unwrap();
        let key = home.path().join("key");
        store_key(&key, STORED_KEY);
        set_mode(home.path(), 0o755);
        for (key_mode, is_exposed) in [(0o600, false), (0o400, false), (0o640, true), (0o604, true)]
        {
            set_mode(&key, key_mode);
            let started = start(server(home.path()).arg("--host-key").arg(&key));
            assert_eq!(started.warnings.contains("chmod 600"), is_exposed);
            assert_eq!((mode(&key), mode(home.path())), (key_mode, 0o755));
        }
    }
}
