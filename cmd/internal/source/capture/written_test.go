package capture

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"github.com/stepscope/stepscope/loop"
)

var rowStart = regexp.MustCompile(`(?m)^(\d+,)`)

// checkBothWays reads a log as it is, and with a space before each row, which
// leaves them all to the table.
func checkBothWays(t *testing.T, text string) {
	t.Helper()
	type outcome struct {
		capture *Capture
		err     string
	}
	read := func(text string) outcome {
		c, err := Read(strings.NewReader(text))
		return outcome{c, fmt.Sprint(err)}
	}
	if got, want := read(text), read(rowStart.ReplaceAllString(text, " $1")); !reflect.DeepEqual(got, want) {
		t.Fatalf("got %+v and %s, want %+v and %s, from\n%s", got.capture, got.err, want.capture, want.err, text)
	}
}

// respell replaces one cell below the header.
func respell(log string, row, column uint, text string) string {
	rows := strings.Split(log, "\n")
	row = 1 + row%uint(len(rows)-2)
	cells := strings.Split(rows[row], ",")
	cells[column%uint(len(cells))] = text
	rows[row] = strings.Join(cells, ",")
	return strings.Join(rows, "\n")
}

var spellings = []string{
	"16.666666", "-0.000001", "-0.000000", "-.000001", "0", "2", "-8", "", "-", "1.5", "1.004", "1.0000000", "1.00000x", "1.000000e3", "1.000000s",
	"1,000000", "1.2.000000", "99999999.999999", "604800000.000001", "999999999999999", "18446744073709551617", `"boss"`, `"1`, "true", "1\n",
}

func TestRowsAsWrittenReadAsAnyOthersDo(t *testing.T) {
	_, own := play(t, loop.Default(), 30, nil)
	games := strings.Replace(strings.ReplaceAll(own, "\n", `,"lua"`+"\n"), `"lua"`, "language", 1)
	unmarked := strings.Replace(strings.ReplaceAll(own, ",\n", "\n"), ",mark", "", 1)
	random := rand.New(rand.NewPCG(1, 2))
	for _, log := range []string{own, games, unmarked, strings.Replace(own, ",step_ms", ",other", 1)} {
		for cut := range 150 {
			checkBothWays(t, log[:len(log)-cut])
		}
		for _, text := range spellings {
			for column := range uint(20) {
				row := random.UintN(29)
				checkBothWays(t, respell(respell(log, row, column, text), row+random.UintN(2), column, text))
			}
		}
	}
}

func TestRowsAsWrittenAllocateNothingEach(t *testing.T) {
	const rows = 10_000
	_, text := play(t, loop.Default(), rows, nil)
	if got := testing.AllocsPerRun(1, func() { mustRead(t, text) }); got > rows/4 {
		t.Errorf("%v allocations for %d rows", got, rows)
	}
}

func FuzzWritten(f *testing.F) {
	_, log := play(f, loop.Default(), 8, nil)
	for i, text := range spellings {
		f.Add(uint(i), uint(i), text)
	}
	f.Fuzz(func(t *testing.T, row, column uint, text string) {
		if !strings.ContainsAny(text, "\"\r\n") { // or the space could fall inside a cell
			checkBothWays(t, respell(log, row, column, text))
		}
	})
}
