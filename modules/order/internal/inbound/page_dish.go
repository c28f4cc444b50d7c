package inbound

import (
	"cmp"
	"context"
	"maps"
	"net/http"
	"slices"
	"strings"

	"github.com/a-h/templ"

	"ftgo/modules/order/internal/domain"
	"ftgo/modules/restaurant/restaurantmsg"
	"ftgo/platform/route"
	"ftgo/web"
)

func (p pages) dish(w http.ResponseWriter, r *http.Request) error {
	return p.showDish(w, r, web.Form{})
}

func (p pages) showDish(w http.ResponseWriter, r *http.Request, f web.Form) error {
	v, err := p.visit(r)
	if err != nil {
		return err
	}
	item, err := v.Menu.Item(restaurantmsg.ItemID(r.FormValue("item")))
	if err != nil {
		return web.Back(w, r, v.menuURL(), err)
	}
	return web.Page(w, r, f.Status(), shopMeta(item.Name, web.Medium), p.dishView(v, item, f))
}

func (p pages) addDish(w http.ResponseWriter, r *http.Request) error {
	shopper := p.enrol(w, r)
	v, err := p.visit(r)
	if err != nil {
		return err
	}
	pick, err := pickOf(r)
	if err = cmp.Or(err, p.cartAdditions.CountClient(r)); err == nil {
		err = p.Inbox.Do(r.Context(), func(ctx context.Context) error {
			if v.cart != nil {
				return p.service.AddToCart(ctx, v.cart.ID(), shopper, pick, r.PostFormValue("for"))
			}
			cartID, err := p.service.OpenCart(ctx, shopper, v.ID())
			return cmp.Or(err, p.service.AddToCart(ctx, cartID, shopper, pick, ""))
		})
	}
	switch inPlace := r.Header.Get("HX-Request") != ""; {
	case err != nil && inPlace:
		w.Header().Set("HX-Refresh", "true")
		return web.Refused(r, err, func(f web.Form) error {
			web.Flash(w, r, web.Bad, f.Fault.Message)
			return nil
		})
	case err != nil:
		return web.Refused(r, err, func(f web.Form) error { return p.showDish(w, r, f) })
	case !inPlace:
		return route.Redirect(w, r, v.menuURL()+"#"+anchor(string(pick.Item)))
	}
	if v, err = p.visit(r); err != nil {
		return err
	}
	return web.Fragment(w, r, templ.Join(p.cartPanel(v), p.cartBar(v)))
}

const optionField = "option."

func pickOf(r *http.Request) (pick domain.Pick, err error) {
	pick = domain.Pick{
		Item: restaurantmsg.ItemID(r.FormValue("item")), Variant: restaurantmsg.ChoiceID(r.PostFormValue("variant")), Note: r.PostFormValue("note"),
	}
	for _, name := range slices.Sorted(maps.Keys(r.PostForm)) {
		group, isOption := strings.CutPrefix(name, optionField)
		for _, option := range r.PostForm[name] {
			if isOption {
				pick.Options = append(pick.Options, domain.Option{Group: restaurantmsg.GroupID(group), ID: restaurantmsg.ChoiceID(option)})
			}
		}
	}
	pick.Quantity, err = web.Int(r, "quantity")
	return pick, err
}
