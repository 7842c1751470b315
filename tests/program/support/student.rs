//! An SSH client with a terminal emulator.

#![allow(dead_code, reason = "each user needs a part")]

use std::{sync::Arc, time::Duration};

use russh::{
    Channel, ChannelMsg,
    client::{self, Handle, Msg},
};
use tokio::{
    net::{TcpListener, TcpStream},
    sync::watch,
};

/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(30);
pub const CODE: &str = "sesame";

pub struct Trusting;

impl client::Handler for Trusting {
    type Error = russh::Error;

    async fn check_server_key(
        &mut self,
        _: &russh::keys::PublicKeyOrCertificate,
    ) -> Result<bool, Self::Error> {
        Ok(true)
    }
}

pub async fn connect(port: u16) -> Handle<Trusting> {
    let config = client::Config {
        nodelay: true,
        ..client::Config::default()
    };
    client::connect(Arc::new(config), ("127.0.0.1", port), Trusting)
        .await
        .unwrap()
}

/// The port in an invitation.
pub fn port_in(text: &str) -> u16 {
    text.split("ssh -p ")
        .nth(1)
        .and_then(|rest| rest.split(' ').next()?.parse().ok())
        .expect(text)
}

/// A way to the server that can stop carrying bytes and stay open, as a lost Wi-Fi link does.
pub struct Relay {
    pub port: u16,
    is_frozen: watch::Sender<bool>,
}

impl Relay {
    /// It takes one connection.
    pub async fn to(server_port: u16) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let port = listener.local_addr().unwrap().port();
        let (is_frozen, mut news) = watch::channel(false);
        tokio::spawn(async move {
            let (mut near, _) = listener.accept().await.unwrap();
            let mut far = TcpStream::connect(("127.0.0.1", server_port))
                .await
                .unwrap();
            let mut copying = std::pin::pin!(tokio::io::copy_bidirectional(&mut near, &mut far));
            loop {
                let is_frozen = *news.borrow_and_update();
                tokio::select! {
                    biased;
                    Ok(()) = news.changed() => {}
                    _ = &mut copying, if !is_frozen => return,
                    else => return,
                }
            }
        });
        Self { port, is_frozen }
    }

    pub fn freeze(&self, is_frozen: bool) {
        self.is_frozen.send_replace(is_frozen);
    }
}

pub struct Student {
    pub connection: Handle<Trusting>,
    pub channel: Channel<Msg>,
    pub terminal: vt100::Parser,
    pub received: Vec<u8>,
    pub status: Option<u32>,
}

impl Student {
    /// Logs in and opens a channel, without asking for anything on it.
    pub async fn log_in(port: u16, name: &str) -> Self {
        let mut connection = connect(port).await;
        assert!(
            connection
                .authenticate_password(name, CODE)
                .await
                .unwrap()
                .success()
        );
        let channel = connection.channel_open_session().await.unwrap();
        Self {
            connection,
            channel,
            terminal: vt100::Parser::default(),
            received: Vec::new(),
            status: None,
        }
    }

    pub async fn open_screen(&self, term: &str, columns: u32, rows: u32) {
        self.channel
            .request_pty(false, term, columns, rows, 0, 0, &[])
            .await
            .unwrap();
        self.channel.request_shell(false).await.unwrap();
    }

    pub async fn join(port: u16, name: &str) -> Self {
        let mut student = Self::log_in(port, name).await;
        student.open_screen("xterm-256color", 80, 24).await;
        // Whether a question is open or not, the last thing drawn is the bottom row.
        while student
            .terminal
            .screen()
            .rows(0, 80)
            .last()
            .is_none_or(|row| row.is_empty())
        {
            assert!(student.read().await, "{name} got no screen");
        }
        student
    }

    pub async fn press(&mut self, keys: &str) -> &mut Self {
        self.channel.data(keys.as_bytes()).await.unwrap();
        self
    }

    async fn read(&mut self) -> bool {
        match tokio::time::timeout(PATIENCE, self.channel.wait()).await {
            Ok(Some(ChannelMsg::Data { data } | ChannelMsg::ExtendedData { data, .. })) => {
                self.terminal.process(&data);
                self.received.extend(data);
            }
            Ok(Some(ChannelMsg::ExitStatus { exit_status })) => self.status = Some(exit_status),
            Ok(Some(ChannelMsg::Close) | None) | Err(_) => return false,
            Ok(Some(_)) => {}
        }
        true
    }

    pub async fn sees(&mut self, text: &str) -> &mut Self {
        while !self.terminal.screen().contents().contains(text) {
            assert!(
                self.read().await,
                "no {text:?} in:\n{}",
                self.terminal.screen().contents()
            );
        }
        self
    }

    /// For plain text, which may have scrolled out of sight.
    pub async fn hears(&mut self, text: &str) -> &mut Self {
        while !String::from_utf8_lossy(&self.received).contains(text) {
            let heard = String::from_utf8_lossy(&self.received).into_owned();
            assert!(self.read().await, "no {text:?} in:\n{heard}");
        }
        self
    }

    /// Waits for the channel to close with the terminal restored, and gives the exit status.
    pub async fn ends(&mut self) -> Option<u32> {
        while self.read().await {}
        assert!(
            !self.terminal.screen().alternate_screen() && !self.terminal.screen().hide_cursor()
        );
        self.status
    }
}
