-- One row for each play of a player's own that they have reviewed to its end.
CREATE TABLE IF NOT EXISTS reviews (
    player   INTEGER NOT NULL REFERENCES players,
    play     TEXT NOT NULL,
    game     TEXT NOT NULL,
    -- Of the play's last move.
    day      TEXT NOT NULL,
    -- From 0 to 100, by the solver of the time.
    accuracy INTEGER NOT NULL,
    assisted INTEGER NOT NULL,
    UNIQUE (player, play)
) STRICT;
