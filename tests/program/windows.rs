//! The Windows build, under Wine. `.ci/wine` prepares Wine, sets `HANOI_EXE` and runs these.
//!
//! Wine's console does not interpret escape sequences, so the picture on it is garbled. What the
//! keys did is read from the screen of a student who follows over SSH.

#![cfg(all(target_os = "linux", feature = "ssh"))]

mod under_wine {
    use std::{
        env, fs,
        io::{BufRead, BufReader},
        net::TcpListener,
        path::Path,
        process::{Command, Stdio},
        time::{Duration, Instant},
    };

    use tempfile::{TempDir, tempdir};

    use crate::support::{
        PATIENCE,
        pty::Pty,
        student::{CODE, port_in},
    };

    const LEFT: &str = "\x1b[D";
    const RIGHT: &str = "\x1b[C";
    const CTRL_C: &str = "\x03";

    fn exe() -> String {
        env::var("HANOI_EXE").expect("HANOI_EXE names the Windows build")
    }

    /// A command line whose arguments hold no spaces.
    fn hanoi(line: &str, folder: &Path) -> Command {
        let mut command = Command::new("wine");
        command.arg(exe()).args(line.split(' ')).current_dir(folder);
        command
    }

    /// The exit status, and all that was printed.
    fn outcome(command: Command) -> (i32, String) {
        let output = assert_cmd::Command::from_std(command)
            .timeout(PATIENCE)
            .output()
            .unwrap();
        let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        (output.status.code().expect(&printed), printed)
    }

    fn on_a_terminal(line: &str, folder: &Path) -> Pty {
        let script = format!("cd \"$1\" && exec wine \"$0\" {line}");
        Pty::spawn("sh", &["-c", &script, &exe(), folder.to_str().unwrap()])
    }

    /// Waits for the first picture, by which time the keys are being read.
    fn wait_for_picture(screen: &mut Pty) {
        // Only a picture is this long.
        while screen.received.len() < 500 {
            assert!(screen.read(PATIENCE), "{}", screen.screen().contents());
        }
    }

    fn join_with_openssh(port: u16) -> Pty {
        let line = format!(
            "-F none -p {port} -o StrictHostKeyChecking=no -o UserKnownHostsFile=/dev/null \
             -o IdentityAgent=none ann@127.0.0.1"
        );
        let mut student = Pty::spawn("ssh", &line.split(' ').collect::<Vec<_>>());
        student.sees("password:").press(&format!("{CODE}\r"));
        student
    }

    #[test]
    #[ignore = "needs Wine"]
    fn it_checks_a_folder_and_expands_wildcards() {
        let folder = tempdir().unwrap();
        let class = folder.path().join("class");
        fs::create_dir(&class).unwrap();
        fs::write(class.join("zoë.txt"), "1 2\r\n1 3\r\n2 3\r\n").unwrap();
        fs::write(class.join("bo.log"), "1 3\r\n1 3\r\n").unwrap();
        let check = |files| outcome(hanoi(&format!("check --disks 2 {files}"), folder.path()));

        let (status, printed) = check("class");
        assert_eq!(status, 1, "{printed}");
        assert!(printed.contains("zoë.txt") && printed.contains("bo.log"));
        let (status, printed) = check(r"class\*.txt");
        assert_eq!(status, 0, "{printed}");
        assert!(printed.contains("optimal") && !printed.contains("bo.log"));
    }

    /// A folder for each student, whose `main.bat` is given the number of disks.
    fn class_of_batch_files(students: &[(&str, &str)]) -> TempDir {
        let class = tempdir().unwrap();
        for (name, lines) in students {
            let folder = class.path().join(name);
            fs::create_dir(&folder).unwrap();
            let script = format!("@echo off\n{lines}\n").replace('\n', "\r\n");
            fs::write(folder.join("main.bat"), script).unwrap();
        }
        class
    }

    const SOLVES: &str = "if %1==2 echo A B\necho A C\nif %1==2 echo B C";
    const HANGS: &str = ":again\ngoto again";

    #[test]
    #[ignore = "needs Wine"]
    fn it_grades_folders() {
        let class = class_of_batch_files(&[
            ("zoë's work", SOLVES),
            ("fixed", "echo A B\necho A C\necho B C"),
            ("crash", "echo Error: no base case 1>&2\nexit 3"),
        ]);
        let (status, printed) = outcome(hanoi(r"grade --run .\main.bat fixed crash", class.path()));
        assert!(status == 2 && printed.contains("add --trust"), "{printed}");

        let line = "grade --trust --disks 1-2 --timeout 60 --format csv";
        let mut grade = hanoi(line, class.path());
        grade.args(["--run", r".\main.bat {n}", "zoë's work", "fixed", "crash"]);
        let (status, printed) = outcome(grade);
        assert_eq!(status, 1, "{printed}");
        for row in [
            "\nzoë's work,10,10,optimal,optimal,",
            "\nfixed,5,10,",
            "\ncrash,0,10,crashed,crashed,a crash,Error: no base case (exit status 3)",
        ] {
            assert!(printed.contains(row), "{printed}");
        }
    }

    #[test]
    #[ignore = "needs Wine"]
    fn it_stops_a_program_that_hangs() {
        let class = class_of_batch_files(&[("hang", HANGS)]);
        let line = r"grade --disks 1 --timeout 0.5 --run .\main.bat hang";
        let (status, printed) = outcome(hanoi(line, class.path()));
        assert!(status == 1 && printed.contains("timeout"), "{printed}");
    }

    #[test]
    #[ignore = "needs Wine"]
    fn it_tells_a_pipe_from_a_file() {
        let folder = tempdir().unwrap();
        let mut endless = hanoi("moves 64", folder.path());
        let mut child = endless.stdout(Stdio::piped()).spawn().unwrap();
        let first = BufReader::new(child.stdout.take().unwrap()).lines().next();
        assert_eq!(first.unwrap().unwrap(), "1 2");
        assert!(child.wait().unwrap().success());

        // The limit keeps a failure here from filling the disk.
        let script = "ulimit -f 100000; exec wine \"$0\" moves 64 > list";
        let mut to_a_file = Command::new("sh");
        to_a_file.args(["-c", script, &exe()]).current_dir(&folder);
        let (status, printed) = outcome(to_a_file);
        assert!(status == 2 && printed.contains("--count"), "{printed}");
    }

    #[test]
    #[ignore = "needs Wine"]
    fn the_screen_opens_and_quits() {
        let folder = tempdir().unwrap();
        let mut screen = on_a_terminal("-n 3", folder.path());
        wait_for_picture(&mut screen);
        assert!(screen.press("q").ends().success());
    }

    #[test]
    #[ignore = "needs Wine and OpenSSH"]
    fn a_student_follows_the_keys_of_the_teacher() {
        let folder = tempdir().unwrap();
        // The port that the teacher's screen would show cannot be read, so one is chosen here.
        let address = TcpListener::bind("127.0.0.1:0").unwrap().local_addr();
        let address = address.unwrap();
        let line = format!("serve --listen {address} --code {CODE} --host-key key -n 9 --at 264");
        let mut teacher = on_a_terminal(&line, folder.path());
        wait_for_picture(&mut teacher);
        let mut ann = join_with_openssh(address.port());
        ann.sees("264");
        for (keys, step) in [
            (RIGHT.repeat(7), "271"),
            ("g400\r".into(), "400"),
            (LEFT.repeat(7), "393"),
        ] {
            teacher.press(&keys);
            ann.sees(step);
        }
        assert!(teacher.press(CTRL_C).ends().success());
        assert!(ann.ends().success());
    }

    #[test]
    #[ignore = "needs Wine and OpenSSH"]
    fn a_headless_class_keeps_its_port_and_saves_a_result() {
        let folder = tempdir().unwrap();
        let serve = |port: u16| {
            format!(
                "serve --headless --listen 127.0.0.1:{port} --code {CODE} --host-key key \
                 --results results.csv -n 2 --practice"
            )
        };
        // Through a pipe, the invitation reaches the terminal as it was written.
        let mut server = on_a_terminal(&format!("{} 2>&1 | cat", serve(0)), folder.path());
        let port = port_in(&server.sees("@127.0.0.1").screen().contents());
        let (status, printed) = outcome(hanoi(&serve(port), folder.path()));
        assert!(
            status == 2 && printed.contains("cannot listen"),
            "{printed}"
        );

        let mut ann = join_with_openssh(port);
        wait_for_picture(&mut ann);
        ann.press("121323");
        let results = || fs::read_to_string(folder.path().join("results.csv")).unwrap_or_default();
        let deadline = Instant::now() + PATIENCE;
        while !results().contains(",ann,") {
            assert!(Instant::now() < deadline, "{}", ann.screen().contents());
            ann.read(Duration::from_millis(20));
        }
        server.press(CTRL_C);
        assert!(ann.ends().success());
    }
}
