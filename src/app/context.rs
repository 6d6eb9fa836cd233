//! What all pages share.

use std::collections::VecDeque;
use std::time::Duration;

use super::duel::DuelSeries;
use super::effect::Pending;
use super::notices::Notices;
use super::online::{Membership, Online};
use super::page::{Answer, Nav, Page, PageId};
use super::{Effect, Query, Reply, Search};
use crate::engine::{Cancel, Day, Random};
use crate::store::{Animation, Characters, Progress, Setting, Settings};
use crate::ui::{Abilities, Depth, Look, ThemeName};

/// Keeps game codes short.
const RANDOM_SEEDS: usize = 1 << 20;

/// What a host knows before the app starts.
pub struct Start {
    /// Until the stored ones come.
    pub settings: Settings,
    pub player: Option<String>,
    pub abilities: Abilities,
    pub seeds: Seeds,
    pub today: Day,
    /// Differs from run to run. The ids of plays count up from it.
    pub first_id: u64,
    pub kiosk: bool,
    /// A script needs no time to read, and holds no key down.
    pub scripted: bool,
    /// `None` unless the host is a server.
    pub membership: Option<Membership>,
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

    /// As `next`, but from all the seeds there are.
    pub fn secret(&mut self, after: Option<u32>) -> u32 {
        match self {
            Seeds::Random(random) => random.word(),
            Seeds::Fixed(_) => self.next(after),
        }
    }
}

pub(super) struct Context {
    pub settings: Settings,
    pub progress: Progress,
    pub player: Option<String>,
    pub abilities: Abilities,
    pub seeds: Seeds,
    pub today: Day,
    pub kiosk: bool,
    pub scripted: bool,
    pub online: Option<Online>,
    pub series: Option<DuelSeries>,
    last_id: u64,
    pub notices: Notices,
    pub lines_to_paste: Vec<String>,
    pub effects: Vec<Effect>,
    pub navigation: VecDeque<Nav>,
    /// The page that is being called.
    pub page: PageId,
}

impl Context {
    pub fn new(start: Start) -> Self {
        Self {
            settings: start.settings,
            progress: Progress::default(),
            player: start.player.clone(),
            abilities: start.abilities,
            seeds: start.seeds,
            today: start.today,
            kiosk: start.kiosk,
            scripted: start.scripted,
            online: start
                .membership
                .map(|it| Online::new(it, start.player.clone())),
            series: None,
            last_id: start.first_id,
            notices: Notices::default(),
            lines_to_paste: Vec::new(),
            effects: Vec::new(),
            navigation: VecDeque::new(),
            page: PageId::default(),
        }
    }

    /// Over SSH each movement costs a packet and a frame, so there it has to be asked for.
    pub fn aims_by_hover(&self) -> bool {
        self.settings.hover.unwrap_or(!self.abilities.remote)
    }

    pub fn look(&self) -> Look {
        let Self {
            settings,
            abilities,
            ..
        } = self;
        let depth = settings.colors.depth().unwrap_or(abilities.depth);
        Look {
            theme: settings.theme.theme(),
            depth,
            dark_backgrounds: abilities.dark_backgrounds && depth == Depth::Basic,
            ascii: match settings.characters {
                Characters::Auto => abilities.ascii,
                Characters::Unicode => false,
                Characters::Ascii => true,
            },
            console_font: abilities.console_font,
            marks: settings.marks || settings.theme == ThemeName::ColorBlind,
        }
    }

    pub fn is_guest(&self) -> bool {
        self.online
            .as_ref()
            .is_some_and(|online| online.membership.is_guest)
    }

    pub fn watchers(&self) -> &[String] {
        self.online.as_ref().map_or(&[], |online| &online.watchers)
    }

    pub fn change(&mut self, setting: Setting) {
        self.settings.change(setting.clone());
        self.tell_host(Effect::Change(setting));
    }

    pub fn tell_host(&mut self, effect: Effect) {
        self.effects.push(effect);
    }

    pub fn ask(&mut self, query: Query) {
        self.tell_host(Effect::Ask(self.page, query));
    }

    pub fn search(&mut self, work: impl FnOnce(&Cancel) -> Reply + Send + 'static) -> Pending {
        let cancel = Cancel::default();
        self.tell_host(Effect::Search(Search {
            asker: self.page,
            cancel: cancel.clone(),
            work: Box::new(work),
        }));
        Pending(cancel)
    }

    pub fn go(&mut self, nav: Nav) {
        self.navigation.push_back(nav);
    }

    pub fn push(&mut self, page: impl Page + 'static) {
        self.go(Nav::Push(Box::new(page)));
    }

    /// Closes the top page, and answers the one that opened it.
    pub fn answer(&mut self, answer: Answer) {
        self.go(Nav::Back);
        self.go(Nav::Answer(answer));
    }

    pub fn new_id(&mut self) -> String {
        self.last_id = self.last_id.wrapping_add(1);
        format!("{:016x}", self.last_id)
    }

    /// How far animations go in this much time.
    pub fn animation_time(&self, time: Duration) -> Duration {
        match self.settings.animation {
            Animation::Full => time,
            Animation::Fast => time.saturating_mul(2),
            Animation::Off => Duration::MAX,
        }
    }
}
