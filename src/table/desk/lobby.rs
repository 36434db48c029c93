//! From an empty topic to the deal.

use std::time::Duration;

use super::{Desk, Granted, Speaker};
use crate::language::Language;
use crate::post::Member;
use crate::rules::{MAX_PLAYERS, MIN_PLAYERS, Preset, Seat};
use crate::table::{Deadlines, Deal, Event, Notice, Occupant, Player, Reply, SignUp, Stage, Terms, Why};

impl<'a> Desk<'a> {
    /// Seats are taken in the thread, and only by members.
    fn member_in_thread(&self) -> Result<Speaker<'a>, Reply> {
        let speaker = self.speaker.filter(|speaker| speaker.post.is_some()).ok_or(Why::InThreadOnly)?;
        if speaker.member.is_guest() { Err(Why::Guest.into()) } else { Ok(speaker) }
    }

    fn sign_up(&self) -> Result<SignUp, Reply> {
        let Speaker { member, post, words, .. } = self.member_in_thread()?;
        Ok(SignUp { player: Player::person(member.clone()), post: post.unwrap_or_default(), words: words.to_owned() })
    }

    fn lobby(&self) -> Result<&[SignUp], Reply> {
        match &self.table.stage {
            Stage::Lobby { seats, .. } => Ok(seats),
            _ if self.table.live().is_some() => Err(Why::GameRunning.into()),
            _ => Err(Why::NoLobby.into()),
        }
    }

    pub(super) fn open_lobby(&mut self, preset: Option<Preset>, deadline: Option<Duration>) -> Granted {
        let mut terms = self.host.terms.clone();
        terms.rules = preset.map_or(terms.rules, Preset::rules);
        match deadline {
            Some(time) if !Deadlines::allows(time) => return Err(Why::BadDeadline.into()),
            Some(time) => terms.deadlines.set_all(time),
            None => {}
        }
        self.open(terms)
    }

    /// «ещё партию» keeps the last game's terms; during a game or a lobby it asks for a seat.
    pub(super) fn play_again(&mut self) -> Granted {
        match &self.table.seed {
            _ if self.table.is_active() => self.join(),
            Some(_) => self.open(self.table.terms.clone()),
            None => self.open_lobby(None, None),
        }
    }

    fn open(&mut self, terms: Terms) -> Granted {
        let own = self.sign_up()?;
        if self.table.is_active() {
            return Err(if self.table.live().is_some() { Why::GameRunning } else { Why::LobbyOpen }.into());
        }
        // The previous seed is mixed in because a forum may reuse an id within the same second.
        let previous = self.table.seed.as_ref().map(|seed| seed.commitment()).unwrap_or_default();
        let seed = self.host.secret.derive(format!("game {} {} {} {previous}", self.table.topic, own.post, self.now));
        let (by, commitment) = (own.player.member.clone(), seed.commitment());
        let mut first_in_line = self.table.waitlist.clone();
        first_in_line.retain(|sign_up| sign_up.player.member.account != by.account);
        self.record(Event::Opened { opener: by.account.clone(), terms: Box::new(terms), seed });
        self.announce(Notice::Opened { by, post: self.post(), commitment });
        for sign_up in first_in_line {
            self.seat(sign_up);
        }
        self.record(Event::Joined(own));
        Ok(())
    }

    fn seat(&mut self, sign_up: SignUp) {
        self.announce(Notice::Joined { player: sign_up.player.clone(), post: Some(sign_up.post) });
        self.record(Event::Joined(sign_up));
    }

    pub(super) fn join(&mut self) -> Granted {
        let own = self.sign_up()?;
        let is_own = |sign_up: &SignUp| sign_up.player.member.account == own.player.member.account;
        if self.table.live().is_some() {
            if !self.table.waitlist.iter().any(is_own) {
                // One seat stays free for whoever opens the next lobby.
                if self.table.waitlist.len() + 1 >= MAX_PLAYERS {
                    return Err(Why::WaitlistFull.into());
                }
                self.record(Event::WaitListed(own));
            }
            self.explain(Reply::WaitListed);
            return Ok(());
        }
        match self.lobby()? {
            seats if seats.iter().any(is_own) => return Err(Why::AlreadyIn.into()),
            seats if seats.len() >= MAX_PLAYERS => return Err(Why::LobbyFull.into()),
            _ => self.seat(own),
        }
        Ok(())
    }

    pub(super) fn leave(&mut self) -> Granted {
        let member = self.member_in_thread()?.member;
        let line = self.lobby().unwrap_or(&self.table.waitlist);
        if !line.iter().any(|sign_up| sign_up.player.member.account == member.account) {
            return Err(Why::NotSeated.into());
        }
        self.unseat(member);
        Ok(())
    }

    pub(super) fn lobby_member(&self, seat: Seat) -> Result<Member, Reply> {
        Ok(self.lobby()?.get(seat.0).ok_or(Why::PlayerOut)?.player.member.clone())
    }

    pub(super) fn unseat(&mut self, member: &Member) {
        self.record(Event::Left { account: member.account.clone() });
        self.announce(Notice::Left { name: member.name.clone(), post: self.post() });
        if self.lobby().is_ok_and(|seats| !seats.iter().any(|sign_up| sign_up.player.is_person())) {
            self.record(Event::LobbyClosed);
            self.announce(Notice::LobbyClosed);
        }
    }

    fn check_in_charge(&self) -> Granted {
        let speaker = self.member_in_thread()?;
        self.lobby()?;
        match &self.table.stage {
            Stage::Lobby { opener, .. } if speaker.moderator || *opener == speaker.member.account => Ok(()),
            _ => Err(Why::NotOpener.into()),
        }
    }

    pub(super) fn add_bots(&mut self, count: usize) -> Granted {
        self.check_in_charge()?;
        let free = MAX_PLAYERS.saturating_sub(self.lobby()?.len());
        if free == 0 {
            return Err(Why::LobbyFull.into());
        }
        let title = match self.host.language {
            Language::Ru => "Бот",
            Language::En => "Bot",
        };
        for _ in 0..count.clamp(1, free) {
            let seats = self.lobby()?;
            let mut names = (1..).map(|number| format!("{title} {number}"));
            let name = names.find(|name| seats.iter().all(|seat| seat.player.member.name != *name)).unwrap_or_default();
            // No forum gives an account that starts with a line break.
            let player = Player { member: Member::new(format!("\n{name}"), name), occupant: Occupant::Bot };
            self.seat(SignUp { player, ..self.sign_up()? });
        }
        Ok(())
    }

    pub(super) fn start(&mut self) -> Granted {
        self.check_in_charge()?;
        let mut mixed = self.lobby()?.to_vec();
        if mixed.len() < MIN_PLAYERS {
            return Err(Why::TooFew.into());
        }
        let players: Vec<Player> = mixed.iter().map(|sign_up| sign_up.player.clone()).collect();
        mixed.push(self.sign_up()?);
        let seed = self.table.seed.as_ref().ok_or(Why::NoLobby)?;
        let (key, commitment) = (seed.mixed_with(&mixed), seed.commitment());
        let starts = key.deal(self.table.terms.rules, players.len());
        self.stale_hands.extend((0..players.len()).map(Seat));
        let deal = Deal { mixed, players: key.shuffle("seat", players), starts, first: Seat(0), draws: Vec::new() };
        self.record(Event::Dealt(Box::new(deal)));
        self.announce(Notice::Dealt { commitment });
        Ok(())
    }
}
