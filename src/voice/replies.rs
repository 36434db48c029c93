//! Answers to one member: refusals, questions, help and the rules.

use super::Scene;
use super::words::plain;
use crate::markup::{Block, Line};
use crate::reading::{Doubt, Question};
use crate::rules::{Action, Move, Refusal, Seat, View, Wait};
use crate::standings::Standing;
use crate::table::{LONGEST_POST, Reply, Why};

/// The most players that «рейтинг» lists.
const STANDINGS_TOLD: usize = 15;

impl Scene<'_> {
    pub fn reply(&self, reply: &Reply) -> Vec<Block> {
        let voice = self.voice;
        let lines = match reply {
            Reply::Refused(why) => self.refusal(*why),
            Reply::Illegal { seat, refusal } => self.illegal(*seat, *refusal),
            Reply::Question { seat, question } => self.question(*seat, question),
            Reply::ConfirmResignation => voice.say("confirm-resignation").text("words", voice.command("yes")).lines(),
            Reply::Withdrawn => voice.say("withdrawn").lines(),
            Reply::Status => voice.say("status").lines(),
            Reply::Help => return self.help(),
            Reply::Rules => self.rules(),
            Reply::Options(seat) => self.options(*seat),
            Reply::Standings => return self.standings(&(self.standings)()),
            Reply::SentInPrivate => voice.say("sent-in-private").flag("email", voice.email).lines(),
            Reply::WaitListed => voice.say("wait-listed").lines(),
            Reply::AbsenceTooLong { left } => voice.say("absence-too-long").text("period", voice.period(*left)).lines(),
            Reply::OrderTaken(order) => voice.say("order-taken").text("order", self.order(*order)).lines(),
            Reply::OrderLapsed(order) => voice.say("order-lapsed").text("order", self.order(*order)).lines(),
            Reply::OrderNamesOtherCard(role) => voice.about("order-not-held", *role).lines(),
            Reply::OrdersCancelled => voice.say("orders-cancelled").lines(),
            Reply::Orders(orders) if orders.is_empty() => voice.say("orders-none").lines(),
            Reply::Orders(orders) => {
                let title = voice
                    .say("orders-list")
                    .text("all", voice.command("cancel-orders"))
                    .text("one", voice.command("cancel-order"));
                title.lines().into_iter().chain(numbered(orders.iter().map(|&order| self.order(order)))).collect()
            }
        };
        vec![Block::Lines(lines)]
    }

    fn refusal(&self, why: Why) -> Vec<Line> {
        let key = serde_json::to_value(why).unwrap_or_default();
        let command = match why {
            Why::NoGame | Why::NoLobby => "new-game",
            Why::TooFew => "add-bot",
            Why::InPrivateOnly => "option",
            Why::NoSuchOrder | Why::TooManyOrders => "my-orders",
            Why::StandInPlays => "back",
            Why::TargetMustAnswer => "pass",
            Why::UnknownMember => "substitute",
            _ => "join",
        };
        let phrase = self.voice.say(format!("refused-{}", key.as_str().unwrap_or_default()));
        phrase
            .text("words", self.voice.command(command))
            .flag("inbox", self.voice.inbox)
            .number("most", LONGEST_POST)
            .lines()
    }

    fn illegal(&self, seat: Seat, refusal: Refusal) -> Vec<Line> {
        let voice = self.voice;
        let phrase = match refusal {
            Refusal::GameOver => voice.say("illegal-game-over"),
            Refusal::Out => voice.say("illegal-out"),
            Refusal::NotAsked => voice.say("illegal-not-asked").text("words", voice.command("order-turn")),
            Refusal::AlreadyPassed => voice.say("illegal-already-passed"),
            Refusal::WrongKind => voice.say("illegal-wrong-kind"),
            Refusal::MustCoup => voice.say("illegal-must-coup"),
            Refusal::TooPoor { needs } => voice.say("illegal-too-poor").number("count", needs),
            Refusal::NoTarget => voice.say("illegal-no-target"),
            Refusal::SelfTarget => voice.say("illegal-self-target"),
            Refusal::TargetOut => voice.say("illegal-target-out"),
            Refusal::NothingClaimed => voice.say("illegal-nothing-claimed"),
            Refusal::AlreadyProven => voice.say("illegal-already-proven"),
            Refusal::Unblockable => voice.say("illegal-unblockable"),
            Refusal::OnlyTargetBlocks => voice.say("illegal-only-target-blocks"),
            Refusal::WrongBlocker { .. } => voice.say("illegal-wrong-blocker"),
            Refusal::NotHeld { role }
                if self
                    .table
                    .live_view()
                    .is_some_and(|view| matches!(view.wait, Wait::Proof { claim, .. } if claim.role == role)) =>
            {
                let concede = voice.say("you-can").text("words", voice.command("concede")).line();
                return vec![voice.about("illegal-not-held", role).line(), concede];
            }
            Refusal::NotHeld { role } => voice.about("illegal-not-held", role),
            Refusal::WrongCount { needs } => voice.say("illegal-wrong-count").number("count", needs),
            Refusal::NotOffered { role } => voice.about("illegal-not-offered", role),
        };
        phrase.lines().into_iter().chain(self.what_now(Some(seat))).collect()
    }

    /// The words open to `seat`, or else whom the table waits for.
    fn what_now(&self, seat: Option<Seat>) -> Option<Line> {
        let view = self.table.live_view()?;
        Some(match seat.filter(|seat| view.awaited().contains(seat)) {
            Some(seat) => self.voice.say("you-can").text("words", self.choices(view, seat)).line(),
            None => {
                let names: Vec<String> = view.awaited().into_iter().map(|seat| self.name(seat)).collect();
                self.voice.say("waiting-for").text("names", names.join(", ")).line()
            }
        })
    }

    fn question(&self, seat: Option<Seat>, question: &Question) -> Vec<Line> {
        let voice = self.voice;
        let options: Vec<String> = question.options.iter().map(|intent| self.option(intent)).collect();
        let id = match question.doubt {
            Doubt::NeedsBold => return voice.say("question-needs-bold").lines(),
            Doubt::WhichOrder => {
                let examples = ["order-pass", "order-show", "order-turn"].map(|name| voice.command(name));
                return voice
                    .say("question-which-order")
                    .text("words", examples.join(", "))
                    .text("help", voice.command("help"))
                    .lines();
            }
            Doubt::WhichMove | Doubt::Confirm => "question-which-move",
            Doubt::WhichTarget => "question-which-target",
            Doubt::WhichBlocker => "question-which-blocker",
            Doubt::WhichCard => "question-which-card",
            Doubt::BelieveOrBlock => "question-believe-or-block",
        };
        match &options[..] {
            [] => voice.say(id).lines().into_iter().chain(self.what_now(seat)).collect(),
            [only] => voice.say("question-confirm").text("option", only).text("words", voice.command("yes")).lines(),
            _ => voice
                .say(id)
                .lines()
                .into_iter()
                .chain(numbered(options.iter().map(|words| voice.typed(words))))
                .collect(),
        }
    }

    fn help(&self) -> Vec<Block> {
        let voice = self.voice;
        let list = |id: &str, commands: &[&str]| {
            let words: Vec<String> = commands.iter().map(|name| voice.command(name)).collect();
            voice.say(id).text("words", words.join(", ")).line()
        };
        let lines = vec![
            voice.say("help").line(),
            list("help-lobby", &["new-game", "join", "leave", "add-bot", "start"]),
            list("help-info", &["status", "options", "rules", "my-cards", "standings"]),
            list("help-orders", &["order-pass", "order-show", "order-turn", "my-orders", "cancel-orders"]),
            list("help-time", &["extension", "away", "resign"]),
        ];
        vec![Block::Lines(lines)]
    }

    fn rules(&self) -> Vec<Line> {
        let rules = self.table.terms.rules;
        let phrase = self
            .voice
            .say("rules")
            .flag("assassin-pays", rules.blocked_assassin_pays)
            .flag("draws-two", rules.exchange_draws_two);
        let phrase = phrase.flag("late-block", rules.block_after_challenge).flag("handicap", rules.duel_handicap);
        std::iter::once(self.terms()).chain(phrase.lines()).collect()
    }

    fn options(&self, seat: Option<Seat>) -> Vec<Line> {
        let voice = self.voice;
        let Some(view) = self.table.live_view() else {
            return self.board().0.last().map(|block| block.lines().to_vec()).unwrap_or_default();
        };
        match seat.filter(|&seat| view.is_alive(seat)) {
            Some(seat) if view.wait == Wait::Action && view.actor == seat => self.explained_actions(view, seat),
            Some(seat) if view.awaited().contains(&seat) => self.what_now(Some(seat)).into_iter().collect(),
            Some(_) => self
                .what_now(None)
                .into_iter()
                .chain(voice.say("options-wait").text("words", voice.command("order-pass")).lines())
                .collect(),
            None => voice.say("options-watch").text("words", voice.command("join")).lines(),
        }
    }

    fn explained_actions(&self, view: &View, seat: Seat) -> Vec<Line> {
        let voice = self.voice;
        let explained = |action: Action| {
            let words = voice.typed(&self.words(&Move::Act(action)));
            voice.say(format!("effect-{}", action.kind.name())).text("words", words).line()
        };
        voice
            .say("options-turn")
            .lines()
            .into_iter()
            .chain(self.action_choices(view, seat).into_iter().map(explained))
            .collect()
    }

    fn standings(&self, standings: &[Standing]) -> Vec<Block> {
        let voice = self.voice;
        if standings.is_empty() {
            return vec![Block::Lines(voice.say("standings-none").lines())];
        }
        let top = || standings.iter().take(STANDINGS_TOLD);
        let line = |(index, row): (usize, &Standing)| {
            let phrase = voice
                .say("standings-row")
                .number("place", index + 1)
                .text("name", &row.name)
                .number("rating", row.rating);
            phrase
                .number("games", row.games)
                .number("wins", row.wins)
                .number("caught", row.caught)
                .number("got-away", row.got_away)
                .line()
        };
        let rows = top().map(|row| row.cells().map(plain).to_vec()).collect();
        let head = Standing::COLUMNS.map(|column| voice.say(format!("column-{column}")).string()).to_vec();
        vec![
            Block::Lines(voice.say("standings-title").lines()),
            Block::Table { head, rows, plain: top().enumerate().map(line).collect() },
        ]
    }
}

fn numbered(items: impl Iterator<Item = String>) -> impl Iterator<Item = Line> {
    items.enumerate().map(|(index, item)| plain(format!("{}) {item}", index + 1)))
}
