-- +goose Up
CREATE TABLE notification.notices (
    id         uuid        PRIMARY KEY,
    version    bigint      NOT NULL,
    data       json        NOT NULL,
    channel    text        NOT NULL,
    state      text        NOT NULL,
    person     uuid,
    created_at timestamptz NOT NULL
);
CREATE INDEX ON notification.notices (channel, created_at, id);
CREATE INDEX ON notification.notices (channel, created_at, id) WHERE state = 'failed';
CREATE INDEX ON notification.notices (person);

-- One row, which lists every endpoint.
CREATE TABLE notification.endpoints (
    id      uuid   PRIMARY KEY,
    version bigint NOT NULL,
    data    json   NOT NULL
);

-- Owners and admins only: few enough to scan on the rare day that a restaurant pauses itself.
CREATE TABLE notification.contacts (
    id      uuid   PRIMARY KEY,
    version bigint NOT NULL,
    data    json   NOT NULL
);

-- One row: what the operators have been mailed about.
CREATE TABLE notification.alerts (
    id      uuid   PRIMARY KEY,
    version bigint NOT NULL,
    data    json   NOT NULL
);
