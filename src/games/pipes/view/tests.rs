use proptest::array::{uniform6, uniform9};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use ratatui::buffer::Buffer;

use super::tile::{Emphasis, Fill};
use super::*;
use crate::engine::Dir;
use crate::engine::level::Loader;
use crate::engine::testing::seeded;
use crate::games::pipes::rules::Fault;
use crate::games::pipes::testing::{NETWORK, game, largest_board};
use crate::play::View as _;
use crate::play::{Play, TypedPlay};
use crate::ui::testing::{frame, frame_and_hits, looks};
use crate::ui::{Gesture, Target};

/// A tile at the scale that a 2×2 board gets in `room`.
fn picture(tile: &Tile, look: Look, room: Extent) -> Buffer {
    let layout = Layout::new(&game("", "s . / . e"), room, &look);
    let area = Area::new(0, 0, room.width, room.height);
    let pos = Pos::default();
    let draw = |screen: &mut Screen| {
        if look.has_pixels() {
            pixels::draw(screen, area, &[(layout.square(pos), *tile)]);
        } else {
            text::draw(screen, layout.place(area, pos), tile, look.theme.well);
        }
    };
    frame(look, room, draw)
}

/// The pairs of pictures that cannot be told apart.
fn twins(pictures: &[(String, Buffer)], look: Look) -> Vec<String> {
    let mut twins = Vec::new();
    for (index, (name, picture)) in pictures.iter().enumerate() {
        for (other, _) in pictures[..index]
            .iter()
            .filter(|(_, other)| other == picture)
        {
            twins.push(format!(
                "{name} and {other} in {}, {:?}, ASCII {}",
                picture.area, look.depth, look.ascii
            ));
        }
    }
    twins
}

#[test]
fn pieces_water_cursor_selection_and_hint_all_look_different() {
    let pipes = Pipes::FORMAT
        .brushes
        .iter()
        .filter_map(|brush| brush.token.parse::<Openings>().ok());
    let holds = [Hold::Laid, Hold::Fixed, Hold::Pinned, Hold::Bolted];
    let mut cells = vec![Cell::Empty, Cell::Rock, Cell::Start, Cell::End];
    cells.extend(pipes.flat_map(|pipe| holds.map(|hold| Cell::Pipe(pipe, hold))));
    let mut tiles = Vec::new();
    for cell in cells {
        let plain = Tile::of(cell);
        let at_cursor = Tile {
            has_cursor: true,
            ..plain
        };
        tiles.push((cell.to_string(), plain));
        tiles.push((format!("{cell} at the cursor"), at_cursor));
        if cell.pipe().is_some() || cell == Cell::End {
            let wet = Tile {
                fill: Fill::Wet,
                ..plain
            };
            tiles.push((format!("wet {cell}"), wet));
        }
        if cell.pipe().is_some() {
            let with = |emphasis| Tile {
                emphasis: Some(emphasis),
                ..at_cursor
            };
            if matches!(cell, Cell::Pipe(_, Hold::Fixed | Hold::Pinned)) {
                let closed_off = Tile {
                    fault: Some(Fault::Island),
                    ..plain
                };
                tiles.push((format!("closed-off {cell}"), closed_off));
            }
            tiles.push((format!("hinted {cell}"), with(Emphasis::Hinted)));
            tiles.push((format!("selected {cell}"), with(Emphasis::Selected)));
        }
    }
    let mut alike = Vec::new();
    for look in looks() {
        for room in [
            Extent::new(8, 4),
            Extent::new(10, 6),
            Extent::new(14, 8),
            Extent::new(18, 10),
        ] {
            let pictures: Vec<_> = tiles
                .iter()
                .map(|(name, tile)| (name.clone(), picture(tile, look, room)))
                .collect();
            alike.extend(twins(&pictures, look));
        }
    }
    assert!(alike.is_empty(), "{alike:#?}");
}

#[test]
fn the_editor_draws_no_two_tokens_alike() {
    let brushes = Pipes::FORMAT
        .brushes
        .iter()
        .map(|brush| brush.token.to_owned());
    let mut tokens: Vec<String> = brushes
        .flat_map(|token| [(Pipes::FORMAT.paint)(&token, BOLT), token])
        .collect();
    tokens.extend(["ud|", "ud_", "ud|_", "ud!|", "r|", "d_"].map(String::from));
    tokens.sort();
    tokens.dedup();
    for (look, rows) in looks().flat_map(|look| [(look, 1), (look, 2)]) {
        let draw = |token: &String| {
            let draw =
                |screen: &mut Screen| assert!(View::draw_token(screen, screen.area(), token));
            (token.clone(), frame(look, Extent::new(4, rows), draw))
        };
        let pictures: Vec<_> = tokens.iter().map(draw).collect();
        assert_eq!(twins(&pictures, look), [""; 0]);
    }
}

#[test]
fn groups_that_touch_have_different_tints_and_lone_pipes_none() {
    let state = game(
        &format!("{NETWORK}\nsource = 'e3'"),
        "r l r l u / r l r l u / r l u r l",
    );
    for look in looks() {
        let tints = tints::tints(&state, &state.groups(), &look);
        let of = |name: &str| tints[name.parse().unwrap()];
        assert_eq!(of("a1"), of("b1"));
        for (one, other) in [
            ("a1", "c1"),
            ("a1", "a2"),
            ("c1", "c2"),
            ("a2", "c2"),
            ("a2", "a3"),
        ] {
            assert!(of(one).is_some() && of(one) != of(other), "{one} {other}");
        }
        assert_eq!([of("c3"), of("d3")], [None; 2]);
    }
}

/// Arrow keys, each with the number of times that it is pressed.
fn walks() -> impl Strategy<Value = Vec<(Dir, u8)>> {
    vec((select(Dir::ALL.to_vec()), 0..12u8), 60)
}

proptest! {
    // One case is a walk in each of six looks.
    #![proptest_config(seeded(1))]

    #[test]
    fn the_cursor_can_be_clicked_wherever_it_goes(walks in uniform6(walks())) {
        let state = game("", &largest_board(&[(3, 20, "s"), (0, 0, "e")]));
        let room = Extent::new(35, 19);
        for (look, walk) in looks().zip(walks) {
            let mut play = TypedPlay::<View>::new(state.clone());
            let extent = play.extent(room, &look);
            prop_assert!(extent.fits_in(room));
            for (dir, presses) in walk {
                for _ in 0..presses {
                    play.key(Key::Arrow(dir));
                }
                let (_, hits) = frame_and_hits(look, extent, |screen| play.draw(screen, screen.area()));
                let cursor = play.state()["cursor"].as_str().unwrap().parse().unwrap();
                let target = Target::Cell(cursor);
                let (x, y) = hits.locate(&target).unwrap();
                prop_assert_eq!(&hits.at(x, y).unwrap().target, &target);
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_stroke_is_one_joined_move_however_the_pointer_jumps(
        cells in uniform9((0..6u8, 0..5u8).prop_map(|(col, row)| Pos::new(col, row))),
    ) {
        let start = game(
            "tray = { straight = 9, curve = 6 }",
            "s . . . . . / . . # . . . / . . . . # . / . # . . . . / . . . . . e",
        );
        let [dragged @ .., released] = cells;
        let mut inputs = vec![(Gesture::Press, start.source)];
        inputs.extend(dragged.map(|pos| (Gesture::Drag, pos)));
        inputs.push((Gesture::Release, released));

        let mut play = TypedPlay::<View>::new(start);
        for (gesture, pos) in inputs {
            let target = Some(Target::Cell(pos));
            play.pointer(&Pointer { gesture, x: 0, y: 0, target });
            let state = play.state();
            prop_assert_eq!(&state["wet"], &state["laid"]);
            prop_assert_eq!(play.line().len(), usize::from(state["laid"] != json!([])));
        }
        prop_assert!(!play.is_assisted());
    }
}
