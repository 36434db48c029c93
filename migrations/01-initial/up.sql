-- "PRVT", so that another program's database is never taken for ours.
PRAGMA application_id = 1347573332;

-- Times are RFC 3339 in UTC. Topic 0 stands for private messages that belong to no table.

CREATE TABLE meta (
    key TEXT PRIMARY KEY,
    value TEXT NOT NULL
) STRICT, WITHOUT ROWID;

CREATE TABLE topics (
    id INTEGER PRIMARY KEY,
    -- JSON: the reading position, counters and the scoreboard.
    state TEXT NOT NULL,
    -- The event that opened the latest lobby; nothing before it is needed to rebuild the table.
    first_event INTEGER NOT NULL DEFAULT 0
) STRICT;

CREATE TABLE posts (
    seen INTEGER PRIMARY KEY,
    topic INTEGER NOT NULL,
    id INTEGER NOT NULL,
    account TEXT NOT NULL,
    time TEXT NOT NULL,
    name TEXT NOT NULL,
    -- As first seen, which binds.
    words TEXT NOT NULL,
    quotes TEXT NOT NULL,
    -- As last seen, if that differs.
    later_words TEXT,
    verdict TEXT NOT NULL,
    -- The thread has been told of an edit or a deletion.
    pointed_out INTEGER NOT NULL DEFAULT 0,
    deleted INTEGER NOT NULL DEFAULT 0,
    UNIQUE (topic, id, account, time)
) STRICT;

CREATE TABLE events (
    id INTEGER PRIMARY KEY,
    topic INTEGER NOT NULL,
    at TEXT NOT NULL,
    event TEXT NOT NULL
) STRICT;
CREATE INDEX events_by_topic ON events (topic, id);

CREATE TABLE games (
    id INTEGER PRIMARY KEY,
    topic INTEGER NOT NULL,
    first_event INTEGER NOT NULL,
    -- Set when the next lobby opens.
    end_event INTEGER,
    dealt_at TEXT NOT NULL,
    -- JSON for the standings, once there is a winner.
    finish TEXT,
    finished_at TEXT
) STRICT;
CREATE INDEX games_by_topic ON games (topic, first_event);

CREATE TABLE outbox (
    id INTEGER PRIMARY KEY,
    topic INTEGER NOT NULL,
    marker INTEGER NOT NULL,
    -- JSON: the body, and the recipient if it is private.
    message TEXT NOT NULL,
    -- The recipient's account; NULL for the thread.
    account TEXT,
    state TEXT NOT NULL CHECK (state IN ('waiting', 'sending', 'held', 'sent', 'stuck', 'done', 'dropped')),
    -- The marker of the post that this ruling went out in, with others.
    batch INTEGER,
    -- In relay mode, that whole post, on its last ruling.
    sealed TEXT,
    at TEXT NOT NULL
) STRICT;
CREATE INDEX outbox_open ON outbox (topic, id) WHERE state IN ('waiting', 'sending', 'held', 'stuck');
CREATE INDEX outbox_unconfirmed ON outbox (account, topic) WHERE state = 'sent';

-- A moderator's powers from the command line, until the daemon takes them.
CREATE TABLE requests (
    id INTEGER PRIMARY KEY,
    topic INTEGER NOT NULL,
    request TEXT NOT NULL
) STRICT;

-- What needs a person, for as long as it does.
CREATE TABLE alerts (
    key TEXT PRIMARY KEY,
    text TEXT NOT NULL,
    at TEXT NOT NULL
) STRICT, WITHOUT ROWID;
