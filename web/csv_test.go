package web_test

import (
	"net/http/httptest"
	"testing"

	"github.com/stretchr/testify/require"

	"ftgo/web"
)

func TestTextInACSVCannotBecomeAFormula(t *testing.T) {
	t.Parallel()
	w := httptest.NewRecorder()

	sheet := web.NewCSV(w, "day.csv", "Note", "Amount")
	sheet.Row("=1+1", "-4.00")
	sheet.Row("\t@SUM(A1)", "-1+1")
	sheet.Row("two\nlines", "a=b")

	require.NoError(t, sheet.Close())
	require.Equal(t, "\uFEFFNote,Amount\n'=1+1,-4.00\n'\t@SUM(A1),'-1+1\n\"two\nlines\",a=b\n", w.Body.String())
	require.Equal(t, "attachment; filename=day.csv", w.Header().Get("Content-Disposition"))
}
