//! What a terminal tells the program.

pub enum Report {
    /// Keys, the mouse, pasted text and answers to queries, as a VT terminal spells them.
    Bytes(Vec<u8>),
    Resized,
    /// The job was stopped and has been resumed, so the shell has had the terminal meanwhile.
    #[cfg_attr(windows, expect(dead_code, reason = "Windows has no job control"))]
    Continued,
    /// The terminal has gone.
    Closed,
}
