//! Where on the screen a script's mouse goes.

use super::command::Place;
use super::{Runner, Stop};
use crate::engine::did_you_mean;
use crate::ui::{Target, text_width};

impl Runner {
    pub(super) fn locate(&mut self, place: &Place) -> Result<(i32, i32), Stop> {
        let area = self.driver.frame().area;
        let found = match place {
            &Place::Screen(x, y) if x < area.width.into() && y < area.height.into() => Ok((x, y)),
            Place::Screen(x, y) => Err(format!(
                "{},{} is outside the {}x{} screen",
                x + 1,
                y + 1,
                area.width,
                area.height
            )),
            Place::Text(text) => self.locate_text(text),
            Place::Target(target) => {
                self.driver
                    .app
                    .hits()
                    .locate(target)
                    .ok_or_else(|| match target {
                        Target::Cell(pos) => format!("cell {pos} is not on screen"),
                        Target::Control(name) => {
                            format!(
                                "no control `{name}` is on screen; {}",
                                did_you_mean(name, self.driver.app.hits().control_names())
                            )
                        }
                    })
            }
        };
        found.map_err(Stop::Failed)
    }

    fn locate_text(&mut self, text: &str) -> Result<(i32, i32), String> {
        let mut places = Vec::new();
        for (y, line) in (0..).zip(self.screen()) {
            places.extend(
                line.match_indices(text)
                    .map(|(at, _)| (text_width(&line[..at]) + text_width(text) / 2, y)),
            );
        }
        match places[..] {
            [place] => Ok(place),
            _ => Err(format!(
                "expected \"{text}\" on screen once, but found it {} times",
                places.len()
            )),
        }
    }
}
