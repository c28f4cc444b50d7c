package inbound

import (
	"context"

	"ftgo/modules/consumer/internal/domain"
	"ftgo/platform/id"
	"ftgo/platform/postal"
	"ftgo/platform/route"
)

type addressJSON struct {
	ID domain.AddressID `json:"id"`
	postal.Address
}

type editInput struct {
	ID   id.Consumer `path:"id"`
	Body struct {
		Name  nameJSON `json:"name"`
		Phone string   `json:"phone,omitempty"`
	}
}

func (a api) edit(ctx context.Context, in *editInput) (*answer, error) {
	return a.change(ctx, in.ID, func(ctx context.Context) error {
		return a.service.Edit(ctx, in.ID, domain.Name(in.Body.Name), in.Body.Phone)
	})
}

type saveAddressInput struct {
	ID   id.Consumer `path:"id"`
	Body postal.Address
}

func (a api) saveAddress(ctx context.Context, in *saveAddressInput) (*answer, error) {
	return a.change(ctx, in.ID, func(ctx context.Context) error { return a.service.SaveAddress(ctx, in.ID, in.Body) })
}

type removeAddressInput struct {
	ID        id.Consumer      `path:"id"`
	AddressID domain.AddressID `path:"addressId"`
}

func (a api) removeAddress(ctx context.Context, in *removeAddressInput) (*answer, error) {
	return a.change(ctx, in.ID, func(ctx context.Context) error { return a.service.RemoveAddress(ctx, in.ID, in.AddressID) })
}

type searchInput struct {
	Words string      `query:"q" doc:"The starts of words in a name, mail address or phone number. Without it, guests are left out."`
	After id.Consumer `query:"after"`
}

type consumersJSON struct {
	Consumers []consumerJSON `json:"consumers"`
	Next      string         `json:"next,omitempty"`
}

func (a api) search(ctx context.Context, in *searchInput) (*route.JSON[consumersJSON], error) {
	found, err := a.service.Consumers.Search(ctx, in.Words, in.After, route.PageSize+1)
	page, next := route.Paged(found, a.describe)
	return &route.JSON[consumersJSON]{Body: consumersJSON{Consumers: page, Next: next}}, err
}
