//! The `scale` benchmark: memory, restart, requests and fairness at 100 and 1,000 live tables.

mod hall;
mod process;
mod thread;

use std::path::Path;

use hall::Hall;
use thread::Thread;

const TABLES: [usize; 2] = [100, 1000];
const THREADS: [usize; 2] = [100, 10_000];
const MOST_MEGABYTES: f64 = 100.0;
const MOST_RESTART_SECONDS: f64 = 2.0;

/// Prints rows that each have a title and one cell for each column.
fn print_table(head: &str, columns: [usize; 2], rows: [Vec<(&str, String)>; 2]) {
    println!("| {head} | {} | {} |\n|---|---:|---:|", columns[0], columns[1]);
    for ((title, small), (_, large)) in rows[0].iter().zip(&rows[1]) {
        println!("| {title} | {small} | {large} |");
    }
    println!();
}

/// `binary` is the real program, which is measured in a process of its own. It needs Linux's `/proc`.
pub fn report(binary: &Path) {
    let threads = THREADS.map(|posts| {
        let mut thread = Thread::new(posts);
        let (new_post, whole) = (thread.cost_of_a_new_post(), thread.cost_of_rereading());
        vec![
            ("One new post: requests", new_post.requests.to_string()),
            ("One new post: bytes", new_post.bytes.to_string()),
            ("Rereading the thread: requests", whole.requests.to_string()),
            ("Rereading the thread: bytes", whole.bytes.to_string()),
        ]
    });
    print_table("Posts in the thread", THREADS, threads);

    let mut is_within_limits = true;
    let halls = TABLES.map(|tables| {
        eprintln!("Playing {tables} games into their middle.");
        let mut hall = Hall::new(tables);
        eprintln!("Measuring.");
        let idle = hall.idle_requests();
        let restart = (0..3).map(|_| hall.answer_in_a_process(binary, 1)).max_by_key(|run| run.time).expect("three");
        let rush = hall.answer_in_a_process(binary, tables);
        let shares = hall.share_a_flood_limit();
        is_within_limits &= restart.time.as_secs_f64() <= MOST_RESTART_SECONDS && rush.megabytes <= MOST_MEGABYTES;
        vec![
            ("Restart until a waiting move is answered, worst of 3", format!("{:.2} s", restart.time.as_secs_f64())),
            ("The daemon's processor time in that", format!("{:.2} s", restart.processor.as_secs_f64())),
            ("Peak resident memory in that", format!("{:.1} MB", restart.megabytes)),
            ("Restart until a move at every table is answered", format!("{:.2} s", rush.time.as_secs_f64())),
            ("The daemon's processor time in that", format!("{:.2} s", rush.processor.as_secs_f64())),
            ("Peak resident memory in that", format!("{:.1} MB", rush.megabytes)),
            ("Requests in an idle poll: the section and the inbox", idle.to_string()),
            ("Flood limit: posts for the least and most served table", format!("{}–{}", shares.fewest, shares.most)),
            ("Flood limit: longest wait, in other tables' posts", shares.longest_wait.to_string()),
        ]
    });
    print_table("Live tables", TABLES, halls);
    assert!(is_within_limits, "over {MOST_MEGABYTES} MB or {MOST_RESTART_SECONDS} s");
}
