// Command collector is an OpenTelemetry collector with the OTLP receiver, for tests. It is a module
// of its own, so that Guard does not depend on it. It prints each log record's attributes as a line of JSON.
package main

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"log"
	"maps"
	"os"

	"go.opentelemetry.io/collector/component/componenttest"
	"go.opentelemetry.io/collector/confmap"
	"go.opentelemetry.io/collector/consumer"
	"go.opentelemetry.io/collector/pdata/plog"
	"go.opentelemetry.io/collector/receiver/otlpreceiver"
	"go.opentelemetry.io/collector/receiver/receivertest"
)

func main() {
	if err := serve(context.Background(), os.Args[1]); err != nil {
		log.Fatal(err)
	}
}

// serve listens on the address until standard input ends.
func serve(ctx context.Context, address string) error {
	factory := otlpreceiver.NewFactory()
	config := factory.CreateDefaultConfig()
	if err := confmap.NewFromStringMap(map[string]any{"protocols::http::endpoint": address}).Unmarshal(config); err != nil {
		return err
	}
	printer, err := consumer.NewLogs(printRecords)
	if err != nil {
		return err
	}
	receiver, err := factory.CreateLogs(ctx, receivertest.NewNopSettings(factory.Type()), config, printer)
	if err != nil {
		return err
	}
	if err := receiver.Start(ctx, componenttest.NewNopHost()); err != nil {
		return err
	}
	_, _ = io.Copy(io.Discard, os.Stdin)
	return receiver.Shutdown(ctx)
}

func printRecords(_ context.Context, logs plog.Logs) error {
	for _, resource := range logs.ResourceLogs().All() {
		for _, scope := range resource.ScopeLogs().All() {
			for _, record := range scope.LogRecords().All() {
				fields := record.Attributes().AsRaw()
				maps.Copy(fields, resource.Resource().Attributes().AsRaw())
				fields["body"], fields["event"] = record.Body().AsString(), record.EventName()
				fields["severity"], fields["year"] = record.SeverityNumber().String(), record.Timestamp().AsTime().Year()
				line, err := json.Marshal(fields)
				if err != nil {
					return err
				}
				fmt.Println(string(line))
			}
		}
	}
	return nil
}
