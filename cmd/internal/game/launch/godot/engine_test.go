package godot

import (
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stepscope/stepscope/cmd/internal/game/play"
)

var program = flag.String("godot", "", "Godot's program, for the tests that need it; scripts/engines passes this")

// jumpers returns the test game. Its copy is kept in the user's cache, as any project's is.
func jumpers(t *testing.T, watch ...string) play.Game {
	t.Helper()
	if *program == "" {
		t.Skip("needs Godot: run scripts/engines godot")
	}
	return play.Game{Path: "testdata/jumpers", Engine: *program, Watch: watch, Status: func(string) {}}
}

// variant returns a copy of the test game, already imported, with some files replaced.
func variant(t *testing.T, files map[string]string) string {
	t.Helper()
	_, copied, err := prepare(t.Context(), jumpers(t))
	if err != nil {
		t.Fatal(err)
	}
	defer copied.release()
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS(copied.dir)); err != nil {
		t.Fatal(err)
	}
	for name, text := range files {
		write(t, dir, name, text)
	}
	return dir
}

func TestGodotFindsNothingWrongWithTheScripts(t *testing.T) {
	settings := "[debug]\n"
	for warning := range strings.FieldsSeq(`untyped_declaration unsafe_method_access unsafe_property_access unsafe_void_return
		unassigned_variable unused_variable unused_local_constant unused_private_class_variable unused_parameter
		shadowed_variable shadowed_variable_base_class shadowed_global_identifier unreachable_code standalone_expression
		incompatible_ternary static_called_on_instance integer_division narrowing_conversion int_as_enum_without_cast
		confusable_local_declaration`) {
		settings += "gdscript/warnings/" + warning + "=2\n"
	}
	dir := variant(t, map[string]string{"override.cfg": settings, "untyped.gd": "var speed = 1\n"})
	shims, _ := filepath.Glob(filepath.Join(dir, shimDir, "*.gd"))
	games, _ := filepath.Glob(filepath.Join(dir, "*.gd"))
	for _, script := range append(shims, games...) {
		var output strings.Builder
		err := headless(*program, t.TempDir(), &output, "--no-header", "--path", dir, "--check-only", "--script", script).Run()
		if failed := err != nil || output.Len() > 0; failed != (filepath.Base(script) == "untyped.gd") {
			t.Errorf("%s: %v\n%s", filepath.Base(script), err, &output)
		}
	}
}
