package domain

import (
	"fmt"
	"slices"
	"strings"

	"ftgo/modules/restaurant/restaurantmsg"
)

// Columns says what a file speaks of, beside names and prices. An import leaves the rest as it is.
type Columns struct {
	Category, Description, Photo, Variants, Groups, Allergens, Diets, Hidden bool
}

// Import is a menu file's content, and what to do with the items that it lacks.
type Import struct {
	Menu          restaurantmsg.Menu
	Columns       Columns
	RemoveMissing bool
}

// Merge brings a file into the menu. What the two have in common keeps its id, and whatever the
// file does not speak of, so the same file twice changes nothing.
func (m *Menu) Merge(file Import) (Outcome, error) {
	before := m.s.Menu
	groups, links := mergeGroups(before.Groups, file.Menu.Groups)
	merge := merger{Import: file, links: links, spoken: map[restaurantmsg.GroupID]bool{}}
	for _, groupID := range links {
		merge.spoken[groupID] = true
	}
	if err := m.Replace(restaurantmsg.Menu{Items: merge.items(before.Items), Groups: groups}); err != nil {
		return Outcome{}, err
	}
	merge.outcome.compare(before, m.s.Menu)
	return merge.outcome, nil
}

type merger struct {
	Import
	// links has the menu's id for each of the file's groups, and spoken the set of those ids.
	links   map[restaurantmsg.GroupID]restaurantmsg.GroupID
	spoken  map[restaurantmsg.GroupID]bool
	outcome Outcome
}

// items keeps the menu's order and adds to its end, unless the file is an export of the whole menu.
func (g *merger) items(old []restaurantmsg.Item) []restaurantmsg.Item {
	type item = restaurantmsg.Item
	partners := pair(g.Menu.Items, old,
		func(i item) string { return string(i.ID) },
		func(i item) string { return fmt.Sprint(nameKey(i.Name, i.Category, i.Description), i.Price) },
		func(i item) string { return fmt.Sprint(nameKey(i.Name, i.Category), i.Price) },
		func(i item) string { return nameKey(i.Name, i.Category) },
		func(i item) string { return fmt.Sprint(nameKey(i.Name), i.Price) },
		func(i item) string { return nameKey(i.Name) })
	var inFileOrder, added, kept []item
	updated, byID := map[int]item{}, 0
	for i, row := range g.Menu.Items {
		at := partners[i]
		if at < 0 {
			fresh := g.item(item{ID: row.ID}, row)
			inFileOrder, added = append(inFileOrder, fresh), append(added, fresh)
			continue
		}
		if row.ID == old[at].ID {
			byID++
		}
		updated[at] = g.item(old[at], row)
		inFileOrder = append(inFileOrder, updated[at])
	}
	if byID == len(old) {
		return inFileOrder
	}
	for at, was := range old {
		if now, inFile := updated[at]; inFile {
			kept = append(kept, now)
		} else if g.outcome.Missing = append(g.outcome.Missing, was); !g.RemoveMissing {
			kept = append(kept, was)
		}
	}
	return append(kept, added...)
}

// item updates an item from its row. An empty cell erases only in a row that has the item's id: a
// till exports columns that nobody has filled in.
func (g *merger) item(item, row restaurantmsg.Item) restaurantmsg.Item {
	says := func(column, filled bool) bool { return column && (filled || row.ID != "" && row.ID == item.ID) }
	item.Name, item.Price = row.Name, row.Price
	if says(g.Columns.Category, row.Category != "") {
		item.Category = row.Category
	}
	if says(g.Columns.Description, row.Description != "") {
		item.Description = row.Description
	}
	if says(g.Columns.Photo, row.Photo != "") && (row.Photo == "" || localPath.MatchString(row.Photo)) {
		item.Photo = row.Photo
	}
	if says(g.Columns.Allergens, len(row.Allergens) > 0) {
		item.Allergens = row.Allergens
	}
	if says(g.Columns.Diets, len(row.Diets) > 0) {
		item.Diets = row.Diets
	}
	if g.Columns.Hidden {
		item.Hidden = row.Hidden
	}
	if g.Columns.Variants || len(row.Variants) > 0 {
		item.Variants = mergeChoices(item.Variants, row.Variants)
	} else if len(item.Variants) > 0 && lowest(item.Variants) != row.Price {
		g.outcome.NotRepriced = append(g.outcome.NotRepriced, item)
	}
	if g.Columns.Groups {
		ours := slices.DeleteFunc(own(item.Groups), func(groupID restaurantmsg.GroupID) bool { return g.spoken[groupID] })
		item.Groups = nil
		for _, groupID := range row.Groups {
			item.Groups = append(item.Groups, g.links[groupID])
		}
		item.Groups = append(item.Groups, ours...)
	}
	return item
}

// mergeGroups updates and adds groups, and removes none. It also returns the menu's id for each of the file's.
func mergeGroups(old, file []restaurantmsg.OptionGroup) ([]restaurantmsg.OptionGroup, map[restaurantmsg.GroupID]restaurantmsg.GroupID) {
	groups, links := own(old), map[restaurantmsg.GroupID]restaurantmsg.GroupID{}
	for i, at := range pair(file, old,
		func(g restaurantmsg.OptionGroup) string { return string(g.ID) },
		func(g restaurantmsg.OptionGroup) string { return nameKey(g.Name) },
	) {
		group := file[i]
		if at < 0 {
			groups = append(groups, group)
		} else {
			group.ID, group.Options = old[at].ID, mergeChoices(old[at].Options, group.Options)
			groups[at] = group
		}
		links[file[i].ID] = group.ID
	}
	return groups, links
}

// mergeChoices returns the file's choices, under the ids that they already have.
func mergeChoices(old, file []restaurantmsg.Choice) []restaurantmsg.Choice {
	merged := own(file)
	for i, at := range pair(file, old,
		func(c restaurantmsg.Choice) string { return string(c.ID) },
		func(c restaurantmsg.Choice) string { return nameKey(c.Name) },
	) {
		if at >= 0 {
			merged[i].ID = old[at].ID
		}
	}
	return merged
}

// pair gives each of file the index of its partner in old, or -1. It tries one key after another
// on those still alone, and pairs equal keys in their order. An empty key matches nothing.
func pair[T any](file, old []T, keys ...func(T) string) []int {
	partners, taken := slices.Repeat([]int{-1}, len(file)), make([]bool, len(old))
	for _, key := range keys {
		waiting := map[string][]int{}
		for at, candidate := range old {
			if !taken[at] {
				k := key(candidate)
				waiting[k] = append(waiting[k], at)
			}
		}
		delete(waiting, "")
		for i := 0; i < len(file) && len(waiting) > 0; i++ {
			if partners[i] >= 0 {
				continue
			}
			if k := key(file[i]); len(waiting[k]) > 0 {
				partners[i], waiting[k] = waiting[k][0], waiting[k][1:]
				taken[partners[i]] = true
			}
		}
	}
	return partners
}

// nameKey is the same for names that differ only in letter case or spacing.
func nameKey(names ...string) string {
	return strings.Join(strings.Fields(strings.ToLower(strings.Join(names, " \x00 "))), " ") + "\x00"
}
