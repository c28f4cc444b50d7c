-- +goose Up

-- Whether to clear a choreographed order, by the order's id.
CREATE TABLE accounting.decisions (
    id      uuid    PRIMARY KEY,
    version bigint  NOT NULL,
    data    json    NOT NULL,
    open    boolean NOT NULL
);
CREATE INDEX ON accounting.decisions (id) WHERE open;
CREATE TABLE accounting.sagas (LIKE platform.sagas_template INCLUDING ALL);
