package main

import (
	"errors"
	"regexp"

	"ftgo/modules/accounting"
	"ftgo/modules/accounting/accountingmsg"
)

var (
	stripeKey           = regexp.MustCompile(`^[sr]k_\w+$`)
	stripeWebhookSecret = regexp.MustCompile(`^whsec_\S+$`)
)

type paymentFlags struct {
	Payments            accounting.Payments `default:"none" enum:"none,sandbox,stripe" help:"Who takes cards: one of ${enum}. Cash and accounts always work."`
	StripeKey           string              `placeholder:"sk_…" help:"Stripe's secret or restricted key, for --payments stripe."`
	StripeWebhookSecret string              `placeholder:"whsec_…" help:"The signing secret of the endpoint /webhooks/stripe."`
	StripeURL           string              `hidden:"" help:"A stand-in for Stripe's API, for tests."`
}

// stripe checks the keys in the one service that uses them, and never quotes them.
func (f paymentFlags) stripe(here modulesFlag, takesWebhooks bool) (config accounting.StripeConfig, err error) {
	if f.Payments != accounting.Stripe || !here.has(accountingmsg.Module) {
		return config, nil
	}
	if !stripeKey.MatchString(f.StripeKey) {
		return config, errors.New("--payments stripe needs --stripe-key or FTGO_STRIPE_KEY: a secret or restricted key, which starts with sk_ or rk_")
	}
	if takesWebhooks && !stripeWebhookSecret.MatchString(f.StripeWebhookSecret) {
		return config, errors.New("--payments stripe needs --stripe-webhook-secret or FTGO_STRIPE_WEBHOOK_SECRET: the endpoint's signing secret, which starts with whsec_")
	}
	return accounting.StripeConfig{Key: f.StripeKey, WebhookSecret: f.StripeWebhookSecret, URL: f.StripeURL}, nil
}
