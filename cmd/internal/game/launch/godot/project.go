package godot

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/stepscope/stepscope/cmd/internal/report/phrase"
)

const projectFile = "project.godot"

// builtInActions are those of Godot's own actions that games use. Every project has them.
var builtInActions = []string{"ui_accept", "ui_select", "ui_cancel", "ui_left", "ui_right", "ui_up", "ui_down"}

// project is what has to be known of a project before Godot sees it.
type project struct {
	dir     string // absolute
	format  int    // config_version: 4 for Godot 3, 5 for Godot 4, and 0 if it is not given
	actions []string
	cSharp  bool
}

func readProject(path string) (project, error) {
	if filepath.Base(path) == projectFile {
		path = filepath.Dir(path)
	}
	file := filepath.Join(path, projectFile)
	text, err := os.ReadFile(file)
	if err != nil {
		return project{}, phrase.FileError(file, err)
	}
	p := parseProject(text)
	if p.dir, err = filepath.Abs(path); err != nil {
		return p, err
	}
	entries, err := os.ReadDir(p.dir)
	p.cSharp = p.cSharp || slices.ContainsFunc(entries, func(e os.DirEntry) bool { return filepath.Ext(e.Name()) == ".csproj" })
	return p, err
}

var (
	sectionLine = regexp.MustCompile(`^\[([^\]]+)\]$`)
	settingLine = regexp.MustCompile(`^("(?:\\.|[^"\\])+"|[^\s"=;]+)\s*=\s*(.*)`)
)

func parseProject(text []byte) project {
	var p project
	section := ""
	for line := range strings.Lines(string(bytes.TrimPrefix(text, byteOrderMark))) {
		line = strings.TrimSpace(line)
		if m := sectionLine.FindStringSubmatch(line); m != nil {
			section = m[1]
		}
		m := settingLine.FindStringSubmatch(line)
		if m == nil {
			continue
		}
		key, value := m[1], m[2]
		if plain, err := strconv.Unquote(key); err == nil {
			key = plain
		}
		switch {
		case section == "" && key == "config_version":
			p.format, _ = strconv.Atoi(value) // Godot complains of one that is no number
		case section == "application" && key == "config/features":
			p.cSharp = strings.Contains(value, `"C#"`)
		case section == "input":
			p.actions = append(p.actions, key)
		}
	}
	for _, action := range builtInActions {
		if !slices.Contains(p.actions, action) {
			p.actions = append(p.actions, action)
		}
	}
	return p
}

var versionLine = regexp.MustCompile(`(?m)^(\d+)\.(\d+)\.\S+`)

// check says why a project cannot run on the program that printed this for --version.
func (p project) check(program, printed string) (version string, err error) {
	name := phrase.Path(p.dir)
	if p.format > 0 && p.format < 5 {
		return "", fmt.Errorf("%s is a Godot 3 project (config_version=%d), and only Godot 4's can be run; convert a copy of it in Godot 4's project manager", name, p.format)
	}
	m := versionLine.FindStringSubmatch(printed)
	if m == nil {
		return "", fmt.Errorf("%s does not seem to be Godot: for --version it printed %s; name Godot's program with --engine PATH", phrase.Path(program), phrase.Echo(strings.TrimSpace(printed)))
	}
	version = m[0]
	// Before 4.3, input does not reach a game that has no display.
	if minor, _ := strconv.Atoi(m[2]); m[1] != "4" || minor < 3 {
		return "", fmt.Errorf("%s is Godot %s.%s; want Godot 4, from 4.3 on. Name another with --engine PATH", phrase.Path(program), m[1], m[2])
	}
	if !p.cSharp {
		return version, nil
	}
	if !strings.Contains(version, ".mono") {
		return "", fmt.Errorf("%s is a C# project, which %s cannot run; name Godot's .NET build with --engine PATH", name, phrase.Path(program))
	}
	if _, err := os.Stat(filepath.Join(p.dir, assemblies)); err != nil {
		return "", fmt.Errorf("%s is a C# project that has not been built; run dotnet build there first", name)
	}
	return version, nil
}
