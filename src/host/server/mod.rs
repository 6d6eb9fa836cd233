//! The SSH server. One thread speaks SSH to everyone, and each player's app has a thread of its
//! own. This is the only async code.

mod command;
mod flags;
mod gate;
mod host_key;
mod hub;
mod link;
mod listener;
mod log;
mod login;
mod roster;
mod ssh;
#[cfg(test)]
mod tests;
mod visit;

use std::fs::{File, TryLockError};
use std::io::{self, Write};
use std::net::SocketAddr;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use anyhow::{Context, Result, bail};
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
use tokio::sync::watch;

pub use flags::Flags;
pub use roster::{Address, Roster};

use super::searches::SearchPool;
use crate::store::files::{Folder, cause};
use crate::store::{LEVELS, levels};
use gate::Gate;
use hub::Hub;
use listener::Listener;
use log::Log;

/// What all connections share.
struct Server {
    folder: Folder,
    flags: Flags,
    roster: Mutex<Roster>,
    gate: Arc<Gate>,
    hub: Arc<Hub>,
    searches: SearchPool,
    log: Log,
    /// True once the server is shutting down.
    stopping: watch::Sender<bool>,
    /// The invite for newcomers, as the roster last had it.
    invite: watch::Sender<String>,
}

/// Serves until a signal ends it.
pub fn run(folder: Folder, flags: Flags, out: &mut impl Write) -> Result<()> {
    let own_folder = make_own_folder(&folder)?;
    let _lock = lock(&own_folder)?;
    let key = host_key::load_or_make(&own_folder)?;
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .build()?;
    let listener = runtime.block_on(Listener::bind(&flags.listen))?;
    let local = listener.address()?;
    let address = public_address(local, &flags);
    let server = Server::new(folder, flags, Log::new(io::stderr())?)?;
    server.roster().set_address(&address)?;
    let invite = server.roster().invite()?;

    writeln!(out, "{}", address.line(&invite))?;
    writeln!(out, "Send that line to your friends.")?;
    writeln!(out, "Host key: {}", host_key::fingerprint(key.public_key()))?;
    if local.ip().is_loopback() {
        let port = local.port();
        writeln!(
            out,
            "Only this machine can connect. To let others in, add --listen 0.0.0.0:{port}, \
             and open port {port} in your firewall."
        )?;
    }
    out.flush()?;

    allow_many_files();
    server.log.take_panics();
    let shared_levels = server.folder.path.join(LEVELS);
    let packs = levels::shared_packs(&shared_levels);
    for fault in packs.iter().flat_map(levels::Pack::faults) {
        server.log.line(format!("left out {fault}"));
    }
    for stray in levels::strays(&shared_levels) {
        server.log.line(stray.headline());
    }
    server.log.line(format!("listening on {local}"));
    runtime.block_on(listener.serve(server.clone(), key));
    server.log.line("stopped".into());
    server.log.finish();
    // Whatever is still stuck has had its time.
    runtime.shutdown_background();
    Ok(())
}

impl Server {
    fn new(folder: Folder, flags: Flags, log: Log) -> Result<Arc<Self>> {
        Ok(Arc::new(Self {
            roster: Mutex::new(Roster::open(&folder)?),
            gate: Arc::new(Gate::new(flags.limits.clone())),
            folder,
            flags,
            hub: Arc::default(),
            searches: SearchPool::default(),
            log,
            stopping: watch::Sender::new(false),
            invite: watch::Sender::default(),
        }))
    }

    fn roster(&self) -> MutexGuard<'_, Roster> {
        locked(&self.roster)
    }

    /// `players renew` runs in another process.
    fn reread_invite(&self, roster: &Roster) {
        if let Ok(invite) = roster.invite()
            && invite != *self.invite.borrow()
        {
            self.invite.send_replace(invite);
        }
    }

    async fn stopped(&self) {
        let _ = self.stopping.subscribe().wait_for(|stop| *stop).await;
    }
}

/// A panic ends one connection, and so must not close a lock to the others.
fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// It holds secrets, so it is private even where the data folder is not.
fn make_own_folder(data: &Folder) -> Result<Folder> {
    let own = Folder::private(data.path.join("server"));
    match data.make().and_then(|()| own.make()) {
        Ok(()) => Ok(own),
        Err(error) => bail!("{}: {}", own.path.display(), cause(&error)),
    }
}

/// Two servers on one folder would each have half of the lobby.
fn lock(own_folder: &Folder) -> Result<File> {
    let path = own_folder.path.join("lock");
    let file = File::create(&path).with_context(|| path.display().to_string())?;
    if let Err(TryLockError::WouldBlock) = file.try_lock() {
        bail!("another server is using this data folder; stop it, or give this one a --data-dir");
    }
    Ok(file)
}

fn public_address(local: SocketAddr, flags: &Flags) -> Address {
    let host = match &flags.host {
        Some(host) => host.clone(),
        None if local.ip().is_unspecified() => {
            rustix::system::uname().nodename().to_string_lossy().into()
        }
        None => local.ip().to_string(),
    };
    Address {
        host,
        port: local.port(),
    }
}

/// A player takes four descriptors, and the usual soft limit is 1,024.
fn allow_many_files() {
    let maximum = getrlimit(Resource::Nofile).maximum;
    let limit = Rlimit {
        current: maximum,
        maximum,
    };
    let _ = setrlimit(Resource::Nofile, limit);
}
