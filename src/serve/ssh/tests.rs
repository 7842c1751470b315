//! Timeouts and panics, on a pipe in memory and a clock that skips ahead.

use std::{sync::Arc, time::Duration};

use russh::{
    Channel,
    client::{self, Handle, Msg},
    keys::{PublicKeyOrCertificate, ssh_key::private::Ed25519Keypair},
};
use tokio::{
    io::{DuplexStream, copy_bidirectional, duplex},
    task::JoinHandle,
    time::{Instant, sleep},
};

use super::{config, connection, logins::Logins};
use crate::{
    app::{App, tests::app},
    serve::{limits, room::Room},
};

struct Trusting;

impl client::Handler for Trusting {
    type Error = russh::Error;

    async fn check_server_key(&mut self, _: &PublicKeyOrCertificate) -> Result<bool, Self::Error> {
        Ok(true)
    }
}

fn headless(opening: App) -> Arc<Room> {
    Arc::new(Room::new(
        opening,
        None,
        9,
        std::sync::mpsc::channel().0,
        crate::serve::room::Mode::Headless(std::sync::mpsc::sync_channel(0).0),
        None,
    ))
}

/// The client's end, and the server's task.
async fn connect(room: &Arc<Room>) -> (Handle<Trusting>, JoinHandle<()>) {
    let (near, far) = duplex(4096);
    connect_over(near, far, room).await
}

async fn connect_over(
    near: DuplexStream,
    far: DuplexStream,
    room: &Arc<Room>,
) -> (Handle<Trusting>, JoinHandle<()>) {
    let place = Arc::new(Logins::new(1)).admit([127, 0, 0, 1].into());
    let config = Arc::new(config(Ed25519Keypair::from_seed(&[1; 32]).into()));
    let server = tokio::spawn(connection::run(far, place, config, room.clone()));
    (
        client::connect_stream(Arc::default(), near, Trusting)
            .await
            .unwrap(),
        server,
    )
}

async fn join(client: &mut Handle<Trusting>) -> Channel<Msg> {
    assert!(client.authenticate_none("ann").await.unwrap().success());
    let channel = client.channel_open_session().await.unwrap();
    channel
        .request_pty(false, "xterm", 80, 24, 0, 0, &[])
        .await
        .unwrap();
    channel.request_shell(false).await.unwrap();
    channel
}

async fn seconds_until_it_ends(server: JoinHandle<()>) -> u64 {
    let start = Instant::now();
    tokio::time::timeout(Duration::from_secs(600), server)
        .await
        .unwrap()
        .unwrap();
    start.elapsed().as_secs()
}

#[tokio::test(start_paused = true)]
async fn a_slow_login_and_a_long_pause_are_no_fault() {
    let room = headless(app(3));
    let (mut client, server) = connect(&room).await;
    sleep(limits::LOGIN_TIME - Duration::from_secs(5)).await;
    let _channel = join(&mut client).await;
    sleep(Duration::from_secs(3600)).await;
    assert!(!server.is_finished() && room.roster().here() == 1);
}

#[tokio::test(start_paused = true)]
async fn a_client_that_never_logs_in_or_asks_for_nothing_is_closed() {
    let room = headless(app(3));
    let (_client, server) = connect(&room).await;
    assert_eq!(
        seconds_until_it_ends(server).await,
        limits::LOGIN_TIME.as_secs()
    );

    let (mut client, server) = connect(&room).await;
    client.authenticate_none("ann").await.unwrap();
    assert_eq!(
        seconds_until_it_ends(server).await,
        limits::REQUEST_TIME.as_secs()
    );
}

#[tokio::test(start_paused = true)]
async fn a_client_that_stops_reading_loses_its_seat() {
    let mut playing = app(64);
    playing.type_keys("++++++++ ");
    let room = headless(playing);
    let (mut client, server) = connect(&room).await;
    let _unread = join(&mut client).await;
    assert!(
        (limits::STALL.as_secs()..2 * limits::STALL.as_secs())
            .contains(&seconds_until_it_ends(server).await)
    );
    assert_eq!(room.roster().here(), 0);
}

/// The times are those of `docs/classroom.md`, whenever the link dies and whatever is on screen.
#[tokio::test(start_paused = true)]
async fn a_silent_client_is_gone_in_ten_seconds_and_dropped_a_minute_later() {
    for (keys, millis) in [("", 100), ("", 4900), ("", 5100), ("+++ ", 5100)] {
        let mut opening = app(64);
        opening.type_keys(keys);
        let room = headless(opening);
        let ((near, mut near_link), (mut far_link, far)) = (duplex(4096), duplex(4096));
        let visit = async {
            let (mut client, server) = connect_over(near, far, &room).await;
            let mut channel = join(&mut client).await;
            tokio::spawn(async move { while channel.wait().await.is_some() {} });
            sleep(Duration::from_millis(millis)).await;
            (client, server)
        };
        // After this the link carries nothing, but stays open.
        let (_client, server) = tokio::select! {
            ended = copy_bidirectional(&mut near_link, &mut far_link) => panic!("{ended:?}"),
            visit = visit => visit,
        };
        assert_eq!(room.roster().here(), 1);
        sleep(Duration::from_secs(10)).await;
        assert_eq!(room.roster().here(), 0, "{keys:?}, {millis} ms");
        let seconds = seconds_until_it_ends(server).await;
        assert!((50..70).contains(&seconds), "{seconds}");
    }
}

#[tokio::test(start_paused = true)]
#[cfg(debug_assertions)]
async fn a_panic_ends_one_connection_and_restores_its_terminal() {
    // A count that no keys lead to, so that undoing overflows it.
    let mut broken = app(3);
    broken.type_keys("p13");
    broken.scene.stage.attempt_mut().unwrap().moves = 0;
    let room = headless(broken);
    let ((mut ann, _), (mut bo, _)) = (connect(&room).await, connect(&room).await);
    let (mut unlucky, _other) = (join(&mut ann).await, join(&mut bo).await);
    unlucky.data(&b"u"[..]).await.unwrap();
    let mut received = Vec::new();
    while let Some(message) = unlucky.wait().await {
        if let russh::ChannelMsg::Data { data } = message {
            received.extend(data);
        }
    }
    assert!(received.ends_with(&crate::terminal::output::leave()));
    let roster = room.roster();
    assert!(
        roster.here() == 1 && roster.troubles[0].contains("A bug ended a student's connection")
    );
}
