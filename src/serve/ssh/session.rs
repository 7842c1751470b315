//! One student's visit: the thin loop between an SSH channel and the driver.

use std::{sync::Arc, time::Duration};

use ratatui::layout::Size;
use russh::{ChannelId, server::Handle};
use tokio::{
    sync::watch,
    task::JoinSet,
    time::{Instant, sleep_until, timeout},
};

use super::{admission::admit, logins::Place, rate_limit::Allowance};
use crate::{
    app::{Effect, Event},
    serve::{
        limits,
        room::{Room, records::Gone, seat::Seat},
    },
    stage::action::TerminalAction,
    terminal::{driver::Driver, output},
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
    pub has_terminal: bool,
    pub inbox: watch::Sender<Inbox>,
    /// Why it cannot be met.
    pub refusal: Option<&'static str>,
}

pub async fn run(request: Request, place: Place, room: &Arc<Room>) {
    if request.refusal.is_some() {
        return request.end(Vec::new(), request.refusal, 2).await;
    }
    let seat = match admit(&request, place, room).await {
        Ok(seat) => seat,
        Err(farewell) => return request.end(Vec::new(), Some(farewell), 2).await,
    };
    // A task of its own, so that even after a panic the student gets their terminal back.
    let (seat, mut task) = (Arc::new(seat), JoinSet::new());
    task.spawn(attend(request.clone(), seat.clone(), room.clone()));
    let silence = seat.liveness().watch(&request.handle);
    let lost = || {
        let name = seat.way_back();
        format!("this connection stopped answering; join again as {name} to carry on")
    };
    let (message, status) = tokio::select! {
        Some(ended) = task.join_next() => match ended {
            Ok(Ok(())) if room.is_closed() => (Some("the class has ended".into()), 0),
            Ok(Ok(())) => (seat.is_shared().then(|| format!("to come back, join as {}", seat.way_back())), 0),
            Ok(Err(Gone)) => (Some(lost()), 2),
            Err(panic) => {
                room.note_bug("a student's connection", Some(panic));
                (Some("a bug ended your connection; please join again".into()), 2)
            }
        },
        () = silence => (Some(lost()), 2),
        () = seat.liveness().ended() => (Some("you have joined again from another terminal".into()), 2),
    };
    task.shutdown().await;
    drop(seat);
    request
        .end(output::leave(), message.as_deref(), status)
        .await;
}

async fn attend(request: Request, seat: Arc<Seat>, room: Arc<Room>) -> Result<(), Gone> {
    let app = seat.app()?;
    let mut driver = Driver::new(app, request.theme, Size::ZERO, limits::LINK);
    let (joined, mut teacher) = room.welcome();
    driver.update(joined);
    if let Some(greeting) = seat.greeting() {
        // A notice soon goes, but this line is still there when they leave.
        request.send(format!("{greeting}\r\n").into()).await?;
        // Without a list everyone's row is new, and the keys matter more.
        if seat.is_shared() || room.state().began_with_list {
            let earlier = driver.app().notice.as_ref().map(|it| format!(" {it}"));
            driver.update(Event::Notice(greeting + &earlier.unwrap_or_default()));
        }
    }
    let mut keys = Allowance::new(limits::KEYS);
    let mut arrivals = request.inbox.subscribe();
    let (mut clock, mut is_leaving) = (Instant::now(), false);
    let mut closed = std::pin::pin!(room.closed());
    request.send(output::enter()).await?;
    loop {
        let now = Instant::now();
        driver.elapse(now - std::mem::replace(&mut clock, now));
        let inbox = request.take_inbox();
        if let Some(size) = inbox.size {
            driver.resize(size);
        }
        // The keys were meant for the screen as it was, so a last move beats a new order.
        driver.input_within(&inbox.bytes, |cost| keys.spend(cost));
        if !is_leaving && (inbox.has_ended || room.is_closed()) {
            is_leaving = true;
            driver.quit();
        }
        if teacher.borrow().has_changed() {
            let broadcast = teacher.borrow_and_update().clone();
            driver.update(Event::Teacher(broadcast));
        }
        let (mut work, mut has_quit) = (Vec::new(), false);
        for effect in driver.effects() {
            match effect {
                Effect::HandIn(it) => work.push(it),
                // Only someone who works alone is offered that.
                Effect::Save { .. } => {}
                Effect::Terminal(action) => has_quit |= action == TerminalAction::Quit,
            }
        }
        if let Some(refusal) = seat.report(driver.app(), work).await? {
            driver.update(refusal);
            seat.report(driver.app(), Vec::new()).await?;
        }
        if has_quit {
            return Ok(());
        }
        // Drawing costs as much when nothing has changed, so that too waits out the gap.
        if driver.is_frame_due() {
            // While this waits for a slow client, the scene moves on and its frames are never made.
            request.send(driver.frame()).await?;
            let students = room.state().records.connected();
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

impl Inbox {
    pub fn add(&mut self, bytes: &[u8]) {
        self.bytes.extend(bytes);
        if self.bytes.len() > limits::INBOX_BYTES + limits::INBOX_TAIL {
            (self.bytes).drain(limits::INBOX_BYTES..self.bytes.len() - limits::INBOX_TAIL);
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

    pub(super) async fn send(&self, bytes: Vec<u8>) -> Result<(), Gone> {
        if bytes.is_empty() {
            return Ok(());
        }
        match timeout(limits::STALL, self.handle.data(self.channel, bytes)).await {
            Ok(Ok(())) => Ok(()),
            _ => Err(Gone),
        }
    }

    /// Errors are dropped: a client that cannot hear its goodbye has gone.
    async fn end(&self, restore: Vec<u8>, message: Option<&str>, status: u32) {
        let (handle, channel) = (&self.handle, self.channel);
        let goodbye = async {
            _ = handle.data(channel, restore).await;
            if let Some(message) = message {
                let line = format!("hanoi: {message}\r\n");
                _ = handle.extended_data(channel, STANDARD_ERROR, line).await;
            }
            _ = handle.exit_status_request(channel, status).await;
            _ = handle.eof(channel).await;
            _ = handle.close(channel).await;
        };
        _ = timeout(limits::GOODBYE, goodbye).await;
    }
}
