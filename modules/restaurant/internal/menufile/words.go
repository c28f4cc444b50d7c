package menufile

import (
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// role is what a column holds.
type role int

const (
	noRole role = iota
	itemID
	itemName
	price
	category
	description
	photo
	variant
	variantID
	groupList
	allergens
	diets
	hidden
	shown
	archived
	groupName
	groupID
	optionName
	optionID
	least
	most
)

// headerWords has each role's headers in English, German, French, Spanish, Portuguese, Italian,
// Dutch, Polish and the Nordic languages, folded. A header in an earlier string beats one in a later.
//
//nolint:misspell // Most of it is not English.
var headerWords = map[role][]string{
	itemID: {"id"},
	itemName: {
		"name, item name, itemname, product name, productname, dish name, menu item, menu item name, food name, artikelname, produktname, " +
			"nom, nom du produit, nom du plat, nom de l article, nombre, nombre del producto, nombre del articulo, nombre del plato, " +
			"nome, nome do produto, nome do item, nome prodotto, naam, productnaam, artikelnaam, nazwa, namn, navn, nimi",
		"item, items, product, products, dish, dishes, food, food item, drink, title, article, artikel, produkt, gericht, speise, bezeichnung, " +
			"produit, plat, designation, libelle, intitule, producto, plato, platillo, articulo, produto, prato, artigo, " +
			"prodotto, piatto, articolo, pietanza, gerecht, danie, potrawa, ratt, ret, rett, vare, tuote",
	},
	price: {
		"price, prices, preis, preise, verkaufspreis, einzelpreis, prix, precio, precios, pvp, preco, precos, prezzo, prezzi, " +
			"prijs, prijzen, verkoopprijs, cena, pris, hinta",
		"amount, cost, rate, betrag, tarif, montant, importe, valor, importo, costo, bedrag, eur, euro, usd, gbp, chf",
	},
	category: {
		"category, categories, category name, item category, menu category, kategorie, categorie, categoria, categorias, kategoria, kategori",
		"section, menu section, menu group, course, group, type, reporting category, warengruppe, gruppe, rubrik, typ, rubrique, famille, " +
			"seccion, familia, grupo, tipo, sezione, portata, groep, soort",
	},
	description: {
		"description, item description, product description, desc, beschreibung, descripcion, descricao, descrizione, " +
			"omschrijving, beschrijving, opis, beskrivning, beskrivelse, kuvaus",
		"details, ingredients, zutaten, ingredientes, ingredienti, ingredienten",
	},
	photo: {"photo"},
	variant: {"variant, variation, variation name, variant name, size, portion, variante, grosse, groesse, taille, tamano, tamanho, " +
		"formato, formaat, maat, rozmiar, storlek, storrelse"},
	variantID: {"variant id"},
	groupList: {"option groups, modifier groups"},
	allergens: {"allergens, allergen, allergies, allergene, allergenes, alergenos, alergenios, allergeni, allergenen, alergeny, allergener"},
	diets:     {"diets, diet, dietary, dietary marks, ernahrung, regime, dieta, dieet"},
	hidden:    {"hidden, sold out, unavailable, versteckt, masque, oculto, nascosto, verborgen"},
	shown: {"visible, visibility, square online item visibility, available, active, sichtbar, verfugbar, aktiv, disponible, " +
		"disponivel, disponibile, beschikbaar"},
	archived:   {"archived"},
	groupName:  {"option group, modifier group name, modifier group"},
	groupID:    {"group id"},
	optionName: {"option, modifier, modifier name"},
	optionID:   {"option id"},
	least:      {"min, minimum, required quantity"},
	most:       {"max, maximum, max quantity"},
}

var (
	// notForSale marks a header that mentions a price, but not the one that customers pay.
	notForSale = wordSet("type, cost, purchase, wholesale, supplier, achat, compra, custo, coste, acquisto, level, strategy")
	// sizes are headers of columns that each price one variant.
	sizes = wordSet("small, medium, large, regular, extra large, half, full, glass, bottle, pint, s, m, l, xl, klein, mittel, gross, " +
		"middel, groot, petit, petite, moyen, moyenne, grand, grande, pequeno, pequena, mediano, mediana, medio, media, piccola, piccolo")
	yes    = wordSet("yes, y, true, 1, x, ja, j, oui, si, sim, tak, wahr, vrai, verdadero, visible")
	no     = wordSet("no, n, false, 0, nein, nee, non, nao, nie, nej, falsch, faux, falso, hidden, unavailable")
	free   = wordSet("free, gratis, gratuit, gratuito, kostenlos")
	none   = wordSet("none, no, n a, keine, aucun, ninguno, nenhum, nessuno, geen")
	totals = wordSet("total, totals, subtotal, sub total, grand total, sum, summe, gesamt, totaal, totale, suma, razem")
	// signs are currencies that are written with neither a symbol nor an ISO code.
	signs = wordSet("kr, zł, kc, ft, fr, sfr, lei, rs, euro, euros, dollar, dollars, pound, pounds, reais, yen, 円")
)

// meaning is a header's role, and how sure that is: 0 is surest.
type meaning struct {
	role role
	rank int
}

var meanings = func() map[string]meaning {
	all := map[string]meaning{}
	for role, ranks := range headerWords {
		for rank, words := range ranks {
			for word := range wordSet(words) {
				all[word] = meaning{role, rank}
			}
		}
	}
	return all
}()

func wordSet(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.SplitSeq(words, ", ") {
		set[word] = true
	}
	return set
}

var plainLetters = strings.NewReplacer("ß", "ss", "ø", "o")

// fold keeps a text's words, in lower case and without accents: "Preço (R$)" is "preco r".
func fold(text string) string {
	bare := strings.Map(func(r rune) rune {
		switch {
		case unicode.Is(unicode.Mn, r):
			return -1
		case unicode.IsLetter(r) || unicode.IsDigit(r):
			return unicode.ToLower(r)
		}
		return ' '
	}, norm.NFKD.String(text))
	return plainLetters.Replace(strings.Join(strings.Fields(bare), " "))
}
