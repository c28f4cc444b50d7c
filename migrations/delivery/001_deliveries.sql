-- +goose Up
CREATE TABLE delivery.couriers (
    id       uuid    PRIMARY KEY,
    version  bigint  NOT NULL,
    data     json    NOT NULL,
    on_shift boolean NOT NULL
);
CREATE INDEX ON delivery.couriers (id) WHERE on_shift;

-- A delivery has its order's id.
CREATE TABLE delivery.deliveries (
    id          uuid   PRIMARY KEY,
    version     bigint NOT NULL,
    data        json   NOT NULL,
    state       text   NOT NULL,
    -- The list that it is on: waiting, underway or failed. Most rows are on none.
    list        text   NOT NULL,
    -- NULL while only the kitchen has been heard from.
    consumer_id uuid,
    courier_id  uuid,
    -- When it was first heard of, last changed hands, or ended.
    moved_at    timestamptz NOT NULL
);
CREATE INDEX ON delivery.deliveries (list, id) WHERE list <> '';
CREATE INDEX ON delivery.deliveries (courier_id, id) WHERE list = 'underway';
CREATE INDEX ON delivery.deliveries (courier_id, moved_at) WHERE courier_id IS NOT NULL;
CREATE INDEX ON delivery.deliveries (consumer_id, id) WHERE consumer_id IS NOT NULL;
CREATE INDEX ON delivery.deliveries (moved_at) WHERE consumer_id IS NULL;

-- Where to collect from: a copy of what the restaurant module publishes.
CREATE TABLE delivery.restaurants (
    id      uuid   PRIMARY KEY,
    version bigint NOT NULL,
    data    json   NOT NULL
);
