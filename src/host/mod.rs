//! Connects the app to a terminal. Each kind of terminal is a thin loop around one [`driver`].

#[cfg(feature = "ssh")]
pub mod class_files;
pub mod driver;
pub mod environment;
mod keys;
pub mod local;
mod pacer;
pub mod platform;
#[cfg(feature = "ssh")]
pub mod ssh;
pub mod submission;
