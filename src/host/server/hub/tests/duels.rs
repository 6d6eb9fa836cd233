//! Challenges, and duels between two apps.

use serde_json::{Value, json};

use super::*;

const GAMES: [&str; 4] = ["2048", "match3", "pipes", "bubbles"];

impl Party {
    fn of(names: &[&str]) -> Self {
        let mut party = Self::new();
        for name in names {
            party.join(name, Opening::Menu);
        }
        party
    }

    /// From the main menu. To oneself is to anyone.
    fn challenge(&mut self, from: &str, to: &str, game: &str) {
        self.choose(from, "Lobby");
        self.move_to(from, to);
        let number = GAMES.iter().position(|name| *name == game).unwrap() + 1;
        self.press(from, &format!("v{number}"));
    }

    /// With ada and bob at the first moment of it, and cy in the menus.
    fn dueling(game: &str) -> Self {
        let mut party = Self::of(&["ada", "bob", "cy"]);
        party.challenge("ada", "bob", game);
        party.press("bob", "g\r");
        party.wait(3000);
        party
    }

    fn result(&mut self, name: &str) -> Value {
        self.state(name)["duel"]["result"].clone()
    }
}

#[test]
fn a_challenge_takes_no_key_from_the_game_in_hand() {
    let mut party = Party::of(&["ada"]);
    party.join("bob", dealt("2048", "classic"));
    party.challenge("ada", "bob", "pipes");
    party.expect("bob", "ada challenges you to a duel of Pipes");
    party.press("bob", "a\r sd");
    assert_eq!(party.state("bob")["mode"], "classic");
    let moves = party.state("bob")["moves"].clone();
    assert_ne!(moves, 0);
    party.press("bob", "g\r");
    party.expect("ada", "Pipes duel against bob");
    party.press("bob", "  ");
    party.wait(3000);
    assert_eq!(party.state("bob")["moves"], 0);
    party.press("bob", &format!("{ESC}f"));
    party.wait(2000);
    party.press("bob", "m");
    party.choose("bob", "Continue");
    assert_eq!(party.state("bob")["moves"], moves);
}

#[test]
fn one_who_waits_for_anyone_is_asked_before_their_game_is_left() {
    let mut party = Party::of(&["ada", "bob"]);
    party.challenge("ada", "ada", "bubbles");
    party.expect("bob", "ada waits in the lobby for a duel of Bubbles");
    party.press("ada", ESC);
    party.choose("ada", "2048");
    party.choose("ada", "Classic");
    party.choose("bob", "Lobby");
    party.move_to("bob", "ada");
    party.press("bob", "v");
    party.wait(5000);
    assert_eq!(party.state("ada")["game"], "2048");
    party.press("ada", "g\r");
    party.expect("bob", "Bubbles duel against ada");
}

#[test]
fn a_challenge_ends_when_it_is_declined_withdrawn_or_left() {
    for way in ["declined", "withdrawn", "left"] {
        let mut party = Party::of(&["ada", "bob"]);
        party.challenge("ada", "bob", "2048");
        party.expect("bob", "g Duel?");
        match way {
            "declined" => party.press("bob", "gs\r"),
            "withdrawn" => party.press("ada", "g\r"),
            _ => party.leave("ada"),
        }
        assert!(!party.sees("bob", "g Duel?"), "{way}");
    }
}

#[test]
fn both_players_and_a_watcher_have_the_same_duel() {
    let keys = ["asds", " d s a wa d s a ww", " d s  a w", "aa ddd dd aaa "];
    for (game, keys) in GAMES.into_iter().zip(keys) {
        let mut party = Party::dueling(game);
        assert_eq!(party.state("ada")["board"], party.state("bob")["board"]);
        party.watch("cy", "bob");
        for key in keys.repeat(3).chars() {
            party.press("bob", &key.to_string());
            party.wait(100);
        }
        let [ada, bob, cy] = ["ada", "bob", "cy"].map(|name| party.state(name));
        assert_eq!(cy["board"], bob["board"], "{game}");
        let opponent = json!({ "name": "bob", "score": bob["score"], "moves": bob["moves"] });
        assert_eq!(ada["duel"]["opponent"], opponent, "{game}");
    }
}

#[test]
fn no_dialog_or_small_window_stops_the_clock_or_the_forced_shot() {
    let mut party = Party::dueling("bubbles");
    party.press("ada", ESC);
    party.expect("ada", "The duel goes on");
    let now = party.now;
    party
        .client("bob")
        .connection
        .resize(Extent::new(20, 5), now);
    party.wait(21_000);
    for name in ["ada", "bob"] {
        let state = party.state(name);
        assert_eq!(state["moves"], 2);
        assert_eq!(state["duel"]["opponent"]["moves"], 2);
    }
}

#[test]
fn a_dropped_player_has_thirty_seconds() {
    let mut party = Party::dueling("2048");
    party.press("bob", "asdw");
    let board = party.state("bob")["board"].clone();
    party.leave("bob");
    party.wait(29_000);
    party.expect("ada", "bob has dropped");
    party.join("bob", Opening::Menu);
    party.wait(2000);
    assert_eq!(party.state("bob")["board"], board);
    assert!(party.result("ada").is_null());
    party.leave("bob");
    party.wait(30_100);
    assert_eq!(party.result("ada"), "won");
    party.join("bob", Opening::Menu);
    party.expect("bob", "You forfeited.");
}

#[test]
fn shots_fire_themselves_for_a_player_who_has_dropped() {
    let mut party = Party::dueling("bubbles");
    party.leave("bob");
    for _ in 0..25 {
        party.wait(1000);
    }
    party.join("bob", Opening::Menu);
    party.wait(1000);
    assert_eq!(party.state("ada")["duel"]["opponent"]["moves"], 2);
    assert_eq!(party.state("bob")["board"], party.state("ada")["board"]);
}

#[test]
fn a_rematch_carries_the_series_and_the_standings_keep_it() {
    let mut party = Party::dueling("match3");
    let first = party.state("ada")["board"].clone();
    assert!(party.state("ada")["code"].is_null());
    party.wait(123_000);
    assert_eq!(party.result("ada"), "draw");
    party.press("ada", "\r");
    party.expect("bob", "ada wants a rematch!");
    party.press("bob", "\r");
    party.wait(3000);
    assert_ne!(party.state("ada")["board"], first);
    party.press("bob", &format!("{ESC}f"));
    party.wait(2000);
    party.expect("ada", "Series with bob: 1 – 0, 1 draw");
    party.expect("bob", "Series with ada: 0 – 1, 1 draw");
    party.choose("cy", "Scores");
    party.press("cy", "d");
    party.expect("cy", "1 – 0, 1 draw");
}

#[test]
fn a_duel_is_private_if_either_player_has_watchers_off() {
    let mut party = Party::dueling("2048");
    party.watch("cy", "bob");
    party.press("ada", &format!("ow\r{ESC}"));
    assert!(party.state("cy")["board"].is_null());
}

#[test]
fn a_challenge_rings_once_for_the_challenged_who_has_the_bell_on() {
    let mut party = Party::of(&["ada", "bob", "cy"]);
    for name in ["ada", "bob"] {
        party.choose(name, "Settings");
        party.press(name, &format!("{}\r{ESC}", DOWN.repeat(7)));
    }
    party.challenge("ada", "bob", "2048");
    party.wait(2000);
    party.challenge("bob", "cy", "2048");
    let bells = ["ada", "bob", "cy"].map(|name| party.client(name).bells);
    assert_eq!(bells, [0, 1, 0]);
}
