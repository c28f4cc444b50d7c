-- +goose Up
CREATE TABLE ordering.orders (
    id      uuid   PRIMARY KEY,
    version bigint NOT NULL,
    data    json   NOT NULL,
    state   text   NOT NULL
);

CREATE TABLE ordering.sagas (LIKE platform.sagas_template INCLUDING ALL);
