package menufile

import (
	"strings"
	"unicode"
)

// heading reports whether a row of a hand-made table starts a category, and whether that is beyond
// doubt: a lone name could also be an item whose price was forgotten.
func (t *table) heading(i int, headed bool) (title string, sure bool) {
	at := t.rows[i]
	filled := at.filled()
	if t.source != byHand || len(filled) != 1 || isAmount(at.cells[filled[0]]) || i+1 == len(t.rows) {
		return "", false
	}
	cell := at.cells[filled[0]]
	title = strings.Trim(cell, "-=*#_: ")
	switch {
	case cell == t.cell(at, category):
		return title, true
	case t.has(category) || t.continues(t.rows[i+1]) || filled[0] > t.columns[itemName]:
		return "", false
	case cell != t.cell(at, itemName):
		return title, true
	}
	next := t.cell(t.rows[i+1], itemName)
	standsOut := title != cell || isUpper(cell) && !isUpper(next)
	afterGap := i > 0 && at.number > t.rows[i-1].number+1
	if !standsOut && !afterGap && i > 0 && !headed {
		return "", false
	}
	return title, (standsOut || afterGap) && isPriced(t.rows[i+1])
}

func isUpper(text string) bool {
	return strings.ContainsFunc(text, unicode.IsUpper) && !strings.ContainsFunc(text, unicode.IsLower)
}

// continues reports whether a row is a further variant of the item above.
func (t *table) continues(at row) bool {
	return t.cell(at, itemName) == "" && t.cell(at, variant) != ""
}

// namesCategoriesOnce reports whether a hand-made table gives each category only beside its first
// item, as merged cells do.
func (t *table) namesCategoriesOnce() bool {
	named, blank := map[string]bool{}, 0
	for _, at := range t.rows {
		switch name := t.cell(at, category); {
		case name == "":
			blank++
		case named[name]:
			return false
		default:
			named[name] = true
		}
	}
	return t.source == byHand && t.cell(t.rows[0], category) != "" && blank >= len(named)
}

// shifted complains of a row that a separator has split once too often, as in Soup,4,50.
func (t *table) shifted(at row) (complaint string) {
	width := len(t.header.cells)
	if !t.separated || width == 0 {
		return ""
	}
	filled := at.filled()
	split := filled[len(filled)-1] >= width
	for _, c := range t.prices {
		whole, isWhole := parseAmount(at.cell(c.column))
		rest := at.cell(c.column + 1)
		spare := len(at.cells) > width || t.header.cell(c.column+1) == ""
		split = split || spare && isWhole && whole.mark == "" && isAmount(rest) && unicode.IsDigit(rune(rest[0]))
	}
	if split {
		return "has more cells than the header: put quotes around a cell that has the separator in it"
	}
	return ""
}
