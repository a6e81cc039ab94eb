package panels

import (
	"flag"
	"fmt"
	"image"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stepscope/stepscope/overlay"
)

var randomRuns = flag.Int("random-runs", 4, "how many seeded runs of random edits to make")

// randomUser edits whatever is on screen, in the middle of frames too, and reads
// all that the window would. It leaves alone what needs a desktop or a game.
type randomUser struct {
	*desk
	random *rand.Rand
}

var (
	needsDesktop = []string{"Your game", openLabel, "Copy", "Screenshot"}
	randomValues = []string{"0", "1", "6", "170", "10000", "off", "auto", "5ms", "20ms", "250ms", "log.csv", "boss.toml", "frames.txt"}
)

func (*randomUser) Screenshot() image.Image { return nil }

func (u *randomUser) Poll() bool {
	if u.random.IntN(3) > 0 {
		return false
	}
	rows, controls := u.controls()
	i := u.random.IntN(len(rows))
	edit := overlay.Edit{ID: controls[i].ID, Value: randomValues[u.random.IntN(len(randomValues))]}
	if menu, ok := rows[i].(overlay.Menu); ok && len(menu.Items) > 0 {
		edit.Value = menu.Items[u.random.IntN(len(menu.Items))].Name
	}
	if !slices.ContainsFunc(needsDesktop, func(name string) bool { return strings.Contains(edit.ID+controls[i].Label, name) }) &&
		!strings.Contains(edit.Value, "overlay") {
		u.Apply(edit)
	}
	if sides := u.sandbox.Sides(); sides != nil {
		u.sandbox.EditSide(u.random.IntN(len(sides)))
	}
	return true
}

func (u *randomUser) Repaint() { u.Describe(&u.view) }

func TestRandomEditsNeverPanic(t *testing.T) {
	log, err := os.ReadFile("../../../stepsim/testdata/cap-and-discard.csv")
	if err != nil {
		t.Fatal(err)
	}
	files := map[string]string{"log.csv": string(log), "boss.toml": "[[phase]]\nfor = '1s'\nstep-cost = '20ms'\n", "frames.txt": "16\n60\n9\n"}
	for seed := range uint64(*randomRuns) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			u := &randomUser{newDesk(t), rand.New(rand.NewPCG(seed, 0))}
			for name, text := range files {
				u.must(os.WriteFile(name, []byte(text), 0o666))
			}
			u.must(u.sandbox.Begin(u))
			for range 1000 {
				if !u.sandbox.Wait() {
					t.Fatal("the run has ended")
				}
				u.Poll()
				u.sandbox.Update()
				for side := range 2 {
					if scene, view := u.sandbox.SideWorld(side); scene != nil {
						scene.Draw(view)
					}
				}
				u.Repaint()
			}
		})
	}
}
