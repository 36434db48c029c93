//! What a page says. Nothing here makes a request.

use jiff::Timestamp;
use scraper::ElementRef;

use crate::forum::html::{Prose, Selectors, text_of};
use crate::forum::http::{Page, brief};
use crate::forum::{Result, Settings};
use crate::post::{Member, Post};

const STOCK: &[(&str, &str)] = &[
    ("logout_link", "nav a[href$='/auth/logout']"),
    ("logged_in_name", "nav .btn-group > a[href*='/user/']"),
    ("login_form", "input[name=password]"),
    ("message_form", "textarea[name=content], textarea[name=message]"),
    ("token", "input[name=csrf_token]"),
    ("errors", ".invalid-feedback, #flashed-messages .alert-danger"),
    ("page_links", ".pagination .page-link"),
    ("post", "div.post-row"),
    ("author", ".author-name"),
    ("post_time", ".post-meta time[datetime]"),
    ("post_body", "div.post-content"),
    ("quote", "blockquote"),
    ("not_words", ".post-signature, .spoiler, .alert, .highlight, .footnotes"),
    ("topic_row", "div.forum-row"),
    ("topic_link", ".topic-name a"),
    ("topic_posts", ".topic-stats"),
    ("topic_last_post", ".topic-last-post a"),
    ("topic_last_author", ".topic-last-post .topic-author"),
    // The lock's icon hides the star, so a closed topic may be a pinned one.
    ("topic_pinned", ".topic-starred-read, .topic-starred-unread, .topic-locked"),
    ("mail_row", ".conversation-row"),
    ("mail_unread", ".unread"),
    ("mail_link", ".conversation-subject a"),
    ("mail_members", ".conversation-meta a"),
    ("mail_time", ".conversation-meta time[datetime], .message-header time[datetime]"),
    ("mail_body", ".message-content"),
];

pub struct Theme {
    pub find: Selectors,
}

/// A row of a section.
pub struct TopicRow {
    /// To the topic, or to its first unread post.
    pub link: String,
    pub title: String,
    pub stamp: String,
    pub is_pinned: bool,
}

/// A row of a list of conversations.
pub struct Conversation {
    pub id: u64,
    pub subject: String,
    pub recipient: String,
    /// Of its latest message.
    pub time: Timestamp,
    pub is_unread: bool,
}

impl Theme {
    pub fn new(settings: &Settings) -> Result<Self> {
        Ok(Theme { find: Selectors::new(STOCK, &settings.selectors)? })
    }

    /// Whom the page was shown to, unless to a guest.
    pub fn visitor(&self, page: &Page) -> Result<Option<Member>> {
        let root = page.html()?;
        let name = self.find.first("logout_link", root).and_then(|_| self.find.text("logged_in_name", root));
        Ok(name.map(|name| Member::new(name.clone(), name)))
    }

    pub fn complaint(&self, page: &Page) -> Result<Option<String>> {
        let complaints: Vec<_> = self.find.all("errors", page.html()?).map(text_of).collect();
        Ok(Some(brief(&complaints.join(" "))).filter(|text| !text.is_empty()))
    }

    pub fn last_page(&self, page: &Page) -> Result<u64> {
        let numbers = self.find.all("page_links", page.html()?).filter_map(|link| text_of(link).parse().ok());
        numbers.max().ok_or_else(|| page.lacks("page_links"))
    }

    pub fn posts(&self, page: &Page) -> Result<Vec<Post>> {
        self.rows("post", page)?.into_iter().map(|row| self.post(row, "post_time", "post_body", page)).collect()
    }

    pub fn messages(&self, page: &Page) -> Result<Vec<Post>> {
        self.rows("mail_row", page)?.into_iter().map(|row| self.post(row, "mail_time", "mail_body", page)).collect()
    }

    fn post(&self, row: ElementRef<'_>, time: &str, body: &str, page: &Page) -> Result<Post> {
        let id = row.attr("id").and_then(|id| id.trim_start_matches(char::is_alphabetic).parse().ok());
        let author = self.find.require("author", row, page)?;
        let has_account = author.descendent_elements().any(|element| element.attr("href").is_some());
        let name = text_of(author);
        let prose = Prose {
            quote: &self.find["quote"],
            not_words: &self.find["not_words"],
            source: |_| (None, None),
            smiley: |_| None,
        };
        Ok(prose.read(self.find.require(body, row, page)?).into_post(
            id.ok_or_else(|| page.unreadable("a post has no id"))?,
            Member::new(if has_account { name.clone() } else { String::new() }, name),
            self.time(time, row, page)?,
        ))
    }

    pub fn topics(&self, page: &Page) -> Result<Vec<TopicRow>> {
        let topic = |row| {
            let link = self.find.require("topic_link", row, page)?;
            let count = text_of(self.find.require("topic_posts", row, page)?);
            let last = self.find.attr("topic_last_post", row, "href").unwrap_or_default();
            Ok(TopicRow {
                link: link.attr("href").unwrap_or_default().to_owned(),
                title: text_of(link),
                stamp: format!("{count} {last} {}", self.find.text("topic_last_author", row).unwrap_or_default()),
                is_pinned: self.find.first("topic_pinned", row).is_some(),
            })
        };
        self.rows("topic_row", page)?.into_iter().filter(has_link).map(topic).collect()
    }

    pub fn conversations(&self, page: &Page) -> Result<Vec<Conversation>> {
        let conversation = |row| {
            let link = self.find.require("mail_link", row, page)?;
            let id = link.attr("href").and_then(|link| id_after("conversations", link));
            Ok(Conversation {
                id: id.ok_or_else(|| page.unreadable("a conversation has no id"))?,
                subject: text_of(link),
                recipient: self.find.all("mail_members", row).last().map(text_of).unwrap_or_default(),
                time: self.time("mail_time", row, page)?,
                is_unread: self.find["mail_unread"].matches(&row),
            })
        };
        self.rows("mail_row", page)?.into_iter().filter(has_link).map(conversation).collect()
    }

    fn rows<'a>(&self, name: &str, page: &'a Page) -> Result<Vec<ElementRef<'a>>> {
        self.find.require(name, page.html()?, page)?;
        Ok(self.find.all(name, page.html()?).collect())
    }

    fn time(&self, name: &str, row: ElementRef<'_>, page: &Page) -> Result<Timestamp> {
        let time = self.find.require(name, row, page)?.attr("datetime").and_then(|time| time.parse().ok());
        time.ok_or_else(|| page.unreadable("a time is in an unknown format"))
    }
}

/// An id that does not exist gets a bare page with status 200, never translated or themed.
pub fn is_missing(page: &Page) -> bool {
    page.text.len() < 300 && page.text.contains("<p>Could not load forum data</p>")
}

/// An empty list has one row that says so.
fn has_link(row: &ElementRef<'_>) -> bool {
    row.descendent_elements().any(|element| element.attr("href").is_some())
}

/// The id in `/topic/12` or `/topic/12-slug`, where `kind` is "topic".
pub fn id_after(kind: &str, link: &str) -> Option<u64> {
    let rest = link.split('?').next()?.rsplit_once(&format!("/{kind}/"))?.1;
    rest.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()
}
