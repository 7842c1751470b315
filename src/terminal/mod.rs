//! Connects the app to a terminal. This process's own and each student's are thin loops around one [`driver`].
//!
//! | File | Its job |
//! |---|---|
//! | `local` | the loop for this process's terminal |
//! | `driver` | runs the app for one terminal, without I/O |
//! | `teletype` | takes the place of the screen for plain text |
//! | `keys` | reads what a terminal sends |
//! | `output`, `pacer` | what is written to a terminal, and when |
//! | `environment` | what a terminal can show |

pub mod driver;
pub mod environment;
mod keys;
pub mod local;
pub mod output;
mod pacer;
pub mod teletype;
