//go:build linux

package main

import (
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

var hasLove = flag.Bool("love", false, "also run the manual's commands that need LÖVE and a display")

const checkout = "../.."

// manual returns the text of the README and of each page, by its path in the checkout.
func manual(t *testing.T) map[string]string {
	t.Helper()
	paths, _ := filepath.Glob(filepath.Join(checkout, "docs", "*.md"))
	pages := map[string]string{}
	for _, path := range append(paths, filepath.Join(checkout, "README.md")) {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		pages[strings.TrimPrefix(path, checkout+"/")] = string(text)
	}
	return pages
}

var (
	codeBlock   = regexp.MustCompile("(?ms)^```(\\w*)\n(.*?)^```$")
	fileName    = regexp.MustCompile(`^# (\S+\.toml)\n`)
	assignment  = regexp.MustCompile(`^(\w+)=(\S+)$`)
	exitComment = regexp.MustCompile(`# exits (\d)$`)
	namesLove   = regexp.MustCompile(`-- love |/love/example`)
)

// example is a command that a page shows.
type example struct {
	line      string
	exit      int    // from a comment such as "# exits 1"
	output    string // what a console block shows under it
	needsLove bool   // it does, or an earlier command of its block, whose files it may read
}

// examplesOf returns a page's stepsim and stepscope commands, with the page's own
// variables filled in, and the TOML blocks whose first line names a file.
func examplesOf(page string) (examples []*example, files map[string]string) {
	files = map[string]string{}
	var variables []string
	for _, block := range codeBlock.FindAllStringSubmatch(page, -1) {
		language, code := block[1], block[2]
		if name := fileName.FindStringSubmatch(code); name != nil && language == "toml" {
			files[name[1]] = code
		}
		if language != "sh" && language != "console" {
			continue
		}
		current := &example{}
		for text := range strings.Lines(code) {
			line, prompted := strings.CutPrefix(strings.TrimSpace(text), "$ ")
			if language == "console" && !prompted {
				current.output += text
				continue
			}
			line = strings.NewReplacer(variables...).Replace(line)
			current = &example{line: line, needsLove: current.needsLove || namesLove.MatchString(line)}
			if exit := exitComment.FindStringSubmatch(line); exit != nil {
				current.exit, _ = strconv.Atoi(exit[1])
			}
			if set := assignment.FindStringSubmatch(line); set != nil {
				variables = append(variables, "$"+set[1], set[2])
			} else if program, _, _ := strings.Cut(line, " "); program == "stepsim" || program == "stepscope" {
				examples = append(examples, current)
			}
		}
	}
	return examples, files
}

// shows reports whether some output is what a page shows of it. Spacing is free,
// and "..." stands for any text.
func shows(shown, output string) bool {
	squeeze := func(text string) string { return strings.Join(strings.Fields(text), " ") }
	parts := strings.Split(shown, "...")
	for i := range parts {
		parts[i] = regexp.QuoteMeta(squeeze(parts[i]))
	}
	return shown == "" || regexp.MustCompile("^"+strings.Join(parts, ".*")+"$").MatchString(squeeze(output))
}

func (d *desk) follow(e example) {
	d.Helper()
	env := append(os.Environ(), "PATH="+binaries+":"+os.Getenv("PATH"))
	switch program, rest, _ := strings.Cut(e.line, " "); {
	case e.needsLove && !*hasLove: // a wrong flag is refused even with --help
		if program == "stepsim" {
			command, flags, _ := strings.Cut(rest, " ")
			program, rest = program+" "+command, flags
		}
		e = example{line: program + " --help " + rest}
	case program == "stepscope": // it reads its flags and files before it looks for a display
		env = append(env, "DISPLAY=", "SDL_VIDEODRIVER=x11")
		e.exit, e.output = 1, "... stepscope: no display ..."
	}
	shell := exec.CommandContext(d.Context(), "bash", "-o", "pipefail", "-c", e.line)
	shell.Dir, shell.Env = d.folder, env
	output, err := shell.CombinedOutput()
	if shell.ProcessState.ExitCode() != e.exit || !shows(e.output, string(output)) {
		d.Errorf("%s\nended with %v, and printed:\n%s\nwant exit %d, and:\n%s", e.line, err, output, e.exit, e.output)
	}
}

// Each page is followed from top to bottom, in a copy of the checkout's sources.
// scripts/engines runs this with -love.
func TestTheManualsCommandsDoWhatItShows(t *testing.T) {
	pages := manual(t)
	if examples, _ := examplesOf(pages["README.md"]); len(examples) == 0 {
		t.Error("found no commands in the README")
	}
	for name, page := range pages {
		examples, files := examplesOf(page)
		if *hasLove && !slices.ContainsFunc(examples, func(e *example) bool { return e.needsLove }) {
			continue // the ordinary run has covered it
		}
		if len(examples) == 0 {
			continue
		}
		t.Run(filepath.Base(name), func(t *testing.T) {
			t.Parallel()
			d := &desk{T: t, folder: t.TempDir()}
			d.must(build())
			for _, folder := range []string{"cmd", "loop"} {
				d.must(os.CopyFS(filepath.Join(d.folder, folder), os.DirFS(filepath.Join(checkout, folder))))
			}
			for name, text := range files {
				d.write(name, text)
			}
			for _, e := range examples {
				d.follow(*e)
			}
		})
	}
}

var (
	link        = regexp.MustCompile(`\]\(([^)\s]+)\)`)
	heading     = regexp.MustCompile(`(?m)^#+ (.*)$`)
	punctuation = regexp.MustCompile(`[^\pL\pN _-]`)
)

// anchorsOf returns the anchors that GitHub gives a page's headings.
func anchorsOf(page string) (anchors []string) {
	for _, h := range heading.FindAllStringSubmatch(codeBlock.ReplaceAllString(page, ""), -1) {
		anchors = append(anchors, strings.ReplaceAll(punctuation.ReplaceAllString(strings.ToLower(h[1]), ""), " ", "-"))
	}
	return anchors
}

func TestTheManualsLinksResolve(t *testing.T) {
	pages := manual(t)
	for name, page := range pages {
		for _, l := range link.FindAllStringSubmatch(codeBlock.ReplaceAllString(page, ""), -1) {
			if strings.Contains(l[1], "://") {
				continue
			}
			target := name
			path, anchor, anchored := strings.Cut(l[1], "#")
			if path != "" {
				target = filepath.Join(filepath.Dir(name), path)
			}
			if _, err := os.Stat(filepath.Join(checkout, target)); err != nil {
				t.Errorf("%s links to %s, which does not exist", name, l[1])
			} else if anchored && !slices.Contains(anchorsOf(pages[target]), anchor) {
				t.Errorf("%s links to %s, but that page has no such heading", name, l[1])
			}
		}
	}
}
