//! Reads a program's output as it comes, so that the program never waits on a full pipe.

use std::{
    io::{self, Read},
    mem,
    sync::{Arc, Mutex, mpsc::Sender},
    thread,
};

use crate::lock::lock;

/// What becomes of output past the limit.
#[derive(Clone, Copy)]
pub enum Excess {
    /// Reading ends.
    Refuse,
    /// The middle is dropped, since a compiler's first error matters, and a crash's last line.
    DropMiddle,
}

/// Reading has ended at the limit.
pub struct Flooded;

/// What has been read so far. It can be taken even while some process holds the pipe open.
#[derive(Clone, Default)]
pub struct Capture(Arc<Mutex<Vec<u8>>>);

impl Capture {
    /// `floods` is dropped when reading ends.
    pub fn start(
        mut pipe: impl Read + Send + 'static,
        limit: usize,
        excess: Excess,
        floods: Sender<Flooded>,
    ) -> io::Result<Self> {
        let capture = Self::default();
        let filled = capture.clone();
        thread::Builder::new().spawn(move || {
            // The pipe closes after this, or the program could die of that before we know why.
            if let Err(flooded) = filled.fill(&mut pipe, limit, excess) {
                _ = floods.send(flooded);
            }
        })?;
        Ok(capture)
    }

    pub fn take(&self) -> Vec<u8> {
        mem::take(&mut lock(&self.0))
    }

    fn fill(&self, pipe: &mut impl Read, limit: usize, excess: Excess) -> Result<(), Flooded> {
        let mut buffer = [0; 16 * 1024];
        loop {
            let length = match pipe.read(&mut buffer) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                Ok(0) | Err(_) => return Ok(()),
                Ok(length) => length,
            };
            let mut bytes = lock(&self.0);
            bytes.extend_from_slice(&buffer[..length]);
            match excess {
                _ if bytes.len() <= limit => {}
                Excess::Refuse => {
                    bytes.truncate(limit);
                    return Err(Flooded);
                }
                Excess::DropMiddle => {
                    let middle = limit / 4..bytes.len() - limit / 4;
                    bytes.splice(middle, *b"\n[...]\n");
                }
            }
        }
    }
}
