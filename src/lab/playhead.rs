//! The moment on show, and how it moves.

/// The speeds on offer, in expansions a second; the last is instant.
const SPEEDS: [f64; 17] = [
    1.0,
    2.0,
    5.0,
    10.0,
    20.0,
    50.0,
    100.0,
    200.0,
    500.0,
    1e3,
    3e3,
    1e4,
    3e4,
    1e5,
    3e5,
    1e6,
    f64::INFINITY,
];
/// Until someone picks a speed, a search plays in at most this many seconds.
const DEFAULT_SECONDS: f64 = 12.0;

/// A position on a timeline, paused or playing.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Playhead {
    moment: usize,
    /// The part of that step on show, if not all of it.
    part: Option<usize>,
    end: usize,
    /// Where play stops, if before the end.
    breakpoint: Option<usize>,
    /// While playing, the share of the next step that has passed.
    playing: Option<f64>,
    chosen_speed: Option<usize>,
}

impl Playhead {
    /// The highest notch of [`Self::set_speed`], at which play is instant.
    pub const FASTEST: usize = SPEEDS.len() - 1;

    /// The number of expansions on show.
    pub fn moment(&self) -> usize {
        self.moment
    }

    /// The part of that step on show, if not all of it: 0 is its pop, and then each relaxation.
    pub fn part(&self) -> Option<usize> {
        self.part
    }

    /// The last moment.
    pub fn end(&self) -> usize {
        self.end
    }

    /// Whether time moves it.
    pub fn is_playing(&self) -> bool {
        self.playing.is_some()
    }

    /// While it plays, the share of the time to its next step that has passed.
    pub fn phase(&self) -> Option<f32> {
        self.playing.map(|share| share as f32)
    }

    /// Pauses at the end of a timeline of `end` steps.
    pub fn load(&mut self, end: usize) {
        self.end = end;
        self.seek(end);
    }

    /// Pauses at `moment`, or at the end if that comes first.
    pub fn seek(&mut self, moment: usize) {
        self.moment = moment.min(self.end);
        (self.part, self.playing, self.breakpoint) = (None, None, None);
    }

    /// Pauses within the step that leads to `moment`.
    pub(super) fn seek_part(&mut self, moment: usize, part: usize) {
        self.seek(moment);
        self.part = Some(part).filter(|_| self.moment > 0);
    }

    /// Plays up to `moment`: from the beginning, unless that lies ahead.
    pub(super) fn play_until(&mut self, moment: usize) {
        self.seek(if moment > self.moment { self.moment } else { 0 });
        (self.playing, self.breakpoint) = (Some(0.0), Some(moment.min(self.end)));
    }

    /// Pauses `steps` later, or earlier if that is negative.
    pub fn step(&mut self, steps: isize) {
        self.seek(self.moment.saturating_add_signed(steps));
    }

    /// Pauses, or plays: from the beginning if it stands at the end.
    pub fn toggle(&mut self) {
        (self.part, self.breakpoint) = (None, None);
        if self.playing.take().is_none() {
            // From a pause the next step is due at once.
            self.playing = Some(1.0);
            if self.moment == self.end {
                (self.moment, self.playing) = (0, Some(0.0));
            }
        }
    }

    /// Lets `seconds` pass.
    pub fn advance(&mut self, seconds: f64) {
        let Some(begun) = self.playing else { return };
        let steps = self
            .rate()
            .map_or(f64::INFINITY, |rate| begun + rate * seconds);
        let stop = self.breakpoint.unwrap_or(self.end);
        self.moment = self.moment.saturating_add(steps as usize).min(stop);
        self.playing = (self.moment < stop).then_some(steps.fract());
    }

    /// The speed's notch, from 0 to [`Self::FASTEST`].
    pub fn speed(&self) -> usize {
        let is_too_slow = |&speed: &f64| speed * DEFAULT_SECONDS < self.end as f64;
        let fitting = SPEEDS.partition_point(is_too_slow).min(Self::FASTEST - 1);
        self.chosen_speed.unwrap_or(fitting)
    }

    /// Picks a notch, which then holds for every timeline.
    pub fn set_speed(&mut self, notch: usize) {
        self.chosen_speed = Some(notch.min(Self::FASTEST));
    }

    /// Expansions a second; `None` is instant.
    pub fn rate(&self) -> Option<f64> {
        Some(SPEEDS[self.speed()]).filter(|rate| rate.is_finite())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn playing(end: usize, notch: usize) -> Playhead {
        let mut playhead = Playhead::default();
        playhead.load(end);
        playhead.set_speed(notch);
        playhead.toggle();
        playhead
    }

    #[test]
    fn the_slowest_speed_is_one_step_a_second_at_any_frame_rate() {
        for frames in [4, 32, 256] {
            let mut playhead = playing(100, 0);
            (0..frames * 3).for_each(|_| playhead.advance(1.0 / f64::from(frames)));
            assert_eq!(playhead.moment(), 3);
        }
    }

    #[test]
    fn the_fastest_is_instant_and_play_stops_at_the_end() {
        let mut playhead = playing(16_000_000, Playhead::FASTEST);
        playhead.advance(0.0);
        assert_eq!(playhead.moment(), 16_000_000);
        assert!(!playhead.is_playing());
    }

    #[test]
    fn stepping_pauses_and_stays_on_the_timeline() {
        let mut playhead = playing(5, 0);
        playhead.step(-1);
        assert_eq!((playhead.moment(), playhead.is_playing()), (0, false));
        playhead.step(9);
        assert_eq!(playhead.moment(), 5);
    }

    #[test]
    fn the_speed_suits_the_search_until_one_is_picked() {
        let mut playhead = Playhead::default();
        playhead.load(100);
        assert_eq!(playhead.rate(), Some(10.0));
        playhead.load(1_000_000);
        assert_eq!(playhead.rate(), Some(100_000.0));
        playhead.set_speed(1);
        playhead.load(7_000);
        assert_eq!(playhead.rate(), Some(2.0));
    }
}
