package domain

import (
	"regexp"
	"strings"
	"unicode"

	"ftgo/modules/restaurant/restaurantmsg"
)

// britishPostcode splits off the outward part, whose length varies: SW1 1AA is not in SW11.
var britishPostcode = regexp.MustCompile(`^([A-Z]{1,2}\d[A-Z\d]?)(\d[A-Z]{2})?$`)

// zoneFor finds the zone with the longest postcode that covers the given one.
func zoneFor(zones []restaurantmsg.Zone, postcode string) (best restaurantmsg.Zone, found bool) {
	postcode = compact(postcode)
	longest := 0
	for _, zone := range zones {
		for _, start := range zone.Postcodes {
			if length := len(compact(start)); length > longest && covers(start, postcode) {
				best, longest = zone, length
			}
		}
	}
	return best, longest > 0
}

func covers(start, postcode string) bool {
	parts := britishPostcode.FindStringSubmatch(postcode)
	if parts == nil {
		return strings.HasPrefix(postcode, compact(start))
	}
	outward, inward := parts[1], parts[2]
	if strings.Contains(start, " ") {
		return strings.HasPrefix(outward+" "+inward, start)
	}
	rest, within := strings.CutPrefix(outward, start)
	if !within || rest == "" {
		return within || start == postcode
	}
	// An area or a district ends where letters turn to digits, or back: S is not the start of SW.
	return isDigit(start[len(start)-1]) != isDigit(rest[0])
}

func isDigit(b byte) bool { return '0' <= b && b <= '9' }

func compact(postcode string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToUpper(r)
		}
		return -1
	}, postcode)
}
