package browser

import (
	"context"
	"errors"
	"fmt"
	"strings"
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
	return &player{browser, stop, site, game.Online}, nil
}

func (*player) Traits() play.Traits {
	return play.Traits{Hint: `If it waits at a menu, start it with --click or --press. ` +
		`If its variables are out of reach, have it call window.stepscope?.watch("y", player.y).`}
}

func (pl *player) Close() {
	pl.stop()
	pl.site.close()
}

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
	tab, closeTab := chromedp.NewContext(pl.browser, chromedp.WithNewBrowserContext(options...))
	defer closeTab()
	traffic := &traffic{pending: map[network.RequestID]time.Time{}}
	if err := chromedp.Listen(tab, traffic.notice); err != nil {
		return fmt.Errorf("got no tab: %w", err)
	}

	p := newPage(ctx, tab, pl.site)
	p.onMissing = func(path string) { run.Tell("note The page asked for %s, which is missing.", path) }
	p.onLines = func(lines string) {
		for line := range strings.SplitSeq(lines, "\n") {
			run.Tell("%s", line)
			if line == "end" || strings.HasPrefix(line, "fail ") {
				p.end(errEnded)
			}
		}
	}
	p.onOther = func(verb, _ string) {
		switch {
		case verb == "quiet":
			traffic.waitForQuiet(p.ctx)
		case verb == "new" && run.Frames() > 0:
			p.end(errors.New("loaded another page, or reloaded; end the run before that with --duration, or name the other page"))
		}
	}
	type shimOptions struct {
		Script   *play.Script `json:"script"`
		Patience int64        `json:"patience"`
	}
	return p.run(
		shim(shimOptions{script, loadPatience.Milliseconds()}, "driver", "values", "survey", "phaser", "clock", "loads", "input", "verify"),
		do(emulation.SetDeviceMetricsOverride, emulation.SetDeviceMetricsOverrideParams{Width: width, Height: height, DeviceScaleFactor: 1}),
		do(emulation.SetFocusEmulationEnabled, emulation.SetFocusEmulationEnabledParams{Enabled: true}), // games pause without it
		do(animation.SetPlaybackRate, animation.SetPlaybackRateParams{PlaybackRate: 0}),
		do(cdbrowser.SetDownloadBehavior, cdbrowser.SetDownloadBehaviorParams{
			Behavior: cdbrowser.SetDownloadBehaviorBehaviorDeny, BrowserContextID: chromedp.FromContext(tab).BrowserContextID}),
	)
}
