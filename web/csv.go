package web

import (
	"encoding/csv"
	"mime"
	"net/http"
	"regexp"
)

var (
	formulaStart = regexp.MustCompile(`^\s*[=+\-@]`)
	plainNumber  = regexp.MustCompile(`^-?\d+(\.\d+)?$`)
)

// CSV is a download for spreadsheets.
type CSV struct{ out *csv.Writer }

// NewCSV starts the answer, with a mark that tells spreadsheets that it is UTF-8. Close ends it.
func NewCSV(w http.ResponseWriter, filename string, headings ...string) CSV {
	w.Header().Set("Content-Type", "text/csv; charset=utf-8")
	w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": filename}))
	_, _ = w.Write([]byte("\uFEFF")) // Close reports a caller who has gone.
	c := CSV{out: csv.NewWriter(w)}
	c.Row(headings...)
	return c
}

// Row adds a row. Text that a spreadsheet would run as a formula gets a leading apostrophe.
func (c CSV) Row(cells ...string) {
	safe := make([]string, len(cells))
	for i, cell := range cells {
		if safe[i] = cell; formulaStart.MatchString(cell) && !plainNumber.MatchString(cell) {
			safe[i] = "'" + cell
		}
	}
	_ = c.out.Write(safe) // The writer keeps its error for Close.
}

// Close sends what is left.
func (c CSV) Close() error {
	c.out.Flush()
	return c.out.Error()
}
