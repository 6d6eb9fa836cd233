//! The goal's progress, in the side panel.

use super::picture::{SHORT_FUSE, mold_color};
use super::pixels;
use crate::engine::thousands;
use crate::games::match3::rules::{Cell, Element, Position, Task, TaskKind, elements_of};
use crate::ui::{Area, Color, Extent, Panel, Screen, fg, text_width, widgets};

const LABEL_WIDTH: i32 = 9;
const ICON: Extent = Extent::new(8, 4);

pub fn draw(panel: &mut Panel, position: &Position, stage: Option<u32>) {
    let theme = panel.screen.theme;
    if let Some(stage) = stage {
        panel.colored_stat("Stage", &stage.to_string(), theme.accent);
    }
    draw_tasks(panel, position);
    if let Some(count) = position.board.fuses().map(|(_, count)| count).min() {
        let color = if count <= SHORT_FUSE {
            theme.bad
        } else {
            theme.text
        };
        panel.figure("Shortest fuse", &count.to_string(), color);
    }
    if let Some(&[element]) = stage.map(elements_of).as_deref() {
        panel.gap();
        if let Some(area) = panel.take(panel.rows_left()) {
            widgets::paragraph(panel.screen, area, lesson(element), fg(theme.muted));
        }
    }
}

fn lesson(element: Element) -> &'static str {
    match element {
        Element::Ice => "Ice melts when a tile on it clears.",
        Element::Crates => "A run beside a crate breaks it.",
        Element::Cargo => "Clear the tiles under the cargo, down to an exit.",
        Element::Locks => "A run through a locked tile frees it.",
        Element::Fuses => "Match each fuse before it counts to 0.",
        Element::Mold => "Mold spreads after a move that clears none.",
    }
}

fn draw_tasks(panel: &mut Panel, position: &Position) {
    let tasks: Vec<Task> = position.tasks().collect();
    let theme = panel.screen.theme;
    if !tasks.is_empty() && panel.rows_left() > tasks.len() as i32 {
        panel.stat("Still to get", "");
    }
    let count_width = tasks
        .iter()
        .map(|task| text_width(&thousands(task.total)))
        .max()
        .unwrap_or(0);
    let is_grand = panel.is_grand && panel.rows_left() >= ICON.height * tasks.len() as i32;
    let is_roomy = is_grand && panel.rows_left() >= (ICON.height + 1) * tasks.len() as i32;
    // Where rows are short, they go to what is not yet done.
    let crowded = panel.rows_left() < tasks.len() as i32;
    for task in tasks.iter().filter(|task| !crowded || task.left > 0) {
        if is_roomy {
            panel.gap();
        }
        let Some(row) = panel.take(if is_grand { ICON.height } else { 1 }) else {
            return;
        };
        let screen = &mut *panel.screen;
        let (mark, name, color) = match task.kind {
            TaskKind::Score => ('+', "points", theme.accent),
            TaskKind::Collect(hue) => (screen.look.mark(hue), hue.name(), theme.hue(hue)),
            TaskKind::Crates => ('x', "crates", theme.wood),
            TaskKind::Ice => ('~', "ice", theme.water),
            TaskKind::Mold => ('m', "mold", mold_color(theme)),
            TaskKind::Fuses => ('@', "fuses", theme.bad),
            TaskKind::Cargo => ('C', "cargo", theme.text),
        };
        let done = 1.0 - task.left as f32 / task.total as f32;
        if is_grand {
            draw_grand_task(screen, row, task, (name, color), done);
            continue;
        }
        screen.put(row.x, row.y, mark, fg(color).bold());
        screen.text(row.x + 2, row.y, name, fg(theme.text));
        let bar = Area {
            x: row.x + LABEL_WIDTH,
            width: row.width - LABEL_WIDTH - count_width - 1,
            ..row
        };
        widgets::meter(screen, bar, done, color);
        match task.left {
            0 => screen.right_aligned(row, "✓", fg(theme.good).bold()),
            left => screen.right_aligned(row, &thousands(left), fg(theme.text).bold()),
        }
    }
}

/// With a picture of what is wanted, and its count in large figures.
fn draw_grand_task(screen: &mut Screen, area: Area, task: &Task, label: (&str, Color), done: f32) {
    let theme = screen.theme;
    let (name, color) = label;
    let (icon, mut rest) = area.split_left(ICON.width);
    match icon_of(task.kind) {
        Some(cell) => pixels::draw_alone(screen, icon, cell),
        None => rest = area.inset(-1, 0).split_left(area.width + 1).0,
    }
    let taken = match task.left {
        0 => {
            screen.right_aligned(rest.row(1), "✓", fg(theme.good).bold());
            1
        }
        left => widgets::figure(screen, rest, &thousands(left), fg(theme.text)).unwrap_or(0),
    };
    let words = rest.split_left(rest.width - taken).0.inset(1, 0);
    screen.label(words.row(0), name, fg(theme.text));
    widgets::meter(screen, words.row(1), done, color);
}

fn icon_of(kind: TaskKind) -> Option<Cell> {
    let token = match kind {
        TaskKind::Score => return None,
        TaskKind::Collect(hue) => &hue.letter().to_string(),
        TaskKind::Crates => "x",
        TaskKind::Ice => ".~",
        TaskKind::Mold => "m",
        TaskKind::Fuses => "r@3",
        TaskKind::Cargo => "c",
    };
    token.parse().ok()
}
