//! Duels against the computer. `tests/scripts` wins and loses one of each game.

use serde_json::json;

use crate::support::{Folder, games, games_with_duels, run, script, state_after};

fn duel(game: &str) -> String {
    format!("--game {game} --duel hard --seed 4")
}

#[test]
fn a_duel_repeats_however_its_time_is_cut_up() {
    for game in games_with_duels() {
        let whole = state_after(&duel(&game), "wait 35s");
        assert_eq!(whole, state_after(&duel(&game), &"wait 70ms\n".repeat(500)));
        assert_ne!(whole["duel"]["opponent"]["moves"], 0);
    }
}

#[test]
fn there_is_no_undo_hint_code_or_attack_of_ones_own() {
    let lines = "move left\nundo\nexpect moves = 1\nhint\nexpect hint = null\nexpect \"Not in a duel.\"\n\
                 key v n\nexpect moves = 1\nreject stones 1\nexpect code = null\nexpect seed = null";
    script(&duel("2048"), lines).passed();
}

#[test]
fn a_pause_stops_both_sides_and_hides_the_boards() {
    for game in games_with_duels() {
        for cover in ["key esc", "key ?", "key o", "resize 20x8"] {
            let before = state_after(&duel(&game), "wait 5s");
            let lines = format!("wait 5s\n{cover}\nexpect not \"DUEL\"\nwait 300s");
            let after = state_after(&duel(&game), &lines);
            assert_eq!(before["duel"], after["duel"], "{game} {cover}");
            assert_eq!(before["moves"], after["moves"]);
        }
    }
}

#[test]
fn a_duel_that_is_left_goes_on_as_if_it_had_not_been() {
    for game in games_with_duels() {
        let data = Folder::new();
        let first = "key down space down space\nwait 12340ms";
        script(&format!("{} --data-dir {data}", duel(&game)), first).passed();
        let resumed = state_after(
            &format!("--data-dir {data}"),
            "click \"Continue\"\nwait 25s",
        );
        let whole = state_after(&duel(&game), &format!("{first}\nwait 25s"));
        for field in ["duel", "score", "moves"] {
            assert_eq!(resumed[field], whole[field], "{game} {field}");
        }
    }
}

#[test]
fn each_strength_keeps_its_own_duel_and_its_flag_goes_on_with_it() {
    let data = Folder::new();
    let flags = |strength| format!("--game match3 --duel {strength} --data-dir {data}");
    let left = state_after(&flags("hard"), "wait 30s");
    state_after(&flags("easy"), "wait 10s");
    assert_eq!(state_after(&flags("hard"), "")["duel"], left["duel"]);
}

#[test]
fn no_more_locks_wait_than_can_be_answered() {
    let end = state_after(&duel("match3"), "wait 100s");
    assert_eq!(end["duel"]["incoming"], 12);
}

#[test]
fn a_finished_duel_verifies_plays_back_and_is_counted() {
    let data = Folder::new();
    let record = data.join("duel.record").display().to_string();
    let with_known_seed = format!("{} --data-dir {data}", duel("bubbles"));
    script(&with_known_seed, "wait 300s\nexpect \"Not counted\"").passed();
    let flags = format!("--game bubbles --duel hard --data-dir {data} --record {record}");
    let end = state_after(&flags, "wait 300s");
    assert!(data.read("duel.record").contains("\nmove rise "));
    let verified = run(&format!("replay --verify {record}")).passed().json();
    for field in ["duel", "board", "score"] {
        assert_eq!(verified[field], end[field]);
    }
    let lines =
        "click \"History\"\nkey enter\nexpect screen = replay\nwait 300s\nexpect \"hard computer\"";
    assert_eq!(
        state_after(&format!("--data-dir {data}"), lines)["duel"],
        end["duel"]
    );
    let expected = json!([{ "game": "bubbles", "player": null, "opponent": "hard computer", "won": 0, "lost": 1, "drawn": 0 }]);
    for _ in ["stored", "taken from the saves again"] {
        let scores = run(&format!("scores --json --data-dir {data}")).passed();
        assert_eq!(scores.json()["duels"], expected);
        assert_eq!(scores.json()["standings"], json!([]));
        std::fs::remove_file(data.join("arcade.db")).unwrap();
    }
    let again = state_after(
        &format!("--code {}", end["code"].as_str().unwrap()),
        "wait 300s",
    );
    assert_eq!(again["duel"], end["duel"]);
}

#[test]
fn each_games_menu_leads_to_a_duel_and_the_card_to_a_rematch() {
    let dueling = games_with_duels();
    for (_, row) in games()
        .iter()
        .zip(1..)
        .filter(|(it, _)| dueling.contains(it))
    {
        let lines = format!(
            "click row:{row}\nclick \"Duel\"\nclick row:1\nexpect duel.opponent.name = \"easy computer\"\n\
             key esc f\nexpect \"You forfeited.\"\nkey enter\nexpect duel.result = null\n\
             key esc f\nexpect \"Series with easy computer: 0 – 2\""
        );
        script("", &lines).passed();
    }
}
