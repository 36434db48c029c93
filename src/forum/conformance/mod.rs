//! One suite for every adapter. An engine supplies a `Stage` and calls `conformance!`.

pub mod faults;
pub mod game;
pub mod messages;
pub mod mutation;
pub mod reading;
mod scene;
pub mod writing;

use std::sync::Arc;
use std::time::Duration;

pub use messages::send;
pub use scene::{Scene, sentence, signed};

use super::{Settings, Transport};
use crate::clock::Clock;
use crate::post::{Member, PostId, SectionId, TopicId};

/// The accounts that every stage has.
pub const HOST: &str = "Ведущий";
pub const PLAYERS: [&str; 3] = ["Аня", "Борис", "Вера"];
pub const PASSWORD: &str = "coup-test-1";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Syntax {
    BbCode,
    Markdown,
}

/// A forum as its members and staff use it. Members go by name, write in the forum's own markup
/// and meet no flood interval. Methods panic on failure.
pub trait Stage {
    /// For the host's account.
    fn settings(&self) -> Settings;
    fn transport(&self) -> Box<dyn Transport>;
    /// The suite sleeps on it whenever the forum asks it to wait.
    fn clock(&self) -> Arc<dyn Clock>;
    fn syntax(&self) -> Syntax;
    /// As the adapter should report them.
    fn member(&self, name: &str) -> Member;
    /// Where `open_topic` opens topics.
    fn section(&self) -> SectionId;

    fn open_topic(&mut self, author: &str, text: &str) -> TopicId;
    fn post(&mut self, topic: TopicId, author: &str, text: &str) -> PostId;
    fn edit(&mut self, topic: TopicId, post: PostId, text: &str);
    /// Leaves no trace.
    fn delete(&mut self, topic: TopicId, post: PostId);
    fn close(&mut self, topic: TopicId);

    /// Makes a post that takes its id now and shows only on `approve`. `None` if the engine cannot.
    fn post_for_approval(&mut self, topic: TopicId, author: &str, text: &str) -> Option<PostId>;
    fn approve(&mut self, topic: TopicId, post: PostId);

    /// Writes to the host. Called only if the adapter has an inbox.
    fn send_private(&mut self, from: &str, text: &str);
    /// The text, without markup, of what the member got in private since the last call, oldest first.
    fn take_private(&mut self, member: &str) -> Vec<String>;

    /// Sets the host's interval between posts. False if the engine has none.
    fn set_flood_interval(&mut self, _: Duration) -> bool {
        false
    }

    /// The interval that the host meets unless `set_flood_interval` is called.
    fn usual_interval(&self) -> Duration {
        Duration::ZERO
    }

    /// How long the daemon sleeps on the stage's clock between polls.
    fn poll(&self) -> Duration {
        Duration::from_mins(1)
    }

    /// More posts than one request brings, and than two pages hold.
    fn many_posts(&self) -> usize {
        60
    }

    /// More messages than the host's boxes hold.
    fn many_messages(&self) -> usize {
        110
    }
}

/// `conformance!(MyStage::new())` makes a test of each case, each on a new stage.
/// `conformance!(in_turn: &mut stage)` runs them all on one, for a forum that is slow to start.
macro_rules! conformance {
    (@tests $stage:expr; $($module:ident::$case:ident)*) => {$(
        #[test]
        fn $case() {
            $crate::forum::conformance::$module::$case(&mut $crate::forum::conformance::Scene::new(&mut $stage));
        }
    )*};
    (@calls $stage:expr; $($module:ident::$case:ident)*) => {$(
        eprintln!("case: {}", stringify!($case));
        $crate::forum::conformance::$module::$case(&mut $crate::forum::conformance::Scene::new($stage));
    )*};
    (@cases $kind:ident $stage:expr) => {
        $crate::forum::conformance::conformance! { @$kind $stage;
            faults::logs_in_as_the_host
            game::a_whole_game_is_played
            faults::the_front_page_shows_the_engine
            faults::a_wrong_secret_is_named_and_tried_once
            faults::a_lapsed_session_is_renewed
            faults::a_missing_topic_is_named
            faults::every_fault_is_an_error_and_never_an_idle_topic
            faults::an_answer_nested_without_end_is_an_error
            faults::a_lost_answer_is_not_a_refusal_and_nothing_is_sent_twice
            faults::nothing_follows_a_redirect_to_another_site
            faults::a_proxy_may_leak_the_forums_inner_address
            reading::new_posts_come_across_pages
            reading::an_idle_topic_costs_one_request
            reading::first_sight_goes_back_to_the_given_time
            reading::deletions_that_shift_pages_lose_nothing
            reading::a_reused_id_is_a_new_post
            reading::a_late_post_with_a_lower_id_is_seen
            reading::only_own_words_are_read
            reading::an_edit_changes_the_words_and_nothing_else
            reading::a_guest_reads_without_logging_in
            reading::a_section_shows_which_topics_changed
            writing::a_reply_and_its_marker_come_back
            writing::text_stays_text
            writing::the_host_edits_its_post
            writing::a_closed_topic_is_named
            writing::rights_are_told_without_writing
            writing::a_flood_refusal_says_how_long_to_wait
            messages::a_private_message_reaches_its_recipient_alone
            messages::an_unknown_recipient_is_undeliverable
            messages::a_message_comes_back_until_its_cursor_is_passed
            messages::a_full_outbox_destroys_nothing_unread
            messages::a_full_inbox_loses_nothing
        }
    };
    (in_turn: $stage:expr) => {
        $crate::forum::conformance::conformance! { @cases calls $stage }
    };
    ($stage:expr) => {
        $crate::forum::conformance::conformance! { @cases tests $stage }
    };
}
pub(crate) use conformance;
