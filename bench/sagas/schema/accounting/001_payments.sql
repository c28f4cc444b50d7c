-- +goose Up
CREATE TABLE accounting.payments (
    id      uuid   PRIMARY KEY,
    version bigint NOT NULL,
    data    json   NOT NULL,
    state   text   NOT NULL
);
