// Package remote reaches the services of a fleet: OPA bundle servers, OCI registries and collectors.
//
// It is built on OPA's REST client and on ORAS, as OPA's downloader is. That downloader is not used
// itself, because linking it starts Prometheus and OpenTelemetry's SDK in every run of the hook.
package remote

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"

	"github.com/open-policy-agent/opa/v1/logging"
	"github.com/open-policy-agent/opa/v1/plugins/rest"
)

// Access says how to be let in to a service.
type Access struct {
	// Credentials as OPA's configuration spells them for a service, such as {bearer: {token_path: FILE}}.
	Credentials map[string]any `json:"credentials,omitempty" yaml:"credentials"`
	// Headers to send with each request.
	Headers map[string]string `json:"headers,omitempty" yaml:"headers"`
	// The path of the certificate that has signed the service's own, if the system does not trust it.
	CACert string `json:"ca_cert,omitempty" yaml:"ca_cert"`
}

func (a Access) config() ([]byte, error) {
	return json.Marshal(map[string]any{"credentials": a.Credentials, "tls": map[string]any{"ca_cert": a.CACert, "system_ca_required": true}})
}

// Check names what OPA would not understand in the credentials.
func (a Access) Check() error {
	config, err := a.config()
	if err != nil {
		return err
	}
	decoder := json.NewDecoder(bytes.NewReader(config))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&rest.Config{}); err != nil {
		return fmt.Errorf("credentials: %w", err)
	}
	return nil
}

// client returns a client that shows the credentials to the address's host, and to no other.
func (a Access) client(address *url.URL) (*http.Client, error) {
	config, err := a.config()
	if err != nil {
		return nil, err
	}
	service, err := rest.New(config, nil, rest.Logger(logging.NewNoOpLogger()))
	if err != nil {
		return nil, err
	}
	service.Config().URL = address.String()
	plugin, err := service.Config().AuthPlugin(nil)
	if err != nil {
		return nil, err
	}
	client, err := plugin.NewClient(*service.Config())
	if err != nil {
		return nil, err
	}
	client.Transport = &admitted{client.Transport, plugin, address, a.Headers}
	return client, nil
}

type admitted struct {
	http.RoundTripper
	plugin  rest.HTTPAuthPlugin
	address *url.URL
	headers map[string]string
}

func (a *admitted) RoundTrip(request *http.Request) (*http.Response, error) {
	request = request.Clone(request.Context())
	// Requests are few, and each has a client of its own, whose idle connections nobody would close.
	request.Close = true
	if request.URL.Host == a.address.Host && request.URL.Scheme == a.address.Scheme {
		for name, value := range a.headers {
			request.Header.Set(name, value)
		}
		if request.Header.Get("Authorization") == "" {
			if err := a.plugin.Prepare(request); err != nil {
				return nil, err
			}
		}
	}
	return a.RoundTripper.RoundTrip(request)
}

// StatusError is a service's refusal.
type StatusError int

func (status StatusError) Error() string {
	return fmt.Sprintf("the server answered %d %s", int(status), http.StatusText(int(status)))
}

// Do sends one request, and reads up to limit bytes of the answer. Any status but 2xx is a [StatusError].
func (a Access) Do(ctx context.Context, method, address string, header http.Header, body []byte, limit int64) ([]byte, http.Header, error) {
	request, err := http.NewRequestWithContext(ctx, method, address, bytes.NewReader(body))
	if err != nil {
		return nil, nil, err
	}
	request.Header = header
	client, err := a.client(request.URL)
	if err != nil {
		return nil, nil, err
	}
	client.CheckRedirect = keepMethod
	response, err := client.Do(request)
	if failed := (*url.Error)(nil); errors.As(err, &failed) {
		// The address may hold a token.
		return nil, nil, failed.Err
	}
	defer response.Body.Close()
	if response.StatusCode/100 != 2 {
		return nil, nil, StatusError(response.StatusCode)
	}
	answer, err := io.ReadAll(io.LimitReader(response.Body, limit))
	return answer, response.Header, err
}

// keepMethod stops at a redirect that would drop an upload, and so make a login page look like success.
func keepMethod(next *http.Request, earlier []*http.Request) error {
	const most = 10
	if next.Method != earlier[0].Method || len(earlier) > most {
		return http.ErrUseLastResponse
	}
	return nil
}

// Shown is an address without the parts that may be secret.
func Shown(address string) string {
	parsed, err := url.Parse(address)
	if err != nil || parsed.Host == "" {
		return address
	}
	parsed.User, parsed.RawQuery = nil, ""
	return parsed.String()
}
