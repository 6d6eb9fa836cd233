//! A menu on screen: its words and its list on the left, and a preview on the right.

use super::items::{Item, Preview};
use super::{Kind, Menu, pack_rows, title};
use crate::app::list::Row;
use crate::app::preview::{draw_preview, draw_saved};
use crate::app::{Context, page};
use crate::games::Game;
use crate::ui::{Area, Extent, Screen, fg, text_width, widgets};

const LIST_WIDTH: i32 = 27;
const LARGEST: Extent = Extent::new(152, 46);
/// Narrower than this, the preview is left out.
const NARROWEST_PREVIEW: i32 = 24;

impl Menu {
    pub(super) fn draw_all(&mut self, screen: &mut Screen, cx: &Context) {
        let (list, preview) = self.draw_words(screen, cx);
        self.draw_preview(screen, preview);
        let rows: Vec<Row> = self.items.iter().map(|item| item.row.clone()).collect();
        let needed = rows.iter().map(Row::height).sum::<usize>() as i32;
        self.list.draw(
            screen,
            list.centered(Extent::new(list.width, needed.min(list.height))),
            &rows,
        );
        widgets::footer(screen, &self.legends());
    }

    fn heading(&self) -> String {
        match &self.kind {
            Kind::Main => String::new(),
            Kind::Modes(game) => game.about().title.to_uppercase(),
            Kind::Levels(game) => format!("{} › Levels", game.about().title.to_uppercase()),
            Kind::Duels(game) => format!("{} › Duel", game.about().title.to_uppercase()),
            Kind::Pack(pack) => pack.name().to_uppercase(),
            Kind::Own => "MY LEVELS".into(),
            Kind::Packs => "LEVEL PACKS".into(),
        }
    }

    fn draw_preview(&mut self, screen: &mut Screen, area: Area) {
        let Some(item) = self.items.get(self.list.cursor) else {
            return;
        };
        if self
            .preview
            .as_ref()
            .is_none_or(|(row, _)| *row != self.list.cursor)
        {
            self.preview = Some((self.list.cursor, item.preview.start()));
        }
        match (&self.preview, &item.preview) {
            (Some((_, Some(play))), Preview::Saved(record)) => {
                draw_saved(screen, area, &record.setup, &**play)
            }
            (Some((_, Some(play))), _) => draw_preview(screen, area, &**play),
            (_, Preview::Word(word)) => title::draw_word(screen, area, word),
            _ => {}
        }
    }

    /// Draws the title or the heading and the caption. Returns the room for the list and the preview.
    fn draw_words(&self, screen: &mut Screen, cx: &Context) -> (Area, Area) {
        let muted = fg(screen.theme.muted);
        let caption = self.chosen().map_or("", |item| &item.caption);
        let mut area = page::body(screen).inset(1, 0).centered_at_most(LARGEST);
        let list_width = if area.width >= LIST_WIDTH + NARROWEST_PREVIEW {
            LIST_WIDTH
        } else {
            area.width
        };
        if matches!(self.kind, Kind::Main) {
            area = title::draw(screen, area.split_top(1).1);
            if let Some(name) = &cx.player {
                let under_title = Area::new(area.x, area.y - 1, area.width, 1).inset(2, 0);
                screen.right_aligned(under_title, &format!("Playing as {name}"), muted);
            }
            let (rest, words) = area.split_bottom(1);
            let under_preview = words.split_left(list_width + 1).1;
            screen.centered(
                if text_width(caption) <= under_preview.width {
                    under_preview
                } else {
                    words
                },
                caption,
                muted,
            );
            return (
                rest.split_left(list_width).0,
                rest.split_left(list_width + 1).1,
            );
        }
        // The words stay on the left, so that a board has as many rows here as in play.
        let (heading, rest) = area.split_left(list_width).0.split_top(3);
        let title_row = i32::from(!matches!(self.kind, Kind::Levels(_) | Kind::Pack(_)));
        screen.label(
            heading.row(title_row).inset(2, 0),
            &self.heading(),
            fg(screen.theme.accent).bold(),
        );
        if let Kind::Levels(game) = self.kind {
            draw_chapter(
                screen,
                heading.split_top(1).1.split_left(2).1,
                game,
                self.list.cursor + 1,
                cx,
            );
        }
        if let Kind::Pack(pack) = &self.kind {
            let row = heading.row(1).inset(2, 0);
            let progress = pack_rows::progress(pack, cx);
            let byline = pack_rows::byline(pack).unwrap_or_default();
            screen.label(
                row.split_left(row.width - text_width(&progress)).0,
                &byline,
                muted,
            );
            screen.right_aligned(row, &progress, muted);
        }
        let lines = |item: &Item| widgets::wrap(&item.caption, list_width - 2).len() as i32;
        let (list, words) = rest
            .split_top(rest.height - 1 - self.items.iter().map(lines).max().unwrap_or(0).min(5));
        widgets::paragraph(screen, words.split_top(1).1.split_left(2).1, caption, muted);
        (list, area.split_left(list_width + 1).1)
    }
}

/// The name and the stars of a level's chapter. They stand above the list, since released scripts
/// count on its rows being the levels.
fn draw_chapter(screen: &mut Screen, area: Area, game: &dyn Game, level: usize, cx: &Context) {
    let Some((chapter, place)) = game.chapter_of(level) else {
        return;
    };
    let theme = screen.theme;
    let bests = &cx.progress.levels(game)[chapter.levels.start() - 1..*chapter.levels.end()];
    let stars: usize = bests.iter().map(|best| usize::from(best.stars)).sum();
    let counts = area.row(1).split_left(area.width - 1).0;
    screen.label(area.row(0), chapter.name, fg(theme.text).bold());
    screen.label(
        counts,
        &format!("Chapter {place} of {}", game.about().chapters.len()),
        fg(theme.muted),
    );
    screen.right_aligned(
        counts,
        &format!("{stars}/{} ★", 3 * bests.len()),
        fg(theme.star),
    );
}
