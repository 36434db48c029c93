//! Buttons that write a member's likely answers for them, to spare a newcomer the typing.

use maud::{Markup, html};

use super::layout::View;
use super::routes::{Outcome, Visit};
use super::{Board, MemberId};
use crate::post::TopicId;

#[derive(Clone, PartialEq, Eq)]
pub struct Hint {
    pub words: String,
    /// The recipient, if the words go in a private message and not in the thread.
    pub to: Option<MemberId>,
}

impl Board {
    pub fn set_hints(&self, member: MemberId, hints: Vec<Hint>) {
        self.state().members.entry(member).and_modify(|account| account.hints = hints);
    }

    /// Adds a link to the spectators' page to the menu.
    pub fn set_spectators_link(&self, url: &str) {
        self.state().spectators = Some(url.to_owned());
    }
}

impl View<'_> {
    pub fn hints(&self, member: MemberId, topic: TopicId) -> Markup {
        let hints = &self.state.members[&member].hints;
        let buttons = html! {
            div.hints role="group" aria-label=(self.labels.hints) {
                @for hint in hints { button name="words" value=(hint.words) { (hint.words) } }
            }
        };
        html! { div #hints.live { @if !hints.is_empty() { (self.form(&format!("hint.php?tid={topic}"), buttons)) } } }
    }
}

impl Visit<'_> {
    /// A button that is out of date, or pressed twice, writes nothing.
    pub fn take_hint(&mut self) -> Outcome {
        let (member, topic, words) = (self.account()?, self.number("tid")?, self.field("words"));
        if let Some(hint) = self.state.members[&member].hints.iter().find(|hint| hint.words == words).cloned() {
            self.state.members.entry(member).and_modify(|account| account.hints.clear());
            match hint.to {
                Some(to) => self.state.send(member, to, "", &words)?,
                None => _ = self.state.post(topic, member, &words)?,
            }
        }
        self.to_last_post(topic)
    }
}
