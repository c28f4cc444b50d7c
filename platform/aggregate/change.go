package aggregate

import (
	"context"

	"ftgo/platform/id"
)

// Most use cases are one of these calls: load an aggregate, call it, save it. A Change may be
// refused. A Tell may not, so it is what an event's handler uses.

// Change changes an aggregate, and refuses if there is none.
func Change[I id.Typed, A any](ctx context.Context, repository Repository[I, A], id I, change func(A) error) error {
	aggregate, err := repository.Get(ctx, id)
	if err != nil {
		return err
	}
	if err := change(aggregate); err != nil {
		return err
	}
	return repository.Save(ctx, aggregate)
}

// ChangeOr changes the stored aggregate that has blank's id, or else blank itself.
func ChangeOr[I id.Typed, A Identified[I]](ctx context.Context, repository Repository[I, A], blank A, change func(A) error) error {
	aggregate, err := FindOr(ctx, repository, blank)
	if err != nil {
		return err
	}
	if err := change(aggregate); err != nil {
		return err
	}
	return repository.Save(ctx, aggregate)
}

// Tell gives an aggregate news, and does nothing if there is none.
func Tell[I id.Typed, A Identified[I]](ctx context.Context, repository Repository[I, A], id I, tell func(A)) error {
	var none A
	aggregate, err := repository.Find(ctx, id)
	if err != nil || aggregate == none {
		return err
	}
	tell(aggregate)
	return repository.Save(ctx, aggregate)
}

// TellOr gives news to the stored aggregate that has blank's id, or else to blank itself.
func TellOr[I id.Typed, A Identified[I]](ctx context.Context, repository Repository[I, A], blank A, tell func(A)) error {
	return ChangeOr(ctx, repository, blank, func(aggregate A) error {
		tell(aggregate)
		return nil
	})
}

// TellEach gives news to aggregates that are already loaded.
func TellEach[I id.Typed, A any](ctx context.Context, repository Repository[I, A], aggregates []A, tell func(A)) error {
	for _, aggregate := range aggregates {
		tell(aggregate)
		if err := repository.Save(ctx, aggregate); err != nil {
			return err
		}
	}
	return nil
}
