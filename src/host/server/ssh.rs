//! One client's SSH requests. It gets a single session, and nothing else.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::{Duration, Instant};

use russh::keys::{PrivateKey, PublicKey};
use russh::server::{
    Auth, ChannelOpenHandle, Config, Handler, Msg, PublicKeyOffer, Response, Session,
    VerifiedPublicKey,
};
use russh::{Channel, ChannelId, Error, MethodKind, MethodSet, Pty, SshId};
use tokio::sync::{mpsc, oneshot};
use tokio::task::spawn_blocking;
use tokio::time::sleep;

use super::login::{self, Attempt, Refusal, Visitor};
use super::{Server, host_key};
use crate::host::allowance::Allowance;
use crate::host::today;

pub const VERSION: &str = "SSH-2.0-puzzle_arcade";
/// Those that say what a terminal can show.
const VARIABLES: [&str; 5] = ["LANG", "LC_ALL", "LC_CTYPE", "COLORTERM", "NO_COLOR"];
const LONGEST_VALUE: usize = 64;
const INPUTS_WAITING: usize = 32;
/// Even the shortest input may cost a frame.
const LEAST_INPUT_COST: usize = 8;
const RESIZE_COST: f64 = 40.0;
const INPUT_BURST_SECONDS: f64 = 4.0;
/// How long a client that floods is left unread.
const FLOOD_PAUSE: Duration = Duration::from_millis(20);

pub fn config(key: PrivateKey) -> Config {
    let mut config = Config::default();
    config.server_id = SshId::Standard(VERSION.into());
    config.keys = vec![key];
    // Accepting `none` would skip the keys, so guests come in by the second of these.
    config.methods = MethodSet::from(&[MethodKind::PublicKey, MethodKind::KeyboardInteractive][..]);
    // A delay would only slow those who have several keys. Failures are limited by address.
    config.auth_rejection_time = Duration::ZERO;
    config.max_auth_attempts = 32;
    config.max_channels = 4;
    config.window_size = 64 << 10;
    // So few frames wait for a client that has stopped reading.
    config.event_buffer_size = 2;
    // Keepalives would defeat it, so each visit times its player itself.
    config.inactivity_timeout = None;
    config.keepalive_interval = Some(Duration::from_secs(60));
    config
}

/// A client that has logged in, and asked for something.
pub struct Arrival {
    pub visitor: Visitor,
    pub peer: SocketAddr,
    pub channel: ChannelId,
    pub command: String,
    /// Columns and rows, if it has a terminal.
    pub window: Option<(u32, u32)>,
    pub variables: BTreeMap<String, String>,
    /// It ends when the client has gone.
    pub input: mpsc::Receiver<Input>,
}

pub enum Input {
    Bytes(Vec<u8>),
    Resized(u32, u32),
    /// Bytes came too fast, and were dropped.
    Flooded,
}

pub struct Client {
    server: Arc<Server>,
    peer: SocketAddr,
    login: Login,
    has_channel: bool,
    window: Option<(u32, u32)>,
    variables: BTreeMap<String, String>,
    arrived: Option<oneshot::Sender<Arrival>>,
    input: Option<mpsc::Sender<Input>>,
    input_allowance: Allowance,
    refused: BTreeSet<&'static str>,
}

enum Login {
    Untried,
    Refused(Refusal),
    /// With the visitor, until their visit starts.
    Accepted(Option<Visitor>),
}

impl Client {
    pub fn new(server: Arc<Server>, peer: SocketAddr, arrived: oneshot::Sender<Arrival>) -> Self {
        let rate = f64::from(server.flags.limits.max_input_rate);
        Self {
            server,
            peer,
            login: Login::Untried,
            has_channel: false,
            window: None,
            variables: BTreeMap::new(),
            arrived: Some(arrived),
            input: None,
            input_allowance: Allowance::new(rate * INPUT_BURST_SECONDS, rate),
            refused: BTreeSet::new(),
        }
    }

    fn is_locked_out(&self) -> bool {
        self.server
            .gate
            .is_locked_out(self.peer.ip(), Instant::now())
    }

    async fn try_login(&mut self, user: &str, key: Option<&PublicKey>, is_proven: bool) -> Auth {
        let attempt = Attempt {
            user: user.into(),
            key: key.map(host_key::fingerprint),
            is_proven,
            is_open: self.server.flags.open,
            is_locked_out: self.is_locked_out(),
            today: today(),
        };
        let server = self.server.clone();
        let decide = move || {
            let mut roster = server.roster();
            server.reread_invite(&roster);
            login::decide(&mut roster, &attempt).unwrap_or_else(|error| {
                server.log.line(format!("cannot read the roster: {error}"));
                Err(Refusal::Unavailable)
            })
        };
        match spawn_blocking(decide)
            .await
            .unwrap_or(Err(Refusal::Unavailable))
        {
            Ok(visitor) if is_proven => self.login = Login::Accepted(Some(visitor)),
            Ok(_) => {}
            Err(refusal) => {
                self.login = Login::Refused(refusal);
                return Auth::reject();
            }
        }
        Auth::Accept
    }

    fn set_variable(&mut self, name: &str, value: &str) {
        if value.len() <= LONGEST_VALUE && value.bytes().all(|byte| byte.is_ascii_graphic()) {
            self.variables.insert(name.into(), value.into());
        }
    }

    fn start(
        &mut self,
        channel: ChannelId,
        command: &[u8],
        ssh: &mut Session,
    ) -> Result<(), Error> {
        let Login::Accepted(visitor) = &mut self.login else {
            return ssh.channel_failure(channel);
        };
        let (Some(visitor), Some(arrived)) = (visitor.take(), self.arrived.take()) else {
            return ssh.channel_failure(channel);
        };
        let (sender, input) = mpsc::channel(INPUTS_WAITING);
        self.input = Some(sender);
        let _ = arrived.send(Arrival {
            visitor,
            peer: self.peer,
            channel,
            command: String::from_utf8_lossy(command).into(),
            window: self.window,
            variables: self.variables.clone(),
            input,
        });
        ssh.channel_success(channel)
    }

    async fn pass_on(&mut self, input: Input) {
        if let Some(sender) = &self.input {
            let _ = sender.send(input).await;
        }
    }

    /// Each kind is logged once, however often it is asked for.
    fn refuse(&mut self, what: &'static str) {
        let peer = self.peer;
        if self.refused.insert(what) {
            self.server.log.line(format!("refused {peer}: {what}"));
        }
    }
}

/// Only now is it known that no later attempt succeeds.
impl Drop for Client {
    fn drop(&mut self) {
        if let Login::Refused(refusal) = self.login {
            if refusal == Refusal::NotInvited {
                self.server
                    .gate
                    .note_failure(self.peer.ip(), Instant::now());
            }
            self.refuse(refusal.for_log());
        }
    }
}

impl Handler for Client {
    type Error = Error;

    /// No signature has been checked yet.
    async fn auth_publickey_offered(
        &mut self,
        user: &str,
        offer: PublicKeyOffer<'_>,
    ) -> Result<Auth, Error> {
        Ok(self.try_login(user, Some(offer.public_key), false).await)
    }

    async fn auth_publickey(
        &mut self,
        user: &str,
        key: VerifiedPublicKey<'_>,
    ) -> Result<Auth, Error> {
        Ok(self.try_login(user, Some(key.public_key), true).await)
    }

    /// A client tries this last. It asks nothing, and is the one way to say why a login failed.
    async fn auth_keyboard_interactive<'a>(
        &'a mut self,
        user: &str,
        _: &str,
        response: Option<Response<'a>>,
    ) -> Result<Auth, Error> {
        if response.is_some() {
            return Ok(Auth::Reject {
                proceed_with_methods: Some(MethodSet::from(&[MethodKind::PublicKey][..])),
                partial_success: false,
            });
        }
        let auth = self.try_login(user, None, true).await;
        let Login::Refused(refusal) = self.login else {
            return Ok(auth);
        };
        Ok(Auth::Partial {
            name: "".into(),
            instructions: refusal.to_string().into(),
            prompts: Cow::Borrowed(&[]),
        })
    }

    /// The `Channel` is dropped: one that is kept and not read would freeze the session.
    async fn channel_open_session(
        &mut self,
        _: Channel<Msg>,
        reply: ChannelOpenHandle,
        _: &mut Session,
    ) -> Result<(), Error> {
        if self.has_channel {
            self.refuse("a second session");
        } else {
            self.has_channel = true;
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
        ssh: &mut Session,
    ) -> Result<(), Error> {
        self.set_variable("TERM", term);
        self.window = Some((columns, rows));
        ssh.channel_success(channel)
    }

    async fn env_request(
        &mut self,
        channel: ChannelId,
        name: &str,
        value: &str,
        ssh: &mut Session,
    ) -> Result<(), Error> {
        if !VARIABLES.contains(&name) {
            return ssh.channel_failure(channel);
        }
        self.set_variable(name, value);
        ssh.channel_success(channel)
    }

    async fn shell_request(&mut self, channel: ChannelId, ssh: &mut Session) -> Result<(), Error> {
        self.start(channel, b"", ssh)
    }

    async fn exec_request(
        &mut self,
        channel: ChannelId,
        command: &[u8],
        ssh: &mut Session,
    ) -> Result<(), Error> {
        self.start(channel, command, ssh)
    }

    async fn data(&mut self, _: ChannelId, bytes: &[u8], _: &mut Session) -> Result<(), Error> {
        let cost = bytes.len().max(LEAST_INPUT_COST) as f64;
        if self.input_allowance.take(cost, Instant::now()) {
            self.pass_on(Input::Bytes(bytes.into())).await;
        } else {
            self.pass_on(Input::Flooded).await;
            sleep(FLOOD_PAUSE).await;
        }
        Ok(())
    }

    async fn window_change_request(
        &mut self,
        _: ChannelId,
        columns: u32,
        rows: u32,
        _: u32,
        _: u32,
        _: &mut Session,
    ) -> Result<(), Error> {
        if let Some(window) = &mut self.window {
            *window = (columns, rows);
        }
        self.pass_on(Input::Resized(columns, rows)).await;
        // The last size must not be dropped, so a flood of them is only slowed.
        if !self.input_allowance.take(RESIZE_COST, Instant::now()) {
            sleep(FLOOD_PAUSE).await;
        }
        Ok(())
    }

    async fn channel_close(&mut self, _: ChannelId, _: &mut Session) -> Result<(), Error> {
        self.input = None;
        Ok(())
    }

    async fn subsystem_request(
        &mut self,
        channel: ChannelId,
        _: &str,
        ssh: &mut Session,
    ) -> Result<(), Error> {
        self.refuse("sftp, or another subsystem");
        ssh.channel_failure(channel)
    }

    async fn x11_request(
        &mut self,
        channel: ChannelId,
        _: bool,
        _: &str,
        _: &str,
        _: u32,
        ssh: &mut Session,
    ) -> Result<(), Error> {
        self.refuse("X11 forwarding");
        ssh.channel_failure(channel)
    }

    async fn agent_request(&mut self, _: ChannelId, _: &mut Session) -> Result<bool, Error> {
        self.refuse("agent forwarding");
        Ok(false)
    }

    async fn channel_open_direct_tcpip(
        &mut self,
        _: Channel<Msg>,
        _: &str,
        _: u32,
        _: &str,
        _: u32,
        _: ChannelOpenHandle,
        _: &mut Session,
    ) -> Result<(), Error> {
        self.refuse("port forwarding");
        Ok(())
    }

    async fn channel_open_direct_streamlocal(
        &mut self,
        _: Channel<Msg>,
        _: &str,
        _: ChannelOpenHandle,
        _: &mut Session,
    ) -> Result<(), Error> {
        self.refuse("socket forwarding");
        Ok(())
    }

    async fn tcpip_forward(
        &mut self,
        _: &str,
        _: &mut u32,
        _: &mut Session,
    ) -> Result<bool, Error> {
        self.refuse("port forwarding");
        Ok(false)
    }

    async fn streamlocal_forward(&mut self, _: &str, _: &mut Session) -> Result<bool, Error> {
        self.refuse("socket forwarding");
        Ok(false)
    }
}
