//! Every limit of the server. `docs/classroom.md` states them to the teacher.

use std::time::Duration;

use ratatui::layout::Size;

use crate::host::driver::Link;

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
/// How long one frame may wait for a client that is not reading.
pub const STALL: Duration = Duration::from_secs(60);
/// How long a client has to close its end after the goodbye.
pub const GOODBYE: Duration = Duration::from_secs(2);
pub const SHUTDOWN: Duration = Duration::from_millis(1500);

pub const LINK: Link = Link {
    largest: Size::new(250, 80),
    silent_rate: 64_000,
};
/// With a number after it, this still fits the roster.
pub const NAME_COLUMNS: usize = 30;

/// Bytes at once, and bytes a second after that.
pub struct Rate {
    pub burst: f64,
    pub per_second: f64,
}

/// Keys beyond this are dropped.
pub const KEYS: Rate = Rate {
    burst: 4096.0,
    per_second: 1024.0,
};
/// Anything beyond this is read more slowly.
pub const TRAFFIC: Rate = Rate {
    burst: 1_048_576.0,
    per_second: 65_536.0,
};

/// The least time between one student's frames: about 30 a second, falling to 15 with 500
/// students, so that a full hall stays within one core.
pub fn frame_gap(students: usize) -> Duration {
    Duration::from_micros(130 * students as u64)
        .clamp(Duration::from_millis(30), Duration::from_millis(200))
}
