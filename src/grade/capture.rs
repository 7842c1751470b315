//! Reads a program's output as it comes, so that the program never waits on a full pipe.

use std::{
    io::{self, Read},
    mem,
    sync::{Arc, Mutex, PoisonError, mpsc::Sender},
    thread,
};

/// What becomes of output past the limit.
#[derive(Clone, Copy)]
pub enum Excess {
    /// Reading ends.
    Refuse,
    /// The middle is dropped, since a compiler's first error matters, and a crash's last line.
    DropMiddle,
}

pub enum Event {
    Closed,
    Flooded,
}

/// What has been read so far. It can be taken even while some process holds the pipe open.
#[derive(Clone, Default)]
pub struct Capture(Arc<Mutex<Vec<u8>>>);

impl Capture {
    /// Sends one event, when reading ends.
    pub fn start(
        pipe: impl Read + Send + 'static,
        limit: usize,
        excess: Excess,
        events: Sender<Event>,
    ) -> io::Result<Self> {
        let capture = Self::default();
        let filled = capture.clone();
        thread::Builder::new().spawn(move || {
            let mut pipe = pipe;
            // The pipe closes after this, or the program could die of that before we know why.
            _ = events.send(filled.fill(&mut pipe, limit, excess));
        })?;
        Ok(capture)
    }

    pub fn take(&self) -> Vec<u8> {
        mem::take(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner))
    }

    fn fill(&self, pipe: &mut impl Read, limit: usize, excess: Excess) -> Event {
        let mut buffer = [0; 16 * 1024];
        loop {
            let length = match pipe.read(&mut buffer) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                Ok(0) | Err(_) => return Event::Closed,
                Ok(length) => length,
            };
            let mut bytes = self.0.lock().unwrap_or_else(PoisonError::into_inner);
            bytes.extend_from_slice(&buffer[..length]);
            if bytes.len() <= limit {
                continue;
            }
            match excess {
                Excess::Refuse => {
                    bytes.truncate(limit);
                    return Event::Flooded;
                }
                Excess::DropMiddle => {
                    let middle = limit / 4..bytes.len() - limit / 4;
                    bytes.splice(middle, *b"\n[...]\n");
                }
            }
        }
    }
}
