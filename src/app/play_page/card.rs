//! The words on the card that a game ends with.

use super::{PRACTICE, PlayPage};
use crate::app::Context;
use crate::engine::{Status, counted, ordinal, stopwatch, thousands};
use crate::store::results::{Placing, Worth};
use crate::ui::{Style, Theme, fg};

pub struct Paragraph {
    pub text: String,
    pub style: Style,
    /// Whether it is left out where the window is low.
    pub is_optional: bool,
}

/// The end of a chapter, or of the whole campaign.
pub struct Finale {
    pub banner: String,
    pub paragraphs: Vec<Paragraph>,
}

fn paragraph(text: impl Into<String>, style: Style) -> Paragraph {
    Paragraph {
        text: text.into(),
        style,
        is_optional: false,
    }
}

fn optional(text: impl Into<String>, style: Style) -> Paragraph {
    Paragraph {
        is_optional: true,
        ..paragraph(text, style)
    }
}

impl PlayPage {
    pub(super) fn earns_nothing(&self) -> bool {
        match &self.tracker {
            Some(tracker) => tracker.earns_nothing(&self.area),
            None => self.is_practice(),
        }
    }

    pub(super) fn placing(&self) -> Option<&Placing> {
        self.tracker.as_ref()?.placing.as_ref()
    }

    pub(super) fn is_assisted(&self) -> bool {
        let assisted =
            self.area.play.is_assisted() || self.placing().is_some_and(|placing| placing.assisted);
        assisted && self.is_kept()
    }

    pub(super) fn paragraphs(&self, theme: &Theme, cx: &Context) -> Vec<Paragraph> {
        let score = self.area.play.tally().score;
        let muted = fg(theme.muted);
        let mut paragraphs = vec![paragraph(self.area.play.ending(), fg(theme.text))];
        let (best, earlier_best) = match &self.tracker {
            Some(tracker) => (tracker.best(&self.area), tracker.earlier_best),
            None => (0, 0),
        };
        let news = if best > earlier_best {
            ", a new best!"
        } else {
            ""
        };
        paragraphs.push(paragraph(
            format!("{} points{news}", thousands(score)),
            fg(theme.text).bold(),
        ));
        if let Some(time) = self.time_taken() {
            paragraphs.push(paragraph(time, fg(theme.text)));
        }
        let mut standing = Vec::new();
        if let Some((rank, players)) = self.placing().and_then(|placing| placing.rank)
            && !cx.is_guest()
        {
            standing.push(format!(
                "Your rank: {} of {}",
                ordinal(rank),
                thousands(players as u64)
            ));
        }
        if best > 0 && news.is_empty() {
            standing.push(format!("Your best: {}", thousands(best)));
        }
        if !standing.is_empty() {
            paragraphs.push(paragraph(standing.join(" · "), fg(theme.text)));
        }
        if self.area.stars() > 0
            && let Some(needed) = self.area.setup.next_star(score)
        {
            let text = format!(
                "Next star at {}: {} more",
                thousands(needed),
                thousands(needed - score)
            );
            paragraphs.push(paragraph(text, muted));
        }
        if let Some(caveat) = self.caveat(cx) {
            paragraphs.push(paragraph(caveat, fg(theme.accent)));
        }
        let badges = self.placing().map_or(&[][..], |placing| &placing.badges);
        if !badges.is_empty() {
            let names: Vec<&str> = badges.iter().map(|badge| badge.name).collect();
            paragraphs.push(paragraph(
                format!("◆ New: {}", names.join(", ")),
                fg(theme.star).bold(),
            ));
        }
        if let Some(line) = self
            .tracker
            .as_ref()
            .and_then(|tracker| tracker.line_to_paste(&self.area, cx))
        {
            paragraphs.push(paragraph(line, fg(theme.hint)));
            paragraphs.push(optional("It is printed when you quit.", muted));
        }
        paragraphs
    }

    fn time_taken(&self) -> Option<String> {
        let tracker = self.clock().filter(|_| self.area.stars() > 0)?;
        let time = stopwatch(tracker.played());
        let counts = !self.is_assisted() && !self.earns_nothing() && !self.area.setup.is_chosen;
        Some(match tracker.earlier_time {
            Some(best) if counts && tracker.played() < best => {
                format!("In {time}, your best time!")
            }
            Some(best) => format!("In {time} · Best time: {}", stopwatch(best)),
            None => format!("In {time}"),
        })
    }

    /// Why the result is worth less than it might be.
    fn caveat(&self, cx: &Context) -> Option<&'static str> {
        let is_daily = self.area.setup.daily_date().is_some();
        Some(match self.placing().map(|placing| placing.worth) {
            _ if self.is_test() => return None,
            _ if self.is_practice() => PRACTICE,
            _ if self.area.play.is_watched() => "Watched, so it earns nothing.",
            _ if cx.is_guest() => "A guest is not ranked.",
            Some(Worth::Borrowed) => "Begun by someone else, so it earns nothing.",
            Some(Worth::OffItsDay) => "Practice: a daily is ranked on its own day.",
            Some(Worth::AlreadySettled) if is_daily => "Practice: only the first win is ranked.",
            Some(Worth::AlreadySettled) => "Practice: this game already has its result.",
            _ if self.area.play.is_assisted() => "With undo or hints: ranked apart",
            Some(Worth::Ranked) if self.is_assisted() => "With earlier help: ranked apart",
            _ => return None,
        })
    }

    /// Set by a win of a chapter's last level, or of the last that was left in it.
    pub(super) fn finale(&self, theme: &Theme, cx: &Context) -> Option<Finale> {
        let game = self.area.setup.game;
        let number = self.area.setup.number()?;
        let (chapter, place) = game.chapter_of(number)?;
        if self.area.play.tally().status != Status::Won || self.earns_nothing() {
            return None;
        }
        let mut stars: Vec<u8> = cx
            .progress
            .levels(game)
            .iter()
            .map(|best| best.stars)
            .collect();
        stars[number - 1] = stars[number - 1].max(self.area.stars());
        let in_chapter = &stars[chapter.levels.start() - 1..*chapter.levels.end()];
        let is_first_win = self.tracker.as_ref()?.earlier_best == 0;
        let completes = |levels: &[u8]| is_first_win && !levels.contains(&0);
        let chapters = game.about().chapters;
        let (banner, title, ending, counted_levels) =
            if completes(&stars) || (number == stars.len() && !stars.contains(&0)) {
                let title = format!("The {} campaign", game.about().title);
                ("THE END".into(), title, chapters.last()?.ending, &stars[..])
            } else if number == *chapter.levels.end() || completes(in_chapter) {
                (
                    format!("CHAPTER {place}"),
                    format!("Chapter {place}: {}", chapter.name),
                    chapter.ending,
                    in_chapter,
                )
            } else {
                return None;
            };
        let won = counted_levels.iter().filter(|&&stars| stars > 0).count();
        let earned: usize = counted_levels.iter().map(|&stars| usize::from(stars)).sum();
        let levels = counted_levels.len();
        let counts = format!(
            "{won} of {} · {earned} of {} stars",
            counted(levels, "level"),
            3 * levels
        );
        let paragraphs = vec![
            paragraph(title, fg(theme.star).bold()),
            paragraph(ending, fg(theme.text)),
            paragraph(counts, fg(theme.muted)),
            optional("", fg(theme.muted)),
        ];
        Some(Finale { banner, paragraphs })
    }
}
