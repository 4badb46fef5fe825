// Package routine runs the prompts in an agent's routines/ on their schedules.
package routine

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/robfig/cron/v3"
)

// Routine is one file.
type Routine struct {
	Spec     string
	Schedule cron.Schedule
	Prompt   string
}

var errShape = errors.New(`it must start with three lines: "---", "schedule: " and a cron expression, "---"`)

// Parse reads a routine. Its header looks like YAML but is read by the line,
// since YAML rejects the usual "*/5 * * * *" and "@daily" unless they are quoted.
func Parse(text string) (routine Routine, err error) {
	opening, rest, _ := strings.Cut(strings.TrimSpace(text), "\n")
	if strings.TrimSpace(opening) != "---" {
		return routine, errShape
	}
	for line := ""; strings.TrimSpace(line) != "---"; {
		if rest == "" {
			return routine, errShape
		}
		line, rest, _ = strings.Cut(rest, "\n")
		if key, value, _ := strings.Cut(line, ":"); strings.EqualFold(strings.TrimSpace(key), "schedule") {
			if routine.Spec != "" {
				return routine, errors.New("it has two schedules")
			}
			value, _, _ = strings.Cut(strings.Join(strings.Fields(value), " "), " #")
			routine.Spec = strings.Trim(value, `"'“”‘’ `)
		}
	}
	if routine.Prompt = strings.TrimSpace(rest); routine.Spec == "" {
		return routine, errShape
	} else if routine.Prompt == "" {
		return routine, errors.New("it has no prompt after its header")
	}
	if routine.Schedule, err = parseSchedule(routine.Spec); err != nil {
		return routine, fmt.Errorf("the schedule %q: %w", routine.Spec, err)
	}
	return routine, nil
}

func parseSchedule(spec string) (cron.Schedule, error) {
	fields := strings.Fields(spec)
	if len(fields) == 1 && spec[0] != '@' { // the library panics on a lone time zone
		return nil, errors.New("it needs five fields: minute, hour, day, month, weekday")
	}
	if last := len(fields) - 1; last >= 4 {
		fields[last] = sundayAsZero(fields[last])
	}
	schedule, err := cron.ParseStandard(strings.Join(fields, " "))
	if err != nil {
		return nil, err
	}
	if every, isInterval := schedule.(cron.ConstantDelaySchedule); isInterval && every.Delay < time.Minute {
		return nil, errors.New("the shortest interval is a minute")
	}
	if schedule.Next(time.Now()).IsZero() {
		return nil, errors.New("that day never comes")
	}
	return schedule, nil
}

// sundayAsZero accepts the 7 of crontab, which the library does not.
func sundayAsZero(weekdays string) string {
	days := strings.Split(weekdays, ",")
	for i, day := range days {
		if day == "7" {
			days[i] = "0"
		} else if first, toSunday := strings.CutSuffix(day, "-7"); toSunday {
			days[i] = first + "-6,0"
		}
	}
	return strings.Join(days, ",")
}
