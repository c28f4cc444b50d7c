-- +goose Up

-- A new payment enters none of the partial indexes, so authorising costs one index entry.
CREATE TABLE accounting.payments (
    id       uuid    PRIMARY KEY,
    version  bigint  NOT NULL,
    data     json    NOT NULL,
    -- A capture or a refund has failed.
    stuck    boolean NOT NULL,
    -- The restaurant that has a request for a refund to decide, and the consumer who wrote one.
    asked_of uuid,
    asked_by uuid
);
CREATE INDEX ON accounting.payments (id) WHERE stuck;
CREATE INDEX ON accounting.payments (asked_of, id) WHERE asked_of IS NOT NULL;
CREATE INDEX ON accounting.payments (asked_by) WHERE asked_by IS NOT NULL;
