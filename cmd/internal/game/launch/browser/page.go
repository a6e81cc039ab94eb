package browser

import (
	"context"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strings"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/inspector"
	"github.com/chromedp/cdproto/network"
	cdpage "github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
)

//go:embed shim/*.js
var shims embed.FS

// shim returns a script of those files, which calls the function that the last
// is named after. Only the top frame runs it.
func shim(options any, files ...string) string {
	var source strings.Builder
	for _, name := range files {
		text, _ := shims.ReadFile("shim/" + name + ".js")
		source.Write(text)
	}
	argument, _ := json.Marshal(options)
	return fmt.Sprintf("if (window === top) (() => {\n\"use strict\";\n%s\n%s(%s);\n})();", &source, files[len(files)-1], argument)
}

// errEnded is how a page's owner ends it with no failure.
var errEnded = errors.New("ended")

// page is a tab with a shim in it. The shim sends its owner's lines, and two
// kinds for the driver: "! NEWS", and "? REQUEST", which waits for an answer.
type page struct {
	ctx    context.Context
	end    context.CancelCauseFunc
	site   site
	scopes scopes

	// The owner's parts, which are called in the order of the page's lines.
	onLines func(lines string)
	onOther func(verb, rest string) // news and requests
	// onMissing is told of each of the site's own files that is not there.
	onMissing func(path string)
}

// newPage returns a page that ends with the tab, or with ctx.
func newPage(ctx, tab context.Context, site site) *page {
	p := &page{site: site}
	p.ctx, p.end = context.WithCancelCause(tab)
	stop := context.AfterFunc(ctx, func() { p.end(ctx.Err()) })
	context.AfterFunc(p.ctx, func() { stop() })
	return p
}

// run loads the site with the shim, and serves that until the page ends. It returns why.
func (p *page) run(shim string, setUp ...chromedp.Action[chromedp.Void]) error {
	defer p.end(nil)
	messages := chromedp.Events(p.ctx, runtime.BindingCalled)
	err := chromedp.Listen(p.ctx, p.notice)
	if err == nil {
		err = chromedp.Do(p.ctx, append(setUp,
			do(runtime.AddBinding, runtime.AddBindingParams{Name: "__stepscopeSend"}),
			do(cdpage.AddScriptToEvaluateOnNewDocument, cdpage.AddScriptToEvaluateOnNewDocumentParams{Source: shim}),
			chromedp.Func(p.navigate))...)
	}
	if err != nil {
		p.end(err)
	} else if closed, err := chromedp.Detached(p.ctx); err == nil {
		go func() {
			select {
			case <-closed:
				p.end(errClosed)
			case <-p.ctx.Done():
			}
		}()
	}
	for message, err := range messages {
		if err != nil || p.ctx.Err() != nil {
			break
		}
		p.obey(message.Payload)
	}
	p.end(errClosed)
	if cause := context.Cause(p.ctx); !errors.Is(cause, errEnded) {
		return cause
	}
	return nil
}

var errClosed = errors.New("its tab was closed")

func (p *page) navigate(ctx context.Context, tab *chromedp.Target) error {
	result, err := cdp.Call(ctx, tab, cdpage.Navigate, cdpage.NavigateParams{URL: p.site.url.String()})
	if err == nil && result.ErrorText != "" {
		return fmt.Errorf("the page did not load (%s)", result.ErrorText)
	}
	return err
}

// notice runs on the library's goroutine, and so sends no command.
func (p *page) notice(event any) {
	switch event := event.(type) {
	case *inspector.EventTargetCrashed:
		p.end(errors.New("its tab crashed"))
	case *network.EventResponseReceived:
		response := event.Response
		path, own := strings.CutPrefix(response.URL, p.site.url.Scheme+"://"+p.site.url.Host)
		switch {
		case response.Status < http.StatusBadRequest || !own || path == "/favicon.ico":
		case event.Type == network.ResourceTypeDocument && path == p.site.url.RequestURI():
			p.end(fmt.Errorf("the page did not load: its server answered %d for %s", response.Status, path))
		default:
			p.onMissing(path)
		}
	}
}

func (p *page) obey(message string) {
	kind, rest, _ := strings.Cut(message, " ")
	if kind != "!" && kind != "?" {
		p.onLines(message)
		return
	}
	// A command fails here only if the page has gone, which is told in other ways.
	switch verb, rest, _ := strings.Cut(rest, " "); verb {
	case "open":
		_ = chromedp.Do(p.ctx, chromedp.Func(p.scopes.open))
	case "kept":
		_ = chromedp.Do(p.ctx, p.scopes.remove(rest))
	default:
		p.onOther(verb, rest)
	}
	if kind == "?" {
		p.call("answer")
	}
}

// call runs one of the shim's methods.
func (p *page) call(method string, arguments ...any) {
	list, _ := json.Marshal(append([]any{}, arguments...))
	_ = chromedp.Do(p.ctx, chromedp.Evaluate[chromedp.Void](fmt.Sprintf("__stepscope.%s(...%s)", method, list)))
}

// do is a command whose result is not needed.
func do[P, R any](command cdp.Command[P, R], params P) chromedp.Action[chromedp.Void] {
	return chromedp.Func(func(ctx context.Context, tab *chromedp.Target) error {
		_, err := cdp.Call(ctx, tab, command, params)
		return err
	})
}
