package report

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// Page is the file that has every table, and shows every plot.
const Page = "report.md"

// Prepare makes a folder if it is missing, and checks that files can be made in it.
func Prepare(dir string) error {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	probe, err := os.CreateTemp(dir, ".probe")
	if err != nil {
		return err
	}
	probe.Close()
	return os.Remove(probe.Name())
}

// Write puts the page in a folder, with a CSV table and an SVG plot for each study.
func (r *Report) Write(dir string) error {
	write := func(name string, data []byte) error { return os.WriteFile(filepath.Join(dir, name), data, 0o644) }
	for _, result := range r.results {
		var table bytes.Buffer
		picture, err := result.plot()
		if err := cmp.Or(err, csv.NewWriter(&table).WriteAll(result.table())); err != nil {
			return fmt.Errorf("%s: %w", result.name, err)
		}
		if err := cmp.Or(write(result.name+".csv", table.Bytes()), write(result.name+".svg", picture)); err != nil {
			return err
		}
	}
	return write(Page, []byte(r.Markdown()))
}

// Markdown returns the text of the page.
func (r *Report) Markdown() string {
	var page strings.Builder
	fmt.Fprintf(&page, "# Measurements\n\nMade by `lab report --duration %v`: %d runs over QUIC in memory, on %s/%s with %d cores.\n",
		r.duration, Runs(), runtime.GOOS, runtime.GOARCH, runtime.GOMAXPROCS(0))
	if n := r.Starved(); n > 0 {
		fmt.Fprintf(&page, "\n**The machine was busy: %d of the runs made under %d frames a second.**\n", n, leastFrameRate)
	}
	for _, result := range r.results {
		fmt.Fprintf(&page, "\n## %s\n\n%s\n\n![%s against %s](%s.svg)\n\n", result.title, result.method, result.quantity, result.xLabel, result.name)
		headings, rule := result.table()[0], []string{}
		for _, heading := range headings {
			rule = append(rule, strings.Repeat("-", utf8.RuneCountInString(heading)-1)+":")
		}
		for _, row := range slices.Insert(result.table(), 1, rule) {
			for i, cell := range row {
				fmt.Fprintf(&page, "| %*s ", utf8.RuneCountInString(headings[i]), cell)
			}
			page.WriteString("|\n")
		}
	}
	return page.String()
}

// table returns the headings and then the rows. A figure that was not measured is left empty.
func (r *result) table() [][]string {
	table := [][]string{{r.xLabel}}
	for _, c := range r.columns {
		table[0] = append(table[0], c.heading)
	}
	for i, x := range r.xs {
		row := []string{fmt.Sprint(x)}
		for _, c := range r.columns {
			var cell string
			if value, ok := r.read(i, c); ok {
				cell = c.format(value)
			}
			row = append(row, cell)
		}
		table = append(table, row)
	}
	return table
}

func (c column) format(value float64) string { return strconv.FormatFloat(value, 'f', c.decimals, 64) }
