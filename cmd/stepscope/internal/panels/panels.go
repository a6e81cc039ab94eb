// Package panels turns the sandbox's state into the overlay's rows, each bound
// to its command where it is built. Each tab has a file.
package panels

import (
	"github.com/stepscope/stepscope/cmd/stepscope/internal/sandbox"
	"github.com/stepscope/stepscope/overlay"
)

// Panels is what the user has open, and what each row on screen does.
type Panels struct {
	sandbox *sandbox.Sandbox
	overlay *overlay.Overlay

	commands map[string]command // by ID, for the rows of the latest Describe
	tab      string
	source   sandbox.Source    // whose tab has been shown
	lastOn   map[string]string // by setting, for its checkbox to restore

	opener opener
	frames framesTab
	files  filesTab
	code   codeTab
	game   gameTab
}

// New returns panels on their first tab.
func New(s *sandbox.Sandbox, o *overlay.Overlay) *Panels {
	return &Panels{
		sandbox: s, overlay: o,
		commands: map[string]command{}, lastOn: map[string]string{},
		tab: loopName, source: s.Source(),
		files: newFilesTab(s.Options().ConfigFile),
	}
}

const (
	loopName    = "Loop"
	tuningName  = "Tuning"
	sceneName   = "Scene"
	framesName  = "Frames"
	compareName = "Compare"
	filesName   = "Files"
)

// tab is a page of controls, and the graphs that go with it.
type tab struct {
	name, tip string
	graphs    overlay.Graphs
	columns   func(*Panels) [][]overlay.Row
	large     bool // it takes the world's space too
}

var tabs = []tab{
	{name: loopName, tip: "The step rate, the guards, and a load to try them with.", graphs: overlay.LoopGraphs, columns: (*Panels).loopColumns},
	{name: tuningName, tip: "The rest of the clock and of the load, with graphs of frame time and lag.", graphs: overlay.TimingGraphs, columns: (*Panels).tuningColumns},
	{name: sceneName, tip: "The world, how it is drawn, and graphs of stutter.", graphs: overlay.StutterGraphs, columns: (*Panels).sceneColumns},
	{name: framesName, tip: "The frame rate and what disturbs it, or frames of your own.", graphs: overlay.TimingGraphs, columns: (*Panels).framesColumns},
	{name: compareName, tip: "What other settings would have made of the frames in view.", graphs: overlay.CompareGraphs, columns: (*Panels).compareColumns, large: true},
	{name: adviceName, tip: "Faults that players would see, and the settings that would do better.", graphs: overlay.LoopGraphs, columns: (*Panels).adviceColumns, large: true},
	{name: codeName, tip: "The loop as code to paste, with the line of each guard lit as it acts.", graphs: overlay.LoopGraphs, columns: (*Panels).codeColumns, large: true},
	{name: filesName, tip: "Record, export, and save or load settings.", graphs: overlay.LoopGraphs, columns: (*Panels).filesColumns},
}

// Describe fills in what the view shows of the sandbox.
func (p *Panels) Describe(v *overlay.View) {
	clear(p.commands)
	p.takeAnswer()
	p.describeFrames(v)
	p.describePair(v)
	if p.overlay.Hidden {
		return
	}
	p.followSource()
	p.describeLesson(v)
	v.Finding = overlay.Control{}
	p.describeFinding(v)
	p.describeMishap(v)
	v.Toolbar = append(v.Toolbar[:0], p.lessonsMenu())
	v.Toolbar = append(append(v.Toolbar, p.pairButtons()...), p.yourGameMenu(), p.keysMenu())
	p.describeTabs(v)
	v.Hint = p.hintRows(v)
	p.describeComparison(v)
}

func (p *Panels) describeTabs(v *overlay.View) {
	if v.NoWorld && p.tab == sceneName {
		p.tab = loopName
	}
	v.Tabs = v.Tabs[:0]
	for _, t := range tabs {
		if v.NoWorld && t.name == sceneName {
			continue
		}
		b := p.button(t.name, t.tip, func() { p.openTab(t.name) })
		if b.Chosen = t.name == p.tab; b.Chosen {
			v.Graphs, v.Columns, v.LargePanel = t.graphs, t.columns(p), t.large || p.awaitsGame()
		}
		v.Tabs = append(v.Tabs, b)
	}
	if v.NoWorld && p.tab == framesName { // it stands in for the Scene tab
		v.Graphs = overlay.StutterGraphs
	}
}

// describeFrames fills in what the status line and the graphs read.
func (p *Panels) describeFrames(v *overlay.View) {
	s := p.sandbox
	source, progress := s.Source(), s.Progress()
	v.History, v.Dropped = s.History(), s.Dropped()
	v.Source, v.NoWorld, v.Finished = source.Name(), !source.Simulated(), source.Finished()
	v.Status = text(progress.Status)
	p.describeGame(v)
	v.Underway = underway(progress)
	v.Keys = actionKeys
	v.Marks = append(v.Marks[:0], s.Marks()...)
}

func underway(p sandbox.Progress) overlay.Underway {
	return overlay.Underway{Elapsed: p.Elapsed, Stalled: p.Stalled, Record: p.Record, Ran: p.Ran}
}

// followSource shows the controls of a file that has just been opened.
func (p *Panels) followSource() {
	if source := p.sandbox.Source(); source != p.source {
		p.source = source
		if _, _, chosen := p.sandbox.Lesson(); chosen {
			return // it has picked its own tab
		}
		if _, live := source.(*sandbox.Live); !live && source.Simulated() && !p.wide() {
			p.tab = framesName
		} else if !live || p.tab == compareName {
			p.tab = loopName
		}
	}
}

func (p *Panels) openTab(name string) {
	if p.tab = name; name == compareName {
		p.runComparison()
	}
}

// Apply carries out what the user did to a row.
func (p *Panels) Apply(edit overlay.Edit) {
	p.files.noteEdit(edit.ID)
	if do := p.commands[edit.ID]; do != nil {
		if err := do(edit.Value); err != nil {
			p.overlay.Refuse(edit.ID, err.Error())
		}
	}
}
