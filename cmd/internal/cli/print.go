package cli

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"slices"

	"github.com/jedib0t/go-pretty/v6/table"
	"github.com/jedib0t/go-pretty/v6/text"

	"github.com/stepscope/stepscope/cmd/internal/study"
)

// PrintJSON writes one indented value.
func PrintJSON[T any](w io.Writer, value T) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return Failed(encoder.Encode(value))
}

// PrintResultJSON gives null for each figure that the run could not measure.
func PrintResultJSON(w io.Writer, result study.Result) error {
	if !result.StepsUnseen {
		return PrintJSON(w, result)
	}
	var values map[string]json.RawMessage
	encoded, err := json.Marshal(result)
	if err := cmp.Or(err, json.Unmarshal(encoded, &values)); err != nil {
		return Failed(err)
	}
	for key := range values {
		if !result.Knows(key) && key != "findings" {
			values[key] = nil
		}
	}
	return PrintJSON(w, values)
}

// PrintTable writes rows in plain columns, under a header unless that is nil.
// Columns in which every cell starts with a number are aligned to the right.
func PrintTable(w io.Writer, header []string, rows [][]string) error {
	t := table.NewWriter()
	t.SetStyle(table.StyleLight)
	t.Style().Options = table.Options{SeparateHeader: true}
	t.Style().Format.Header = text.FormatDefault
	t.SuppressTrailingSpaces()

	var columns []table.ColumnConfig
	for i := range header {
		if numeric(rows, i) {
			columns = append(columns, table.ColumnConfig{Number: i + 1, Align: text.AlignRight, AlignHeader: text.AlignRight})
		}
	}
	t.SetColumnConfigs(columns)
	if header != nil {
		t.AppendHeader(tableRow(header))
	}
	for _, row := range rows {
		t.AppendRow(tableRow(row))
	}
	_, err := fmt.Fprintln(w, t.Render())
	return Failed(err)
}

func tableRow(cells []string) table.Row {
	row := make(table.Row, len(cells))
	for i, cell := range cells {
		row[i] = cell
	}
	return row
}

func numeric(rows [][]string, column int) bool {
	for _, row := range rows {
		if column < len(row) && !slices.Contains([]string{"", "never", "not yet"}, row[column]) {
			if c := row[column][0]; c != '-' && c != '+' && (c < '0' || c > '9') {
				return false
			}
		}
	}
	return column > 0
}
