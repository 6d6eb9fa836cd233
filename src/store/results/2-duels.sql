-- One row for each player of each duel that has ended.
CREATE TABLE IF NOT EXISTS duels (
    player  INTEGER NOT NULL REFERENCES players,
    play    TEXT NOT NULL,
    game    TEXT NOT NULL,
    -- A player's name, or such as `easy computer`.
    rival   TEXT NOT NULL,
    -- `won`, `lost` or `draw`.
    outcome TEXT NOT NULL,
    day     TEXT NOT NULL,
    PRIMARY KEY (player, play)
) STRICT;

CREATE INDEX IF NOT EXISTS duels_of_game ON duels (game, player, rival, outcome);
