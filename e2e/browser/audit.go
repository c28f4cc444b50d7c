package browser

import (
	"context"
	_ "embed"
	"fmt"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
)

//go:embed axe/axe.min.js
var axe string

// Scheme is the colours that a person prefers.
type Scheme string

// The schemes.
const (
	Light Scheme = "light"
	Dark  Scheme = "dark"
)

// Prefer changes the colour scheme.
func (b *Browser) Prefer(scheme Scheme) {
	b.t.Helper()
	Do(b, "change colours", func(ctx context.Context, _ *chromedp.Target) (cdp.Empty, error) {
		return chromedp.Call(ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{
			Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: string(scheme)}},
		})
	})
}

// audit lists axe's serious and critical findings, and adds one of its own.
const audit = `(async (options) => {
	const {violations} = await axe.run({...options, resultTypes: ["violations"], preload: false});
	const faults = violations.filter(({impact}) => ["serious", "critical"].includes(impact))
		.flatMap(({id, nodes}) => nodes.map(node => id + " at " + node.target + ": " + node.failureSummary));
	const {scrollWidth, clientWidth} = document.documentElement;
	return scrollWidth > clientWidth ? [...faults, "the page scrolls sideways"] : faults;
})(%s)`

// rules has axe's options for each scheme. The dark one differs only in its colours.
var rules = map[Scheme]string{Light: `{}`, Dark: `{runOnly: ["color-contrast", "link-in-text-block"]}`}

// Faults lists what makes the page hard to use, on each screen and in each scheme.
func (b *Browser) Faults() (faults []string) {
	b.t.Helper()
	Do(b, "load axe", chromedp.Evaluate[bool](axe+";true"))
	for _, size := range []Size{Desktop, Phone} {
		b.Resize(size)
		for _, scheme := range []Scheme{Dark, Light} {
			b.Prefer(scheme)
			found := Do(b, "run axe", chromedp.Evaluate[[]string](fmt.Sprintf(audit, rules[scheme]), chromedp.EvalAwaitPromise))
			for _, fault := range found {
				faults = append(faults, fmt.Sprintf("%d wide, %s: %s", size.Width, scheme, fault))
			}
		}
	}
	return faults
}
