//! Measuring the level, and taking the limit and stars that come of it.

use super::Editor;
use crate::app::{Context, Reply};
use crate::engine::{counted, thousands};
use crate::games::{Measurement, Tuning};

impl Editor {
    pub(super) fn measure(&mut self, cx: &mut Context) {
        if let Some(setup) = self.valid_setup() {
            let search = cx.search(move |cancel| Reply::Measured(setup.measure(cancel)));
            self.search = Some((search, "Measuring"));
        }
    }

    pub(super) fn show_measurement(&mut self, measurement: Option<Measurement>) {
        self.search = None;
        let Some(measurement) = measurement else {
            self.remark = Some(super::NO_GOAL.into());
            return;
        };
        let advice = match &measurement.tuning {
            Some(Tuning {
                move_limit, stars, ..
            }) => format!(
                "Suggested: {}, stars at {} and {}.",
                counted(*move_limit as usize, "move"),
                thousands(stars[0]),
                thousands(stars[1])
            ),
            None => "The hint loses most games even with no limit.".into(),
        };
        self.remark = Some(format!("Wins: {}. {advice}", measurement.rates()));
        self.offer = measurement.tuning;
    }

    pub(super) fn take_offer(&mut self) {
        let Some(tuning) = self.offer.take() else {
            self.remark = Some("Measure the level first, with m.".into());
            return;
        };
        self.edit(tuning.applied_to(self.level.draft.clone()));
        self.remark = Some("The limit and stars are set.".into());
    }
}
