package browser

import (
	"crypto/rand"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/stepscope/stepscope/cmd/internal/game/play"
	"github.com/stepscope/stepscope/cmd/internal/report/phrase"
)

const (
	indexFile = "index.html"
	// siteDomain is under localhost, so a page counts as secure, and no name server is asked.
	siteDomain = "stepscope.localhost"
)

// site is where a game's page is.
type site struct {
	url   *url.URL
	name  string // for people
	close func()
}

func isURL(path string) bool {
	scheme, _, found := strings.Cut(strings.ToLower(path), "://")
	return found && (scheme == "http" || scheme == "https")
}

// openSite takes a URL as it is, and serves a folder, or the folder that a file is in.
func openSite(path string) (site, error) {
	if isURL(path) {
		address, err := url.Parse(path)
		if err != nil || address.Hostname() == "" {
			return site{}, fmt.Errorf("%s is not a URL; want one such as http://localhost:5173", phrase.Echo(path))
		}
		return site{address, address.Host, func() {}}, nil
	}

	folder, err := filepath.Abs(path)
	if err != nil {
		return site{}, err
	}
	file := indexFile
	if !play.Holds(folder, indexFile) {
		folder, file = filepath.Split(folder)
	}
	name := file
	if file == indexFile {
		name = filepath.Base(folder)
	}
	root, err := os.OpenRoot(folder) // which no link and no .. leads out of
	if err != nil {
		return site{}, phrase.FileError(folder, err)
	}

	// Any program can connect to loopback. The host's name is the password, since a
	// secret in the path would break a page that asks for /assets/game.js.
	secret := strings.ToLower(rand.Text()) + "." + siteDomain
	files := http.FileServerFS(root.FS())
	port, stop, err := serve(func(w http.ResponseWriter, r *http.Request) {
		if host, _, _ := net.SplitHostPort(r.Host); host != secret {
			http.Error(w, "This folder is served only to the browser that Stepscope started.", http.StatusForbidden)
			return
		}
		w.Header().Set("Cache-Control", "no-cache") // so that a reload shows an edit
		files.ServeHTTP(w, r)
	})
	if err != nil {
		root.Close()
		return site{}, err
	}
	address := &url.URL{Scheme: "http", Host: fmt.Sprintf("%s:%d", secret, port), Path: "/"}
	if file != indexFile {
		address.Path += file
	}
	return site{address, name, func() {
		stop()
		root.Close()
	}}, nil
}

// serve answers requests on a free port of loopback.
func serve(handler http.HandlerFunc) (port int, stop func(), err error) {
	listener, err := net.ListenTCP("tcp4", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
	if err != nil {
		return 0, nil, err
	}
	server := &http.Server{Handler: handler, ReadHeaderTimeout: time.Minute, ErrorLog: log.New(io.Discard, "", 0)}
	go func() { _ = server.Serve(listener) }() // until Close
	port = listener.Addr().(*net.TCPAddr).Port
	// A browser tries ::1 first for a name under localhost, so no other program may have the port there.
	if twin, err := net.ListenTCP("tcp6", &net.TCPAddr{IP: net.IPv6loopback, Port: port}); err == nil {
		go func() { _ = server.Serve(twin) }()
	}
	return port, func() { server.Close() }, nil
}
