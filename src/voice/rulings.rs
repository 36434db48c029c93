//! A step's notices as the body of a ruling.

use super::Scene;
use super::words::{mention, plain};
use crate::markup::{Block, Document, Line, Span};
use crate::rules::{Move, Outcome, Seat, View, WaitKind};
use crate::table::{Cause, Notice, Recap, Reply, Story, Used};

/// The most bluffs that a closing post lists.
const BLUFFS_TOLD: usize = 12;

pub struct Ruling {
    pub body: Document,
    /// Whether the board goes under it. It is added when the ruling is sent, so that its deadline is true.
    pub with_board: bool,
    /// It opens a lobby, so its post becomes the scoreboard.
    pub opens_game: bool,
}

impl Scene<'_> {
    pub fn ruling(&self, notices: &[Notice]) -> Option<Ruling> {
        let (mut blocks, mut lines) = (Vec::new(), Vec::<Line>::new());
        let mut latest_move = None;
        for run in notices.chunk_by(|a, b| {
            silent_pass(a).is_some_and(|(_, cause)| silent_pass(b).is_some_and(|(_, other)| other == cause))
        }) {
            match &run[0] {
                Notice::Moved { cause, .. } if run.len() > 1 => lines.push(self.passes(run, *cause)),
                Notice::Outcome(outcome) => match (self.outcome(outcome, latest_move.take()), lines.last_mut()) {
                    (Some(told), Some(line)) if !matches!(outcome, Outcome::Won { .. }) => {
                        line.extend(plain(" ").into_iter().chain(told))
                    }
                    (told, _) => lines.extend(told),
                },
                Notice::Reply { to, post, reply } => {
                    let mut answer = self.reply(reply);
                    if let Some(Block::Lines(answer)) = answer.first_mut()
                        && let Some(first) = answer.first_mut()
                    {
                        let addressed =
                            to.iter().flat_map(|to| mention(to).into_iter().chain([Span::Text(": ".to_owned())]));
                        *first = self.citing(addressed.chain(first.drain(..)).collect(), *post);
                    }
                    blocks.push(Block::Lines(std::mem::take(&mut lines)));
                    blocks.extend(answer);
                }
                Notice::Ended { recap, seed } => {
                    blocks.push(Block::Lines(std::mem::take(&mut lines)));
                    blocks.extend(recap.as_ref().map(|recap| Block::Lines(self.recap(recap))));
                    lines.push(self.voice.say("ended-seed").text("seed", seed).line());
                }
                notice => {
                    latest_move = if let Notice::Moved { play, .. } = notice { Some(play) } else { None };
                    lines.extend(self.notice(notice));
                }
            }
        }
        blocks.push(Block::Lines(lines));
        blocks.retain(|block| !block.lines().is_empty());
        let changes_table = |notice: &Notice| !matches!(notice, Notice::Reply { reply, .. } if *reply != Reply::Status);
        (!notices.is_empty()).then(|| Ruling {
            body: Document(blocks),
            with_board: notices.iter().any(changes_table),
            opens_game: notices.iter().any(|notice| matches!(notice, Notice::Opened { .. })),
        })
    }

    fn passes(&self, run: &[Notice], cause: Cause) -> Line {
        let names: Vec<String> = run.iter().filter_map(silent_pass).map(|(seat, _)| self.name(seat)).collect();
        self.deed(&names.join(", "), &Move::Pass, None, cause)
    }

    fn notice(&self, notice: &Notice) -> Vec<Line> {
        let voice = self.voice;
        let about = |id: &str, seat: &Seat| voice.say(id).spans("name", self.call(*seat));
        let (line, post) = match notice {
            Notice::Opened { by, post, commitment } => {
                let opened = self.citing(voice.say("opened").text("name", &by.name).line(), *post);
                return vec![opened, self.terms(), voice.say("commitment").text("hash", commitment).line()];
            }
            Notice::Dealt { commitment } => {
                let dealt = voice.say("dealt").flag("email", voice.email).text("words", voice.command("help"));
                return vec![dealt.line(), voice.say("commitment").text("hash", commitment).line()];
            }
            Notice::Joined { player, post } => (voice.say("joined").text("name", voice.player(player)).line(), *post),
            Notice::Left { name, post } => (voice.say("left").text("name", name).line(), *post),
            Notice::LobbyExpired => (voice.say("lobby-expired").line(), None),
            Notice::LobbyClosed => (voice.say("lobby-closed").line(), None),
            Notice::Moved { seat, play, claim, cause, post } => {
                (self.deed(&self.name(*seat), play, *claim, *cause), *post)
            }
            Notice::Resigned { seat, cause, post } => (self.resignation(&self.name(*seat), *cause), *post),
            Notice::Queued { seat, action, post } => (
                voice.say("queued").text("name", self.name(*seat)).text("action", self.action_name(*action)).line(),
                *post,
            ),
            Notice::QueueLapsed { seat, action } => {
                (about("queue-lapsed", seat).text("action", self.action_name(*action)).line(), None)
            }
            Notice::Reminder => (self.reminder(), None),
            Notice::Extended { seat, time } => {
                (about("extended", seat).text("period", voice.period(*time)).line(), None)
            }
            Notice::Away { seat, until } => (about("away", seat).text("time", voice.time(*until)).line(), None),
            Notice::Back { seat } => (about("back", seat).line(), None),
            Notice::Offered { seat, until } => (
                about("offered", seat).text("time", voice.time(*until)).text("words", voice.command("back")).line(),
                None,
            ),
            Notice::Substituted { old, new } => {
                let id = if new.is_person() { "substituted" } else { "stand-in-seated" };
                (voice.say(id).text("old", old).spans("name", mention(&new.member)).line(), None)
            }
            Notice::HandHeld { seat } => (
                about("hand-held", seat).flag("email", voice.email).text("words", voice.command("my-cards")).line(),
                None,
            ),
            Notice::HandDelivered { seat } => (about("hand-delivered", seat).line(), None),
            Notice::Power { by, post, used } => (self.power(by.as_deref(), used), *post),
            Notice::Outcome(_) | Notice::Reply { .. } | Notice::Ended { .. } => return Vec::new(),
        };
        vec![self.citing(line, post)]
    }

    pub fn terms(&self) -> Line {
        let terms = &self.table.terms;
        let preset = terms.rules.preset().map_or("house", |preset| preset.name());
        self.voice
            .say("terms")
            .choice("preset", preset)
            .text("period", self.voice.period(terms.deadlines.action))
            .line()
    }

    fn reminder(&self) -> Line {
        let wait = self.table.live_view().and_then(View::wait_kind).map_or("lobby", WaitKind::name);
        self.voice.say("reminder").choice("wait", wait).line()
    }

    fn power(&self, by: Option<&str>, used: &Used) -> Line {
        let voice = self.voice;
        let phrase = match used {
            Used::Pause => voice.say("power-pause"),
            Used::Resume => voice.say("power-resume"),
            Used::Extend(time) => voice.say("power-extend").text("period", voice.period(*time)),
            Used::Replace(name) => voice.say("power-replace").text("name", name),
            Used::Remove(name) => voice.say("power-remove").text("name", name),
            Used::MoveFor(name) => voice.say("power-move-for").text("name", name),
            Used::Cancel => voice.say("power-cancel"),
            Used::Undo(seat, play) => {
                voice.say("power-undo").text("name", self.name(*seat)).text("words", self.words(play))
            }
        };
        let title = voice.say("moderator").string();
        let named =
            by.filter(|name| *name != title).map(|name| voice.say("moderator-named").text("name", name).string());
        phrase.text("moderator", named.unwrap_or(title)).line()
    }

    /// Who bluffed and when, the boldest bluff and the worst accusation.
    pub fn recap(&self, recap: &Recap) -> Vec<Line> {
        let voice = self.voice;
        let about = |id: &str, story: &Story| {
            voice.about(id, story.role).text("name", self.name(story.seat)).number("turn", story.turn)
        };
        let mut lines = vec![voice.say(if recap.bluffs.is_empty() { "recap-honest" } else { "recap-title" }).line()];
        let told = recap.bluffs.iter().take(BLUFFS_TOLD);
        lines.extend(
            told.map(|story| self.citing(about("recap-bluff", story).flag("caught", story.caught).line(), story.post)),
        );
        if recap.bluffs.len() > BLUFFS_TOLD {
            lines.push(voice.say("recap-more").number("count", recap.bluffs.len() - BLUFFS_TOLD).line());
        }
        lines.extend(recap.boldest.map(|story| about("recap-boldest", &story).line()));
        lines.extend(
            recap
                .worst_accusation
                .map(|(story, accused)| about("recap-worst", &story).text("accused", self.name(accused)).line()),
        );
        lines
    }
}

/// A pass that no post stands behind, so that several can share a line.
fn silent_pass(notice: &Notice) -> Option<(Seat, Cause)> {
    match notice {
        Notice::Moved { seat, play: Move::Pass, cause, post: None, .. } => Some((*seat, *cause)),
        _ => None,
    }
}
