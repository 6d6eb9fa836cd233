//! A month of daily puzzles, each day marked by how the player did.

use crate::app::Context;
use crate::engine::Day;
use crate::games;
use crate::ui::{Area, Key, Screen, Target, Theme, fg};

/// The month's name, the weekdays, and six weeks.
pub const ROWS: i32 = 8;
const DAY_WIDTH: i32 = 3;

pub fn draw(screen: &mut Screen, area: Area, chosen: Day, cx: &Context) {
    let theme = screen.theme;
    let area = area.split_left(7 * DAY_WIDTH + 1).0;
    screen.centered(area.row(0), &chosen.month_name(), fg(theme.text));
    let (earlier, rest) = area.row(0).split_left(DAY_WIDTH);
    draw_arrow(screen, earlier, "‹", "earlier", '[');
    if chosen.month().all(|day| day < cx.today) {
        draw_arrow(
            screen,
            rest.split_left(rest.width - DAY_WIDTH).1,
            "›",
            "later",
            ']',
        );
    }
    screen.label(area.row(1), " Mo Tu We Th Fr Sa Su", fg(theme.muted));
    let mut week = 2;
    for day in chosen.month() {
        let x = area.x + 1 + DAY_WIDTH * day.weekday();
        draw_day(
            screen,
            Area::new(x, area.y + week, DAY_WIDTH, 1),
            day,
            day == chosen,
            cx,
        );
        week += i32::from(day.weekday() == 6);
    }
}

fn draw_arrow(screen: &mut Screen, area: Area, arrow: &str, name: &'static str, key: char) {
    screen.centered(area, arrow, fg(screen.theme.accent).bold());
    screen.clickable(area, name, Key::Char(key));
}

/// After its number, `★` if all its puzzles were won on the day, `•` if any was won, and `·` if
/// one was begun.
fn draw_day(screen: &mut Screen, area: Area, day: Day, is_chosen: bool, cx: &Context) {
    let theme = screen.theme;
    let bests: Vec<_> = games::ALL
        .iter()
        .map(|&game| cx.progress.daily(game, day))
        .collect();
    let (mark, color) = if bests.iter().all(|best| best.is_ranked) {
        ('★', theme.star)
    } else if bests.iter().any(|best| best.stars > 0) {
        ('•', theme.good)
    } else if bests.iter().any(|best| best.is_begun) {
        ('·', theme.text)
    } else if day > cx.today {
        (' ', theme.cursor)
    } else {
        (' ', theme.muted)
    };
    let style = match is_chosen {
        true if screen.look.has_color() => fg(Theme::ink_on(theme.accent)).bg(theme.accent).bold(),
        true => fg(color).reversed(),
        false => fg(color),
    };
    let after = screen.text(area.x, area.y, &format!("{:>2}", day.day_of_month()), style);
    screen.put(after, area.y, mark, fg(color));
    if day <= cx.today {
        screen.region(area, Target::control(format!("day:{day}")));
    }
}
