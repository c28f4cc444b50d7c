-- +goose Up
CREATE TABLE consumer.consumers (
    id      uuid   PRIMARY KEY,
    version bigint NOT NULL,
    data    json   NOT NULL,
    -- Guests and the erased are left out of the plain list. Every guest order makes a consumer.
    listed  boolean NOT NULL,
    words   text   NOT NULL
);
CREATE INDEX ON consumer.consumers (id) WHERE listed;
CREATE INDEX ON consumer.consumers USING gin (array_to_tsvector(string_to_array(words, ' ')));

-- The credit that each order on account holds, by the order's id.
CREATE TABLE consumer.reservations (
    id      uuid   PRIMARY KEY,
    version bigint NOT NULL,
    data    json   NOT NULL
);
