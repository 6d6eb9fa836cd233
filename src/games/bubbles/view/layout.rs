//! Where the field, the shooter and the boss go on screen, at the largest scale that fits.

use super::monster;
use crate::engine::Pos;
use crate::games::bubbles::rules::{Bubbles, Point, ROW_HEIGHT, Shape};
use crate::ui::{Area, Extent};

pub const LARGEST_SCALE: i32 = 4;

#[derive(Clone, Copy, Debug)]
pub struct Layout {
    pub shape: Shape,
    /// A bubble's rows. It has twice as many columns.
    pub scale: i32,
    /// Between the walls, from the top row to the danger zone.
    pub field: Area,
    /// The boss's place. Without a boss, the ceiling, if there is room for one.
    pub boss_area: Area,
    pub whole: Area,
}

/// One way to lay the board out.
#[derive(Clone, Copy)]
struct Plan {
    scale: i32,
    /// Rows above the field, and columns to its right.
    above: i32,
    beside: i32,
}

impl Plan {
    fn largest(state: &Bubbles, room: Extent) -> Plan {
        let boss_width = monster::EXTENT.width;
        let boss_height = monster::EXTENT.height;
        let plans = |scale| {
            let wall = wall(scale);
            let plan = |above, beside| Plan {
                scale,
                above,
                beside,
            };
            match state.boss {
                None => vec![plan(1, wall), plan(0, wall)],
                Some(_) => vec![
                    plan(wall * boss_height + 1, wall),
                    plan(wall * boss_height, wall),
                    plan(boss_height, wall),
                    plan(0, boss_width),
                ],
            }
        };
        let fits = |plan: &Plan| plan.extent(state.field.shape()).fits_in(room);
        let smallest = Plan {
            scale: 1,
            above: if state.boss.is_some() { boss_height } else { 0 },
            beside: 1,
        };
        (1..=LARGEST_SCALE)
            .rev()
            .flat_map(plans)
            .find(fits)
            .unwrap_or(smallest)
    }

    fn field(self, shape: Shape) -> Extent {
        Extent::new(
            2 * self.scale * i32::from(shape.width),
            self.scale * i32::from(shape.rows + 1),
        )
    }

    fn extent(self, shape: Shape) -> Extent {
        let field = self.field(shape);
        Extent::new(
            wall(self.scale) + field.width + self.beside,
            self.above + field.height,
        )
    }
}

fn wall(scale: i32) -> i32 {
    (scale + 1) / 2
}

impl Layout {
    pub fn extent(state: &Bubbles, room: Extent) -> Extent {
        Plan::largest(state, room).extent(state.field.shape())
    }

    pub fn new(state: &Bubbles, area: Area) -> Self {
        let shape = state.field.shape();
        let plan = Plan::largest(state, area.extent());
        let whole = area.centered(plan.extent(shape));
        let Extent { width, height } = plan.field(shape);
        let wall = wall(plan.scale);
        let field = Area::new(whole.x + wall, whole.y + plan.above, width, height);
        let (above, _) = whole.split_top(plan.above);
        let (_, beside) = whole.split_left(whole.width - plan.beside);
        let boss_area = if plan.beside > wall { beside } else { above };
        Self {
            shape,
            scale: plan.scale,
            field,
            boss_area,
            whole,
        }
    }

    pub fn cell(&self, pos: Pos) -> Area {
        let x = self.field.x + i32::from(self.shape.indent(pos)) * self.scale;
        let y = self.field.y + i32::from(pos.row) * self.scale;
        Area::new(x, y, 2 * self.scale, self.scale)
    }

    /// The row that the shooter stands in.
    pub fn danger_zone(&self) -> Area {
        let (_, last_row) = self.field.split_top(self.field.height - self.scale);
        last_row
    }

    /// The screen cells nearest to a bubble that is centered on `point`.
    pub fn around(&self, point: Point) -> Area {
        let (x, y) = self.on_screen(point);
        let scale = f64::from(self.scale);
        let left = (x - scale).round() as i32;
        let top = (y - scale / 2.0).round() as i32;
        Area::new(left, top, 2 * self.scale, self.scale)
    }

    /// In columns and rows, with fractions.
    pub fn on_screen(&self, point: Point) -> (f64, f64) {
        let scale = f64::from(self.scale);
        let x = f64::from(self.field.x) + 2.0 * scale * point.x;
        let y = f64::from(self.field.y) + scale * ((point.y - 0.5) / ROW_HEIGHT + 0.5);
        (x, y)
    }

    /// What the pointer means at a screen cell. In the middle of a bubble, that is its very center.
    pub fn pointed_at(&self, x: i32, y: i32) -> Point {
        let scale = f64::from(self.scale);
        Point {
            x: f64::from(x - self.field.x) / (2.0 * scale),
            y: 0.5 + f64::from(y - self.field.y - self.scale / 2) / scale * ROW_HEIGHT,
        }
    }
}
