-- +goose Up
CREATE TABLE restaurant.restaurants (
    id      uuid   PRIMARY KEY,
    version bigint NOT NULL,
    data    json   NOT NULL,
    name    text   NOT NULL
);
CREATE INDEX ON restaurant.restaurants (name, id);

-- A menu has its restaurant's id, and a row of its own so that a pause does not rewrite it.
CREATE TABLE restaurant.menus (
    id      uuid   PRIMARY KEY,
    version bigint NOT NULL,
    data    json   NOT NULL
);

-- The edition of each restaurant that the order module sells from.
CREATE TABLE restaurant.copies (
    id      uuid   PRIMARY KEY,
    version bigint NOT NULL,
    data    json   NOT NULL
);

-- Photos, and menu files between their preview and their import. The id follows from the content.
CREATE TABLE restaurant.photos (
    id            uuid        PRIMARY KEY,
    restaurant_id uuid        NOT NULL,
    content       bytea       NOT NULL,
    saved_at      timestamptz NOT NULL
);

CREATE TABLE restaurant.menu_files (LIKE restaurant.photos INCLUDING ALL);
CREATE INDEX ON restaurant.menu_files (saved_at);
