package e2e_test

import (
	"encoding/hex"
	"io"
	"net/http"
	"net/http/httptest"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	collector "go.opentelemetry.io/proto/otlp/collector/trace/v1"
	"google.golang.org/protobuf/proto"

	"ftgo/e2e/harness"
)

func TestASagaIsOneTraceAndTelemetryHasNothingPersonal(t *testing.T) {
	t.Parallel()
	const traceID = "0af7651916cd43dd8448eb211c80319c"
	var (
		mu       sync.Mutex
		spans    []string
		exported []byte
	)
	traces := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		var export collector.ExportTraceServiceRequest
		assert.NoError(t, proto.Unmarshal(body, &export))
		mu.Lock()
		defer mu.Unlock()
		exported = append(exported, body...)
		for _, span := range export.GetResourceSpans()[0].GetScopeSpans()[0].GetSpans() {
			if hex.EncodeToString(span.GetTraceId()) == traceID {
				spans = append(spans, span.GetName())
			}
		}
	}))
	defer traces.Close()
	server := harness.StartWhole(t, "--otlp-url", traces.URL+"/v1/traces", "--log-level", "debug")
	shop := server.OpenShop()

	order := shop.Through(shop.With("Traceparent", "00-"+traceID+"-b7ad6b7169203331-01")).Approved(harness.Card("sandbox-lost-reply"), curry)

	server.Visitor().Get("/metrics").Is(http.StatusUnauthorized)
	metrics := shop.Get("/metrics").Is(http.StatusOK).
		Says(`ftgo_messages_total{message="kitchen.CreateTicket",module="kitchen",outcome="ok"} 1`).
		Says(`ftgo_messages_total{message="accounting.Operation",module="accounting",outcome="failed"} 1`).
		Says(`ftgo_http_request_seconds_count{route="POST /api/orders",status="201"} 1`).
		Says(`ftgo_backlog{module="kitchen",place="held"} 0`)
	server.Stop()

	mu.Lock()
	defer mu.Unlock()
	require.Subset(t, spans, []string{
		"POST /api/orders", "consumer consumer.VerifyConsumer", "kitchen kitchen.CreateTicket", "accounting accounting.Operation", "order order.ApproveOrder",
	})
	require.Contains(t, server.Output(), "correlation="+order)
	require.NotContains(t, server.Output()+metrics.Body+string(exported), "Okafor")
}
