## What the host adds to a forum's own words in an error. Each stays on one line, with no variables.

remark-plain-http = the address is plain HTTP, so anyone on the way could read the password: use https:// in `url`, or set allow_http = true
remark-not-web = the address must start with https:// or http://
remark-misdirected = the forum points to another address, and nothing is sent there; if that is its real address, put it in `url`
remark-unsendable = the user name or the key has a character that cannot go in a request
remark-needs-secret = this needs the account's password or key: set `password_env` or `password_file`
remark-other-database = the database was made for another forum engine: name a new file in `database`
remark-unknown-selector = this engine has only these selectors
remark-bad-selector = this is not a valid CSS selector
remark-idle-selector = the page has nothing for the selector
remark-unknown-key = the site does not know this key and user name
remark-use-relay = If the forum takes forms only from a browser, set `relay = true` under [forum]
remark-unclear-answer = the form was neither taken nor refused
remark-stale-form = a freshly served form was turned away as expired
remark-no-right = the account lacks the right
remark-no-member = there is no such member, or they take no private messages
remark-renamed = the member no longer has that name
remark-daily-cap = the day's new conversations are spent, but the player can start one
remark-closed-api = the topic exists, but the API gives no posts of it: it may show only sections that guests can read
remark-hidden-profiles = authors have no links: let the host's group view members' profiles
remark-unknown-time = the time is in an unknown format: set the host's profile to Russian or English
remark-too-large = the page is larger than 16 MB
remark-cut-off = the page was cut off
remark-maintenance = maintenance or overload (503)
remark-not-a-page = it is not a web page
remark-not-the-api = it is not an answer of the engine's API
remark-no-feed = it is not an Atom feed of posts
remark-circle = it redirects in a circle
remark-no-user-key = the key belongs to no member: make a user key for the host's account
remark-too-many-tags = the page has more than 200,000 tags
remark-own-inbox-off = the host's own profile takes no private messages
