package sandbox

import (
	"context"
	"fmt"
	"path/filepath"
	"runtime/debug"
	"strings"

	"github.com/stepscope/stepscope/cmd/internal/report/phrase"
	"github.com/stepscope/stepscope/cmd/internal/sim/rig"
	"github.com/stepscope/stepscope/cmd/internal/sim/settings"
	"github.com/stepscope/stepscope/cmd/internal/source/capture"
	"github.com/stepscope/stepscope/cmd/internal/study/findings"
	"github.com/stepscope/stepscope/cmd/internal/study/model"
	"github.com/stepscope/stepscope/loop/history"
)

const (
	// mostLogFrames is nine hours at 60 fps. A log of so many takes about 400 MB
	// to show, and a capture twice that.
	mostLogFrames = 2_000_000

	// The pages of a long log come and go, and the collector would let that garbage
	// grow as large as all that is kept. Those are arrays with no pointers, so it
	// costs little to collect more often.
	logGCPercent = 15
)

// Log is a whole run, shown at once: a log as its own loop ran it, or a
// capture's frame times as the user's settings would step them.
type Log struct {
	watched
	Path   string
	File   *capture.Capture
	Stream *capture.Stream

	model     model.Model        // of a log
	detector  *findings.Detector // has seen every frame
	stutters  bool
	gcPercent int          // to go back to
	ran       rig.Settings // the settings that a capture was stepped with
	running   bool         // it is being stepped again
	unwritten bool         // the outputs named by flag are yet to get its frames
}

// wholeRun gathers a log's frames, and looks for faults in the same pass.
type wholeRun struct {
	frames   *history.History
	detector findings.Detector
	stutters bool // some frame has an animation error
}

func (w *wholeRun) add(record history.Record) {
	w.frames.Add(record)
	w.detector.Add(&record)
	w.stutters = w.stutters || record.AnimationError != 0
}

// readLog runs on any goroutine.
func readLog(path string, file *capture.Capture, stream *capture.Stream) opening {
	log, own := stream.Log, model.OfLog(stream.Log)
	frames := history.NewPaged(min(log.Len(), mostLogFrames), func(skip int64, records []history.Record) {
		for record := range own.Explain(log.RecordsAfter(int(skip))) {
			if records[0], records = record, records[1:]; len(records) == 0 {
				return
			}
		}
	})
	run := &wholeRun{frames: frames}
	for record := range own.Explain(log.Records()) {
		run.add(record)
	}
	return func(s *Sandbox) error {
		s.showWhole(&Log{Path: path, File: file, Stream: stream, model: own, unwritten: !s.begun()}, run)
		return nil
	}
}

func (s *Sandbox) showWhole(l *Log, run *wholeRun) {
	s.goLive() // so that what was open has closed before the rig starts to rest
	l.watched, l.detector, l.stutters = s.watch(run.frames), &run.detector, run.stutters
	s.use(l)
	l.gcPercent = debug.SetGCPercent(logGCPercent)
	if l.AsItRan() {
		for _, mark := range l.Stream.Log.Marks() {
			s.timeline.add(mark)
		}
	}

	warnings := l.File.Warnings
	if total := int(l.frames.Totals().Frames); total > l.frames.Len() {
		warnings = append([]string{fmt.Sprintf("the graphs have the last %d of its %d frames", l.frames.Len(), total)}, warnings...)
	}
	if len(warnings) > 0 {
		s.warnOf(l.Path, warnings)
	} else {
		s.notice = notice{}
	}
}

// ShowWhole steps all of the capture's frames at once, and shows them instead of playing them.
func (c *Capture) ShowWhole() {
	s, l := c.s, &Log{Path: c.Path, File: c.File, Stream: c.Stream, ran: onGivenFrames(c.s.user)}
	ctx := s.ctx
	s.openWith(func() (opening, error) {
		if l.AsItRan() {
			return readLog(l.Path, l.File, l.Stream), nil
		}
		run, err := stepFrames(ctx, l.ran, l.Stream)
		return func(s *Sandbox) error {
			s.showWhole(l, run)
			return nil
		}, err
	})
}

// onGivenFrames returns the settings that matter to frame times that are given.
// Those already hold the stalls, the jitter and the vsync. The step and draw
// costs stay, since what they come to depends on the loop.
func onGivenFrames(s rig.Settings) rig.Settings {
	given := rig.Defaults().WithLoopOf(s)
	given.Load = rig.Load{StepCost: s.Load.StepCost, DrawCost: s.Load.DrawCost}
	return given
}

func stepFrames(ctx context.Context, s rig.Settings, stream *capture.Stream) (*wholeRun, error) {
	r, err := rig.NewVirtual(s, rig.Plan{Frames: stream.Frames})
	if err != nil {
		return nil, err
	}
	defer r.Close()
	run := &wholeRun{frames: history.New(min(len(stream.Frames), mostLogFrames))}
	r.Run(ctx, run.add)
	return run, nil
}

func (l *Log) close() {
	l.watched.close()
	debug.SetGCPercent(l.gcPercent)
}

// AsItRan reports whether the steps are the file's own.
func (l *Log) AsItRan() bool { return l.Stream.Log != nil }

// Play plays the frame times in real time, under the user's settings.
func (l *Log) Play() {
	l.s.opens.abandon()
	l.s.laterOn(l, func() {
		l.s.playCapture(l.Path, l.File, l.Stream)
	})
}

// Name implements [Source].
func (l *Log) Name() string {
	if l.AsItRan() {
		return "Log " + filepath.Base(l.Path)
	}
	return "Capture " + filepath.Base(l.Path)
}

// Finished implements [Source].
func (*Log) Finished() bool { return true }

// Locked leaves the user the settings that a rerun or a comparison would use.
func (l *Log) Locked(name string) string {
	setting, _ := settings.Find(name)
	if setting.Group == settings.Clock && name != "speed" || !l.AsItRan() && (name == "step-cost" || name == "draw-cost") {
		return ""
	}
	return "this run has ended"
}

func (*Log) settings(user rig.Settings) rig.Settings { return user }
func (*Log) edit(_, next rig.Settings) rig.Settings  { return next }

// AnimationUnknown reports whether the log's animation errors were never measured.
// They are then all 0, which cannot be true of a run that dropped time.
func (l *Log) AnimationUnknown() bool {
	return l.AsItRan() && !l.stutters && l.frames.Totals().Dropped > 0
}

// progress speaks for the whole run, where the diagnosis judges only its end.
func (l *Log) progress() Progress {
	verdict, _, _ := strings.Cut(phrase.Worst(l.frames.Worst()), " (") // its name for scripts follows
	text := "Whole run: it " + strings.ToLower(verdict) + ", and the longest frame took " + phrase.Time(l.frames.Totals().LongestFrame)
	return Progress{Status: Notice{Text: text}}
}

func (l *Log) update() {
	if o := &l.s.options; l.unwritten && (o.CSV != "" || o.Trace != "" || o.JSON) {
		l.unwritten = false
		for record := range l.Stream.Log.Records() {
			l.s.write(record)
		}
	}
	if wanted := onGivenFrames(l.s.user); !l.AsItRan() && !l.running && wanted != l.ran {
		l.stepAgain(wanted)
	}
}

func (l *Log) stepAgain(wanted rig.Settings) {
	l.ran, l.running = wanted, true
	ctx := l.s.ctx
	background(&l.s.jobs, func() (*wholeRun, error) { return stepFrames(ctx, wanted, l.Stream) }, func(run *wholeRun, err error) {
		switch l.running = false; {
		case l.s.source != l:
		case err != nil:
			l.s.warn(err.Error())
		default:
			l.frames, l.detector = run.frames, &run.detector
			l.s.restartTimeline()
		}
	})
}
