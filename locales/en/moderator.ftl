## The config and other typed files

config-unreadable = cannot read { $file }: { $cause }. Write one with `perevorot init`, or name another with --config
file-unreadable = cannot read { $file }: { $cause }
config-syntax = this line is not valid TOML ({ $detail }). Write key = "value", with straight quotation marks; in a Windows path use / or single quotation marks
config-unknown = unknown key `{ $key }`. The keys allowed here are: { $detail }
config-misspelt = unknown key `{ $key }`; did you mean `{ $detail }`?
config-password = the secret does not belong in the config. Put it in a file and write password_file = "password.txt", or in an environment variable and name that in password_env
config-twice = `{ $key }` is given twice; keep one
config-missing = `{ $key }` is missing. Add { $key } = { $detail } under [forum]
config-table = `{ $key }` must be a table: write [{ $key }] on a line of its own, with its keys below
config-text = `{ $key }` must be text in quotation marks
config-list = `{ $key }` must be a list of words or names, such as ["one", "two"]
config-choice = `{ $key }` must be one of: { $detail }
config-number = `{ $key }` must be a whole number, not “{ $detail }”
config-url = `url` must be the forum's address, such as "https://forum.example.org", with no name or password in it
config-two-secrets = give either `password_env` or `password_file`, not both
config-variable = `password_env` must be the name of an environment variable, such as "PEREVOROT_PASSWORD", and not the password itself
config-topic = “{ $detail }” in `topics` is neither the number nor the address of a topic. Write topics = [12]
config-section = “{ $detail }” in `sections` is neither the number nor the address of a section. Write sections = [3]
config-no-topics = there is nowhere to play. Add topics = [12] or sections = [3] under [forum]
config-poll = `poll` must be a period from "5s" to "1h", such as "1m", not “{ $detail }”
config-period = `{ $key }` must be a period of up to 90 days with its unit, such as "24h" or "2d", not “{ $detail }”
config-zone = `timezone` must be a name such as "Europe/Moscow" or an offset such as "UTC+3", not “{ $detail }”
config-quiet = `quiet_hours` must be two different times, such as "23:00-08:00", not “{ $detail }”
config-day = “{ $detail }” in `days_off` is neither a weekday such as "sunday" nor a date such as "2027-01-01"
config-no-days = `days_off` has all seven weekdays, so no deadline would ever come; remove one
config-dialect = { $detail }
config-listen = `listen` must be a port such as 8080 or an address such as "0.0.0.0:8080", not “{ $detail }”
secret-unset = the environment variable { $name } is not set. Put the forum password or API key in it, or use `password_file`
secret-unreadable = cannot read the password file { $name }: { $cause }
secret-empty = the password file { $name } is empty. Put the forum password or API key on its first line
wording-syntax = this is not a valid Fluent message. Write name = text, and close every brace
wording-unknown = there is no message `{ $name }`. `perevorot messages` prints them all
wording-variable = this message cannot use `{ $name }`. `perevorot messages` shows what it can
wording-part = this message also needs `{ $name }`, as `perevorot messages` shows

## The database

store-absent = there is no database at { $file } yet. `perevorot run` creates it
store-locked = another perevorot is already running on { $file }. Stop it first: two would answer every post twice
store-newer = { $file } was written by a newer perevorot. Upgrade the program; the file is untouched
store-older = { $file } is from an older perevorot. `perevorot run` backs it up and upgrades it
store-damaged = { $file } is damaged or is not perevorot's database ({ $cause }). Restore a backup; the file is untouched
store-failed = cannot use the database { $file }: { $cause }

## The forum's faults

fault-unreachable = cannot reach the forum ({ $detail })
fault-unavailable = the forum is unavailable ({ $detail })
fault-too-fast = the forum asks to wait { $detail }
fault-captcha = the forum shows a captcha or another check for humans at { $detail }. Ask its administrator to exempt the host, or use relay = true
fault-missing = it does not exist, or the host's account may not see it
fault-closed = the topic is closed
fault-refused = the forum refused: { $detail }
fault-unreadable = the page is not what this engine serves ({ $detail }). Check `engine` and `url`, or set [forum.selectors] for this theme
fault-box-full = their inbox seems to be full
fatal-login = { $url } refused the login of { $name }: { $cause }. Check `username` and the password or API key
fatal-settings = { $cause }
fatal-missing = { $topics ->
        [yes] topic { $numbers } is missing
       *[no] section { $numbers } is missing
    } on { $url }: it does not exist, or the host's account may not see it. Check `topics` and `sections`
log-retry = { $url }: { $cause }. Trying again in { $period }
log-store-failed = Cannot save to the database ({ $cause }). Nothing is lost: the posts will be read again. Is the disk full?
log-moderator-case = { $name } is not taken for the moderator { $listed }, since the letter case differs. If it is the same person, correct `moderators`
log-relay = A ruling for { $url } waits to be pasted: run `perevorot relay`

## Alerts

alert-forum = I have not been able to read { $url } for a while: { $cause }. The games' clocks are stopped until I can.
alert-inbox = I cannot read my private messages on { $url }: { $cause }.
alert-section = I cannot read section { $number } of { $url }: { $cause }.
alert-read = I cannot read topic { $number }, { $url }: { $cause }. Its clock is stopped until I can.
alert-write = I cannot post in topic { $number }, { $url }: { $cause }. The rulings wait, and so does the clock.
alert-held = My post in { $url } waits for approval, and the game waits with it. Approve it or, if it was rejected, run `perevorot moderate --topic { $topic } resend`.
alert-cards = The cards of { $name } in { $url } cannot be delivered: { $cause }. The clock waits; if the player does not mend it, replace them.
alert-bug = A fault in the program made me skip something in { $url }. The game stands as it was before; please report it with the log.
alert-restored = This database is older than the thread, and I could not account for my own post { $url }. Please compare `perevorot status` with the thread{ $paused ->
        [yes] { "." } I have paused the game: resume it, mend it or cancel it with `perevorot moderate`
       *[no] { "" }
    }.

## The command line

status-running = The daemon is running. Last good poll: { $time }.
status-stopped = The daemon is not running. Last good poll: { $time }.
status-never = never
status-no-games = No game has been dealt yet.
status-undelivered = Undelivered: { $posts } for threads, { $letters } private.
status-earlier = `perevorot status --all` also lists the earlier games ({ $count }).
status-alerts = Needs your attention:
status-game = Game
status-topic = Topic
status-players = Players (coins/cards)
status-state = State
status-until = Until
status-lobby = lobby
status-paused = paused
status-cancelled = cancelled
status-won = won by { $name }
status-with-bots = { $state }, with bots
status-waiting = { $wait ->
        [action] action
        [reaction] reaction
        [proof] show or concede
        [discard] discard
       *[exchange] exchange
    }: { $names }
no-such-game = there is no game { $number }. `perevorot status` lists them
export-unfinished = game { $number } is not over, and its transcript would show everyone's cards
backup-exists = { $file } already exists, and a backup never overwrites. Name a new file
backup-failed = cannot write the copy to { $file }
backup-done = The database is copied to { $file }. The copy holds players' cards: keep it private.
moderate-which = say which table with --game or --topic. `perevorot status` lists them
moderate-no-player = “{ $name }” is not one player of this table: { $names }
moderate-queued = Accepted. { $running ->
        [yes] The daemon will announce it in the thread at its next poll.
       *[no] The daemon is not running, and will announce it when it starts.
    }
moderate-nothing-held = no ruling of this topic waits for approval
unread-none = No post has drawn a question.
relay-off = relay mode is off. It shows every player's cards, so it needs relay = true under [forum]
relay-nothing = Nothing waits to be pasted.
relay-ruling = Paste this as a reply in { $url }, with its last line:
relay-letter = Send this to { $name } in a private message, then run `perevorot relay --sent { $number }`:
relay-no-letter = private message { $number } is not waiting
relay-noted = Noted.
verified =
    { $file }: the seats, the deal and the draws ({ $draws }) all follow from the seed.
    Now check that the thread has the same sign-up posts, and the seal { $hash }
