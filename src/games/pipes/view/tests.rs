use ratatui::buffer::Buffer;

use super::tile::{Emphasis, Fill};
use super::*;
use crate::engine::{Dir, Random, Size};
use crate::games::pipes::level::FORMAT;
use crate::games::pipes::rules::Openings;
use crate::games::pipes::rules::tests::game;
use crate::play::{Play, TypedPlay};
use crate::ui::testing::{frame, frame_and_hits, looks};
use crate::ui::{Canvas, Gesture, Target};

/// A tile at the scale that a 2×2 board gets in `room`.
fn picture(tile: &Tile, look: Look, room: Extent) -> Buffer {
    let layout = Layout::new(Size::new(2, 2), room, &look);
    let (area, pos) = (Area::new(0, 0, room.width, room.height), Pos::default());
    let draw = |screen: &mut Screen| {
        if look.has_pixels() {
            let mut canvas = Canvas::new(area);
            pixels::draw(&mut canvas, layout.origin(pos), layout.scale, tile, &look);
            pixels::ring(
                &mut canvas,
                layout.origin(pos),
                layout.scale,
                tile,
                look.theme,
            );
            canvas.show(screen);
            pixels::letter(screen, area, layout.origin(pos), layout.scale, tile);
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
    let pipes = FORMAT
        .brushes
        .iter()
        .filter_map(|brush| brush.token.parse::<Openings>().ok());
    let holds = [Hold::Laid, Hold::Fixed, Hold::Pinned, Hold::Bolted];
    let mut cells = vec![Cell::Empty, Cell::Rock, Cell::Start, Cell::End];
    cells.extend(pipes.flat_map(|pipe| holds.map(|hold| Cell::Pipe(pipe, hold))));
    let mut tiles = Vec::new();
    for cell in cells {
        let (plain, name) = (Tile::of(cell), String::from(cell));
        let at_cursor = Tile {
            has_cursor: true,
            ..plain
        };
        tiles.extend([
            (name.clone(), plain),
            (format!("{name} at the cursor"), at_cursor),
        ]);
        if cell.pipe().is_some() || cell == Cell::End {
            tiles.push((
                format!("wet {name}"),
                Tile {
                    fill: Fill::Wet,
                    ..plain
                },
            ));
        }
        if cell.pipe().is_some() {
            tiles.push((
                format!("hinted {name}"),
                Tile {
                    emphasis: Some(Emphasis::Hinted),
                    ..at_cursor
                },
            ));
            tiles.push((
                format!("selected {name}"),
                Tile {
                    emphasis: Some(Emphasis::Selected),
                    ..at_cursor
                },
            ));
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
    let brushes = FORMAT.brushes.iter().map(|brush| brush.token.to_owned());
    let mut tokens: Vec<String> = brushes
        .flat_map(|token| [(FORMAT.paint)(&token, BOLT), token])
        .collect();
    tokens.dedup();
    for (look, rows) in looks().flat_map(|look| [(look, 1), (look, 2)]) {
        let draw = |token: &String| {
            let draw = |screen: &mut Screen| {
                assert!(<View as play::View>::draw_token(
                    screen,
                    screen.area(),
                    token
                ))
            };
            (token.clone(), frame(look, Extent::new(4, rows), draw))
        };
        assert_eq!(
            twins(&tokens.iter().map(draw).collect::<Vec<_>>(), look),
            [""; 0]
        );
    }
}

#[test]
fn the_cursor_can_be_clicked_wherever_it_goes() {
    let mut rows = vec![vec!["."; 26]; 26];
    (rows[20][3], rows[0][0]) = ("s", "e");
    let board: Vec<String> = rows.iter().map(|row| row.join(" ")).collect();
    for (seed, look) in (0..).zip(looks().take(6)) {
        let (mut play, mut random) = (
            TypedPlay::<View>::new(game("", &board.join("/"))),
            Random::new(seed),
        );
        let extent = play.extent(Extent::new(35, 19), &look);
        assert!(extent.fits_in(Extent::new(35, 19)));
        for _ in 0..60 {
            let dir = Dir::ALL[random.below(4)];
            (0..random.below(12)).for_each(|_| play.key(Key::Arrow(dir)));
            let (_, hits) = frame_and_hits(look, extent, |screen| play.draw(screen, screen.area()));
            let cursor = Target::Cell(play.state()["cursor"].as_str().unwrap().parse().unwrap());
            let (x, y) = hits.locate(&cursor).unwrap();
            assert_eq!(hits.at(x, y).unwrap().target, cursor);
        }
    }
}

#[test]
fn a_stroke_is_one_joined_move_however_the_pointer_jumps() {
    let start = game(
        "tray = { straight = 9, curve = 6 }",
        "s . . . . . / . . # . . . / . . . . # . / . # . . . . / . . . . . e",
    );
    for seed in 0..300 {
        let (mut play, mut random) = (TypedPlay::<View>::new(start.clone()), Random::new(seed));
        let mut send = |gesture, pos| {
            play.pointer(&Pointer {
                gesture,
                x: 0,
                y: 0,
                target: Some(Target::Cell(pos)),
            });
            let state = play.state();
            assert_eq!(state["wet"], state["laid"], "seed {seed}");
            assert_eq!(
                play.line().len(),
                usize::from(state["laid"] != json!([])),
                "seed {seed}"
            );
        };
        send(Gesture::Press, start.source);
        for gesture in [Gesture::Drag; 8].into_iter().chain([Gesture::Release]) {
            send(
                gesture,
                Pos::new(random.below(6) as u8, random.below(5) as u8),
            );
        }
        assert!(!play.is_assisted());
    }
}
