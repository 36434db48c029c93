//! What all pages share. Ids and classes are those that a PunBB client looks for.

use jiff::Timestamp;
use jiff::tz::Offset;
use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::labels::Labels;
use super::mail::Status;
use super::routes::mail_link;
use super::state::State;
use super::{MemberId, Refusal, assets};
use crate::forum::Request;

/// The board as one visitor sees it.
pub struct View<'a> {
    pub state: &'a State,
    pub member: Option<MemberId>,
    pub labels: &'static Labels,
}

/// One page of a list.
pub struct Slice {
    pub number: usize,
    pub last: usize,
    pub skipped: usize,
}

impl Slice {
    /// As on PunBB, a page past the end is silently the first.
    pub fn new(wanted: usize, items: usize, per_page: usize) -> Self {
        let last = items.div_ceil(per_page).max(1);
        let number = if (1..=last).contains(&wanted) { wanted } else { 1 };
        Slice { number, last, skipped: (number - 1) * per_page }
    }
}

impl View<'_> {
    pub fn page(&self, title: &str, content: Markup) -> Markup {
        html! {
            (DOCTYPE)
            html lang=(self.labels.code) {
                head {
                    meta charset="utf-8";
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    link rel="icon" href="data:,";
                    title { (title) " — " (self.labels.board) }
                    style { (PreEscaped(assets::STYLE)) }
                }
                body #brd-wrap {
                    a.skip href="#main" { (self.labels.skip) }
                    header { a.brand href="index.php" { (self.labels.board) } (self.menu()) }
                    main #main { h1 { (title) } (content) }
                    script { (PreEscaped(assets::SCRIPT)) }
                }
            }
        }
    }

    fn menu(&self) -> Markup {
        let Some(member) = self.member else { return html! { a href="login.php" { (self.labels.log_in) } } };
        let inbox = self.state.members[&member].boxes.inbox.iter();
        let unread = inbox.filter(|id| self.state.messages[id].status == Status::Delivered).count();
        html! {
            @if let Some(url) = &self.state.spectators { a href=(url) { (self.labels.spectators) } }
            a href=(mail_link("inbox")) { (self.labels.inbox) " " span #unread.live { @if unread > 0 { b { (unread) } } } }
            span #welcome { span #navprofile { a href={ "profile.php?id=" (member) } { strong { (self.state.name(member)) } } } }
        }
    }

    pub fn token(&self) -> String {
        let purpose = format!("form {} {}", self.state.session_epoch, self.state.token_epoch);
        self.state.signed(&purpose, self.member.unwrap_or_default())
    }

    pub fn form(&self, action: &str, content: Markup) -> Markup {
        html! {
            form method="post" accept-charset="utf-8" action=(action) {
                input type="hidden" name="csrf_token" value=(self.token());
                (content)
            }
        }
    }

    pub fn text_box(&self, label: &str, text: &str, button: &str) -> Markup {
        html! {
            label { (label) textarea name="req_message" rows="2" required { (text) } }
            p.buttons { button name=(button) value="1" { (self.labels.send) } " " small.keys { (self.labels.shortcut) } }
        }
    }

    pub fn errors(&self, complaint: Option<String>) -> Markup {
        html! { @if let Some(complaint) = complaint { div role="alert" { ul.error-list { li { (complaint) } } } } }
    }

    pub fn notice(&self, refusal: &Refusal) -> Markup {
        self.page(self.labels.message, html! { div.main-message.card { p { (self.labels.explain(refusal)) } } })
    }

    /// The answer to a form whose token has expired.
    pub fn confirmation(&self, request: &Request) -> Markup {
        let fields = url::form_urlencoded::parse(&request.body).filter(|(name, _)| name != "csrf_token");
        let content = html! {
            input type="hidden" name="prev_url" value=(request.url.path());
            @for (name, value) in fields.filter(|(name, _)| name != "prev_url") { input type="hidden" name=(name) value=(value); }
            p { (self.labels.confirm) }
            button { (self.labels.send) }
        };
        self.page(self.labels.message, self.form("", content))
    }

    pub fn paging(&self, slice: &Slice, address: &str) -> Markup {
        let mut numbers = vec![1, slice.number - 1, slice.number, slice.number + 1, slice.last];
        numbers.retain(|number| (1..=slice.last).contains(number));
        numbers.dedup();
        html! {
            p.paging hidden[slice.last == 1] {
                span { (self.labels.pages) }
                @for number in numbers {
                    @if number == slice.number { strong aria-current="page" { (number) } }
                    @else { a href={ (address) "&p=" (number) } rel=[(number == slice.number + 1).then_some("next")] { (number) } }
                }
            }
        }
    }

    /// In the visitor's zone, which the page does not name.
    pub fn time(&self, time: Timestamp) -> String {
        let offset = self.member.map_or(Offset::UTC, |member| self.state.members[&member].offset);
        let (then, today) = (offset.to_datetime(time), offset.to_datetime(self.state.now()).date());
        let day = match then.date() {
            date if date == today => self.labels.today.to_owned(),
            date if today.yesterday().is_ok_and(|yesterday| date == yesterday) => self.labels.yesterday.to_owned(),
            date => date.to_string(),
        };
        format!("{day} {}", then.time())
    }

    pub fn member_link(&self, member: MemberId) -> Markup {
        html! { a href={ "profile.php?id=" (member) } { (self.state.name(member)) } }
    }
}
