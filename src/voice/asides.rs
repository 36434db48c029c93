//! What the host says that comes from the daemon rather than from a table.

use super::words::mention;
use super::{Scene, Voice};
use crate::forum;
use crate::markup::{Block, Document, Span};
use crate::post::Post;

/// In characters: the most of someone's words that the host repeats.
const LONGEST_EXCERPT: usize = 300;

fn excerpt(words: &str) -> String {
    let words = words.replace("**", "");
    match words.char_indices().nth(LONGEST_EXCERPT) {
        Some((end, _)) => format!("{}…", &words[..end]),
        None => words,
    }
}

impl Voice {
    /// `id` says how the post has changed; `post` is as it was first seen.
    pub fn changed_post(&self, id: &str, post: &Post, url: Option<String>) -> Document {
        let line = self.say(id).spans("name", mention(&post.author)).text("words", excerpt(&post.words)).line();
        Document(vec![Block::Lines(vec![self.linked(line, url)])])
    }

    /// Each game is its topic's address and its players.
    pub fn which_game(&self, words: &str, games: &[(String, Vec<String>)]) -> Document {
        let option = |(index, (url, names)): (usize, &(String, Vec<String>))| {
            let link = Span::Link { text: self.say("link-topic").string(), url: url.clone() };
            self.say("question-game-option")
                .number("number", index + 1)
                .spans("link", vec![link])
                .text("names", names.join(", "))
                .line()
        };
        let question = self.say("question-which-game").text("words", excerpt(words)).line();
        Document(vec![Block::Lines(std::iter::once(question).chain(games.iter().enumerate().map(option)).collect())])
    }

    /// A forum's fault, for a moderator.
    pub fn fault(&self, error: &forum::Error) -> String {
        use forum::Error;
        let (id, detail) = match error {
            Error::Unreachable(cause) => ("unreachable", cause.clone()),
            Error::Unavailable(cause) => ("unavailable", cause.clone()),
            Error::RateLimited(wait) | Error::Flood(wait) => ("too-fast", self.period(*wait)),
            Error::Captcha(url) => ("captcha", url.clone()),
            Error::Missing => ("missing", String::new()),
            Error::Closed => ("closed", String::new()),
            Error::Refused(words) => ("refused", words.clone()),
            Error::Unreadable { url, cause } => ("unreadable", format!("{url}: {cause}")),
            Error::Login(words) | Error::Undeliverable(words) | Error::Settings(words) => {
                // The message around it has its own full stop.
                return self.translated(crate::markup::one_line(words).trim_end_matches('.'));
            }
        };
        self.say(format!("fault-{id}")).text("detail", self.translated(&detail)).string()
    }

    fn translated(&self, detail: &str) -> String {
        let held = forum::remarks().filter(|(_, english)| detail.contains(english));
        held.fold(detail.to_owned(), |text, (id, english)| text.replace(english, &self.say(id).string()))
    }
}

impl Scene<'_> {
    /// The board as it stands under the post that opened the game.
    pub fn scoreboard(&self) -> Document {
        Document(std::iter::once(Block::Lines(self.voice.say("scoreboard").lines())).chain(self.board().0).collect())
    }
}
