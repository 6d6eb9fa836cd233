//! What all pages share.

use std::collections::VecDeque;
use std::time::Duration;

use super::effect::Pending;
use super::notices::Notices;
use super::page::{Nav, Page};
use super::{Effect, Reply, Search};
use crate::engine::{Cancel, Day, Random};
use crate::store::{Animation, Progress, Settings};
use crate::ui::{Depth, Look, ThemeName};

/// Keeps game codes short.
const RANDOM_SEEDS: usize = 1 << 20;

pub struct Context {
    pub settings: Settings,
    pub progress: Progress,
    pub depth: Depth,
    pub ascii: bool,
    pub kiosk: bool,
    pub today: Day,
    pub seeds: Seeds,
    /// Differs from run to run; game ids count up from it.
    next_id: u64,
    pub(super) notices: Notices,
    pub(super) farewell: Vec<String>,
    pub(super) effects: Vec<Effect>,
    pub(super) navigation: VecDeque<Nav>,
}

/// Where the seeds of new games come from.
pub enum Seeds {
    Random(Random),
    /// For scripts: this seed, and each game dealt after another has the next.
    Fixed(u32),
}

impl Seeds {
    pub fn next(&mut self, after: Option<u32>) -> u32 {
        match self {
            Seeds::Random(random) => random.below(RANDOM_SEEDS) as u32,
            Seeds::Fixed(first) => after.map_or(*first, |seed| seed.wrapping_add(1)),
        }
    }
}

impl Context {
    pub fn new(seeds: Seeds, today: Day, entropy: u64) -> Self {
        Self {
            settings: Settings::default(),
            progress: Progress::default(),
            depth: Depth::Indexed,
            ascii: false,
            kiosk: false,
            today,
            seeds,
            next_id: entropy,
            notices: Notices::default(),
            farewell: Vec::new(),
            effects: Vec::new(),
            navigation: VecDeque::new(),
        }
    }

    pub(super) fn look(&self) -> Look {
        Look {
            theme: self.settings.theme.theme(),
            depth: self.depth,
            ascii: self.ascii,
            marks: self.settings.marks || self.settings.theme == ThemeName::ColorBlind,
        }
    }

    pub(super) fn ask(&mut self, effect: Effect) {
        self.effects.push(effect);
    }

    pub(super) fn go(&mut self, nav: Nav) {
        self.navigation.push_back(nav);
    }

    pub(super) fn push(&mut self, page: impl Page + 'static) {
        self.go(Nav::Push(Box::new(page)));
    }

    pub(super) fn search(
        &mut self,
        work: impl FnOnce(&Cancel) -> Reply + Send + 'static,
    ) -> Pending {
        let cancel = Cancel::default();
        self.ask(Effect::Search(Search {
            cancel: cancel.clone(),
            work: Box::new(work),
        }));
        Pending(cancel)
    }

    pub(super) fn new_id(&mut self) -> String {
        self.next_id = self.next_id.wrapping_add(1);
        format!("{:016x}", self.next_id)
    }

    /// How far animations go in this much time.
    pub(super) fn animation_time(&self, time: Duration) -> Duration {
        match self.settings.animation {
            Animation::Full => time,
            Animation::Fast => time.saturating_mul(2),
            Animation::Off => Duration::MAX,
        }
    }
}
