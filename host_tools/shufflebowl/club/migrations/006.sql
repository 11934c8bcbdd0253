-- The console is now told when a game is put back, as well as when it is struck out.
CREATE INDEX games_owed ON games (id) WHERE strike_is_owed;

-- A typed score whose place a game took stays in its table, and counts again if that is taken out.
ALTER TABLE typed_scores ADD COLUMN is_replaced INTEGER NOT NULL DEFAULT 0;
INSERT INTO typed_scores
    SELECT id, match, number, side, person, name, pins, handicap, attendance, night, 1
      FROM replaced_scores JOIN filed_games USING (match, number, side, game);
DROP TABLE replaced_scores;
DELETE FROM actions WHERE instr(changes, '"replaced_scores"');
