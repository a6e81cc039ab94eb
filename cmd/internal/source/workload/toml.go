package workload

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"maps"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/pelletier/go-toml/v2"

	"github.com/stepscope/stepscope/cmd/internal/report/phrase"
	"github.com/stepscope/stepscope/cmd/internal/sim/settings"
	"github.com/stepscope/stepscope/cmd/internal/source/textfile"
)

// The limits of a file of phases.
const (
	maxPhasesBytes = 1 << 20
	maxPhases      = 10_000
	longestPhases  = 52 * 7 * 24 * time.Hour // all together, as for --duration
)

const examplePhase = `a line [[phase]], and under it lines such as for = "5s" and step-cost = "4ms"`

// phaseKeys are read by the flags of the same names, and "for" by --duration.
var phaseKeys = []string{"for", "step-cost", "draw-cost", "stall", "spike", "spike-every"}

// phaseHeader matches the line that opens a phase, and near misses of it.
var phaseHeader = regexp.MustCompile(`(?im)^[ \t]*(\[\[?[ \t]*["']?phase|phases?[ \t]*=)`)

// Begins reports whether the start of a file has a phase, which tells it from a
// settings file. It sees through byte-order marks, and the zeros of UTF-16.
func Begins(head []byte) bool {
	return phaseHeader.Match(bytes.ReplaceAll(bytes.TrimLeft(head, "\xEF\xBB\xBF\xFE\xFF"), []byte{0}, nil))
}

// ReadPhases reads a file of phases.
func ReadPhases(file io.Reader) (*Workload, error) {
	text, err := textfile.ReadAll(file, maxPhasesBytes)
	if errors.Is(err, textfile.ErrTooLarge) {
		return nil, errors.New("too large; want a file of phases of 1 MiB at most")
	} else if err != nil {
		return nil, err
	}
	// Text from a web page may have no-break spaces, which TOML forbids.
	phases, err := parsePhases(bytes.ReplaceAll(text, []byte("\u00A0"), []byte(" ")))
	if err != nil {
		return nil, err
	}
	return FromPhases(phases...), nil
}

func parsePhases(text []byte) ([]Phase, error) {
	different := map[string]bool{}
	for line, key := range settings.Keys(text) {
		if different[key] = true; len(different) > settings.MaxKeys {
			return nil, fmt.Errorf("line %d: over %d different keys; want phases with only %s", line, settings.MaxKeys, strings.Join(phaseKeys, ", "))
		}
	}

	var file map[string]any
	if err := toml.Unmarshal(text, &file); err != nil {
		return nil, explainSyntax(text, err)
	}
	for _, key := range slices.Sorted(maps.Keys(file)) {
		if key == "phase" {
			continue
		}
		if _, isSetting := settings.Find(key); isSetting && file["phase"] == nil {
			return nil, fmt.Errorf("%s is a setting, and a settings file is given as --config; a workload wants %s", key, examplePhase)
		}
		return nil, fmt.Errorf("%s is outside any phase; want %s", phrase.Echo(key), examplePhase)
	}

	tables, isList := file["phase"].([]any)
	switch {
	case file["phase"] != nil && !isList:
		return nil, fmt.Errorf("phase 1 does not start with [[phase]], in double brackets; want %s", examplePhase)
	case len(tables) == 0:
		return nil, fmt.Errorf("there are no phases; want %s", examplePhase)
	case len(tables) > maxPhases:
		return nil, fmt.Errorf("%d phases are too many; want %d at most", len(tables), maxPhases)
	}

	phases := make([]Phase, len(tables))
	var length time.Duration
	for i, table := range tables {
		var err error
		phases[i], err = parsePhase(table)
		if length += phases[i].For; err == nil && length > longestPhases {
			err = fmt.Errorf("for: the phases come to %s by here; want %s at most, which is 52 weeks",
				settings.FormatDuration(length), settings.FormatDuration(longestPhases))
		}
		if err != nil {
			return nil, fmt.Errorf("phase %d: %w", i+1, err)
		}
	}
	return phases, nil
}

func parsePhase(table any) (Phase, error) {
	values, isTable := table.(map[string]any)
	if !isTable {
		return Phase{}, fmt.Errorf("not a table of keys; want %s", examplePhase)
	}
	var o settings.Options
	given := map[string]string{} // how each key was spelled
	for _, typed := range slices.Sorted(maps.Keys(values)) {
		key := strings.ToLower(strings.ReplaceAll(strings.TrimPrefix(typed, "--"), "_", "-"))
		if !slices.Contains(phaseKeys, key) {
			return Phase{}, fmt.Errorf("%s: no such key (the nearest is %s); want one of %s",
				phrase.Echo(typed), phrase.Nearest(key, phaseKeys), strings.Join(phaseKeys, ", "))
		}
		if earlier, twice := given[key]; twice {
			return Phase{}, fmt.Errorf("%s: it is also set as %s; delete one", phrase.Echo(typed), phrase.Echo(earlier))
		}
		given[key] = typed

		if key == "for" {
			key = "duration"
		}
		setting, _ := settings.Find(key)
		text := fmt.Sprint(values[typed])
		if err := setting.Set(&o, text); err != nil {
			return Phase{}, fmt.Errorf("%s = %s: %w", phrase.Echo(typed), phrase.Echo(text), err)
		}
	}

	switch {
	case o.Plan.Duration == 0:
		return Phase{}, errors.New(`for is missing; want the simulated time that the phase lasts, as in for = "5s"`)
	case o.Load.SpikeEvery > 0 && given["spike"] == "":
		return Phase{}, errors.New(`spike-every: there is no spike to repeat; add its length, as in spike = "30ms"`)
	}
	return Phase{
		For: o.Plan.Duration, StepCost: o.Load.StepCost, DrawCost: o.Load.DrawCost,
		Stall: o.Load.Stall, Spike: o.Load.Spike, SpikeEvery: o.Load.SpikeEvery,
	}, nil
}

// explainSyntax shows the line at fault, which holds the key, and finds its phase.
func explainSyntax(text []byte, err error) error {
	syntax, located := errors.AsType[*toml.DecodeError](err)
	if !located {
		return fmt.Errorf("not valid TOML (%s); want %s", phrase.Echo(err.Error()), examplePhase)
	}
	lines := bytes.Split(text, []byte("\n"))
	row, _ := syntax.Position()
	row = min(max(row, 1), len(lines))

	where := fmt.Sprintf("line %d", row)
	if phase := len(phaseHeader.FindAll(bytes.Join(lines[:row], []byte("\n")), -1)); phase > 0 {
		where = fmt.Sprintf("phase %d, %s", phase, where)
	}
	line := phrase.Echo(string(bytes.TrimSpace(lines[row-1])))
	if strings.Contains(err.Error(), "already") {
		return fmt.Errorf("%s: %s repeats a key; start each phase with a line [[phase]]", where, line)
	}
	return fmt.Errorf(`%s: %s is not valid TOML; want [[phase]], or a key and a duration in straight quotes, as in for = "5s"`, where, line)
}
