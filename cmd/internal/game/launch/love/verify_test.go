package love

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stepscope/stepscope/cmd/internal/game/verify"
	"github.com/stepscope/stepscope/cmd/internal/game/verify/verifytest"
	"github.com/stepscope/stepscope/loop/probe"
)

var pathsOf = map[string][]string{"player": {"player.x", "player.y"}, "shown": {"shown.x", "shown.y"}, "camera": {"camera.x"}}

func TestTheClassicGames(t *testing.T) {
	game, err := os.ReadFile("testdata/game.lua")
	must(t, err)
	for _, c := range verifytest.Cases {
		t.Run(c.Name, func(t *testing.T) {
			f := verifytest.Flags()
			f.Watch = pathsOf[c.Watch]
			c.Check(t, verified(t, folderOf(t, map[string]string{"game.lua": string(game), "main.lua": fmt.Sprintf("require('game')(%q)", c.Name)}), f))
		})
	}
}

func TestTheExamplesSwitches(t *testing.T) {
	switches := []string{"fixed-60", "per-frame", "gravity-each-frame", "variable-step", "press-cleared", "constant-lerp", "clamped"}
	for _, c := range verifytest.Cases {
		if key := slices.Index(switches, c.Name); key >= 0 {
			t.Run(c.Name, func(t *testing.T) {
				f := verifytest.Flags()
				f.Watch, f.Press, f.Rates = pathsOf[c.Watch], append(f.Press, fmt.Sprintf("%d@0s", key)), "30,144"
				c.Check(t, verified(t, "example", f))
			})
		}
	}
}

func TestPathsReachLocalsListsAndBodies(t *testing.T) {
	folder := folderOf(t, map[string]string{
		"main.lua": `
			local level = require "src.level"
			Score = 0
			function love.update(dt) Score = Score + dt; level.update(dt) end`,
		"src/level.lua": `
			local world = love.physics.newWorld(0, 0)
			local hero, enemies, time = nil, { { x = 0 } }, 0
			local crate = love.physics.newBody(world, 0, 0, "dynamic")
			crate:setLinearVelocity(10, 0)
			return { update = function(dt)
				time = time + dt
				hero = time > 0.25 and { pos = { x = time }, late = time > 2 } or nil
				enemies[1].x = enemies[1].x - dt
				world:update(dt)
				return crate
			end }`})
	wantJudged(t, verified(t, folder, brief("Score", "hero.pos.x", "hero.late", "enemies[1].x", "enemies.1.x", "crate.x")), 6)

	if got := strings.Join(verified(t, folder, brief()).Suggestions, " "); got != "hero.pos.x Score crate.x enemies[1].x" {
		t.Errorf("it suggests %s", got)
	}
	want(t, verified(t, folder, brief("Score", "hero.pos.z", `'..os.exit(7)..'`, `os.exit(7)`)), verify.Unknown,
		"the nearest is hero.pos.x", "--watch os.exit(7) names no number")
}

func TestEveryClockAndInputIsMadeUp(t *testing.T) {
	f := brief("v.time", "v.clock", "v.date", "v.luck", "v.scancode", "v.mouse", "v.clicked", "v.typed")
	f.Click = []string{"30,40@2s"}
	r := verified(t, folderOf(t, map[string]string{"main.lua": `
		v = { clicked = 0, typed = 0 }
		function love.mousepressed(x, y) v.clicked, v.luck = x + y, math.random() + love.math.random() end
		function love.textinput(text) v.typed = text:byte() end
		function love.update()
			v.time, v.clock, v.date, v.luck = love.timer.getTime(), os.clock(), os.time() % 1e5, v.luck or 0
			v.scancode, v.mouse = love.keyboard.isScancodeDown({ "right" }), love.mouse.isDown(1) and love.mouse.getY() or 0
		end`}), f)
	if wantJudged(t, r, 8); slices.ContainsFunc(r.Values, func(v verify.Value) bool { return v.Outcome != verify.Identical }) {
		t.Errorf("the values are %+v", r.Values)
	}
}

func TestALoopOfTheGamesOwn(t *testing.T) {
	wantJudged(t, verified(t, folderOf(t, map[string]string{"conf.lua": "", "main.lua": `
		x = 0
		function love.run()
			love.graphics.present() -- a loading screen
			local due = 0
			while true do
				love.event.pump()
				local stepped = false
				while due <= love.timer.getTime() do x, due, stepped = x + love.math.random(), due + 1 / 50, true end
				if stepped then
					love.graphics.clear()
					love.graphics.circle("fill", love.math.random(9), math.random(9), 9)
					love.graphics.present()
				end
			end
		end`}), brief("x")), 1)
}

func TestALimiterThatSpinsGetsItsTime(t *testing.T) {
	const game = `
		x = 0
		function love.run()
			local due = 0
			local function wait() while love.timer.getTime() < due do love.timer.sleep(0) end end
			while true do
				love.event.pump()
				x, due = x + 1, due + 1 / 60
				%s
			end
		end`
	for turn, outcomes := range map[string]string{
		"love.graphics.present() wait()": "differs same same",
		"wait() love.graphics.present()": "differs same same",
		// This one catches up, by skipping its drawing.
		"if love.timer.getTime() < due + 1 / 60 then love.graphics.present() end wait()": "same same same",
	} {
		f := brief("x")
		f.Rates = "30,144,240"
		r := verified(t, folderOf(t, map[string]string{"conf.lua": "", "main.lua": fmt.Sprintf(game, turn)}), f)
		if got := fmt.Sprintf("%s %s %s", r.Rates[0].Outcome, r.Rates[1].Outcome, r.Rates[2].Outcome); got != outcomes {
			t.Errorf("%s: %s, want %s: %q", turn, got, outcomes, r.Problems)
		}
	}
}

func TestRandomNumbersInEachFrame(t *testing.T) {
	const game = `
		x = 0
		local due = 0
		function love.update() %s while due <= love.timer.getTime() do x, due = love.math.random() > 0.5 and x + 1 or x, due + 1 / 50 end end
		function love.draw() love.math.random() end`
	want(t, verified(t, folderOf(t, map[string]string{"conf.lua": "", "main.lua": fmt.Sprintf(game, "")}), brief("x")), verify.Same, "while drawing")
	r := verified(t, folderOf(t, map[string]string{"main.lua": fmt.Sprintf(game, "love.math.random()")}), brief("x"))
	if want(t, r, verify.Differs); len(r.Patterns) != 1 || r.Patterns[0].ID != "random-each-frame" {
		t.Errorf("the patterns are %v", r.Patterns)
	}
}

func TestAGameWithItsOwnProbe(t *testing.T) {
	source, _ := probe.Source("love")
	folder := folderOf(t, map[string]string{"lib/stepscope.lua": source, "main.lua": `
		local scope, x, y = require "lib.stepscope", 0, 0
		function love.update(dt)
			dt = scope.delta(dt)
			x, y = x + (scope.key("right", love.keyboard.isDown("right")) and dt or 0), y + 1
			scope.watch("along the road", x)
			scope.watch("frames", y)
			scope.frame(dt, 0)
		end`})
	want(t, verified(t, folder, brief()), verify.Differs)
	wantJudged(t, verified(t, folder, brief("along the road", "x")), 2)
}

func TestGamesThatCannotBeJudged(t *testing.T) {
	for fragment, main := range map[string]string{
		"main.lua:1: boom":             "function love.errorhandler() while true do end end function love.update() if love.timer.getTime() > 1 then error('boom') end end",
		"Syntax error":                 "x = = 1",
		"module 'absent' not found":    "require 'absent'",
		"waits in a loop":              "function love.update() x = os.clock() while love.timer.getTime() > 3.9 do end end",
		"quit after 1 s":               "function love.update() if love.timer.getTime() > 0.99 then love.event.quit() end end",
		"exited with status 3":         "os.exit(3)",
		"restarted its engine":         "function love.update() if love.timer.getTime() > 1 then love.event.quit('restart') end end",
		"in a thread, string:1: 12":    "local t = love.thread.newThread('error(1 .. 2)\\n') t:start() t:wait()",
		"never moving: x":              "x = 1",
		"x is NaN":                     "function love.update(dt) x = dt / dt end",
		"hold its own frame rate down": "x = 0 function love.update(dt) x = x + 1; love.timer.sleep(1 / 60 - dt) end",
		"Two runs at 60 fps disagree":  "x = 0 function love.update(dt) x = x + require('socket').gettime() % 1 end",
	} {
		want(t, verified(t, folderOf(t, map[string]string{"main.lua": main}), brief("x")), verify.Unknown, fragment)
	}

	f := brief("x")
	f.Wait = "1s"
	want(t, verified(t, folderOf(t, map[string]string{"main.lua": "while true do end"}), f), verify.Unknown, "hung before its first frame")
	stuck := map[string]string{"conf.lua": "", "main.lua": "function love.update() x = os.clock() while x > 2 do love.event.pump() end end"}
	r := verified(t, folderOf(t, stuck), brief("x"))
	if want(t, r, verify.Unknown, "stopped drawing"); len(r.Suggestions) > 0 {
		t.Errorf("it suggests %v, which was watched", r.Suggestions)
	}
	old := map[string]string{"conf.lua": "function love.conf(t) t.version = '0.10.2' end", "main.lua": "function love.update() x = os.clock() end"}
	want(t, verified(t, folderOf(t, old), brief("x")), verify.Same, "for LÖVE 0.10.2")
}

func TestWithNoDisplayItSaysWhatToRun(t *testing.T) {
	t.Setenv("DISPLAY", "")
	t.Setenv("SDL_VIDEODRIVER", "x11")
	want(t, verified(t, "example", brief("player.y")), verify.Unknown, "xvfb-run")
	t.Setenv("WAYLAND_DISPLAY", "")
	t.Setenv("SDL_VIDEODRIVER", "offscreen")
	cursor := map[string]string{"conf.lua": "", "main.lua": "love.mouse.getSystemCursor('hand')"}
	want(t, verified(t, folderOf(t, cursor), brief("x")), verify.Unknown, "xvfb-run")
}

func TestNothingOfTheUsersIsWritten(t *testing.T) {
	folder := folderOf(t, map[string]string{"main.lua": `
		love.filesystem.setIdentity("mine")
		assert(not love.filesystem.getInfo("save") and not io.open("beside"))
		assert(love.filesystem.write("save", "1") and io.open("beside", "w") and io.open(love.filesystem.getSource() .. "/log", "w"))
		function love.update() x = love.timer.getTime() end`})
	home := t.TempDir()
	for _, name := range []string{"HOME", "XDG_DATA_HOME", "TMPDIR"} {
		t.Setenv(name, home)
	}
	wantJudged(t, verified(t, folder, brief("x")), 1)

	ctx, cancel := context.WithCancel(t.Context())
	player, err := Launcher.Verify(ctx, gameAt(t, folderOf(t, map[string]string{"main.lua": "while true do end"})))
	must(t, err)
	request, _ := brief("x").Parse()
	if _, err := request.Verify(ctx, player, func(int64, int64) { cancel() }); err == nil {
		t.Error("an interrupt gave a result")
	}

	left, _ := filepath.Glob(filepath.Join(home, "*"))
	if files, _ := os.ReadDir(folder); len(left) > 0 || len(files) != 2 {
		t.Errorf("it left %v, and the game has %v", left, files)
	}
}
