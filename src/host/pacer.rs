//! Keeps animation from running ahead of a slow link.
//!
//! A write succeeds long before its bytes are seen: pseudo-terminals, `sshd` and TCP buffer many
//! seconds of a slow link between them. So frames are followed by a request for the cursor
//! position, and the terminal's answer is a receipt for everything before it.

use std::{collections::VecDeque, time::Duration};

const RECEIPT_REQUEST: &[u8] = b"\x1b[6n";
/// Bytes between requests.
const BATCH: usize = 1024;
/// Bytes without a receipt at which frames are skipped.
const WINDOW: usize = 3072;
/// A receipt that is slower than this many bytes a second is taken as lost.
const SLOWEST_LINK: u32 = 500;

pub struct Pacer {
    /// Bytes a second credited to a terminal that has never sent a receipt.
    silent_rate: u32,
    answers: bool,
    unrequested: usize,
    /// The size of each batch that awaits its receipt, oldest first.
    batches: VecDeque<usize>,
    /// How long the oldest batch has been waited for.
    waited: Duration,
}

impl Pacer {
    pub const fn new(silent_rate: u32) -> Self {
        Self { silent_rate, answers: false, unrequested: 0, batches: VecDeque::new(), waited: Duration::ZERO }
    }

    /// Counts a frame, and adds a request for a receipt when one is due.
    pub fn track(&mut self, frame: &mut Vec<u8>) {
        self.unrequested += frame.len();
        if self.unrequested >= BATCH {
            frame.extend(RECEIPT_REQUEST);
            self.batches.push_back(std::mem::take(&mut self.unrequested));
        }
    }

    pub fn receive(&mut self) {
        self.answers = true;
        self.batches.pop_front();
        self.waited = Duration::ZERO;
    }

    pub fn elapse(&mut self, mut elapsed: Duration) {
        while let Some(left) = self.deadline() {
            if elapsed < left {
                return self.waited += elapsed;
            }
            elapsed -= left;
            self.batches.pop_front();
            self.waited = Duration::ZERO;
        }
    }

    /// When the oldest batch will be taken as delivered, receipt or not.
    pub fn deadline(&self) -> Option<Duration> {
        let rate = if self.answers { SLOWEST_LINK } else { self.silent_rate };
        let allowed = Duration::from_secs(*self.batches.front()? as u64) / rate;
        Some(allowed.saturating_sub(self.waited))
    }

    pub fn is_behind(&self) -> bool {
        self.batches.iter().sum::<usize>() >= WINDOW
    }

    /// Whether a receipt is on its way, which the shell would print if we left now.
    pub fn expects_receipt(&self) -> bool {
        self.answers && !self.batches.is_empty()
    }
}
