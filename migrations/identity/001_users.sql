-- +goose Up
CREATE TABLE identity.users (
    id          uuid   PRIMARY KEY,
    version     bigint NOT NULL,
    data        json   NOT NULL,
    email       text   NOT NULL UNIQUE,
    consumer_id uuid   NOT NULL UNIQUE,
    -- Each grant but the consumer's, as role:scope, with spaces between.
    positions   text   NOT NULL,
    words       text   NOT NULL
);
CREATE INDEX ON identity.users USING gin (string_to_array(positions, ' '));
CREATE INDEX ON identity.users USING gin (array_to_tsvector(string_to_array(words, ' ')));

-- In the next three tables the id is a hash of the secret, which is stored nowhere.

-- Sessions and password resets.
CREATE TABLE identity.proofs (
    id         uuid        PRIMARY KEY,
    version    bigint      NOT NULL,
    data       json        NOT NULL,
    user_id    uuid        NOT NULL,
    expires_at timestamptz NOT NULL
);
CREATE INDEX ON identity.proofs (user_id);
CREATE INDEX ON identity.proofs (expires_at);

CREATE TABLE identity.invitations (
    id         uuid        PRIMARY KEY,
    version    bigint      NOT NULL,
    data       json        NOT NULL,
    email      text        NOT NULL,
    scope      uuid,
    expires_at timestamptz NOT NULL
);
CREATE INDEX ON identity.invitations (email);
CREATE INDEX ON identity.invitations (scope);
CREATE INDEX ON identity.invitations (expires_at);

CREATE TABLE identity.tokens (
    id         uuid        PRIMARY KEY,
    version    bigint      NOT NULL,
    data       json        NOT NULL,
    scope      uuid,
    created_at timestamptz NOT NULL
);

-- A copy of the names of restaurants and couriers.
CREATE TABLE identity.scopes (
    id      uuid   PRIMARY KEY,
    version bigint NOT NULL,
    data    json   NOT NULL,
    name    text   NOT NULL
);
