//! Every limit of the server. `docs/classroom.md` states them to the teacher.

use std::time::Duration;

use ratatui::layout::Size;

use crate::terminal::driver::Link;

/// From connecting to opening the screen. It includes typing the code.
pub const LOGIN_TIME: Duration = Duration::from_secs(120);
/// From logging in to opening the screen.
pub const REQUEST_TIME: Duration = Duration::from_secs(10);
/// Unfinished logins allowed beyond one for each seat.
pub const SPARE_LOGINS: usize = 100;
pub const WRONG_CODE_DELAY: Duration = Duration::from_secs(1);
/// Join codes that one connection may try.
pub const CODE_TRIES: usize = 5;
/// Login requests of every kind, such as the keys that a client offers before it tries a code.
pub const LOGIN_REQUESTS: usize = 100;
pub const ACCEPT_RETRY: Duration = Duration::from_millis(50);

/// A client that misses three of these is gone.
pub const KEEPALIVE: Duration = Duration::from_secs(15);
/// How often a client is asked for a sign of life.
pub const PING_INTERVAL: Duration = Duration::from_secs(5);
/// How long it has to answer before the roster shows it as gone.
pub const PING_WAIT: Duration = Duration::from_secs(5);
/// How long it has to answer when a newcomer wants its name.
pub const NAMESAKE_WAIT: Duration = Duration::from_secs(3);
/// How long a client that is not reading, or is shown as gone, keeps its connection.
pub const STALL: Duration = Duration::from_secs(60);
/// How long a client has to close its end after the goodbye.
pub const GOODBYE: Duration = Duration::from_secs(2);
pub const SHUTDOWN: Duration = Duration::from_millis(1500);

pub const LINK: Link = Link {
    largest: Size::new(250, 80),
    silent_rate: 64_000,
};
/// Enough for a full name, which has to match its row in the gradebook.
pub const NAME_COLUMNS: usize = 64;
/// How many students who have left are remembered.
pub const ABSENT_RECORDS: usize = 2000;

/// How much may come at once, and how much a second after that.
pub struct Rate {
    pub burst: f64,
    pub per_second: f64,
}

/// Keys beyond this are dropped, each whole. A paste counts as one.
pub const KEYS: Rate = Rate {
    burst: 4096.0,
    per_second: 1024.0,
};
/// Bytes that may wait for a student's driver. Past that, only the last few are kept as well,
/// since the end of a paste is among them.
pub const INBOX_BYTES: usize = 64 * 1024;
pub const INBOX_TAIL: usize = 1024;
/// Bytes beyond this are read more slowly.
pub const TRAFFIC: Rate = Rate {
    burst: 1_048_576.0,
    per_second: 65_536.0,
};

/// The least time between one student's frames: about 30 a second, falling to 11 with 500
/// students, so that a full hall stays within one core.
pub fn frame_gap(students: usize) -> Duration {
    Duration::from_micros(180 * students as u64)
        .clamp(Duration::from_millis(30), Duration::from_millis(200))
}
