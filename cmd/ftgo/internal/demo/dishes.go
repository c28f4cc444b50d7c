package demo

const (
	china, slate, indigo, copper rgb = 0xFBF8F2, 0x33363B, 0x2F4670, 0xA9623A
	cream, tomato, herb, leaf    rgb = 0xFFF4DC, 0xD2402A, 0x2F7A38, 0x7DB64A
	crust, toast, yolk, chili    rgb = 0xE3AE62, 0x9A5B2A, 0xF6B12B, 0xB3231A
)

var (
	plate = all(disc(china, 1), disc(0xF1ECE2, 0.84))
	dough = all(disc(crust, 1), pieces(0xC4853F, 70, 0.022, 0.02, 0.96))
	herbs = pieces(herb, 22, 0.018, 0.025, 0.62)
	ice   = pieces(0xFFFDF0, 4, 0.09, 0.03, 0.4)
)

func bowl(glaze, filling rgb) layer { return all(disc(glaze, 1), disc(filling, 0.85)) }

func glass(drink rgb) layer { return all(disc(0xF4F7F6, 0.78), disc(drink, 0.68)) }

func heap(hour float64, paint rgb, count int, radius, length float64) layer {
	return at(hour, 0.48, pieces(paint, count, radius, length, 0.24))
}

func noodles(paint rgb) layer { return pieces(paint, 60, 0.022, 0.2, 0.56) }

func egg(hour float64) layer { return at(hour, 0.5, disc(china, 0.2), disc(yolk, 0.115)) }

// dishes are the pictures that the restaurants' files name.
var dishes = map[string]layer{
	"margherita": all(dough, disc(tomato, 0.83), pieces(cream, 9, 0.135, 0.03, 0.68), pieces(herb, 7, 0.05, 0.055, 0.62)),
	"pepperoni":  all(dough, disc(tomato, 0.83), pieces(0xF8D98A, 24, 0.15, 0.02, 0.64), pieces(chili, 12, 0.115, 0, 0.68), pieces(leaf, 12, 0.025, 0.02, 0.7)),
	"mushroom":   all(dough, disc(0xF9E8BE, 0.83), pieces(0xB68E69, 14, 0.07, 0.05, 0.68), pieces(0x6B4630, 12, 0.045, 0.05, 0.68), herbs),
	"caprese":    all(plate, pieces(tomato, 10, 0.16, 0, 0.62), pieces(yolk, 5, 0.09, 0, 0.66), disc(china, 0.3), pieces(herb, 6, 0.05, 0.05, 0.55)),
	"salad":      all(bowl(china, herb), pieces(leaf, 26, 0.1, 0.09, 0.66), pieces(0xB5D96B, 12, 0.07, 0.08, 0.6), pieces(0xE4587C, 7, 0.08, 0, 0.62), pieces(cream, 20, 0.015, 0.012, 0.6)),
	"berries":    all(bowl(0xE9B8B5, cream), pieces(0xD5304F, 8, 0.11, 0.015, 0.5), pieces(0x43407E, 11, 0.07, 0, 0.55), pieces(leaf, 2, 0.05, 0.06, 0.12)),
	"lemonade":   all(glass(0xF8EC9C), ice, at(2, 0.5, disc(0xF4CF27, 0.3), disc(0xFCEFA8, 0.24)), pieces(leaf, 2, 0.06, 0.07, 0.14)),

	"butter-chicken": all(bowl(copper, 0xE2702A), pieces(0xC24F1C, 10, 0.11, 0.05, 0.6), pieces(cream, 5, 0.02, 0.1, 0.45), herbs),
	"saag":           all(bowl(copper, 0x46702E), pieces(0x5C8A39, 22, 0.07, 0.05, 0.68), pieces(0xF9E5B4, 9, 0.085, 0.03, 0.58), pieces(chili, 4, 0.018, 0.06, 0.5)),
	"dal":            all(bowl(slate, 0xEDB634), pieces(0xF7D060, 90, 0.03, 0, 0.78), pieces(toast, 20, 0.01, 0.02, 0.35), pieces(chili, 2, 0.035, 0.13, 0.25), herbs),
	"rice":           all(bowl(indigo, 0xF4E3B4), pieces(cream, 200, 0.016, 0.04, 0.77), pieces(yolk, 70, 0.016, 0.04, 0.72), pieces(toast, 12, 0.014, 0.06, 0.3)),
	"naan":           all(plate, pieces(0xEFCF94, 2, 0.42, 0.2, 0.22), pieces(0xB9773A, 16, 0.035, 0.025, 0.5), pieces(herb, 18, 0.016, 0.02, 0.45)),
	"lassi":          all(glass(0xF9BE45), disc(0xFCD77F, 0.4), pieces(leaf, 14, 0.025, 0.02, 0.25)),

	"ramen":     all(bowl(indigo, 0xD9A45E), noodles(0xF8E2A4), at(10, 0.42, pieces(0xDDA089, 2, 0.22, 0, 0.2)), egg(2), egg(3.7), heap(6.3, leaf, 18, 0.04, 0)),
	"miso":      all(bowl(slate, 0xC8481F), noodles(0xF4CF87), heap(11, cream, 5, 0.085, 0.025), heap(3, yolk, 24, 0.04, 0), heap(7, herb, 16, 0.035, 0.02)),
	"dumplings": all(disc(slate, 1), pieces(0xF1D9A7, 5, 0.15, 0.13, 0.68), pieces(leaf, 18, 0.025, 0, 0.7), pieces(chili, 9, 0.014, 0.02, 0.7)),
	"edamame":   all(bowl(china, 0x4E8A33), pieces(leaf, 24, 0.07, 0.17, 0.58), pieces(china, 30, 0.012, 0, 0.6)),
	"matcha":    all(glass(0x8FB750), ice, pieces(herb, 2, 0.06, 0.07, 0.14)),

	"poke": all(bowl(china, cream), heap(0, 0xF47F56, 8, 0.085, 0.02), heap(2.4, 0xA9CB5B, 6, 0.06, 0.11), heap(4.8, yolk, 9, 0.07, 0.015),
		heap(7.2, 0x7B3577, 22, 0.02, 0.1), heap(9.6, herb, 16, 0.05, 0.012), pieces(slate, 26, 0.008, 0.01, 0.5)),
	"falafel": all(bowl(china, leaf), heap(0, toast, 4, 0.14, 0), heap(3, tomato, 7, 0.085, 0), heap(6, 0xD3E8AE, 6, 0.11, 0), at(9, 0.45, disc(0xEBD29B, 0.3)), herbs),
	"soup":    all(bowl(china, 0xEE9330), pieces(cream, 4, 0.028, 0.14, 0.35), pieces(0x58702F, 12, 0.025, 0.025, 0.42)),
}
