//! Connections with no terminal behind them: bytes in, and an emulator at the other end.

use super::*;
use crate::app::Seeds;
use crate::engine::Difficulty;
use crate::games::{self, Origin, Setup};
use crate::host::Storage;
use crate::store::{Setting, Settings};
use crate::ui::{Abilities, Depth};

pub fn surroundings(abilities: Abilities, extent: Extent) -> Surroundings {
    Surroundings {
        storage: Storage::default(),
        overrides: Vec::new(),
        abilities,
        extent,
        seeds: Seeds::Fixed(1),
        today: "2026-12-25".parse().unwrap(),
        kiosk: false,
        scripted: false,
        membership: None,
    }
}

pub fn emulator(extent: Extent) -> vt100::Parser {
    let side = |length: i32| (length.max(1) as u16).try_into().unwrap();
    vt100::Parser::new(side(extent.height), side(extent.width), 0)
}

fn dealt(game: &str, mode: &str) -> Setup {
    let game = games::find(game).unwrap();
    let mode = games::find_mode(game, mode).unwrap();
    Setup::deal(game, mode, mode.size, Difficulty::Normal, 1).unwrap()
}

/// The far end of a connection, with a clock that moves only in `wait`.
struct Client {
    connection: Connection,
    emulator: vt100::Parser,
    received: Vec<u8>,
    woken: Receiver<()>,
    now: Time,
}

impl Client {
    fn new(setup: Setup, depth: Depth, extent: Extent, searches: &SearchPool) -> Self {
        let around = surroundings(
            Abilities {
                depth,
                ..Abilities::FULL
            },
            extent,
        );
        let now = Time {
            instant: Instant::now(),
            today: around.today,
        };
        let (wake, woken) = mpsc::channel();
        let waker = Arc::new(move || wake.send(()).unwrap_or_default());
        let connection = Connection::new(
            around,
            Opening::Game(setup),
            searches.clone(),
            waker,
            now.instant,
        );
        let mut client = Self {
            connection,
            emulator: emulator(extent),
            received: Vec::new(),
            woken,
            now,
        };
        client.read();
        client
    }

    fn of(game: &str, mode: &str) -> Self {
        Self::new(
            dealt(game, mode),
            Depth::Indexed,
            Extent::new(80, 24),
            &SearchPool::default(),
        )
    }

    fn read(&mut self) {
        let bytes = self.connection.output(self.now.instant);
        self.emulator.process(&bytes);
        self.received.extend(bytes);
    }

    fn send(&mut self, keys: &str) {
        self.connection.receive(keys.as_bytes(), self.now);
        self.read();
    }

    fn wait(&mut self, milliseconds: u64) {
        let end = self.now.instant + Duration::from_millis(milliseconds);
        while self.now.instant < end {
            self.now.instant = self
                .connection
                .deadline()
                .map_or(end, |deadline| deadline.min(end));
            self.connection.tick(self.now);
            self.read();
        }
    }

    fn wait_for_hint(&mut self) {
        while self.state()["hint"].is_null() {
            self.woken.recv_timeout(Duration::from_secs(30)).unwrap();
            self.connection.tick(self.now);
        }
        self.read();
    }

    fn shows(&self, text: &str) -> bool {
        let words: Vec<String> = self
            .emulator
            .screen()
            .contents()
            .split_whitespace()
            .map(String::from)
            .collect();
        words.join(" ").contains(text)
    }

    fn was_sent(&self, sequence: &str) -> bool {
        String::from_utf8_lossy(&self.received).contains(sequence)
    }

    fn state(&self) -> serde_json::Value {
        self.connection.state()
    }
}

#[test]
fn two_connections_in_one_process_keep_their_own_size_colors_and_game() {
    let searches = SearchPool::default();
    let mut large = Client::new(
        dealt("2048", "classic"),
        Depth::True,
        Extent::new(140, 42),
        &searches,
    );
    let mut small = Client::new(
        dealt("2048", "classic"),
        Depth::Basic,
        Extent::new(60, 20),
        &searches,
    );
    // The halves of one player's arrow key, with the other's key between them.
    large.send("\x1b[");
    small.send("i");
    large.send("Dd");
    small.wait_for_hint();
    large.wait(1000);
    assert!(large.shows("Moves 2") && !large.shows("Slide"));
    assert!(small.shows("Moves 0") && small.shows("Slide"));
    assert!(large.was_sent("8;2;") && !small.was_sent("8;2;") && !small.was_sent("8;5;"));
    for (client, last_row) in [(&large, 41), (&small, 19)] {
        let footer = client.emulator.screen().rows(0, 200).nth(last_row).unwrap();
        assert!(footer.contains("Esc menu"), "{footer}");
    }
    small.send("q");
    assert!(small.connection.has_quit() && !large.connection.has_quit());
}

#[test]
fn a_still_screen_has_no_deadline_and_sends_nothing() {
    let mut client = Client::of("2048", "classic");
    client.send("a");
    assert!(client.connection.deadline().is_some());
    client.wait(1000);
    let sent = client.received.len();
    client.wait(60_000);
    assert_eq!(
        (client.connection.deadline(), client.received.len()),
        (None, sent)
    );
}

#[test]
fn frames_that_a_transport_cannot_take_are_skipped() {
    let mut client = Client::of("2048", "classic");
    for _ in 0..20 {
        client.connection.receive(b"adsw", client.now);
    }
    let sent = client.received.len();
    client.read();
    assert!(client.received.len() - sent < 4000);
    assert!(client.shows(&format!("Moves {}", client.state()["moves"])));
}

#[test]
fn a_reply_goes_to_the_page_that_asked() {
    let mut client = Client::of("2048", "classic");
    client.send("i?");
    client.wait_for_hint();
    assert_eq!(client.state()["screen"], "help");
    client.send("?");
    assert!(client.shows("Slide"));
}

#[test]
fn a_held_key_does_not_dismiss_the_result_that_it_led_to() {
    let mut client = Client::of("bubbles", "endless");
    for _ in 0..600 {
        client.send("\r");
        client.wait(33);
    }
    assert!(client.shows("Game over"));
    assert_eq!(client.state()["seed"], 1);
    client.wait(400);
    client.send("\r");
    assert_eq!(client.state()["status"], "playing");
}

#[test]
fn a_key_that_was_not_playing_goes_on_at_once() {
    let mut client = Client::of("bubbles", "endless");
    while !client.shows("Game over") {
        client.send(" ");
        client.wait(33);
    }
    client.send("\r");
    assert_eq!(client.state()["status"], "playing");
}

#[test]
fn clicks_that_were_playing_do_not_press_the_results_buttons() {
    let mut client = Client::of("bubbles", "endless");
    let click = |x: usize, y: usize| format!("\x1b[<0;{x};{y}M\x1b[<0;{x};{y}m");
    while !client.shows("Game over") {
        client.send(&click(28, 5));
        client.wait(100);
    }
    let rows: Vec<String> = client.emulator.screen().rows(0, 80).collect();
    let row = rows
        .iter()
        .position(|row| row.contains("New game"))
        .unwrap();
    let button = click(
        rows[row].split("New game").next().unwrap().chars().count() + 1,
        row + 1,
    );
    client.send(&button);
    assert_eq!(client.state()["status"], "lost");
    client.wait(1100);
    client.send(&button);
    assert_eq!(client.state()["status"], "playing");
}

#[test]
fn the_bell_rings_for_the_last_seconds_only_if_it_is_on() {
    for (is_on, rings) in [(false, [0, 0, 0]), (true, [0, 1, 4])] {
        let mut client = Client::of("match3", "timed");
        let mut settings = Settings::default();
        settings.change(Setting::Bell(is_on));
        client
            .connection
            .tell(Message::Settings(settings), client.now);
        let heard = [49_500, 1000, 20_000].map(|milliseconds| {
            client.wait(milliseconds);
            client.received.iter().filter(|&&byte| byte == 7).count()
        });
        assert_eq!(heard, rings);
    }
}

#[test]
fn a_chapters_scenery_costs_no_bytes_during_play() {
    let built_in = Setup::built_in(games::ALL[0], 6, None).unwrap();
    let origin = Origin::File { id: "copy".into() };
    let copy = Setup::new(origin, built_in.text.clone(), None).unwrap();
    let [(first_with, moves_with), (first_without, moves_without)] =
        [built_in, copy].map(|setup| {
            let mut client = Client::new(
                setup,
                Depth::Indexed,
                Extent::new(160, 48),
                &SearchPool::default(),
            );
            let first = client.received.len();
            for key in ["a", "s", "d"] {
                client.send(key);
                client.wait(1000);
            }
            (first, client.received.len() - first)
        });
    assert!(first_with > first_without + 500);
    // The first frame may leave the terminal with other colors set.
    assert!(
        moves_with.abs_diff(moves_without) < 30,
        "{moves_with} {moves_without}"
    );
}
