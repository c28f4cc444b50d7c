package route

import (
	"net/http"

	"ftgo/platform/id"
)

// PageSize is how many items a page of a list has.
const PageSize = 50

// Paged presents one page of a list whose cursor is an id. Ask the query for PageSize+1, so that
// next is empty on the last page.
func Paged[I id.Typed, A interface{ ID() I }, Out any](found []A, present func(A) Out) (page []Out, next string) {
	if len(found) > PageSize {
		found, next = found[:PageSize], found[PageSize-1].ID().Key().String()
	}
	page = make([]Out, len(found))
	for i, item := range found {
		page[i] = present(item)
	}
	return page, next
}

// After reads a page's cursor. With none that can be read, the list starts at its top.
func After[I id.Typed](r *http.Request) I {
	after, _ := id.Parse[I](r.FormValue("after"))
	return after
}
