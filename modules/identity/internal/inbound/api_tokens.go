package inbound

import (
	"context"
	"time"

	"ftgo/modules/identity/internal/domain"
	"ftgo/platform/auth"
	"ftgo/platform/idempotency"
	"ftgo/platform/route"
)

func (e *Edge) tokenAPI() {
	r := e.Router
	route.API(r, "GET /tokens", "List API tokens, newest first", auth.Admins, e.getTokens)
	route.API(r, "POST /tokens", "Make an API token", auth.Admins, e.postToken, route.Created)
	route.API(r, "DELETE /tokens/{id}", "Revoke an API token", auth.Admins, e.deleteToken)
}

type tokenJSON struct {
	ID   domain.TokenID `json:"id"`
	Name string         `json:"name"`
	auth.Grant
	CreatedAt time.Time `json:"createdAt"`
}

type tokensInput struct {
	After domain.TokenID `query:"after"`
}

type tokensJSON struct {
	Tokens []tokenJSON `json:"tokens"`
	Next   string      `json:"next,omitempty"`
}

func (e *Edge) getTokens(ctx context.Context, in *tokensInput) (*route.JSON[tokensJSON], error) {
	tokens, err := e.listTokens(ctx, in.After)
	return &route.JSON[tokensJSON]{Body: tokens}, err
}

func (e *Edge) listTokens(ctx context.Context, after domain.TokenID) (page tokensJSON, err error) {
	found, err := e.gate.Tokens.Newest(ctx, after, route.PageSize+1)
	page.Tokens, page.Next = route.Paged(found, func(t *domain.Token) tokenJSON {
		s := t.Snapshot()
		return tokenJSON{ID: t.ID(), Name: s.Name, Grant: s.Grant, CreatedAt: s.CreatedAt}
	})
	return page, err
}

type issueInput struct {
	idempotency.Header
	Body struct {
		Name string `json:"name"`
		GrantJSON
	}
}

type issuedJSON struct {
	ID    domain.TokenID `json:"id"`
	Token domain.Secret  `json:"token,omitempty" doc:"Given once: a repeat with the same Idempotency-Key has only the id."`
}

func (e *Edge) postToken(ctx context.Context, in *issueInput) (*route.JSON[issuedJSON], error) {
	made, secret, err := e.issueToken(ctx, idempotency.Of(ctx, "issue token", in.IdempotencyKey, in.Body), in.Body.Name, auth.Grant(in.Body.GrantJSON))
	return &route.JSON[issuedJSON]{Body: issuedJSON{ID: made, Token: secret}}, err
}

type revokeInput struct {
	ID domain.TokenID `path:"id"`
}

func (e *Edge) deleteToken(ctx context.Context, in *revokeInput) (*nothing, error) {
	return &nothing{}, e.revokeToken(ctx, in.ID)
}
