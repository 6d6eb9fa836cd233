-- Two copies that start at once may both run this, so each statement can be repeated.

CREATE TABLE IF NOT EXISTS players (
    id   INTEGER PRIMARY KEY,
    -- Empty for whoever plays without --player.
    name TEXT NOT NULL UNIQUE
) STRICT;

-- What scores are compared on.
CREATE TABLE IF NOT EXISTS boards (
    id    INTEGER PRIMARY KEY,
    game  TEXT NOT NULL,
    mode  TEXT NOT NULL,
    -- A size, a date, a built-in level's id, or `file:` and a file's name.
    name  TEXT NOT NULL,
    -- The game's code, where the player chose the seed; else empty.
    code  TEXT NOT NULL,
    -- The digest of a level from a file; else empty.
    level TEXT NOT NULL,
    UNIQUE (game, mode, name, code, level)
) STRICT;

-- One row for each play of each player, however many copies of it there are.
CREATE TABLE IF NOT EXISTS results (
    id          INTEGER PRIMARY KEY,
    play        TEXT NOT NULL,
    player      INTEGER NOT NULL REFERENCES players,

    -- The result.
    board       INTEGER NOT NULL REFERENCES boards,
    code        TEXT,
    day         TEXT NOT NULL,
    finished    INTEGER NOT NULL DEFAULT 0,
    -- Whether it has a score that counts: it is won, or has no goal, and it is the player's own work.
    scored      INTEGER NOT NULL DEFAULT 0,
    -- Whether that score is in the standings, and not practice.
    ranked      INTEGER NOT NULL DEFAULT 0,
    score       INTEGER NOT NULL DEFAULT 0,
    stars       INTEGER NOT NULL DEFAULT 0,
    assisted    INTEGER NOT NULL DEFAULT 0,
    attempts    INTEGER NOT NULL DEFAULT 1,
    -- With a daily puzzle's earlier attempts. Null where it is not known.
    ranked_ms   INTEGER,

    -- The play, which can go on after its result is settled.
    played_ms   INTEGER,
    moves       INTEGER NOT NULL DEFAULT 0,
    won         INTEGER NOT NULL DEFAULT 0,
    best_score  INTEGER NOT NULL DEFAULT 0,
    best_stars  INTEGER NOT NULL DEFAULT 0,
    -- Whether it showed the player more of the board than a fair attempt does.
    helped      INTEGER NOT NULL DEFAULT 0,
    borrowed    INTEGER NOT NULL DEFAULT 0,
    imported    INTEGER NOT NULL DEFAULT 0,
    -- How many entries of its record change the board, and their checksum.
    steps       INTEGER NOT NULL DEFAULT 0,
    checksum    INTEGER NOT NULL DEFAULT 0,
    UNIQUE (play, player)
) STRICT;

CREATE INDEX IF NOT EXISTS results_of_player ON results (player, board);
CREATE INDEX IF NOT EXISTS results_of_code ON results (code) WHERE ranked AND code IS NOT NULL;
CREATE INDEX IF NOT EXISTS standings
    ON results (board, player, assisted, score DESC, attempts, ranked_ms, stars, day) WHERE ranked;
CREATE INDEX IF NOT EXISTS tables
    ON results (board, assisted, score DESC) WHERE scored AND (ranked OR imported);

-- Apart from the results, so that those stay small.
CREATE TABLE IF NOT EXISTS records (
    result INTEGER PRIMARY KEY REFERENCES results,
    text   TEXT NOT NULL
) STRICT;

-- The puzzles whose moves the player has been shown, and when last.
CREATE TABLE IF NOT EXISTS studied (
    player INTEGER NOT NULL REFERENCES players,
    -- The level's digest, and the seed.
    puzzle TEXT NOT NULL,
    day    TEXT NOT NULL,
    PRIMARY KEY (player, puzzle)
) STRICT;

CREATE TABLE IF NOT EXISTS badges (
    player INTEGER NOT NULL REFERENCES players,
    game   TEXT NOT NULL,
    badge  TEXT NOT NULL,
    result INTEGER NOT NULL REFERENCES results,
    day    TEXT NOT NULL,
    PRIMARY KEY (player, game, badge)
) STRICT;

CREATE TABLE IF NOT EXISTS settings (
    player INTEGER NOT NULL REFERENCES players,
    name   TEXT NOT NULL,
    json   TEXT NOT NULL,
    PRIMARY KEY (player, name)
) STRICT;

-- What imported statistics hold beyond the imported results.
CREATE TABLE IF NOT EXISTS earlier_statistics (
    player INTEGER NOT NULL REFERENCES players,
    game   TEXT NOT NULL,
    played INTEGER NOT NULL,
    won    INTEGER NOT NULL,
    moves  INTEGER NOT NULL,
    PRIMARY KEY (player, game)
) STRICT;

-- The saves whose results are in here, as far as this many bytes of each.
CREATE TABLE IF NOT EXISTS seen_saves (
    player INTEGER NOT NULL REFERENCES players,
    name   TEXT NOT NULL,
    length INTEGER NOT NULL,
    PRIMARY KEY (player, name)
) STRICT;

-- The formats of older files that have been taken in.
CREATE TABLE IF NOT EXISTS imports (format INTEGER PRIMARY KEY) STRICT;
