package panels

import (
	"slices"
	"testing"

	"github.com/stepscope/stepscope/overlay"
)

func TestEachComparedRowGivesItsOwnRate(t *testing.T) {
	for flag, want := range map[string][]string{"hz=120": {"120", "60"}, "timestep=variable": {"-", "60"}} {
		d := newDesk(t, flag)
		for range 30 {
			d.frame()
		}
		d.sandbox.Compare(d.view.History.AppendFrom(nil, 0))
		d.show(compareName)
		for len(d.sandbox.Comparison().Runs) == 0 { // they are made in the background
			d.frame()
		}
		d.frame()
		rows := d.view.Columns[0]
		table := rows[len(rows)-2].(overlay.Table)
		hz := slices.Index(table.Header, "Hz")
		if got := []string{table.Rows[0][hz], table.Rows[1][hz]}; !slices.Equal(got, want) {
			t.Errorf("with %s, the present settings and the default run at %v; want %v", flag, got, want)
		}
	}
}
