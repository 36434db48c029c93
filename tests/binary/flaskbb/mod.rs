//! Whole games on a real FlaskBB, hosted by the real binary.

mod daemon;
mod forum;

use std::collections::BTreeSet;

use serde_json::Value;

use daemon::Daemon;
use forum::{Forum, HOST, PASSWORD};

const PLAYERS: [&str; 3] = ["Аня", "Борис", "Вера"];
/// Each card, and its form after a verb.
const CARDS: [(&str, &str); 5] =
    [("Посол", "Посла"), ("Убийца", "Убийцу"), ("Капитан", "Капитана"), ("Графиня", "Графиню"), ("Герцог", "Герцога")];

struct Game {
    daemon: Daemon,
    forum: Forum,
    /// Posts and private messages, each of which must draw exactly one ruling.
    moves: usize,
}

impl Game {
    fn open(kills: bool) -> Game {
        let forum = Forum::start();
        Game { daemon: Daemon::start(&forum.topic_url(), kills), forum, moves: 0 }
    }

    fn post(&mut self, name: &str, words: &str) -> String {
        self.forum.post(name, words);
        self.ruling()
    }

    fn ruling(&mut self) -> String {
        self.moves += 1;
        self.daemon.disturb();
        self.daemon.until(|| self.forum.rulings().get(self.moves - 1).cloned())
    }

    fn status(&self) -> Value {
        serde_json::from_str(&self.daemon.ask(&["status", "--json"])).unwrap()
    }

    fn awaited(&self, kind: &str) -> Vec<String> {
        let waiting = &self.status()["waiting"];
        let names = waiting["from"].as_array().filter(|_| waiting["for"] == kind).into_iter().flatten();
        names.map(|name| name.as_str().unwrap().to_owned()).collect()
    }

    fn let_pass(&mut self) {
        for name in self.awaited("reaction") {
            self.post(&name, "Пас");
        }
    }

    /// The player's latest letter, once there are `count` of them.
    fn letter(&mut self, name: &str, count: usize) -> String {
        self.daemon.until(|| self.forum.letters(name).get(count - 1).cloned())
    }

    fn discard_if_asked(&mut self, name: &str, letter: &str) {
        let hand = letter.lines().find(|line| line.starts_with("Ваш")).unwrap();
        let (_, card) = CARDS.iter().find(|(card, _)| hand.contains(card)).unwrap();
        if self.awaited("discard") == [name] {
            assert!(self.post(name, &format!("Сбрасываю {card}")).contains(&format!("сбрасывает {card}")));
        }
    }

    /// An exchange, a block, a challenge won and one lost, then taxes and coups, whatever the deal.
    fn play(&mut self) {
        self.post(PLAYERS[0], "Новая игра!");
        // Markdown shows both signs as the same empty list.
        assert!(self.post("Глеб", "+").contains("Глеб садится за стол"));
        assert!(self.post("Глеб", "-").contains("Глеб отказывается от места"));
        self.post(PLAYERS[1], "играю");
        self.post(PLAYERS[2], "Я в деле");
        self.post(PLAYERS[0], "Начинаем");
        let seats = self.status()["players"].clone();
        let [first, second, third] = [0, 1, 2].map(|seat| seats[seat]["name"].as_str().unwrap());

        self.post(first, "Я Посол, меняю карты");
        self.let_pass();
        let offer = self.letter(first, 2);
        let has_duke = offer.lines().any(|line| line.starts_with(char::is_numeric) && line.contains("Герцог"));
        let (held, truth) = if has_duke {
            ("Герцог", "Налог".into())
        } else {
            ("Капитан", format!("Краду у @{third}"))
        };
        let option = offer.lines().find(|line| line.starts_with(char::is_numeric) && line.contains(held)).unwrap();
        let kept = option.split_once(" — ").unwrap().1;
        self.forum.write_to_host(first, &format!("Оставляю: {kept}"));
        assert!(self.ruling().contains("завершает замену"));
        assert!(self.letter(first, 3).contains(&format!("Ваши карты: {kept}.")));

        self.post(second, "Беру гуманитарку");
        assert!(self.post(third, "Блокирую Герцогом").contains("блокирует Герцогом"));
        self.let_pass();

        let dealt = self.letter(third, 1);
        let claims =
            [("Герцог", "Собираю налог".into()), ("Капитан", format!("Краду у @{first}")), ("Посол", "Замена".into())];
        let hand = dealt.lines().find(|line| line.starts_with("Ваш")).unwrap();
        let (_, bluff): &(_, String) = claims.iter().find(|(card, _)| !hand.contains(card)).unwrap();
        self.post(third, bluff);
        self.post(first, "Не верю!");
        assert!(self.post(third, "Признаю, блеф").contains("признаёт блеф"));
        self.discard_if_asked(third, &dealt);

        self.post(first, &truth);
        self.post(second, "Оспариваю");
        assert!(self.post(first, "Показываю").contains("обвинение ошибочно"));
        let dealt = self.letter(second, 1);
        self.discard_if_asked(second, &dealt);
        self.let_pass();

        while let [actor] = &self.awaited("action")[..] {
            let players = self.status()["players"].as_array().unwrap().clone();
            let is_rich = players.iter().any(|player| player["name"] == **actor && player["coins"].as_u64() >= Some(7));
            let rivals = players.iter().filter(|player| player["name"] != **actor && player["cards"] != 0);
            let target = rivals.min_by_key(|player| player["cards"].as_u64()).unwrap()["name"].as_str().unwrap();
            self.post(
                actor,
                &if is_rich {
                    format!("Переворот на @{target}")
                } else {
                    "У меня Герцог, беру налог".into()
                },
            );
            self.let_pass();
            if self.awaited("discard") == [first] {
                let letter = self.letter(first, 4);
                self.discard_if_asked(first, &letter);
            }
        }
    }

    fn check_the_end(mut self) {
        let is_done = |forum: &mut Forum, name| forum.letters(name).last().unwrap().contains("Карт у вас не осталось");
        self.daemon
            .until(|| (PLAYERS.iter().filter(|name| is_done(&mut self.forum, **name)).count() == 2).then_some(()));
        let (status, log) = (self.status(), self.daemon.stop());
        let (winner, rulings) = (status["winner"].as_str().unwrap(), self.forum.rulings());
        assert!(rulings.last().unwrap().contains(&format!("Побеждает {winner}!")));
        assert!(rulings.iter().any(|ruling| ruling.contains("устраивает переворот")));
        assert_eq!(markers(&rulings), (1..=self.moves as u64).collect::<Vec<_>>());
        for name in PLAYERS {
            let letters = self.forum.letters(name);
            assert_eq!(BTreeSet::from_iter(markers(&letters)).len(), letters.len(), "{letters:?}");
        }
        assert!(!log.contains(PASSWORD) && !log.contains("Ваши карты"));

        let export = self.daemon.ask(&["export", &status["game"].to_string()]);
        std::fs::write(self.daemon.folder().join("game.txt"), export).unwrap();
        let replay: Value = serde_json::from_str(&self.daemon.ask(&["replay", "--json", "game.txt"])).unwrap();
        assert_eq!(replay["winner"], winner);
        for (seat, key) in (0..PLAYERS.len()).flat_map(|seat| ["name", "coins", "lost"].map(|key| (seat, key))) {
            assert_eq!(replay["players"][seat][key], status["players"][seat][key]);
        }
        let commitment = self.daemon.ask(&["verify", "game.txt"]).split_whitespace().last().unwrap().to_owned();
        assert!(rulings[0].contains(&commitment));
    }
}

fn markers(messages: &[String]) -> Vec<u64> {
    let lines = messages.iter().flat_map(|message| message.lines());
    lines.filter_map(|line| line.strip_prefix("perevorot · ")?.parse().ok()).collect()
}

#[test]
#[ignore = "starts the FlaskBB in ../shared"]
fn a_whole_game_is_played_and_the_scoreboard_keeps_up() {
    let mut game = Game::open(false);
    game.play();
    game.daemon.until(|| game.forum.reread()[0].contains("Партия окончена").then_some(()));
    game.check_the_end();
}

#[test]
#[ignore = "starts the FlaskBB in ../shared"]
fn a_daemon_killed_around_every_move_loses_and_doubles_nothing() {
    let mut game = Game::open(true);
    game.play();
    game.check_the_end();
}

#[test]
#[ignore = "starts the FlaskBB in ../shared"]
fn a_backup_from_before_the_game_catches_up_without_a_word() {
    let mut game = Game::open(false);
    game.daemon.until(|| game.daemon.ask(&["status"]).contains("(UTC)").then_some(()));
    game.daemon.ask(&["backup", "early.db"]);
    game.play();
    let status = game.status();
    game.daemon.restore("early.db");
    game.daemon.until(|| game.daemon.ask(&["status", "--json"]).contains("winner").then_some(()));
    assert_eq!(game.status(), status);
    assert!(!game.daemon.ask(&["status"]).contains("База старше"));
    game.check_the_end();
}
