//! The rows of levels from files: one pack, a host's packs, and the player's own.

use std::rc::Rc;

use super::items::{Action, Item, Preview, best_score};
use super::{Kind, Menu};
use crate::app::Context;
use crate::app::list::Heading;
use crate::engine::{counted, printable};
use crate::games::{self, Setup};
use crate::store::levels::{Pack, PackFile};

impl Menu {
    pub(super) fn pack_rows(&self, pack: &Pack, cx: &Context) -> Vec<Item> {
        let levels = pack.levels().cloned().collect();
        let row = |level| self.level_row(level, &levels, cx);
        pack.levels().map(row).collect()
    }

    pub(super) fn own_rows(&self, cx: &Context) -> Vec<Item> {
        let Some(own) = &self.own else {
            return Vec::new();
        };
        let mut items = Vec::new();
        for pack in &own.packs {
            items.extend(self.own_pack_rows(pack, cx));
        }
        for (index, &game) in games::ALL.iter().enumerate() {
            let path = own.free_path(game.about().name);
            let name = path.file_name().unwrap_or_default().display();
            let item = Item::new(
                &format!("New {} level", game.about().title),
                format!("Opens the editor on {name}"),
                Preview::showcase(game),
                Action::Edit(path.clone(), Some(game)),
            );
            items.push(item.starts_group(index == 0));
        }
        items
    }

    fn own_pack_rows(&self, pack: &Pack, cx: &Context) -> Vec<Item> {
        let levels = pack.levels().cloned().collect();
        let mut items = Vec::new();
        for (index, PackFile { path, level }) in pack.files.iter().enumerate() {
            let edit = Action::Edit(path.clone(), None);
            let mut item = match level {
                Ok(level) => self.level_row(level, &levels, cx),
                Err(fault) => {
                    let name = printable(&path.file_stem().unwrap_or_default().to_string_lossy());
                    let caption = format!("Not playable yet. {fault}");
                    Item::new(&name, caption, Preview::Word("DRAFT"), edit.clone())
                        .detail("draft".into())
                }
            };
            item.edit = Some(edit);
            if pack.title.is_some() {
                item = item.bracketed(index, pack.files.len());
            }
            items.push(item.starts_group(index == 0));
        }
        if let (Some(title), Some(first)) = (&pack.title, items.first_mut()) {
            first.row.heading = Some(Heading {
                title: title.clone(),
                detail: progress(pack, cx),
                byline: byline(pack),
            });
        }
        items
    }

    fn level_row(&self, level: &Setup, pack: &Rc<[Setup]>, cx: &Context) -> Item {
        let best = cx.progress.best(level);
        let caption = format!("{} · {}", level.game.about().title, best_score(best.score));
        let is_this = |setup: &Setup| setup.origin == level.origin && setup.text == level.text;
        Item::new(
            &level.subtitle(),
            caption,
            Preview::Level(level.game, level.text.clone()),
            Action::Play(Box::new(level.clone()), pack.clone()),
        )
        .stars(best, cx)
        .offering(self.unfinished.find(is_this))
    }
}

pub fn pack_item(pack: &Pack, cx: &Context) -> Item {
    let next = pack.levels().nth(first_not_won(pack, cx));
    let preview = next.map_or(Preview::Word("PACK"), |level| {
        Preview::Level(level.game, level.text.clone())
    });
    let mut caption = counted(pack.levels().count(), "level");
    if let Some(byline) = byline(pack) {
        caption += &format!(" {byline}");
    }
    let action = Action::Open(Kind::Pack(Rc::new(pack.clone())));
    Item::new(pack.name(), caption, preview, action).detail(progress(pack, cx))
}

/// Its place among the levels that can be played; 0 once all are won.
pub fn first_not_won(pack: &Pack, cx: &Context) -> usize {
    let mut levels = pack.levels();
    levels.position(|level| !is_won(level, cx)).unwrap_or(0)
}

pub fn progress(pack: &Pack, cx: &Context) -> String {
    let won = pack.levels().filter(|level| is_won(level, cx)).count();
    format!("{won} of {}", pack.levels().count())
}

pub fn byline(pack: &Pack) -> Option<String> {
    Some(format!("by {}", pack.author.as_ref()?))
}

fn is_won(level: &Setup, cx: &Context) -> bool {
    cx.progress.best(level).stars > 0
}
