-- +goose Up

-- What operators have done about things that needed attention. It is kept for good.
CREATE TABLE platform.interventions (
    id      uuid   PRIMARY KEY,
    version bigint NOT NULL,
    data    json   NOT NULL,
    module  text   NOT NULL,
    about   uuid
);
CREATE INDEX ON platform.interventions (module, id);
CREATE INDEX ON platform.interventions (about);
