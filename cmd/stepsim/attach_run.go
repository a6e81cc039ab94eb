package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/stepscope/stepscope/cmd/internal/cli"
	"github.com/stepscope/stepscope/cmd/internal/game/attach"
	"github.com/stepscope/stepscope/cmd/internal/report/phrase"
	"github.com/stepscope/stepscope/cmd/internal/sim/rig"
	"github.com/stepscope/stepscope/cmd/internal/study"
	"github.com/stepscope/stepscope/cmd/internal/study/findings"
	"github.com/stepscope/stepscope/cmd/internal/study/model"
	"github.com/stepscope/stepscope/loop/history"
)

// gameRun is one run of an attached game, from the wait for it to the report.
type gameRun struct {
	report   *report
	session  *attach.Session
	target   attach.Target
	patience time.Duration

	history  *history.History
	tracker  model.Tracker
	meter    study.Meter
	last     history.Record
	game     *attach.Game
	heard    time.Time // when the game last sent a frame, or left
	over     bool
	reminded bool // the user has been told why nothing happens
}

// refusal is a setting that the game would not take, which makes the run worthless.
type refusal struct{ error }

func newGameRun(rep *report, session *attach.Session, target attach.Target, patience time.Duration) *gameRun {
	return &gameRun{report: rep, session: session, target: target, patience: patience, history: history.New(rig.VerdictFrames), heard: time.Now()}
}

// watch returns when the run is over, with the cause if that was a failure.
func (r *gameRun) watch(ctx context.Context) error {
	for !r.over {
		waiting, cancel := context.WithDeadline(ctx, r.remind())
		events := r.session.Wait(waiting)
		cancel()
		for _, e := range events {
			if err := r.handle(e); err != nil {
				return err
			}
			if r.over {
				break
			}
		}
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if !r.over && time.Now().After(r.deadline()) {
			return r.silence()
		}
	}
	return nil
}

// remind says, once, why a started game is still waited for. It returns when to look again.
func (r *gameRun) remind() time.Time {
	due := r.heard.Add(r.patience / 3)
	switch {
	case r.reminded || r.game != nil || !r.target.Starts() || due.After(r.deadline()):
	case time.Now().Before(due):
		return due
	default:
		r.reminded = true
		cli.Warnf(r.report.cmd, "%s is running, but no frame has come yet; waiting up to %s (--wait), in case it is building or loading",
			phrase.Path(r.target.Command[0]), phrase.Time(r.target.WaitLimit()))
	}
	return r.deadline()
}

// deadline is when to give up on the game. One that is connected may sit at a
// breakpoint for ever, unless the run has a duration that it is long past.
func (r *gameRun) deadline() time.Time {
	const never = 100 * 365 * 24 * time.Hour
	switch duration := r.report.options.Plan.Duration; {
	case r.game == nil && (r.target.Starts() || r.target.Wait > 0):
		return r.heard.Add(r.target.WaitLimit())
	case !r.session.Attached():
		return r.heard.Add(r.patience)
	case duration == 0:
		return r.heard.Add(never)
	default:
		return r.heard.Add(duration - r.last.Time + r.session.Stalling() + r.patience)
	}
}

func (r *gameRun) silence() error {
	quiet := phrase.Time(r.deadline().Sub(r.heard))
	switch {
	case r.session.Attached() && r.game.Hidden:
		return fmt.Errorf("%s is hidden, and has sent no frame for %s; keep its tab in view", r.game.Name, quiet)
	case r.session.Attached():
		return fmt.Errorf("%s hangs: it has sent no frame for %s", r.game.Name, quiet)
	case r.game != nil:
		return fmt.Errorf("%s lost its connection, and did not connect again within %s", r.game.Name, quiet)
	case r.session.Greeted() != "":
		return fmt.Errorf("%s connected, but sent no frame within %s; call the probe's frame right after the steps", r.session.Greeted(), quiet)
	}
	return fmt.Errorf("no game connected within %s; if it needs longer, raise --wait; otherwise %s", quiet, r.hint())
}

func (r *gameRun) hint() string {
	return fmt.Sprintf("a game needs a probe (see stepsim probe --help), and %s=%s in its environment", attach.Variable, r.session.Address())
}

func (r *gameRun) handle(e attach.Event) error {
	switch e.Kind {
	case attach.Attached:
		if r.game != nil {
			r.report.mark("connected again")
		}
		r.game = r.session.Game()
		r.report.picture.SetSource("Attached to " + r.game.Name)
		r.report.files.Language(r.game.About.Language)
	case attach.Framed:
		r.tracker.SetEngine(r.game.About.Engine)
		r.last, r.heard = r.history.Add(r.tracker.Add(e.Record)), time.Now()
		r.last.Config = e.Record.Config // the verdict goes by the model, but a log has what the game declared
		r.tracker.Settle()
		r.meter.Add(&r.last)
		duration := r.report.options.Plan.Duration
		r.over = r.report.add(r.last) != nil || duration > 0 && r.last.Time >= duration
	case attach.Marked:
		r.report.mark(e.Text)
	case attach.Watched:
		r.report.series.Watch(e.Text, e.Value)
		r.report.files.Watch(e.Text, e.Value)
	case attach.Preparing:
		cli.Warnf(r.report.cmd, "%s", e.Text)
	case attach.Warned:
		r.warn("%s", e.Text)
	case attach.Refused:
		return refusal{errors.New(e.Text)}
	case attach.Detached:
		if r.heard = time.Now(); !r.target.Starts() {
			r.endEarly(r.game.Name + " closed its connection")
		}
	case attach.Exited:
		switch {
		case r.game == nil && e.Failed:
			return errors.New(e.Text)
		case r.game == nil:
			return fmt.Errorf("%s; %s", e.Text, r.hint())
		case e.Failed:
			return fmt.Errorf("%s after %s", e.Text, phrase.Time(r.last.Time))
		}
		r.endEarly(e.Text)
	}
	return nil
}

func (r *gameRun) endEarly(cause string) {
	r.over = true
	if duration := r.report.options.Plan.Duration; duration > 0 {
		r.warn("%s after %s of the %s asked for", cause, phrase.Time(r.last.Time), phrase.Time(duration))
	}
}

func (r *gameRun) warn(format string, args ...any) {
	cli.Warnf(r.report.cmd, "warning: "+format, args...)
}

// finish reports on whatever frames there were, for those before a crash are
// the ones to study.
func (r *gameRun) finish(failure error) error {
	if failure == nil {
		for _, e := range r.session.Unconfirmed() {
			failure = cmp.Or(failure, r.handle(e))
		}
	}
	if errors.As(failure, new(refusal)) {
		r.report.discard()
		return failure
	}
	if r.game == nil {
		r.report.discard()
		return cli.Failed(failure)
	}

	own := r.tracker.Final()
	result := r.meter.Result(attach.Measure(r.history), own.Inform(findings.Attached(r.game.About)))
	result.LostFrames, result.UnseenStalls = r.session.Lost(), r.session.UnseenStalls()
	if result.LostFrames > 0 {
		r.warn("the result leaves out at least %s that %s could not send", phrase.Count(int(result.LostFrames), "frame"), r.game.Name)
	}
	if result.UnseenStalls > 0 && len(r.report.expected) == 0 { // or else the check says so
		r.warn("an injected stall showed in no frame; the run ended first, or the game hides long frames from its probe")
	}
	rows := [][]string{{"Game", r.game.Name + ", with " + r.game.Settings()}}
	if !r.game.About.StepsUnseen {
		rows = append(rows, modelRows(own)...)
	}
	reported := r.report.finish(result, rows...)
	if errors.Is(failure, context.Canceled) {
		return cmp.Or(reported, failure)
	}
	return cli.Failures(failure, reported)
}
