-- +goose Up
CREATE TABLE kitchen.tickets (
    id      uuid   PRIMARY KEY,
    version bigint NOT NULL,
    data    json   NOT NULL,
    state   text   NOT NULL
);
