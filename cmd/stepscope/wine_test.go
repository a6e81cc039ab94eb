//go:build linux

package main

import (
	"context"
	"encoding/json"
	"flag"
	"image"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stepscope/stepscope/cmd/stepscope/internal/harness/drive"
)

var windowsFolder = flag.String("windows", "", "the `folder` of the Windows programs, to run under Wine; scripts/platforms sets it up")

// wineDesk has a display for a window at 150%. Its tests run one at a time,
// since a Wine prefix has one desktop and one scale.
func wineDesk(t *testing.T) *desk {
	if *windowsFolder == "" {
		t.Skip("scripts/platforms runs this")
	}
	d := &desk{T: t, folder: t.TempDir()}
	d.resize(image.Pt(2000, 1200))
	d.env = []string{"STEPSCOPE_EXE=" + exe("stepscope"), "HOME=" + t.TempDir(), "XDG_RUNTIME_DIR=" + os.Getenv("XDG_RUNTIME_DIR"), "TMPDIR=" + os.TempDir()}
	for _, name := range []string{"PATH", "WINEPREFIX", "WINEDEBUG", "WINEDLLOVERRIDES"} {
		d.env = append(d.env, name+"="+os.Getenv(name))
	}
	t.Cleanup(func() { _ = d.underWine("wineserver", "--kill").Run() }) // only the prefix's own programs, if any are left
	return d
}

func exe(name string) string { return "Z:" + filepath.Join(*windowsFolder, name+".exe") }

func (d *desk) underWine(program string, args ...string) *exec.Cmd {
	ctx, cancel := context.WithTimeout(context.Background(), drive.Patience)
	d.Cleanup(cancel)
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir, cmd.Env, cmd.WaitDelay = d.folder, append(d.display.Environment(d.folder), d.env...), time.Second
	return cmd
}

// wine runs a Windows program to its end. Its streams are files, since Wine's
// own services would hold a pipe open.
func (d *desk) wine(args ...string) (out, messages string, code int) {
	cmd := d.underWine("sh", append([]string{"-c", `wine "$@" >out 2>messages`, "sh"}, args...)...)
	_ = cmd.Run()
	return d.read("out"), d.read("messages"), cmd.ProcessState.ExitCode()
}

func (d *desk) startExe(args ...string) *drive.Window {
	launcher, err := filepath.Abs("testdata/wine/stepscope")
	d.must(err)
	w := drive.Launch{
		Display: d.display, Binary: launcher, Folder: d.folder,
		Args: append([]string{"--bodies=20"}, args...), Env: d.env, Fail: d.must,
	}.Start()
	d.Cleanup(w.Close)
	return w
}

// closeExe is a click on the window's close button.
func (d *desk) closeExe() {
	d.Helper()
	if _, messages, code := d.wine("taskkill", "/im", "stepscope.exe"); code != 0 {
		d.Fatalf("taskkill: exit %d: %s", code, messages)
	}
}

func (d *desk) setDPI(dpi string) {
	d.wine("reg", "add", `HKCU\Control Panel\Desktop`, "/v", "LogPixels", "/t", "REG_DWORD", "/d", dpi, "/f")
}

func (d *desk) until(what string, met func() bool) {
	d.Helper()
	for deadline := time.Now().Add(drive.Patience); !met(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			d.Fatalf("waited %v for %s", drive.Patience, what)
		}
	}
}

// shown returns X's names for the visible windows whose titles match.
func (d *desk) shown(title string) []string {
	ids, _ := d.display.Run("xdotool", "search", "--onlyvisible", "--name", title)
	return strings.Fields(ids)
}

func TestOnWindowsKeysClicksAndFilesWorkAtEachScale(t *testing.T) {
	for dpi, halves := range map[string]int{"96": 2, "144": 3} {
		t.Run(dpi, func(t *testing.T) {
			d := wineDesk(t)
			d.setDPI(dpi)
			defer d.setDPI("96")
			w := d.startExe("--screenshot=картинка.png", "--record=run.rec")
			w.Focus()
			w.Press("x")
			w.Await(frame{}, "a stall", stalled)

			w.Do(append(drive.MoveTo(w.Find("max-steps field").Mul(halves).Div(2)), "mousedown", "1", "sleep", "0.1", "mouseup", "1")...)
			w.Type("3")
			w.Press("Return")
			w.Await(frame{}, "the typed cap", capIs(3))

			if d.closeExe(); w.Exit() != 0 {
				t.Fatalf("exit %d: %s", w.Exit(), w.Messages())
			}
			d.wantPicture("картинка.png", drive.Size.Mul(halves).Div(2)) // a pixel for each of the screen's
			d.must(build())
			if got := d.stepsim("replay", "run.rec"); !got.Matches || got.CutShort || got.Frames != len(w.Frames()) {
				t.Errorf("the CSV has %d frames, and on Linux the recording replays as %+v", len(w.Frames()), got)
			}
		})
	}
}

func TestOnWindowsATerminalGetsOutputAndExitCodes(t *testing.T) {
	d := wineDesk(t)
	for _, c := range []struct {
		program, args, out, message string
		code                        int
	}{
		{"stepscope", "--version", "windows/amd64", "", 0},
		{"stepscope", "--hz=0", "", "10000", 2},
		{"stepscope", "--bodies=20 --steps=3 --json", `"steps": 3`, "", 0},
		{"stepsim", "run --expect steps=0", "", "steps", 1},
		{"stepsim", "run --csv Two.txt --trace two.txt", "", "Two.txt", 2},
	} {
		out, messages, code := d.wine(append([]string{exe(c.program)}, strings.Fields(c.args)...)...)
		if code != c.code || !strings.Contains(out, c.out) || !strings.Contains(messages, c.message) {
			t.Errorf("%s %s: exit %d, %q and %q; want %d, %q and %q", c.program, c.args, code, out, messages, c.code, c.out, c.message)
		}
	}

	d.must(d.underWine("sh", "-c", `{ wine "$0" run --duration 1h --csv - 2>messages; echo $? >code; } | head -1 >out`, exe("stepsim")).Run())
	if d.read("code") != "0\n" || d.read("messages") != "" || !strings.HasPrefix(d.read("out"), "frame,") {
		t.Errorf("into a closed pipe: exit %q, %q and %q", d.read("code"), d.read("out"), d.read("messages"))
	}

	var bench struct {
		StepMS float64 `json:"ms_per_step"`
	}
	out, messages, _ := d.wine(exe("stepsim"), "bench", "--bodies=20", "--json")
	if err := json.Unmarshal([]byte(out), &bench); err != nil || bench.StepMS <= 0 {
		t.Errorf("a step shorter than the clock's tick was timed as %s%s", out, messages)
	}
}

func TestOnWindowsADoubleClickOpensOnlyTheWindow(t *testing.T) {
	d := wineDesk(t)
	d.env = append(d.env, "STEPSCOPE_SCREEN_LOG=paints")
	explorer := d.underWine("wine", "explorer", strings.ReplaceAll(exe("stepscope"), "/", `\`))
	d.must(explorer.Start())
	d.until("the window to paint", func() bool { return strings.Contains(d.read("paints"), "\n") })
	d.until("the console to close", func() bool { return len(d.shown(".")) == 1 })
	d.closeExe()
	d.until("the window to close", func() bool { return len(d.shown(".")) == 0 })
	_ = explorer.Wait() // its code means nothing
}

func TestOnWindowsAnErrorWithNoTerminalIsShown(t *testing.T) {
	d := wineDesk(t)
	d.env = append(d.env, "MESA_GL_VERSION_OVERRIDE=2.1", "WINEDEBUG=-all,+msgbox")        // Wine logs what a box says
	start := d.underWine("sh", "-c", `exec wine start /wait "$0" 2>log`, exe("stepscope")) // in a console of its own
	d.must(start.Start())
	d.until("a message box that says what to do", func() bool {
		return strings.Contains(d.read("log"), `MSGBOX_OnInit L"stepscope: no OpenGL 3.3`) && strings.Contains(d.read("log"), "opengl32.dll") &&
			len(d.shown("^Stepscope$")) == 1
	})
	d.x("xdotool", "windowfocus", d.shown("^Stepscope$")[0], "key", "Return")
	if _ = start.Wait(); start.ProcessState.ExitCode() != 1 {
		t.Errorf("%v, want exit status 1", start.ProcessState)
	}
}

func TestOnWindowsAGameIsAttachedAndEnded(t *testing.T) {
	for _, game := range []string{"ball-go", "ball-c"} {
		t.Run(game, func(t *testing.T) {
			const cost = 20 * time.Millisecond
			d := wineDesk(t)
			w := d.startExe("--step-cost", cost.String(), "--max-steps=3", "--", exe(game))
			w.Await(frame{}, "the game to take the load and the cap", func(f frame) bool {
				return f.MaxSteps == 3 && f.Steps == 3 && f.StepCost >= 3*cost && f.Dropped > 0
			})
			if d.closeExe(); w.Exit() != 0 {
				t.Fatalf("exit %d: %s", w.Exit(), w.Messages())
			}

			out, messages, code := d.wine(exe("stepsim"), "attach", "--duration=500ms", "--expect=steps>0", "--", exe(game))
			if code != 0 {
				t.Errorf("stepsim attach: exit %d: %s%s", code, out, messages)
			}
			if tasks, _, _ := d.wine("wmic", "process", "get", "caption"); !strings.Contains(ascii(tasks), "wmic.exe") || strings.Contains(ascii(tasks), game) {
				t.Errorf("the programs still running are %s", ascii(tasks))
			}
		})
	}
}

func TestOnWindowsAGameWithTheCProbeIsVerified(t *testing.T) {
	d := wineDesk(t)
	verify := []string{exe("stepsim"), "verify", "--hold=right@0.5s-1.5s", "--duration=2s", "--rates=144", "--", exe("slide")}
	if out, messages, code := d.wine(verify...); code != 0 {
		t.Errorf("the correct game: exit %d: %s%s", code, out, messages)
	}
	if out, messages, code := d.wine(append(verify, "per-frame")...); code != 1 || !strings.Contains(out, "2.4 times as fast") {
		t.Errorf("the game that counts frames: exit %d: %s%s", code, out, messages)
	}
}

// ascii reads UTF-16 that holds nothing else.
func ascii(text string) string { return strings.ReplaceAll(text, "\x00", "") }
