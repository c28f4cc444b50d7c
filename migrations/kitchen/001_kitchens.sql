-- +goose Up
CREATE TABLE kitchen.tickets (
    id            uuid   PRIMARY KEY,
    version       bigint NOT NULL,
    data          json   NOT NULL,
    -- NULL until the kitchen may see the ticket, so no list can show one that is not paid for.
    restaurant_id uuid,
    -- NULL once the customer has been erased.
    consumer_id   uuid,
    state         text   NOT NULL,
    -- Where the ticket is on the board. lane_at is NULL once it has left.
    lane          text   NOT NULL,
    lane_at       timestamptz
);
CREATE INDEX ON kitchen.tickets (restaurant_id, id) WHERE restaurant_id IS NOT NULL;
CREATE INDEX ON kitchen.tickets (restaurant_id, state, id) WHERE restaurant_id IS NOT NULL;
CREATE INDEX ON kitchen.tickets (restaurant_id, lane, lane_at, id) WHERE lane_at IS NOT NULL;
CREATE INDEX ON kitchen.tickets (consumer_id, id) WHERE consumer_id IS NOT NULL;

-- What each order holds of its kitchen's stock, by the order's id.
CREATE TABLE kitchen.reservations (
    id      uuid   PRIMARY KEY,
    version bigint NOT NULL,
    data    json   NOT NULL
);

-- The rest are by the restaurant's id.
CREATE TABLE kitchen.kitchens (
    id      uuid   PRIMARY KEY,
    version bigint NOT NULL,
    data    json   NOT NULL
);

CREATE TABLE kitchen.stocks (
    id      uuid   PRIMARY KEY,
    version bigint NOT NULL,
    data    json   NOT NULL
);

CREATE TABLE kitchen.menus (
    id      uuid   PRIMARY KEY,
    version bigint NOT NULL,
    data    json   NOT NULL
);
