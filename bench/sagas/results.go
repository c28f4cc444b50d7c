package main

import (
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"math"
	"os"
	"runtime"
	"slices"
	"text/tabwriter"
	"time"
)

// results is what results.json holds.
type results struct {
	Go      string   `json:"go"`
	Cores   int      `json:"cores"`
	Rounds  int      `json:"rounds"`
	Seconds float64  `json:"seconds"`
	Figures []figure `json:"figures"`
	// Ratios has our median over the fastest peer's, under names like "engine-64".
	Ratios map[string]float64 `json:"ratios"`
	// PeerRatios has the same over each peer, under names like "engine-64/dbos".
	PeerRatios map[string]float64 `json:"peerRatios"`
}

// figure sums up a heat: sagas a second over its rounds, and milliseconds over all its sagas.
type figure struct {
	Contender string  `json:"contender"`
	Clients   int     `json:"clients"`
	Median    float64 `json:"median"`
	Min       float64 `json:"min"`
	Max       float64 `json:"max"`
	P50       float64 `json:"p50Ms"`
	P99       float64 `json:"p99Ms"`
}

func (p plan) summarize(samples map[heat][]sample) results {
	r := results{
		Go: runtime.Version(), Cores: runtime.NumCPU(), Rounds: p.rounds, Seconds: p.duration.Seconds(),
		Ratios: map[string]float64{}, PeerRatios: map[string]float64{},
	}
	for _, clients := range p.clients {
		byRole := map[role][]figure{}
		for _, c := range p.contenders {
			h := heat{c.name, clients}
			f := h.figure(samples[h])
			r.Figures, byRole[c.role] = append(r.Figures, f), append(byRole[c.role], f)
		}
		for _, us := range byRole[ours] {
			r.compare(us, byRole[peer])
		}
		for _, us := range byRole[product] {
			r.compare(us, slices.DeleteFunc(slices.Clone(byRole[peer]), func(f figure) bool { return f.Contender != "dbos" }))
		}
	}
	return r
}

func (r results) compare(us figure, peers []figure) {
	name := fmt.Sprintf("%s-%d", us.Contender, us.Clients)
	for _, them := range peers {
		ratio := math.Floor(100*us.Median/them.Median) / 100
		r.PeerRatios[name+"/"+them.Contender] = ratio
		if lowest, ok := r.Ratios[name]; !ok || ratio < lowest {
			r.Ratios[name] = ratio
		}
	}
}

func (h heat) figure(samples []sample) figure {
	var (
		rates     []float64
		latencies []time.Duration
	)
	for _, s := range samples {
		rates, latencies = append(rates, s.perSecond), append(latencies, s.latencies...)
	}
	slices.Sort(rates)
	slices.Sort(latencies)
	percentile := func(p int) float64 { return float64(latencies[(len(latencies)-1)*p/100].Microseconds()) / 1000 }
	last := len(rates) - 1
	return figure{
		Contender: h.contender, Clients: h.clients,
		Median: (rates[last/2] + rates[(last+1)/2]) / 2, Min: rates[0], Max: rates[last],
		P50: percentile(50), P99: percentile(99),
	}
}

func (r results) print(to io.Writer) error {
	table := tabwriter.NewWriter(to, 0, 0, 2, ' ', tabwriter.AlignRight)
	fmt.Fprintln(table, "clients\tcontender\tsagas/s\trange\tp50 ms\tp99 ms\t")
	for _, f := range r.Figures {
		fmt.Fprintf(table, "%d\t%s\t%.0f\t%.0f-%.0f\t%.1f\t%.1f\t\n", f.Clients, f.Contender, f.Median, f.Min, f.Max, f.P50, f.P99)
	}
	list := func(title string, ratios map[string]float64) {
		fmt.Fprintf(table, "\n%s\n", title)
		for _, name := range slices.Sorted(maps.Keys(ratios)) {
			fmt.Fprintf(table, "%s\t%.2fx\t\n", name, ratios[name])
		}
	}
	if len(r.Ratios) > 0 {
		list("Over each peer:", r.PeerRatios)
		list("The engine over the fastest peer, and the product over DBOS:", r.Ratios)
	}
	return table.Flush()
}

func (r results) save(file string) error {
	encoded, err := json.MarshalIndent(r, "", "  ")
	if err != nil {
		return err
	}
	return os.WriteFile(file, append(encoded, '\n'), 0o644)
}
