//! A whole game: the real daemon and adapter, and members who write what rulings suggest.

use std::collections::HashMap;
use std::time::Duration;

use fastrand::Rng;
use tempfile::TempDir;

use super::{HOST, PLAYERS, Scene, sentence};
use crate::config::Config;
use crate::daemon::Daemon;
use crate::lab::players::{Utterance, next_utterance};
use crate::post::{Marker, TopicId};
use crate::rules::{ActionKind, Move};
use crate::store::Store;
use crate::table::{Play, Seed};
use crate::voice::Voice;

const MOST_MOVES: usize = 300;
const MOST_ROUNDS: usize = 30;

struct Game<'a, 'b> {
    scene: &'a mut Scene<'b>,
    daemon: Daemon,
    voice: Voice,
    topic: TopicId,
    /// The last private message that each member got.
    letters: HashMap<&'static str, String>,
}

pub fn a_whole_game_is_played(scene: &mut Scene) {
    let (topic, folder) = (scene.stage.open_topic(PLAYERS[0], &sentence()), TempDir::new().unwrap());
    scene.stage.set_flood_interval(scene.stage.usual_interval().max(Duration::from_secs(60)));
    let mut config = Config::new(scene.stage.settings(), folder.path().join("games.db"));
    (config.topics, config.poll) = (vec![topic], scene.stage.poll());
    let abilities = scene.forum.abilities();
    let voice = Voice { inbox: abilities.inbox, shortest_post: abilities.shortest_post, ..config.voice().unwrap() };
    let store = Store::open_to_run(&config.database).unwrap();
    store.set_note("secret", &Seed::try_from("07".repeat(32)).unwrap()).unwrap();
    let forum = scene.connect(&config.forum);
    let daemon = Daemon::new(config, forum, store, scene.stage.clock()).unwrap();
    let mut game = Game { scene, daemon, voice, topic, letters: HashMap::new() };

    game.settle();
    for (member, command) in [(0, "new-game"), (1, "join"), (2, "join"), (0, "start")] {
        let words = game.voice.command(command);
        assert!(command == "new-game" || game.last_ruling().contains(&words), "{}", game.last_ruling());
        game.post(PLAYERS[member], &words);
    }
    let (mut random, mut has_exchanged) = (Rng::with_seed(1), false);
    for _ in 0..MOST_MOVES {
        let table = game.daemon.table(topic).unwrap();
        // The game opens with an exchange, the one move that engines take in different ways.
        let is_next = |next: &Utterance| match &next.play {
            Move::Act(action) => has_exchanged || action.kind == ActionKind::Exchange,
            other => has_exchanged || matches!(other, Move::Pass | Move::Keep(_)),
        };
        let Some(next) = std::iter::from_fn(|| next_utterance(table, &game.voice, &mut random)).find(is_next) else {
            break;
        };
        has_exchanged |= matches!(next.play, Move::Keep(_));
        game.make(&next);
    }
    game.assert_finished();
    game.scene.stage.set_flood_interval(Duration::ZERO);
}

impl Game<'_, '_> {
    fn play(&self) -> &Play {
        self.daemon.table(self.topic).and_then(|table| table.play()).expect("the cards are dealt")
    }

    fn make(&mut self, next: &Utterance) {
        let (name, moves) = (next.member.name.as_str(), self.play().history.len());
        for role in self.play().game.hand(next.seat) {
            assert!(self.letters[name].contains(&self.voice.role(*role)), "{name} was told: {}", self.letters[name]);
        }
        if next.private {
            self.scene.stage.send_private(name, &next.words);
            self.settle();
        } else {
            self.post(name, &self.voice.typed(&next.words));
        }
        assert!(self.play().history.len() > moves, "{name}: {}\n{}", next.words, self.last_ruling());
    }

    fn post(&mut self, name: &str, suggestion: &str) {
        self.scene.stage.post(self.topic, name, suggestion.trim_matches(['«', '»']));
        self.settle();
    }

    /// Runs the daemon until it has nothing left to send.
    fn settle(&mut self) {
        for _ in 0..MOST_ROUNDS {
            let round = self.daemon.round().unwrap();
            assert!(round.is_good);
            self.scene.stage.clock().sleep(round.pause);
            for name in PLAYERS {
                self.letters.extend(self.scene.stage.take_private(name).pop().map(|letter| (name, letter)));
            }
            if self.daemon.store().undelivered(self.topic).unwrap().is_empty() {
                return;
            }
        }
        panic!("the host's messages do not get through");
    }

    fn last_ruling(&mut self) -> String {
        self.scene.whole(self.topic).posts.pop().unwrap().words
    }

    fn assert_finished(&mut self) {
        let winner = self.play().view().winner().expect("the game ends");
        let announcement = self.voice.say("outcome-won").text("name", self.play().name(winner)).string();
        assert!(self.last_ruling().contains(&announcement), "{}", self.last_ruling());

        let mut posts = self.scene.whole(self.topic).posts;
        posts.retain(|post| post.author.name == HOST);
        let markers: Vec<_> = posts.iter().flat_map(|post| Marker::all_in(&post.words)).collect();
        assert!(markers.len() >= posts.len() && markers.is_sorted_by(|a, b| a < b), "{markers:?}");
        let heading = self.voice.say("scoreboard").string();
        assert!(posts.iter().any(|post| post.words.replace("**", "").contains(&heading)), "no live scoreboard");
    }
}
