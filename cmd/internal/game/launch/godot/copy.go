package godot

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/stepscope/stepscope/cmd/internal/report/phrase"
)

// Of the editor's own folder, these are worth having: the first saves importing again, and C# needs the second.
const (
	editorDir  = ".godot"
	imported   = editorDir + "/imported"
	assemblies = editorDir + "/mono/temp/bin"
)

// source is one file that a copy should hold.
type source struct {
	path  string // of the user's file, or "" if text is all of it
	text  []byte
	stamp string // changes when the file does
	// outline changes when Godot must import the project again.
	outline string
}

// manifest is what a copy held when it was last in order, by each file's path from its root.
type manifest map[string]entry

type entry struct {
	Source, Outline string // "" for a file that the import made
	Copy            string // the stamp of the copy, which an import or a game may write to
}

func fileStamp(info fs.FileInfo) string {
	return fmt.Sprint(info.Size(), " ", info.ModTime().UnixNano())
}

func textStamp(text []byte) string { return fmt.Sprint(len(text), " ", crc32.ChecksumIEEE(text)) }

// declaration matches all that an import takes from a script or a scene.
var declaration = regexp.MustCompile(`(?m)^.*\b(class_name|extends|gd_scene)\b.*`)

func textSource(name string, text []byte) source {
	s := source{text: text, stamp: textStamp(text), outline: textStamp(text)}
	if ext := path.Ext(name); ext == ".gd" || ext == ".tscn" {
		s.outline = textStamp(bytes.Join(declaration.FindAll(text, -1), nil))
	}
	return s
}

// listSources returns what the copy of a project should hold, with the shim. It leaves out the
// folder cache, in case that lies inside the project.
func listSources(dir, cache string) (map[string]source, error) {
	l := lister{root: dir, sources: map[string]source{}}
	if info, err := os.Stat(cache); err == nil {
		l.inside = append(l.inside, info)
	}
	for _, name := range []string{".", imported, assemblies} {
		if err := l.add(name); err != nil {
			return nil, err
		}
	}
	scripts, _ := shim.ReadDir("shim") // embedded, so it is there
	for _, script := range scripts {
		text, _ := shim.ReadFile("shim/" + script.Name())
		name := shimDir + "/" + script.Name()
		l.sources[name] = textSource(name, text)
	}
	const file = "override.cfg"
	l.sources[file] = textSource(file, append(l.sources[file].text, overrides...))
	return l.sources, nil
}

type lister struct {
	root    string
	sources map[string]source
	inside  []fs.FileInfo // the folders being listed, which a link must not lead back into
}

// add follows links, because an import would write through them.
func (l *lister) add(name string) error {
	file := filepath.Join(l.root, name)
	info, err := os.Stat(file)
	switch {
	case errors.Is(err, fs.ErrNotExist): // a broken link, or a project that was never opened
		return nil
	case err != nil:
		return phrase.FileError(file, err)
	case info.IsDir():
		return l.addFolder(name, info)
	case !info.Mode().IsRegular():
		return nil
	}
	ext := path.Ext(name)
	if !slices.Contains([]string{".gd", ".tscn", ".godot", ".cfg"}, ext) {
		l.sources[name] = source{path: file, stamp: fileStamp(info), outline: fileStamp(info)}
		return nil
	}
	text, err := os.ReadFile(file)
	if err != nil {
		return phrase.FileError(file, err)
	}
	if ext == ".gd" {
		text = hook(text)
	}
	l.sources[name] = textSource(name, text)
	return nil
}

func (l *lister) addFolder(name string, info fs.FileInfo) error {
	if slices.ContainsFunc(l.inside, func(outer fs.FileInfo) bool { return os.SameFile(outer, info) }) {
		return nil
	}
	l.inside = append(l.inside, info)
	defer func() { l.inside = l.inside[:len(l.inside)-1] }()
	entries, err := os.ReadDir(filepath.Join(l.root, name))
	if err != nil {
		return phrase.FileError(filepath.Join(l.root, name), err)
	}
	for _, e := range entries {
		if strings.HasPrefix(e.Name(), ".") && e.Name() != ".gdignore" { // as Godot does
			continue
		}
		if err := l.add(path.Join(name, e.Name())); err != nil {
			return err
		}
	}
	return nil
}

// update makes dir hold the sources, and nothing that a game has left there. It reports
// whether Godot must import it.
func (m manifest) update(ctx context.Context, dir string, sources map[string]source) (stale bool, err error) {
	held, err := stamps(dir)
	if err != nil {
		return false, err
	}
	for name, was := range m {
		_, wanted := sources[name]
		if !wanted && (was.Source != "" || was.Copy != held[name]) {
			delete(m, name)
			stale = true
		}
	}
	for name := range held {
		_, known := m[name]
		// The import's work in its own folder is not listed, and it has no use for what is left over there.
		if !known && !strings.HasPrefix(name, editorDir+"/") {
			if err := os.Remove(filepath.Join(dir, name)); err != nil {
				return false, err
			}
		}
	}
	for name, s := range sources {
		was := m[name]
		if was.Source == s.stamp && was.Copy == held[name] {
			continue
		}
		if err := errors.Join(ctx.Err(), s.write(filepath.Join(dir, name))); err != nil {
			return false, err
		}
		stale = stale || was.Outline != s.outline || was.Copy != held[name]
	}
	return stale, nil
}

// describe returns the manifest of a copy that is in order.
func describe(dir string, sources map[string]source) (manifest, error) {
	held, err := stamps(dir)
	m := manifest{}
	for name, stamp := range held {
		if s, copied := sources[name]; copied || !strings.HasPrefix(name, editorDir+"/") {
			m[name] = entry{Source: s.stamp, Outline: s.outline, Copy: stamp}
		}
	}
	return m, err
}

func stamps(dir string) (map[string]string, error) {
	held := map[string]string{}
	return held, eachFile(dir, func(name string, info fs.FileInfo) { held[name] = fileStamp(info) })
}

func eachFile(dir string, visit func(name string, info fs.FileInfo)) error {
	return fs.WalkDir(os.DirFS(dir), ".", func(name string, e fs.DirEntry, err error) error {
		if err != nil || e.IsDir() {
			return err
		}
		if info, err := e.Info(); err == nil { // a game that is running may have removed it
			visit(name, info)
		}
		return nil
	})
}

func (s source) write(file string) error {
	var from io.Reader = bytes.NewReader(s.text)
	if s.path != "" {
		original, err := os.Open(s.path)
		if err != nil {
			return phrase.FileError(s.path, err)
		}
		defer original.Close()
		from = original
	}
	// A game that is running may have the old file mapped, or a folder may have had this name.
	if err := errors.Join(os.MkdirAll(filepath.Dir(file), 0o700), os.RemoveAll(file)); err != nil {
		return err
	}
	to, err := os.OpenFile(file, os.O_WRONLY|os.O_CREATE, 0o700)
	if err != nil {
		return err
	}
	_, err = io.Copy(to, from)
	return errors.Join(err, to.Close())
}
