-- The console is now told when a game is put back, as well as when it is struck out.
CREATE INDEX games_owed ON games (id) WHERE strike_is_owed;
