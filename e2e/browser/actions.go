package browser

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/require"
)

// Size is a screen's width and height.
type Size struct{ Width, Height int64 }

// The screens that pages are made for.
var (
	Phone   = Size{390, 844}
	Desktop = Size{1280, 800}
)

// Resize changes the screen.
func (b *Browser) Resize(size Size) {
	b.t.Helper()
	Do(b, "resize", chromedp.EmulateViewport(size.Width, size.Height))
}

// WithoutScripts turns the pages' JavaScript off, so that forms are sent plainly.
func (b *Browser) WithoutScripts() *Browser {
	b.t.Helper()
	Do(b, "turn scripts off", func(ctx context.Context, _ *chromedp.Target) (cdp.Empty, error) {
		return chromedp.Call(ctx, emulation.SetScriptExecutionDisabled, emulation.SetScriptExecutionDisabledParams{Value: true})
	})
	return b
}

// Visit loads a page of the site.
func (b *Browser) Visit(path string) {
	b.t.Helper()
	Do(b, "visit "+path, chromedp.Navigate(b.site+path))
}

// Path is that of the page now shown.
func (b *Browser) Path() string {
	b.t.Helper()
	return Do(b, "read the address", chromedp.Evaluate[string](`location.pathname`))
}

// Sees waits until the page shows some words.
func (b *Browser) Sees(words string) {
	b.t.Helper()
	Do(b, "see "+words, until(`document.readyState == "complete" && document.body.innerText.includes(%s)`, words))
}

// named finds the visible element whose text or label is the words, or else the shortest that has them.
// Of two with one name, a link comes last.
const named = `((selector, words) => [...document.querySelectorAll(selector)]
	.map(element => ({element, name: (element.ariaLabel ?? "") + element.innerText}))
	.filter(({element, name}) => element.checkVisibility() && !element.disabled && name.includes(words))
	.sort((a, b) => a.name.length - b.name.length || a.element.matches("a") - b.element.matches("a"))[0]?.element)`

// Click presses the link, button or choice that has some words. Follow it with Sees, to wait for its effect.
func (b *Browser) Click(words string) {
	b.t.Helper()
	Do(b, "click "+words, until(`document.readyState == "complete" && (element => element && (element.click(), true))(`+
		named+`("a, button, label, summary", %s))`, words))
}

// Fill sets the field that has a label.
func (b *Browser) Fill(label, value string) {
	b.t.Helper()
	Do(b, "fill "+label, until(`(field => field && (field.value = %s,
		["input", "change"].every(kind => field.dispatchEvent(new Event(kind, {bubbles: true})))))(`+named+`("label", %s)?.control)`, value, label))
}

// Screenshot saves the whole page as NAME.png among the test's artifacts, which `go test -artifacts` keeps.
func (b *Browser) Screenshot(name string) {
	b.t.Helper()
	picture := Do(b, "take a screenshot", chromedp.FullScreenshot(100))
	require.NoError(b.t, os.WriteFile(filepath.Join(b.t.ArtifactDir(), name+".png"), picture, 0o600))
}

// until evaluates a script, with each %s a string, until it is true. Unlike chromedp.Poll it
// outlives a navigation, and works with the page's scripts off.
func until(script string, args ...string) chromedp.Action[bool] {
	quoted := make([]any, len(args))
	for i, arg := range args {
		quoted[i], _ = json.Marshal(arg) // A string always encodes.
	}
	return func(ctx context.Context, tab *chromedp.Target) (bool, error) {
		for {
			done, err := chromedp.Evaluate[bool]("!!("+fmt.Sprintf(script, quoted...)+")")(ctx, tab)
			if done {
				return true, nil
			}
			select {
			case <-ctx.Done():
				return false, errors.Join(ctx.Err(), err)
			case <-time.After(25 * time.Millisecond):
			}
		}
	}
}
