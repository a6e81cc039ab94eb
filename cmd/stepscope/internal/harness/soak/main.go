//go:build linux

// Command soak abuses the window with seeded random input. It fails if the
// window crashes, asserts, hangs or grows. scripts/soak runs it.
package main

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/stepscope/stepscope/cmd/stepscope/internal/harness/drive"
)

const (
	mostGrowth   = 5 * megabyte
	longestRound = time.Minute
	fewestRounds = 3
	lastFrame    = "last.png"
)

func main() {
	if len(os.Args) == 2 && os.Args[1] == gameArgument {
		playGame()
	}
	if len(os.Args) != 4 {
		exit(2, errors.New("usage: soak BINARY_FOLDER SECONDS SEED"))
	}
	seconds, err := strconv.ParseUint(os.Args[2], 10, 31)
	if err != nil || seconds == 0 {
		exit(2, fmt.Errorf("seconds %q: want a whole number from 1 up", os.Args[2]))
	}
	seed, err := strconv.ParseUint(os.Args[3], 10, 64)
	if err != nil {
		exit(2, fmt.Errorf("seed %q: want a whole number from 0 up", os.Args[3]))
	}
	if err := run(os.Args[1], time.Duration(seconds)*time.Second, seed); err != nil {
		exit(1, fmt.Errorf("failed with seed %d: %w", seed, err))
	}
}

func exit(code int, err error) {
	fmt.Fprintln(os.Stderr, "soak:", err)
	os.Exit(code)
}

// soak is a window under abuse.
type soak struct {
	*drive.Window
	random *rand.Rand
	port   string   // on which the window listens
	done   []string // the name of every action so far
}

// failure carries an error out of the driver, which does not return one.
type failure struct{ error }

func fail(err error) {
	if err != nil {
		panic(failure{err})
	}
}

func run(binaries string, length time.Duration, seed uint64) (err error) {
	s := &soak{random: rand.New(rand.NewPCG(seed, 0))}
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case failure:
			err = fmt.Errorf("%w\nafter %d actions, ending with %q", cause.error, len(s.done), s.done[max(len(s.done)-8, 0):])
		default:
			panic(cause)
		}
	}()

	fail(drive.Available())
	folder, err := os.MkdirTemp("", "stepscope-soak-")
	fail(err)
	fmt.Printf("seed %d, in %s, which a failure leaves with %s in it\n", seed, folder, lastFrame)
	display, err := drive.OpenDisplay(largestSize)
	fail(err)
	defer display.Close()

	stock := makeStock(binaries, folder)
	s.port = freePort()
	s.Window = drive.Launch{
		Display: display, Binary: filepath.Join(binaries, "stepscope"), Folder: folder,
		Args: []string{"--screenshot", lastFrame, "--listen=" + s.port}, Env: tightHeaps, Fail: fail,
	}.Start()
	defer s.Close()
	s.Focus()

	s.tour()
	warm := s.measure(stock)
	fmt.Printf("after warm-up: %v resident\n", warm)

	rounds := max(length/longestRound, fewestRounds)
	var grown []bytes
	for round := range rounds {
		for end := time.Now().Add(length / rounds); time.Now().Before(end); {
			s.act()
		}
		grown = append(grown, s.measure(stock)-warm)
		fmt.Printf("after %v: %d actions, %d frames, grown by %v\n", (round+1)*length/rounds, len(s.done), len(s.Frames()), grown[round])
	}
	s.Quit()

	growth := trend(grown)
	fmt.Printf("trend of resident memory: %v over the run\n", growth)
	if growth >= mostGrowth {
		return fmt.Errorf("resident memory grew by %v; want under %v", growth, mostGrowth)
	}
	return os.RemoveAll(folder)
}

// keepAlive waits for the window to take the last action in, whatever the load.
// With the overlay hidden a long frame shows nothing, and Esc must then end it.
func (s *soak) keepAlive() {
	const paints, grace = 4, time.Second
	want := len(s.Paints()) + paints
	painted := func() bool { return len(s.Paints()) >= want }
	s.Until("paints, with Esc pressed", func() bool {
		if !s.Within(grace, painted) {
			s.Press("Escape")
		}
		return painted()
	})
	// A panic outside the main loop, as in an export, does not close the window.
	if strings.Contains(s.Messages(), "internal error") {
		fail(errors.New(s.Messages()))
	}
}
