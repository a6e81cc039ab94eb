version: "2"

linters:
  default: standard
  enable: [copyloopvar, depguard, errorlint, intrange, misspell, nolintlint, unconvert, unparam, usetesting]
  exclusions:
    presets: [std-error-handling]
  settings:
    # The import table of docs/architecture.md.
    depguard:
      rules:
        loop:
          files: ["**/loop/*.go", "!$test"]
          list-mode: strict
          allow: [$gostd]
        under-loop:
          files: ["**/loop/**"]
          list-mode: strict
          allow: [$gostd, github.com/stepscope/stepscope/loop]
        world:
          files: ["**/world/**"]
          list-mode: strict
          allow:
            - $gostd
            - github.com/stepscope/stepscope/loop$
            - github.com/stepscope/stepscope/world
            - golang.org/x/sys/cpu
        overlay:
          files: ["**/overlay/**"]
          list-mode: strict
          allow:
            - $gostd
            - github.com/AllenDang/cimgui-go/imgui
            - github.com/AllenDang/cimgui-go/impl/opengl3
            - github.com/go-gl/gl/v3.3-core/gl
            - github.com/stepscope/stepscope/loop
            - github.com/stepscope/stepscope/overlay
            - github.com/veandco/go-sdl2/sdl
            - golang.org/x/image/font/gofont
        rig:
          files: ["**/cmd/internal/sim/rig/**"]
          list-mode: strict
          allow:
            - $gostd
            - github.com/stepscope/stepscope/cmd/internal/sim/engine
            - github.com/stepscope/stepscope/loop
            - github.com/stepscope/stepscope/world
        engine:
          files: ["**/cmd/internal/sim/engine/**", "!$test"]
          list-mode: strict
          allow:
            - $gostd
            - github.com/stepscope/stepscope/loop$
        # The layers, from the bottom: sim, source, game, study, report, cli. Each imports only those
        # below it, and the two leaves, phrase and textfile. The rule "terminal" holds cli.
        sim:
          files: ["**/cmd/internal/sim/**", "!**/cmd/internal/sim/experiment/**", "!$test"]
          list-mode: lax
          allow:
            - github.com/stepscope/stepscope/cmd/internal/source/textfile
            - github.com/stepscope/stepscope/cmd/internal/report/phrase
          deny:
            - pkg: github.com/stepscope/stepscope/cmd/internal/source
              desc: sim is the lowest layer
            - pkg: github.com/stepscope/stepscope/cmd/internal/game
              desc: sim is the lowest layer
            - pkg: github.com/stepscope/stepscope/cmd/internal/study
              desc: sim is the lowest layer
            - pkg: github.com/stepscope/stepscope/cmd/internal/report
              desc: sim is the lowest layer
        source:
          files: ["**/cmd/internal/source/**", "**/cmd/internal/sim/experiment/**", "!$test"]
          list-mode: lax
          allow:
            - github.com/stepscope/stepscope/cmd/internal/report/phrase
          deny:
            - pkg: github.com/stepscope/stepscope/cmd/internal/game
              desc: that layer is above source
            - pkg: github.com/stepscope/stepscope/cmd/internal/study
              desc: that layer is above source
            - pkg: github.com/stepscope/stepscope/cmd/internal/report
              desc: that layer is above source
        game:
          files: ["**/cmd/internal/game/**", "!$test"]
          list-mode: lax
          allow:
            - github.com/stepscope/stepscope/cmd/internal/report/phrase
          deny:
            - pkg: github.com/stepscope/stepscope/cmd/internal/study
              desc: that layer is above game
            - pkg: github.com/stepscope/stepscope/cmd/internal/report
              desc: that layer is above game
        study:
          files: ["**/cmd/internal/study/**", "!$test"]
          list-mode: lax
          allow:
            - github.com/stepscope/stepscope/cmd/internal/report/phrase
          deny:
            - pkg: github.com/stepscope/stepscope/cmd/internal/report
              desc: that layer is above study
        terminal:
          files: ["**/cmd/internal/**", "!**/cmd/internal/cli/**", "**/cmd/stepscope/internal/**", "!$test"]
          deny:
            - pkg: github.com/stepscope/stepscope/cmd/internal/cli
              desc: only the two main packages have a terminal
            - pkg: github.com/spf13/cobra
              desc: only the two main packages have a terminal
        sandbox:
          files: ["**/cmd/stepscope/internal/sandbox/**"]
          deny:
            - pkg: github.com/stepscope/stepscope/overlay
              desc: the sandbox has no window and no cgo
            - pkg: github.com/stepscope/stepscope/cmd/stepscope/internal/panels
              desc: the sandbox has no window and no cgo
            - pkg: github.com/stepscope/stepscope/cmd/stepscope/internal/render
              desc: the sandbox has no window and no cgo
            - pkg: github.com/stepscope/stepscope/cmd/stepscope/internal/screen
              desc: the sandbox has no window and no cgo
            - pkg: github.com/veandco/go-sdl2
              desc: the sandbox has no window and no cgo
            - pkg: github.com/go-gl/gl
              desc: the sandbox has no window and no cgo
        leaves:
          files: ["**/cmd/internal/report/phrase/**", "**/cmd/internal/source/textfile/**", "!$test"]
          deny:
            - pkg: github.com/stepscope/stepscope/cmd
              desc: every layer imports this package
        no-plotting:
          files: ["**/cmd/stepscope/**"]
          deny:
            - pkg: github.com/stepscope/stepscope/cmd/internal/report/plot
              desc: the plotting library and its fonts stay out of the window
        headless:
          files: ["**/cmd/internal/**", "**/cmd/stepsim/**"]
          deny:
            - pkg: github.com/stepscope/stepscope/overlay
              desc: stepsim must build without cgo
            - pkg: github.com/AllenDang/cimgui-go
              desc: stepsim must build without cgo
            - pkg: github.com/veandco/go-sdl2
              desc: stepsim must build without cgo
            - pkg: github.com/go-gl/gl
              desc: stepsim must build without cgo
        window:
          files: ["**/cmd/stepscope/**"]
          deny:
            - pkg: github.com/AllenDang/cimgui-go
              desc: only overlay speaks to ImGui

formatters:
  enable: [gofmt]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
