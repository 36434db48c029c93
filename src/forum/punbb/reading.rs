//! Reading a topic: from its feed, and from its pages when more is new than a feed holds.

use std::collections::BTreeMap;
use std::time::Duration;

use jiff::Timestamp;
use jiff::tz::{Offset, TimeZone};

use super::extract::ShownPost;
use super::{PunBb, feed};
use crate::forum::html::dates::Calendar;
use crate::forum::http::Page;
use crate::forum::position::Position;
use crate::forum::{Error, Result, Since, Window, remark, remark_on};
use crate::post::{Post, TopicId};

/// The usual size and the largest that the engines allow.
const FEED_SIZES: [usize; 2] = [20, 50];
const CROWDED: &str = "crowded";
/// A profile's zone can change, as it does by hand for summer time.
const CALENDAR_LIFE: Duration = Duration::from_secs(3600);

impl PunBb {
    /// The position's hint is set while the usual feed would be cut within the newest second.
    pub(super) fn window(&mut self, topic: TopicId, since: Since<'_>) -> Result<Window> {
        let mut from = Position::of(since)?;
        let mut newest = Vec::new();
        for size in FEED_SIZES.into_iter().skip(usize::from(from.hint == CROWDED)) {
            newest = self.feed(topic, size)?;
            let is_whole_topic = newest.len() < size;
            let mut posts = if is_whole_topic { newest.clone() } else { without_gaps(&newest) };
            posts.sort_by_key(|post| post.id);
            if is_whole_topic || posts.first().is_some_and(|first| from.includes(first)) {
                let is_crowded = newest.get(..FEED_SIZES[0]).is_some_and(|usual| without_gaps(usual).is_empty());
                return Ok(Position::window(posts, if is_crowded { CROWDED } else { "" }));
            }
        }
        from.id = newest.iter().map(|post| post.id).fold(from.id, u64::min);
        Ok(Position::window(self.pages(topic, from, &newest)?, ""))
    }

    fn feed(&mut self, topic: TopicId, size: usize) -> Result<Vec<Post>> {
        let path = format!("extern.php?action=feed&tid={topic}&type=atom&show={size}");
        let mut page = self.session.get(&path)?;
        if !page.text.contains("<feed") {
            // The topic's page tells a missing topic from a lapsed session, and renews the latter.
            self.open(&format!("viewtopic.php?id={topic}"))?;
            page = self.session.get(&path)?;
        }
        feed::posts(&page, &self.theme)?.filter(|posts| !posts.is_empty()).ok_or_else(|| no_feed(&page))
    }

    /// Goes backwards, so that a deletion in between repeats a post and never skips one.
    fn pages(&mut self, topic: TopicId, from: Position, feed: &[Post]) -> Result<Vec<Post>> {
        let address = |number| format!("viewtopic.php?id={topic}&p={number}");
        let first = self.open(&address(1))?;
        let (mut posts, mut samples, mut undated) = (BTreeMap::new(), Vec::new(), Vec::new());
        let mut has_seconds = true;
        for number in (1..=self.theme.posts(&first)?.1.last).rev() {
            let page = self.open(&address(number))?;
            let (shown, paging) = self.theme.posts(&page)?;
            if paging.current != number {
                return Err(Error::Unreachable(format!("topic {topic} lost a page while it was being read")));
            }
            samples.extend(samples_of(&shown, feed));
            let hides_accounts = shown.iter().all(|post| post.author.is_guest());
            undated.extend(shown);
            // The last page may hold only posts that are newer than the feed.
            if samples.is_empty() && number > 1 {
                continue;
            }
            let calendar = self.calendar_of(&page, &samples)?;
            for post in undated.drain(..) {
                has_seconds &= post.time.matches(':').count() > 1;
                let post = self.as_in_feed(&page, post, &calendar, feed, hides_accounts)?;
                posts.insert(post.id, post);
            }
            if posts.values().next().is_some_and(|first| from.includes(first)) {
                break;
            }
        }
        // Without seconds, a post that came by the feed before would look like another one.
        let is_doubtful = |post: &Post| !has_seconds && from.includes(post) && feed.iter().all(|it| it.id != post.id);
        Ok(posts.into_values().skip_while(is_doubtful).collect())
    }

    fn as_in_feed(
        &self,
        page: &Page,
        post: ShownPost,
        calendar: &Calendar,
        feed: &[Post],
        hides_accounts: bool,
    ) -> Result<Post> {
        if let Some(same) = feed.iter().find(|other| other.id == post.id) {
            return Ok(same.clone());
        }
        let time = calendar.read(&post.time, self.session.now());
        let time = time.ok_or_else(|| page.unreadable(&remark("unknown-time")))?;
        let author = match feed.iter().find(|other| other.author.name == post.author.name) {
            Some(other) if hides_accounts => other.author.clone(),
            None if hides_accounts && feed.iter().any(|other| !other.author.is_guest()) => {
                return Err(page.unreadable(&remark("hidden-profiles")));
            }
            _ => post.author,
        };
        Ok(post.words.into_post(post.id, author, time))
    }

    /// How this account is shown times, learnt from any post that is both in a feed and on a page.
    pub(super) fn calendar(&mut self) -> Result<Calendar> {
        let uptime = self.session.clock().uptime();
        if let Some((calendar, _)) = self.calendar.as_ref().filter(|(_, made)| uptime < *made + CALENDAR_LIFE) {
            return Ok(calendar.clone());
        }
        let board = self.session.get("extern.php?action=feed&type=atom&show=1")?;
        let topics = feed::topics(&board)?.ok_or_else(|| no_feed(&board))?;
        let Some(&topic) = topics.first() else {
            return Ok(Calendar::new(self.settings.zone.clone()));
        };
        let newest = self.feed(topic, FEED_SIZES[0])?;
        let page = self.open(&format!("viewtopic.php?pid={}", newest[0].id))?;
        let calendar = self.calendar_of(&page, &samples_of(&self.theme.posts(&page)?.0, &newest))?;
        Ok(self.calendar.insert((calendar, uptime)).0.clone())
    }

    fn calendar_of(&self, page: &Page, samples: &[Sample]) -> Result<Calendar> {
        let Some((printed, _)) = samples.first() else {
            return Err(Error::Unreachable("the topic changed while it was being read".into()));
        };
        calibrate(&self.settings.zone, samples, self.session.now())
            .ok_or_else(|| page.unreadable(&remark_on("unknown-time", format_args!("{printed:.40}"))))
    }
}

fn no_feed(page: &Page) -> Error {
    match page.status == 200 && (page.text.is_empty() || page.text.starts_with("<?") && !page.text.contains("<feed")) {
        true => page.cut_off(),
        false => page.unreadable(&remark("no-feed")),
    }
}

/// A post's time as a page prints it, and as it truly is.
pub type Sample = (String, Timestamp);

fn samples_of(shown: &[ShownPost], feed: &[Post]) -> Vec<Sample> {
    feed.iter().filter_map(|post| Some((shown.iter().find(|it| it.id == post.id)?.time.clone(), post.time))).collect()
}

/// The calendar that fits every sample. "Today" fits two zones a day apart, and then the one
/// nearer to `likely` wins.
pub fn calibrate(likely: &TimeZone, samples: &[Sample], now: Timestamp) -> Option<Calendar> {
    // The engines apply today's offset to every date, so a zone with summer time would be wrong.
    let mut offsets: Vec<_> =
        (-12 * 4..=15 * 4).rev().filter_map(|quarter| Offset::from_seconds(quarter * 900).ok()).collect();
    offsets.sort_by_key(|offset| offset.seconds().abs_diff(likely.to_offset(now).seconds()));
    let both_orders = |offset| [false, true].map(|swapped| Calendar { zone: TimeZone::fixed(offset), swapped });
    offsets.into_iter().flat_map(both_orders).find(|calendar| {
        samples.iter().all(|(printed, exact)| {
            calendar.read(printed, now).is_some_and(|read| (0..60).contains(&exact.duration_since(read).as_secs()))
        })
    })
}

/// The part of a full feed that has no post missing from its middle. A feed is cut by time, and a
/// database may cut among the posts of one second in any order.
fn without_gaps(feed: &[Post]) -> Vec<Post> {
    const PROOF_OF_ORDER: usize = 8;
    let Some(oldest) = feed.last() else { return Vec::new() };
    let tied = feed.iter().rev().take_while(|post| post.time == oldest.time).count();
    let (later, last_second) = feed.split_at(feed.len() - tied);
    if tied >= PROOF_OF_ORDER && feed.is_sorted_by(|a, b| a.id > b.id) {
        return feed.to_vec();
    }
    // A post that was redated on approval has lower ids than its own missing after it.
    let is_in_order = later.iter().all(|post| last_second.iter().all(|older| older.id < post.id));
    if is_in_order { later.to_vec() } else { Vec::new() }
}
