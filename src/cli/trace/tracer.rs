//! Records a file, and records it again whenever it is saved.

use std::{
    fs::File,
    io::{self, IsTerminal, Read},
    path::{Path, PathBuf},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
        mpsc::{self, SyncSender},
    },
    thread,
    time::Duration,
};

use crate::{
    app::Event,
    cli::failure::warn,
    grade::{self, Request, Sandbox},
    platform,
    stage::traced::Traced,
    terminal::local::Wake,
    text::BadInput,
};

/// The file itself is compared so often. That sees a save by renaming, and one on a network drive.
const LOOK_INTERVAL: Duration = Duration::from_millis(100);
/// An editor may empty or remove a file a moment before it writes the new text.
const SETTLING_TIME: Duration = Duration::from_millis(20);
/// A first run that takes longer is said to be under way.
const SILENT_WAIT: Duration = Duration::from_secs(2);
/// No program is longer.
const COMPARED_BYTES: u64 = 4 << 20;

/// Dropping it ends any run, and removes the temporary folder.
pub struct Tracer {
    job: Arc<Job>,
    /// The file as it was before the first run, so that a save during that run is noticed.
    first_text: Option<Vec<u8>>,
}

struct Job {
    path: PathBuf,
    title: String,
    request: Request,
    sandbox: Sandbox,
    /// A screen or a server ends the process itself, once it has tidied up.
    has_host: AtomicBool,
}

impl Tracer {
    /// Makes the first run. `title` is what the screen calls the file.
    pub fn start(
        path: &Path,
        title: String,
        request: Request,
        is_trusted: bool,
    ) -> Result<(Self, Traced), BadInput> {
        let job = Arc::new(Job {
            path: path.to_owned(),
            title,
            request,
            sandbox: Sandbox::new(&[path], is_trusted)?,
            has_host: AtomicBool::new(false),
        });
        let tracer = Self {
            job: job.clone(),
            first_text: job.text(),
        };
        platform::on_stop(move |request| {
            job.sandbox.stop();
            if !job.has_host.load(Ordering::SeqCst) {
                request.end_process();
            }
        })
        .map_err(|error| BadInput(format!("cannot listen for Ctrl-C: {error}")))?;
        let (sender, first_run) = mpsc::channel();
        let job = tracer.job.clone();
        // A program is never started from the main thread.
        thread::spawn(move || sender.send(job.record()));
        let run = first_run.recv_timeout(SILENT_WAIT).or_else(|_| {
            if io::stderr().is_terminal() {
                warn("the program is still running. If it never ends, it will soon be stopped.");
            }
            first_run.recv()
        });
        // Ctrl-C has cut the run short, and its listener is about to end the process.
        while tracer.job.sandbox.is_stopped() {
            thread::park();
        }
        let traced = run.map_err(|_| BadInput("hanoi itself failed".into()))??;
        Ok((tracer, traced))
    }

    /// From now on, Ctrl-C is the caller's to act on.
    pub fn hand_over(&self) {
        self.job.has_host.store(true, Ordering::SeqCst);
    }

    /// Sends the screen a new run after each save, from a thread of its own.
    pub fn watch(&self, screen: SyncSender<Wake>) {
        self.hand_over();
        let (job, mut known) = (self.job.clone(), self.first_text.clone());
        let tell = move |event| _ = screen.send(Wake::Event(event));
        thread::spawn(move || {
            while !job.sandbox.is_stopped() {
                thread::sleep(LOOK_INTERVAL);
                if job.text() == known {
                    continue;
                }
                thread::sleep(SETTLING_TIME);
                known = job.text();
                if known.is_none() {
                    let words =
                        "The file is gone, so this is its last run. Save it to run it again.";
                    tell(Event::Notice(words.into()));
                    continue;
                }
                tell(Event::Notice("The file was saved, and is running…".into()));
                tell(match job.record() {
                    Ok(traced) => Event::RanAgain(Box::new(traced)),
                    Err(why) => Event::Notice(format!("This is still the earlier run: {why}")),
                });
            }
        });
    }
}

impl Drop for Tracer {
    fn drop(&mut self) {
        self.job.sandbox.stop();
    }
}

impl Job {
    fn record(&self) -> Result<Traced, BadInput> {
        let recording = grade::record(&self.path, &self.request, &self.sandbox)?;
        Ok(Traced::new(Arc::new(recording), self.title.clone()))
    }

    /// None while there is no such file. A pipe is none either: to read it here would empty it.
    fn text(&self) -> Option<Vec<u8>> {
        if !self.path.is_file() {
            return None;
        }
        let mut text = Vec::new();
        let mut file = File::open(&self.path).ok()?.take(COMPARED_BYTES);
        file.read_to_end(&mut text).ok()?;
        Some(text)
    }
}
