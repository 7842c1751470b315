//! A lecture hall on loopback: the real server, and 500 SSH clients in this process. Linux only.

#[path = "../tests/support/class.rs"]
mod class;
#[path = "../tests/support/pty.rs"]
mod pty;
#[path = "../tests/support/student.rs"]
mod student;
mod support;

use std::{
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
    time::{Duration, Instant},
};

use hanoi::offscreen::Screen;
use pty::Pty;
use russh::ChannelMsg;
use student::Student;
use support::{
    Outcome,
    Target::{AtLeast, AtMost},
    median, memory, report, time,
};
use tokio::runtime::Runtime;

const STUDENTS: usize = 500;
const PLAY: Duration = Duration::from_secs(10);
/// The allocator keeps what the busiest moment needed, and that varies by about this much.
const FLAT: f64 = 1.1;
/// The kernel's unit of processor time.
const TICKS_A_SECOND: f64 = 100.0;

/// What one client has received.
#[derive(Default)]
struct Tally {
    frames: AtomicU64,
    /// Since the benchmark began.
    last_frame_micros: AtomicU64,
}

struct Hall {
    teacher: Pty,
    port: u16,
    clients: Runtime,
    began: Instant,
    tallies: Vec<Arc<Tally>>,
}

fn main() -> Outcome {
    use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
    let files = getrlimit(Resource::Nofile);
    setrlimit(
        Resource::Nofile,
        Rlimit {
            current: files.maximum,
            ..files
        },
    )?;

    let folder = tempfile::tempdir()?;
    let (teacher, port) = class::serve(folder.path(), "-n 12 --speed 50");
    let mut hall = Hall {
        teacher,
        port,
        clients: Runtime::new()?,
        began: Instant::now(),
        tallies: Vec::new(),
    };
    let empty = hall.resident();
    hall.fill();
    hall.paused();
    hall.stepping()?;
    hall.playing()?;
    report(
        "KiB a student",
        (hall.resident() - empty) / STUDENTS as f64,
        AtMost(500.0),
    );
    hall.teacher
        .press("R")
        .sees(&format!("{STUDENTS} students"))
        .press("q")
        .ends();

    let (teacher, port) = class::serve(folder.path(), "-n 64 --speed 1e20");
    let mut hall = Hall {
        teacher,
        port,
        tallies: Vec::new(),
        ..hall
    };
    hall.stalled();
    hall.churning();
    Ok(())
}

impl Hall {
    fn resident(&self) -> f64 {
        memory(self.teacher.pid(), "VmRSS").unwrap_or(f64::NAN)
    }

    /// The least over two seconds, which leaves out frames in the making.
    fn settled(&mut self) -> f64 {
        let mut sample = || {
            self.wait(Duration::from_millis(100));
            self.resident()
        };
        (0..20).map(|_| sample()).fold(f64::INFINITY, f64::min)
    }

    fn processor_seconds(&self) -> Outcome<f64> {
        let stat = std::fs::read_to_string(format!("/proc/{}/stat", self.teacher.pid()))?;
        Ok(stat
            .split(' ')
            .skip(13)
            .take(2)
            .map(str::parse::<f64>)
            .sum::<Result<f64, _>>()?
            / TICKS_A_SECOND)
    }

    /// Lets time pass, while reading the teacher's screen as a terminal would.
    fn wait(&mut self, span: Duration) {
        let start = Instant::now();
        while let Some(left) = span.checked_sub(start.elapsed()) {
            self.teacher.read(left);
        }
    }

    fn frames(&self) -> Vec<u64> {
        self.tallies
            .iter()
            .map(|tally| tally.frames.load(Relaxed))
            .collect()
    }

    fn fill(&mut self) {
        for seat in 0..STUDENTS {
            let student = self
                .clients
                .block_on(Student::join(self.port, &format!("s{seat}")));
            self.tallies.push(Arc::default());
            self.clients
                .spawn(watch(student, self.tallies[seat].clone(), self.began));
            self.teacher.read(Duration::ZERO);
        }
        self.teacher.sees(&format!("{STUDENTS} students"));
    }

    fn paused(&mut self) {
        let before: u64 = self.frames().iter().sum();
        self.wait(Duration::from_secs(3));
        report(
            "frames sent while paused",
            (self.frames().iter().sum::<u64>() - before) as f64,
            AtMost(0.0),
        );
    }

    fn stepping(&mut self) -> Outcome {
        let mut local = Screen::new(&["-n", "12", "--speed", "50"], (80, 24))?;
        let (mut drawing, mut reaching) = (Vec::new(), Vec::new());
        for _ in 0..15 {
            drawing.push(
                1e3 * time(|| {
                    (0..STUDENTS).for_each(|_| _ = std::hint::black_box(local.press("l")))
                }),
            );
            let (before, pressed) = (self.frames(), self.began.elapsed());
            self.teacher.press("l");
            self.wait(Duration::from_millis(500));
            assert!(
                self.frames()
                    .iter()
                    .zip(before)
                    .all(|(&now, before)| now > before),
                "a student missed a step"
            );
            let last = self
                .tallies
                .iter()
                .map(|tally| tally.last_frame_micros.load(Relaxed))
                .max()
                .unwrap_or(0);
            reaching.push(last as f64 / 1e3 - pressed.as_secs_f64() * 1e3);
        }
        let (drawing, reaching) = (median(drawing), median(reaching));
        println!(
            "a step reaches the last student in {reaching:.0} ms; {STUDENTS} local frames take {drawing:.0} ms"
        );
        report("step / local frames", reaching / drawing, AtMost(5.0));
        Ok(())
    }

    fn playing(&mut self) -> Outcome {
        let (before, busy) = (self.frames(), self.processor_seconds()?);
        self.teacher.press(" ");
        self.wait(PLAY);
        let fewest = self
            .frames()
            .iter()
            .zip(before)
            .map(|(now, before)| now - before)
            .min()
            .unwrap_or(0);
        report(
            "frames a second, slowest student",
            fewest as f64 / PLAY.as_secs_f64(),
            AtLeast(10.0),
        );
        report(
            "cores used by the server",
            (self.processor_seconds()? - busy) / PLAY.as_secs_f64(),
            AtMost(1.0),
        );
        self.teacher.press(" ");
        Ok(())
    }

    /// Clients that never read. Their own queues fill in the first seconds, and then their sockets.
    fn stalled(&mut self) {
        let _stalled: Vec<_> = (0..20)
            .map(|_| self.clients.block_on(Student::join(self.port, "stalled")))
            .collect();
        self.teacher.press(" ");
        self.wait(Duration::from_secs(10));
        let before = self.settled();
        self.wait(Duration::from_secs(30));
        let after = self.settled();
        println!("20 stalled clients: {before} KiB after 10 s, {after} KiB 30 s later");
        report("memory after / before", after / before, AtMost(FLAT));
        self.teacher.press(" ");
    }

    fn churning(&mut self) {
        let mut visit = |rounds| {
            for _ in 0..rounds {
                let port = self.port;
                let visits: Vec<_> = (0..20)
                    .map(|_| self.clients.spawn(Student::join(port, "visitor")))
                    .collect();
                visits
                    .into_iter()
                    .for_each(|visit| _ = self.clients.block_on(visit).expect("a join failed"));
                self.wait(Duration::from_millis(5));
            }
            self.teacher.sees(" 0 students");
            self.resident()
        };
        let levels = [50, 250, 250, 250].map(&mut visit);
        println!("KiB after 1,000 joins and leaves, and after each 5,000 more: {levels:?}");
        report(
            "memory after 16,000 / after 1,000",
            levels[3] / levels[0],
            AtMost(FLAT),
        );
    }
}

/// Counts frames, and answers requests for the cursor position as a terminal does.
async fn watch(mut student: Student, tally: Arc<Tally>, began: Instant) {
    while let Some(message) = student.channel.wait().await {
        let ChannelMsg::Data { data } = message else {
            continue;
        };
        tally
            .last_frame_micros
            .store(began.elapsed().as_micros() as u64, Relaxed);
        tally.frames.fetch_add(1, Relaxed);
        if data.ends_with(b"\x1b[6n") {
            _ = student.channel.data(&b"\x1b[1;1R"[..]).await;
        }
    }
}
