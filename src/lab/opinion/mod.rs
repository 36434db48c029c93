//! The `opinion` benchmark: scores the reader on rounds that its network was not trained on.

mod training;

use std::collections::BTreeMap;

use training::Post;

use super::phrases::{self, Case};
use super::scene::Scene;
use crate::language::Language;
use crate::reading::opinion::lessons;
use crate::reading::opinion::network::Network;
use crate::table::Host;

/// The frames were mended on the rounds before this one, so only later ones show the network where they fail.
const FIRST_UNMENDED_ROUND: u32 = 35;
/// No frame, word or threshold was chosen by the posts of this round or a later one.
const FIRST_HELD_OUT_ROUND: u32 = 50;

const WEIGHTS: &str = "src/reading/opinion/weights.bin";

/// With the argument `train`, it trains the network on all rounds instead, and writes the weights.
pub fn report() {
    if std::env::args().any(|argument| argument == "train") {
        std::fs::write(WEIGHTS, weights(&phrases::all())).expect("the root of a checkout as the working folder");
        return println!("Wrote {WEIGHTS}");
    }
    let (held_out, seen): (Vec<Case>, Vec<Case>) =
        phrases::all().into_iter().partition(|case| case.round >= FIRST_HELD_OUT_ROUND);
    score(Box::leak(Box::new(Network::from_bytes(&weights(&seen)))), &held_out);
}

fn weights(cases: &[Case]) -> Vec<u8> {
    let lessons = |case: &Case| {
        let scene = Scene::new(case.situation, &case.players);
        lessons::of(&phrases::host(case.language).reader, &case.text, &scene.situation(), case.labels())
    };
    let showings = |case: &Case| if case.round >= FIRST_UNMENDED_ROUND { 2 } else { 1 };
    let mut posts: Vec<(Post, usize)> = cases.iter().map(|case| (vec![lessons(case)], showings(case))).collect();
    posts.extend(phrases::prose().iter().map(|cases| (cases.iter().map(lessons).collect(), 2)));
    training::train(&posts)
}

#[derive(Default)]
struct Tally {
    right: usize,
    asked: usize,
    missed: usize,
    misread: usize,
}

impl Tally {
    fn add(&mut self, case: &Case, got: &str) {
        match got {
            _ if case.is_right(got) => self.right += 1,
            "ask" => self.asked += 1,
            "talk" | "command" => self.missed += 1,
            _ => self.misread += 1,
        }
    }

    fn print(&self, name: &str) {
        let counts = [self.right, self.asked, self.missed, self.misread];
        let posts: usize = counts.iter().sum();
        let [right, asked, missed, misread] = counts.map(|count| 100.0 * count as f64 / posts as f64);
        println!(
            "{name}: {posts} posts, {right:.1}% right, {asked:.1}% asked, {missed:.1}% missed, {misread:.2}% misread"
        );
    }
}

fn score(network: &'static Network, cases: &[Case]) {
    let hosts = [Language::Ru, Language::En].map(|language| {
        let mut host = Host::plain(language);
        host.reader.network = network;
        &*Box::leak(Box::new(host))
    });
    let (mut rounds, mut all) = (BTreeMap::<u32, Tally>::new(), Tally::default());
    for (case, got) in phrases::read_all(cases, |language| hosts[language as usize]) {
        rounds.entry(case.round).or_default().add(case, &got);
        all.add(case, &got);
    }
    rounds.iter().for_each(|(round, tally)| tally.print(&format!("Round {round}")));
    all.print("All held-out rounds");
}
