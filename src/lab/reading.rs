//! The `reading` benchmark: speed, time against length, and how much ordinary prose is taken for play.

use std::hint::black_box;
use std::time::{Duration, Instant};

use super::phrases::{self, PLAYERS};
use super::scene::{AWAITED, SITUATIONS, Scene};
use crate::language::Language;
use crate::reading::{Dialect, Reader};

/// Each argument is a file of prose, a post a line. A name that begins with `en` means English.
pub fn report() {
    let reader = Reader::new(Language::Ru, &Dialect::default()).expect("there is no slang to fault");
    speed(&reader);
    lengths(&reader);
    for path in std::env::args().skip(1).filter(|argument| !argument.starts_with("--")) {
        match std::fs::read_to_string(&path) {
            Ok(text) => prose(&path, &text),
            Err(error) => eprintln!("cannot read {path}: {error}"),
        }
    }
}

/// The best of several runs, since whatever else the machine does can only slow one.
fn best_of(runs: usize, mut run: impl FnMut()) -> Duration {
    let timed = |_| {
        let start = Instant::now();
        run();
        start.elapsed()
    };
    (0..runs).map(timed).min().unwrap_or_default()
}

/// Timed in batches short enough to fit between two interruptions.
fn posts_a_second(reader: &Reader, posts: &[(&Scene, &str)]) -> f64 {
    let read =
        |batch: &[(&Scene, &str)]| batch.iter().for_each(|(scene, post)| drop(black_box(scene.read(reader, post))));
    let time: Duration = posts.chunks(50).map(|batch| best_of(5, || read(batch))).sum();
    posts.len() as f64 / time.as_secs_f64()
}

fn speed(reader: &Reader) {
    let cases: Vec<_> = phrases::all().into_iter().filter(|case| case.language == Language::Ru).collect();
    let scenes: Vec<Scene> = cases.iter().map(|case| Scene::new(case.situation, &case.players)).collect();
    let posts: Vec<(&Scene, &str)> =
        scenes.iter().zip(&cases).map(|(scene, case)| (scene, case.text.as_str())).collect();
    let letters = posts.iter().map(|(_, post)| post.chars().count()).sum::<usize>() / posts.len();
    let speed = posts_a_second(reader, &posts);
    println!("{} Russian phrases of {letters} characters on average: {speed:.0} posts a second\n", posts.len());
}

/// Posts that repeat whatever makes each stage of the reader work hardest.
const REPEATED: [(&str, &str); 10] = [
    ("prose", "Вчера весь день шёл дождь, и мы никуда не поехали. "),
    ("moves", "Беру налог. Не верю! Краду у Бориса две монеты. "),
    ("one sentence", "краду у Бориса, нет, у кота, "),
    ("no punctuation", "герцог капитан блок пас убиваю лорда "),
    ("orders", "если Борис заявит Герцога, оспариваю, "),
    ("names", "Тёмный Лорд Слипвокер Боренька "),
    ("typos", "гуманитраная праверяю убийтсво "),
    ("one word", "аб"),
    ("markup", "**да** [s] `~~ «*[b]"),
    ("Latin letters", "kradu u Borisa "),
];

fn lengths(reader: &Reader) {
    const LENGTHS: [usize; 3] = [500, 5_000, 50_000];
    let scenes = SITUATIONS.map(|situation| Scene::new(situation, &PLAYERS[0]));
    println!("nanoseconds a character in the slowest situation, at {LENGTHS:?} characters");
    for (kind, piece) in REPEATED {
        let cost = |length: usize| {
            let post: String = piece.chars().cycle().take(length).collect();
            let times = scenes.iter().map(|scene| best_of(5, || drop(black_box(scene.read(reader, &post)))));
            format!("{:>7}", times.max().unwrap_or_default().as_nanos() / length as u128)
        };
        println!("{kind:<15}{}", LENGTHS.map(cost).concat());
    }
}

/// Posts every line in each of the nine situations in which the table waits for its author.
fn prose(path: &str, text: &str) {
    let language = phrases::language_of(path);
    let (players, waiting) = (&PLAYERS[language as usize], AWAITED);
    let tables: Vec<_> =
        waiting.iter().map(|situation| phrases::table(phrases::host(language), situation, players)).collect();
    let posts: Vec<String> =
        text.lines().filter(|line| !line.is_empty()).map(|line| line.replace("\\n", "\n")).collect();
    let (mut taken, mut asked) = (0_u32, 0_u32);
    for (situation, table) in waiting.iter().zip(&tables) {
        for post in &posts {
            match phrases::label(table, situation, post).as_str() {
                "talk" => {}
                "ask" => asked += 1,
                label => {
                    taken += 1;
                    eprintln!("[{situation}] {label}: {}", post.replace('\n', " "));
                }
            }
        }
    }
    let readings = (posts.len() * waiting.len()) as f64;
    let (in_10_000, in_200) = (f64::from(taken) * 10_000.0 / readings, f64::from(asked) * 200.0 / readings);
    let scene = Scene::new("turn", players);
    let timed: Vec<(&Scene, &str)> = posts.iter().map(|post| (&scene, post.as_str())).collect();
    println!(
        "\n{path}: {} posts, {readings} readings\n  taken as a move or command: {taken} ({in_10_000:.2} in 10,000)\n  \
         asked about: {asked} ({in_200:.2} in 200)\n  {:.0} posts a second",
        posts.len(),
        posts_a_second(&phrases::host(language).reader, &timed)
    );
}
