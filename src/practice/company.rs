//! The computer players of the practice forum. They reach the host only by posts and private
//! messages, and each decides from its own cards and the public record.

use fastrand::Rng;

use super::phrases::{PLAYERS, variants, ways_to_make};
use super::{Board, MemberId, Refusal};
use crate::post::TopicId;
use crate::rules::{Move, Outcome, Seat};
use crate::table::{Deed, Knowledge, Phase, Play, Summary, choose};
use crate::voice::Voice;

/// How often a player with a card to spare challenges without a good reason, as people do.
const HUNCH: f64 = 0.1;
const IDLE_TALK: f64 = 0.12;

pub struct Company {
    pub topic: TopicId,
    board: Board,
    voice: Voice,
    host: MemberId,
    /// The first one opens the lobby.
    members: [MemberId; PLAYERS.len()],
    /// A person without whom the game does not start.
    guest: Option<(MemberId, String)>,
    rng: Rng,
    /// Oldest first.
    said: Vec<String>,
    /// How many of the game's moves have had their table talk.
    moves_seen: usize,
    /// The length of the game's history at the last attempt to move.
    tried_at: Option<usize>,
}

type Done = Result<(), Refusal>;

impl Company {
    /// Registers the players, and opens a topic for them.
    pub fn gather(board: &Board, voice: Voice, host: MemberId, seed: u64) -> Result<Self, Refusal> {
        let members = PLAYERS.map(|id| board.add_member(&voice.say(id).string(), &Board::password()));
        let [title, welcome] = ["demo-title", "demo-welcome"].map(|id| voice.say(id).string());
        let topic = board.open_topic(Board::SECTION, members[0], &title, &welcome)?;
        let (board, rng, said) = (board.clone(), Rng::with_seed(seed), Vec::new());
        Ok(Company { topic, board, voice, host, members, guest: None, rng, said, moves_seen: 0, tried_at: None })
    }

    pub fn wait_for(&mut self, guest: MemberId, name: &str) {
        self.guest = Some((guest, name.to_owned()));
    }

    /// Writes whatever the players have to say now. The host must have read all that they wrote before.
    pub fn act(&mut self, table: &Summary, game: Option<&Play>) -> Done {
        for member in self.members {
            self.board.take_mail(member);
        }
        match game {
            Some(game) => {
                self.comment(game)?;
                if game.is_over() { Ok(()) } else { self.make_moves(table, game) }
            }
            None if table.phase == Phase::Lobby => self.fill_lobby(table),
            None => self.say(self.members[0], "demo-new-game"),
        }
    }

    fn fill_lobby(&mut self, table: &Summary) -> Done {
        (self.moves_seen, self.tried_at) = (0, None);
        let seat_of = |member: MemberId| table.seat_of(&member.to_string());
        let standing: Vec<MemberId> = self.members.into_iter().filter(|&member| seat_of(member).is_none()).collect();
        let awaited_guest = self.guest.clone().filter(|(guest, _)| seat_of(*guest).is_none());
        let opener =
            self.members.into_iter().find(|&member| seat_of(member).is_some() && seat_of(member) == table.opener);
        let joining = &standing[..standing.len().min(crate::rules::MAX_PLAYERS.saturating_sub(table.players.len()))];
        for &member in joining {
            self.say(member, "demo-join")?;
        }
        match (opener, awaited_guest) {
            (Some(opener), None) if joining.is_empty() => self.say(opener, "demo-start"),
            (Some(opener), Some((_, name))) if !joining.is_empty() => {
                self.post(opener, &self.voice.say("demo-invite").text("name", name).string())
            }
            _ => Ok(()),
        }
    }

    fn make_moves(&mut self, table: &Summary, game: &Play) -> Done {
        let awaited: Vec<(Seat, MemberId)> =
            game.view().awaited().into_iter().filter_map(|seat| Some((seat, self.member_at(game, seat)?))).collect();
        if awaited.is_empty() || table.paused {
            return Ok(());
        }
        // Someone who was not understood falls back on the words that the host suggests.
        let is_retry = self.tried_at.replace(game.history.len()) == Some(game.history.len());
        for (seat, member) in awaited {
            let Some(play) = self.decide(game, seat) else { continue };
            let ways = if is_retry { Vec::new() } else { ways_to_make(&self.voice, game, seat, &play) };
            let words = self.pick(ways).unwrap_or_else(|| self.voice.at(table).words(&play));
            match play {
                Move::Keep(_) => self.board.send_private(member, self.host, "", &words)?,
                _ => self.post(member, &words)?,
            }
            // The others have seen that the window is closed.
            if play != Move::Pass {
                break;
            }
        }
        Ok(())
    }

    fn decide(&mut self, game: &Play, seat: Seat) -> Option<Move> {
        let play = choose(&Knowledge::of(game, seat), &mut self.rng)?;
        let view = game.view();
        let can_afford_it = view.open_claim().is_some() && view.player(seat).cards > 1 && !view.is_aimed_at(seat);
        Some(if play == Move::Pass && can_afford_it && self.rng.f64() < HUNCH { Move::Challenge } else { play })
    }

    /// Table talk about the moves made since the last look.
    fn comment(&mut self, game: &Play) -> Done {
        let first = std::mem::replace(&mut self.moves_seen, game.history.len());
        for (index, record) in game.history.iter().enumerate().skip(first) {
            let accuser = index.checked_sub(1).filter(|_| record.deed == Deed::Move(Move::Concede));
            let mut remarks = Vec::from_iter(accuser.map(|index| (game.history[index].seat, "caught", 0.7)));
            remarks.extend(record.outcomes.iter().filter_map(|outcome| match *outcome {
                Outcome::Lost { seat, .. } if game.view().is_alive(seat) => Some((seat, "hurt", 0.3)),
                Outcome::Out { seat } => Some((seat, "out", 0.8)),
                Outcome::Won { seat } => Some((seat, "won", 1.0)),
                Outcome::TurnBegan { .. } => Some((record.seat, "idle", IDLE_TALK)),
                _ => None,
            }));
            for (seat, subject, chance) in remarks {
                if let Some(member) = self.member_at(game, seat).filter(|_| self.rng.f64() < chance) {
                    self.say(member, &format!("demo-talk-{subject}"))?;
                }
            }
        }
        Ok(())
    }

    fn member_at(&self, game: &Play, seat: Seat) -> Option<MemberId> {
        self.members.into_iter().find(|member| game.seat_of(&member.to_string()) == Some(seat))
    }

    fn say(&mut self, member: MemberId, id: &str) -> Done {
        let words = self.pick(variants(self.voice.say(id))).unwrap_or_default();
        self.post(member, &words)
    }

    fn post(&self, member: MemberId, words: &str) -> Done {
        self.board.post(self.topic, member, words).map(drop)
    }

    /// One that has not been used yet, or else the one used longest ago.
    fn pick(&mut self, mut ways: Vec<String>) -> Option<String> {
        self.rng.shuffle(&mut ways);
        let words = ways.into_iter().min_by_key(|words| self.said.iter().position(|said| said == words))?;
        self.said.retain(|said| *said != words);
        self.said.push(words.clone());
        Some(words)
    }
}
