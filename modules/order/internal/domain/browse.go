package domain

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"ftgo/modules/restaurant/restaurantmsg"
)

// Section is the items of one category.
type Section struct {
	Category string
	Items    []restaurantmsg.Item
}

// Sections lists what customers may order, by category. With words, it has only the items whose
// name, description, category or diets contain them all.
func (m *Menu) Sections(words string) []Section {
	var sections []Section
	wanted, at := strings.Fields(strings.ToLower(words)), map[string]int{}
	for _, item := range m.s.Menu.Items {
		if item.Hidden || !describes(item, wanted) {
			continue
		}
		category := cmp.Or(item.Category, "Menu")
		if _, known := at[category]; !known {
			at[category], sections = len(sections), append(sections, Section{Category: category})
		}
		sections[at[category]].Items = append(sections[at[category]].Items, item)
	}
	return sections
}

func describes(item restaurantmsg.Item, words []string) bool {
	if len(words) == 0 {
		return true
	}
	about := strings.ToLower(fmt.Sprintln(item.Name, item.Description, item.Category, item.Diets))
	return !slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(about, word) })
}
