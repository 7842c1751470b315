//! Bounds how fast one client can make the server work.

use std::{
    io,
    pin::Pin,
    task::{Context, Poll, ready},
    time::Duration,
};

use tokio::{
    io::{AsyncRead, ReadBuf},
    time::{Instant, Sleep, sleep},
};

use crate::serve::limits::Rate;

/// A token bucket.
pub struct Allowance {
    rate: Rate,
    left: f64,
    counted: Instant,
}

impl Allowance {
    pub fn new(rate: Rate) -> Self {
        Self {
            left: rate.burst,
            rate,
            counted: Instant::now(),
        }
    }

    fn refill(&mut self) {
        let now = Instant::now();
        let earned =
            (now - std::mem::replace(&mut self.counted, now)).as_secs_f64() * self.rate.per_second;
        self.left = (self.left + earned).min(self.rate.burst);
    }

    /// Pays for something, if there is enough left for all of it.
    pub fn spend(&mut self, cost: u32) -> bool {
        self.refill();
        let is_enough = self.left >= f64::from(cost);
        if is_enough {
            self.left -= f64::from(cost);
        }
        is_enough
    }

    /// Counts bytes that have already passed, and says how long to wait if they were too many.
    fn charge(&mut self, bytes: usize) -> Option<Duration> {
        self.refill();
        self.left -= bytes as f64;
        (self.left < 0.0).then(|| Duration::from_secs_f64(-self.left / self.rate.per_second))
    }
}

/// A reader that pauses when it is over its allowance. It lies under SSH, so that it covers every
/// kind of packet, and TCP pushes back on the sender.
pub struct Metered<R> {
    reader: R,
    allowance: Allowance,
    pause: Option<Pin<Box<Sleep>>>,
}

impl<R> Metered<R> {
    pub fn new(reader: R, rate: Rate) -> Self {
        Self {
            reader,
            allowance: Allowance::new(rate),
            pause: None,
        }
    }
}

impl<R: AsyncRead + Unpin> AsyncRead for Metered<R> {
    fn poll_read(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        buffer: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        if let Some(pause) = &mut self.pause {
            ready!(pause.as_mut().poll(context));
            self.pause = None;
        }
        let before = buffer.filled().len();
        ready!(Pin::new(&mut self.reader).poll_read(context, buffer))?;
        self.pause = self
            .allowance
            .charge(buffer.filled().len() - before)
            .map(|wait| Box::pin(sleep(wait)));
        Poll::Ready(Ok(()))
    }
}

#[cfg(test)]
mod tests {
    use tokio::io::{AsyncReadExt, repeat};

    use super::*;

    #[tokio::test(start_paused = true)]
    async fn a_flood_is_slowed_to_the_rate_after_the_burst() {
        let mut flood = Metered::new(
            repeat(0),
            Rate {
                burst: 1000.0,
                per_second: 100.0,
            },
        );
        let start = Instant::now();
        for _ in 0..31 {
            flood.read_exact(&mut [0; 100]).await.unwrap();
        }
        assert_eq!(start.elapsed().as_secs(), 20);
    }
}
