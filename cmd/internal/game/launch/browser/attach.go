package browser

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"slices"
	"strings"
	"sync"

	"github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/chromedp"

	"github.com/stepscope/stepscope/cmd/internal/game/play"
	"github.com/stepscope/stepscope/cmd/internal/report/phrase"
)

// commandsPath is where a busy page asks for commands. The request never leaves the browser.
const commandsPath = "/__stepscope/commands"

// attach opens the page in a window, or with no display in none, and carries
// the probe protocol between its shim and the scope. One connection lasts
// through all of the page's reloads.
func attach(ctx context.Context, game play.Game, address string, output io.Writer) error {
	site, err := openSite(game.Path)
	if err != nil {
		return err
	}
	defer site.close()
	window := headless
	if play.HasDisplay() {
		window = func(*chromedp.ExecAllocator) {}
	}
	tab, stop, err := start(ctx, game.Engine, window, chromedp.WindowSize(width, height))
	if err != nil {
		return err
	}
	defer stop()
	return attachTab(ctx, tab, site, game.Watch, address, output)
}

func attachTab(ctx, tab context.Context, site site, watch []string, address string, output io.Writer) error {
	scope, err := new(net.Dialer).DialContext(ctx, "tcp", address)
	if err != nil {
		return err
	}
	defer scope.Close()
	fmt.Fprintf(scope, "stepscope-probe 1 %s\n", phrase.Sanitize(site.name))

	p := newPage(ctx, tab, site)
	mail := &mailbox{}
	loads := 0
	p.onMissing = func(path string) {
		fmt.Fprintf(output, "The page asked for %s, which is missing.\n", phrase.Sanitize(path))
	}
	p.onLines = func(lines string) { fmt.Fprintln(scope, lines) }
	p.onOther = func(verb, text string) {
		switch verb {
		case "print":
			fmt.Fprintln(output, phrase.Sanitize(text))
		case "fail":
			p.end(errors.New("its frame callback threw an error: " + phrase.Sanitize(text)))
		case "new":
			if loads++; loads > 1 {
				fmt.Fprintln(scope, "mark page loaded")
				p.call("hear", mail.restart())
			}
		}
	}

	var helpers sync.WaitGroup
	defer helpers.Wait()
	context.AfterFunc(p.ctx, func() { scope.Close() })
	wake := make(chan struct{}, 1)
	helpers.Go(func() {
		defer close(wake)
		for lines := bufio.NewScanner(scope); lines.Scan(); {
			mail.post(lines.Text())
			select {
			case wake <- struct{}{}:
			default:
			}
		}
	})
	helpers.Go(func() {
		for range wake {
			p.call("hear", mail.latest()) // which waits while the page is busy
		}
	})
	requests := chromedp.Events(p.ctx, fetch.RequestPaused)
	helpers.Go(func() {
		for request, err := range requests {
			if err != nil {
				return
			}
			body, _ := json.Marshal(mail.latest())
			_, _ = chromedp.Call(p.ctx, fetch.FulfillRequest, fetch.FulfillRequestParams{RequestID: request.RequestID, ResponseCode: http.StatusOK, Body: body})
		}
	})

	type shimOptions struct {
		Watch        []string `json:"watch"`
		CommandsPath string   `json:"commandsPath"`
	}
	err = p.run(
		shim(shimOptions{append([]string{}, watch...), commandsPath}, "driver", "values", "phaser", "probe", "attach"),
		do(fetch.Enable, fetch.EnableParams{Patterns: []*fetch.RequestPattern{{URLPattern: "*" + commandsPath}}}))
	switch {
	case ctx.Err() != nil:
		return nil
	case errors.Is(err, errClosed), errors.Is(err, context.Canceled):
		return crashOf(tab) // or else the user closed it
	}
	return err
}

// mailbox holds the scope's latest command of each name. The page is given them
// all each time, and knows by their numbers which are new.
type mailbox struct {
	mutex    sync.Mutex
	commands []command
	posted   int
}

type command struct {
	Number int    `json:"number"`
	Line   string `json:"line"`
}

// name is all of a command but its value.
func (c command) name() string { return c.Line[:max(strings.LastIndex(c.Line, " "), 0)] }

func (m *mailbox) post(line string) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	m.posted++
	next := command{m.posted, line}
	m.commands = append(slices.DeleteFunc(m.commands, func(c command) bool { return c.name() == next.name() }), next)
}

func (m *mailbox) latest() []command {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	return append([]command{}, m.commands...)
}

// restart returns what a page that has reloaded should still obey: the load.
func (m *mailbox) restart() []command {
	m.mutex.Lock()
	m.commands = slices.DeleteFunc(m.commands, func(c command) bool { return !strings.HasSuffix(c.name(), "-cost") })
	m.mutex.Unlock()
	return m.latest()
}
