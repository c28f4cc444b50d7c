-- +goose Up

-- The sandbox gateway's own books. A row's id is that of the operation that made it.
CREATE TABLE sandbox.holds (
    order_id    uuid   NOT NULL,
    id          uuid   NOT NULL,
    amount      bigint NOT NULL,
    state       text   NOT NULL DEFAULT 'held' CHECK (state IN ('held', 'captured', 'released')),
    captured    bigint NOT NULL DEFAULT 0,
    captured_by uuid,
    PRIMARY KEY (order_id, id)
);

CREATE TABLE sandbox.refunds (
    order_id uuid   NOT NULL,
    id       uuid   NOT NULL,
    amount   bigint NOT NULL,
    -- When the bank sends it back, if it is going to.
    fails_at timestamptz,
    PRIMARY KEY (order_id, id)
);

-- The operations whose first answer was lost on purpose.
CREATE TABLE sandbox.lost_answers (id uuid PRIMARY KEY);
