package owner

import (
	"cmp"
	"context"
	"errors"
	"net"

	"github.com/wneessen/go-mail"

	"guard/engine/settings"
)

const implicitTLSPort = 465

func sendMail(ctx context.Context, box settings.Mail, secrets credentials, m message) error {
	client, err := mailClient(box, secrets)
	if err != nil {
		return err
	}
	letter := mail.NewMsg(mail.WithNoDefaultUserAgent())
	if err := errors.Join(letter.From(cmp.Or(box.From, box.To)), letter.To(box.To)); err != nil {
		return err
	}
	letter.Subject(m.Title)
	// An absence notice must not quote the link to anyone.
	letter.SetGenHeader("Auto-Submitted", "auto-generated")
	if m.Link != "" {
		m.Text += "\n\nApprove or deny:\n" + m.Link
	}
	letter.SetBodyString(mail.TypeTextPlain, m.Text+"\n")
	return client.DialAndSendWithContext(ctx, letter)
}

func mailClient(box settings.Mail, secrets credentials) (*mail.Client, error) {
	host, service, _ := net.SplitHostPort(box.Server) // The settings have checked its form.
	port, _ := net.LookupPort("tcp", service)
	options := []mail.Option{mail.WithPort(port), mail.WithTimeout(sendTimeout)}
	// PLAIN refuses to send a password in the clear to any but this machine.
	login := mail.SMTPAuthAutoDiscover
	switch {
	case box.TLS == "implicit", box.TLS == "" && port == implicitTLSPort:
		options = append(options, mail.WithSSL())
	case box.TLS == "none", box.TLS == "" && (host == "localhost" || net.ParseIP(host).IsLoopback()):
		options, login = append(options, mail.WithTLSPolicy(mail.NoTLS)), mail.SMTPAuthPlain
	default:
		options = append(options, mail.WithTLSPolicy(mail.TLSMandatory))
	}
	if box.Username != "" {
		password, err := secrets.need("SMTP_PASSWORD")
		if err != nil {
			return nil, err
		}
		options = append(options, mail.WithSMTPAuth(login), mail.WithUsername(box.Username), mail.WithPassword(password))
	}
	return mail.NewClient(host, options...)
}
