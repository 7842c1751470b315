//! A real server on loopback, with its teacher on a pseudo-terminal and its students in this process.

use std::{
    fs,
    ops::RangeInclusive,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
    time::{Duration, Instant},
};

use russh::ChannelMsg;
use rustix::process::{Resource, getrlimit, setrlimit};
use tempfile::TempDir;
use tokio::{runtime::Runtime, sync::mpsc};

use crate::{
    class,
    pty::Pty,
    student::Student,
    support::{Outcome, memory},
};

/// The kernel's unit of processor time.
const TICKS_A_SECOND: f64 = 100.0;

/// The columns and the rows that a hall's windows range over.
pub type Windows = (RangeInclusive<u32>, RangeInclusive<u32>);

/// What one client has received.
#[derive(Default)]
pub struct Tally {
    frames: AtomicU64,
    /// Since the benchmark began.
    pub last_frame_micros: AtomicU64,
}

pub struct Hall {
    pub teacher: Pty,
    pub port: u16,
    pub clients: Runtime,
    pub began: Instant,
    pub tallies: Vec<Arc<Tally>>,
    pub keyboards: Vec<mpsc::UnboundedSender<&'static str>>,
    pub folder: TempDir,
}

impl Hall {
    pub fn open(flags: &str) -> Outcome<Self> {
        let folder = tempfile::tempdir()?;
        let (teacher, port) = class::serve(folder.path(), flags);
        Ok(Self {
            teacher,
            port,
            clients: Runtime::new()?,
            began: Instant::now(),
            tallies: Vec::new(),
            keyboards: Vec::new(),
            folder,
        })
    }

    pub fn resident(&self) -> f64 {
        memory(self.teacher.pid(), "VmRSS").unwrap_or(f64::NAN)
    }

    /// The least over two seconds, which leaves out frames in the making.
    pub fn settled(&mut self) -> f64 {
        let mut sample = || {
            self.wait(Duration::from_millis(100));
            self.resident()
        };
        (0..20).map(|_| sample()).fold(f64::INFINITY, f64::min)
    }

    pub fn processor_seconds(&self) -> f64 {
        let stat = fs::read_to_string(format!("/proc/{}/stat", self.teacher.pid()));
        let stat = stat.expect("the server has ended");
        let user_and_system = stat.split(' ').skip(13).take(2);
        let ticks = user_and_system.map(|ticks| ticks.parse().unwrap_or(f64::NAN));
        ticks.sum::<f64>() / TICKS_A_SECOND
    }

    /// Lets time pass, while reading the teacher's screen as a terminal would.
    pub fn wait(&mut self, span: Duration) {
        let start = Instant::now();
        while let Some(left) = span.checked_sub(start.elapsed()) {
            self.teacher.read(left);
        }
    }

    pub fn frames(&self) -> Vec<u64> {
        self.tallies
            .iter()
            .map(|tally| tally.frames.load(Relaxed))
            .collect()
    }

    /// No two windows are alike, unless the ranges leave no choice.
    pub fn fill(&mut self, students: usize, (columns, rows): &Windows) {
        let sizes = columns
            .clone()
            .flat_map(|x| rows.clone().map(move |y| (x, y)));
        let mut sizes: Vec<_> = sizes.collect();
        fastrand::Rng::with_seed(1).shuffle(&mut sizes);
        for (seat, &(columns, rows)) in sizes.iter().cycle().take(students).enumerate() {
            let student = self.clients.block_on(async {
                let student = Student::log_in(self.port, &format!("s{seat}")).await;
                student.open_screen("xterm-256color", columns, rows).await;
                student
            });
            let (keyboard, keys) = mpsc::unbounded_channel();
            self.keyboards.push(keyboard);
            self.tallies.push(Arc::default());
            let tally = self.tallies[seat].clone();
            self.clients.spawn(watch(student, keys, tally, self.began));
            self.teacher.read(Duration::ZERO);
        }
        // A presenter's screen counts the students, and without one the log does.
        let counts = [format!("{students} students"), format!("({students} here)")];
        while !counts
            .iter()
            .any(|it| self.teacher.screen().contents().contains(it))
        {
            assert!(
                self.teacher.read(crate::pty::PATIENCE),
                "not everyone has joined"
            );
        }
        self.wait(Duration::from_millis(500));
    }

    /// Plays the scene for a while, and gives each student's frames and the server's processor time.
    pub fn play(&mut self, span: Duration) -> (Vec<u64>, f64) {
        let (before, busy) = (self.frames(), self.processor_seconds());
        self.teacher.press(" ");
        self.wait(span);
        let frames = self.frames().into_iter().zip(before);
        let frames = frames.map(|(now, before)| now - before).collect();
        let seconds = self.processor_seconds() - busy;
        self.teacher.press(" ");
        self.wait(Duration::from_millis(300));
        (frames, seconds)
    }
}

/// Counts frames, types `keys`, and answers requests for the cursor position as a terminal does.
async fn watch(
    mut student: Student,
    mut keys: mpsc::UnboundedReceiver<&'static str>,
    tally: Arc<Tally>,
    began: Instant,
) {
    loop {
        let typed = tokio::select! {
            Some(typed) = keys.recv() => typed,
            message = student.channel.wait() => match message {
                Some(ChannelMsg::Data { data }) => {
                    let now = began.elapsed().as_micros() as u64;
                    tally.last_frame_micros.store(now, Relaxed);
                    tally.frames.fetch_add(1, Relaxed);
                    if !data.ends_with(b"\x1b[6n") {
                        continue;
                    }
                    "\x1b[1;1R"
                }
                Some(_) => continue,
                None => return,
            },
        };
        _ = student.channel.data(typed.as_bytes()).await;
    }
}

/// A hall's clients can need more than the usual 1,024 open files.
pub fn allow_many_files() -> Outcome {
    let mut files = getrlimit(Resource::Nofile);
    files.current = files.maximum;
    Ok(setrlimit(Resource::Nofile, files)?)
}
