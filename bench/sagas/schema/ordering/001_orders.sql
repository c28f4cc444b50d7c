-- +goose Up
CREATE TABLE ordering.orders (
    id      uuid   PRIMARY KEY,
    version bigint NOT NULL,
    data    json   NOT NULL,
    state   text   NOT NULL
);

SELECT platform.create_saga_tables('ordering');
