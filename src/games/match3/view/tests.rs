use std::time::Duration;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;
use ratatui::buffer::Buffer;

use super::picture::Picture;
use super::scale::Scale;
use super::scene::Scene;
use super::{View, paint};
use crate::engine::level::Level;
use crate::engine::testing::seeded;
use crate::engine::{Cancel, Effort, Grid, Hue, Pos, Rules, Size, Solver};
use crate::games::campaign;
use crate::games::match3::rules::tests::{game, plain};
use crate::games::match3::rules::{Cell, HUES, Match3, Swap};
use crate::play::{Moment, View as _};
use crate::ui::testing::{frame, look, looks};
use crate::ui::{Depth, Extent, Look};

fn tokens() -> Vec<String> {
    let gems = HUES
        .iter()
        .flat_map(|hue| ["", "-", "|", "+"].map(|sign| format!("{}{sign}", hue.letter())));
    let tiles = gems
        .chain(["*".into()])
        .flat_map(|tile| ["", "!", "~", "!~"].map(|end| format!("{tile}{end}")));
    tiles
        .chain(["x", "x2", "#", "_", "m", "m~", "c", "rv", "gv", "xv"].map(str::to_owned))
        .chain(["r@9", "r@3", "r@1", "g@9", "r@9!", "r@9~", "r@9v"].map(str::to_owned))
        .collect()
}

fn looks_and_scales() -> Vec<(Look, Scale)> {
    let of_look = |look| Vec::from_iter(Scale::all(&look).map(|scale| (look, scale)));
    looks().flat_map(of_look).collect()
}

fn assert_all_differ(frames: &[(String, Buffer)], context: &str) {
    for (index, (name, frame)) in frames.iter().enumerate() {
        for (other_name, other) in &frames[..index] {
            assert!(frame != other, "{name} looks like {other_name} {context}");
        }
    }
}

/// Draws a 3×3 board with `token` in the middle.
fn with_middle(look: Look, scale: Scale, token: &str, change: impl Fn(&mut Picture)) -> Buffer {
    let size = Size::new(3, 3);
    let cell = |pos| {
        let token = if pos == Pos::new(1, 1) { token } else { "g" };
        token.parse::<Cell>().unwrap()
    };
    let mut picture = Picture::still(Grid::from_fn(size, cell));
    change(&mut picture);
    frame(look, scale.extent(size), |screen| {
        paint(screen, screen.area(), scale, &picture)
    })
}

#[test]
fn every_piece_looks_different_at_every_scale_in_every_look() {
    for (look, scale) in looks_and_scales() {
        let pieces = tokens().into_iter().chain([".".into(), ".~".into()]);
        let frames: Vec<_> = pieces
            .map(|token| (token.clone(), with_middle(look, scale, &token, |_| {})))
            .collect();
        assert_all_differ(
            &frames,
            &format!("at {:?} in {:?}", scale.pitch, look.depth),
        );
    }
}

#[test]
fn the_cursor_the_grabbed_tile_and_the_hint_look_different() {
    const AT: Option<Pos> = Some(Pos::new(1, 1));
    const HINT: Option<Swap> = Some(Swap {
        from: Pos::new(1, 1),
        to: Pos::new(1, 2),
    });
    let states = [
        (None, None, None),
        (AT, None, None),
        (AT, AT, None),
        (None, None, HINT),
        (AT, None, HINT),
    ];
    for (look, scale) in looks_and_scales() {
        for token in ["r", "*", "b+!~"] {
            let frames = states.map(|marks| {
                let (cursor, grabbed, hint) = marks;
                let mark = |picture: &mut Picture| {
                    picture.cursor = cursor;
                    picture.grabbed = grabbed;
                    picture.hint = hint;
                };
                (format!("{marks:?}"), with_middle(look, scale, token, mark))
            });
            assert_all_differ(
                &frames,
                &format!("on {token} at {:?} in {:?}", scale.pitch, look.depth),
            );
        }
    }
}

#[test]
fn every_token_looks_different_in_the_editor() {
    for (look, height) in looks().flat_map(|look| [(look, 1), (look, 2)]) {
        let draw = |token: String| {
            let drawn = frame(look, Extent::new(4, height), |screen| {
                let area = screen.area();
                assert!(View::draw_token(screen, area, &token))
            });
            (token, drawn)
        };
        let random = ["?", "?!", "?~", "?!~", "?v", "?@5", "?@9"].map(str::to_owned);
        let frames: Vec<_> = tokens().into_iter().chain(random).map(draw).collect();
        assert_all_differ(&frames, "in the editor");
    }
}

#[test]
fn shipped_levels_and_8x8_get_sprites_at_80x23_and_square_tiles_at_60x20() {
    let look = look(Depth::Indexed, false);
    let size_of = |text| Level::parse(text).unwrap().board.size();
    let levels = campaign::levels("match3");
    for size in levels
        .iter()
        .map(|it| size_of(it.text()))
        .chain([Size::new(8, 8)])
    {
        let scale = |width, height| Scale::largest(size, Extent::new(width, height), &look);
        assert!(scale(55, 22).has_sprites(&look), "{size}");
        assert!(scale(35, 19).pitch.height >= 4, "{size}");
    }
}

#[test]
fn a_lock_hides_nothing_of_a_small_tile() {
    let look = look(Depth::True, false);
    let red = look.theme.hue(Hue::Red);
    for scale in Scale::all(&look).filter(|scale| scale.pitch.width == 6) {
        let red_halves = |token| {
            let cells = with_middle(look, scale, token, |_| {}).content;
            let colors = cells.into_iter().flat_map(|cell| [cell.fg, cell.bg]);
            colors.filter(|&color| color == red).count()
        };
        assert!(red_halves("r+") > 5);
        assert_eq!(red_halves("r+!"), red_halves("r+"));
    }
}

fn check_animation(look: Look, state: &mut Match3, choice: Index) {
    let extent = View::extent(state, Extent::new(55, 22), &look);
    let show = |state: &Match3, scene: Option<(&Scene, f32)>| {
        let moment = Moment {
            state,
            scene,
            hint: None,
        };
        frame(look, extent, |screen| {
            View::default().draw(screen, screen.area(), moment)
        })
    };
    let before = state.clone();
    let events = state.apply(choice.get(&before.legal_moves())).unwrap();
    let mut timeline = View::animate(&before, events, state);
    assert!(show(&before, None) != show(state, timeline.now()));
    for _ in 0..=2000 / 40 {
        show(state, timeline.now());
        timeline.advance(Duration::from_millis(40));
    }
    assert!(timeline.now().is_none());
}

proptest! {
    // One case has a line of moves for every look.
    #![proptest_config(seeded(1))]

    #[test]
    fn a_move_shows_at_once_and_is_over_in_two_seconds(
        lines in vec(any::<[Index; 4]>(), looks().count()),
    ) {
        let wild = game("colors = 'r g b'", &plain(9, 7));
        let showcase: Match3 = Level::parse(View::ABOUT.showcase).unwrap().start(0).unwrap();
        let starts = [wild, showcase].into_iter().cycle();
        for ((look, mut state), line) in looks().zip(starts).zip(lines) {
            for choice in line {
                check_animation(look, &mut state, choice);
            }
        }
    }
}

/// A brisk player, who has found and made the next swap a second after the tiles stop.
#[test]
fn against_the_clock_the_mouse_is_locked_for_under_a_quarter_of_the_time() {
    const THOUGHT: Duration = Duration::from_secs(1);
    let mut state = game("time_limit = 60", &plain(7, 7));
    let mut locked = Duration::ZERO;
    for _ in 0..200 {
        let before = state.clone();
        let step = state.hint(Effort::Fast, &Cancel::default()).unwrap();
        let events = state.apply(&step).unwrap();
        locked += View::animate(&before, events, &state).length();
    }
    let share = locked.div_duration_f32(locked + 200 * THOUGHT);
    println!("locked for {share:.2} of the time");
    assert!(share < 0.25, "{share}");
}

#[test]
fn the_finale_counts_the_bonus_up_to_the_score_of_the_win() {
    let before = game(
        "move_limit = 14\ngoal.collect.r = 3",
        "r r b r / . . . . / . . b+ .",
    );
    let mut state = before.clone();
    let events = state.apply(&"swap d1 c1".parse().unwrap()).unwrap();
    let mut timeline = View::animate(&before, events, &state);
    let mut scores = Vec::new();
    let mut most_specials = 0;
    while let Some((scene, _)) = timeline.now() {
        scores.push(scene.position.tally.score);
        most_specials = most_specials.max(scene.position.board.specials().len());
        timeline.advance(Duration::from_millis(20));
    }
    scores.dedup();
    assert!(scores.is_sorted() && scores.len() > 6, "{scores:?}");
    assert_eq!(scores.last(), Some(&state.tally().score));
    assert_eq!(most_specials, 12);
}
