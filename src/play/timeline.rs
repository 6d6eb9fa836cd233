//! Animation as a list of scenes. The state is final before the first one is shown.

use std::collections::VecDeque;
use std::f32::consts::PI;
use std::time::Duration;

pub struct Timeline<S> {
    scenes: VecDeque<(Duration, S)>,
    /// Time spent in the first scene.
    elapsed: Duration,
}

impl<S> Default for Timeline<S> {
    fn default() -> Self {
        Self {
            scenes: VecDeque::new(),
            elapsed: Duration::ZERO,
        }
    }
}

impl<S> Timeline<S> {
    pub fn push(&mut self, milliseconds: u32, scene: S) {
        self.scenes
            .push_back((Duration::from_millis(milliseconds.max(1).into()), scene));
    }

    pub fn append(&mut self, mut later: Self) {
        if self.scenes.is_empty() {
            self.elapsed = Duration::ZERO;
        }
        self.scenes.append(&mut later.scenes);
    }

    pub fn length(&self) -> Duration {
        self.scenes.iter().map(|(length, _)| *length).sum()
    }

    /// Speeds all scenes up alike, if together they would take longer than this.
    pub fn limit_to(&mut self, milliseconds: u32) {
        let factor = (milliseconds as f32 / 1000.0 / self.length().as_secs_f32()).min(1.0);
        for (length, _) in &mut self.scenes {
            *length = length.mul_f32(factor);
        }
    }

    /// The scene to show, and how far along it is, from 0 to 1.
    pub fn now(&self) -> Option<(&S, f32)> {
        self.scenes
            .front()
            .map(|(length, scene)| (scene, self.elapsed.div_duration_f32(*length)))
    }

    pub fn advance(&mut self, time: Duration) {
        self.elapsed = self.elapsed.saturating_add(time);
        while let Some(&(length, _)) = self.scenes.front()
            && length <= self.elapsed
        {
            self.elapsed -= length;
            self.scenes.pop_front();
        }
    }
}

pub fn ease_in(progress: f32) -> f32 {
    progress * progress
}

pub fn ease_out(progress: f32) -> f32 {
    1.0 - ease_in(1.0 - progress)
}

/// Cosine easing.
pub fn ease_in_out(progress: f32) -> f32 {
    (1.0 - libm::cosf(progress * PI)) / 2.0
}

/// The whole number `progress` of the way from `from` to `to`.
pub fn lerp(from: i32, to: i32, progress: f32) -> i32 {
    from + ((to - from) as f32 * progress).round() as i32
}
