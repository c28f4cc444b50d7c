package web

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/a-h/templ"
)

// Field describes one input. A refusal whose Field is its Name is shown beside it.
type Field struct {
	Name, Label, Hint, Placeholder, Autocomplete string
	// Value is shown until something has been typed. For a Checkbox it is what is sent, "on" if empty.
	Value string
	// Checked is a Checkbox's state until the form has been sent.
	Checked  bool
	Required bool
	// HideLabel leaves the label to screen readers.
	HideLabel bool
	// Attrs are further attributes of the control, such as min, maxlength or accept.
	Attrs templ.Attributes
}

// Option is one choice of a Select, Radios or Checkboxes.
type Option struct {
	Value, Label string
	// Hint goes under the label, and Aside, such as a price, at the end of its line.
	Hint, Aside string
	// Checked is its state until the form has been sent. Field.Value also picks one.
	Checked  bool
	Disabled bool
}

// Text is a field for one line.
func (f Form) Text(field Field) templ.Component { return f.input("text", field, nil) }

// Email is a field for a mail address.
func (f Form) Email(field Field) templ.Component { return f.input("email", field, nil) }

// Tel is a field for a phone number.
func (f Form) Tel(field Field) templ.Component { return f.input("tel", field, nil) }

// URL is a field for a web address.
func (f Form) URL(field Field) templ.Component { return f.input("url", field, nil) }

// Search is a field for words to look for.
func (f Form) Search(field Field) templ.Component { return f.input("search", field, nil) }

// Number is a field for a whole number.
func (f Form) Number(field Field) templ.Component { return f.input("number", field, nil) }

// Decimal is a field for a sum or a rate.
func (f Form) Decimal(field Field) templ.Component {
	return f.input("text", field, templ.Attributes{"inputmode": "decimal"})
}

// Date is a field that sends 2006-01-02.
func (f Form) Date(field Field) templ.Component { return f.input("date", field, nil) }

// Time is a field that sends 15:04.
func (f Form) Time(field Field) templ.Component { return f.input("time", field, nil) }

// Password is a field whose value is never sent back.
func (f Form) Password(field Field) templ.Component {
	return f.input("password", field, templ.Attributes{"value": false})
}

// File is a field for a file, in a form made with Upload.
func (f Form) File(field Field) templ.Component {
	return f.input("file", field, templ.Attributes{"value": false})
}

// Value is what was typed in a field, or initial if the form has not been sent with it.
func (f Form) Value(name, initial string) string {
	if f.Values.Has(name) {
		return f.Values.Get(name)
	}
	return initial
}

func (f Form) chosen(field Field, option Option) bool {
	if len(f.Values) > 0 {
		return slices.Contains(f.Values[field.Name], option.Value)
	}
	return option.Checked || option.Value == field.Value
}

func (f Form) refuses(name string) bool { return f.Fault != nil && f.Fault.Field == name }

func fieldID(ctx context.Context, name string) string { return elementID(scopeOf(ctx).action, name) }

// control returns the attributes that tie a control to its label, hint and error.
func (f Form) control(ctx context.Context, field Field, own templ.Attributes) templ.Attributes {
	id := fieldID(ctx, field.Name)
	attrs := templ.Attributes{"id": id, "name": field.Name, "required": field.Required}
	var notes []string
	if field.Hint != "" {
		notes = append(notes, id+"-hint")
	}
	if f.refuses(field.Name) {
		notes = append(notes, id+"-error")
		attrs["aria-invalid"], attrs["autofocus"] = "true", true
	}
	for name, value := range map[string]string{
		"aria-describedby": strings.Join(notes, " "), "placeholder": field.Placeholder, "autocomplete": field.Autocomplete,
	} {
		if value != "" {
			attrs[name] = value
		}
	}
	maps.Copy(attrs, own)
	maps.Copy(attrs, field.Attrs)
	return attrs
}

func (f Form) inputAttrs(ctx context.Context, kind string, field Field, own templ.Attributes) templ.Attributes {
	attrs := templ.Attributes{"type": kind, "value": f.Value(field.Name, field.Value)}
	maps.Copy(attrs, own)
	return f.control(ctx, field, attrs)
}
