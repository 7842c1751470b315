//! One connection's side of the SSH protocol. It offers the screen, and russh refuses whatever has
//! no handler here: every kind of forwarding, and every other kind of channel.

use std::sync::Arc;

use ratatui::layout::Size;
use russh::{
    Channel, ChannelId, Disconnect, MethodKind, MethodSet, Pty,
    server::{Auth, ChannelOpenHandle, Config, Handle, Handler, Msg, Session},
};
use subtle::ConstantTimeEq;
use tokio::{
    io::{AsyncRead, AsyncWrite},
    sync::{oneshot, watch},
    time::sleep,
};

use super::{
    logins::Place,
    rate_limit::Metered,
    session::{self, Inbox, Request},
};
use crate::{
    serve::{limits, room::Room},
    terminal::environment::{self, Environment, VARIABLES},
};

/// Owns everything of a connection, so that returning frees it all.
pub async fn run(
    stream: impl AsyncRead + AsyncWrite + Send + 'static,
    mut place: Place,
    config: Arc<Config>,
    room: Arc<Room>,
) {
    let (reader, writer) = tokio::io::split(stream);
    let stream = tokio::io::join(Metered::new(reader, limits::TRAFFIC), writer);
    let (logs_in, login) = oneshot::channel();
    let (asks, request) = oneshot::channel();
    let client = Client {
        code: room.code.clone(),
        login: Some(logs_in),
        request: Some(asks),
        ..Client::default()
    };
    let protocol = async {
        let (_, running) = russh::server::start_stream(config, stream, client).await?;
        running.await
    };
    let visit = async {
        let request = tokio::select! {
            Ok(request) = request => request,
            () = refuse_idle(login) => return,
            _ = &mut place.evicted => return,
            () = sleep(limits::LOGIN_TIME) => return,
            () = room.closed() => return,
        };
        session::run(request, place, &room).await;
        sleep(limits::GOODBYE).await;
    };
    tokio::select! {
        _ = protocol => {}
        () = visit => {}
    }
}

/// `ssh -N`, as used for forwarding, logs in and asks for nothing.
async fn refuse_idle(login: oneshot::Receiver<Handle>) {
    let Ok(handle) = login.await else { return };
    sleep(limits::REQUEST_TIME).await;
    let reason = "this server forwards nothing: connect without -N to join the class";
    _ = handle
        .disconnect(Disconnect::ByApplication, reason.into(), "en".into())
        .await;
    sleep(limits::GOODBYE).await;
}

#[derive(Default)]
struct Client {
    /// The join code, unless the class is open.
    code: Option<String>,
    user: String,
    codes_tried: usize,
    has_channel: bool,
    has_terminal: bool,
    environment: Environment,
    inbox: watch::Sender<Inbox>,
    login: Option<oneshot::Sender<Handle>>,
    /// Taken by the one request that a connection may make.
    request: Option<oneshot::Sender<Request>>,
}

impl Client {
    fn authenticate(&mut self, user: &str, password: &str) -> Auth {
        // Students cannot see what they type, so Caps Lock is forgiven.
        let typed = password.trim();
        let is = |code: &str, text: &str| bool::from(code.as_bytes().ct_eq(text.as_bytes()));
        let is_typed = |code: &str| is(code, typed) || is(code, &typed.to_lowercase());
        if self.code.as_deref().is_none_or(is_typed) {
            user.clone_into(&mut self.user);
            return Auth::Accept;
        }
        Auth::Reject {
            proceed_with_methods: Some(MethodSet::from(&[MethodKind::Password][..])),
            partial_success: false,
        }
    }

    fn set_variable(&mut self, name: &str, value: &str) {
        if let Some(index) = VARIABLES.iter().position(|&known| known == name) {
            value.clone_into(&mut self.environment[index]);
        }
    }

    /// A client with no terminal of its own reports 0×0.
    fn set_size(&self, columns: u32, rows: u32) {
        let side = |cells, usual| match cells {
            0 => usual,
            _ => u16::try_from(cells).unwrap_or(u16::MAX),
        };
        self.inbox
            .send_modify(|inbox| inbox.size = Some(Size::new(side(columns, 80), side(rows, 24))));
    }

    /// A refusal is answered as a success, because only then does `ssh` show the reason.
    fn start(
        &mut self,
        channel: ChannelId,
        refusal: Option<&'static str>,
        session: &mut Session,
    ) -> Result<(), russh::Error> {
        let Some(request) = self.request.take() else {
            return session.channel_failure(channel);
        };
        _ = request.send(Request {
            handle: session.handle(),
            channel,
            user: std::mem::take(&mut self.user),
            theme: environment::theme(&self.environment, None),
            has_terminal: self.has_terminal,
            inbox: self.inbox.clone(),
            refusal,
        });
        session.channel_success(channel)
    }
}

impl Handler for Client {
    type Error = russh::Error;

    async fn auth_none(&mut self, user: &str) -> Result<Auth, Self::Error> {
        Ok(self.authenticate(user, ""))
    }

    async fn auth_password(&mut self, user: &str, password: &str) -> Result<Auth, Self::Error> {
        if self.codes_tried == limits::CODE_TRIES {
            return Err(russh::Error::NoAuthMethod);
        }
        self.codes_tried += 1;
        let answer = self.authenticate(user, password);
        if answer != Auth::Accept {
            sleep(limits::WRONG_CODE_DELAY).await;
        }
        Ok(answer)
    }

    async fn auth_succeeded(&mut self, session: &mut Session) -> Result<(), Self::Error> {
        _ = self.login.take().map(|login| login.send(session.handle()));
        Ok(())
    }

    /// The channel's own queue is dropped: left unread, it would freeze the connection.
    async fn channel_open_session(
        &mut self,
        _: Channel<Msg>,
        reply: ChannelOpenHandle,
        _: &mut Session,
    ) -> Result<(), Self::Error> {
        if !std::mem::replace(&mut self.has_channel, true) {
            reply.accept().await;
        }
        Ok(())
    }

    async fn pty_request(
        &mut self,
        channel: ChannelId,
        term: &str,
        columns: u32,
        rows: u32,
        _: u32,
        _: u32,
        _: &[(Pty, u32)],
        session: &mut Session,
    ) -> Result<(), Self::Error> {
        self.has_terminal = true;
        self.set_variable("TERM", term);
        self.set_size(columns, rows);
        session.channel_success(channel)
    }

    async fn env_request(
        &mut self,
        channel: ChannelId,
        name: &str,
        value: &str,
        session: &mut Session,
    ) -> Result<(), Self::Error> {
        self.set_variable(name, value);
        session.channel_success(channel)
    }

    async fn window_change_request(
        &mut self,
        _: ChannelId,
        columns: u32,
        rows: u32,
        _: u32,
        _: u32,
        _: &mut Session,
    ) -> Result<(), Self::Error> {
        self.set_size(columns, rows);
        Ok(())
    }

    async fn shell_request(
        &mut self,
        channel: ChannelId,
        session: &mut Session,
    ) -> Result<(), Self::Error> {
        let refusal = "this class needs a terminal: connect from one, with `ssh -t`";
        self.start(channel, (!self.has_terminal).then_some(refusal), session)
    }

    async fn exec_request(
        &mut self,
        channel: ChannelId,
        _: &[u8],
        session: &mut Session,
    ) -> Result<(), Self::Error> {
        let refusal = "this server runs no commands: connect without one to join the class";
        self.start(channel, Some(refusal), session)
    }

    async fn subsystem_request(
        &mut self,
        channel: ChannelId,
        _: &str,
        session: &mut Session,
    ) -> Result<(), Self::Error> {
        let refusal = "this server has no subsystems and no files: join the class with `ssh`";
        self.start(channel, Some(refusal), session)
    }

    async fn x11_request(
        &mut self,
        channel: ChannelId,
        _: bool,
        _: &str,
        _: &str,
        _: u32,
        session: &mut Session,
    ) -> Result<(), Self::Error> {
        session.channel_failure(channel)
    }

    async fn data(
        &mut self,
        _: ChannelId,
        bytes: &[u8],
        _: &mut Session,
    ) -> Result<(), Self::Error> {
        self.inbox.send_modify(|inbox| inbox.add(bytes));
        Ok(())
    }

    /// No more keys can come, so the student could never quit.
    async fn channel_eof(&mut self, _: ChannelId, _: &mut Session) -> Result<(), Self::Error> {
        self.inbox.send_modify(|inbox| inbox.has_ended = true);
        Ok(())
    }

    async fn channel_close(
        &mut self,
        channel: ChannelId,
        session: &mut Session,
    ) -> Result<(), Self::Error> {
        self.channel_eof(channel, session).await
    }
}
