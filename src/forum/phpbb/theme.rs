//! What a page of the stock style, prosilver, says. Nothing here makes a request.

use jiff::Timestamp;
use scraper::ElementRef;

use crate::forum::html::dates::Calendar;
use crate::forum::html::{Prose, Selectors, Words, text_of};
use crate::forum::http::{Page, brief, query_number};
use crate::forum::pages::TopicPage;
use crate::forum::paging::SectionPage;
use crate::forum::{Listing, Result, Settings, remark};
use crate::post::{Member, Post, PostId};

const STOCK: &[(&str, &str)] = &[
    ("logout_link", "a[href*='mode=logout']:not(.content *, .signature *)"),
    ("logged_in_name", "#username_logged_in .username, #username_logged_in .username-coloured"),
    ("profile_link", "#username_logged_in a[href*=viewprofile]"),
    ("login_form", "form#login"),
    ("message_form", "form#postform"),
    ("confirm_form", "form#confirm"),
    ("errors", "form#postform p.error, form#login .error"),
    ("notice", "div#message p"),
    ("paging", ".action-bar .pagination ul"),
    ("paging_current", "li.active"),
    ("topic_closed", ".action-bar a[href*='mode=reply'] .fa-lock"),
    ("post", "div.post[id^=p]"),
    ("post_author", ".postprofile dt .username, .postprofile dt .username-coloured"),
    ("post_time", "p.author time"),
    ("post_body", "div.content"),
    ("post_queued", ".post-notice.unapproved"),
    ("post_deleted", ".post-notice.deleted"),
    ("quote", "blockquote"),
    ("not_words", "cite, .codebox, .inline-attachment, .spoiler, .spoilwrapper, .spoiler-wrap, .sp-wrap, .hidebox"),
    ("section", ".action-bar.bar-top"),
    ("topic_row", "ul.topics li.row"),
    ("topic_link", "a.topictitle"),
    ("topic_replies", "dd.posts"),
    ("topic_last_post", "dd.lastpost a[href*='#p']"),
    ("topic_pinned", ".sticky, .announce, .global-announce"),
    ("topic_absent", ":has(> dl[class*=moved])"),
    ("mailbox", "form#viewfolder"),
    ("mail_denied", "form#viewfolder p > strong"),
    ("mail_held", "a[href*='release=1']"),
    ("mail_row", "ul.pmlist li.row"),
    ("mail_link", "a.topictitle"),
    ("mail_member", "a.username, a.username-coloured"),
    ("mail_time", "p.author"),
    ("groups", "#cp-main"),
];

/// A row of a folder of private messages.
pub struct Envelope {
    pub id: u64,
    /// The other party: a guest if their account is gone.
    pub member: Member,
    pub subject: String,
    /// False if its author took it back.
    pub is_readable: bool,
}

#[derive(Clone, Copy)]
pub struct Paging {
    pub current: u64,
    pub last: u64,
    /// Rows to a page, which only links past the first page show.
    pub size: Option<u64>,
}

pub struct Theme {
    pub find: Selectors,
    calendar: Calendar,
}

impl Theme {
    pub fn new(settings: &Settings) -> Result<Self> {
        Ok(Theme { find: Selectors::new(STOCK, &settings.selectors)?, calendar: Calendar::new(settings.zone.clone()) })
    }

    pub fn shows(&self, name: &str, page: &Page) -> Result<bool> {
        Ok(self.find.first(name, page.html()?).is_some())
    }

    /// The text of the first element of a name, fit for an error.
    pub fn says(&self, name: &str, page: &Page) -> Result<Option<String>> {
        Ok(self.find.text(name, page.html()?).map(|text| brief(&text)))
    }

    pub fn visitor(&self, page: &Page) -> Result<Member> {
        let name = text_of(self.find.require("logged_in_name", page.html()?, page)?);
        let account = self.find.attr("profile_link", page.html()?, "href").and_then(|link| query_number(link, "u"));
        Ok(Member::new(account.ok_or_else(|| page.lacks("profile_link"))?, name))
    }

    pub fn paging(&self, page: &Page) -> Result<Paging> {
        let Some(links) = self.find.first("paging", page.html()?) else {
            // Taking a long topic for a single page would miss every new post.
            let has_more = page.html()?.descendent_elements().any(|it| matches!(it.attr("rel"), Some("next" | "prev")));
            return if has_more { Err(page.lacks("paging")) } else { Ok(Paging { current: 1, last: 1, size: None }) };
        };
        let number = |element| text_of(element).parse::<u64>().ok();
        let current = self.find.first("paging_current", links).and_then(number);
        let current = current.ok_or_else(|| page.lacks("paging_current"))?;
        let size = links.descendent_elements().find_map(|link| {
            query_number(link.attr("href")?, "start")?.checked_div(number(link)?.checked_sub(1)?).filter(|&it| it > 0)
        });
        let pages = links.descendent_elements().filter(|link| link.attr("href").is_some()).filter_map(number);
        Ok(Paging { current, last: pages.fold(current, u64::max), size })
    }

    pub fn topic(&self, page: &Page, now: Timestamp) -> Result<TopicPage> {
        let root = page.html()?;
        self.find.require("post", root, page)?;
        // An author sees their own queued posts, and a moderator the deleted ones too.
        let is_public = |post: &ElementRef<'_>| {
            self.find.first("post_queued", *post).is_none() && self.find.first("post_deleted", *post).is_none()
        };
        let posts = self.find.all("post", root).filter(is_public).map(|post| self.post(post, page, now));
        let Paging { current, last, .. } = self.paging(page)?;
        let has_queued = self.shows("post_queued", page)?;
        Ok(TopicPage { number: current, last, posts: posts.collect::<Result<_>>()?, has_queued })
    }

    fn post(&self, post: ElementRef<'_>, page: &Page, now: Timestamp) -> Result<Post> {
        let id = post.attr("id").and_then(|id| id.trim_start_matches(|c: char| !c.is_ascii_digit()).parse().ok());
        let id = id.ok_or_else(|| page.unreadable("a post has no id"))?;
        let time = self.find.require("post_time", post, page)?;
        let printed = time.attr("datetime").map_or_else(|| text_of(time), str::to_owned);
        // Older styles print "by NAME » TIME".
        let time = self.calendar.read(printed.rsplit('»').next().unwrap_or_default(), now);
        let time = time.ok_or_else(|| page.unreadable(&remark("unknown-time")))?;
        let author = self.find.require("post_author", post, page)?;
        Ok(self.words(post, page)?.into_post(id, self.author(author, post), time))
    }

    /// Where the account may not view profiles names have no link, but the post count still has one.
    fn author(&self, name: ElementRef<'_>, post: ElementRef<'_>) -> Member {
        let mut member = member(name);
        if member.is_guest() {
            let profile = name.ancestors().filter_map(ElementRef::wrap).take_while(|it| *it != post);
            let links = profile.filter(|it| it.value().name() == "dl").flat_map(|it| it.descendent_elements());
            let account = links.filter_map(|it| query_number(it.attr("href")?, "author_id")).find(|&id| id > 1);
            member.account = account.map(|id| id.to_string()).unwrap_or_default();
        }
        member
    }

    pub fn words(&self, within: ElementRef<'_>, page: &Page) -> Result<Words> {
        let prose = Prose {
            quote: &self.find["quote"],
            not_words: &self.find["not_words"],
            source,
            smiley: |image| image.attr("alt").filter(|_| image.classes().any(|class| class == "smilies")),
        };
        Ok(prose.read(self.find.require("post_body", within, page)?))
    }

    /// When a private message was sent, to the minute.
    pub fn sent_at(&self, page: &Page, now: Timestamp) -> Option<Timestamp> {
        let line = self.find.first("mail_time", page.html().ok()?)?;
        line.children().find_map(|node| self.calendar.read(node.value().as_text()?, now))
    }

    pub fn section(&self, page: &Page) -> Result<SectionPage> {
        let topic = |row| {
            let topic = self.find.require("topic_link", row, page)?.attr("href").and_then(|it| query_number(it, "t"));
            let post = self.find.require("topic_last_post", row, page)?.attr("href").and_then(post_in);
            let (topic, post) = topic.zip(post).ok_or_else(|| page.unreadable("a topic has no id"))?;
            let stamp = format!("{post} {}", self.find.text("topic_replies", row).unwrap_or_default());
            Ok((Listing { topic, stamp }, self.find["topic_pinned"].matches(&row)))
        };
        let root = page.html()?;
        self.find.require("section", root, page)?;
        let rows = self.find.all("topic_row", root).filter(|row| !self.find["topic_absent"].matches(row));
        let topics = rows.map(topic).collect::<Result<Vec<_>>>()?;
        let links_to_topic = |link: &str| link.contains("viewtopic.php") && query_number(link, "t").is_some();
        if topics.is_empty() && root.descendent_elements().filter_map(|it| it.attr("href")).any(links_to_topic) {
            self.find.require("topic_row", root, page)?;
        }
        let paging = self.paging(page)?;
        Ok(SectionPage { topics, is_last: paging.current >= paging.last })
    }

    pub fn envelopes(&self, page: &Page) -> Result<Vec<Envelope>> {
        let envelope = |row| {
            let link = self.find.require("mail_link", row, page)?;
            let address = link.attr("href").unwrap_or_default();
            Ok(Envelope {
                id: query_number(address, "p").ok_or_else(|| page.unreadable("a message has no id"))?,
                member: self.find.first("mail_member", row).map_or_else(|| Member::new("", ""), member),
                subject: text_of(link),
                is_readable: !address.contains("action=delete"),
            })
        };
        let mailbox = self.find.require("mailbox", page.html()?, page)?;
        if mailbox.descendent_elements().any(|it| it.attr("name") == Some("marked_msg_id[]")) {
            self.find.require("mail_row", mailbox, page)?;
        }
        self.find.all("mail_row", mailbox).map(envelope).collect()
    }
}

fn member(name: ElementRef<'_>) -> Member {
    let account = name.attr("href").and_then(|link| query_number(link, "u"));
    Member::new(account.map(|id| id.to_string()).unwrap_or_default(), text_of(name))
}

pub fn post_in(link: &str) -> Option<PostId> {
    query_number(link, "p").or_else(|| link.rsplit_once("#p")?.1.parse().ok())
}

/// The caption is "NAME wrote:", and the name is a link when the quote knows the account.
fn source(quote: ElementRef<'_>) -> (Option<String>, Option<PostId>) {
    let inner = quote.child_elements().flat_map(|child| child.child_elements());
    let Some(caption) = inner.take(1).find(|it| it.value().name() == "cite") else { return (None, None) };
    let first = caption.first_child().and_then(|node| match ElementRef::wrap(node) {
        Some(link) => Some(text_of(link)),
        None => Some(node.value().as_text()?.trim().rsplit_once(' ')?.0.to_owned()),
    });
    (first, caption.child_elements().find_map(|link| link.attr("data-post-id")?.parse().ok()))
}
