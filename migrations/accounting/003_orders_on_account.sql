-- +goose Up
-- The consumer whose account an authorised payment will be charged to.
ALTER TABLE accounting.payments ADD due_from uuid;
UPDATE accounting.payments SET due_from = (data->>'consumerId')::uuid
WHERE data->>'method' = 'account' AND data->>'state' = 'AUTHORIZED';
CREATE INDEX ON accounting.payments (due_from) WHERE due_from IS NOT NULL;
