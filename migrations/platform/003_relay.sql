-- +goose Up

-- The messages that came from other databases, so that a repeat is dropped.
CREATE TABLE platform.received (
    id          uuid PRIMARY KEY,
    module      text NOT NULL,
    received_at timestamptz NOT NULL
);
CREATE INDEX ON platform.received (module, received_at);

-- The parts so far of a shipment that is too large for one broker message.
CREATE TABLE platform.parts (
    id          uuid  PRIMARY KEY,
    module      text  NOT NULL,
    shipment    text  NOT NULL,
    position    int   NOT NULL,
    content     bytea NOT NULL,
    received_at timestamptz NOT NULL
);
