//! Match-3's controls, and the way from a moment of play to the screen.

mod chapters;
mod finale;
mod goals;
mod picture;
mod pixels;
mod scale;
mod scene;
mod sprites;
#[cfg(test)]
mod tests;
mod text;

use picture::Picture;
use scale::Scale;
use scene::Scene;

use super::rules::{Cell, Content, Events, Match3, Move, Position, Swap, Tile};
use crate::engine::{Dir, Pos};
use crate::play::{self, About, DuelRules, Focus, Hint, Moment, Response, Timeline};
use crate::ui::{
    Area, Binding, Extent, Gesture, Key, Look, Panel, Pointer, Screen, Target, Theme,
    drag_direction, fg, widgets,
};

#[derive(Default)]
pub struct View {
    /// `None` in a preview.
    cursor: Option<Pos>,
    /// The tile that Space or a click took hold of.
    grabbed: Option<Pos>,
    press: Option<Press>,
}

/// The mouse button is down on a tile, and the pointer has not left it.
#[derive(Clone, Copy)]
struct Press {
    pos: Pos,
    x: i32,
    y: i32,
}

#[derive(Clone, Copy)]
pub enum Command {
    Step,
    Grab,
}

impl View {
    fn step(&mut self, state: &Match3, dir: Dir) -> Response<Self> {
        let size = state.position.board.size;
        let Some(next) = self.cursor.and_then(|cursor| size.step(cursor, dir)) else {
            return Response::Nothing;
        };
        match self.grabbed {
            Some(from) => self.swap(state, Swap { from, to: next }),
            None => {
                self.cursor = Some(next);
                Response::Nothing
            }
        }
    }

    /// Takes hold of a tile, lets go of it, or swaps it with the neighbor that is grabbed.
    fn grab(&mut self, state: &Match3, pos: Pos) -> Response<Self> {
        let grabbed = self.grabbed.take();
        if let Err(reason) = state.check_movable(pos) {
            return Response::Say(reason.to_string());
        }
        match grabbed {
            Some(from) if from.dir_to(pos).is_some() => {
                return self.swap(state, Swap { from, to: pos });
            }
            Some(from) if from == pos => {}
            _ => self.grabbed = Some(pos),
        }
        Response::Nothing
    }

    fn let_go(&mut self) {
        self.grabbed = None;
        self.press = None;
    }

    fn swap(&mut self, state: &Match3, swap: Swap) -> Response<Self> {
        let board = &state.position.board;
        self.let_go();
        if board.allows(swap) {
            self.cursor = Some(swap.to);
        } else if board.movable().contains(swap.from) && board.movable().contains(swap.to) {
            return Response::Show(scene::swing(&state.position, swap));
        }
        // If either cell cannot move, the rules say why.
        Response::Play(Move::Swap(swap))
    }

    /// The pointer has left the tile that it was pressed on.
    fn drag(&mut self, state: &Match3, press: Press, pointer: &Pointer) -> Response<Self> {
        let from = press.pos;
        let toward_cell = pointer.cell().and_then(|pos| from.dir_to(pos));
        let dir =
            toward_cell.unwrap_or_else(|| drag_direction(pointer.x - press.x, pointer.y - press.y));
        self.let_go();
        match state.position.board.size.step(from, dir) {
            Some(to) => self.swap(state, Swap { from, to }),
            None => Response::Nothing,
        }
    }

    fn picture(&self, moment: Moment<Self>) -> Picture {
        let Position {
            board,
            spawners,
            tally,
            ..
        } = &moment.state.position;
        let mut picture = match moment.scene {
            Some((scene, progress)) => Picture::of_scene(scene, progress),
            None => Picture::still(board.cells()),
        };
        if tally.is_playing() {
            picture.cursor = self.cursor;
        }
        picture.grabbed = self.press.map(|press| press.pos).or(self.grabbed);
        if let Some(&Move::Swap(swap)) = moment.hinted_move()
            && moment.scene.is_none()
        {
            picture.hint = Some(swap);
            picture.cited = moment.cited().iter().copied().collect();
        }
        let mut tops = (0..board.size.width).filter_map(|col| board.top_of(col));
        if tops.any(|top| !spawners.contains(top)) {
            picture.spawners = *spawners;
        }
        picture
    }
}

impl play::View for View {
    type Rules = Match3;
    type Command = Command;
    type Scene = Scene;

    const ABOUT: About = About {
        name: "match3",
        title: "Match-3",
        blurb: "Swap tiles to line up three of a color.",
        rules: &[
            "Drag a tile onto its neighbor, or click both, to line up three of a color. Cascades score more, and moves left at a win add a bonus.",
            "Four in a line make a stripe, which clears its line. An L or a T makes a bomb. Five make a rainbow: swap it to clear a color. Try two specials together.",
            "A run breaks crates (x) beside it, frees caged tiles (!) in it, and melts blue ice (~) under it. The signs are those of small boards, where % is a cage on ice.",
            "Green mold (m) breaks like a crate, and spreads after a move that clears none. Match a numbered fuse (@) before it counts to 0. Bring cargo, the white arrow (C), down to a striped exit (v).",
        ],
        has_clock: false,
        token_rows: 6,
        chapters: chapters::CHAPTERS,
        showcase: "game = 'match3'\ncolors = 'r g b y p o'\nboard = '''
            _  r  y  b  g- p  _
            g  b  r+ y  p  o  y
            y  p  g  *  b  r  g
            r~ g~ o~ p  y| b  x
            _  b~ y~ r  x  x2 _'''",
    };

    const DUEL: Option<DuelRules<Match3>> = Some(super::duel::DUEL);

    fn bindings(_: &Match3) -> &'static [Binding<Command>] {
        const {
            &[
                Binding::new(
                    Command::Step,
                    Key::ARROWS,
                    "←↑↓→",
                    "move",
                    "Move, or swap a grabbed tile",
                ),
                Binding::new(
                    Command::Grab,
                    &[Key::SPACE, Key::Enter],
                    "Space",
                    "grab",
                    "Grab a tile, or let go",
                ),
            ]
        }
    }

    fn key(&mut self, command: Command, key: Key, moment: Moment<Self>) -> Response<Self> {
        self.press = None;
        match (command, key.dir(), self.cursor) {
            (Command::Step, Some(dir), _) => self.step(moment.state, dir),
            (Command::Grab, _, Some(cursor)) => self.grab(moment.state, cursor),
            _ => Response::Nothing,
        }
    }

    fn pointer(&mut self, pointer: &Pointer, moment: Moment<Self>) -> Response<Self> {
        match (pointer.gesture, self.press) {
            _ if moment.scene.is_some() => self.press = None,
            (Gesture::Press, _) => {
                self.press = pointer.cell().map(|pos| Press {
                    pos,
                    x: pointer.x,
                    y: pointer.y,
                });
                self.cursor = pointer.cell().or(self.cursor);
                if self.press.is_none() {
                    self.grabbed = None;
                }
            }
            (Gesture::Drag | Gesture::Release, Some(press))
                if pointer.cell() != Some(press.pos) =>
            {
                return self.drag(moment.state, press, pointer);
            }
            (Gesture::Release, Some(press)) => {
                self.press = None;
                return self.grab(moment.state, press.pos);
            }
            (Gesture::Cancel | Gesture::RightClick, _) => self.let_go(),
            _ => {}
        }
        Response::Nothing
    }

    fn deselect(&mut self) -> bool {
        let had_hold = self.press.is_some() || self.grabbed.is_some();
        self.let_go();
        had_hold
    }

    fn settle(&mut self, state: &Match3) {
        let size = state.position.board.size;
        let middle = Pos::new(size.width / 2, size.height / 2);
        *self = Self {
            cursor: self.cursor.or(Some(middle)),
            ..Self::default()
        };
    }

    fn suggest(&mut self, state: &Match3, hint: &Hint<Move>) -> String {
        let Swap { from, to } = match hint.choice.step {
            Move::Swap(swap) => swap,
            Move::Timeout => return "Time runs out.".into(),
            Move::Lock(_) => return "Locks land.".into(),
        };
        // Space and an arrow now make the swap.
        *self = Self {
            cursor: Some(from),
            ..Self::default()
        };
        let name = |pos| match state.position.board.tile(pos) {
            Some(Tile::Gem(hue, _)) => format!("{} tile", hue.name()),
            Some(Tile::Fuse(hue, _)) => format!("{} fuse", hue.name()),
            Some(Tile::Cargo) => "cargo".into(),
            _ => "rainbow".into(),
        };
        if hint.cells.contains(&to) {
            format!(
                "Swap the {} {}.",
                name(from),
                from.dir_to(to).map_or("", Dir::name)
            )
        } else {
            // It is the other one that lines up.
            format!("Swap the {} for the {}.", name(from), name(to))
        }
    }

    fn animate(before: &Match3, events: Events, after: &Match3) -> Timeline<Scene> {
        scene::timeline(&before.position, events, after)
    }

    fn extent(state: &Match3, room: Extent, look: &Look) -> Extent {
        let size = state.position.board.size;
        Scale::largest(size, room, look).extent(size)
    }

    fn draw(&mut self, screen: &mut Screen, area: Area, moment: Moment<Self>) {
        let size = moment.state.position.board.size;
        let scale = Scale::largest(size, area.extent(), &screen.look);
        paint(screen, area, scale, &self.picture(moment));
        for pos in size.cells() {
            screen.region(scale.cell(area, pos), Target::Cell(pos));
        }

        let Some((scene, progress)) = moment.scene else {
            return;
        };
        if let Some(gain) = &scene.gain {
            let (x, y) = scale.cell(area, gain.at).middle();
            let (start, end) = gain.flight;
            let risen = start + (end - start) * progress;
            widgets::floating(screen, (x, y.max(area.y + 1)), &gain.text, risen);
        }
        if let Some(caption) = &scene.caption {
            draw_caption(screen, area, caption);
        }
    }

    fn panel(&self, panel: &mut Panel, moment: Moment<Self>) {
        let position = shown(moment);
        // The next stage is not announced while the last one is still being shown.
        let is_earlier = position.tally.move_limit != moment.state.position.tally.move_limit;
        let stage = moment
            .state
            .stage
            .map(|stage| stage - u32::from(is_earlier));
        goals::draw(panel, position, stage);
    }

    fn shown_score(moment: Moment<Self>) -> u64 {
        shown(moment).tally.score
    }

    fn draw_token(screen: &mut Screen, area: Area, token: &str) -> bool {
        let Ok(cell) = token.parse::<Cell>() else {
            return false;
        };
        match cell.content {
            Content::Empty => return false,
            Content::Hole if area.height > 2 => screen.centered(area, "_", fg(screen.theme.muted)),
            _ if Scale::of_tile(area.extent()).has_sprites(&screen.look) => {
                pixels::draw_alone(screen, area, cell);
            }
            _ => text::draw_cell(screen, area, cell),
        }
        true
    }

    fn cursor(&self) -> Option<Pos> {
        self.cursor
    }

    fn follow(&mut self, focus: Focus, state: &Match3) {
        if let Focus::Cell(pos) = focus
            && state.position.board.size.contains(pos)
        {
            self.cursor = Some(pos);
        }
    }

    fn details(&self, _: &Match3) -> serde_json::Value {
        serde_json::json!({ "selected": self.grabbed.map(|pos| pos.to_string()) })
    }
}

/// The position as far as the animation has come.
fn shown<'a>(moment: Moment<'a, View>) -> &'a Position {
    moment
        .scene
        .map_or(&moment.state.position, |(scene, _)| &scene.position)
}

fn paint(screen: &mut Screen, area: Area, scale: Scale, picture: &Picture) {
    if scale.has_sprites(&screen.look) {
        pixels::draw(screen, area, scale, picture);
    } else {
        text::draw(screen, area, scale, picture);
    }
}

/// In the middle of the board's last row.
fn draw_caption(screen: &mut Screen, board: Area, caption: &str) {
    let text = format!(" {caption} ");
    let extent = Extent::new(text.chars().count() as i32, 1);
    let place = board.row(board.height - 1).centered(extent);
    let gold = screen.theme.star;
    let style = fg(Theme::ink_on(gold)).bg(gold).bold();
    screen.text(place.x.max(0), place.y, &text, style);
}
