package browser

import (
	"context"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/target"
)

const (
	// loadPatience is how long time is held for one load. A slower one may be a
	// stream that never ends.
	loadPatience = 5 * time.Second
	// quietTime lets a module that has loaded ask for those that it imports.
	quietTime = 50 * time.Millisecond
)

// traffic follows the requests that shim/loads.js cannot see: those that the
// browser makes for a page, as for its modules, sounds and styles.
type traffic struct {
	mutex   sync.Mutex
	pending map[network.RequestID]time.Time // when each began
	changed time.Time
}

func (t *traffic) notice(event any) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	switch event := event.(type) {
	case *network.EventRequestWillBeSent:
		switch event.Type {
		case network.ResourceTypeScript, network.ResourceTypeStylesheet, network.ResourceTypeFont, network.ResourceTypeImage, network.ResourceTypeMedia:
			t.pending[event.RequestID] = time.Now()
		}
	case *network.EventResponseReceived:
		if event.Type == network.ResourceTypeMedia { // the rest is fetched as it plays
			t.finish(event.RequestID)
		}
	case *network.EventLoadingFinished:
		t.finish(event.RequestID)
	case *network.EventLoadingFailed:
		t.finish(event.RequestID)
	}
}

func (t *traffic) finish(request network.RequestID) {
	if _, ok := t.pending[request]; ok {
		delete(t.pending, request)
		t.changed = time.Now()
	}
}

func (t *traffic) quiet() bool {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	maps.DeleteFunc(t.pending, func(_ network.RequestID, began time.Time) bool { return time.Since(began) > loadPatience })
	return len(t.pending) == 0 && time.Since(t.changed) > quietTime
}

func (t *traffic) waitForQuiet(ctx context.Context) {
	for began := time.Now(); !t.quiet() && ctx.Err() == nil && time.Since(began) < loadPatience; {
		time.Sleep(quietTime / 10)
	}
}

// fence keeps a page from every host but its own. It is a proxy that refuses
// all that it is asked, which unlike a filter of requests also stops WebSockets
// and workers.
type fence struct {
	port  int
	close func()

	mutex sync.Mutex
	hosts []string
}

func newFence() (f *fence, err error) {
	f = &fence{}
	f.port, f.close, err = serve(func(_ http.ResponseWriter, r *http.Request) {
		f.mutex.Lock()
		defer f.mutex.Unlock()
		if host := strings.TrimSuffix(r.Host, ":443"); !slices.Contains(f.hosts, host) {
			f.hosts = append(f.hosts, host)
		}
		panic(http.ErrAbortHandler) // the page sees a network that is down, and no reply
	})
	return f, err
}

// around sends the requests of a browser context here, but for those to one site.
func (f *fence) around(own *url.URL) func(*target.CreateBrowserContextParams) {
	return func(p *target.CreateBrowserContextParams) {
		p.ProxyServer = fmt.Sprintf("127.0.0.1:%d", f.port)
		p.ProxyBypassList = "<-loopback>;" + own.Host // by default, loopback would go round it
	}
}

// blocked returns the hosts that were asked for, sorted.
func (f *fence) blocked() []string {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	return slices.Sorted(slices.Values(f.hosts))
}
