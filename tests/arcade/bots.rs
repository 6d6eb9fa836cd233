//! What a program needs to play: `try`, `level` and `reach`.

use serde_json::{Value, json};

use crate::support::{games, script, state_after};

#[test]
fn try_answers_every_line_with_one_line() {
    let table = [
        ("try left", "needs a game"),
        ("open 2048 --seed 1\ntry sideways", "is not up"),
        ("try", "is not up"),
        ("TRY \"left", ""),
        ("key esc\ntry left", "needs a game"),
        (
            "open match3 --level 1\ntry swap a1 c3 # far",
            "not side by side",
        ),
        ("key q\ntry swap a1 a2", "has quit"),
    ];
    let lines = table.map(|(lines, _)| lines).join("\n");
    let out = script("", &lines).passed().out;
    assert_eq!(out.lines().count(), table.len());
    for (line, (tried, cause)) in out.lines().zip(table) {
        let reply: Value = serde_json::from_str(line).unwrap();
        assert_eq!(reply["ok"], cause.is_empty(), "{tried}");
        assert!(
            reply["error"].as_str().unwrap_or("").contains(cause),
            "{tried}: {line}"
        );
        assert!(reply["state"]["screen"].is_string() && reply["legal"].is_array());
    }
    let made = script("2048 --seed 1", "try left").json();
    assert_eq!(made["state"], state_after("2048 --seed 1", "move left"));
    assert_eq!(
        made["legal"],
        script("2048 --seed 1", "move left\nlegal").json()
    );
}

#[test]
fn level_gives_every_key_and_no_secret() {
    let table = [
        (
            "pipes --mode network --difficulty hard",
            "/wrap",
            json!(true),
        ),
        ("pipes --mode network --size 5x5", "/wrap", json!(false)),
        ("pipes --mode network --size 5x5", "/source", json!("c3")),
        ("tests/levels/pipes/square.toml", "/rules", json!("network")),
        ("match3 --level 19", "/colors", json!("r g b y p")),
        ("match3 --level 19", "/spawners", json!("a b c d e f g h i")),
        ("match3 --level 19", "/goal/crates", json!(true)),
        ("bubbles --level 36", "/angry_acts", json!("ink spit")),
        (
            "tests/levels/bubbles/boss.toml",
            "/spawner/0/bombs",
            json!(0),
        ),
        ("2048 --seed 7", "/seed", json!(7)),
        ("2048 --duel easy --seed 7", "/seed", json!(null)),
        ("", "", json!(null)),
    ];
    for (choice, key, expected) in table {
        let keys = script(choice, "level").passed().json();
        assert_eq!(keys.pointer(key), Some(&expected), "{choice}: {keys}");
    }
    for game in games() {
        let keys = script(&format!("{game} --level 2"), "level").json();
        assert!(keys["board"].is_array() && keys.get("solution").is_none());
    }
}

#[test]
fn each_angle_of_reach_lands_in_its_cell() {
    let reach = state_after("bubbles --level 5", "")["reach"].clone();
    let reach = reach.as_object().unwrap();
    assert!(reach.len() > 10);
    let shot = |(cell, angle)| format!("move fire {angle}\nexpect landed = {cell}\nundo\n");
    script(
        "bubbles --level 5",
        &reach.iter().map(shot).collect::<String>(),
    )
    .passed();
}
