package owner

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"mime"
	"net/http"
	"net/url"
	"strings"

	"guard/engine/settings"
)

func callWebhook(ctx context.Context, hook settings.Webhook, secrets credentials, m message) error {
	address, err := secrets.need("WEBHOOK_URL")
	if err != nil {
		return err
	}
	header, body := encode(hook.Format, m)
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, address, bytes.NewReader(body))
	if err != nil || request.URL.Host == "" {
		return errors.New("WEBHOOK_URL is not an address such as https://example.com/hook")
	}
	request.Header = header
	if token := secrets["WEBHOOK_TOKEN"]; token != "" {
		header.Set("Authorization", "Bearer "+token)
	}
	// A redirect would hand the link to an address that the owner has not named.
	client := http.Client{CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
	response, err := client.Do(request)
	if failure, quotesAddress := errors.AsType[*url.Error](err); quotesAddress {
		return failure.Err
	} else if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode >= http.StatusMultipleChoices {
		return fmt.Errorf("the server answered with status %d", response.StatusCode)
	}
	return nil
}

func encode(format string, m message) (http.Header, []byte) {
	var document any = m
	switch format {
	case "ntfy":
		header := http.Header{"Content-Type": {"text/plain; charset=utf-8"}, "Title": {mime.BEncoding.Encode("UTF-8", m.Title)}}
		if m.Link != "" {
			header.Set("Click", m.Link)
			header.Set("Priority", "high")
		}
		return header, []byte(m.Text)
	case "slack":
		document = forSlack(m)
	}
	body, _ := json.Marshal(document) // Plain fields always encode.
	return http.Header{"Content-Type": {"application/json"}}, body
}

// forSlack puts all but the link into plain text, in which Slack knows no markup and no mention.
func forSlack(m message) any {
	type object = map[string]any
	escape := strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;").Replace
	blocks := []object{{"type": "section", "text": object{"type": "plain_text", "emoji": false, "text": m.Title + "\n" + m.Text}}}
	if m.Link != "" {
		blocks = append(blocks, object{"type": "section", "text": object{"type": "mrkdwn", "text": "<" + escape(m.Link) + "|Approve or deny>"}})
	}
	return object{"text": escape(m.Title), "blocks": blocks, "unfurl_links": false, "unfurl_media": false}
}
