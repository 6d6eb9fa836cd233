//! Random input through the whole app. Nothing may panic, and an emulator fed by the writer must
//! show exactly what is in the buffer.

use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::style::{Color, Modifier};

use super::writer::Writer;
use crate::app::{Manuscript, Message, Opening, Seeds};
use crate::engine::Random;
use crate::games::{self, Game, Origin, Setup};
use crate::host::Options;
use crate::host::driver::{Driver, Surroundings};
use crate::store::Store;
use crate::ui::{Depth, Extent, Gesture, Key, text_width};

fn emulated(color: Color) -> vt100::Color {
    use Color::*;
    let basic = [Black, Red, Green, Yellow, Blue, Magenta, Cyan, Gray];
    let bright = [
        DarkGray,
        LightRed,
        LightGreen,
        LightYellow,
        LightBlue,
        LightMagenta,
        LightCyan,
        White,
    ];
    match color {
        Reset => vt100::Color::Default,
        Indexed(index) => vt100::Color::Idx(index),
        Rgb(r, g, b) => vt100::Color::Rgb(r, g, b),
        _ => vt100::Color::Idx(
            basic
                .iter()
                .chain(&bright)
                .position(|&named| named == color)
                .unwrap() as u8,
        ),
    }
}

fn emulator_of(extent: Extent) -> vt100::Parser {
    let side = |length: i32| (length.max(1) as u16).try_into().unwrap();
    vt100::Parser::new(side(extent.height), side(extent.width), 0)
}

fn assert_shows(emulator: &vt100::Screen, buffer: &Buffer, ascii: bool) {
    let mut covered = false;
    for position in buffer.area.positions() {
        let (wanted, found) = (
            &buffer[position],
            emulator.cell(position.y, position.x).unwrap(),
        );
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

fn random_message(random: &mut Random, extent: Extent) -> Message {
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
        Gesture::WheelDown,
    ];
    let mut within = |side: i32| random.below(side as usize + 2) as i32;
    let (x, y) = (within(extent.width), within(extent.height));
    match random.below(100) {
        0 => Message::Resize(Extent::new(
            random.below(50) as i32,
            random.below(20) as i32,
        )),
        1..4 => Message::Resize(Extent::new(
            56 + random.below(70) as i32,
            18 + random.below(20) as i32,
        )),
        4..20 => Message::Time(Duration::from_millis(random.below(300) as u64)),
        20..50 => Message::Mouse(random.pick(GESTURES).unwrap(), x, y),
        50..72 => Message::Key(random.pick(Key::ARROWS).unwrap()),
        72..92 => Message::Key(Key::Char(random.pick(TYPED).unwrap().into())),
        _ => Message::Key(random.pick(NAMED).unwrap()),
    }
}

fn random_opening(
    game: &'static dyn Game,
    folder: &std::path::Path,
    random: &mut Random,
) -> Opening {
    let level = Setup::built_in(game, 1 + random.below(game.levels().len()), None).unwrap();
    match random.below(6) {
        0 => Opening::Menu,
        1 => Opening::Resume(game),
        2 => Opening::Edit(Box::new(
            Manuscript::new(folder.join("level.toml"), Some(&level.text), None, None).unwrap(),
        )),
        3 => {
            let text = level.text.replacen("name = \"", "name = \"漢字e\u{301}", 1);
            Opening::Game(Setup::new(Origin::File { id: "wide".into() }, text, None).unwrap())
        }
        _ => Opening::Game(level),
    }
}

#[test]
fn the_terminal_shows_the_buffer_after_random_play_and_resizes() {
    let folder = tempfile::tempdir().unwrap();
    for (seed, depth) in
        (0..).zip([Depth::Indexed, Depth::True, Depth::Basic, Depth::None].repeat(2))
    {
        let (mut random, mut extent, ascii) =
            (Random::new(seed), Extent::new(80, 24), seed % 3 == 2);
        let store = Some(Store::new(folder.path(), None, false));
        let around = Surroundings {
            store,
            seeds: Seeds::Fixed(seed),
            extent,
            depth,
            ascii,
            recovers: false,
        };
        let mut driver = Driver::new(&Options::default(), around).unwrap();
        let (mut writer, mut emulator) = (Writer::new(seed % 5 != 4), emulator_of(extent));
        for step in 0..1600 {
            if step % 100 == 0 {
                driver.open(random_opening(
                    games::ALL[step / 100 % games::ALL.len()],
                    folder.path(),
                    &mut random,
                ));
            }
            let message = random_message(&mut random, extent);
            if let Message::Resize(new) = message {
                extent = new;
                emulator = emulator_of(new);
                writer.forget();
            }
            driver.send(message);
            // The editor's solver would take seconds; hints are quick.
            let in_game = driver.app.state()["screen"] == "game";
            if let Some(search) = driver
                .requests
                .searches
                .pop()
                .filter(|search| in_game && !search.cancel.is_cancelled())
            {
                driver.send(Message::Reply((search.work)(&search.cancel)));
            }
            emulator.process(writer.update(driver.frame()));
            assert_shows(emulator.screen(), driver.frame(), ascii);
            assert!(writer.update(driver.frame()).is_empty());
        }
        driver.close();
        driver.finish();
    }
}
