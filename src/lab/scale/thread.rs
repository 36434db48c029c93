//! What reading costs in a long thread.

use jiff::Timestamp;

use crate::clock::Clock;
use crate::forum::{self, Since};
use crate::lab::club::Club;
use crate::post::TopicId;
use crate::practice::{Board, MemberId, Traffic};

/// With this many posts elsewhere, every id has five digits, so pages compare byte for byte.
const PADDING: usize = 10_000;
const WORDS: &str = "Хорошая была партия, давно так не смеялись. Жду следующей!";

pub struct Thread {
    club: Club,
    topic: TopicId,
    member: MemberId,
}

impl Thread {
    pub fn new(posts: usize) -> Thread {
        let mut club = Club::new(0);
        let member = club.board.add_member("Аня", "");
        let [_, topic] = [PADDING, posts].map(|posts| {
            let topic = club.board.open_topic(Board::SECTION, member, "Переворот", WORDS).expect("a topic");
            for _ in 1..posts {
                club.clock.sleep(std::time::Duration::from_hours(1));
                club.post(topic, member, WORDS);
            }
            topic
        });
        club.config.topics = vec![topic];
        club.round();
        Thread { club, topic, member }
    }

    pub fn cost_of_a_new_post(&mut self) -> Traffic {
        let post = self.club.post(self.topic, self.member, WORDS);
        let cost = self.club.board.clone().traffic_of(|| _ = self.club.round());
        assert_eq!(self.club.store().posts_between(self.topic, post, post).expect("a sound store").len(), 1);
        cost
    }

    pub fn cost_of_rereading(&self) -> Traffic {
        let Club { board, clock, config, .. } = &self.club;
        let mut forum = forum::connect(&config.forum, Box::new(board.clone()), clock.clone()).expect("valid settings");
        forum.log_in().expect("the right password");
        board.traffic_of(|| {
            let window = forum.read_topic(self.topic, Since::Time(Timestamp::UNIX_EPOCH)).expect("a readable topic");
            assert_eq!(window.posts.len(), board.posts(self.topic, 0).len());
        })
    }
}

#[test]
fn a_new_post_costs_the_same_in_a_short_thread_and_in_a_long_one() {
    let [short, long] = [100, 10_000].map(|posts| Thread::new(posts).cost_of_a_new_post());
    assert_eq!((short, short.requests), (long, 1));
}
