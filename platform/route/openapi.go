package route

import (
	"cmp"
	"net/http"
	"path"
	"reflect"
	"strconv"
	"strings"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"
)

func (t *Table) newAPI(version string) huma.API {
	config := huma.DefaultConfig("ftgo", version)
	config.CreateHooks, config.DocsPath, config.SchemasPath = nil, "", ""
	config.Info.License = &huma.License{Name: "MIT", Identifier: "MIT"}
	config.Servers = []*huma.Server{{URL: apiPrefix}}
	config.Components.Schemas = huma.NewMapRegistry("#/components/schemas/", t.schemaName)
	config.Components.SecuritySchemes = map[string]*huma.SecurityScheme{"token": {Type: "http", Scheme: "bearer"}}
	return humago.NewWithPrefix(t.mux, apiPrefix, config)
}

// schemaName puts the module or package before a type's name, so that modules need not agree on names.
func (t *Table) schemaName(typ reflect.Type, hint string) string {
	for typ.Kind() == reflect.Pointer {
		typ = typ.Elem()
	}
	name := strings.TrimSuffix(huma.DefaultSchemaNamer(typ, hint), "JSON")
	owner := path.Base(typ.PkgPath())
	switch inModule, found := strings.CutPrefix(typ.PkgPath(), "ftgo/modules/"); {
	case found:
		owner, _, _ = strings.Cut(inModule, "/")
	case typ.Name() == "": // A struct that is written out in the input of the route being declared.
		owner = string(t.routes[len(t.routes)-1].Module)
	case typ.PkgPath() == reflect.TypeFor[huma.ErrorModel]().PkgPath():
		owner = "problem"
	}
	return owner + "." + name
}

// describeAccepted adds the answer that a write gives when its caller does not wait for the outcome.
func describeAccepted(op huma.Operation) {
	accepted := *op.Responses[strconv.Itoa(cmp.Or(op.DefaultStatus, http.StatusOK))]
	accepted.Description = "Accepted, and still under way"
	op.Responses[strconv.Itoa(http.StatusAccepted)] = &accepted
}
