-- +goose Up
CREATE TABLE "order".orders (
    id            uuid   PRIMARY KEY,
    version       bigint NOT NULL,
    data          json   NOT NULL,
    consumer_id   uuid   NOT NULL,
    restaurant_id uuid   NOT NULL,
    number        bigint NOT NULL,
    state         text   NOT NULL,
    -- From when the order needs a person. It is null once the order has ended.
    flag_at       timestamptz
) WITH (toast_tuple_target = 8160);
CREATE INDEX ON "order".orders (consumer_id, id);
CREATE INDEX ON "order".orders (restaurant_id, id);
CREATE INDEX ON "order".orders (state, id);
CREATE INDEX ON "order".orders (number);
CREATE INDEX ON "order".orders (flag_at) WHERE flag_at IS NOT NULL;

SELECT platform.create_saga_tables('order');

CREATE TABLE "order".carts (
    id            uuid   PRIMARY KEY,
    version       bigint NOT NULL,
    data          json   NOT NULL,
    -- It is null once the cart is ordered.
    owner         uuid,
    restaurant_id uuid   NOT NULL,
    touched_at    timestamptz NOT NULL
);
CREATE UNIQUE INDEX ON "order".carts (owner, restaurant_id);
CREATE INDEX ON "order".carts (touched_at);

-- The last order number of each restaurant.
CREATE TABLE "order".counters (
    id      uuid   PRIMARY KEY,
    version bigint NOT NULL,
    data    json   NOT NULL
);

-- Each restaurant's sales, day by day.
CREATE TABLE "order".days (LIKE "order".counters INCLUDING ALL);

-- Copies of other modules' data, fed by their events.
CREATE TABLE "order".restaurants (
    id       uuid    PRIMARY KEY,
    version  bigint  NOT NULL,
    data     json    NOT NULL,
    listed   boolean NOT NULL,
    -- The name, then the description, in lower case.
    words    text    NOT NULL
);
CREATE TABLE "order".menus (LIKE "order".counters INCLUDING ALL);
CREATE TABLE "order".customers (LIKE "order".counters INCLUDING ALL);
