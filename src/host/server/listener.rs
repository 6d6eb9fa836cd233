//! Takes connections in, sees each to its end, and shuts down.

use std::io;
use std::net::SocketAddr;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, anyhow};
use russh::Disconnect;
use russh::keys::PrivateKey;
use russh::server::{Config, start_stream};
use tokio::io::{AsyncWriteExt, copy, sink};
use tokio::net::{TcpListener, TcpSocket, TcpStream, lookup_host};
use tokio::signal::unix::{Signal, SignalKind, signal};
use tokio::sync::oneshot;
use tokio::task::{JoinSet, spawn_blocking};
use tokio::time::{Instant, sleep, sleep_until, timeout, timeout_at};

use super::gate::Ticket;
use super::ssh::{self, Client};
use super::{Server, visit};
use crate::store::files::cause;

const BACKLOG: u32 = 1024;
/// What the system may hold for a client that has stopped reading.
const SEND_BUFFER: u32 = 64 << 10;
/// How long a client has to read our last words and hang up.
const LAST_WORDS: Duration = Duration::from_secs(2);
/// Beyond this many that are being told why, a connection that is refused is just closed.
const MOST_BEING_REFUSED: usize = 100;
const DUEL_TICK: Duration = Duration::from_millis(200);
const ROSTER_CHECK: Duration = Duration::from_secs(2);

/// After `accept` fails, which it does at once while descriptors are short.
const ACCEPT_PAUSE: Duration = Duration::from_millis(200);

pub struct Listener {
    socket: TcpListener,
    signals: [Signal; 3],
}

impl Listener {
    /// From here on, a signal is an orderly end.
    pub async fn bind(address: &str) -> Result<Self> {
        let found = lookup_host(address)
            .await
            .ok()
            .and_then(|mut all| all.next());
        let found = found.ok_or_else(|| {
            anyhow!("--listen {address}: give an address and a port, such as 0.0.0.0:2222")
        })?;
        let socket =
            listen(found).map_err(|error| anyhow!("--listen {address}: {}", cause(&error)))?;
        let signals = [
            signal(SignalKind::terminate())?,
            signal(SignalKind::interrupt())?,
            signal(SignalKind::hangup())?,
        ];
        Ok(Self { socket, signals })
    }

    pub fn address(&self) -> io::Result<SocketAddr> {
        self.socket.local_addr()
    }

    pub async fn serve(self, server: Arc<Server>, key: PrivateKey) {
        let Self {
            socket,
            signals: [mut terminate, mut interrupt, mut hang_up],
        } = self;
        let config = Arc::new(ssh::config(key));
        let mut connections = JoinSet::new();
        let mut refusals = JoinSet::new();
        tokio::spawn(dismiss_removed(server.clone()));
        tokio::spawn(run_duel_clocks(server.clone()));
        loop {
            let accepted = tokio::select! {
                accepted = socket.accept() => accepted,
                Some(_) = connections.join_next() => continue,
                Some(_) = refusals.join_next() => continue,
                _ = terminate.recv() => break,
                _ = interrupt.recv() => break,
                _ = hang_up.recv() => break,
            };
            let (stream, peer) = match accepted {
                Ok(accepted) => accepted,
                Err(error) => {
                    server.log.line(format!("cannot accept: {}", cause(&error)));
                    sleep(ACCEPT_PAUSE).await;
                    continue;
                }
            };
            match server.gate.enter(peer.ip()) {
                Ok(ticket) => {
                    connections.spawn(attend(server.clone(), config.clone(), stream, peer, ticket));
                }
                Err(crowded) => {
                    server.log.line(format!("refused {peer}: {crowded}"));
                    if refusals.len() < MOST_BEING_REFUSED {
                        refusals.spawn(timeout(LAST_WORDS, turn_away(stream, crowded.to_string())));
                    }
                }
            }
        }
        drop(socket);
        server.hub.room().void_duels();
        server.stopping.send_replace(true);
        let all_ended = async { while connections.join_next().await.is_some() {} };
        let _ = timeout(visit::LONGEST_PARTING, all_ended).await;
    }
}

fn listen(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = match address {
        SocketAddr::V4(_) => TcpSocket::new_v4()?,
        SocketAddr::V6(_) => TcpSocket::new_v6()?,
    };
    socket.set_reuseaddr(true)?;
    socket.set_send_buffer_size(SEND_BUFFER)?;
    socket.bind(address)?;
    socket.listen(BACKLOG)
}

/// One connection: the login, and then one visit.
async fn attend(
    server: Arc<Server>,
    config: Arc<Config>,
    stream: TcpStream,
    peer: SocketAddr,
    _ticket: Ticket,
) {
    // russh ignores its own setting for this.
    let _ = stream.set_nodelay(true);
    let seconds = server.flags.limits.login_time;
    let deadline = Instant::now() + Duration::from_secs(seconds.into());
    let too_slow = || {
        let reason = format!("The time to log in is over: the limit is {seconds} s.");
        server.log.line(format!("refused {peer}: {reason}"));
        reason
    };
    let (arrived, arrival) = oneshot::channel();
    let client = Client::new(server.clone(), peer, arrived);
    let started = tokio::select! {
        started = timeout_at(deadline, start_stream(config, stream, client)) => started,
        () = server.stopped() => return,
    };
    let (handle, session) = match started {
        Ok(Ok(started)) => started,
        Ok(Err(_)) => {
            return server
                .log
                .line(format!("refused {peer}: it does not speak SSH"));
        }
        Err(_) => return drop(too_slow()),
    };
    let mut session = pin!(session);
    let arrival = tokio::select! {
        Ok(arrival) = arrival => Ok(arrival),
        _ = &mut session => return,
        () = sleep_until(deadline) => Err(too_slow()),
        () = server.stopped() => Err(visit::Departure::Shutdown.to_string()),
    };
    let visit = arrival.and_then(|arrival| visit::start(server.clone(), arrival, handle.clone()));
    match visit {
        Ok(mut over) => tokio::select! {
            _ = &mut over => drop(timeout(LAST_WORDS, session).await),
            _ = &mut session => drop(over.await),
        },
        Err(reason) => {
            let goodbye = handle.disconnect(Disconnect::ByApplication, reason, String::new());
            let _ = timeout(LAST_WORDS, async { tokio::join!(goodbye, session) }).await;
        }
    }
}

/// Says why in a packet before any key exchange (RFC 4253, 6 and 11.1), so that a flood costs little.
async fn turn_away(mut stream: TcpStream, reason: String) -> io::Result<u64> {
    const DISCONNECT: u8 = 1;
    let length_of = |bytes: &[u8]| (bytes.len() as u32).to_be_bytes();
    let payload = [
        &[DISCONNECT][..],
        &(Disconnect::TooManyConnections as u32).to_be_bytes(),
        &length_of(reason.as_bytes()),
        reason.as_bytes(),
        &length_of(b""),
    ]
    .concat();
    let padding = vec![0; 16 - (payload.len() + 5) % 8];
    let packet = [&[padding.len() as u8][..], &payload, &padding].concat();
    let greeting = [ssh::VERSION.as_bytes(), b"\r\n"].concat();
    let all = [&greeting[..], &length_of(&packet), &packet].concat();
    stream.write_all(&all).await?;
    // Closing with input unread would reset the connection, and lose the reason.
    copy(&mut stream, &mut sink()).await
}

/// `players remove` runs in another process.
async fn dismiss_removed(server: Arc<Server>) {
    loop {
        sleep(ROSTER_CHECK).await;
        let server = server.clone();
        let check = move || {
            // Held throughout, so that nobody registers and sits down in between.
            let roster = server.roster();
            server.reread_invite(&roster);
            if let Ok(names) = roster.names_with_keys() {
                server.hub.dismiss_all_but(&names);
            }
        };
        let _ = spawn_blocking(check).await;
    }
}

async fn run_duel_clocks(server: Arc<Server>) {
    loop {
        sleep(DUEL_TICK).await;
        server.hub.room().tick(Instant::now().into());
    }
}
