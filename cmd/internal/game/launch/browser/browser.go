// Package browser runs a web page in the user's own Chrome, Chromium or Edge,
// which it drives over a pipe, with a temporary profile. The shims that it puts
// into the page are in the folder shim.
package browser

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"

	cdbrowser "github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/chromedp"

	"github.com/stepscope/stepscope/cmd/internal/game/play"
	"github.com/stepscope/stepscope/cmd/internal/report/phrase"
)

// Launcher is the browsers' row in the table of launchers.
var Launcher = play.Launcher{
	Name:     "a browser",
	Takes:    "a folder with index.html, an .html file, or a URL",
	Programs: programs(),
	Matches:  matches,
	Verify:   newPlayer,
	Attach:   attach,
}

func programs() []string {
	switch runtime.GOOS {
	case "darwin":
		var paths []string
		for _, app := range []string{"Google Chrome", "Chromium", "Microsoft Edge"} {
			paths = append(paths, "/Applications/"+app+".app/Contents/MacOS/"+app)
		}
		return paths
	case "windows":
		paths := []string{"chrome", "msedge"}
		for _, program := range []string{`Google\Chrome\Application\chrome.exe`, `Chromium\Application\chrome.exe`, `Microsoft\Edge\Application\msedge.exe`} {
			for _, folder := range []string{"ProgramFiles", "ProgramFiles(x86)", "LocalAppData"} {
				paths = append(paths, filepath.Join(os.Getenv(folder), program))
			}
		}
		return paths
	}
	return []string{"google-chrome", "google-chrome-stable", "chromium", "chromium-browser", "microsoft-edge"}
}

func matches(path string) bool {
	if isURL(path) || play.Holds(path, indexFile) {
		return true
	}
	extension := strings.ToLower(filepath.Ext(path))
	return (extension == ".html" || extension == ".htm") && play.Holds(filepath.Dir(path), filepath.Base(path))
}

// start runs a browser, and returns the context of its first tab. That is done
// once the browser has gone; stop ends it, and removes its profile.
func start(ctx context.Context, program string, options ...chromedp.ExecAllocatorOption) (tab context.Context, stop func(), err error) {
	// For what it keeps outside its profile. The name is short, since a socket's path must be.
	temporary, err := os.MkdirTemp("", "")
	if err != nil {
		return nil, nil, err
	}
	options = append(options,
		chromedp.ExecPath(program),
		chromedp.NoFirstRun,
		chromedp.NoDefaultBrowserCheck,
		chromedp.Flag("no-sandbox", os.Geteuid() == 0), // it will not start as root otherwise
		chromedp.Env("TMPDIR="+temporary, "BREAKPAD_DUMP_LOCATION="+temporary),
		// No requests of the browser's own.
		chromedp.Flag("disable-background-networking", true),
		chromedp.Flag("disable-component-update", true),
		chromedp.Flag("disable-quic", true),
		chromedp.Flag("disable-sync", true),
		chromedp.Flag("disable-extensions", true),
		// No questions from the system's keyring.
		chromedp.Flag("password-store", "basic"),
		chromedp.Flag("use-mock-keychain", true),
	)
	allocator, kill := chromedp.NewExecAllocator(ctx, options...)
	stop = func() {
		kill()
		os.RemoveAll(temporary)
	}
	tab, _ = chromedp.NewContext(allocator, chromedp.WithErrorf(func(string, ...any) {})) // events newer than the library
	if err := chromedp.Do(tab); err != nil {
		stop()
		return nil, nil, cmp.Or(ctx.Err(), fmt.Errorf("cannot start %s as Chrome, Chromium or Edge: %s", phrase.Path(program), lastLine(err.Error())))
	}
	return tab, stop, nil
}

// crashOf returns how a browser has crashed, or nil if it has not.
func crashOf(tab context.Context) error {
	_, err := chromedp.CallBrowser(tab, cdbrowser.GetVersion, cdp.Empty{}) // a command's error says
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return fmt.Errorf("its browser crashed (%w)", exit)
	}
	return nil
}

func headless(a *chromedp.ExecAllocator) {
	chromedp.Headless(a)
	chromedp.DisableGPU(a)
	// Each run has a window, whose own controls would cost more than most games do.
	chromedp.Flag("disable-features", "WebUIOmniboxPopup,WebUIOmniboxAimPopup,InitialWebUI,PreloadTopChromeWebUI,SpareRendererForSitePerProcess")(a)
	chromedp.Flag("enable-unsafe-swiftshader", true)(a) // WebGL with no GPU
	chromedp.Flag("disable-dev-shm-usage", true)(a)     // containers have little of it
}

func lastLine(text string) string {
	text = strings.TrimSpace(text)
	return phrase.Sanitize(strings.TrimSuffix(text[strings.LastIndex(text, "\n")+1:], ":"))
}
