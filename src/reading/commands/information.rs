//! Requests to be told something. They change nothing, but their words are common in talk.

use super::{Place, Reach};
use crate::reading::meaning::Meaning::*;
use crate::reading::meaning::{ACTIONS, Meanings, ROLES};
use crate::reading::text::Gap;
use crate::reading::{Command, Stage};

impl Place<'_> {
    pub(super) fn information(&self) -> Option<Command> {
        let clause = self.clause;
        let keys = MyCards | Options | Status | Manual | Rules | Standings;
        let is_spelt_out = clause.find(keys).is_some_and(|term| term.is_phrase);
        let asking = Tell | May | Demand | Game | Asks | HandOver | Play | Behold;
        let asking = if is_spelt_out || self.is_for_host() { asking | That | Aside | Link } else { asking };
        let asking = if clause.has(Asks | That) { asking | Have } else { asking };
        let is_short = self.post.strays <= 3 && !clause.has(Everyday);
        let is_requested =
            self.sentence.meanings.contains(Tell) || (clause.has(Demand) && self.sentence.meanings.contains(Please));
        // «Когда ты не знаешь, как играть?» asks a player.
        let is_short = is_short && (is_requested || !self.sentence.meanings.contains(You));
        let is_asked =
            self.is_for_host() || (is_short && (is_requested || (is_spelt_out && clause.gap() == Gap::Question)));
        let reach = |is_enough| if is_enough { Reach::Clause } else { Reach::Post };
        let requests = [
            (MyCards.into(), reach(is_short && !self.post.meanings.contains(Resign)), Command::MyCards),
            (Options.into(), reach(is_asked), Command::Options),
            (Status.into(), reach(is_asked), Command::Status),
            (Manual.into(), reach(is_asked), Command::Help),
            (Help.into(), Reach::Post, Command::Help),
            (Rules.into(), reach(is_asked), Command::Rules),
            (Standings.into(), reach(is_asked), Command::Standings),
        ];
        // «Мои карты ужасны» asks for nothing.
        let is_request = clause.has(Tell | May | Demand) || clause.gap() == Gap::Question;
        let found = requests.into_iter().find(|&(key, reach, _)| {
            self.says(key, asking, reach)
                && self.names(key)
                && (is_request || (clause.is_only(key | asking) && !clause.has(Is | Have)))
        });
        found.map(|request| request.2).or_else(|| self.asks_about_rules().then_some(Command::Rules))
    }

    /// Whether the word is the name of a request, rather than one word of a remark.
    fn names(&self, key: Meanings) -> bool {
        let clause = self.clause;
        let fillers = clause.terms.iter().filter(|term| term.is(Filler | Agree | For)).count();
        let asks = Tell | Demand | May | Please | Host | HandOver | Intend | That | Aside | Options | MyCards;
        // «Какой там статус?», unlike «статус про кого?».
        let asks = if clause.terms.last().is_some_and(|last| last.is(Asks)) { asks } else { asks | Asks };
        let is_exclaimed = clause.has(Asks) && clause.gap() != Gap::Question && self.post.clauses > 1;
        let Some(term) = clause.find(key) else { return false };
        (fillers == 0 || (fillers <= 2 && clause.terms.len() <= 6 && (clause.has(asks) || term.is_phrase)))
            && (!term.is(Instrumental) && !term.guessed || clause.terms.len() == 1)
            && !is_exclaimed
    }

    /// «Ведущий, кто блокирует кражу?» Put to the table, such a question is for the players to answer.
    fn asks_about_rules(&self) -> bool {
        let (clause, sentence) = (self.clause, self.sentence.meanings);
        let is_playing = matches!(self.situation.stage, Stage::Playing(_));
        let is_general = sentence.is_disjoint(Name | Me | My | Have | You | Past | Earlier | Or);
        is_playing
            && (self.is_for_host() || self.post.strays == 0 && sentence.contains(Tell))
            && clause.gap() == Gap::Question
            && is_general
            && !sentence.is_disjoint(Asks | Link)
            && !sentence.is_disjoint(ACTIONS | ROLES)
    }
}
