.PHONY: run build test lint generate bench chaos test-split simulate mutate golden fixture

# The race detector needs cgo, which Go turns off where there is no C compiler.
RACE = $(if $(filter 1,$(shell go env CGO_ENABLED)),-race)

run: build
	exec bin/ftgo demo

build:
	go build -o bin/ftgo ./cmd/ftgo

test:
	go test $(RACE) ./...
	cd bench && go test $(RACE) ./...

# The end-to-end tests again, on four processes, four databases and a broker.
test-split:
	go test ./e2e -split
	cd bench && go test ./replay -split

simulate:
	go test ./cmd/ftgo/internal/simulation -v -timeout=2h -run=Schedules -schedules=10000

mutate:
	go test ./cmd/ftgo/internal/simulation -v -count=1 -timeout=2h -tags=mutate -run=Safeguard

lint:
	go vet ./...
	golangci-lint run ./...
	cd bench && go vet ./... && golangci-lint run ./...

generate:
	go tool templ generate

bench:
	cd bench && go run ./sagas

# 1,000 faults over 100,000 orders. SEED=7 repeats a round.
SEED ?= $(shell date +%s)
chaos:
	go test ./e2e/chaos -v -count=1 -parallel=1 -timeout=2h -faults=1000 -orders=100000 -seed=$(SEED)

golden:
	go test ./cmd/ftgo/internal/system -count=1 -run TestEveryMessageAndSagaKeepsItsStoredForm -update

# A release adds its own dump, with RELEASE=1.2. Those of earlier releases are never rewritten.
RELEASE ?= 0.1
fixture:
	go test ./e2e -count=1 -run TestABackupWithSagasInFlight -keep-dump=testdata/$(RELEASE).dump
