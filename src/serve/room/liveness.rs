//! Whether anybody is still at the other end of a connection.
//!
//! A stopped client's kernel goes on answering TCP, and a lost Wi-Fi link says nothing at all. So
//! the server asks the SSH client itself. That puts nothing on the student's screen.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use russh::server::Handle;
use tokio::{
    sync::{Notify, watch},
    time::{sleep, timeout},
};

use crate::serve::limits;

/// Shared by a connection, its student's record, and any newcomer who wants that.
#[derive(Default)]
pub struct Liveness {
    is_wanted: Notify,
    /// Still connected, but giving no sign of life.
    is_silent: AtomicBool,
    /// Sent again at each sign of life.
    is_over: watch::Sender<bool>,
}

impl Liveness {
    pub fn is_answering(&self) -> bool {
        !self.is_silent.load(Relaxed) && !*self.is_over.borrow()
    }

    /// Asks for a sign of life now, and waits a little for it.
    pub async fn check(&self) -> bool {
        let mut signs = self.is_over.subscribe();
        if *signs.borrow_and_update() {
            return false;
        }
        self.is_wanted.notify_one();
        timeout(limits::NAMESAKE_WAIT, signs.changed())
            .await
            .is_ok()
            && !*signs.borrow()
    }

    /// The connection has ended, or has lost its name and must end.
    pub fn end(&self) {
        self.is_over.send_replace(true);
    }

    pub async fn ended(&self) {
        _ = self.is_over.subscribe().wait_for(|&is_over| is_over).await;
    }

    /// Keeps asking, and returns when the client has been silent too long.
    ///
    /// russh reports a lost connection as it does an answer, so this must be dropped together with
    /// the connection, and not run as a task of its own.
    pub async fn watch(&self, client: &Handle) {
        loop {
            tokio::select! {
                () = sleep(limits::PING_INTERVAL) => {}
                () = self.is_wanted.notified() => {}
            }
            // Every client answers a global request, if only to refuse it. Of those that russh lets
            // a server send and wait for, this is the one that could do nothing even if granted.
            let mut answer = std::pin::pin!(client.cancel_forward_tcpip(String::new(), 0));
            if timeout(limits::PING_WAIT, &mut answer).await.is_err() {
                self.is_silent.store(true, Relaxed);
                if timeout(limits::STALL, answer).await.is_err() {
                    return;
                }
                self.is_silent.store(false, Relaxed);
            }
            self.is_over.send_modify(|_| {});
        }
    }
}
