package orderlog_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"ftgo/bench/replay/orderlog"
)

const header = "Order Number,Item Name,Quantity\n"

func TestScatteredRowsBecomeOrdersHoweverTheLogWasSaved(t *testing.T) {
	for name, log := range map[string]string{
		"plain":                    header + "7,Dal,2\n8,Naan,1\n7,Dal,51\n",
		"byte order mark and CRLF": "\uFEFFOrder Number,Item Name,Quantity\r\n7,Dal,2\r\n8,Naan,1\r\n7,Dal,51",
		"old Mac line ends":        "Order Number,Item Name,Quantity\r7,Dal,2\r8,Naan,1\r7,Dal,51\r",
		"semicolons and decimals":  "Quantity;Price;ORDER_NUMBER;item name\n2,00;4,5;7;Dal\n1,0;2;8;Naan\n51;4,5;7;Dal\n",
		"title and empty rows":     "Sales, May\n\n" + header + "7, \"Dal\", 2\n,,\n8,Naan ,1\n7,Dal,51\n",
	} {
		t.Run(name, func(t *testing.T) {
			orders, err := orderlog.Read(strings.NewReader(log))
			require.NoError(t, err)
			require.Equal(t, []orderlog.Order{
				{Number: "7", Lines: []orderlog.Line{{Item: "Dal", Quantity: 2}, {Item: "Dal", Quantity: 51}}},
				{Number: "8", Lines: []orderlog.Line{{Item: "Naan", Quantity: 1}}},
			}, orders)
		})
	}
}

func TestABadLogIsRefusedWithItsCause(t *testing.T) {
	for log, cause := range map[string]string{
		"Name,Price\nDal,4\n":           "no row has the headings",
		header:                          "no orders",
		header + "7,Dal,1\n7,Dal,1.5\n": `line 3: the quantity "1.5"`,
		header + "7,Dal,\"1,000\"\n":    `line 2: the quantity "1,000"`,
		header + "7,Dal\n":              `line 2: the quantity ""`,
		header + ",Dal,1\n":             "line 2: the order number is missing",
		header + "7,,1\n":               "line 2: the item name is missing",
		header + "7,Cr\xe8me,1\n":       "is not UTF-8",
	} {
		_, err := orderlog.Read(strings.NewReader(log))
		require.ErrorContains(t, err, cause)
	}
}
