-- +goose Up

-- The Stripe Customer that keeps a consumer's cards. The row of someone erased stays, so that a
-- late order cannot make them another.
CREATE TABLE accounting.stripe_customers (
    consumer_id uuid    PRIMARY KEY,
    customer    text    NOT NULL,
    erased      boolean NOT NULL DEFAULT false
);
