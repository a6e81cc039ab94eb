package expect

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/stepscope/stepscope/cmd/internal/report/phrase"
	"github.com/stepscope/stepscope/cmd/internal/sim/rig"
	"github.com/stepscope/stepscope/cmd/internal/study"
	"github.com/stepscope/stepscope/loop/history"
)

// verdicts runs from best to worst. A verdict compares as its place here.
var verdicts = []history.Verdict{history.KeepingUp, history.CatchingUp, history.GuardHolding, history.BacklogGrowing, history.Spiral}

// key is a number or verdict of the result, under its name in the JSON.
type key struct {
	name    string
	field   []int
	verdict bool
}

// keys reads the result's own type, so that --expect cannot fall behind --json.
func keys() []key {
	var all []key
	for _, field := range reflect.VisibleFields(reflect.TypeFor[study.Result]()) {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		verdict := field.Type == reflect.TypeFor[history.Verdict]()
		if name != "" && name != "-" && (verdict || field.Type.Kind() != reflect.String) {
			all = append(all, key{name, field.Index, verdict})
		}
	}
	return all
}

// read returns the key's value to compare, and as the JSON has it: in full,
// since a rounded figure could seem to meet the condition that it missed.
func (k key) read(result study.Result) (value float64, text string) {
	switch field := reflect.Indirect(reflect.ValueOf(result).FieldByIndex(k.field)); {
	case k.verdict:
		return float64(slices.Index(verdicts, history.Verdict(field.String()))), field.String()
	case k.name == "findings":
		text = strconv.Itoa(len(result.Findings))
		for _, f := range result.Findings {
			text += ", " + f.ID
		}
		return float64(len(result.Findings)), strings.Replace(text, ",", ":", 1)
	case !field.IsValid():
		return math.Inf(1), "null, since the loop did not recover"
	case field.CanInt():
		value = float64(field.Int())
	default:
		value = field.Float()
	}
	return value, strconv.FormatFloat(value, 'f', -1, 64)
}

// parse reads a value that the key can be compared with.
func (k key) parse(text string) (float64, error) {
	if k.verdict {
		return parseVerdict(text)
	}
	if n, err := strconv.ParseFloat(text, 64); err == nil && !math.IsNaN(n) && !math.IsInf(n, 0) {
		return n, nil
	}
	if !strings.HasSuffix(k.name, "_ms") {
		return 0, fmt.Errorf("%s is not a number; want one such as 8 or 0.95", phrase.Echo(text))
	}
	d, err := time.ParseDuration(text)
	if err != nil {
		return 0, fmt.Errorf("%s is not a time; want milliseconds, such as 16.7, or a duration, such as 2s", phrase.Echo(text))
	}
	return rig.Ms(d), nil
}

func parseVerdict(text string) (float64, error) {
	names := make([]string, len(verdicts))
	for i, verdict := range verdicts {
		if names[i] = string(verdict); names[i] == text {
			return float64(i), nil
		}
	}
	return 0, fmt.Errorf("%s is not a verdict; want one of %s", phrase.Echo(text), strings.Join(names, " < "))
}
