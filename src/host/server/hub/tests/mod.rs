//! Several apps around one hub, with no socket, and a clock that moves only in `wait`.

mod duels;
mod together;

use std::time::Duration;

use tempfile::TempDir;
use tokio::sync::mpsc::{UnboundedReceiver, unbounded_channel};

use super::*;
use crate::app::{Membership, Message, Opening};
use crate::engine::{Cancel, Difficulty};
use crate::games::{self, Finding, Setup};
use crate::host::Storage;
use crate::host::clock::Time;
use crate::host::connection::tests::{emulator, surroundings};
use crate::host::driver::Surroundings;
use crate::host::searches::SearchPool;
use crate::store::Store;
use crate::store::files::Folder;
use crate::ui::{Abilities, Extent};

const WINDOW: Extent = Extent::new(80, 23);
const DOWN: &str = "\x1b[B";
/// With a sequence that means nothing after it, so that no time need pass.
const ESC: &str = "\x1b\x1b[99~";

struct Party {
    hub: Arc<Hub>,
    data: TempDir,
    now: Time,
    clients: Vec<Client>,
}

struct Client {
    connection: Connection,
    seat: Seat,
    mail: UnboundedReceiver<Mail>,
    emulator: vt100::Parser,
    /// How many messages the hub has sent it.
    heard: usize,
    bells: usize,
}

fn game(name: &str) -> &'static dyn Game {
    games::find(name).unwrap()
}

fn dealt(name: &str, mode: &str) -> Opening {
    let mode = games::find_mode(game(name), mode).unwrap();
    Opening::Game(Setup::deal(game(name), mode, mode.size, Difficulty::Normal, 1).unwrap())
}

impl Party {
    fn new() -> Self {
        let now = Time {
            instant: Instant::now(),
            today: surroundings(Abilities::FULL, WINDOW).today,
        };
        Self {
            hub: Arc::default(),
            data: tempfile::tempdir().unwrap(),
            now,
            clients: Vec::new(),
        }
    }

    /// An empty name is a guest.
    fn join(&mut self, name: &str, opening: Opening) {
        let player: Option<Player> = name.parse().ok();
        let (mailbox, mail) = unbounded_channel();
        let seat = self.hub.join(player.as_ref(), mailbox).unwrap();
        let folder = Folder::new(self.data.path().into());
        let membership = Membership {
            is_guest: player.is_none(),
            has_packs: false,
        };
        let storage = match player {
            Some(_) => Storage::for_script(Store::new(folder, player, true), None)
                .telling(seat.result_listener()),
            None => Storage::for_script(Store::for_guest(folder), None),
        };
        let around = Surroundings {
            storage,
            kiosk: true,
            membership: Some((seat.name().into(), membership)),
            ..surroundings(Abilities::FULL, WINDOW)
        };
        let searches = SearchPool::default();
        self.clients.push(Client {
            connection: Connection::new(
                around,
                opening,
                searches,
                Arc::new(|| ()),
                self.now.instant,
            ),
            seat,
            mail,
            emulator: emulator(WINDOW),
            heard: 0,
            bells: 0,
        });
        self.settle();
    }

    fn client(&mut self, name: &str) -> &mut Client {
        let mut clients = self.clients.iter_mut();
        clients.find(|client| client.seat.name() == name).unwrap()
    }

    fn leave(&mut self, name: &str) {
        self.clients.retain(|client| client.seat.name() != name);
        self.settle();
    }

    fn settle(&mut self) {
        let mut is_busy = true;
        while std::mem::take(&mut is_busy) {
            for client in &mut self.clients {
                client.seat.sync(&mut client.connection, self.now);
            }
            for client in &mut self.clients {
                while let Ok(Mail::Hub(message)) = client.mail.try_recv() {
                    client.connection.tell(Message::Hub(message), self.now);
                    client.heard += 1;
                    is_busy = true;
                }
                let bytes = client.connection.output(self.now.instant);
                client.bells += bytes.iter().filter(|&&byte| byte == 7).count();
                client.emulator.process(&bytes);
            }
        }
    }

    fn press(&mut self, name: &str, keys: &str) {
        let now = self.now;
        self.client(name).connection.receive(keys.as_bytes(), now);
        self.settle();
    }

    fn wait(&mut self, milliseconds: u64) {
        for _ in 0..milliseconds / 50 {
            self.now.instant += Duration::from_millis(50);
            self.hub.room().tick(self.now.instant);
            for client in &mut self.clients {
                client.connection.tick(self.now);
            }
            self.settle();
        }
    }

    fn choose(&mut self, name: &str, row: &str) {
        self.move_to(name, row);
        self.press(name, "\r");
    }

    fn move_to(&mut self, name: &str, row: &str) {
        for _ in 0..20 {
            if self.state(name)["chosen"] == row {
                return;
            }
            self.press(name, DOWN);
        }
        panic!("no row {row}:\n{}", self.screen(name));
    }

    fn watch(&mut self, name: &str, player: &str) {
        self.choose(name, "Lobby");
        self.choose(name, player);
    }

    fn win(&mut self, name: &str, setup: &Setup) {
        let Finding::Winnable(line) = setup.solve(&Cancel::default()) else {
            panic!("no solution")
        };
        for step in line {
            let key = ["left", "right", "up", "down"]
                .iter()
                .position(|dir| *dir == step);
            self.press(name, ["a", "d", "w", "s"][key.unwrap()]);
        }
    }

    fn state(&mut self, name: &str) -> serde_json::Value {
        self.client(name).connection.state()
    }

    fn screen(&mut self, name: &str) -> String {
        self.client(name).emulator.screen().contents()
    }

    fn sees(&mut self, name: &str, text: &str) -> bool {
        let screen = self.screen(name);
        screen
            .split_whitespace()
            .collect::<Vec<_>>()
            .join(" ")
            .contains(text)
    }

    #[track_caller]
    fn expect(&mut self, name: &str, text: &str) {
        assert!(self.sees(name, text), "no `{text}`:\n{}", self.screen(name));
    }
}
