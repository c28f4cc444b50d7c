package messaging

import (
	"context"
	"encoding/json"
	"fmt"

	"ftgo/platform/contract"
	"ftgo/platform/id"
)

// handler decodes a message, and returns the use case to run and the ids that it will load.
type handler struct {
	bind      func(Envelope) (useCase func(context.Context) error, loads []id.Keyed, err error)
	refusable bool
}

// Load names an aggregate that the handler of an M gets by an id other than the message's key.
type Load[M any] func(M) id.Keyed

// Loads makes a Load, so that the aggregate is fetched once for the whole batch.
func Loads[M any, I id.Typed](of func(M) I) Load[M] {
	return func(message M) id.Keyed { return of(message) }
}

// Handle declares the handler of a command. What it returns is the reply.
func Handle[C contract.Command](m *Module, handle func(context.Context, C) error, loads ...Load[C]) {
	declareCommand(m, loads, func(ctx context.Context, command C, envelope Envelope) error {
		if err := handle(ctx, command); err != nil {
			return err
		}
		return m.reply(ctx, envelope, nil)
	})
}

// HandleQuery declares the handler of a command whose reply carries a result.
func HandleQuery[R any, C contract.Query[R]](m *Module, handle func(context.Context, C) (R, error), loads ...Load[C]) {
	declareCommand(m, loads, func(ctx context.Context, command C, envelope Envelope) error {
		result, err := handle(ctx, command)
		if err != nil {
			return err
		}
		encoded, err := json.Marshal(result)
		if err != nil {
			return err
		}
		return m.reply(ctx, envelope, encoded)
	})
}

// HandleLater declares the handler of a command whose outcome is not known at once. Unless it
// refuses, it keeps the address and replies with contract.Answer when it can.
func HandleLater[C contract.Command](m *Module, handle func(context.Context, C, contract.ReplyTo) error, loads ...Load[C]) {
	declareCommand(m, loads, func(ctx context.Context, command C, envelope Envelope) error {
		return handle(ctx, command, envelope.ReplyTo)
	})
}

// On declares the handler of an event: another module's, a timer, or an outside call's outcome.
func On[E contract.Event](m *Module, handle func(context.Context, E) error, loads ...Load[E]) {
	var event E
	declare(m, event.EventName(), false, loads, func(ctx context.Context, event E, _ Envelope) error {
		return handle(ctx, event)
	})
}

// OnReply declares the handler of the replies to the module's commands.
func OnReply(m *Module, handle func(context.Context, contract.Reply) error) {
	run := Loads(func(reply contract.Reply) id.Run { return reply.To.Run })
	declare(m, contract.ReplyName, false, []Load[contract.Reply]{run}, func(ctx context.Context, reply contract.Reply, _ Envelope) error {
		return handle(ctx, reply)
	})
}

func declareCommand[C contract.Command](m *Module, loads []Load[C], handle func(context.Context, C, Envelope) error) {
	var command C
	name := command.CommandName()
	if others := m.bus.routes[name]; len(others) > 0 {
		panic(fmt.Sprintf("messaging: both %s and %s handle the command %s", others[0], m.name, name))
	}
	declare(m, name, true, loads, handle)
}

func declare[M any](m *Module, name contract.Name, refusable bool, loads []Load[M], handle func(context.Context, M, Envelope) error) {
	if _, taken := m.handlers[name]; taken {
		panic(fmt.Sprintf("messaging: %s handles %s twice", m.name, name))
	}
	m.bus.routes[name] = append(m.bus.routes[name], m.name)
	m.handlers[name] = handler{refusable: refusable, bind: func(envelope Envelope) (func(context.Context) error, []id.Keyed, error) {
		var message M
		if err := json.Unmarshal(envelope.Body, &message); err != nil {
			return nil, nil, fmt.Errorf("decode %s: %w", name, err)
		}
		ids := make([]id.Keyed, len(loads))
		for i, load := range loads {
			ids[i] = load(message)
		}
		return func(ctx context.Context) error { return handle(ctx, message, envelope) }, ids, nil
	}}
}

func (m *Module) reply(ctx context.Context, command Envelope, result json.RawMessage) error {
	return m.bus.store.Post(ctx, contract.Answer(command.Key, contract.Reply{To: command.ReplyTo, Result: result}))
}
