//! The SSH server. Every connection runs the same driver as the local screen.
//!
//! | File | Its job |
//! |---|---|
//! | `connection` | one client's side of the SSH protocol, from login to goodbye |
//! | `session` | the loop between a student's channel and their driver |
//! | `admission` | asks a student who they are, if there is a doubt, and seats them |
//! | `logins` | the connections that have not opened the screen yet |
//! | `rate_limit` | how fast one client can make the server work |
//! | `host_key`, `invitation` | the server's identity, and the words that tell a class how to join |

mod admission;
mod connection;
pub mod host_key;
pub mod invitation;
mod logins;
mod rate_limit;
mod session;
#[cfg(test)]
mod tests;

use std::{io, sync::Arc};

use russh::{MethodKind, MethodSet, keys::PrivateKey, server::Config};
use socket2::{SockRef, TcpKeepalive};
use tokio::task::JoinSet;

use self::logins::Logins;
use super::{limits, room::Room};
use crate::platform::network;

/// Opens the port. Its queue is long, because a class arrives all at once.
pub fn listen(address: std::net::SocketAddr) -> io::Result<tokio::net::TcpListener> {
    let socket = if address.is_ipv4() {
        tokio::net::TcpSocket::new_v4()
    } else {
        tokio::net::TcpSocket::new_v6()
    }?;
    network::allow_quick_restart(&socket)?;
    socket.bind(address)?;
    socket.listen(1024)
}

/// Takes in students until the room closes, then gives them a moment to leave in good order.
pub async fn serve(listener: tokio::net::TcpListener, key: PrivateKey, room: Arc<Room>) {
    let logins = Arc::new(Logins::new(room.capacity + limits::SPARE_LOGINS));
    let (config, mut connections) = (Arc::new(config(key)), JoinSet::new());
    loop {
        tokio::select! {
            () = room.closed() => break,
            Some(ended) = connections.join_next() => room.note_bug("a connection", ended.err()),
            accepted = listener.accept() => match accepted {
                Ok((stream, peer)) => {
                    _ = tune(&stream);
                    connections.spawn(connection::run(stream, logins.admit(peer.ip()), config.clone(), room.clone()));
                }
                // Out of file descriptors, most likely, and an idle login can spare one.
                Err(_) => {
                    logins.evict();
                    tokio::time::sleep(limits::ACCEPT_RETRY).await;
                }
            },
        }
    }
    drop(listener);
    _ = tokio::time::timeout(limits::SHUTDOWN, async {
        while connections.join_next().await.is_some() {}
    })
    .await;
}

/// Sends frames at once, and has the kernel notice a client that vanishes.
fn tune(stream: &tokio::net::TcpStream) -> io::Result<()> {
    let (socket, every) = (SockRef::from(stream), limits::KEEPALIVE);
    socket.set_tcp_nodelay(true)?;
    network::limit_retransmission(stream, limits::STALL)?;
    socket.set_tcp_keepalive(
        &TcpKeepalive::new()
            .with_time(every)
            .with_interval(every)
            .with_retries(3),
    )
}

fn config(key: PrivateKey) -> Config {
    Config {
        keys: vec![key],
        // With more methods on offer, a client tries its keys first and waits for each refusal.
        methods: MethodSet::from(&[MethodKind::Password][..]),
        // russh would delay and count the refusal of a key as it does a wrong code. Some clients
        // offer all their keys unasked, so `connection` delays and counts the codes itself.
        auth_rejection_time: std::time::Duration::ZERO,
        max_auth_attempts: limits::LOGIN_REQUESTS,
        // A paused class is silent, and russh's keep-alives start before the login, where OpenSSH
        // takes one for an error. TCP's own do the job: see `tune`.
        inactivity_timeout: None,
        keepalive_interval: None,
        // Frames wait in the driver, where they can be skipped, and not in a queue.
        event_buffer_size: 1,
        window_size: 64 * 1024,
        ..Config::default()
    }
}
