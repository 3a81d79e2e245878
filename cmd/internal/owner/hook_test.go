package owner_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"io/fs"
	"mime/quotedprintable"
	"net"
	"net/http"
	"net/mail"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/emersion/go-sasl"
	"github.com/emersion/go-smtp"
	"github.com/tidwall/gjson"

	"guard/cmd/internal/programtest"
)

const (
	password = "fake-Zt61$Lm94#7Qx2"
	npmToken = "fake-7Qx2Lm94Zt61-not-a-real-key"
	publish  = "NPM_TOKEN=" + npmToken + " npm publish --otp 492817"
)

// mailbox is a session of an SMTP server that takes mail only after a login.
type mailbox struct {
	letters  chan string
	loggedIn bool
}

func (*mailbox) AuthMechanisms() []string             { return []string{sasl.Plain} }
func (*mailbox) Mail(string, *smtp.MailOptions) error { return nil }
func (*mailbox) Rcpt(string, *smtp.RcptOptions) error { return nil }
func (*mailbox) Reset()                               {}
func (*mailbox) Logout() error                        { return nil }

func (m *mailbox) Auth(string) (sasl.Server, error) {
	return sasl.NewPlainServer(func(_, name, given string) error {
		m.loggedIn = name == "guard" && given == password
		return nil
	}), nil
}

func (m *mailbox) Data(data io.Reader) error {
	letter, err := mail.ReadMessage(data)
	if err != nil || !m.loggedIn {
		return smtp.ErrAuthRequired
	}
	body, err := io.ReadAll(quotedprintable.NewReader(letter.Body))
	m.letters <- letter.Header.Get("Subject") + "\n" + string(body)
	return err
}

// machine is a home with the real programs, whose owner is reached by mail.
type machine struct {
	*testing.T
	programs, home string
	server         *smtp.Server
	letters        chan string
	calls          int
}

func newMachine(t *testing.T, programs, settings string) *machine {
	t.Parallel()
	m := &machine{T: t, programs: programs, home: t.TempDir(), letters: make(chan string, 8)}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	m.must(err)
	m.server = smtp.NewServer(smtp.BackendFunc(func(*smtp.Conn) (smtp.Session, error) { return &mailbox{letters: m.letters}, nil }))
	m.server.AllowInsecureAuth = true
	go func() { _ = m.server.Serve(listener) }()
	m.must(os.Mkdir(m.home+"/.guard", 0o700))
	m.must(os.WriteFile(m.home+"/.guard/credentials.env", []byte("SMTP_PASSWORD="+password), 0o600))
	m.must(os.WriteFile(m.home+"/.guard/guard.yaml", fmt.Appendf(nil,
		"offline: true\napprovals: {owner: true, mail: {to: owner@example.com, server: '%s', username: guard}, %s}", listener.Addr(), settings), 0o600))
	t.Cleanup(func() {
		m.stopDaemon()
		_ = m.server.Close()
	})
	return m
}

func (m *machine) must(err error) {
	m.Helper()
	if err != nil {
		m.Fatal(err)
	}
}

func (m *machine) command(program string, args ...string) *exec.Cmd {
	command := exec.Command(filepath.Join(m.programs, program), args...)
	command.Env = []string{"HOME=" + m.home}
	return command
}

func (m *machine) stopDaemon() { m.must(m.command("guard", "daemon", "stop").Run()) }

// call starts a hook. Expect waits for it to end with a verdict, and returns all that it said.
func (m *machine) call(shell string, hook ...string) (expect func(verdict string) string) {
	m.calls++
	event, err := json.Marshal(map[string]any{
		"hook_event_name": "PreToolUse", "session_id": "one", "cwd": m.home, "permission_mode": "default",
		"tool_name": "Bash", "tool_use_id": fmt.Sprint("call-", m.calls), "tool_input": map[string]string{"command": shell},
	})
	m.must(err)
	var stdout, stderr bytes.Buffer
	process := m.command("guard-hook")
	if len(hook) > 0 {
		process = m.command("guard", hook...)
	}
	process.Stdin, process.Stdout, process.Stderr = bytes.NewReader(event), &stdout, &stderr
	m.must(process.Start())
	return func(want string) string {
		m.Helper()
		err := process.Wait()
		if got := gjson.Get(stdout.String(), "hookSpecificOutput.permissionDecision").Str; err != nil || got != strings.TrimPrefix(want, "allow") {
			m.Errorf("%s: want %s, got %v\n%s%s", shell, want, err, &stdout, &stderr)
		}
		return stdout.String() + stderr.String()
	}
}

func (m *machine) letter() (letter, link string) {
	m.Helper()
	select {
	case letter = <-m.letters:
	case <-time.After(time.Minute):
		m.Fatal("no mail came")
	}
	if strings.Contains(letter, npmToken) || strings.Contains(letter, "492817") {
		m.Errorf("the mail holds a credential:\n%s", letter)
	}
	return letter, regexp.MustCompile(`http://127\.0\.0\.1:\d+/ask/\w+`).FindString(letter)
}

func (m *machine) press(link, pick string, want int) {
	m.Helper()
	response, err := http.PostForm(link, url.Values{"pick": {pick}})
	m.must(err)
	m.must(response.Body.Close())
	if response.StatusCode != want {
		m.Errorf("%s: got status %d, want %d", pick, response.StatusCode, want)
	}
}

// keepsNone checks that the agent could find none of the secrets in a file.
func (m *machine) keepsNone(secrets ...string) {
	m.must(filepath.WalkDir(m.home, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() || entry.Name() == "credentials.env" {
			return err
		}
		content, err := os.ReadFile(path)
		for _, secret := range secrets {
			if bytes.Contains(content, []byte(secret)) {
				m.Errorf("%s holds %s", path, secret)
			}
		}
		return err
	}))
}

func TestARealHookWaitsForTheOwnersMail(t *testing.T) {
	programs := programtest.Folder(t)
	t.Run("approve once, then deny", func(t *testing.T) {
		m := newMachine(t, programs, "")
		held := m.call(publish)
		letter, first := m.letter()
		if !strings.Contains(letter, "publish: `npm publish") {
			t.Errorf("the mail does not say why:\n%s", letter)
		}
		m.call("git status")("allow")
		m.keepsNone(filepath.Base(first), password, npmToken)
		m.press(first, "once", http.StatusOK)
		held("allow")

		held = m.call(publish)
		_, second := m.letter()
		m.press(first, "once", http.StatusGone)
		m.press(second, "deny", http.StatusOK)
		if said := held("deny"); !strings.Contains(said, "The owner was asked") || strings.Contains(said, filepath.Base(second)) {
			t.Errorf("the agent was told: %s", said)
		}
	})
	t.Run("time-out", func(t *testing.T) {
		m := newMachine(t, programs, "timeoutSeconds: 10")
		held := m.call(publish)
		_, link := m.letter()
		held("ask")
		m.press(link, "once", http.StatusGone)
	})
	t.Run("the mail server is down", func(t *testing.T) {
		m := newMachine(t, programs, "timeoutSeconds: 120")
		m.call("ls")("allow")
		m.must(m.server.Close())
		if said := m.call(publish)("ask"); !strings.Contains(said, "the owner cannot be asked: mail") {
			t.Errorf("the hook said: %s", said)
		}
	})
	t.Run("the daemon stops", func(t *testing.T) {
		m := newMachine(t, programs, "")
		held := m.call(publish)
		m.letter()
		m.stopDaemon()
		held("ask")
	})
	t.Run("without a daemon", func(t *testing.T) {
		m := newMachine(t, programs, "")
		if m.call(publish, "eval", "--no-daemon")("ask"); len(m.letters) > 0 {
			t.Error("a link was sent that nothing serves")
		}
	})
	t.Run("denies are reported", func(t *testing.T) {
		m := newMachine(t, programs, "")
		m.call("git push --force origin main")("deny")
		if letter, link := m.letter(); !strings.HasPrefix(letter, "Guard denied a call") || link != "" {
			t.Errorf("got %s", letter)
		}
		m.call("git push --force origin main")("deny")
		m.call("git push --force origin main")("deny")
		m.stopDaemon()
		if letter, _ := m.letter(); !strings.Contains(letter, "(2 times)") {
			t.Errorf("got %s", letter)
		}
	})
}
