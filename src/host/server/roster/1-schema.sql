-- A server and `players` may both run this at once, so each statement can be repeated.

CREATE TABLE IF NOT EXISTS keys (
    -- SHA256:…, as `ssh-keygen -l` prints it.
    fingerprint TEXT PRIMARY KEY,
    player      TEXT NOT NULL,
    -- The day of its last login.
    seen        TEXT NOT NULL
) STRICT;

CREATE INDEX IF NOT EXISTS keys_of_player ON keys (player);

-- Each adds one key to a name.
CREATE TABLE IF NOT EXISTS personal_invites (
    player   TEXT PRIMARY KEY,
    invite   TEXT NOT NULL UNIQUE,
    last_day TEXT NOT NULL
) STRICT;

-- `invite` for newcomers, and the `host` and `port` that the server last had.
CREATE TABLE IF NOT EXISTS facts (
    name  TEXT PRIMARY KEY,
    value TEXT NOT NULL
) STRICT;
