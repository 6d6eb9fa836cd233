//! The latest results of a series as bars, the oldest on the left.

use ratatui::widgets::{Sparkline, SparklineBar};

use super::series::Series;
use crate::engine::thousands;
use crate::ui::{Area, Screen, fg, text_width};

const WIDEST_BAR: usize = 4;

pub fn draw(screen: &mut Screen, area: Area, series: &Series) {
    let theme = screen.theme;
    let muted = fg(theme.muted);
    let (above, dates) = area.split_bottom(1);
    let record = series
        .points
        .iter()
        .map(|point| point.value)
        .max()
        .unwrap_or(0);
    let (scale, bars) = above.split_left(text_width(&thousands(record)) + 1);
    let room = bars.width.max(1) as usize;
    let shown = &series.points[series.points.len().saturating_sub(room)..];
    let (Some(first), Some(last)) = (shown.first(), shown.last()) else {
        return;
    };
    let step = (room / shown.len()).min(WIDEST_BAR);
    // In thousandths of the record, since the widget's own sums could overflow.
    let height = |value: u64| (1000.0 * value as f64 / record.max(1) as f64) as u64;
    let lowest = 1000_u64.div_ceil(8 * bars.height.max(1) as u64);
    let mut columns = Vec::new();
    for point in shown {
        let color = match point {
            _ if point.assisted => theme.muted,
            _ if point.value == record => theme.star,
            _ => theme.water,
        };
        let bar = SparklineBar::from(height(point.value).max(lowest)).style(fg(color));
        columns.extend(std::iter::repeat_n(bar, (step - 1).max(1)));
        if step > 1 {
            columns.push(SparklineBar::from(0));
        }
    }
    screen.render(bars, Sparkline::default().data(columns).max(1000));
    screen.label(scale, &thousands(record), muted);
    screen.right_aligned(scale.row(scale.height - 1), "0 ", muted);
    let mut span = first.day.to_string();
    if last.day != first.day {
        span = format!("{span} to {}", last.day);
    }
    screen.label(
        dates
            .split_left(scale.width.min((dates.width - text_width(&span)).max(0)))
            .1,
        &span,
        muted,
    );
}
