//! Posts and private messages as they were first seen.

use jiff::Timestamp;
use rusqlite::{Row, params};

use super::{NO_TOPIC, Result, Store, json, signed, time, to_json, unsigned};
use crate::post::{Member, Post, PostId, TopicId};
use crate::table::Verdict;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Judged {
    Talk,
    Question,
    Refused,
    Command,
    Move,
    /// It was there before the host came, or is from someone whom the host ignores.
    Skipped,
    /// The host's own.
    Own,
}

impl Judged {
    const NAMES: [(Judged, &str); 7] = [
        (Judged::Talk, "talk"),
        (Judged::Question, "question"),
        (Judged::Refused, "refused"),
        (Judged::Command, "command"),
        (Judged::Move, "move"),
        (Judged::Skipped, "skipped"),
        (Judged::Own, "own"),
    ];

    fn name(self) -> &'static str {
        Self::NAMES[self as usize].1
    }
}

impl From<&Verdict> for Judged {
    fn from(verdict: &Verdict) -> Self {
        match verdict {
            Verdict::Talk => Judged::Talk,
            Verdict::Unclear => Judged::Question,
            Verdict::Refused => Judged::Refused,
            Verdict::Command => Judged::Command,
            Verdict::Moves(_) => Judged::Move,
        }
    }
}

#[derive(Clone, Debug)]
pub struct SeenPost {
    pub key: i64,
    pub topic: TopicId,
    pub post: Post,
    pub later_words: Option<String>,
    pub judged: Judged,
    pub pointed_out: bool,
    pub deleted: bool,
}

impl SeenPost {
    pub fn is(&self, post: &Post) -> bool {
        (self.post.id, &self.post.author.account, self.post.time) == (post.id, &post.author.account, post.time)
    }

    pub fn latest_words(&self) -> &str {
        self.later_words.as_deref().unwrap_or(&self.post.words)
    }
}

fn seen(row: &Row<'_>) -> Result<SeenPost> {
    let author = Member { account: row.get("account")?, name: row.get("name")? };
    let post = Post {
        id: unsigned(row, "id")?,
        author,
        time: time(row, "time")?,
        words: row.get("words")?,
        quotes: json(row, "quotes")?,
    };
    let verdict: String = row.get("verdict")?;
    Ok(SeenPost {
        key: row.get("seen")?,
        topic: unsigned(row, "topic")?,
        post,
        later_words: row.get("later_words")?,
        judged: Judged::NAMES.into_iter().find(|(_, name)| *name == verdict).map_or(Judged::Talk, |(judged, _)| judged),
        pointed_out: row.get("pointed_out")?,
        deleted: row.get("deleted")?,
    })
}

impl Store {
    pub fn add_post(&self, topic: TopicId, post: &Post, judged: Judged) -> Result<()> {
        let sql = "INSERT OR IGNORE INTO posts (topic, id, account, time, name, words, quotes, verdict) VALUES (?, ?, ?, ?, ?, ?, ?, ?)";
        let Post { id, author, time, words, quotes } = post;
        let values = params![
            signed(topic),
            signed(*id),
            author.account,
            time.to_string(),
            author.name,
            words,
            to_json(quotes),
            judged.name()
        ];
        self.run(sql, values).map(drop)
    }

    /// Saves what has been learnt about the post since. Its first words never change.
    pub fn update_post(&self, seen: &SeenPost) -> Result<()> {
        let sql = "UPDATE posts SET later_words = ?, verdict = ?, pointed_out = ?, deleted = ? WHERE seen = ?";
        self.run(sql, params![seen.later_words, seen.judged.name(), seen.pointed_out, seen.deleted, seen.key]).map(drop)
    }

    /// In thread order, deleted ones included.
    pub fn posts_between(&self, topic: TopicId, first: PostId, last: PostId) -> Result<Vec<SeenPost>> {
        let sql = "SELECT * FROM posts WHERE topic = ? AND id BETWEEN ? AND ? ORDER BY id, seen";
        self.all(sql, [signed(topic), signed(first), last.try_into().unwrap_or(i64::MAX)], seen)
    }

    /// The id and time of the topic's first stored post.
    pub fn oldest_post(&self, topic: TopicId) -> Result<Option<(PostId, Timestamp)>> {
        let sql = "SELECT id, time FROM posts WHERE topic = ? ORDER BY id LIMIT 1";
        self.first(sql, [signed(topic)], |row| Ok((unsigned(row, "id")?, time(row, "time")?)))
    }

    /// The name under which a member last wrote.
    pub fn latest_name(&self, account: &str) -> Result<Option<String>> {
        let sql = "SELECT name FROM posts WHERE ?1 != '' AND account = ?1 ORDER BY seen DESC LIMIT 1";
        self.first(sql, [account], |row| Ok(row.get("name")?))
    }

    /// Newest first.
    pub fn recent_posts(&self, topic: TopicId, count: u32) -> Result<Vec<Post>> {
        let sql = "SELECT * FROM posts WHERE topic = ? AND NOT deleted ORDER BY id DESC LIMIT ?";
        self.all(sql, params![signed(topic), count], |row| Ok(seen(row)?.post))
    }

    /// Every member who has posted in the topic, under their latest name.
    pub fn authors(&self, topic: TopicId) -> Result<Vec<Member>> {
        let sql = "SELECT account, name, max(seen) FROM posts WHERE topic = ? AND account != '' AND verdict != 'own' GROUP BY account";
        self.all(sql, [signed(topic)], |row| Ok(Member { account: row.get("account")?, name: row.get("name")? }))
    }

    /// The latest public posts that drew a question, oldest first.
    pub fn questioned_posts(&self, count: u32) -> Result<Vec<SeenPost>> {
        let sql = "SELECT * FROM (SELECT * FROM posts WHERE topic != ? AND verdict = 'question' ORDER BY seen DESC LIMIT ?) ORDER BY seen";
        self.all(sql, params![signed(NO_TOPIC), count], seen)
    }
}
