//go:build linux

package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
)

// The files that the window is given to open.
const (
	junkFile      = "junk"
	captureFile   = "%s##.csv"
	recordingFile = "run.rec"
	settingsFile  = "few.toml"
	logFile       = "log.csv"
	workloadFile  = "boss.toml"
	restFile      = "rest.toml"

	restCap = 77 // shows in the CSV that restFile has been loaded
)

// The missing one needs a system font, which is loaded on first use.
var stockNames = []string{junkFile, "missing 日本", captureFile, recordingFile, settingsFile, logFile, workloadFile}

// stock is the contents of those files, by name.
type stock map[string][]byte

func makeStock(binaries, folder string) stock {
	record := exec.Command(filepath.Join(binaries, "stepsim"), "run", "--scene=platformer", "--stall=1s", "--step-cost=4ms",
		"--record="+recordingFile, "--csv=-")
	record.Dir = folder
	log, err := record.Output()
	fail(err)
	recording, err := os.ReadFile(filepath.Join(folder, recordingFile))
	fail(err)

	s := stock{
		junkFile:      []byte("\x00\xff%s\x1b[2J"),
		captureFile:   []byte("Application,ProcessID,MsBetweenPresents\n%s,1,16\na##b,2,5\n%s,1,60\n%s,1,1\na##b,2,9\n"),
		recordingFile: recording,
		settingsFile:  []byte("bodies = 20\nghosts = true\n"),
		logFile:       log,
		workloadFile:  []byte("[[phase]]\nfor = \"1s\"\nstep-cost = \"20ms\"\nstall = \"300ms\"\n"),
		restFile:      fmt.Appendf(nil, "max-steps = %d\n", restCap),
	}
	s.restore(folder)
	return s
}

// restore clears the exports away, and mends whatever a Save has replaced.
func (s stock) restore(folder string) {
	entries, err := os.ReadDir(folder)
	fail(err)
	for _, entry := range entries {
		if filepath.Ext(entry.Name()) != ".part" { // an export under way
			fail(os.RemoveAll(filepath.Join(folder, entry.Name())))
		}
	}
	for name, contents := range s {
		fail(os.WriteFile(filepath.Join(folder, name), contents, 0o666))
	}
}
