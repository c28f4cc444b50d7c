-- +goose Up
-- A review of a photo moves its saved_at on, and notes whether anything showed it.
ALTER TABLE restaurant.photos ADD unused boolean NOT NULL DEFAULT false;
CREATE INDEX ON restaurant.photos (saved_at);
