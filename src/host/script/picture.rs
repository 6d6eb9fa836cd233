//! A frame as an SVG picture. Block characters become rectangles, so that boards have no seams
//! in any font.

use quick_xml::escape::escape;
use ratatui::buffer::{Buffer, Cell};

use super::screen::{Paint, characters, rows};
use crate::ui::QUADRANTS;

const WIDTH: usize = 8;
const HEIGHT: usize = 16;
const BASELINE: usize = 12;

pub fn svg(screen: &Buffer) -> String {
    let width = WIDTH * usize::from(screen.area.width);
    let height = HEIGHT * usize::from(screen.area.height);
    let mut svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
         viewBox=\"0 0 {width} {height}\" shape-rendering=\"crispEdges\" xml:space=\"preserve\" \
         font-family=\"DejaVu Sans Mono, Menlo, Consolas, monospace\" font-size=\"13.3\">\n"
    );
    for (index, row) in rows(screen).enumerate() {
        svg += &backgrounds(row, HEIGHT * index);
        svg += &foregrounds(row, HEIGHT * index);
    }
    svg + "</svg>\n"
}

fn backgrounds(row: &[Cell], y: usize) -> String {
    let papers: Vec<u32> = row.iter().map(|cell| Paint::of(cell).paper).collect();
    let mut shapes = String::new();
    let mut x = 0;
    for run in papers.chunk_by(|a, b| a == b) {
        shapes += &rectangle([x, y, WIDTH * run.len(), HEIGHT], run[0]);
        x += WIDTH * run.len();
    }
    shapes
}

fn foregrounds(row: &[Cell], y: usize) -> String {
    let cells: Vec<(usize, &Cell)> = characters(row).collect();
    // Only ASCII is sure to be one cell wide in the viewer's font, so the rest is placed singly.
    let is_one_text = |(_, a): &(usize, &Cell), (_, b): &(usize, &Cell)| {
        a.symbol().is_ascii() && b.symbol().is_ascii() && (a.fg, a.modifier) == (b.fg, b.modifier)
    };
    let mut shapes = String::new();
    for run in cells.chunk_by(is_one_text) {
        let mut paints = run.iter().map(|(_, cell)| Paint::of(cell));
        let Some((ink, is_bold)) = paints.find_map(|it| Some((it.ink?, it.is_bold))) else {
            continue;
        };
        let x = WIDTH * run[0].0;
        let text: String = run.iter().map(|(_, cell)| cell.symbol()).collect();
        match blocks(&text) {
            Some(blocks) => {
                for [left, top, width, height] in blocks {
                    shapes += &rectangle([x + left, y + top, width, height], ink);
                }
            }
            None => {
                let weight = if is_bold { " font-weight=\"bold\"" } else { "" };
                shapes += &format!(
                    "<text x=\"{x}\" y=\"{}\" fill=\"#{ink:06x}\"{weight}>{}</text>\n",
                    y + BASELINE,
                    escape(text.trim_end())
                );
            }
        }
    }
    shapes
}

/// The parts of its cell that a block character fills.
fn blocks(text: &str) -> Option<Vec<[usize; 4]>> {
    let symbol: char = text.parse().ok()?;
    let eighths = |first: char| symbol as usize - first as usize + 1;
    let part = match symbol {
        '▀' => [0, 0, WIDTH, HEIGHT / 2],
        '▔' => [0, 0, WIDTH, HEIGHT / 8],
        '▁'..='█' => {
            let height = HEIGHT * eighths('▁') / 8;
            [0, HEIGHT - height, WIDTH, height]
        }
        '▉'..='▏' => [0, 0, WIDTH * (8 - eighths('▉')) / 8, HEIGHT],
        _ => {
            let bits = QUADRANTS.iter().position(|&known| known == symbol)?;
            let [width, height] = [WIDTH / 2, HEIGHT / 2];
            let lit = (0..4).filter(|quarter| bits & (8 >> quarter) != 0);
            let place = |quarter: usize| [quarter % 2 * width, quarter / 2 * height, width, height];
            return Some(lit.map(place).collect());
        }
    };
    Some(vec![part])
}

fn rectangle([x, y, width, height]: [usize; 4], color: u32) -> String {
    format!(
        "<rect x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\" fill=\"#{color:06x}\"/>\n"
    )
}
