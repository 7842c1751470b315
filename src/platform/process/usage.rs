//! What a tree of processes is using.

use std::time::Duration;

#[derive(Clone, Copy, Debug, Default)]
pub struct Usage {
    /// Processor time so far, including that of children that have ended.
    pub processor_time: Duration,
    /// Whether any thread is working, or waiting its turn for a processor or the disk.
    pub is_active: bool,
    pub memory_bytes: u64,
}
