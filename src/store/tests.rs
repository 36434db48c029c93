use std::path::{Path, PathBuf};

use rusqlite::Connection;
use rusqlite_migration::{M, Migrations};
use tempfile::TempDir;

use super::open::MIGRATIONS;
use super::{Error, Store};

/// A database with a note in it, and nobody running on it.
fn database() -> (TempDir, PathBuf) {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("perevorot.db");
    Store::open_to_run(&path).unwrap().set_note("kept", &"вот это".repeat(5000)).unwrap();
    (folder, path)
}

fn has_note(store: &Store) -> bool {
    store.note::<String>("kept").unwrap().is_some()
}

fn refusal(path: &Path) -> Error {
    let before = std::fs::read(path).unwrap();
    let error = Store::open_to_run(path).err().expect("a refusal");
    assert!(std::fs::read(path).unwrap() == before, "the file has changed");
    error
}

/// Today's migrations and one more.
fn upgrade(path: &Path, sql: &'static str) -> super::Result<Store> {
    let known = MIGRATIONS.dirs().flat_map(|folder| folder.files()).filter_map(|file| file.contents_utf8());
    let migrations = Migrations::new(known.chain([sql]).map(M::up).collect());
    Store::open_with(path, &migrations, MIGRATIONS.dirs().count() + 1)
}

#[test]
fn a_second_daemon_is_refused_and_other_commands_are_not() {
    let (_folder, path) = database();
    let first = Store::open_to_run(&path).unwrap();
    assert!(matches!(refusal(&path), Error::Locked(_)));
    assert!(Store::is_in_use(&path) && has_note(&Store::open(&path).unwrap()));
    drop(first);
    Store::open_to_run(&path).unwrap();
}

#[cfg(unix)]
#[test]
fn the_database_its_journals_and_its_backups_are_for_their_owner_only() {
    use std::os::unix::fs::PermissionsExt;
    let (folder, path) = database();
    let store = Store::open_to_run(&path).unwrap();
    store.back_up(&folder.path().join("copy.db")).unwrap();
    let files = std::fs::read_dir(folder.path()).unwrap();
    let modes: Vec<u32> = files.map(|file| file.unwrap().metadata().unwrap().permissions().mode() & 0o777).collect();
    assert_eq!(modes, [0o600; 5]);
}

#[test]
fn a_backup_in_the_middle_of_a_transaction_has_none_of_it_and_overwrites_nothing() {
    let (folder, path) = database();
    let (daemon, copy) = (Store::open_to_run(&path).unwrap(), folder.path().join("copy.db"));
    daemon.set_note("committed", &1).and_then(|()| daemon.begin()).and_then(|()| daemon.set_note("half", &1)).unwrap();
    let other = Store::open(&path).unwrap();
    other.back_up(&copy).unwrap();
    assert!(other.back_up(&copy).is_err() && other.back_up(&path).is_err());
    let restored = Store::open_to_run(&copy).unwrap();
    assert_eq!(["committed", "half"].map(|key| restored.note::<u8>(key).unwrap()), [Some(1), None]);
}

#[test]
fn a_backup_is_taken_before_a_migration_and_the_older_program_refuses_the_result() {
    let (folder, path) = database();
    assert!(has_note(&upgrade(&path, "ALTER TABLE posts ADD COLUMN mood TEXT").unwrap()));
    let copy = folder.path().join(format!("perevorot.db.before-v{}", MIGRATIONS.dirs().count() + 1));
    assert!(has_note(&Store::open_to_run(&copy).unwrap()));
    assert!(matches!(refusal(&path), Error::Newer(_)) && matches!(Store::open(&path), Err(Error::Newer(_))));
}

#[test]
fn a_migration_that_fails_changes_nothing() {
    let (_folder, path) = database();
    assert!(upgrade(&path, "DELETE FROM meta; SELECT * FROM nowhere").is_err());
    assert!(has_note(&Store::open_to_run(&path).unwrap()));
}

#[test]
fn a_damaged_or_foreign_database_is_refused_untouched() {
    let damages: [fn(&mut Vec<u8>); 4] = [
        |bytes| bytes.truncate(bytes.len() / 2),
        |bytes| bytes[..16].fill(b'x'),
        |bytes| bytes[4096..8192].fill(0xAB),
        |bytes| *bytes = b"topics = [12]\n".to_vec(),
    ];
    for damage in damages {
        let (_folder, path) = database();
        let mut bytes = std::fs::read(&path).unwrap();
        damage(&mut bytes);
        std::fs::write(&path, bytes).unwrap();
        assert!(matches!(refusal(&path), Error::Damaged(..)));
    }
    let (folder, _) = database();
    let foreign = folder.path().join("forum.db");
    Connection::open(&foreign).unwrap().execute_batch("CREATE TABLE users (name)").unwrap();
    assert!(matches!(refusal(&foreign), Error::Damaged(..)));
}

#[test]
fn a_database_is_not_restored_under_the_journal_of_another() {
    let (folder, path) = database();
    let (daemon, copy) = (Store::open_to_run(&path).unwrap(), folder.path().join("copy.db"));
    daemon.back_up(&copy).and_then(|()| daemon.set_note("later", &"позже".repeat(5000))).unwrap();
    // As `kill -9` leaves it, with the backup then copied over the database alone.
    let restored = folder.path().join("restored.db");
    std::fs::copy(folder.path().join("perevorot.db-wal"), folder.path().join("restored.db-wal")).unwrap();
    std::fs::copy(&copy, &restored).unwrap();
    let store = Store::open_to_run(&restored).unwrap();
    assert!(has_note(&store) && store.note::<String>("later").unwrap().is_none());
}
