//! Dates as forums print them, in Russian or English.

use jiff::Timestamp;
use jiff::civil::{Date, Time};
use jiff::tz::TimeZone;

const MONTHS: [&[&str]; 12] = [
    &["jan", "янв"],
    &["feb", "фев"],
    &["mar", "мар"],
    &["apr", "апр"],
    &["may", "мая", "май"],
    &["jun", "июн"],
    &["jul", "июл"],
    &["aug", "авг"],
    &["sep", "сен"],
    &["oct", "окт"],
    &["nov", "ноя"],
    &["dec", "дек"],
];

/// How one reader is shown times.
#[derive(Clone, Debug)]
pub struct Calendar {
    pub zone: TimeZone,
    /// Numeric dates are year-day-month or month-day-year.
    pub swapped: bool,
}

impl Calendar {
    pub fn new(zone: TimeZone) -> Self {
        Calendar { zone, swapped: false }
    }

    /// Reads an ISO timestamp, or a day and a time of day in either order. "Today" is as of `now`.
    pub fn read(&self, text: &str, now: Timestamp) -> Option<Timestamp> {
        if let Ok(exact) = text.trim().parse() {
            return Some(exact);
        }
        let text = text.to_lowercase();
        let tokens = text.split(|c: char| !c.is_alphanumeric() && c != ':').map(|token| token.trim_matches(':'));
        let (times, rest): (Vec<_>, Vec<_>) = tokens.partition(|token| token.contains(':'));
        let date = self.date(&rest, self.zone.to_datetime(now).date())?;
        self.zone.to_timestamp(date.to_datetime(time_of_day(times.first()?, &rest)?)).ok()
    }

    fn date(&self, tokens: &[&str], today: Date) -> Option<Date> {
        if tokens.iter().any(|token| matches!(*token, "today" | "сегодня")) {
            return Some(today);
        }
        if tokens.iter().any(|token| matches!(*token, "yesterday" | "вчера")) {
            return today.yesterday().ok();
        }
        let named =
            |token: &&str| (1..).zip(MONTHS).find(|(_, stems)| stems.iter().any(|stem| token.starts_with(stem)));
        let number = |token: &&str| token.trim_end_matches(char::is_alphabetic).parse::<i16>().ok();
        let numbers: Vec<_> = tokens.iter().filter_map(number).collect();
        let ordered = |month, day| if self.swapped && day <= 12 || month > 12 { (day, month) } else { (month, day) };
        let (year, (month, day)) = match (tokens.iter().find_map(named), &numbers[..]) {
            (Some((month, _)), &[year @ (1000..), day] | &[day, year]) => (year, (month, day)),
            (None, &[year @ (1000..), month, day] | &[day, month, year]) => (year, ordered(month, day)),
            _ => return None,
        };
        Date::new(if year < 100 { year + 2000 } else { year }, month.try_into().ok()?, day.try_into().ok()?).ok()
    }
}

fn time_of_day(token: &str, others: &[&str]) -> Option<Time> {
    let says = |half: &str| token.ends_with(half) || others.contains(&half);
    let mut parts = token.trim_end_matches(char::is_alphabetic).split(':').map(str::parse::<i8>);
    let (hour, minute, second) = (parts.next()?.ok()?, parts.next()?.ok()?, parts.next().unwrap_or(Ok(0)).ok()?);
    let hour = match (says("am"), says("pm")) {
        (true, _) => hour % 12,
        (_, true) => hour % 12 + 12,
        _ => hour,
    };
    Time::new(hour, minute, second, 0).ok()
}
