-- +goose Up

-- A new payment enters none of the partial indexes, so authorising costs one index entry.
CREATE TABLE accounting.payments (
    id       uuid    PRIMARY KEY,
    version  bigint  NOT NULL,
    data     json    NOT NULL,
    -- A capture or a refund has failed.
    stuck    boolean NOT NULL,
    -- The restaurant that has a request for a refund to decide, and the consumer who wrote one.
    asked_of uuid,
    asked_by uuid,
    -- The gateway's name for a card's hold.
    hold     text    NOT NULL
);
CREATE INDEX ON accounting.payments (hold) WHERE hold <> '';
CREATE INDEX ON accounting.payments (id) WHERE stuck;
CREATE INDEX ON accounting.payments (asked_of, id) WHERE asked_of IS NOT NULL;
CREATE INDEX ON accounting.payments (asked_by) WHERE asked_by IS NOT NULL;

-- Our copy of each order, and how far its settlement has come.
CREATE TABLE accounting.sales (
    id            uuid    PRIMARY KEY,
    version       bigint  NOT NULL,
    data          json    NOT NULL,
    restaurant_id uuid,
    method        text    NOT NULL,
    captured_at   timestamptz,
    captured      bigint  NOT NULL,
    tax           bigint  NOT NULL,
    delivery_fee  bigint  NOT NULL,
    tip           bigint  NOT NULL,
    -- When a settlement that has only one of its two events is flagged.
    deadline      timestamptz,
    flagged       boolean NOT NULL
);
CREATE INDEX ON accounting.sales (restaurant_id, captured_at) WHERE captured_at IS NOT NULL;
CREATE INDEX ON accounting.sales (deadline) WHERE deadline IS NOT NULL;
CREATE INDEX ON accounting.sales (id) WHERE flagged;

CREATE TABLE accounting.accounts (
    id         uuid   PRIMARY KEY,
    version    bigint NOT NULL,
    data       json   NOT NULL,
    kind       text   NOT NULL,
    name       text   NOT NULL,
    balance    bigint NOT NULL,
    restricted bigint NOT NULL
) WITH (fillfactor = 50);
CREATE INDEX ON accounting.accounts (kind, name, id);

-- A row is one line of an entry. The lines of an entry sum to zero.
CREATE TABLE accounting.ledger (
    id         uuid   PRIMARY KEY,
    version    bigint NOT NULL,
    data       json   NOT NULL,
    entry_id   uuid   NOT NULL,
    account_id uuid   NOT NULL,
    kind       text   NOT NULL,
    purpose    text   NOT NULL,
    amount     bigint NOT NULL,
    at         timestamptz NOT NULL,
    order_id   uuid,
    method     text   NOT NULL
);
CREATE INDEX ON accounting.ledger (account_id, at, id);
CREATE INDEX ON accounting.ledger (order_id);

-- +goose StatementBegin
CREATE FUNCTION accounting.refuse_change() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    RAISE EXCEPTION 'the ledger is append-only: correct it with an adjustment';
END $$;
-- +goose StatementEnd
CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON accounting.ledger
    FOR EACH STATEMENT EXECUTE FUNCTION accounting.refuse_change();

CREATE TABLE accounting.transfers (
    id         uuid    PRIMARY KEY,
    version    bigint  NOT NULL,
    data       json    NOT NULL,
    pending    boolean NOT NULL,
    source_id  uuid    NOT NULL,
    -- What it keeps restricted on its source.
    restricted bigint  NOT NULL
);
CREATE INDEX ON accounting.transfers (id) WHERE pending;

SELECT platform.create_saga_tables('accounting');

CREATE TABLE accounting.terms (
    id      uuid   PRIMARY KEY,
    version bigint NOT NULL,
    data    json   NOT NULL
);

-- Whether to clear a choreographed order, by the order's id.
CREATE TABLE accounting.decisions (
    id      uuid    PRIMARY KEY,
    version bigint  NOT NULL,
    data    json    NOT NULL,
    open    boolean NOT NULL
);
CREATE INDEX ON accounting.decisions (id) WHERE open;
