//! The `[game]` table: rules, deadlines and the hours that count.

use jiff::civil::{Date, Time, Weekday};

use super::Config;
use super::section::{Parsed, Section};
use crate::rules::Preset;
use crate::table::Deadlines;

const KEYS: [&str; 7] = ["rules", "deadline", "deadlines", "missed_turns", "reveal", "quiet_hours", "days_off"];

enum DayOff {
    Weekly(Weekday),
    Once(Date),
}

pub(super) fn read(top: &Section<'_>, config: &mut Config) -> Parsed<()> {
    let (terms, calendar) = (&mut config.terms, &mut config.calendar);
    let game = top.section("game", &[&KEYS[..], &terms.rules.flags().map(|(name, _)| name)].concat())?;
    let presets = [Preset::Forum, Preset::Official].map(|preset| (preset.name(), preset));
    terms.rules = game.one_of("rules", &presets)?.unwrap_or_default().rules();
    for (name, flag) in terms.rules.flags().into_iter().chain([("reveal", &mut terms.reveal)]) {
        *flag = game.flag(name)?.unwrap_or(*flag);
    }
    terms.missed_turns =
        game.parsed("missed_turns", "config-number", |text| text.parse().ok())?.unwrap_or(terms.missed_turns);

    if let Some(time) = game.parsed("deadline", "config-period", Deadlines::period)? {
        terms.deadlines.set_all(time);
    }
    let Deadlines { action, reaction, proof, discard, exchange, lobby, substitute, absence } = &mut terms.deadlines;
    let names = ["action", "reaction", "proof", "discard", "exchange", "lobby", "substitute", "absence"];
    let deadlines = game.section("deadlines", &names)?;
    for (name, time) in names.into_iter().zip([action, reaction, proof, discard, exchange, lobby, substitute, absence])
    {
        *time = deadlines.parsed(name, "config-period", Deadlines::period)?.unwrap_or(*time);
    }

    calendar.quiet = game.parsed("quiet_hours", "config-quiet", quiet_hours)?;
    for day in game.list("days_off", "config-day", day_off)? {
        match day {
            DayOff::Weekly(weekday) if calendar.weekdays_off.contains(&weekday) => {}
            DayOff::Weekly(weekday) => calendar.weekdays_off.push(weekday),
            DayOff::Once(date) => calendar.dates_off.push(date),
        }
    }
    if calendar.weekdays_off.len() == 7 { Err(game.fault("days_off", "config-no-days", "")) } else { Ok(()) }
}

fn quiet_hours(text: &str) -> Option<(Time, Time)> {
    let time = |text: &str| {
        let (hour, minute) = text.trim().split_once([':', '.']).unwrap_or((text.trim(), "0"));
        Time::new(if hour == "24" { 0 } else { hour.parse().ok()? }, minute.parse().ok()?, 0, 0).ok()
    };
    let (from, to) = text.split_once(['-', '–', '—'])?;
    Some((time(from)?, time(to)?)).filter(|(from, to)| from != to)
}

fn day_off(text: &str) -> Option<DayOff> {
    const NAMES: [[&str; 3]; 7] = [
        ["monday", "понедельник", "пн"],
        ["tuesday", "вторник", "вт"],
        ["wednesday", "среда", "ср"],
        ["thursday", "четверг", "чт"],
        ["friday", "пятница", "пт"],
        ["saturday", "суббота", "сб"],
        ["sunday", "воскресенье", "вс"],
    ];
    let text = text.to_lowercase();
    match NAMES.iter().position(|names| names.contains(&text.as_str()) || names[0][..3] == text) {
        Some(index) => Weekday::from_monday_zero_offset(index as i8).ok().map(DayOff::Weekly),
        None => text.parse().ok().map(DayOff::Once),
    }
}
