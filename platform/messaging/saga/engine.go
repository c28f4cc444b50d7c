package saga

import (
	"context"
	"errors"
	"fmt"
	"reflect"

	"ftgo/platform/codec"
	"ftgo/platform/contract"
	"ftgo/platform/id"
	"ftgo/platform/messaging"
	"ftgo/platform/unit"
)

// Engine runs one module's sagas, and keeps them in its schema: in the table "sagas" while they
// are in flight, and then in "ended_sagas".
type Engine struct {
	m           *messaging.Module
	runs, ended *unit.Table[id.Run, *run]
	outlines    []Outline
	sagas       map[Name]func(*run, Input) (changed bool, err error)
}

// deadlinePassed goes through the inbox, so that a reply which is already waiting there wins.
type deadlinePassed struct {
	Run     id.Run     `json:"run"`
	Command id.Message `json:"command"`
}

func (deadlinePassed) EventName() contract.Name { return "saga.DeadlinePassed" }

// NewEngine has the module handle its sagas' replies and deadlines.
func NewEngine(m *messaging.Module) *Engine {
	store, inFlight := m.Bus().Store(), fmt.Sprintf(`%q.sagas`, m.Name())
	e := &Engine{
		m: m, runs: newRuns(store, string(m.Name())+".sagas"), ended: newRuns(store, string(m.Name())+".ended_sagas"),
		sagas: map[Name]func(*run, Input) (bool, error){},
	}
	messaging.OnReply(m, func(ctx context.Context, reply contract.Reply) error {
		return e.feed(ctx, reply.To.Run, Replied(reply))
	})
	messaging.On(m, func(ctx context.Context, passed deadlinePassed) error {
		return e.feed(ctx, passed.Run, Expired{Command: passed.Command})
	}, messaging.Loads(func(passed deadlinePassed) id.Run { return passed.Run }))
	m.AddBusy(`SELECT key FROM ` + inFlight)
	m.AddAlarm(messaging.Alarm{Due: `SELECT FROM ` + inFlight + ` WHERE deadline <= $1 ORDER BY id`, Ring: e.expire})
	m.Churns(inFlight)
	return e
}

// Starter starts a run about key, in the caller's unit of work.
type Starter[D any] func(ctx context.Context, run id.Run, key id.Keyed, data D) error

// Register adds a saga to an engine, and returns the way to start it.
func Register[D any](e *Engine, def Definition[D]) Starter[D] {
	form := messaging.Form{Name: "saga " + string(def.name), Type: reflect.TypeFor[D]()}
	for _, step := range def.steps {
		form.Steps = append(form.Steps, fmt.Sprintf("%s (%s)", step.name, step.role))
	}
	e.m.Stores(form)
	e.outlines = append(e.outlines, def.Outline())
	e.sagas[def.name] = func(r *run, input Input) (_ bool, err error) {
		data, decoded := r.data.(D)
		if !decoded {
			if data, err = codec.Unmarshal[D](r.record.Data); err != nil {
				return false, fmt.Errorf("decode the data of %s: %w", def.name, err)
			}
		}
		return advance(e, def, r, data, input)
	}
	return func(ctx context.Context, runID id.Run, key id.Keyed, data D) error {
		r := &run{record: Record{ID: runID, Saga: def.name, Key: key.Key()}}
		if _, err := advance(e, def, r, data, Started{}); err != nil {
			return err
		}
		return e.save(ctx, r)
	}
}

func advance[D any](e *Engine, def Definition[D], r *run, data D, input Input) (changed bool, err error) {
	bus, record := e.m.Bus(), &r.record
	next, err := def.Next(record.State, data, input, Moment{Now: bus.Clock.Now(), NextCommand: id.New[id.Message](bus.IDs)})
	if err != nil {
		return false, err
	}
	if next.Ignored {
		// A deadline that came early, by this process's clock, has to come again.
		early := record.Expiring && input == Input(Expired{Command: record.Awaiting})
		record.Expiring = record.Expiring && !early
		return early, nil
	}
	record.State, record.Expiring, r.data = next.State, false, next.Data
	if err := r.archive(); err != nil {
		return false, err
	}
	if record.Status.Ended() {
		record.Data, r.data = nil, nil // It may be personal, and nothing needs it now.
	} else if reply, ok := input.(Replied); record.Data == nil || ok && reply.Result != nil {
		if record.Data, err = codec.Marshal(next.Data); err != nil {
			return false, err
		}
	}
	if next.Tell != nil {
		r.Record(contract.Send(record.Key, next.Tell, contract.ReplyTo{}))
	}
	if next.Send != nil {
		r.Record(contract.Send(record.Key, next.Send, contract.ReplyTo{Module: e.m.Name(), Run: record.ID, Command: record.Awaiting}))
	}
	return true, nil
}

func (e *Engine) feed(ctx context.Context, runID id.Run, input Input) error {
	r, err := e.runs.Find(ctx, runID)
	if err != nil || r == nil {
		return err
	}
	advance, known := e.sagas[r.record.Saga]
	if !known {
		return fmt.Errorf("%s has no saga %q", e.m.Name(), r.record.Saga)
	}
	if changed, err := advance(r, input); err != nil || !changed {
		return err
	}
	return e.save(ctx, r)
}

func (e *Engine) save(ctx context.Context, r *run) error {
	if !r.record.Status.Ended() {
		return e.runs.Save(ctx, r)
	}
	return errors.Join(e.ended.Save(ctx, r.Clone()), e.runs.Delete(ctx, r))
}

func (e *Engine) expire(ctx context.Context) error {
	now := e.m.Bus().Clock.Now()
	overdue, err := e.runs.List(e.runs.Query(ctx).Where("deadline <= ?", now).Order("id").Limit(messaging.MaxPerRing))
	if err != nil {
		return err
	}
	for _, r := range overdue {
		r.record.Expiring = true
		r.Record(contract.Remind(r.record.Key, now, deadlinePassed{Run: r.record.ID, Command: r.record.Awaiting}))
		if err := e.runs.Save(ctx, r); err != nil {
			return err
		}
	}
	return nil
}
