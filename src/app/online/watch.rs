//! Another player's game, live. It is played here from their moves, and so drawn for this terminal.

use std::sync::Arc;
use std::time::Duration;

use serde_json::Value;

use super::reactions::CHOICES;
use super::{Feed, HubMessage, Interest, REACT, Reaction};
use crate::app::page::{Answer, BACK, Nav, Page, SMALLEST, body, enter};
use crate::app::record_view::RecordView;
use crate::app::{Context, Effect};
use crate::engine::Status;
use crate::games::Setup;
use crate::play::Entry;
use crate::store::Record;
use crate::ui::{Extent, Key, Look, Screen, fg, widgets};

/// A running clock is heard from every second.
const CLOCK_SILENCE: Duration = Duration::from_millis(1600);

const ROOM_FOR_CHOICES: i32 = 80;

pub struct Watch {
    player: String,
    sight: Sight,
    /// Whether the watcher has been told that watching a puzzle counts as help with it.
    is_warned: bool,
}

enum Sight {
    Game(Box<Live>),
    /// What there is instead, as it follows the player's name.
    Nothing(&'static str),
    /// A daily puzzle that the watcher has yet to win. It is no longer followed.
    Spoiler,
    /// A puzzle that is shown once the watcher has agreed to what that costs.
    Withheld(Box<Record>),
}

struct Live {
    view: RecordView,
    /// Until the host has been told that its moves were seen.
    unstudied: Option<Arc<Record>>,
    silence: Duration,
}

/// Whether watching this would give away a daily puzzle.
pub(super) fn spoils(setup: &Setup, cx: &Context) -> bool {
    let is_unwon = |date| cx.progress.daily(setup.game, date).stars == 0;
    setup.daily_date().is_some_and(is_unwon)
}

/// Whether seeing its moves counts as help with it.
pub(super) fn is_puzzle(setup: &Setup) -> bool {
    !setup.is_free() && setup.rival().is_none()
}

impl Live {
    fn new(record: Arc<Record>, cx: &mut Context) -> Box<Self> {
        let mut live = Self {
            view: RecordView::new(&record.setup, &record.entries),
            unstudied: Some(record.clone()),
            silence: Duration::ZERO,
        };
        live.perform(&[], cx);
        if !record.entries.is_empty() {
            // Its clock may have stood still for long.
            live.silence = CLOCK_SILENCE;
        }
        Box::new(live)
    }

    fn perform(&mut self, entries: &[Entry], cx: &mut Context) {
        self.view.perform(entries);
        self.view.animate(cx.animation_time(Duration::ZERO));
        self.silence = Duration::ZERO;
        if self.view.play().can_undo()
            && let Some(record) = self.unstudied.take()
        {
            let record = Box::new(Arc::unwrap_or_clone(record));
            cx.tell_host(Effect::Study(record, cx.today));
        }
    }

    /// How long until the clock is taken to have stopped; `None` if there is no clock to stop.
    fn patience(&self) -> Option<Duration> {
        if !self.view.is_timed() {
            return None;
        }
        Some(CLOCK_SILENCE.saturating_sub(self.silence))
    }

    /// A stopped clock must not give time to think, on a second screen either.
    fn is_paused(&self) -> bool {
        self.patience() == Some(Duration::ZERO)
    }

    fn draw(&mut self, screen: &mut Screen, player: &str) {
        let theme = screen.theme;
        let is_still = !self.view.is_animating();
        let (note, color) = match (self.view.verdict(player), self.view.play().tally().status) {
            (Some(verdict), _) => (verdict, theme.star),
            (_, Status::Won) if is_still => (format!("★ {player} wins!"), theme.star),
            (_, Status::Lost) if is_still => (format!("Game over for {player}."), theme.accent),
            _ => (format!("● Live: {player}"), theme.hint),
        };
        self.view.draw(screen, (&note, color), Some(player));
    }
}

impl Watch {
    pub fn new(player: String, is_warned: bool) -> Self {
        Self {
            player,
            is_warned,
            sight: Sight::Nothing("is being looked for."),
        }
    }

    fn live(&self) -> Option<&Live> {
        match &self.sight {
            Sight::Game(live) => Some(live),
            _ => None,
        }
    }

    fn take_feed(&mut self, feed: &Feed, cx: &mut Context) {
        self.sight = match (feed, &mut self.sight) {
            (_, Sight::Spoiler) => return,
            (Feed::Entries(entries), Sight::Game(live)) => return live.perform(entries, cx),
            (Feed::Entries(entries), Sight::Withheld(record)) => {
                return record.entries.extend_from_slice(entries);
            }
            (Feed::Focus(focus), Sight::Game(live)) => return live.view.play_mut().follow(*focus),
            (Feed::Entries(_) | Feed::Focus(_), _) => return,
            (Feed::Gone, _) => Sight::Nothing("has left."),
            (Feed::Private, _) => Sight::Nothing("has turned watchers off."),
            (Feed::InMenus, _) => Sight::Nothing("is in the menus. Their next game shows here."),
            (Feed::Play(record), _) if spoils(&record.setup, cx) => Sight::Spoiler,
            (Feed::Play(record), _) if is_puzzle(&record.setup) && !self.is_warned => {
                Sight::Withheld(Box::new(Record::clone(record)))
            }
            (Feed::Play(record), _) => Sight::Game(Live::new(record.clone(), cx)),
        };
    }
}

impl Page for Watch {
    fn name(&self) -> &'static str {
        "watch"
    }

    fn interest(&self) -> Option<Interest> {
        Some(match self.sight {
            Sight::Spoiler => Interest::Nothing,
            _ => Interest::Game(self.player.clone()),
        })
    }

    fn hear(&mut self, message: &HubMessage, cx: &mut Context) {
        if let HubMessage::Feed(player, feed) = message
            && *player == self.player
        {
            self.take_feed(feed, cx);
        }
    }

    fn key(&mut self, key: Key, cx: &mut Context) {
        match key {
            Key::Esc | Key::Backspace => cx.go(Nav::Back),

            Key::Enter => {
                if let Sight::Withheld(record) = &self.sight {
                    self.is_warned = true;
                    self.sight = Sight::Game(Live::new(Arc::new(Record::clone(record)), cx));
                }
            }
            _ if REACT.keys == [key] => Reaction::offer(cx),
            _ => drop(Reaction::send(key, &self.player, cx)),
        }
    }

    fn answer(&mut self, answer: Answer, cx: &mut Context) {
        if let Answer::Chosen(key) = answer {
            Reaction::send(key, &self.player, cx);
        }
    }

    fn advance(&mut self, time: Duration, cx: &mut Context) {
        if let Sight::Game(live) = &mut self.sight {
            live.silence = live.silence.saturating_add(time);
            live.view.animate(cx.animation_time(time));
        }
    }

    fn is_animating(&self) -> bool {
        self.live().is_some_and(|live| live.view.is_animating())
    }

    fn wake_in(&self) -> Option<Duration> {
        self.live()?.patience().filter(|left| !left.is_zero())
    }

    fn smallest(&self, look: &Look) -> Extent {
        self.live()
            .map_or(SMALLEST, |live| live.view.smallest(look))
    }

    fn state(&self) -> Option<Value> {
        Some(self.live()?.view.state())
    }

    fn draw(&mut self, screen: &mut Screen, _: &Context) {
        let instead = match &mut self.sight {
            Sight::Game(live) if live.is_paused() => {
                Some("plays against the clock. The board shows while it runs.")
            }
            Sight::Game(live) => {
                live.draw(screen, &self.player);
                None
            }
            Sight::Nothing(words) => Some(*words),
            Sight::Withheld(_) => {
                Some("has begun a level. Watching a level counts as help with it today.")
            }
            Sight::Spoiler => Some("has begun a daily that you have yet to win."),
        };
        if let Some(words) = instead {
            let area = body(screen).centered_at_most(Extent::new(60, 2));
            let lines = widgets::wrap(&format!("{} {words}", self.player), area.width);
            for (row, line) in (0..).zip(lines) {
                screen.centered(area.row(row), &line, fg(screen.theme.muted));
            }
        }
        let legends = match self.sight {
            Sight::Withheld(_) => vec![enter("watch"), BACK],
            _ if screen.area().width < ROOM_FOR_CHOICES => vec![REACT, BACK],
            _ => [&CHOICES[..], &[BACK]].concat(),
        };
        widgets::footer(screen, &legends);
    }
}
