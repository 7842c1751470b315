//! `serve`: everything that can fail is tried before the class starts.

use std::{
    io::{self, Write},
    panic::{self, AssertUnwindSafe},
    sync::{Arc, mpsc},
    thread,
    time::Duration,
};

use super::{
    args::serve::Serve,
    failure::{Failure, Status, warn},
    trace::Tracer,
};
use crate::{
    app::{
        App, Event,
        class::{Invitation, Roster},
    },
    grade::Request,
    platform,
    progress::ProgressFile,
    serve::{
        files::{self, ClassFiles, Clock, Job},
        room::{Mode, Room},
        ssh::{self, host_key, invitation},
    },
    terminal::local::{self, Terminal, Wake},
    text::{BadInput, refuse},
    view::theme::Theme,
};

const ROSTER_REFRESH: Duration = Duration::from_millis(100);
const LOG_QUEUE: usize = 4096;
const LAST_LOG_LINES: Duration = Duration::from_millis(500);

pub fn run(flags: &Serve) -> Result<Status, Failure> {
    let (app, tracer) = opening_app(flags)?;
    platform::files::ease_limits();
    let cannot_start =
        |error: &dyn std::error::Error| BadInput(format!("cannot start the server: {error}"));
    let runtime = tokio::runtime::Runtime::new().map_err(|error| cannot_start(&error))?;
    let _inside = runtime.enter();
    let listening =
        ssh::listen(flags.listen).and_then(|listener| Ok((listener.local_addr()?, listener)));
    let (address, listener) = listening.map_err(|error| {
        BadInput(format!(
            "cannot listen on {}: {error}\nChoose another with --listen.",
            flags.listen
        ))
    })?;
    if !flags.headless && !local::is_available() {
        refuse!(
            "presenting needs a terminal; over SSH, use `ssh -t`.\nTo serve without a presenter, add --headless."
        );
    }
    let key_path = match &flags.host_key {
        Some(path) => path.clone(),
        None => host_key::default_path()?,
    };
    let key = host_key::load_or_make(&key_path)?;
    if let Some(warning) = host_key::exposure_warning(&key_path) {
        warn(warning);
    }
    let (queue, jobs) = mpsc::channel();
    let progress = open_progress(flags, &app, queue.clone())?;
    let mut files = ClassFiles::open(&files::Settings {
        results: flags.results.as_deref(),
        gradebook: flags.gradebook.as_deref(),
        wants_bom: flags.bom,
        recalled: progress.iter().flat_map(|it| it.marks()).collect(),
        clock: Clock::SYSTEM,
    })?;
    let code = match &flags.code {
        None if !flags.open => {
            Some(invitation::random_code().map_err(|error| cannot_start(&error))?)
        }
        given => given.clone(),
    };
    let invitation = invitation::write(address, code.clone(), &key);

    let (log, logged) = start_log();
    let room = Arc::new(Room::new(
        app.clone(),
        code,
        flags.max_clients,
        queue,
        match flags.headless {
            true => Mode::Headless(log),
            false => Mode::Presented,
        },
        progress.clone(),
    ));
    room.note_save(files.save());
    let writer = thread::spawn({
        let room = room.clone();
        move || files.keep(&jobs, |report| room.note_save(report))
    });
    let server = runtime.spawn(ssh::serve(listener, key, room.clone()));
    // Even after a panic here, the students get their terminals back and the results are saved.
    let outcome = panic::catch_unwind(AssertUnwindSafe(|| {
        if flags.headless {
            wait_for_stop(&invitation)
        } else {
            present(app, invitation, flags.screen.display.theme(), &room, tracer)
        }
    }));
    room.close();
    _ = runtime.block_on(server);
    if let Some(progress) = progress {
        progress.save();
    }
    room.write(Job::End);
    let saved = writer.join();
    drop(room);
    if flags.headless {
        _ = logged.recv_timeout(LAST_LOG_LINES);
    }
    // Rows that the disk still refuses go to standard error, so that they are not lost.
    let saved = saved.unwrap_or_else(|panic| panic::resume_unwind(panic));
    saved.notices.iter().chain(&saved.troubles).for_each(warn);
    outcome.unwrap_or_else(|panic| panic::resume_unwind(panic))?;
    match saved.troubles.is_empty() {
        true => Ok(Status::Done),
        false => Ok(Status::Trouble),
    }
}

/// A headless class's gradebook is filled from its progress, which is kept beside it unless told.
fn open_progress(
    flags: &Serve,
    app: &App,
    queue: mpsc::Sender<Job>,
) -> Result<Option<Arc<ProgressFile>>, BadInput> {
    let path = match (&flags.progress, &flags.gradebook) {
        (Some(path), _) => path.clone(),
        (None, Some(gradebook)) if flags.headless => gradebook.with_extension("progress.json"),
        _ => return Ok(None),
    };
    let mut tables = flags.gradebook.iter().chain(&flags.results);
    if tables.any(|table| files::is_same_file(table, &path)) {
        refuse!("the progress needs a file of its own: name one with --progress");
    }
    let on_marks = move |student, marks| _ = queue.send(Job::Progress(student, marks));
    ProgressFile::open_for_class(path, &app.library, warn, on_marks).map(Some)
}

fn opening_app(flags: &Serve) -> Result<(App, Option<Tracer>), BadInput> {
    // The file is often named after its author, who must not be shown up.
    let (title, display) = ("A program".to_owned(), &flags.screen.display);
    if let Some(path) = &flags.trace.file {
        let request = Request {
            disks: flags.screen.disks,
            call: flags.trace.run.call.clone(),
            rules: flags.screen.rules.unwrap_or_default(),
        };
        let (tracer, traced) = Tracer::start(path, title, request, flags.trace.run.trust)?;
        tracer.hand_over();
        return Ok((display.trace_app(traced), Some(tracer)));
    }
    let app = match &flags.replay.file {
        Some(path) => display.replay_app(path, title, &flags.task().stated()?)?,
        None => flags.screen.app()?,
    };
    Ok((app, None))
}

/// Gives a queue to standard error, and a channel that closes when that queue has run out.
fn start_log() -> (mpsc::SyncSender<String>, mpsc::Receiver<()>) {
    let (log, lines) = mpsc::sync_channel::<String>(LOG_QUEUE);
    let (finished, logged) = mpsc::channel();
    thread::spawn(move || {
        for line in lines {
            _ = io::stderr().write_all((line + "\n").as_bytes());
        }
        drop(finished);
    });
    (log, logged)
}

fn wait_for_stop(invitation: &Invitation) -> io::Result<()> {
    let (sender, stops) = mpsc::channel();
    platform::on_stop(move |stop| _ = sender.send(stop))?;
    writeln!(io::stdout(), "{}", invitation.lines.join("\n"))?;
    _ = stops.recv();
    Ok(())
}

fn present(
    mut app: App,
    invitation: Invitation,
    theme: Theme,
    room: &Arc<Room>,
    tracer: Option<Tracer>,
) -> io::Result<()> {
    let terminal = Terminal::open()?;
    if let Some(tracer) = &tracer {
        tracer.watch(terminal.waker());
    }
    tokio::spawn(send_rosters(room.clone(), terminal.waker()));
    app.present(invitation);
    terminal.run(app, theme, |app| room.publish(app)).map(drop)
}

/// Takes the roster to the teacher's screen whenever it is different, until that screen closes.
async fn send_rosters(room: Arc<Room>, wakes: mpsc::SyncSender<Wake>) {
    let mut sent = Roster::default();
    loop {
        let roster = room.roster();
        if roster != sent {
            match wakes.try_send(Wake::Event(Event::Roster(Box::new(roster.clone())))) {
                Ok(()) => sent = roster,
                Err(mpsc::TrySendError::Full(_)) => {}
                Err(mpsc::TrySendError::Disconnected(_)) => return,
            }
        }
        tokio::time::sleep(ROSTER_REFRESH).await;
    }
}
