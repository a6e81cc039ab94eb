package panels

import (
	"time"

	"github.com/stepscope/stepscope/cmd/internal/sim/experiment"
	"github.com/stepscope/stepscope/cmd/internal/sim/rig"
	"github.com/stepscope/stepscope/loop"
	"github.com/stepscope/stepscope/overlay"
)

func (p *Panels) lessonsMenu() overlay.Menu {
	const name = "Lessons"
	all := experiment.All()
	items := make([]overlay.Item, len(all))
	for i, e := range all {
		items[i] = overlay.Item{Name: e.Name, Detail: e.Title, Tip: e.Steps[e.Fault].Text}
	}
	menu := p.menu(name, "Each shows one way for a loop to go wrong, and then its cure.", name, items, func(i int) { p.startLesson(all[i]) })
	menu.Label = ""
	return menu
}

func (p *Panels) startLesson(e experiment.Experiment) {
	p.sandbox.StartLesson(e)
	p.tab = tabFor(e.Settings())
}

// tabFor returns the tab with the controls that a lesson is about.
func tabFor(s rig.Settings) string {
	switch {
	case s.Variable || s.Interp != rig.Defaults().Interp || !s.Latch:
		return sceneName
	case s.FPS > 0 && s.VSync:
		return framesName
	case s.Load.DrawCost > 0:
		return tuningName
	}
	return loopName
}

func (p *Panels) describeLesson(v *overlay.View) {
	s := p.sandbox
	e, step, teaching := s.Lesson()
	if v.Lesson = (overlay.Lesson{}); !teaching {
		return
	}
	l := &v.Lesson
	l.Title, l.Step, l.Steps, l.Text = e.Title, step+1, len(e.Steps), e.Steps[step].Text
	l.Close = p.button("Close lesson", "The loop runs on as it is. Lessons has them all.", s.CloseLesson)
	if step > 0 {
		l.Back = p.button("Back", "", func() { s.GoToStep(step - 1) })
	}
	if step+1 < len(e.Steps) {
		l.Next = p.button(e.Steps[step+1].Button, "", func() { s.GoToStep(step + 1) })
	} else {
		next := e.Next()
		l.Next = p.button("Next lesson", next.Title, func() { p.startLesson(next) })
	}
}

// A lesson is untrue once frames take this many times as long as it says. They
// are judged over long enough that one hitch does not count.
const tooSlow, judgedOver = 1.25, 2 * time.Second

// missedRate returns the frame rate that a lesson speaks of, if this machine cannot draw it, or else 0.
func (p *Panels) missedRate() float64 {
	s := p.sandbox
	e, _, teaching := s.Lesson()
	if !teaching || e.Phases != "" || s.Sides() != nil {
		return 0
	}
	set, h := s.Settings(), s.History()
	if set.FPS == 0 || set.FPS != e.Settings().FPS || set.Load != (rig.Load{Jitter: set.Load.Jitter}) || h.Totals().Real < judgedOver {
		return 0
	}
	wanted := 1 / (loop.Hz(set.FPS) + set.Load.Jitter/2).Seconds()
	if drawn := float64(h.Len()-h.IndexAfter(h.Totals().Real-judgedOver)) / judgedOver.Seconds(); drawn*tooSlow < wanted {
		return wanted
	}
	return 0
}
