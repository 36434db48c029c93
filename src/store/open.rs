//! Creating, checking, upgrading and copying the database file.

use std::fs::{File, OpenOptions, TryLockError};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::Duration;

use include_dir::{Dir, include_dir};
use rusqlite::{Connection, ErrorCode, OpenFlags};
use rusqlite_migration::Migrations;

use super::{Error, Result, Store};

pub(super) static MIGRATIONS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/migrations");
const APPLICATION_ID: i32 = i32::from_be_bytes(*b"PRVT");

impl Store {
    /// For the daemon: creates the database or brings it up to date, and keeps other daemons out.
    pub fn open_to_run(path: &Path) -> Result<Store> {
        let migrations = Migrations::from_directory(&MIGRATIONS).expect("the migrations are tested");
        Store::open_with(path, &migrations, MIGRATIONS.dirs().count())
    }

    pub(super) fn open_with(path: &Path, migrations: &Migrations<'_>, latest: usize) -> Result<Store> {
        let failed = |error| Error::File(path.to_owned(), error);
        if !path.exists() {
            private_file().create(true).open(path).map_err(failed)?;
        }
        let lock = lock_file(path).map_err(failed)?;
        // Other commands hold it for an instant.
        let mut taken = lock.try_lock();
        for _ in 0..20 {
            if taken.is_err() {
                std::thread::sleep(Duration::from_millis(50));
                taken = lock.try_lock();
            }
        }
        taken.map_err(|error| match error {
            TryLockError::WouldBlock => Error::Locked(path.to_owned()),
            TryLockError::Error(error) => failed(error),
        })?;
        set_aside_foreign_journal(path).map_err(failed)?;
        let version = inspect(path, latest, true)?;
        let mut store = Store::connect(path, Some(lock))?;
        if (1..latest).contains(&version) {
            let copy = beside(path, &format!(".before-v{}", version + 1));
            // An earlier attempt may have left half a copy.
            let _ = std::fs::remove_file(&copy);
            store.back_up(&copy)?;
        }
        store.connection.pragma_update(None, "journal_mode", "WAL")?;
        migrations.to_latest(&mut store.connection).map_err(|error| match error {
            rusqlite_migration::Error::RusqliteError { err, .. } => Error::Sqlite(err),
            other => Error::Damaged(path.to_owned(), other.to_string()),
        })?;
        Ok(store)
    }

    /// For every other command. It works while the daemon runs.
    pub fn open(path: &Path) -> Result<Store> {
        let latest = MIGRATIONS.dirs().count();
        let lock = beside(path, "-wal").exists().then(|| lock_file(path).ok()).flatten();
        if let Some(_held) = lock.filter(|lock| lock.try_lock().is_ok()) {
            set_aside_foreign_journal(path).map_err(|error| Error::File(path.to_owned(), error))?;
        }
        match if path.exists() { inspect(path, latest, false)? } else { 0 } {
            0 => Err(Error::Absent(path.to_owned())),
            version if version < latest => Err(Error::Older(path.to_owned())),
            _ => Store::connect(path, None),
        }
    }

    /// For the demo, which leaves nothing behind.
    pub fn in_memory() -> Result<Store> {
        let mut connection = Connection::open_in_memory()?;
        let migrations = Migrations::from_directory(&MIGRATIONS).expect("the migrations are tested");
        migrations.to_latest(&mut connection).expect("an empty database takes every migration");
        Ok(Store { connection, _lock: None })
    }

    /// Whether a daemon has this database open now.
    pub fn is_in_use(path: &Path) -> bool {
        let lock = path.canonicalize().and_then(|path| File::open(beside(&path, ".lock")));
        lock.is_ok_and(|lock| matches!(lock.try_lock_shared(), Err(TryLockError::WouldBlock)))
    }

    fn connect(path: &Path, lock: Option<File>) -> Result<Store> {
        let connection = Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_WRITE)?;
        connection.busy_timeout(Duration::from_secs(20))?;
        connection.set_prepared_statement_cache_capacity(64);
        connection.pragma_update(None, "synchronous", "FULL")?;
        Ok(Store { connection, _lock: lock })
    }

    /// Writes a consistent copy to a new file that only its owner can read.
    pub fn back_up(&self, to: &Path) -> Result<()> {
        private_file().create_new(true).open(to).map_err(|error| Error::File(to.to_owned(), error))?;
        let copy = || {
            let mut target = Connection::open(to)?;
            rusqlite::backup::Backup::new(&self.connection, &mut target)?.run_to_completion(
                i32::MAX,
                Duration::from_millis(50),
                None,
            )?;
            // One file is all there is to carry away.
            target.pragma_update(None, "journal_mode", "DELETE")
        };
        Ok(copy().inspect_err(|_| _ = std::fs::remove_file(to))?)
    }
}

fn lock_file(path: &Path) -> std::io::Result<File> {
    private_file().create(true).open(beside(&path.canonicalize()?, ".lock"))
}

/// A backup that was copied over a killed daemon's database has that one's journal beside it, and
/// SQLite would mix the two. A backup's header says that it has no such journal. Call it
/// with the lock held.
fn set_aside_foreign_journal(path: &Path) -> std::io::Result<()> {
    let (journal, mut header) = (beside(path, "-wal"), [0; 20]);
    if journal.exists() && File::open(path)?.read_exact(&mut header).is_ok() && header[19] == 1 {
        std::fs::rename(journal, beside(path, "-wal.old"))?;
    }
    Ok(())
}

/// Returns the schema's version without changing the file.
fn inspect(path: &Path, latest: usize, thoroughly: bool) -> Result<usize> {
    let damaged = |cause: String| Error::Damaged(path.to_owned(), cause);
    let look = || {
        // A half-written first migration leaves a journal that only a writer may roll back.
        let mode = if beside(path, "-journal").exists() {
            OpenFlags::SQLITE_OPEN_READ_WRITE
        } else {
            OpenFlags::SQLITE_OPEN_READ_ONLY
        };
        let connection = Connection::open_with_flags(path, mode)?;
        connection.busy_timeout(Duration::from_secs(20))?;
        let number = |pragma| connection.pragma_query_value(None, pragma, |row| row.get::<_, i32>(0));
        let tables: i32 = connection.query_one("SELECT count(*) FROM sqlite_schema", [], |row| row.get(0))?;
        let health = if thoroughly {
            connection.query_row("PRAGMA quick_check(1)", [], |row| row.get(0))?
        } else {
            "ok".to_owned()
        };
        Ok::<_, rusqlite::Error>((number("application_id")?, number("user_version")?, tables, health))
    };
    match look() {
        Err(error)
            if matches!(error.sqlite_error_code(), Some(ErrorCode::NotADatabase | ErrorCode::DatabaseCorrupt)) =>
        {
            Err(damaged(error.to_string()))
        }
        Err(error) => Err(Error::File(path.to_owned(), std::io::Error::other(error))),
        Ok((.., health)) if health != "ok" => Err(damaged(crate::markup::one_line(&health))),
        Ok((0, 0, 0, _)) => Ok(0),
        Ok((APPLICATION_ID, version @ 1.., ..)) if version as usize > latest => Err(Error::Newer(path.to_owned())),
        Ok((APPLICATION_ID, version @ 1.., ..)) => Ok(version as usize),
        Ok(_) => Err(damaged("its tables are not perevorot's".to_owned())),
    }
}

fn beside(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

fn private_file() -> OpenOptions {
    let mut options = OpenOptions::new();
    options.write(true);
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options
}
