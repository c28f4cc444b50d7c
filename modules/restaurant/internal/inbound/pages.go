package inbound

import (
	"net/http"

	"ftgo/modules/restaurant/internal/app"
	"ftgo/platform/auth"
	"ftgo/platform/id"
	"ftgo/platform/module"
	"ftgo/platform/route"
)

type pages struct{ office }

// Pages declares the module's routes for browsers.
func Pages(deps module.Deps, service *app.Service) {
	p, r := pages{office{deps, service}}, deps.Router
	r.Page("GET /photos/{id}/{photo}", auth.Anyone, p.photo)
}

func (p pages) photo(w http.ResponseWriter, r *http.Request) error {
	restaurantID, err := route.PathID[id.Restaurant](r, "id")
	if err != nil {
		return err
	}
	photoID, err := route.PathID[app.FileID](r, "photo")
	if err != nil {
		return err
	}
	jpeg, err := p.service.Photos.Get(r.Context(), restaurantID, photoID)
	if err != nil {
		return err
	}
	w.Header().Set("Content-Type", "image/jpeg")
	w.Header().Set("Cache-Control", "public, max-age=31536000, immutable")
	_, err = w.Write(jpeg)
	return err
}
