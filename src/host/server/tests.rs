//! The server in this process, for what a real `ssh` cannot be made to do. It listens on 127.0.0.1.

use std::time::Duration;

use clap::Parser;
use russh::client::{self, KeyboardInteractiveAuthResponse};
use russh::keys::PublicKeyOrCertificate;
use russh::{Channel, ChannelMsg};
use tempfile::TempDir;
use tokio::time::{sleep, timeout};

use super::hub::Mail;
use super::login::{Attempt, Refusal, Visitor, decide};
use super::*;
use crate::engine::Day;
use crate::host::connection::leave;
use crate::store::{Setting, Store};

const PATIENCE: Duration = Duration::from_secs(30);

pub fn flags(text: &str) -> Flags {
    #[derive(Parser)]
    struct Arguments {
        #[command(flatten)]
        flags: Flags,
    }
    Arguments::parse_from(["serve"].into_iter().chain(text.split_whitespace())).flags
}

struct Running {
    server: Arc<Server>,
    address: SocketAddr,
    _data: TempDir,
}

async fn start() -> Running {
    let data = tempfile::tempdir().unwrap();
    let folder = Folder::new(data.path().into());
    let key = host_key::load_or_make(&folder).unwrap();
    let listener = Listener::bind("127.0.0.1:0").await.unwrap();
    let server = Server::new(folder, flags("--open"), Log::new(io::sink()).unwrap()).unwrap();
    let address = listener.address().unwrap();
    tokio::spawn(listener.serve(server.clone(), key));
    Running {
        server,
        address,
        _data: data,
    }
}

struct Trusting;

impl client::Handler for Trusting {
    type Error = russh::Error;

    async fn check_server_key(&mut self, _: &PublicKeyOrCertificate) -> Result<bool, Self::Error> {
        Ok(true)
    }
}

struct Guest {
    channel: Channel<client::Msg>,
    _session: client::Handle<Trusting>,
    emulator: vt100::Parser,
    received: Vec<u8>,
    status: Option<u32>,
}

impl Guest {
    /// It takes in no more than `window` bytes beyond what has been read.
    async fn connect(running: &Running, command: &str, window: u32) -> Self {
        let mut config = client::Config::default();
        config.window_size = window;
        let connect = client::connect(Arc::new(config), running.address, Trusting);
        let mut session = connect.await.unwrap();
        let login = session.authenticate_keyboard_interactive_start("anyone", None);
        assert!(matches!(
            login.await.unwrap(),
            KeyboardInteractiveAuthResponse::Success
        ));
        let channel = session.channel_open_session().await.unwrap();
        channel
            .request_pty(false, "xterm-256color", 80, 24, 0, 0, &[])
            .await
            .unwrap();
        channel.exec(false, command).await.unwrap();
        let mut guest = Self {
            channel,
            _session: session,
            emulator: vt100::Parser::default(),
            received: Vec::new(),
            status: None,
        };
        guest.wait_for("You are a guest").await;
        guest
    }

    async fn send(&self, keys: &str) {
        self.channel.data(keys.as_bytes()).await.unwrap();
    }

    async fn read(&mut self) {
        match timeout(PATIENCE, self.channel.wait())
            .await
            .expect("no answer")
        {
            Some(ChannelMsg::Data { data }) => {
                self.emulator.process(&data);
                self.received.extend(data);
            }
            Some(ChannelMsg::ExitStatus { exit_status }) => self.status = Some(exit_status),
            Some(_) => {}
            None => panic!("closed:\n{}", self.emulator.screen().contents()),
        }
    }

    async fn wait_for(&mut self, text: &str) {
        while !self.emulator.screen().contents().contains(text) {
            self.read().await;
        }
    }
}

#[tokio::test]
async fn a_panic_ends_one_connection_and_restores_its_terminal() {
    let running = start().await;
    let mut unlucky = Guest::connect(&running, "2048", 1 << 20).await;
    let mut other = Guest::connect(&running, "", 1 << 20).await;
    other.wait_for("2 here").await;
    running.server.hub.room().send("guest 1", Mail::Panic);
    unlucky.wait_for("hit a bug").await;
    while unlucky.status.is_none() {
        unlucky.read().await;
    }
    assert_eq!(unlucky.status, Some(101));
    assert!(
        unlucky
            .received
            .windows(leave().len())
            .any(|bytes| bytes == leave())
    );
    other.wait_for("only you").await;
    Guest::connect(&running, "pipes", 1 << 20).await;
}

#[tokio::test]
async fn a_client_that_stops_reading_is_drawn_nothing_and_then_the_present() {
    const WINDOW: usize = 8000;
    let running = start().await;
    let mut stalled = Guest::connect(&running, "2048", WINDOW as u32).await;
    // Each asks for the whole screen, which would come to some 60 kB at the link's pace.
    for _ in 0..150 {
        stalled.send("\x0c").await;
        sleep(Duration::from_millis(20)).await;
    }
    stalled.send("?").await;
    let mut other = Guest::connect(&running, "2048", 1 << 20).await;
    other.send("?").await;
    other.wait_for("Slide the tiles").await;
    let before = stalled.received.len();
    stalled.wait_for("Slide the tiles").await;
    let backlog = stalled.received.len() - before;
    assert!(backlog < WINDOW + 24_000, "{backlog} bytes had waited");
}

#[tokio::test]
async fn a_player_who_asks_for_hints_without_end_starves_nobody() {
    let running = start().await;
    let mut greedy = Vec::new();
    for _ in 0..6 {
        let guest = Guest::connect(&running, "match3", 1 << 20).await;
        guest.send(&("i".repeat(2000) + "v")).await;
        greedy.push(guest);
    }
    let mut modest = Guest::connect(&running, "2048", 1 << 20).await;
    modest.send("i").await;
    modest.wait_for("Slide ").await;
}

fn day(text: &str) -> Day {
    text.parse().unwrap()
}

/// `ada`, `newcomer`, `guest`, or the refusal.
fn outcome(roster: &mut Roster, attempt: &Attempt) -> Result<String, Refusal> {
    Ok(match decide(roster, attempt).unwrap()? {
        Visitor::Player { player, .. } | Visitor::Invited { player, .. } => player.name().into(),
        Visitor::Stranger { key: Some(_), .. } => "newcomer".into(),
        Visitor::Stranger { key: None, .. } => "guest".into(),
    })
}

#[test]
fn who_gets_in() {
    use Refusal::*;
    let data = tempfile::tempdir().unwrap();
    let mut roster = Roster::open(&Folder::new(data.path().into())).unwrap();
    let today = day("2026-12-25");
    roster
        .register("known", "ada".parse().unwrap(), today)
        .unwrap();
    let invite = &roster.invite().unwrap();
    let (bobs, _) = &roster
        .invite_player(&"bob".parse().unwrap(), today)
        .unwrap();
    let (stale, _) = &roster
        .invite_player(&"cy".parse().unwrap(), day("2026-12-17"))
        .unwrap();
    let table = [
        ("anyone", Some("known"), "", Ok("ada")),
        ("anyone", Some("known"), "locked", Ok("ada")),
        ("ada", Some("new"), "", Err(NotInvited)),
        ("ada", None, "", Err(NotInvited)),
        ("", None, "", Err(NotInvited)),
        ("ada", Some("new"), "open", Ok("newcomer")),
        ("ada", None, "open", Ok("guest")),
        (invite, Some("new"), "", Ok("newcomer")),
        (&invite.to_uppercase(), None, "", Ok("guest")),
        (invite, Some("new"), "locked", Err(LockedOut)),
        (stale, Some("new"), "", Err(NotInvited)),
        // None of these spends the personal invite.
        (bobs, None, "", Err(NeedsKey)),
        (bobs, Some("known"), "", Ok("ada")),
        (bobs, Some("stolen"), "unproven", Ok("bob")),
        ("anyone", Some("stolen"), "", Err(NotInvited)),
        // This does.
        (bobs, Some("laptop"), "", Ok("bob")),
        (bobs, Some("new"), "", Err(NotInvited)),
        ("anyone", Some("laptop"), "", Ok("bob")),
    ];
    for (index, (user, key, case, expected)) in table.into_iter().enumerate() {
        let attempt = Attempt {
            user: user.into(),
            key: key.map(String::from),
            is_proven: case != "unproven",
            is_open: case == "open",
            is_locked_out: case == "locked",
            today,
        };
        assert_eq!(
            outcome(&mut roster, &attempt),
            expected.map(String::from),
            "row {index}"
        );
    }
}

#[test]
fn a_name_with_a_key_an_invite_or_any_data_is_taken() {
    let data = tempfile::tempdir().unwrap();
    let folder = Folder::new(data.path().into());
    let roster = Roster::open(&folder).unwrap();
    let today = day("2026-12-25");
    let register =
        |key: &str, name: &str| roster.register(key, name.parse().unwrap(), today).unwrap();
    register("first", "Keyed");
    roster
        .invite_player(&"invited".parse().unwrap(), today)
        .unwrap();
    folder.join("players").join("saved").make().unwrap();
    let store = Store::new(folder, "themed".parse().ok(), false);
    store.with_database(|database| database.change(Setting::Marks(true)));
    for name in ["KEYED", "Invited", "Saved", "themed"] {
        assert_eq!(register("second", name), None, "{name}");
    }
    assert_eq!(register("second", "free"), "free".parse().ok());
    assert_eq!(register("second", "another"), "free".parse().ok());
}
