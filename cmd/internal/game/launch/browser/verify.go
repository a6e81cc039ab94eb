package browser

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync/atomic"
	"time"

	"github.com/chromedp/cdproto/animation"
	cdbrowser "github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"

	"github.com/stepscope/stepscope/cmd/internal/game/play"
)

// The size of a driven page, which gives --click its meaning.
const width, height = 1280, 720

// player plays each script in one browser, in a context with storage of its own.
type player struct {
	browser context.Context
	stop    func()
	site    site
	online  bool

	readsPixels atomic.Bool // as an earlier run found
}

func newPlayer(ctx context.Context, game play.Game) (play.Player, error) {
	site, err := openSite(game.Path)
	if err != nil {
		return nil, err
	}
	browser, stop, err := start(ctx, game.Engine, headless, chromedp.Flag("autoplay-policy", "no-user-gesture-required"))
	if err != nil {
		site.close()
		return nil, err
	}
	return &player{browser: browser, stop: stop, site: site, online: game.Online}, nil
}

func (*player) Traits() play.Traits {
	return play.Traits{Hint: `If it waits at a menu, start it with --click or --press. ` +
		`If its variables are out of reach, have it call window.stepscope?.watch("y", player.y).`}
}

func (pl *player) Close() {
	pl.stop()
	pl.site.close()
}

var errReadsPixels = errors.New("it reads back what it draws")

func (pl *player) Play(ctx context.Context, script *play.Script, run *play.Run) error {
	var options []chromedp.CreateBrowserContextOption
	if !pl.online {
		fence, err := newFence()
		if err != nil {
			return err
		}
		defer func() {
			fence.close()
			if hosts := fence.blocked(); len(hosts) > 0 {
				run.Tell("note The page was kept from %s; --online lets it through.", strings.Join(hosts, ", "))
			}
		}()
		options = append(options, fence.around(pl.site.url))
	}

	// Up to its first read of pixels, a page plays as it would with drawing. So
	// it is played again with that, and the run goes on from where it had got to.
	a := &attempt{player: pl, script: script, run: run, options: options}
	err := a.play(ctx, pl.readsPixels.Load())
	if errors.Is(err, errReadsPixels) {
		pl.readsPixels.Store(true)
		err = a.play(ctx, true)
	}
	return err
}

// attempt is one script being played.
type attempt struct {
	*player
	script  *play.Script
	run     *play.Run
	options []chromedp.CreateBrowserContextOption
	told    int // how many of the shim's messages the run has had
}

func (a *attempt) play(ctx context.Context, draw bool) error {
	tab, closeTab := chromedp.NewContext(a.browser, chromedp.WithNewBrowserContext(a.options...))
	defer closeTab()
	traffic := &traffic{pending: map[network.RequestID]time.Time{}}
	if err := chromedp.Listen(tab, traffic.notice); err != nil {
		return fmt.Errorf("got no tab: %w", err)
	}

	p := newPage(ctx, tab, a.site)
	messages := 0
	p.onMissing = func(path string) { a.run.Tell("note The page asked for %s, which is missing.", path) }
	p.onLines = func(lines string) {
		if messages++; messages <= a.told {
			return
		}
		a.told++
		for line := range strings.SplitSeq(lines, "\n") {
			a.run.Tell("%s", line)
		}
	}
	p.onOther = func(verb, text string) {
		switch verb {
		case "quiet":
			traffic.waitForQuiet(p.ctx)
		case "note":
			a.run.Tell("note %s", text)
		case "end", "fail":
			a.run.Tell("%s %s", verb, text)
			p.end(errEnded)
		case "reads-pixels":
			p.end(errReadsPixels)
		case "new":
			if messages > 0 {
				p.end(errors.New("it reloaded, or went to another page. Give a shorter --duration, or name the other page"))
			}
		}
	}
	type shimOptions struct {
		Script   *play.Script `json:"script"`
		Patience int64        `json:"patience"`
		Draw     bool         `json:"draw"`
	}
	return p.run(
		shim(shimOptions{a.script, loadPatience.Milliseconds(), draw},
			"driver", "values", "survey", "phaser", "clock", "loads", "input", "drawing", "verify"),
		do(emulation.SetDeviceMetricsOverride, emulation.SetDeviceMetricsOverrideParams{Width: width, Height: height, DeviceScaleFactor: 1}),
		do(emulation.SetFocusEmulationEnabled, emulation.SetFocusEmulationEnabledParams{Enabled: true}), // games pause without it
		do(animation.SetPlaybackRate, animation.SetPlaybackRateParams{PlaybackRate: 0}),
		do(cdbrowser.SetDownloadBehavior, cdbrowser.SetDownloadBehaviorParams{
			Behavior: cdbrowser.SetDownloadBehaviorBehaviorDeny, BrowserContextID: chromedp.FromContext(tab).BrowserContextID}),
	)
}
