// Package orderlog reads a till's log of orders: CSV with a row for each line of each order.
package orderlog

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"golang.org/x/text/unicode/norm"
)

// Order is one basket.
type Order struct {
	Number string
	Lines  []Line
}

// Line is some of one item. An order may have an item on several lines.
type Line struct {
	Item     string
	Quantity int
}

var (
	headings = []string{"ordernumber", "itemname", "quantity"}
	// wholeNumber allows the decimals of a spreadsheet, but not three: 1,000 is not 1.
	wholeNumber = regexp.MustCompile(`^([1-9]\d{0,2})([.,]00?)?$`)
	lineEnds    = strings.NewReplacer("\r\n", "\n", "\r", "\n")
	separators  = strings.NewReplacer(" ", "", "_", "", "-", "")
)

// Key is what two spellings of a name share if they differ only in case and spacing.
func Key(name string) string { return strings.ToLower(tidy(name)) }

func tidy(cell string) string { return strings.Join(strings.Fields(norm.NFC.String(cell)), " ") }

// Read returns a log's orders as they first appear. An order's rows need not be together.
// It needs the columns Order Number, Item Name and Quantity, and passes over any others.
func Read(log io.Reader) ([]Order, error) {
	text, err := io.ReadAll(transform.NewReader(log, unicode.BOMOverride(unicode.UTF8.NewDecoder())))
	if err != nil {
		return nil, err
	}
	for _, comma := range ",;\t|" {
		rows := csv.NewReader(strings.NewReader(lineEnds.Replace(string(text))))
		rows.Comma, rows.FieldsPerRecord, rows.TrimLeadingSpace = comma, -1, comma != '\t'
		if header := findHeader(rows); header != nil {
			return readOrders(rows, header)
		}
	}
	return nil, errors.New("no row has the headings Order Number, Item Name and Quantity")
}

// findHeader reads past any title, and returns the header in the form of headings.
func findHeader(rows *csv.Reader) []string {
	for {
		row, err := rows.Read()
		if errors.Is(err, io.EOF) {
			return nil
		}
		for i, cell := range row {
			row[i] = separators.Replace(Key(cell))
		}
		if !slices.ContainsFunc(headings, func(heading string) bool { return !slices.Contains(row, heading) }) {
			return row
		}
	}
}

func readOrders(rows *csv.Reader, header []string) ([]Order, error) {
	var orders []Order
	places := map[string]int{}
	for {
		row, err := rows.Read()
		switch {
		case errors.Is(err, io.EOF) && len(orders) == 0:
			return nil, errors.New("there are no orders below the header")
		case errors.Is(err, io.EOF):
			return orders, nil
		case err != nil:
			return nil, err
		case tidy(strings.Join(row, "")) == "":
			continue
		}
		number, line, err := readLine(row, header)
		if err != nil {
			at, _ := rows.FieldPos(0)
			return nil, fmt.Errorf("line %d: %w", at, err)
		}
		if _, seen := places[number]; !seen {
			places[number] = len(orders)
			orders = append(orders, Order{Number: number})
		}
		order := &orders[places[number]]
		order.Lines = append(order.Lines, line)
	}
}

func readLine(row, header []string) (number string, line Line, err error) {
	cell := func(heading string) string {
		if i := slices.Index(header, heading); i < len(row) {
			return tidy(row[i])
		}
		return ""
	}
	number, line.Item = cell("ordernumber"), cell("itemname")
	quantity := wholeNumber.FindStringSubmatch(cell("quantity"))
	switch {
	case number == "":
		err = errors.New("the order number is missing")
	case line.Item == "":
		err = errors.New("the item name is missing")
	case strings.ContainsRune(line.Item, '\uFFFD'):
		err = fmt.Errorf("%q is not UTF-8: save the file as CSV UTF-8", line.Item)
	case quantity == nil:
		err = fmt.Errorf("the quantity %q is not a whole number from 1 to 999", cell("quantity"))
	default:
		line.Quantity, err = strconv.Atoi(quantity[1])
	}
	return number, line, err
}
