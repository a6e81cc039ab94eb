package overlay

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/stepscope/stepscope/overlay/internal/ui"
)

func TestTheNewestMarkIsLabelledWhereverItLies(t *testing.T) {
	u := newUnseen(t, 1000)
	end := u.frames(600, 20*ms).Time
	for age := 100 * ms; age < 7*time.Second; age += 300 * ms {
		u.scope = nil
		u.Marks = []Mark{{Time: end - age - 2*time.Second, Text: "Step cost 0ms → 20ms"}, {Time: end - age, Text: strings.Repeat("Preset ", 20)}}
		u.draw(2)
		graphs := u.place("graphs")
		x := func(ago time.Duration) float32 {
			return float32(graphs.Max.X) - float32(graphs.Dx())*float32(ago.Seconds()/u.scope.Span().Seconds())
		}
		const slack = 4 // points
		newest, older, taken := x(age), x(age+2*time.Second), u.scope.labels.taken
		if len(taken) == 0 || min(abs(taken[0].Left-newest), abs(taken[0].Right-newest)) > slack {
			t.Fatalf("a mark %v old is at %v, and the labels at %v", age, newest, taken)
		}
		if age > 3500*ms && taken[0].Left < older {
			t.Errorf("at %v old, its label covers the older mark though there is room after it", age)
		}
	}
}

func abs(x float32) float32 { return max(x, -x) }

func TestANarrowTableCutsItsNamesAndNeverAFigure(t *testing.T) {
	u := newUnseen(t, 1)
	u.draw(1)
	imgui.NewFrame()
	defer imgui.EndFrame()
	table := Table{
		Header: []string{"Settings", "Speed", "Dropped", "Longest", "Verdict"},
		Rows:   [][]string{{strings.Repeat("name ", 12), "100.0%", "687 ms", "937 ms", "backlog-growing"}},
	}
	for width, want := range map[float32][]int{900: {0, 1, 2, 3, 4}, 500: {0, 1, 2, 3, 4}, 320: {0, 1, 4}} {
		var shown []int
		var total float32
		for _, c := range table.fit(width) {
			shown, total = append(shown, c.index), total+c.width
			if c.index > 0 && c.width < ui.Width(table.Rows[0][c.index]) {
				t.Errorf("in %v points, column %d is cut", width, c.index)
			}
		}
		if !slices.Equal(shown, want) || total > width {
			t.Errorf("in %v points it shows columns %v in %v; want %v", width, shown, total, want)
		}
	}
}

func TestALongLineOfCodeIsFoldedUnderItsStart(t *testing.T) {
	for line, want := range map[string]string{
		"  short(a, b)":                     "  short(a, b)",
		"  sum = min(first, second, third)": "  sum = min(first,\n      second, third)",
		"  nowhere_to_break_this_name()":    "  nowhere_to_break_this_name()",
	} {
		if got := fold(line, 20); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestAWorldsTitleGivesWayToItsResult(t *testing.T) {
	u := newUnseen(t, 1)
	u.draw(1)
	imgui.NewFrame()
	defer imgui.EndFrame()
	title, result, below := Label{Text: "Stiff spring"}, Label{X: 100, Align: 1, Text: "Blew up at once"}, Label{Y: 20, Text: "Block"}
	if got := uncovered([]Label{title, result, below}); !slices.Equal(got, []Label{below, result}) {
		t.Errorf("the labels left are %v", got)
	}
}
