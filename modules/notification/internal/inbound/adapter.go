package inbound

import (
	"context"

	"ftgo/modules/notification/internal/app"
	"ftgo/modules/notification/internal/domain"
	"ftgo/platform/idempotency"
	"ftgo/platform/module"
)

// adapter runs use cases for both the API and the pages.
type adapter struct {
	module.Deps
	service *app.Service
}

func (a adapter) list(ctx context.Context, filter app.Filter) (app.Page, error) {
	// Every notice comes from an event, which may be a moment behind what the caller just did.
	if err := a.Inbox.CatchUp(ctx); err != nil {
		return app.Page{}, err
	}
	return a.service.List(ctx, filter)
}

func (a adapter) resend(ctx context.Context, noticeID domain.NoticeID) error {
	return a.Inbox.Do(ctx, func(ctx context.Context) error { return a.service.Resend(ctx, noticeID) })
}

func (a adapter) addEndpoint(ctx context.Context, key, url string) (domain.EndpointID, error) {
	return idempotency.Once(ctx, a.Keys, idempotency.Of(ctx, "add webhook", key, url), func(ctx context.Context) (domain.EndpointID, error) {
		return a.service.AddEndpoint(ctx, url)
	})
}

func (a adapter) removeEndpoint(ctx context.Context, endpointID domain.EndpointID) error {
	return a.Inbox.Do(ctx, func(ctx context.Context) error { return a.service.RemoveEndpoint(ctx, endpointID) })
}

func (a adapter) ping(ctx context.Context, endpointID domain.EndpointID) (noticeID domain.NoticeID, err error) {
	err = a.Inbox.Do(ctx, func(ctx context.Context) (err error) {
		noticeID, err = a.service.Ping(ctx, endpointID)
		return err
	})
	return noticeID, err
}
