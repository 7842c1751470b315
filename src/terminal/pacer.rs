//! Keeps frames from running ahead of a slow link.
//!
//! A write succeeds long before its bytes are seen: pseudo-terminals, `sshd` and TCP buffer many
//! seconds of a slow link between them. So frames are followed by a request for the cursor
//! position, and the terminal's answer is a receipt for everything before it.

use std::{collections::VecDeque, time::Duration};

use termina::escape::csi::{Csi, Cursor};

const RECEIPT_REQUEST: Csi = Csi::Cursor(Cursor::RequestActivePositionReport);
/// Bytes between requests.
const BATCH: usize = 1024;
/// Bytes without a receipt at which frames are skipped.
const WINDOW: usize = 3072;
/// After this long without a receipt, those that are due are taken as lost.
const LOST: Duration = Duration::from_secs(10);
/// How long the first receipt is expected before the terminal counts as one that sends none.
const FIRST_RECEIPT: Duration = Duration::from_millis(500);

pub struct Pacer {
    /// Bytes a second of animation for a terminal that has never sent a receipt.
    silent_rate: u32,
    /// How long that rate needs for the animation sent so far.
    silent_backlog: Duration,
    answers: bool,
    unrequested: usize,
    /// The size of each batch that awaits its receipt, oldest first.
    batches: VecDeque<usize>,
    /// How long the oldest batch has been waited for.
    waited: Duration,
}

impl Pacer {
    pub const fn new(silent_rate: u32) -> Self {
        Self {
            silent_rate,
            silent_backlog: Duration::ZERO,
            answers: false,
            unrequested: 0,
            batches: VecDeque::new(),
            waited: Duration::ZERO,
        }
    }

    /// Counts a frame, and adds a request for a receipt when one is due. Until the terminal has
    /// answered, it is asked only once.
    pub fn track(&mut self, frame: &mut Vec<u8>, is_animation: bool) {
        if is_animation && !self.answers {
            self.silent_backlog += self.silent_time(frame.len());
        }
        self.unrequested = self.unrequested.saturating_add(frame.len());
        if !frame.is_empty()
            && self.unrequested >= BATCH
            && (self.answers || self.batches.is_empty())
        {
            frame.extend(RECEIPT_REQUEST.to_string().bytes());
            self.batches
                .push_back(std::mem::take(&mut self.unrequested));
        }
    }

    pub fn receive(&mut self) {
        self.answers = true;
        self.batches.pop_front();
        self.waited = Duration::ZERO;
    }

    pub fn elapse(&mut self, elapsed: Duration) {
        self.silent_backlog = self.silent_backlog.saturating_sub(elapsed);
        if !self.batches.is_empty() {
            self.waited = self.waited.saturating_add(elapsed);
        }
        if self.answers && self.waited >= LOST {
            (self.batches, self.waited) = Default::default();
        }
    }

    /// How long the next frame has to wait, unless a receipt comes first.
    pub fn hold(&self, is_animation: bool) -> Duration {
        match self.answers {
            true if self.batches.iter().sum::<usize>() >= WINDOW => LOST - self.waited,
            false if is_animation => self.silent_backlog.saturating_sub(self.silent_time(WINDOW)),
            _ => Duration::ZERO,
        }
    }

    /// How long to wait for receipts that are on their way, which the shell would otherwise print.
    pub fn linger(&self) -> Duration {
        match self.answers {
            _ if self.batches.is_empty() => Duration::ZERO,
            true => LOST - self.waited,
            false => FIRST_RECEIPT.saturating_sub(self.waited),
        }
    }

    fn silent_time(&self, bytes: usize) -> Duration {
        Duration::from_secs(bytes as u64) / self.silent_rate
    }
}
