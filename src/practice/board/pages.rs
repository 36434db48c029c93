//! The pages of sections, topics and their forms.

use maud::{Markup, PreEscaped, html};

use super::Refusal;
use super::layout::{Slice, View};
use super::routes::post_link;
use super::state::Entry;
use crate::post::{SectionId, TopicId};

pub const POSTS_PER_PAGE: usize = 25;
pub const ROWS_PER_PAGE: usize = 30;

impl View<'_> {
    pub fn index(&self) -> Markup {
        let sections = html! {
            @for (id, section) in &self.state.sections { p.card { a href={ "viewforum.php?id=" (id) } { (section.title) } } }
        };
        self.page(self.labels.board, sections)
    }

    pub fn login(&self, complaint: Option<String>) -> Markup {
        let fields = html! {
            (self.errors(complaint))
            label { (self.labels.name) input name="req_username" autocomplete="username" required; }
            label { (self.labels.password) input type="password" name="req_password" autocomplete="current-password" required; }
            button name="login" value="1" { (self.labels.log_in) }
        };
        self.page(self.labels.log_in, self.form("login.php", fields))
    }

    pub fn section(&self, id: SectionId, page: usize) -> Result<Markup, Refusal> {
        let section = self.state.sections.get(&id).ok_or(Refusal::Missing)?;
        let slice = Slice::new(page, section.activity.len(), ROWS_PER_PAGE);
        let content = html! {
            @if section.activity.is_empty() { div.main-item.empty.card { (self.labels.no_topics) } }
            @for (_, topic) in section.activity.iter().rev().skip(slice.skipped).take(ROWS_PER_PAGE) { (self.topic_row(*topic)) }
            (self.paging(&slice, &format!("viewforum.php?id={id}")))
        };
        Ok(self.page(&section.title, content))
    }

    fn topic_row(&self, id: TopicId) -> Markup {
        let topic = &self.state.topics[&id];
        html! {
            div.main-item.card {
                div.item-subject { h3 { a href={ "viewtopic.php?id=" (id) } { (topic.title) } } }
                small.info-replies { (self.labels.replies) ": " strong { (topic.posts.len() - 1) } " · " }
                @if let Some(last) = topic.posts.last() {
                    small.info-lastpost {
                        a href=(post_link(last.id)) { (self.time(last.time)) } " " cite { (self.state.name(last.author)) }
                    }
                }
            }
        }
    }

    pub fn topic(&self, id: TopicId, page: usize) -> Result<Markup, Refusal> {
        let topic = self.state.topics.get(&id).ok_or(Refusal::Missing)?;
        let slice = Slice::new(page, topic.posts.len(), POSTS_PER_PAGE);
        let address = format!("viewtopic.php?id={id}");
        let paging = self.paging(&slice, &address);
        let content = html! {
            (paging)
            div #posts role="log" data-follow=[(slice.number == slice.last).then(|| format!("{address}&p={}", slice.number))] {
                @for post in topic.posts.iter().skip(slice.skipped).take(POSTS_PER_PAGE) { (self.post(post)) }
            }
            @if slice.number < slice.last { (paging) }
            @if let Some(member) = self.member { (self.latest_message(member)) (self.hints(member, id)) }
            @if topic.is_closed { p.card { (self.labels.closed) } }
            @else if self.member.is_some() { (self.post_form(self.labels.reply, &format!("post.php?tid={id}"), "")) }
            @else { p { a href="login.php" { (self.labels.log_in) } } }
        };
        Ok(self.page(&topic.title, content))
    }

    fn post(&self, post: &Entry) -> Markup {
        let is_own = self.member == Some(post.author);
        html! {
            div.post.card.own[is_own] id={ "p" (post.id) } style={ "--hue:" (post.author * 67 % 360) } {
                div.posthead {
                    span.post-byline { (self.member_link(post.author)) }
                    a.permalink href=(post_link(post.id)) { (self.time(post.time)) }
                    @if post.is_edited { span.post-edit { (self.labels.edited) } }
                    @if is_own { a href={ "edit.php?id=" (post.id) } { (self.labels.edit) } }
                }
                div.entry-content { (PreEscaped(&post.text.html)) }
            }
        }
    }

    pub fn editor(&self, title: &str, action: &str, text: &str, refusal: Option<Refusal>) -> Markup {
        let errors = self.errors(refusal.map(|refusal| self.labels.explain(&refusal)));
        self.page(title, html! { (errors) (self.post_form(self.labels.message, action, text)) })
    }

    fn post_form(&self, label: &str, action: &str, text: &str) -> Markup {
        let name = self.state.name(self.member.unwrap_or_default());
        self.form(
            action,
            html! { input type="hidden" name="form_user" value=(name); (self.text_box(label, text, "send")) },
        )
    }
}
