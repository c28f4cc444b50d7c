-- +goose Up
CREATE TABLE consumer.consumers (
    id      uuid   PRIMARY KEY,
    version bigint NOT NULL,
    data    json   NOT NULL
);

-- The credit that each order on account holds, by the order's id.
CREATE TABLE consumer.reservations (
    id      uuid   PRIMARY KEY,
    version bigint NOT NULL,
    data    json   NOT NULL
);
