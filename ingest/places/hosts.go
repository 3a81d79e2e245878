package places

import (
	_ "embed"
	"encoding/binary"
	"net/netip"
	"net/url"
	"strconv"
	"strings"
	"sync"

	"golang.org/x/text/unicode/norm"
)

//go:embed hosts.yaml
var hostsTable []byte

var hostKinds = sync.OnceValue(func() map[string]string { return invert(mustLoad[map[string][]string](hostsTable)) })

// HostKinds returns what a host is, given as [Host] returns it.
func HostKinds(host string) []string {
	if addr, err := netip.ParseAddr(host); err == nil {
		switch {
		case addr.IsLoopback() || addr.IsUnspecified():
			return []string{"loopback"}
		case addr.IsPrivate() || addr.IsLinkLocalUnicast():
			return []string{"private"}
		}
		return []string{}
	}
	for domain := host; domain != ""; _, domain, _ = strings.Cut(domain, ".") {
		if kind, ok := hostKinds()[domain]; kind == "paste_site" {
			return []string{"drop_site", kind}
		} else if ok {
			return []string{kind}
		}
	}
	return []string{}
}

// Host returns the host that a client would contact for an address: a URL with or without a scheme,
// host:port, or user@host:path. It is in lower case and without a port, and a number is in its usual form.
// It is "" where the address has no host, where a part of it is unknown, or where clients disagree.
func Host(address string) string {
	host, _ := split(address)
	return host
}

// Domain returns the known end of an address's host, such as "example.com" for "$ID.example.com".
func Domain(address string) string {
	_, rest := cutScheme(address)
	rest = rest[strings.LastIndexAny(rest[:indexAny(rest, "/")], "$`)}")+1:]
	_, rest, _ = strings.Cut(rest[:indexAny(rest, "/")], ".")
	return Host(rest)
}

// Repository returns a git address as host/owner/name, or "" for a local or unknown one.
func Repository(address string) string {
	host, name := split(address)
	name = strings.TrimSuffix(strings.Trim(name[:indexAny(name, "?#")], "/"), ".git")
	if host == "" || name == "" || strings.ContainsAny(name, "$`") {
		return ""
	}
	return host + "/" + strings.ToLower(name)
}

func split(address string) (host, rest string) {
	scheme, rest := cutScheme(strings.TrimSpace(address))
	if scheme == "file" {
		return "", ""
	}
	if addr, err := netip.ParseAddr(rest); err == nil {
		return addr.Unmap().String(), ""
	}
	end := indexAny(rest, "/?#")
	authority, rest := rest[:end], rest[end:]
	// A backslash ends the host for browsers and Node, but not for curl.
	if strings.Contains(authority, `\`) {
		return "", ""
	}
	user := strings.LastIndex(authority, "@")
	host, port, _ := strings.Cut(authority[user+1:], ":")
	if bracketed, ok := strings.CutPrefix(authority[user+1:], "["); ok {
		host, port, _ = strings.Cut(bracketed, "]")
		port = strings.TrimPrefix(port, ":")
	}
	if scheme == "" {
		rest = port + rest
	}
	return canonical(host), rest
}

func cutScheme(address string) (scheme, rest string) {
	scheme, rest, ok := strings.Cut(address, "://")
	if !ok || strings.ContainsAny(scheme, "/?#@") {
		return "", strings.TrimPrefix(address, "//")
	}
	return strings.ToLower(scheme), rest
}

func indexAny(s, chars string) int {
	if i := strings.IndexAny(s, chars); i >= 0 {
		return i
	}
	return len(s)
}

func canonical(host string) string {
	if addr, err := netip.ParseAddr(host); err == nil {
		return addr.Unmap().String()
	}
	host, err := url.PathUnescape(host)
	if err != nil {
		return ""
	}
	host = strings.ReplaceAll(norm.NFKC.String(host), "。", ".")
	host = strings.TrimRight(strings.ToLower(host), ".")
	if strings.ContainsAny(host, "$`(){}[]*<>'\"/@: \t\r\n") || strings.HasPrefix(host, "~") {
		return ""
	}
	if addr, ok := parseNumber(host); ok {
		return addr.String()
	}
	return host
}

// parseNumber reads the forms of inet_aton, such as 127.1, 0x7f000001 and 0177.0.0.1.
func parseNumber(host string) (netip.Addr, bool) {
	if host == "" || host[0] < '0' || host[0] > '9' || strings.ContainsAny(host, "_o") || strings.Count(host, ".") > 3 {
		return netip.Addr{}, false
	}
	var number uint64
	parts := strings.Split(host, ".")
	for i, part := range parts {
		width := 8
		if i == len(parts)-1 {
			width = 32 - 8*i
		}
		value, err := strconv.ParseUint(part, 0, width)
		if err != nil || strings.HasPrefix(part, "0b") {
			return netip.Addr{}, false
		}
		number = number<<width | value
	}
	var octets [4]byte
	binary.BigEndian.PutUint32(octets[:], uint32(number))
	return netip.AddrFrom4(octets), true
}
