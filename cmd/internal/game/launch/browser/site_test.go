package browser

import (
	"io"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// get asks a site's server for a path, exactly as it is written, under a host's name.
func get(t *testing.T, s site, host, path string) (status int, body string) {
	t.Helper()
	request := &http.Request{Host: host, Header: http.Header{}, URL: &url.URL{Scheme: "http", Host: "127.0.0.1:" + s.url.Port(), Opaque: path}}
	response, err := new(http.Transport).RoundTrip(request)
	must(t, err)
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	must(t, err)
	return response.StatusCode, string(text)
}

func TestOnlyTheFolderIsServedAndOnlyToItsRun(t *testing.T) {
	outer := folder(t, "private.txt", "private", "game/index.html", "the page", "game/js/a b.js", "the script")
	game := filepath.Join(outer, "game")
	must(t, os.Symlink("../private.txt", filepath.Join(game, "link.txt")))
	must(t, os.Symlink(outer, filepath.Join(game, "up")))
	s, err := openSite(game)
	must(t, err)
	defer s.close()
	other, err := openSite(game)
	must(t, err)
	defer other.close()

	for path, want := range map[string]string{"/": "the page", "/js/a%20b.js": "the script"} {
		if status, body := get(t, s, s.url.Host, path); status != http.StatusOK || body != want {
			t.Errorf("%s gave %d, %q; want %q", path, status, body, want)
		}
	}
	for _, path := range []string{"/../private.txt", "/%2e%2e/private.txt", "/js/..%2f..%2fprivate.txt", "/link.txt", "/up/private.txt"} {
		if status, body := get(t, s, s.url.Host, path); status == http.StatusOK || body == "private" {
			t.Errorf("%s gave %d, %q; want a refusal", path, status, body)
		}
	}
	for _, host := range []string{"127.0.0.1", "localhost", siteDomain, other.url.Hostname()} {
		if status, _ := get(t, s, host+":"+s.url.Port(), "/"); status != http.StatusForbidden {
			t.Errorf("as %s, the page gave %d; want 403", host, status)
		}
	}
}

func TestWhatIsAPage(t *testing.T) {
	dir := folder(t, "game/index.html", "", "game/level #2.HTML", "second", "notes.txt", "", "folder.html/x", "")
	for path, want := range map[string]string{
		"game": "game", "game/index.html": "game", "game/level #2.HTML": "level #2.HTML",
		"": "", "notes.txt": "", "folder.html": "", "missing.html": "",
		"http://localhost:5173/a": "localhost:5173", "HTTPS://localhost": "localhost", "ftp://localhost": "",
	} {
		if !strings.Contains(path, "://") {
			path = filepath.Join(dir, path)
		}
		if got := matches(path); got != (want != "") {
			t.Errorf("matches(%q) = %v", path, got)
		}
		if want == "" {
			continue
		}
		s, err := openSite(path)
		must(t, err)
		if s.name != want {
			t.Errorf("%s is named %q, want %q", path, s.name, want)
		}
		if strings.HasSuffix(want, ".HTML") {
			_, body := get(t, s, s.url.Host, s.url.RequestURI())
			wantText(t, body, "second")
		}
		s.close()
	}
	if _, err := openSite("http://"); err == nil {
		t.Error("a URL with no host was taken")
	}
}
