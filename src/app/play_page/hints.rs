//! Hints, and "watch it play", which takes one after another.

use std::time::Duration;

use super::{PanelText, PlayPage};
use crate::app::{Context, Reply};
use crate::play::Advice;

/// How long "watch it play" shows a hint before it makes the move.
const WATCH_PAUSE: Duration = Duration::from_millis(280);

pub(super) enum Demo {
    Thinking,
    Showing { step: String, left: Duration },
}

impl PlayPage {
    pub(super) fn ask_for_hint(&mut self, cx: &mut Context) {
        let search = self.area.play.hint_search();
        self.search = Some(cx.search(|cancel| Reply::Hint(search(cancel))));
    }

    pub(super) fn take_hint(&mut self, advice: Advice, cx: &mut Context) {
        self.search = None;
        let action = self.area.play.show_hint(&advice);
        let reason = advice.reason.map(|reason| reason.text);
        let lines: Vec<String> = action.into_iter().chain(reason).collect();
        if lines.is_empty() {
            self.remark("No move found that helps.");
        } else {
            self.panel_text = Some(PanelText::Hint(lines.join("\n")));
        }
        if self.demo.is_some() {
            self.demo = advice.line.into_iter().next().map(|step| Demo::Showing {
                step,
                left: WATCH_PAUSE,
            });
        }
        self.save(cx);
    }

    pub(super) fn advance_watch(&mut self, time: Duration) {
        let Some(Demo::Showing { step, left }) = &mut self.demo else {
            return;
        };
        *left = left.saturating_sub(time);
        if left.is_zero() {
            self.demo = self
                .area
                .play
                .make_watched(step)
                .ok()
                .map(|()| Demo::Thinking);
        }
    }

    /// Any input ends "watch it play", and does nothing else.
    pub(super) fn take_over(&mut self) -> bool {
        if self.demo.take().is_none() {
            return false;
        }
        self.search = None;
        self.remark("Your turn.");
        true
    }
}
