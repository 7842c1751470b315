//! One student's visit: the thin loop between an SSH channel and the driver.

use std::{net::IpAddr, sync::Arc, time::Duration};

use ratatui::layout::Size;
use russh::{ChannelId, server::Handle};
use tokio::{
    sync::watch,
    task::JoinSet,
    time::{Instant, sleep_until, timeout},
};

use super::{limits, room::Room, seat::Seat};
use crate::{
    app::{Effect, Event, action::TerminalAction, class::Standing},
    host::{
        driver::Driver,
        escapes::{ENTER, LEAVE},
    },
    view::theme::Theme,
};

const STANDARD_ERROR: u32 = 1;

/// What the client has sent since the driver last looked.
#[derive(Default)]
pub struct Inbox {
    pub bytes: Vec<u8>,
    pub size: Option<Size>,
    pub has_ended: bool,
}

/// A client's request to start.
#[derive(Clone)]
pub struct Request {
    pub handle: Handle,
    pub channel: ChannelId,
    pub user: String,
    pub theme: Theme,
    pub inbox: watch::Sender<Inbox>,
    /// Why it cannot be met.
    pub refusal: Option<&'static str>,
}

/// The client has gone, or has stopped reading.
struct Gone;

pub async fn run(request: Request, address: IpAddr, room: &Arc<Room>) {
    let full = "the class is full: try again when someone has left";
    let seat = request
        .refusal
        .map_or_else(|| Seat::take(room, &request.user, address).ok_or(full), Err);
    let seat = match seat {
        Ok(seat) => seat,
        Err(refusal) => return request.end(b"", Some(refusal), 2).await,
    };
    // A task of its own, so that even after a panic the student gets their terminal back.
    let (name, mut task) = (seat.name.clone(), JoinSet::new());
    task.spawn(attend(request.clone(), seat, room.clone()));
    match task.join_next().await {
        Some(Ok(Ok(()))) => {
            request
                .end(LEAVE, room.is_closed().then_some("the class has ended"), 0)
                .await
        }
        Some(Err(panic)) => {
            room.note_bug(&format!("the connection of {name}"), Some(panic));
            request
                .end(
                    LEAVE,
                    Some("a bug ended your connection; please join again"),
                    2,
                )
                .await;
        }
        Some(Ok(Err(Gone))) | None => {}
    }
}

async fn attend(request: Request, seat: Seat, room: Arc<Room>) -> Result<(), Gone> {
    let (mut app, mut teacher) = room.welcome();
    if seat.name != request.user {
        app.notice = Some(format!("The class knows you as {}.", seat.name));
    }
    let mut driver = Driver::new(app, request.theme, Size::ZERO, limits::LINK);
    let mut arrivals = request.inbox.subscribe();
    let (mut clock, mut reported, mut is_leaving) = (Instant::now(), Standing::default(), false);
    let mut closed = std::pin::pin!(room.closed());
    request.send(ENTER.to_vec()).await?;
    loop {
        let now = Instant::now();
        driver.elapse(now - std::mem::replace(&mut clock, now));
        let inbox = request.take_inbox();
        inbox.size.into_iter().for_each(|size| driver.resize(size));
        // The keys were meant for the screen as it was, so a last move beats a new order.
        driver.input(&inbox.bytes);
        if teacher.borrow().has_changed() {
            let broadcast = teacher.borrow_and_update().clone();
            driver.update(Event::Teacher(broadcast));
        }
        if !is_leaving && (inbox.has_ended || room.is_closed()) {
            is_leaving = true;
            driver.quit();
        }
        let effects = driver.effects();
        for effect in &effects {
            if let Effect::Finished(attempt) = effect {
                seat.hand_in(attempt.clone()).await;
            }
        }
        let standing = driver.app().standing();
        if standing != reported {
            seat.report(standing.clone());
            reported = standing;
        }
        if effects.contains(&Effect::Terminal(TerminalAction::Quit)) {
            return Ok(());
        }
        // Drawing costs as much when nothing has changed, so that too waits out the gap.
        if driver.is_frame_due() {
            // While this waits for a slow client, the scene moves on and its frames are never made.
            request.send(driver.frame()).await?;
            let students = room.seats.borrow().present;
            sleep_until(clock + limits::frame_gap(students)).await;
        }
        let deadline = driver.deadline();
        tokio::select! {
            _ = arrivals.changed() => {}
            _ = teacher.changed() => teacher.mark_changed(),
            () = &mut closed, if !is_leaving => {}
            () = sleep_until(clock + deadline.unwrap_or(Duration::ZERO)), if deadline.is_some() => {}
        }
    }
}

impl Request {
    fn take_inbox(&self) -> Inbox {
        let mut taken = Inbox::default();
        self.inbox.send_if_modified(|inbox| {
            std::mem::swap(inbox, &mut taken);
            false
        });
        taken
    }

    async fn send(&self, bytes: Vec<u8>) -> Result<(), Gone> {
        if bytes.is_empty() {
            return Ok(());
        }
        timeout(limits::STALL, self.handle.data(self.channel, bytes))
            .await
            .map_err(|_| Gone)?
            .map_err(|_| Gone)
    }

    /// Errors are dropped: a client that cannot hear its goodbye has gone.
    async fn end(&self, restore: &'static [u8], message: Option<&str>, status: u32) {
        let Self {
            handle, channel, ..
        } = self;
        let goodbye = async {
            _ = handle.data(*channel, restore).await;
            if let Some(message) = message {
                _ = handle
                    .extended_data(*channel, STANDARD_ERROR, format!("hanoi: {message}\r\n"))
                    .await;
            }
            _ = handle.exit_status_request(*channel, status).await;
            _ = handle.eof(*channel).await;
            _ = handle.close(*channel).await;
        };
        _ = timeout(limits::GOODBYE, goodbye).await;
    }
}
