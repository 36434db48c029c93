//! The pages of private messages.

use maud::{Markup, PreEscaped, html};

use super::layout::{Slice, View};
use super::mail::{Folder, Message, Status};
use super::pages::ROWS_PER_PAGE;
use super::routes::mail_link;
use super::{MemberId, Refusal};

const SEND: &str = "misc.php?action=pun_pm_send";

impl Folder {
    pub fn name(self) -> &'static str {
        if self == Folder::Inbox { "inbox" } else { "outbox" }
    }

    fn other_party(self, message: &Message) -> MemberId {
        if self == Folder::Inbox { message.body.author } else { message.to }
    }
}

impl View<'_> {
    fn mail_page(&self, title: &str, content: Markup) -> Markup {
        let tabs = [("inbox", self.labels.inbox), ("outbox", self.labels.outbox), ("write", self.labels.write)];
        self.page(
            title,
            html! { nav.main-menu { @for (page, label) in tabs { a href=(mail_link(page)) { (label) } } } (content) },
        )
    }

    pub fn folder(&self, member: MemberId, folder: Folder, page: usize) -> Markup {
        let ids = self.state.members[&member].boxes.folder(folder);
        let slice = Slice::new(page, ids.len(), ROWS_PER_PAGE);
        let list = html! {
            table.pun_pm_list.card { tbody {
                @for id in ids.iter().rev().skip(slice.skipped).take(ROWS_PER_PAGE) { (self.row(&self.state.messages[id], folder)) }
            } }
            button name={ "pm_delete_" (folder.name()) } value="1" { (self.labels.delete) }
        };
        let content = html! {
            @if ids.is_empty() { p.card { (self.labels.no_messages) } } @else { (self.form(&mail_link("write"), list)) }
            (self.paging(&slice, &mail_link(folder.name())))
        };
        self.mail_page(if folder == Folder::Inbox { self.labels.inbox } else { self.labels.outbox }, content)
    }

    fn row(&self, message: &Message, folder: Folder) -> Markup {
        let id = message.body.id;
        html! {
            tr.pm_new[folder == Folder::Inbox && message.status == Status::Delivered] {
                td {
                    @if message.status == Status::Sent { span title=(self.labels.waiting) { "⏳" } }
                    @else { input type="checkbox" name="pm_delete[]" value=(id) aria-label=(self.labels.select); }
                }
                td.td3 { (self.member_link(folder.other_party(message))) }
                td.td4 { a href=(mail_link(&format!("{}&message_id={id}", folder.name()))) { (self.subject(message)) } }
                td.td5 { small { (self.time(message.body.time)) } }
            }
        }
    }

    fn subject<'m>(&self, message: &'m Message) -> &'m str {
        if message.subject.trim().is_empty() { self.labels.message } else { &message.subject }
    }

    pub fn message(&self, message: &Message, folder: Folder) -> Markup {
        let answer = html! {
            input type="hidden" name="pm_receiver" value=(self.state.name(folder.other_party(message)));
            input type="hidden" name="pm_subject" value={ "Re: " (message.subject) };
            (self.text_box(self.labels.reply, "", "pm_send"))
        };
        let content = html! {
            div.card {
                div.posthead { (self.member_link(message.body.author)) span { (self.time(message.body.time)) } }
                div.entry-content { (PreEscaped(&message.body.text.html)) }
            }
            (self.form(SEND, answer))
        };
        self.mail_page(self.subject(message), content)
    }

    pub fn composer(&self, [to, subject, text]: [&str; 3], refusal: Option<Refusal>) -> Markup {
        let fields = html! {
            (self.errors(refusal.map(|refusal| self.labels.explain(&refusal))))
            label { (self.labels.to) input name="pm_receiver" value=(to) required; }
            label { (self.labels.subject) input name="pm_subject" value=(subject); }
            (self.text_box(self.labels.message, text, "pm_send"))
        };
        self.mail_page(self.labels.write, self.form(SEND, fields))
    }

    /// Keeps a player's hand in sight beside the reply box. Only the first paragraph fits on a phone.
    pub fn latest_message(&self, member: MemberId) -> Markup {
        let latest = self.state.members[&member].boxes.inbox.last().map(|id| &self.state.messages[id].body);
        html! {
            aside #latest.live aria-live="polite" {
                @if let Some(body) = latest {
                    div.card.private {
                        div.posthead { a href=(mail_link(&format!("inbox&message_id={}", body.id))) { (self.labels.latest_message) } }
                        p { (body.text.plain.split("\n\n").next().unwrap_or_default()) }
                    }
                }
            }
        }
    }
}
