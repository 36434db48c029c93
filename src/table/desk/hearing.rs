//! Reading a post or a private message, and handing each thing it asks for to its place.

use std::time::Duration;

use super::{Desk, Granted, LONGEST_POST, REPLIES_PER_BURST, Speaker};
use crate::post::Marker;
use crate::reading::{self, Command, Doubt, Intent, Question, Reading, Situation};
use crate::rules::{Move, Refusal, Seat, Wait};
use crate::table::calendar::elapsed;
use crate::table::{Cause, Deed, Event, Host, Play, Reply, Said, Stage, Table, Why};

/// The same words again within this time may be a double post.
const ECHO: Duration = Duration::from_mins(10);

impl Table {
    /// Calls `look` with the situation in which `said` would be read.
    pub fn with_situation<T>(&self, said: &Said<'_>, look: impl FnOnce(&Situation<'_>) -> T) -> T {
        let account = &said.post.author.account;
        let (stage, names, author): (_, Vec<String>, _) = match (&self.stage, self.live()) {
            (_, Some(play)) => (reading::Stage::Playing(play.view()), play.names(), play.seat_of(account)),
            (Stage::Lobby { seats, .. }, _) => {
                let members = || seats.iter().map(|sign_up| &sign_up.player.member);
                let position = members().position(|member| member.account == *account);
                (reading::Stage::Lobby, members().map(|member| member.name.clone()).collect(), position.map(Seat))
            }
            _ if self.seed.is_some() => (reading::Stage::Finished, Vec::new(), None),
            _ => (reading::Stage::Empty, Vec::new(), None),
        };
        let mut situation = Situation::new(stage, &names);
        (situation.author, situation.moderator, situation.private) = (author, said.moderator, said.private);
        situation.question = self.question_to(account);
        if let Some(play) = self.live() {
            situation.quoted = said.quoted.iter().find_map(|quoted| play.seat_of(&quoted.account));
            situation.vacancy = !play.open_seats().is_empty();
            situation.away = play.seat_kept_for(account).is_some();
            if let Some(seat) = author {
                let chair = &play.chairs[seat.0];
                situation.away = chair.away_until.is_some() || chair.offered_until.is_some();
                situation.queued = play.queued.is_some_and(|queued| queued.seat == seat);
                // In the thread the hand matters only to a player who is about to turn up a card.
                let gives_up_card = match play.view().wait {
                    Wait::Discard { seat: loser } => loser == seat,
                    Wait::Proof { claim, .. } => claim.seat == seat,
                    _ => false,
                };
                if said.private || gives_up_card {
                    situation.hand = play.game.hand(seat);
                }
            }
        }
        look(&situation)
    }

    pub fn read(&self, host: &Host, said: &Said<'_>) -> Reading {
        self.with_situation(said, |situation| {
            let reading = host.reader.read(&said.post.words, situation);
            let is_loss = |intent: &Intent| matches!(intent, Intent::Move(Move::Lose(_)));
            let turns_up_card = matches!(&reading, Reading::Clear(intents) if intents.iter().any(is_loss));
            if said.private || situation.hand.is_empty() || turns_up_card {
                return reading;
            }
            // Even a question asked or left unasked in the thread would say something of the hand.
            host.reader.read(&said.post.words, &Situation { hand: &[], ..*situation })
        })
    }
}

impl<'a> Desk<'a> {
    pub(super) fn hear(&mut self, said: &Said<'a>) {
        let (post, member) = (said.post, &said.post.author);
        let moderator = said.moderator && !member.is_guest();
        self.speaker =
            Some(Speaker { member, post: (!said.private).then_some(post.id), words: &post.words, moderator });
        self.members = said.members;
        self.notice_rename();
        let seat = self.own_seat();
        // Another host's rulings name moves too, and answering them would never end.
        if seat.is_none() && !moderator && Marker::all_in(&post.words).next().is_some() {
            return;
        }
        if post.words.len() > LONGEST_POST && post.words.chars().count() > LONGEST_POST {
            if seat.is_some() {
                self.conclude(Err(Why::TooLong.into()));
            }
            return;
        }
        let question = self.table.question_to(&member.account).cloned();
        let resigning =
            question.as_ref().is_some_and(|question| question.options == [Intent::Command(Command::Resign)]);
        let reading = self.table.read(self.host, said);
        // A stray «да» days later must not cost a seat, so only the very next post confirms.
        if question.is_some() && (resigning || matches!(reading, Reading::Clear(_))) {
            self.record(Event::Asked { account: member.account.clone(), question: None });
        }
        match reading {
            Reading::Talk => {}
            Reading::Unclear(question) => self.ask(question),
            Reading::Clear(intents) => self.carry_out(&intents, said, resigning),
        }
    }

    fn notice_rename(&mut self) {
        let Some(speaker) = self.speaker.filter(|speaker| !speaker.member.is_guest()) else { return };
        let known = match &self.table.stage {
            Stage::Lobby { seats, .. } => seats
                .iter()
                .map(|sign_up| &sign_up.player.member)
                .find(|member| member.account == speaker.member.account),
            Stage::Game(play) => self.own_seat().map(|seat| &play.player(seat).member),
            Stage::Empty => None,
        };
        if known.is_some_and(|member| member.name != speaker.member.name) {
            self.record(Event::Renamed(speaker.member.clone()));
        }
    }

    fn ask(&mut self, mut question: Question) {
        let Some(speaker) = self.speaker else { return };
        let seat = self.own_seat();
        let is_about_moves = question.options.iter().all(|intent| matches!(intent, Intent::Move(_)));
        if speaker.member.is_guest() || (seat.is_none() && !speaker.moderator && is_about_moves) {
            return;
        }
        let names_cards = |intent: &Intent| matches!(intent, Intent::Move(Move::Lose(_) | Move::Keep(_)));
        if !self.is_private() && question.options.iter().any(names_cards) {
            // These options may come from the hand, and the thread must not see them.
            question = Question { doubt: Doubt::WhichCard, options: Vec::new() };
        }
        self.record(Event::Asked { account: speaker.member.account.clone(), question: Some(question.clone()) });
        self.conclude(Err(Reply::Question { seat, question }));
    }

    fn carry_out(&mut self, intents: &[Intent], said: &Said<'_>, resigning: bool) {
        for (index, intent) in intents.iter().enumerate() {
            let granted = match intent {
                Intent::Move(play) => match self.own_seat() {
                    Some(seat) => self.check_timely(play, said).and_then(|()| self.spoken_move(seat, play, said)),
                    None if self.live().is_ok_and(|game| game.seat_kept_for(&said.post.author.account).is_some()) => {
                        Err(Why::StandInPlays.into())
                    }
                    None => return,
                },
                Intent::Power(power) if self.speaker.is_some_and(|speaker| speaker.moderator) => self.use_power(power),
                Intent::Power(_) => return,
                _ if self.recent_replies() >= REPLIES_PER_BURST => Err(Why::TooFast.into()),
                Intent::Order(order) => self.take_order(*order),
                Intent::Command(Command::Resign) if resigning => self.living_seat().and_then(|seat| self.resign(seat)),
                Intent::Command(command) => self.obey(command),
            };
            // A later step that the first has made needless, such as naming a last card, is no fault.
            let is_moot = |reply: &Reply| {
                use Refusal::{AlreadyPassed, GameOver, NotAsked, Out, WrongKind};
                let is_moot = matches!(
                    reply,
                    Reply::Illegal { refusal: GameOver | Out | NotAsked | WrongKind | AlreadyPassed, .. }
                );
                is_moot && !matches!(intent, Intent::Move(Move::Act(_)))
            };
            match granted {
                Err(reply) if index > 0 && is_moot(&reply) => {}
                Err(reply) if matches!(intent, Intent::Move(_)) => return self.conclude(Err(reply)),
                granted => self.conclude(granted),
            }
        }
    }

    fn spoken_move(&mut self, seat: Seat, play: &Move, said: &Said<'_>) -> Granted {
        match (play, said.private) {
            // Granting or refusing this in the thread would both tell what is in the deck.
            (Move::Keep(_), false) => Err(Why::InPrivateOnly.into()),
            (Move::Keep(_), true) => self.make_move(seat, play, Cause::Player),
            (_, true) => Err(Why::InThreadOnly.into()),
            (&Move::Act(action), false) if self.may_queue(seat) => {
                let is_echo = |&(post, time): &_| elapsed(time, self.now) < ECHO && self.is_latest_turn(post);
                if said.repeats.iter().any(is_echo) { Err(Why::Repeated.into()) } else { self.queue(seat, action) }
            }
            (_, false) => self.make_move(seat, play, Cause::Player),
        }
    }

    /// Whether `post` declared this turn's action or the one before.
    fn is_latest_turn(&self, post: u64) -> bool {
        let history = self.table.live().map_or(&[][..], |play| &play.history);
        let actions = history.iter().rev().filter(|record| matches!(record.deed, Deed::Move(Move::Act(_))));
        actions.take(2).any(|record| record.post == Some(post))
    }

    /// Refuses a move that was written for an earlier moment of the game.
    fn check_timely(&self, play: &Move, said: &Said<'_>) -> Granted {
        let (game, wait) = (self.live()?, self.table.wait);
        if said.behind && said.post.time < wait.at {
            return Err(Why::Late.into());
        }
        // The first copy of a double post opened this wait, and nobody has been told of it yet.
        let opened_wait = |&(post, _): &_| {
            game.history
                .iter()
                .any(|record| record.post == Some(post) && record.at == wait.at && record.wait < wait.number)
        };
        if self.table.awaits_ruling() && said.repeats.iter().any(opened_wait) && *play == Move::Pass {
            return Err(Why::Repeated.into());
        }
        let is_reaction = matches!(play, Move::Challenge | Move::Pass | Move::Block(_));
        if is_reaction && matches!(game.view().wait, Wait::Reaction { .. }) && self.quotes_the_past(game, said) {
            return Err(Why::Late.into());
        }
        Ok(())
    }

    fn quotes_the_past(&self, play: &Play, said: &Said<'_>) -> bool {
        let mut declarations =
            play.history.iter().rev().filter(|record| matches!(record.deed, Deed::Move(Move::Act(_) | Move::Block(_))));
        let Some(open) = declarations.next() else { return false };
        let (mut current, mut settled) = (false, false);
        for quoted in &said.quoted {
            let is_earlier = quoted.time < open.at || (open.cause == Cause::Player && Some(quoted.post) < open.post);
            current |= Some(quoted.post) == open.post || (quoted.by_host && !is_earlier);
            settled |=
                (quoted.by_host && is_earlier) || declarations.clone().any(|record| record.post == Some(quoted.post));
        }
        // A quote that was cut or retyped can still name the author of another claim.
        let names_other = |name: &str| {
            name != play.name(open.seat) && declarations.clone().any(|record| play.name(record.seat) == name)
        };
        let unresolved = said.quoted.is_empty()
            && said.post.quotes.iter().filter_map(|quote| quote.author.as_deref()).any(names_other);
        (settled && !current) || unresolved
    }
}
