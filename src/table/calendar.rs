//! Which hours count towards a deadline.

use std::time::Duration;

use jiff::Timestamp;
use jiff::civil::{Date, Time, Weekday};
use jiff::tz::TimeZone;

#[derive(Clone, Debug)]
pub struct Calendar {
    pub zone: TimeZone,
    /// From and to; it may span midnight.
    pub quiet: Option<(Time, Time)>,
    pub weekdays_off: Vec<Weekday>,
    pub dates_off: Vec<Date>,
}

impl Default for Calendar {
    fn default() -> Self {
        Calendar { zone: TimeZone::UTC, quiet: None, weekdays_off: Vec::new(), dates_off: Vec::new() }
    }
}

impl Calendar {
    /// Bounds the walk over days when a forum's clock is absurd.
    const HORIZON_DAYS: usize = 3660;

    /// The moment at which `time` will have been counted since `from`.
    pub fn add(&self, from: Timestamp, time: Duration) -> Timestamp {
        if self.always_counts() {
            return later(from, time);
        }
        let mut left = time;
        for (start, end) in self.counted_spans(from) {
            match left.checked_sub(elapsed(start, end)) {
                Some(rest) if !rest.is_zero() => left = rest,
                _ => return later(start, left),
            }
        }
        Timestamp::MAX
    }

    /// How much of the time from `from` to `to` counts.
    pub fn between(&self, from: Timestamp, to: Timestamp) -> Duration {
        if self.always_counts() {
            return elapsed(from, to);
        }
        let spans = self.counted_spans(from).take_while(|&(start, _)| start < to);
        spans.map(|(start, end)| elapsed(start, end.min(to))).sum()
    }

    fn always_counts(&self) -> bool {
        self.quiet.is_none() && self.weekdays_off.is_empty() && self.dates_off.is_empty()
    }

    fn counted_spans(&self, from: Timestamp) -> impl Iterator<Item = (Timestamp, Timestamp)> {
        let days = std::iter::successors(Some(self.zone.to_datetime(from).date()), |day| day.tomorrow().ok());
        days.take(Self::HORIZON_DAYS)
            .filter(|day| !self.weekdays_off.contains(&day.weekday()) && !self.dates_off.contains(day))
            .flat_map(|day| self.spans_of(day).unwrap_or_default())
            .map(move |(start, end)| (start.max(from), end))
            .filter(|(start, end)| start < end)
    }

    fn spans_of(&self, day: Date) -> Option<Vec<(Timestamp, Timestamp)>> {
        let at = |day: Date, time| self.zone.to_timestamp(day.to_datetime(time)).ok();
        let (dawn, dusk) = (at(day, Time::MIN)?, at(day.tomorrow().ok()?, Time::MIN)?);
        Some(match self.quiet {
            None => vec![(dawn, dusk)],
            Some((from, to)) if from < to => vec![(dawn, at(day, from)?), (at(day, to)?, dusk)],
            Some((from, to)) => vec![(at(day, to)?, at(day, from)?)],
        })
    }
}

pub fn later(from: Timestamp, time: Duration) -> Timestamp {
    from.checked_add(time).unwrap_or(Timestamp::MAX)
}

/// Zero if `to` comes first.
pub fn elapsed(from: Timestamp, to: Timestamp) -> Duration {
    to.duration_since(from).try_into().unwrap_or_default()
}
