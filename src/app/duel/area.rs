//! A duel on screen: both boards, and a column between or beside them.

use serde_json::Value;

use crate::app::page::{SMALLEST, body};
use crate::app::state::duel_state;
use crate::games::{Rival, Setup};
use crate::play::{Duel, Side, Who};
use crate::ui::{Area, Color, Extent, Look, Panel, Screen, fg};

const COLUMN: i32 = 25;
/// Between a board and the column. The attacks that wait for the board stand in it.
const GAP: i32 = 3;
/// The room in which a board has its full look.
const FULL_BOARD: Extent = Extent::new(52, 22);
/// The rows of the column that the rival's board leaves to the words.
const WORD_ROWS: i32 = 11;
const LEAST_RIVAL_ROWS: i32 = 11;
/// With the score in large figures, or on one line.
const PLATE_ROWS: [i32; 2] = [6, 1];

pub struct DuelArea {
    pub setup: Setup,
    pub duel: Duel,
}

#[derive(Default)]
pub struct DuelExtras<'a> {
    /// `None` for the player at this screen.
    pub own_name: Option<&'a str>,
    /// Whether the rival's board may be seen for what it is before the end.
    pub is_revealed: bool,
    pub note: Option<(&'a str, Color)>,
    pub watchers: &'a [String],
}

struct Layout {
    own: Area,
    column: Area,
    /// `None` where the rival's board goes in the column.
    rival: Option<Area>,
    /// Above each of two full boards, for its name and score.
    plate_rows: i32,
}

impl DuelArea {
    /// `None` unless the setup is a duel's.
    pub fn new(setup: Setup) -> Option<Self> {
        let duel = setup.start_duel()?;
        Some(Self { setup, duel })
    }

    pub fn rival_name(&self) -> String {
        self.setup.rival().map(Rival::name).unwrap_or_default()
    }

    pub fn state(&self) -> Value {
        duel_state(&self.setup, &self.duel)
    }

    pub fn smallest(&self, look: &Look) -> Extent {
        let board = self
            .duel
            .side(Who::Own)
            .play
            .extent(Extent::default(), look);
        Extent::new(
            (board.width + GAP + COLUMN).max(SMALLEST.width),
            (board.height + 1).max(LEAST_RIVAL_ROWS + 7),
        )
    }

    pub fn draw(&mut self, screen: &mut Screen, extras: &DuelExtras) {
        let body = body(screen);
        let layout = self.layout(body, &screen.look);
        let is_revealed = extras.is_revealed || self.duel.ending().is_some();
        let own_name = extras.own_name.unwrap_or("You");
        let mut panel = Panel::new(screen, layout.column);
        panel.is_grand = layout.plate_rows == PLATE_ROWS[0] && panel.screen.look.has_pixels();
        self.draw_heading(&mut panel);
        let rival = self.duel.side(Who::Rival);
        let rival_board = match layout.rival {
            Some(room) => {
                if layout.plate_rows > 0 {
                    let plate = |board: Area| Area {
                        y: layout.column.y - layout.plate_rows,
                        height: layout.plate_rows,
                        ..board
                    };
                    self.draw_plate(
                        panel.screen,
                        plate(layout.own),
                        self.duel.side(Who::Own),
                        own_name,
                    );
                    self.draw_plate(panel.screen, plate(room), rival, &self.rival_name());
                } else {
                    panel.gap();
                    self.draw_score(&mut panel, rival, &self.rival_name());
                }
                draw_threat(panel.screen, room, room.x - GAP + 1, rival);
                Some(room)
            }
            None => {
                self.draw_score(&mut panel, rival, &self.rival_name());
                let rows = (layout.column.height - WORD_ROWS).max(LEAST_RIVAL_ROWS);
                let room = Extent::new(layout.column.width, rows);
                let extent = rival.play.extent(room, &panel.screen.look);
                panel.take(extent.height.min(rows))
            }
        };
        if let Some(room) = rival_board {
            panel.screen.clipped(room, |screen| {
                rival.play.draw_as_rival(screen, room, is_revealed)
            });
            panel.screen.cover_regions();
        }
        if panel.rows_left() > WORD_ROWS - 3 {
            panel.gap();
        }
        if layout.plate_rows == 0 {
            // It stands under the rival's name or board, so it points to its own.
            let name = format!("◀ {own_name}");
            self.draw_score(&mut panel, self.duel.side(Who::Own), &name);
        }
        self.draw_own_words(&mut panel, extras);
        let own = self.duel.side_mut(Who::Own);
        screen.clipped(body, |screen| own.play.draw(screen, layout.own));
        draw_threat(screen, layout.own, layout.own.right() + 1, own);
        self.draw_hurry(screen, layout.own);
    }

    fn layout(&self, body: Area, look: &Look) -> Layout {
        let play = &self.duel.side(Who::Own).play;
        let rows = |board: Extent| board.height.max(FULL_BOARD.height.min(body.height));
        let half = Extent::new((body.width - COLUMN) / 2 - GAP, body.height);
        let board = play.extent(half, look);
        if board.fits_in(half) && play.extent(FULL_BOARD, look).fits_in(board) {
            let spare = body.height - rows(board);
            let plate_rows = PLATE_ROWS
                .into_iter()
                .find(|rows| *rows <= spare)
                .unwrap_or(0);
            let whole = Extent::new(2 * (board.width + GAP) + COLUMN, rows(board) + plate_rows);
            let (_, all) = body.centered(whole).split_top(plate_rows);
            let (own, rest) = all.split_left(board.width);
            let (column, rest) = rest.split_left(GAP).1.split_left(COLUMN);
            return Layout {
                own: own.centered(board),
                column,
                rival: Some(rest.split_left(GAP).1.centered(board)),
                plate_rows,
            };
        }
        let least = COLUMN.max(body.width * 3 / 10);
        let board = play.extent(Extent::new(body.width - GAP - least, body.height), look);
        let column = (body.width - GAP - board.width - 2).clamp(COLUMN, least + 4);
        let all = body.centered(Extent::new(board.width + GAP + column, rows(board)));
        let (own, rest) = all.split_left(board.width);
        Layout {
            own: own.centered(board),
            column: rest.split_left(GAP).1,
            rival: None,
            plate_rows: 0,
        }
    }
}

/// A block for each piece of the attacks that wait, from the bottom of a board up.
fn draw_threat(screen: &mut Screen, board: Area, x: i32, side: &Side) {
    let theme = screen.theme;
    let color = match side.turns_left() {
        Some(1) => theme.bad,
        _ => theme.accent,
    };
    let rows = (board.y..board.bottom()).rev();
    for y in rows.take(side.incoming() as usize) {
        screen.put(x, y, '▲', fg(color).bold());
    }
}
