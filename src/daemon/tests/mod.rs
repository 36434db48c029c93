//! The real daemon against the practice forum. docs/guarantees.md names these tests.

mod data;
mod delivery;
mod hosting;
mod mail;
mod people;
mod secrets;
mod text;
mod time;

use std::io::{Read, Seek};
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use tracing::{Dispatch, Level};

use crate::clock::Clock;
use crate::forum::{self, Response};
use crate::lab::club::room::{Room, TOPIC, assert_has};
use crate::practice::Board;

const HOUR: Duration = Duration::from_hours(1);

/// Everything that `work` logs, at every level.
fn logged(work: impl FnOnce()) -> String {
    // While there is only one subscriber, a thread without it can switch a log line off for all.
    static SECOND: LazyLock<Dispatch> = LazyLock::new(|| Dispatch::new(tracing_subscriber::registry()));
    LazyLock::force(&SECOND);
    let mut file = Arc::new(tempfile::tempfile().unwrap());
    let subscriber = tracing_subscriber::fmt().without_time().with_max_level(Level::TRACE).with_writer(file.clone());
    tracing::subscriber::with_default(subscriber.finish(), work);
    let mut log = String::new();
    file.rewind().and_then(|()| file.read_to_string(&mut log)).unwrap();
    log
}

/// A room whose daemon watches the section instead of the topic.
fn section_room() -> Room {
    let mut room = Room::new();
    (room.config.topics, room.config.sections) = (Vec::new(), vec![Board::SECTION]);
    room
}

fn chatter(room: &mut Room, posts: usize) -> Vec<u64> {
    let member = room.members[5];
    (0..posts).map(|number| room.post(TOPIC, member, &format!("Болтаем, часть {number}"))).collect()
}

fn foreign_page(_: Response) -> forum::Result<Response> {
    Ok(Response::html(200, "<html><body><main>Новый дизайн</main></body></html>"))
}
