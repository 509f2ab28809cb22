package studio

import (
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
)

// A guard keeps other sites out. They could reach a local server by pointing a name
// of their own at it, which Host shows, or directly from a script, which Origin shows.
type guard struct {
	next    http.Handler
	names   []string
	exposed bool // it listens beyond loopback
}

// policy lets the page load nothing but its own files, and keeps it out of other pages' frames.
const policy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; " +
	"base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"

// IsLoopback reports whether only this machine can reach an address.
func IsLoopback(address net.Addr) bool {
	tcp, ok := address.(*net.TCPAddr)
	return ok && tcp.IP.IsLoopback()
}

func (g guard) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	header := w.Header()
	header.Set("Content-Security-Policy", policy)
	header.Set("Cross-Origin-Resource-Policy", "same-origin")
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("Cache-Control", "no-cache")
	switch {
	case !g.answersTo(r.Host):
		http.Error(w, "The studio does not answer to this host name. Use the address that mote printed, or give the name in --addr.", http.StatusForbidden)
	case !fromItself(r):
		http.Error(w, "The studio takes requests only from its own page.", http.StatusForbidden)
	default:
		g.next.ServeHTTP(w, r)
	}
}

// answersTo allows any port, since a tunnel may change it.
func (g guard) answersTo(host string) bool {
	name := (&url.URL{Host: host}).Hostname()
	if ip, err := netip.ParseAddr(name); err == nil {
		return ip.IsLoopback() || g.exposed
	}
	same := func(known string) bool { return known != "" && strings.EqualFold(known, name) }
	return same("localhost") || slices.ContainsFunc(g.names, same)
}

func fromItself(r *http.Request) bool {
	if origin := r.Header.Get("Origin"); origin != "" {
		return strings.EqualFold(origin, "http://"+r.Host) || strings.EqualFold(origin, "https://"+r.Host)
	}
	// A link from elsewhere may lead to the page, but may not load its parts.
	site := r.Header.Get("Sec-Fetch-Site")
	return site != "cross-site" && site != "same-site" || (r.URL.Path == "/" || r.URL.Path == "/player.html") && r.Header.Get("Sec-Fetch-Dest") == "document"
}
