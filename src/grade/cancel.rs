//! A request to stop marking, which every wait looks at.

use std::sync::{
    RwLock,
    atomic::{AtomicBool, Ordering},
};

#[derive(Default)]
pub struct Cancel {
    is_requested: AtomicBool,
    /// Shared by all who have a process or a folder to clear away.
    working: RwLock<()>,
}

impl Cancel {
    /// Returns once no process or folder is left.
    pub fn request_and_wait(&self) {
        self.is_requested.store(true, Ordering::SeqCst);
        drop(self.working.write());
    }

    pub fn is_requested(&self) -> bool {
        self.is_requested.load(Ordering::SeqCst)
    }

    /// Does work that clears up after itself. A result that a request may have cut short is dropped.
    pub(super) fn unless_requested<T>(&self, work: impl FnOnce() -> T) -> Option<T> {
        let _working = self.working.read();
        let result = (!self.is_requested()).then(work);
        result.filter(|_| !self.is_requested())
    }
}
