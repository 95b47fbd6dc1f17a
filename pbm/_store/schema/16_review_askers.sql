-- Who waits for a review, by mail or on the web, so that they can take turns.
CREATE TABLE review_askers (
    match_id INTEGER NOT NULL REFERENCES reviews (match_id) ON DELETE CASCADE,
    user_id INTEGER REFERENCES users  -- NULL for all who have no account
);
CREATE UNIQUE INDEX review_askers_once ON review_askers (match_id, ifnull(user_id, 0));
DROP INDEX reviews_waiting;

INSERT OR IGNORE INTO review_askers
SELECT match_id, user_id FROM reviews LEFT JOIN review_readers USING (match_id)
WHERE review IS NULL ORDER BY id;
