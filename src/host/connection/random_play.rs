//! Random input through the whole app. Nothing may panic, and an emulator fed by the writer must
//! show exactly what is in the buffer.

use std::path::Path;
use std::time::Duration;

use proptest::prelude::*;
use proptest::sample::{Index, select};
use ratatui::buffer::Buffer;
use ratatui::style::{Color, Modifier};

use super::tests::{emulator, surroundings};
use super::writer::Writer;
use crate::app::{Message, OpenLevel, Opening};
use crate::engine::Difficulty;
use crate::engine::testing::seeded;
use crate::games::{self, Origin, Rival, Setup};
use crate::host::Storage;
use crate::host::driver::{Driver, Surroundings};
use crate::store::files::Folder;
use crate::store::{Characters, Colors, Setting, Store};
use crate::ui::{Abilities, BASIC_COLORS, Depth, Extent, Gesture, Key, text_width};

fn emulated(color: Color) -> vt100::Color {
    match color {
        Color::Reset => vt100::Color::Default,
        Color::Indexed(index) => vt100::Color::Idx(index),
        Color::Rgb(r, g, b) => vt100::Color::Rgb(r, g, b),
        _ => vt100::Color::Idx(
            BASIC_COLORS
                .iter()
                .position(|&named| named == color)
                .unwrap() as u8,
        ),
    }
}

fn assert_shows(emulator: &vt100::Screen, buffer: &Buffer, ascii: bool) {
    let mut covered = false;
    for position in buffer.area.positions() {
        let wanted = &buffer[position];
        let found = emulator.cell(position.y, position.x).unwrap();
        if std::mem::replace(&mut covered, text_width(wanted.symbol()) > 1) {
            continue;
        }
        let reversed = wanted.modifier.contains(Modifier::REVERSED);
        let symbol = if found.has_contents() {
            found.contents()
        } else {
            " "
        };
        assert!(!ascii || symbol.is_ascii());
        assert_eq!(
            (symbol, found.bgcolor(), found.inverse()),
            (wanted.symbol(), emulated(wanted.bg), reversed),
            "at {position}"
        );
        if symbol != " " || reversed {
            assert_eq!(
                (found.fgcolor(), found.bold()),
                (
                    emulated(wanted.fg),
                    wanted.modifier.contains(Modifier::BOLD)
                ),
                "at {position}"
            );
        }
    }
}

#[derive(Clone, Debug)]
enum Input {
    Key(Key),
    Mouse(Gesture, Index, Index),
    Resize(Extent),
    Time(u64),
}

fn inputs() -> impl Strategy<Value = Input> {
    const TYPED: &[u8] = b"    1234uuyinvomfprexbtc,.<>-+?";
    const NAMED: &[Key] = &[
        Key::Enter,
        Key::Enter,
        Key::Esc,
        Key::Tab,
        Key::Delete,
        Key::Home,
        Key::End,
        Key::PageDown,
        Key::Char('漢'),
    ];
    const GESTURES: &[Gesture] = &[
        Gesture::Press,
        Gesture::Drag,
        Gesture::Drag,
        Gesture::Release,
        Gesture::RightClick,
        Gesture::MiddleClick,
        Gesture::Hover,
        Gesture::WheelDown,
    ];
    let resize = |(width, height)| Input::Resize(Extent::new(width, height));
    let mouse = |(gesture, x, y)| Input::Mouse(gesture, x, y);
    prop_oneof![
        1 => (0..50, 0..20).prop_map(resize),
        3 => (56..126, 18..38).prop_map(resize),
        16 => (0..300_u64).prop_map(Input::Time),
        30 => (select(GESTURES), any::<Index>(), any::<Index>()).prop_map(mouse),
        22 => select(Key::ARROWS).prop_map(Input::Key),
        20 => select(TYPED).prop_map(|typed| Input::Key(Key::Char(typed.into()))),
        8 => select(NAMED).prop_map(Input::Key),
    ]
}

fn terminals() -> impl Strategy<Value = Abilities> {
    let depths = select(&[Depth::Indexed, Depth::True, Depth::Basic, Depth::None]);
    let seldom = || prop::bool::weighted(0.3);
    (depths, seldom(), seldom(), seldom()).prop_map(|(depth, ascii, console, plain)| Abilities {
        depth,
        ascii,
        dark_backgrounds: console,
        console_font: console,
        erases_in_color: !plain,
        ..Abilities::FULL
    })
}

fn opening(kind: u8, game: Index, level: Index, folder: &Path) -> Opening {
    let game = *game.get(games::ALL);
    let level = Setup::built_in(game, 1 + level.index(game.levels().len()), None).unwrap();
    match kind {
        0 => Opening::Menu,
        1 => Opening::Resume(game),
        2 => {
            let file = OpenLevel::new(folder.join("level.toml"), Some(&level.text), None, None);
            Opening::Edit(Box::new(file.unwrap()))
        }
        3 => {
            let text = level.text.replacen("name = \"", "name = \"漢字e\u{301}", 1);
            Opening::Game(Setup::new(Origin::File { id: "wide".into() }, text, None).unwrap())
        }
        4 if game.duel().is_some() => {
            let rival = Rival::Computer(Difficulty::Hard);
            Opening::Game(Setup::duel(game, rival, level.seed).unwrap())
        }
        _ => Opening::Game(level),
    }
}

fn play(abilities: Abilities, opening: Opening, inputs: Vec<Input>, folder: &Path) {
    let mut extent = Extent::new(80, 24);
    let storage = Storage::for_script(Store::new(Folder::new(folder.into()), None, false), None);
    let mut driver = Driver::new(Surroundings {
        storage,
        overrides: vec![
            Setting::Characters(Characters::Auto),
            Setting::Colors(Colors::Auto),
        ],
        ..surroundings(abilities, extent)
    });
    let mut writer = Writer::new(abilities.erases_in_color);
    let mut terminal = emulator(extent);
    let mut is_ascii = abilities.ascii;
    driver.open(opening);
    for input in inputs {
        let within = |place: Index, side: i32| place.index(side as usize + 2) as i32;
        driver.send(match input {
            Input::Key(key) => Message::Key(key),
            Input::Mouse(gesture, x, y) => {
                Message::Mouse(gesture, within(x, extent.width), within(y, extent.height))
            }
            Input::Time(milliseconds) => Message::Time(Duration::from_millis(milliseconds)),
            Input::Resize(new) => {
                extent = new;
                terminal = emulator(new);
                writer.forget();
                Message::Resize(new)
            }
        });
        // The editor's solver would take seconds; hints are quick.
        if let Some(search) = driver.wishes.searches.pop()
            && driver.app.state()["screen"] == "game"
            && !search.cancel.is_cancelled()
        {
            driver.send(Message::Reply(search.asker, (search.work)(&search.cancel)));
        }
        terminal.process(writer.update(driver.frame()));
        // The settings can change the characters.
        is_ascii &= driver.app.state()["screen"] != "settings";
        assert_shows(terminal.screen(), driver.frame(), is_ascii);
        assert!(writer.update(driver.frame()).is_empty());
    }
    driver.close();
}

#[test]
fn the_terminal_shows_the_buffer_after_random_play_and_resizes() {
    // One folder for all, so that later cases find saves, results and a history.
    let folder = tempfile::tempdir().unwrap();
    let lines = prop::collection::vec(inputs(), 50..150);
    proptest!(seeded(150), |(abilities in terminals(), kind in 0..7_u8, game: Index, level: Index, inputs in lines)| {
        play(abilities, opening(kind, game, level, folder.path()), inputs, folder.path());
    });
}
