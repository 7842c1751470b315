//! The real OpenSSH client and server, on loopback. `.ci/run` installs them and runs these.

#![cfg(all(unix, feature = "ssh"))]

use std::{net::TcpListener, path::Path, process::Command};

use crate::support::{HANOI, class::serve, pty::Pty, student::CODE};
use rustix::process::Signal;
use tempfile::tempdir;

fn ssh(port: u16, rest: &[&str]) -> Pty {
    let options = format!(
        "-F none -p {port} -o StrictHostKeyChecking=no -o UserKnownHostsFile=/dev/null -o IdentityAgent=none"
    );
    Pty::spawn(
        "ssh",
        &options
            .split(' ')
            .chain(rest.iter().copied())
            .collect::<Vec<_>>(),
    )
}

fn keygen(args: &[&str], key: &Path) -> String {
    let output = Command::new("ssh-keygen")
        .args(args)
        .arg("-f")
        .arg(key)
        .output()
        .unwrap();
    assert!(output.status.success());
    String::from_utf8(output.stdout).unwrap()
}

#[test]
#[ignore = "needs OpenSSH"]
fn the_openssh_client_joins_a_class() {
    let folder = tempdir().unwrap();
    let (mut teacher, port) = serve(folder.path(), "-n 2");
    teacher.sees(
        keygen(&["-l"], &folder.path().join("key"))
            .split(' ')
            .nth(1)
            .unwrap(),
    );

    let mut ann = ssh(port, &["ann@127.0.0.1"]);
    ann.sees("password:")
        .press("wrong\r")
        .sees("try again.\nann@127.0.0.1's password:")
        .press(&format!("{CODE}\r"));
    ann.sees("following");
    teacher.press("l");
    ann.sees("move 1 of 3")
        .resize(30, 10)
        .sees("Too small")
        .resize(100, 30);
    teacher.press("c");
    ann.sees("fewest left 2").press("1323").sees("Solved");
    teacher.sees("1 of 1 done").press("qq").ends();
    assert!(ann.sees("the class has ended").ends().success());
}

#[test]
#[ignore = "needs OpenSSH"]
fn a_stopped_openssh_client_is_gone_and_a_running_one_keeps_its_name() {
    let folder = tempdir().unwrap();
    let (mut teacher, port) = serve(folder.path(), "--open");
    let mut ann = ssh(port, &["ann@127.0.0.1"]);
    ann.sees("following");
    ssh(port, &["ann@127.0.0.1"]).sees("knows you as ann (2)");
    teacher.sees("1 student ");
    ann.signal(Signal::STOP);
    teacher.sees("0 students");
    ann.signal(Signal::CONT);
    teacher.sees("1 student ");
}

#[test]
#[ignore = "needs OpenSSH"]
fn the_openssh_client_is_told_why_it_is_refused() {
    let folder = tempdir().unwrap();
    let (_server, port) = serve(folder.path(), "--headless --open");
    for (args, reason) in [
        (&["ann@127.0.0.1", "true"][..], "runs no commands"),
        (&["-s", "ann@127.0.0.1", "sftp"], "no subsystems"),
        (&["-N", "ann@127.0.0.1"], "forwards nothing"),
        (
            &["-W", &format!("127.0.0.1:{port}"), "ann@127.0.0.1"],
            "administratively prohibited",
        ),
    ] {
        assert!(!ssh(port, args).sees(reason).ends().success(), "{reason}");
    }
}

#[test]
#[ignore = "needs OpenSSH"]
fn the_local_screen_works_through_an_openssh_server() {
    let folder = tempdir().unwrap();
    let [host, user] = ["host", "user"].map(|name| folder.path().join(name));
    [&host, &user]
        .into_iter()
        .for_each(|key| _ = keygen(&["-q", "-t", "ed25519", "-N", ""], key));
    let port = TcpListener::bind("127.0.0.1:0")
        .unwrap()
        .local_addr()
        .unwrap()
        .port();
    let options = format!(
        "-D -e -f /dev/null -h {} -o ListenAddress=127.0.0.1:{port} -o AuthorizedKeysFile={}.pub \
        -o StrictModes=no -o PidFile=none -o PasswordAuthentication=no -o UsePAM=yes \
        -o SetEnv=XDG_DATA_HOME={}",
        host.display(),
        user.display(),
        folder.path().display()
    );
    let mut server = Pty::spawn("/usr/sbin/sshd", &options.split(' ').collect::<Vec<_>>());
    server.sees("Server listening");

    let mut screen = ssh(
        port,
        &[
            "-t",
            "-i",
            user.to_str().unwrap(),
            "127.0.0.1",
            HANOI,
            "-n",
            "9",
        ],
    );
    screen
        .sees("Dave needs")
        .press("g265\r")
        .sees("16,418")
        .resize(30, 10)
        .sees("Too small")
        .resize(80, 24);
    // No shell is there to resume it, so Ctrl-Z must not leave it stopped.
    screen.press("\x1a").press("l").sees("move 266 of 511");
    assert!(screen.press("q").ends().success());
}
