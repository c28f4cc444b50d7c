-- +goose Up
CREATE TABLE consumer.consumers (
    id      uuid   PRIMARY KEY,
    version bigint NOT NULL,
    data    json   NOT NULL,
    state   text   NOT NULL
);
