package godot

import (
	"os"
	"slices"
	"strings"
	"testing"
)

func TestActionsAreTheProjectsOwnAndThenGodots(t *testing.T) {
	const text = "config_version=5\n; crouch={\n[input]\n\njump={\n\"deadzone\": 0.5,\n\"events\": [Object(InputEventKey,\"keycode\":61)\n]\n}\n" +
		"\"move left\"={\n}\nui_accept={\n}\n[physics]\ncommon/physics_ticks_per_second=30\n"
	want := append([]string{"jump", "move left"}, builtInActions...)
	for _, saved := range []string{text, "\uFEFF" + strings.ReplaceAll(text, "\n", "\r\n")} {
		if p := parseProject([]byte(saved)); !slices.Equal(p.actions, want) || p.format != 5 {
			t.Errorf("format %d, actions %q; want 5, %q", p.format, p.actions, want)
		}
	}
}

func FuzzParseProject(f *testing.F) {
	text, err := os.ReadFile("testdata/jumpers/project.godot")
	if err != nil {
		f.Fatal(err)
	}
	f.Add(text)
	f.Fuzz(func(t *testing.T, text []byte) {
		if p := parseProject(text); !slices.Contains(p.actions, "ui_accept") || slices.Contains(p.actions, "") {
			t.Errorf("actions %q", p.actions)
		}
	})
}

func TestAProjectThatCannotRunIsToldWhy(t *testing.T) {
	const (
		plain  = "config_version=5\n"
		cSharp = plain + "[application]\nconfig/features=PackedStringArray(\"4.4\", \"C#\")\n"
		godot4 = "4.6.3.stable.official.abc\n"
		dotNet = "a warning\n4.4.stable.mono.official.abc\n"
	)
	for _, c := range []struct{ settings, file, version, want string }{
		{plain, "", godot4, ""},
		{"", "", godot4, ""},
		{"config_version=4\n", "", godot4, "is a Godot 3 project"},
		{plain, "", "3.6.stable.official.abc\n", "is Godot 3.6; want Godot 4"},
		{plain, "", "4.2.2.stable.official.abc\n", "is Godot 4.2; want Godot 4, from 4.3 on"},
		{plain, "", "LOVE 11.4\n", "does not seem to be Godot"},
		{cSharp, "", godot4, "is a C# project, which godot cannot run"},
		{plain, "Game.csproj", godot4, "is a C# project, which godot cannot run"},
		{cSharp, "", dotNet, "has not been built"},
		{cSharp, assemblies + "/Debug/Game.dll", dotNet, ""},
	} {
		dir := t.TempDir()
		write(t, dir, projectFile, c.settings)
		if c.file != "" {
			write(t, dir, c.file, "")
		}
		p, err := readProject(dir)
		if err != nil {
			t.Fatal(err)
		}
		if _, err := p.check("godot", c.version); (err == nil) != (c.want == "") || err != nil && !strings.Contains(err.Error(), c.want) {
			t.Errorf("%q with %q on %q: %v; want %q", c.settings, c.file, c.version, err, c.want)
		}
	}
}
