//! The small pieces that messages share: names, cards, times and lists.

use std::time::Duration;

use jiff::Timestamp;

use super::{Phrase, Scene, Voice};
use crate::markup::{Line, Span, one_line};
use crate::post::{Member, PostId};
use crate::rules::{Role, Seat};
use crate::table::{Occupant, Player};

pub fn plain(text: impl Into<String>) -> Line {
    vec![Span::Text(text.into())]
}

pub fn joined(items: impl IntoIterator<Item = Line>, separator: &str) -> Line {
    items.into_iter().collect::<Vec<_>>().join(&Span::Text(separator.to_owned()))
}

pub fn mention(member: &Member) -> Line {
    let name = one_line(&member.name);
    vec![if member.is_guest() { Span::Bold(name) } else { Span::Mention { name, account: member.account.clone() } }]
}

impl Voice {
    pub fn say(&self, id: impl Into<String>) -> Phrase<'_> {
        self.catalogue.phrase(id)
    }

    pub fn role(&self, role: Role) -> String {
        self.say(format!("role-{}", role.name())).string()
    }

    pub fn roles(&self, roles: &[Role]) -> String {
        roles.iter().map(|&role| self.role(role)).collect::<Vec<_>>().join(", ")
    }

    /// A message about a role, which gets it in every grammatical case.
    pub fn about(&self, id: impl Into<String>, role: Role) -> Phrase<'_> {
        let form = |case| self.say(format!("role-{}.{case}", role.name())).string();
        self.say(id)
            .text("role", self.role(role))
            .text("role-gen", form("gen"))
            .text("role-acc", form("acc"))
            .text("role-ins", form("ins"))
    }

    pub fn count(&self, id: &str, count: impl TryInto<i64>) -> String {
        self.say(id).number("count", count).string()
    }

    /// A stand-in is marked as such wherever its seat is named.
    pub fn player(&self, player: &Player) -> String {
        match player.occupant {
            Occupant::StandIn => self.say("stand-in-name").text("name", &player.member.name).string(),
            Occupant::Person | Occupant::Bot => one_line(&player.member.name),
        }
    }

    pub fn time(&self, moment: Timestamp) -> String {
        let local = self.zone.to_datetime(moment);
        let zone = match self.zone.to_offset(moment).seconds() {
            0 => "UTC".to_owned(),
            seconds if seconds % 3600 == 0 => format!("UTC{:+}", seconds / 3600),
            seconds => format!("UTC{:+}:{:02}", seconds / 3600, seconds.abs() % 3600 / 60),
        };
        let clock = local.strftime("%H:%M").to_string();
        self.say("moment")
            .number("day", local.day())
            .number("month", local.month())
            .text("clock", clock)
            .text("zone", zone)
            .string()
    }

    pub fn period(&self, time: Duration) -> String {
        let (seconds, day) = (time.as_secs(), 24 * 3600);
        match seconds {
            _ if seconds > day && seconds % day == 0 => self.count("days", seconds / day),
            _ if seconds >= 3600 && (seconds % 3600 == 0 || seconds > day) => self.count("hours", seconds / 3600),
            60.. => self.count("minutes", seconds / 60),
            _ => self.count("seconds", seconds),
        }
    }

    /// Words for a player to type, in quotation marks and long enough for this forum.
    pub fn typed(&self, words: &str) -> String {
        let is_short = words.chars().count() < self.shortest_post;
        self.say(if is_short { "typed-long" } else { "typed" }).text("words", words).string()
    }

    /// The words of a command, such as `join`, to type.
    pub fn command(&self, name: &str) -> String {
        self.typed(&self.say(format!("words-{name}")).string())
    }

    pub(super) fn linked(&self, mut line: Line, url: Option<String>) -> Line {
        line.extend(
            url.into_iter()
                .flat_map(|url| [Span::Text(" ".to_owned()), Span::Link { text: self.say("link-post").string(), url }]),
        );
        line
    }

    pub fn alternatives(&self, mut items: Vec<String>) -> String {
        match items.pop() {
            Some(last) if !items.is_empty() => {
                self.say("either").text("first", items.join(", ")).text("last", last).string()
            }
            last => last.unwrap_or_default(),
        }
    }
}

impl Scene<'_> {
    pub fn name(&self, seat: Seat) -> String {
        self.table.players.get(seat.0).map(|player| self.voice.player(player)).unwrap_or_default()
    }

    /// The name of someone who should take notice.
    pub(super) fn call(&self, seat: Seat) -> Line {
        match self.table.players.get(seat.0) {
            Some(player) if player.is_person() => mention(&player.member),
            _ => plain(self.name(seat)),
        }
    }

    /// Adds a link to the post that the line rests on.
    pub(super) fn citing(&self, line: Line, post: Option<PostId>) -> Line {
        self.voice.linked(line, post.and_then(|post| (self.link)(Some(post))))
    }
}
