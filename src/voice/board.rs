//! The foot of a ruling: everyone's coins and cards, and who must answer with which words.

use super::Scene;
use super::words::{joined, plain};
use crate::markup::{Block, Document, Line};
use crate::rules::{Action, ActionKind, MAX_PLAYERS, MIN_PLAYERS, Move, Seat, View, Wait, WaitKind};
use crate::table::Phase;

impl Scene<'_> {
    pub fn board(&self) -> Document {
        let tally = self.table.view.as_ref().map(|view| self.tally(view));
        let next = match (self.table.phase, self.table.live_view()) {
            (_, Some(view)) => self.prompt(view),
            (Phase::Lobby, _) => self.lobby(),
            (Phase::Empty, _) => {
                vec![self.voice.say("board-empty").text("words", self.voice.command("new-game")).line()]
            }
            (Phase::Won(seat), _) => vec![self.again("board-won").text("name", self.name(seat)).line()],
            _ => vec![self.again("board-cancelled").line()],
        };
        Document(tally.into_iter().chain([Block::Lines(next)]).collect())
    }

    /// Where the game stands, in a few words.
    pub fn state(&self) -> String {
        let voice = self.voice;
        let state = match (self.table.phase, self.table.live_view()) {
            (_, Some(view)) => {
                let names: Vec<String> = view.awaited().into_iter().map(|seat| self.name(seat)).collect();
                voice
                    .say("status-waiting")
                    .choice("wait", view.wait_kind().map_or("", WaitKind::name))
                    .text("names", names.join(", "))
            }
            (Phase::Won(seat), _) => voice.say("status-won").text("name", self.name(seat)),
            (Phase::Cancelled, _) => voice.say("status-cancelled"),
            _ => voice.say("status-lobby"),
        };
        if self.table.had_stand_in { voice.say("status-with-bots").text("state", state.string()) } else { state }
            .string()
    }

    fn again(&self, id: &str) -> super::Phrase<'_> {
        self.voice.say(id).text("words", self.voice.command("again"))
    }

    fn tally(&self, view: &View) -> Block {
        let voice = self.voice;
        let row = |seat: Seat| {
            let player = view.player(seat);
            let lost = if player.lost.is_empty() { "—".to_owned() } else { voice.roles(&player.lost) };
            [self.name(seat), player.coins.to_string(), player.cards.to_string(), lost].map(plain).to_vec()
        };
        let line = |seat: Seat| {
            let player = view.player(seat);
            let id = match (player.cards, player.lost.len()) {
                (0, _) => "board-player-out",
                (_, 0) => "board-player",
                _ => "board-player-hurt",
            };
            let phrase = voice.say(id).text("name", self.name(seat)).text("lost", voice.roles(&player.lost));
            phrase
                .text("coins", voice.count("coins", player.coins))
                .text("cards", voice.count("cards", player.cards))
                .line()
        };
        let head = ["player", "coins", "cards", "lost"].map(|column| voice.say(format!("column-{column}")).string());
        Block::Table {
            head: head.to_vec(),
            rows: view.seats().map(row).collect(),
            plain: view.seats().map(line).collect(),
        }
    }

    fn lobby(&self) -> Vec<Line> {
        let (voice, count) = (self.voice, self.table.players.len());
        let names = (0..count).map(|index| self.name(Seat(index))).collect::<Vec<_>>().join(", ");
        let mut lines = vec![
            voice.say("board-lobby").text("names", names).number("count", count).number("most", MAX_PLAYERS).line(),
        ];
        if count < MAX_PLAYERS {
            lines.push(
                voice
                    .say("board-join")
                    .text("join", voice.command("join"))
                    .text("bot", voice.command("add-bot"))
                    .line(),
            );
        }
        if let Some(opener) = self.table.opener.filter(|_| count >= MIN_PLAYERS) {
            lines.push(
                voice.say("board-start").spans("name", self.call(opener)).text("words", voice.command("start")).line(),
            );
        }
        lines.extend(self.deadline("board-lobby-due"));
        lines
    }

    fn deadline(&self, id: &str) -> Option<Line> {
        let without_hand = joined(self.table.without_hand.iter().map(|&seat| self.call(seat)), ", ");
        match self.table.due {
            _ if self.table.paused => Some(self.voice.say("board-paused").line()),
            Some(due) => Some(self.voice.say(id).text("time", self.voice.time(due)).line()),
            None => {
                (!without_hand.is_empty()).then(|| self.voice.say("board-held").spans("names", without_hand).line())
            }
        }
    }

    fn prompt(&self, view: &View) -> Vec<Line> {
        let voice = self.voice;
        let mut groups: Vec<(String, Vec<Line>)> = Vec::new();
        for seat in view.awaited() {
            let words = self.choices(view, seat);
            match groups.iter_mut().find(|(same, _)| *same == words) {
                Some((_, names)) => names.push(self.call(seat)),
                None => groups.push((words, vec![self.call(seat)])),
            }
        }
        let id = match view.wait {
            Wait::Action => "ask-action",
            Wait::Proof { .. } => "ask-proof",
            Wait::Discard { .. } => "ask-discard",
            Wait::Exchange => "ask-exchange",
            Wait::Reaction { .. } | Wait::Over { .. } => "ask-reaction",
        };
        let mut lines: Vec<Line> = self.at_stake(view).into_iter().collect();
        lines.extend(
            groups
                .into_iter()
                .map(|(words, names)| voice.say(id).spans("names", joined(names, ", ")).text("words", words).line()),
        );
        lines.extend(self.deadline("board-due"));
        let vacancy = |&seat: &Seat| {
            voice.say("board-vacant").text("name", self.name(seat)).text("words", voice.command("substitute")).line()
        };
        lines.extend(self.table.vacant.iter().map(vacancy));
        lines
    }

    /// What the open window is about, for those who did not read the ruling that opened it.
    pub fn at_stake(&self, view: &View) -> Option<Line> {
        let action = view.action.filter(|_| matches!(view.wait, Wait::Reaction { .. }))?;
        let (phrase, seat) = match view.block {
            Some(block) => (self.voice.about("board-open-block", block.role), block.seat),
            None => (self.voice.say("board-open-action").text("action", self.action_name(action)), view.actor),
        };
        Some(phrase.text("name", self.name(seat)).line())
    }

    /// The words that `seat` can type now, as one phrase.
    pub(super) fn choices(&self, view: &View, seat: Seat) -> String {
        let voice = self.voice;
        let words = match view.wait {
            Wait::Discard { .. } => vec![voice.command("lose-any")],
            Wait::Exchange => {
                return voice
                    .say("how-to-exchange")
                    .flag("inbox", voice.inbox)
                    .text("words", voice.command("option"))
                    .string();
            }
            Wait::Action => self
                .action_choices(view, seat)
                .iter()
                .map(|&action| voice.typed(&self.words(&Move::Act(action))))
                .collect(),
            _ => view.open_moves(seat).iter().map(|play| voice.typed(&self.words(play))).collect(),
        };
        voice.alternatives(words)
    }

    /// Each open kind of action once, with its target only if there is no choice of targets.
    pub(super) fn action_choices(&self, view: &View, seat: Seat) -> Vec<Action> {
        let open = view.actions(seat);
        let of_kind = |kind: ActionKind| match open.iter().filter(|action| action.kind == kind).collect::<Vec<_>>()[..]
        {
            [] => None,
            [&only] => Some(only),
            _ => Some(Action::new(kind)),
        };
        let mut choices: Vec<Action> = ActionKind::ALL.into_iter().filter_map(of_kind).collect();
        choices.sort_by_key(|action| (action.kind.rule().targeted, action.kind.rule().cost));
        choices
    }
}
