//! Paces the ticks, whatever the frame rate.

/// The seconds of delay that are made up for. Beyond that the game slows, rather than leap.
const MOST_OWED: f32 = 0.25;

/// Counts time in ticks.
#[derive(Default)]
pub struct Clock {
    /// The ticks that are due and have not begun.
    owed: f32,
    /// The ticks that have passed since the latest was shown.
    shown_for: f32,
}

impl Clock {
    /// A clock whose first tick is due at once.
    pub fn starting() -> Self {
        Self {
            owed: 1.0,
            shown_for: 1.0,
        }
    }

    /// Lets `seconds` pass at `rate` ticks a second.
    pub fn advance(&mut self, seconds: f32, rate: f32) {
        self.owed = (self.owed + seconds * rate).min(1.0 + (MOST_OWED * rate).max(0.5));
        self.settle(seconds, rate);
    }

    /// Lets the actors glide on while no tick comes due.
    pub fn settle(&mut self, seconds: f32, rate: f32) {
        self.shown_for += seconds * rate;
    }

    /// Whether a tick is due, which then counts as begun.
    pub fn take_tick(&mut self) -> bool {
        let is_due = self.owed >= 1.0;
        self.owed -= f32::from(is_due);
        is_due
    }

    /// Notes that a tick's result is on show: `promptly`, in the frame in which it came due, or later.
    pub fn show_tick(&mut self, promptly: bool) {
        self.shown_for = if promptly { self.owed } else { 0.0 };
    }

    /// How far the actors are through their latest step, from 0 to 1.
    pub fn phase(&self) -> f32 {
        self.shown_for.min(1.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ticks_in(clock: &mut Clock, seconds: f32) -> usize {
        clock.advance(seconds, 10.0);
        std::iter::repeat_with(|| clock.take_tick())
            .take_while(|&due| due)
            .count()
    }

    #[test]
    fn ten_ticks_a_second_at_any_frame_rate() {
        for frame_rate in [5, 7, 30, 60, 144, 1000] {
            let mut clock = Clock::default();
            let frames = 0..frame_rate * 20;
            let ticks: usize = frames
                .map(|_| ticks_in(&mut clock, 1.0 / frame_rate as f32))
                .sum();
            assert!((199..=200).contains(&ticks), "{ticks} at {frame_rate}");
        }
    }

    #[test]
    fn a_stall_is_not_made_up_for() {
        assert_eq!(ticks_in(&mut Clock::default(), 60.0), 3);
    }
}
