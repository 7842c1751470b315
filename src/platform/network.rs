//! The options of a server's sockets.

use std::{io, time::Duration};

use tokio::net::{TcpSocket, TcpStream};

/// Lets a restarted server have its port back at once. Windows does that unasked, and there the
/// option would let a second server take a port that is in use.
pub fn allow_quick_restart(socket: &TcpSocket) -> io::Result<()> {
    socket.set_reuseaddr(cfg!(unix))
}

/// Drops the connection once sent data has gone unacknowledged for `limit`. No keep-alives go out
/// in that state, and Linux would otherwise try again for a quarter of an hour.
/// Other systems keep their own limit.
pub fn limit_retransmission(_stream: &TcpStream, _limit: Duration) -> io::Result<()> {
    #[cfg(target_os = "linux")]
    socket2::SockRef::from(_stream).set_tcp_user_timeout(Some(_limit))?;
    Ok(())
}
