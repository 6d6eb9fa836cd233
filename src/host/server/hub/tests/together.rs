//! The lobby, watching, news and reactions.

use super::*;

#[test]
fn the_lobby_follows_who_is_here_and_what_they_play() {
    let mut party = Party::new();
    party.join("ada", Opening::Menu);
    party.expect("ada", "Lobby only you");
    party.join("bob", dealt("2048", "classic"));
    party.join("", Opening::Menu);
    party.expect("ada", "Lobby 3 here");
    party.choose("ada", "Lobby");
    party.watch("guest 1", "bob");
    insta::assert_snapshot!(party.screen("ada"));
    party.press("bob", "m");
    party.expect("ada", "bob menus");
    party.leave("bob");
    assert!(!party.sees("ada", "bob menus"));
    party.expect("guest 1", "bob has left.");
}

#[test]
fn a_watcher_has_the_same_game_whenever_they_come_in() {
    let table = [
        ("2048", "classic", "adswuaysd"),
        ("match3", "endless", " d s a wa d s a ww"),
        ("pipes", "network", " d s  a u"),
        ("bubbles", "endless", "aa \tddd u,,"),
    ];
    for (name, mode, keys) in table {
        let mut party = Party::new();
        party.join("ada", dealt(name, mode));
        party.join("early", Opening::Menu);
        party.watch("early", "ada");
        for key in keys.repeat(4).chars() {
            party.press("ada", &key.to_string());
            party.wait(300);
        }
        party.join("late", Opening::Menu);
        party.watch("late", "ada");
        let played = party.state("ada");
        assert_ne!(played["moves"], 0, "{name}");
        for watcher in ["early", "late"] {
            let seen = party.state(watcher);
            assert_eq!(seen["screen"], "watch");
            for field in ["board", "score", "moves", "cursor", "aim"] {
                assert_eq!(seen[field], played[field], "{name} {watcher} {field}");
            }
        }
        party.expect("ada", "early, late watching");
    }
}

#[test]
fn a_player_can_turn_watchers_off_and_on() {
    let mut party = Party::new();
    party.join("ada", dealt("2048", "classic"));
    party.join("bob", Opening::Menu);
    party.watch("bob", "ada");
    party.expect("ada", "bob is watching.");
    party.press("ada", &format!("ow\r{ESC}ad"));
    party.wait(5000);
    party.expect("bob", "ada has turned watchers off.");
    assert!(party.state("bob")["board"].is_null());
    party.press("bob", "1");
    assert!(!party.sees("ada", "bob"));
    party.press("ada", &format!("ow\r{ESC}"));
    assert_eq!(party.state("bob")["board"], party.state("ada")["board"]);
}

#[test]
fn a_daily_is_watched_only_by_those_who_have_won_it() {
    let mut party = Party::new();
    let daily = Setup::daily(game("2048"), party.now.today).unwrap();
    party.join("winner", Opening::Game(daily.clone()));
    party.win("winner", &daily);
    party.press("winner", "m");
    party.join("ada", Opening::Menu);
    party.join("early", Opening::Menu);
    party.watch("early", "ada");
    party.choose("ada", "Daily puzzles");
    party.press("ada", "\rad");
    party.expect("early", "ada has begun a daily that you have yet to win.");
    assert!(party.state("early")["board"].is_null());
    party.press("early", ESC);
    party.choose("early", "ada");
    assert_eq!(party.state("early")["screen"], "lobby");
    party.expect("early", "Win this daily yourself");
    party.watch("winner", "ada");
    assert_eq!(party.state("winner")["board"], party.state("ada")["board"]);
    party.expect("ada", "● winner watching");
}

#[test]
fn a_stopped_clock_hides_the_board_from_watchers_too() {
    let mut party = Party::new();
    party.join("ada", dealt("match3", "timed"));
    party.join("bob", Opening::Menu);
    party.watch("bob", "ada");
    party.wait(3000);
    party.expect("bob", "Time 0:57");
    party.press("ada", ESC);
    party.wait(2000);
    party.expect("bob", "The board shows while it runs.");
}

#[test]
fn watching_a_levels_moves_counts_as_help_with_it() {
    let level = Setup::built_in(game("2048"), 1, None).unwrap();
    let mut party = Party::new();
    party.join("ada", Opening::Game(level.clone()));
    party.join("bob", Opening::Menu);
    party.watch("bob", "ada");
    party.win("ada", &level);
    party.leave("bob");
    party.join("bob", Opening::Game(level.clone()));
    party.win("bob", &level);
    party.wait(3000);
    party.expect("bob", "With earlier help");
}

#[test]
fn a_watcher_is_asked_before_a_level_is_shown_unannounced() {
    let level = Setup::built_in(game("2048"), 1, None).unwrap();
    for agrees in [false, true] {
        let mut party = Party::new();
        party.join("ada", Opening::Menu);
        party.join("bob", Opening::Menu);
        party.watch("bob", "ada");
        party.leave("ada");
        party.join("ada", Opening::Game(level.clone()));
        party.win("ada", &level);
        party.wait(5000);
        party.expect("bob", "Watching a level counts as help");
        assert!(party.state("bob")["board"].is_null());
        if agrees {
            party.press("bob", "\r");
            assert_eq!(party.state("bob")["board"], party.state("ada")["board"]);
        }
        party.leave("bob");
        party.join("bob", Opening::Game(level.clone()));
        party.win("bob", &level);
        party.wait(3000);
        assert_eq!(party.sees("bob", "With earlier help"), agrees);
    }
}

#[test]
fn a_result_reaches_open_standings_and_is_news_once() {
    let mut party = Party::new();
    let daily = Setup::daily(game("2048"), party.now.today).unwrap();
    party.join("bob", Opening::Today);
    party.press("bob", "r");
    party.join("", Opening::Menu);
    party.choose("guest 1", "Scores");
    party.join("cy", dealt("pipes", "network"));
    party.join("ada", Opening::Game(daily.clone()));
    party.win("ada", &daily);
    party.wait(500);
    party.expect("bob", "1. ada");
    party.expect("guest 1", "1. ada");
    party.expect("cy", "ada has a new best");
    assert!(!party.sees("ada", "has a new best"));
    party.wait(4000);
    party.expect("cy", "Esc menu");
    party.press("ada", "uy");
    assert!(!party.sees("cy", "ada"));
}

#[test]
fn a_guest_is_not_ranked_and_leaves_nothing() {
    let level = Setup::built_in(game("2048"), 1, None).unwrap();
    let mut party = Party::new();
    party.join("ada", Opening::Menu);
    party.choose("ada", "Scores");
    party.join("", Opening::Game(level.clone()));
    party.win("guest 1", &level);
    party.wait(3000);
    party.expect("guest 1", "A guest is not ranked.");
    assert!(!party.sees("guest 1", "Your rank"));
    party.press("ada", "da");
    party.expect("ada", "No scores yet.");
    assert!(!party.data.path().join("players").exists());
}

#[test]
fn reactions_reach_the_player_and_the_watchers_and_cannot_flood() {
    let mut party = Party::new();
    party.join("ada", dealt("2048", "classic"));
    for name in ["bob", "cy", "dee"] {
        party.join(name, Opening::Menu);
    }
    party.watch("bob", "ada");
    party.watch("cy", "ada");
    party.wait(8000);
    let heard = party.client("ada").heard;
    party.press("bob", &"2".repeat(50));
    assert!(party.client("ada").heard - heard <= 4);
    for name in ["ada", "bob", "cy"] {
        party.expect(name, "bob: Nice!");
    }
    assert!(!party.sees("dee", "Nice!"));
    party.wait(10_000);
    party.press("ada", "c6");
    party.expect("cy", "ada: Thanks!");
    // A click on the line presses nothing under it.
    party.press("ada", "\x1b[<0;42;23M\x1b[<0;42;23m");
    assert_eq!(party.state("ada")["assisted"], false);
    party.expect("ada", "Esc menu");
}

#[test]
fn comings_and_goings_wake_nobody_who_cannot_see_them() {
    let mut party = Party::new();
    party.join("ada", dealt("2048", "classic"));
    party.join("bob", Opening::Menu);
    let heard = party.client("ada").heard;
    let mut seats: Vec<Seat> = Vec::new();
    for _ in 0..500 {
        seats.push(party.hub.join(None, unbounded_channel().0).unwrap());
    }
    party.settle();
    assert_eq!(party.client("ada").heard, heard);
    assert!(party.client("bob").heard < 25);
    party.expect("bob", "over 20 here");
    seats.truncate(1);
    party.settle();
    party.expect("bob", "Lobby 3 here");
}
