//! The `gist` benchmark: trains the model of requests, and scores the reader on the rounds that it has not seen.

use std::collections::BTreeMap;

use enumset::EnumSet;
use fastrand::Rng;
use rustc_hash::FxHashMap;

use super::phrases;
use super::requests::{self, Request};
use super::tally::Tally;
use crate::reading::gist::kind::{self, INQUIRIES, KINDS, Kind};
use crate::reading::gist::model::{STEP, among};
use crate::reading::rows;

/// This round and the later ones are left out of training.
const FIRST_HELD_OUT_ROUND: u32 = 18;

const WEIGHTS: &str = "src/reading/gist/weights.bin";

const EPOCHS: usize = 20;
const RATE: f32 = 0.15;
const DROPPED_FEATURES: f32 = 0.25;
const FEWEST_USES: usize = 2;
/// Where ordinary talk is met, in about the proportions that matter.
const TALK_SETTINGS: [&str; 8] =
    ["turn", "turn", "turn", "turn private", "idle away", "idle outsider vacancy", "lobby", "lobby outsider"];

/// With the argument `train`, it writes new weights instead.
pub fn report() {
    let (held_out, seen): (Vec<_>, Vec<_>) =
        requests::all().into_iter().partition(|request| request.round >= FIRST_HELD_OUT_ROUND);
    if std::env::args().any(|argument| argument == "train") {
        std::fs::write(WEIGHTS, train(seen)).expect("the root of a checkout as the working folder");
        return println!("Wrote {WEIGHTS}");
    }
    let mut rounds = BTreeMap::<u32, Tally>::new();
    for request in held_out {
        let reading = request.reading();
        rounds.entry(request.round).or_default().add(request.is_right(&reading), &reading);
    }
    rounds.iter().for_each(|(round, tally)| tally.print(&format!("Round {round}")));
}

struct Lesson {
    features: Vec<u32>,
    possible: EnumSet<Kind>,
    right: EnumSet<Kind>,
}

fn lesson(request: &Request) -> Option<Lesson> {
    let scene = request.scene();
    let situation = scene.situation_in(request.setting);
    let possible = kind::open(&situation) | Kind::Talk;
    let named = |label: &str| serde_json::from_value::<Kind>(label.split(' ').next().into()).ok();
    // An order or a power is none of these requests.
    let right = request.labels.split('|').map(|label| named(label).unwrap_or(Kind::Talk)).collect::<EnumSet<_>>();
    let features = phrases::host(request.language).reader.gist_features(&request.text, &situation)?;
    (!possible.is_disjoint(right)).then_some(Lesson { features, possible, right: right & possible })
}

/// Moves, table talk and prose, none of which is a request.
fn other_posts(rng: &mut Rng) -> Vec<Lesson> {
    let mut lessons = Vec::new();
    let phrases = phrases::all().into_iter().filter(|case| case.round < super::opinion::FIRST_HELD_OUT_ROUND);
    for (case, is_prose) in
        phrases.map(|case| (case, false)).chain(phrases::prose().into_iter().map(|case| (case, true)))
    {
        let setting = if is_prose { TALK_SETTINGS[rng.usize(..TALK_SETTINGS.len())] } else { "turn" };
        // The phrase files call a question to the host talk too.
        let may_inquire = !is_prose && case.text.contains('?');
        let request =
            Request { language: case.language, setting, text: case.text, labels: "talk", shortfall: None, round: 0 };
        let Some(mut lesson) = lesson(&request) else { continue };
        lesson.right.extend((lesson.possible & INQUIRIES).iter().filter(|_| may_inquire));
        lessons.push(lesson);
    }
    lessons
}

/// The contents of `weights.bin`, by AdaGrad.
pub(crate) fn train(requests: Vec<Request>) -> Vec<u8> {
    let mut rng = Rng::with_seed(1);
    let (own, others): (Vec<_>, _) = (requests.iter().filter_map(lesson).collect(), other_posts(&mut rng));
    let mut uses = BTreeMap::<u32, usize>::new();
    own.iter().flat_map(|lesson| &lesson.features).for_each(|&feature| *uses.entry(feature).or_default() += 1);
    uses.retain(|_, uses| *uses >= FEWEST_USES);
    let rows: FxHashMap<u32, usize> = uses.keys().copied().zip(0..).collect();
    let (mut weights, mut squares) = (vec![[0.0_f32; KINDS]; rows.len()], vec![[0.1_f32; KINDS]; rows.len()]);
    for _ in 0..EPOCHS {
        let mut order: Vec<&Lesson> = own.iter().chain(others.iter().filter(|_| rng.u8(..3) == 0)).collect();
        rng.shuffle(&mut order);
        for lesson in order {
            let kept = lesson.features.iter().filter(|_| rng.f32() >= DROPPED_FEATURES);
            let kept: Vec<usize> = kept.filter_map(|feature| rows.get(feature).copied()).collect();
            let scores = std::array::from_fn(|kind| {
                kept.iter().map(|&row| weights[row][kind]).sum::<f32>() / (1.0 - DROPPED_FEATURES)
            });
            let (given, wanted) = (among(scores, lesson.possible), among(scores, lesson.right));
            for kind in lesson.possible.iter().map(|kind| kind as usize) {
                let slope = given[kind] - wanted[kind];
                for &row in &kept {
                    squares[row][kind] += slope * slope;
                    weights[row][kind] -= RATE * slope / squares[row][kind].sqrt();
                }
            }
        }
    }
    uses.keys().zip(weights).flat_map(|(&key, weights)| rows::to_bytes(key, weights, STEP)).collect()
}
