-- A row for each account whose status is 'applicant'.
CREATE TABLE applications (
    user_id INTEGER PRIMARY KEY REFERENCES users,
    game TEXT NOT NULL,  -- for the first board, if the applicant named one
    guest_id INTEGER  -- the seat that an invitation offered
);
