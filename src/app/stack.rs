//! The open pages, with the main menu at the bottom.

use super::Context;
use super::menu::Menu;
use super::page::{Page, PageId};
use crate::ui::Screen;

pub struct Stack {
    /// Never empty.
    pages: Vec<(PageId, Box<dyn Page>)>,
    last_id: PageId,
}

impl Stack {
    pub fn new() -> Self {
        let id = PageId::default();
        Self {
            pages: vec![(id, Box::new(Menu::main()))],
            last_id: id,
        }
    }

    pub fn push(&mut self, page: Box<dyn Page>) {
        self.last_id.0 += 1;
        self.pages.push((self.last_id, page));
    }

    /// False if only the main menu is left, which stays.
    pub fn pop(&mut self, cx: &mut Context) -> bool {
        if self.pages.len() == 1 {
            return false;
        }
        self.with_top(cx, |page, cx| page.leave(cx));
        self.pages.pop();
        true
    }

    pub fn top(&self) -> &dyn Page {
        &*self.pages[self.pages.len() - 1].1
    }

    pub fn top_down(&self) -> impl Iterator<Item = &dyn Page> {
        self.pages.iter().rev().map(|(_, page)| &**page)
    }

    /// The top page, and those that it is drawn over.
    pub fn in_view(&self) -> impl Iterator<Item = &dyn Page> {
        self.top_down()
            .take(self.pages.len() - self.lowest_in_view())
    }

    pub fn with_top<T>(
        &mut self,
        cx: &mut Context,
        act: impl FnOnce(&mut dyn Page, &mut Context) -> T,
    ) -> T {
        self.with_index(self.pages.len() - 1, cx, act)
    }

    /// Does nothing if the page has been closed.
    pub fn with_page(
        &mut self,
        id: PageId,
        cx: &mut Context,
        act: impl FnOnce(&mut dyn Page, &mut Context),
    ) {
        if let Some(index) = self.pages.iter().position(|(open, _)| *open == id) {
            self.with_index(index, cx, act);
        }
    }

    pub fn with_each(&mut self, cx: &mut Context, act: impl Fn(&mut dyn Page, &mut Context)) {
        for index in 0..self.pages.len() {
            self.with_index(index, cx, &act);
        }
    }

    /// Draws the top page, over what it leaves in view.
    pub fn draw(&mut self, screen: &mut Screen, cx: &Context) {
        let top = self.pages.len() - 1;
        let lowest = self.lowest_in_view();
        for (index, (_, page)) in self.pages.iter_mut().enumerate().skip(lowest) {
            if page.is_overlay() {
                screen.dim();
            }
            if index == top || !page.hides_when_covered() {
                page.draw(screen, cx);
            }
        }
    }

    fn lowest_in_view(&self) -> usize {
        self.pages
            .iter()
            .rposition(|(_, page)| !page.is_overlay())
            .unwrap_or(0)
    }

    fn with_index<T>(
        &mut self,
        index: usize,
        cx: &mut Context,
        act: impl FnOnce(&mut dyn Page, &mut Context) -> T,
    ) -> T {
        let (id, page) = &mut self.pages[index];
        cx.page = *id;
        act(&mut **page, cx)
    }
}
