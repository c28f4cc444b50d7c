-- +goose Up

-- A row is a parcel: messages that one transaction sent to one module, as lines of JSON.
-- Rows live for milliseconds, so they are neither compressed nor moved out of line.
CREATE TABLE platform.inbox (
    module   text   NOT NULL,
    id       bigint GENERATED ALWAYS AS IDENTITY,
    sent_at  timestamptz NOT NULL,
    messages bytea  NOT NULL,
    PRIMARY KEY (module, id)
) WITH (toast_tuple_target = 8160, vacuum_truncate = off);
ALTER TABLE platform.inbox ALTER messages SET STORAGE EXTERNAL;

-- Messages that failed, and the later ones of the same key that wait behind them.
-- A failed message has an error; it is parked once it has no retry_at.
CREATE TABLE platform.held (
    module   text   NOT NULL,
    key      uuid   NOT NULL,
    id       bigint GENERATED ALWAYS AS IDENTITY,
    held_at  timestamptz NOT NULL,
    message  json   NOT NULL,
    error    text,
    retry_at timestamptz,
    PRIMARY KEY (module, key, id)
);

CREATE TABLE platform.timers (
    id      uuid PRIMARY KEY,
    module  text NOT NULL,
    due_at  timestamptz NOT NULL,
    message json NOT NULL
);
CREATE INDEX ON platform.timers (module, due_at);

-- Outside calls that have no outcome yet. due_at is the end of the worker's lease, or of the
-- pause after a failure.
CREATE TABLE platform.calls (
    id       uuid PRIMARY KEY,
    module   text NOT NULL,
    due_at   timestamptz NOT NULL,
    message  json NOT NULL,
    leased   boolean NOT NULL DEFAULT true,
    failures int  NOT NULL DEFAULT 0,
    error    text
) WITH (vacuum_truncate = off);

CREATE TABLE platform.idempotency_keys (
    id         uuid   PRIMARY KEY,
    version    bigint NOT NULL,
    data       json   NOT NULL,
    module     text   NOT NULL,
    created_at timestamptz NOT NULL
);
CREATE INDEX ON platform.idempotency_keys (module, created_at);

-- Gives a module that runs sagas its two tables. A run is rewritten at every step, so those in flight
-- have a small table of their own, with room to be updated in place and no index to keep up.
-- +goose StatementBegin
CREATE FUNCTION platform.create_saga_tables(module text) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    EXECUTE format('
        CREATE TABLE %1$I.sagas (
            id       uuid    PRIMARY KEY,
            version  bigint  NOT NULL,
            data     json    NOT NULL,
            saga     text    NOT NULL,
            key      uuid    NOT NULL,
            flagged  boolean NOT NULL,
            deadline timestamptz
        ) WITH (fillfactor = 30, toast_tuple_target = 8160, vacuum_truncate = off);
        CREATE TABLE %1$I.ended_sagas (LIKE %1$I.sagas INCLUDING ALL) WITH (toast_tuple_target = 8160);
        CREATE INDEX ON %1$I.ended_sagas (key)', module);
END $$;
-- +goose StatementEnd

-- What is fixed at an installation's first start.
CREATE TABLE platform.settings (
    name  text PRIMARY KEY,
    value text NOT NULL
);

-- Fails the transaction from inside a pipeline, where no client is waiting to count rows.
-- +goose StatementBegin
CREATE FUNCTION platform.expect_rows(written bigint, expected bigint) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    IF written <> expected THEN
        RAISE EXCEPTION '% of % rows changed since they were loaded', expected - written, expected
            USING ERRCODE = 'serialization_failure';
    END IF;
END $$;
-- +goose StatementEnd
