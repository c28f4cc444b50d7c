package menufile

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/xuri/excelize/v2"
)

type rowKind int

const (
	dataRow rowKind = iota
	itemHeader
	groupHeader
)

// maxHeader is the longest cell that can be a header, in bytes.
const maxHeader = 100

var (
	aside    = regexp.MustCompile(`\s*[(\[].*`)
	wordJoin = regexp.MustCompile(`(\p{Ll})(\p{Lu})`)
)

// kindOf tells a header by its words, and by its having no price.
func kindOf(r row) rowKind {
	if len(r.cells) < 2 || slices.ContainsFunc(r.cells, isPlain) || slices.ContainsFunc(r.cells, isAmount) {
		return dataRow
	}
	has := map[role]bool{}
	for _, cell := range r.cells {
		has[meaningOf(cell).role] = true
	}
	switch {
	case has[groupName] && has[optionName] && !has[itemName]:
		return groupHeader
	case (has[itemName] || has[description]) && (has[price] || len(sizeColumns(r)) > 1):
		return itemHeader
	}
	return dataRow
}

// meaningOf reads a header, less what is in brackets. Any that mentions a price may be the price.
func meaningOf(header string) meaning {
	if header == "" || len(header) > maxHeader {
		return meaning{}
	}
	if known, ok := meanings[fold(aside.ReplaceAllString(header, ""))]; ok {
		return known
	}
	folded := fold(wordJoin.ReplaceAllString(header, "$1 $2"))
	if known, ok := meanings[folded]; ok {
		return known
	}
	words := strings.Fields(folded)
	isPrice := slices.ContainsFunc(words, isPriceWord) || folded == "" && strings.ContainsFunc(header, isSign)
	if isPrice && folded != "price unit" && !slices.ContainsFunc(words, func(word string) bool { return notForSale[word] }) {
		return meaning{role: price}
	}
	return meaning{}
}

func isPriceWord(word string) bool { return meanings[word] == meaning{role: price} }

func isSign(r rune) bool { return unicode.Is(unicode.Sc, r) }

// priceColumn is where an item's price is, or that of one of its variants.
type priceColumn struct {
	column  int
	variant string
}

// sizeColumns finds headers such as "Large" and "Price (large)".
func sizeColumns(header row) (found []priceColumn) {
	for i, cell := range header.cells {
		words := slices.DeleteFunc(strings.FieldsFunc(cell, func(r rune) bool { return !unicode.IsLetter(r) }),
			func(word string) bool { return isPriceWord(fold(word)) })
		if size := strings.Join(words, " "); sizes[fold(size)] && len(found) <= len(sizes) {
			found = append(found, priceColumn{column: i, variant: size})
		}
	}
	return found
}

// letter is what a spreadsheet calls a column.
func letter(column int) string {
	name, _ := excelize.ColumnNumberToName(column + 1) // Empty past the last that a spreadsheet has.
	return name
}
