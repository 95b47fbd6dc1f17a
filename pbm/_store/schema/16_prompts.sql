CREATE TABLE prompts (
    user_id INTEGER NOT NULL,  -- 0 for a letter to no account
    match_id INTEGER NOT NULL,  -- 0 for a letter about no board
    key TEXT NOT NULL,  -- as the letter's token has it
    kind TEXT NOT NULL,
    data TEXT NOT NULL,  -- a JSON object
    expires REAL NOT NULL,
    PRIMARY KEY (user_id, match_id, key)
) WITHOUT ROWID;
CREATE INDEX prompts_by_age ON prompts (expires);
CREATE INDEX prompts_for_names ON prompts (kind) WHERE kind = 'ask name';

INSERT INTO prompts
    SELECT 0, 0, state, 'ask name',
        json_object('game', game, 'guest_id', guest_id, 'proposed', proposed), asked + 90 * 86400
    FROM name_questions;
INSERT OR IGNORE INTO prompts
    SELECT user_id, 0, mark, 'waiting',
        json_object('states', json(states), 'quiet', quiet), at + 90 * 86400
    FROM shown_boards;

-- A memo is a list: the name of its class, and then its fields.
WITH fields AS (
    SELECT *, json_extract(memo, '$[0]') AS class, json_extract(memo, '$[1]') AS a,
        json_extract(memo, '$[2]') AS b, json_extract(memo, '$[3]') AS c,
        json_extract(memo, '$[4]') AS d
    FROM memos
), named AS (
    SELECT *, CASE class
        WHEN 'Aside' THEN 'board info'
        WHEN 'Question' THEN iif(b = '' AND c <> '', 'hint', 'confirm move')
        WHEN 'Plea' THEN 'moderator message'
        WHEN 'Proposal' THEN 'confirm command'
        ELSE lower(class)
    END AS kind FROM fields
)
INSERT OR IGNORE INTO prompts
    SELECT user_id, match_id, state, kind, CASE kind
        WHEN 'board info' THEN json_object('seen', a)
        WHEN 'hint' THEN json_object('seen', a, 'move', c)
        WHEN 'confirm move' THEN json_object('seen', a, 'words', b, 'move', c, 'comment', d)
        WHEN 'preview' THEN json_object('seen', a, 'command', b, 'move', c)
        WHEN 'conversation' THEN json_object('other_id', a, 'words', b)
        WHEN 'moderator message'
            THEN json_object('other_id', a, 'words', b, 'actions', json(c), 'meant', d)
        WHEN 'alert' THEN json_object('actions', json(a), 'meant', b)
        WHEN 'confirm command' THEN json_object('words', json(a), 'body', b, 'question', c)
    END, written + 31 * 86400
    FROM named;

DROP TABLE name_questions;
DROP TABLE shown_boards;
DROP TABLE memos;
